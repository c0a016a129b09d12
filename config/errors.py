class StartupError(Exception):
    """A fault in the surroundings that the operator can mend. Shown as one sentence."""
