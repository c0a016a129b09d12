from prometheus_client import Histogram

COMMAND_SECONDS = Histogram("patience_move_seconds", "From a command to its stored reply.")
HINT_SECONDS = Histogram("patience_hint_seconds", "From asking for a hint to its reply.")
