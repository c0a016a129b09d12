"""What this app announces to those built on it."""

from django.dispatch import Signal

# Sent when the system's clock is found to have run fast, so that whatever was worked out from it
# is worked out again. `player_ids` are those who have had ranked runs made casual.
clock_set_back = Signal()
