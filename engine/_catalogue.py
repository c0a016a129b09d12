"""The solitaires on offer, and their rule sets by name."""

from dataclasses import fields
from typing import Any

from engine._base import Rules
from engine._errors import MalformedError
from engine._golf import GolfRules
from engine._klondike import KlondikeRules

SOLITAIRES: dict[str, type[Rules]] = {kind.game: kind for kind in (GolfRules, KlondikeRules)}
RULE_SETS: dict[str, Rules] = {
    rules.key: rules for kind in SOLITAIRES.values() for rules in kind.variants()
}


def rules_for(game: str, **options: Any) -> Rules:
    """The rule set of a game with the given options, such as ``rules_for("klondike", draw=3)``."""
    if game not in SOLITAIRES:
        raise MalformedError(f"There is no game {game[:20]!r}: choose {' or '.join(SOLITAIRES)}.")
    kind = SOLITAIRES[game]
    if foreign := options.keys() - {field.name for field in fields(kind)}:
        raise MalformedError(f"{kind.title} has no option {', '.join(sorted(foreign))}.")
    return kind(**options)
