from django.dispatch import Signal

# Sent with `viewer`, `daily` and `runs` (game ids). Answers those whose ghosts the viewer may race.
ghosts_wanted = Signal()
