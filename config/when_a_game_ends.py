"""What happens when a game ends, in order. `games/endings.py` calls each step with the game."""

# In the transaction of the last move, once the outcome is written. An error here undoes that move.
ENDING_IN_TRANSACTION = ["leaderboards.results.record"]
# After the commit, each by itself, and again with the steps below. All are harmless if repeated.
ENDING_AFTER_COMMIT = [
    "together.races.referee.follow_ending",
    "together.challenges.tell_creator",
    "together.clubs.news.tell_clubs",
    "coach.pace.flag_if_too_fast",
]
# For a ranked run, by a worker: leaderboards.results.follow_up tries until every step succeeds.
ENDING_IN_BACKGROUND = ["leaderboards.nudges.tell_overtaken"]
