"""The two ways that input can be wrong. Both carry a sentence fit to show a player."""


class MalformedError(ValueError):
    """The text is not a card, a move, a deal or a rule set at all."""


class IllegalError(ValueError):
    """The move is well formed, but the rules forbid it in this position."""

    reason: dict[str, str | int] = {}  # From the engine, its ``code`` and any parameters.
