"""What this app announces to those built on it."""

from django.dispatch import Signal

# Sent once for each game, with `game`, inside the transaction that ends it.
game_ended = Signal()

# Sent with `round` when it has closed and its last run has been ended.
round_settled = Signal()

# Sent with `player` and `key` when a player asks to play a contest. A receiver that knows the
# key returns its Round, or raises RefusedError.
round_wanted = Signal()

# Sent when the system's clock is found to have run fast, so that whatever was worked out from it
# is worked out again. `player_ids` are those who have had ranked runs made casual.
clock_set_back = Signal()
