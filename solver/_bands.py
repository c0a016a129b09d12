"""The plain player's win rates that make each level, for each rule set."""

from typing import NamedTuple

from engine import GolfRules, KlondikeRules, Rules
from solver._results import Level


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


def _klondike(easy: float, medium: Band, hard: Band) -> dict[Level, Band]:
    """An expert deal is one that the plain player never won."""
    return {
        Level.EASY: Band(easy, 1),
        Level.MEDIUM: medium,
        Level.HARD: hard,
        Level.EXPERT: Band(0, 0.005),
    }


# The gaps keep neighbouring levels apart, as these rates are estimates from 200 games.
KLONDIKE: dict[Rules, dict[Level, Band]] = {
    KlondikeRules(draw=1): _klondike(0.70, Band(0.30, 0.60), Band(0.05, 0.20)),
    KlondikeRules(draw=3): _klondike(0.35, Band(0.12, 0.30), Band(0.02, 0.08)),
    KlondikeRules(draw=1, passes=3): _klondike(0.60, Band(0.25, 0.50), Band(0.04, 0.15)),
    KlondikeRules(draw=3, passes=3): _klondike(0.25, Band(0.08, 0.20), Band(0.015, 0.05)),
}
