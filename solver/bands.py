"""The plain player's win rates that make each level, for each rule set."""

from typing import NamedTuple

from engine import GolfRules, KlondikeRules, Rules
from solver.results import Level


class Band(NamedTuple):
    """From ``low`` to under ``high``. A band that ends at 1 includes it."""

    low: float
    high: float

    def holds(self, rate: float) -> bool:
        return self.low <= rate < self.high or rate == self.high == 1


GOLF: dict[Rules, dict[Level, Band]] = {
    GolfRules(wrap=True): {Level.EASY: Band(0.08, 0.35)},
    GolfRules(): {
        Level.MEDIUM: Band(0.06, 0.20),
        Level.HARD: Band(0.02, 0.06),
        Level.EXPERT: Band(0, 0.005),
    },
}

KLONDIKE: dict[Rules, dict[Level, Band]] = {
    rules: dict(
        zip(Level, (Band(0.6, 1), Band(0.25, 0.6), Band(0.02, 0.25), Band(0, 0.005)), strict=False)
    )
    for rules in KlondikeRules.variants()
}
