"""A line or a log as the frames that the replay viewer steps through."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext, pgettext, pgettext_lazy

from engine import Action, Attempt, Entry, Line
from games import wording
from games.hints import OUTLOOKS
from games.models import Deal
from solver.judging import Proof

_VIEW_FIELDS = ("rules", "piles", "stock", "stock_seen", "waste", "foundations", "passes_left")
_ACTIONS = {
    Action.UNDO: pgettext_lazy("a step of a replay", "undo"),
    Action.RESTART: pgettext_lazy("a step of a replay", "restart"),
    Action.RESIGN: pgettext_lazy("a step of a replay", "resign"),
    Action.PAUSE: pgettext_lazy("a step of a replay", "pause"),
    Action.RESUME: pgettext_lazy("a step of a replay", "resume"),
}


class Playback(NamedTuple):
    title: str
    frames: list[dict[str, Any]]
    start: int = 0  # The frame to open at.


def of_log(deal: Deal, entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """The deal, then the table after each command, showing only what the player could see."""
    attempt = Attempt(deal.rules, deal.deck)
    frames = [
        {
            "view": _view(attempt),
            "label": pgettext("noun", "Deal"),
            "words": gettext("the deal"),
            "ms": 0,
        }
    ]
    for entry in entries:
        attempt.apply(entry)
        frame = {"view": _view(attempt), "ms": attempt.elapsed_ms(entry.ms)}
        if entry.action is Action.MOVE:
            move = deal.rules.parse_move(entry.move)
            said = {
                "move": entry.move,
                "label": wording.short(move),
                "words": wording.doing((move,)),
            }
        else:
            words = str(_ACTIONS[entry.action])
            said = {"label": wording.sentence(words), "words": words}
        frames.append(frame | said)
    return frames


def of_line(deal: Deal, line: Line, proof: Proof | None) -> list[dict[str, Any]]:
    frames = of_log(deal, (Entry(Action.MOVE, 0, str(move)) for move in line))
    for moves, frame in enumerate(frames):
        del frame["ms"]
        if proof:
            frame.update(outlook=OUTLOOKS[proof.verdict(moves)], losing=moves == proof.losing_move)
    return frames


def _view(attempt: Attempt) -> dict[str, Any]:
    view = attempt.run.view()
    return {name: view[name] for name in _VIEW_FIELDS if name in view}
