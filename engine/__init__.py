"""The rules of Golf and Klondike, as a pure library. What ``__all__`` lists is public."""

from engine import ranking
from engine._attempt import Action, Attempt, Entry, Outcome, Status
from engine._base import Position, Rules
from engine._cards import (
    ACE,
    DECK,
    HIDDEN,
    KING,
    RANKS,
    SUITS,
    Card,
    Cards,
    card_name,
    card_of,
    format_deal,
    is_red,
    parse_deal,
    rank,
    shuffled,
    suit,
    whole_deck,
)
from engine._catalogue import RULE_SETS, SOLITAIRES, rules_for
from engine._errors import IllegalError, MalformedError
from engine._golf import GolfPosition, GolfRules
from engine._klondike import KlondikePosition, KlondikeRules
from engine._klondike_play import builds_on
from engine._moves import DRAW, FOUNDATION, Line, Move, format_line
from engine._refusals import reason_in_words
from engine._strokes import HINT_PENALTY, PEEK_PENALTY, Run, Step

__all__ = [
    "ACE",
    "DECK",
    "DRAW",
    "FOUNDATION",
    "HIDDEN",
    "HINT_PENALTY",
    "KING",
    "PEEK_PENALTY",
    "RANKS",
    "RULE_SETS",
    "SOLITAIRES",
    "SUITS",
    "Action",
    "Attempt",
    "Card",
    "Cards",
    "Entry",
    "GolfPosition",
    "GolfRules",
    "IllegalError",
    "KlondikePosition",
    "KlondikeRules",
    "Line",
    "MalformedError",
    "Move",
    "Outcome",
    "Position",
    "Rules",
    "Run",
    "Status",
    "Step",
    "builds_on",
    "card_name",
    "card_of",
    "format_deal",
    "format_line",
    "is_red",
    "parse_deal",
    "rank",
    "ranking",
    "reason_in_words",
    "rules_for",
    "shuffled",
    "suit",
    "whole_deck",
]
