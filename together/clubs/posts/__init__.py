"""A club's results, posted to its channel in Slack, Discord or Teams."""
