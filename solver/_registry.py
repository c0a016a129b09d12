"""What solves and grades each solitaire. A new one needs an entry in ``_SOLITAIRES``."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from engine import Card, GolfRules, KlondikeRules, Move, Position, Rules
from solver import _bands
from solver._results import Level, Solution, Verdict
from solver._useful import golf, klondike

if TYPE_CHECKING:
    from solver._pro.outlook import Outlook


class Searches(Protocol):
    def solve(
        self, position: Position, nodes: int | None = None, *, take_backs: bool = True
    ) -> Solution: ...

    def shortest(self, position: Position, nodes: int | None = None) -> Solution: ...

    def hint(self, position: Position) -> Solution: ...

    def verdict(self, position: Position, nodes: int | None = None) -> Verdict: ...


class PlainPlayer(Protocol):
    def plain_win_rate(self, position: Position) -> float: ...


class Pro(Protocol):
    Outlook: type["Outlook"]


@dataclass(frozen=True)
class Solitaire:
    """Modules with kernels are named, not imported, so that Numba loads only when needed."""

    searches_module: str
    plain_player_module: str
    useful_move: Callable[[Any, frozenset[Card]], Move | None]
    bands: Mapping[Rules, Mapping[Level, _bands.Band]]
    pysol_game: str | None = None  # Its name in pysol-cards, if that can deal it.
    dealing_nodes: int | None = None  # A shuffle not won within this is passed over.
    pro_module: str | None = None  # Without one, the pro follows ``useful_move``.

    @property
    def searches(self) -> Searches:
        return cast(Searches, import_module(self.searches_module))

    @property
    def plain_player(self) -> PlainPlayer:
        return cast(PlainPlayer, import_module(self.plain_player_module))

    @property
    def pro(self) -> Pro | None:
        return cast(Pro, import_module(self.pro_module)) if self.pro_module else None


_SOLITAIRES: dict[type[Rules], Solitaire] = {
    GolfRules: Solitaire(
        "solver._golf",
        "solver._golf",
        golf.useful_move,
        _bands.GOLF,
        "golf",
        pro_module="solver._pro.golf",
    ),
    KlondikeRules: Solitaire(
        "solver._klondike",
        "solver._plain",
        klondike.useful_move,
        _bands.KLONDIKE,
        "klondike",
        dealing_nodes=1_000_000,
        pro_module="solver._pro.klondike",
    ),
}


def solitaire_of(rules: Rules) -> Solitaire:
    return _SOLITAIRES[type(rules)]
