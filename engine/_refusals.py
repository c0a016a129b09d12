"""Why the rules forbid something: a code with parameters, and the English for each code."""

from collections.abc import Callable, Mapping
from typing import Any

from engine._cards import a_rank, card_name, rank_name
from engine._errors import IllegalError

_ = str  # Marks a sentence for translators, without translating it.

_SENTENCES = {
    "ended": _("This game has ended."),
    "paused": _("The game is paused."),
    "not_paused": _("The game is not paused."),
    "nothing_to_undo": _("There is no move to undo."),
    "not_safe": _("Only a safe card can be sent home automatically."),
    "deck_empty": _("The deck is empty."),
    "not_in_column": _("That card is not in a column."),
    "not_free": _("The %(card)s is covered: only the free card plays."),
    "needs_rank": _("Only %(one)s goes on the %(card)s."),
    "needs_either_rank": _("Only %(one)s or %(other)s goes on the %(card)s."),
    "nothing_to_draw": _("The stock and the waste are both empty."),
    "last_pass": _("That was the last pass: the waste cannot be turned over again."),
    "under_waste": _("Only the top card of the waste plays."),
    "under_foundation": _("Only the top card of a foundation can come back."),
    "not_face_up": _("That card is not face up."),
    "already_home": _("The %(card)s is home already."),
    "already_there": _("The %(card)s is on that pile already."),
    "one_at_a_time": _("The %(card)s is covered: cards go home one at a time."),
    "needs_card": _("That foundation needs the %(card)s next."),
    "needs_king": _("Only a king can fill an empty pile."),
    "on_an_ace": _("Nothing can be built on an ace."),
    "needs_black": _("Only a black %(rank)s goes on the %(card)s."),
    "needs_red": _("Only a red %(rank)s goes on the %(card)s."),
}
_NAMES: dict[str, Callable[[Any], str]]
_NAMES = {"card": card_name, "rank": rank_name, "one": a_rank, "other": a_rank}


def reason_in_words(reason: Mapping[str, Any], translate: Callable[[str], str] = str) -> str:
    """The sentence for an ``IllegalError``'s reason. Give ``gettext`` for another language."""
    names = {key: translate(name(reason[key])) for key, name in _NAMES.items() if key in reason}
    return translate(_SENTENCES[reason["code"]]) % names


def refusal(code: str, **parameters: str | int) -> IllegalError:
    reason = {"code": code, **parameters}
    error = IllegalError(reason_in_words(reason))
    error.reason = reason
    return error
