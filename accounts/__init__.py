"""Players, their time zones and their friends."""
