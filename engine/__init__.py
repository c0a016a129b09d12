"""The rules of Golf and Klondike, as a pure library."""

from engine.attempt import Action, Attempt, Entry, Outcome, Status
from engine.base import Position, Rules
from engine.cards import DECK, HIDDEN, Card, Cards, format_deal, parse_deal, shuffled
from engine.catalogue import RULE_SETS, SOLITAIRES, rules_for
from engine.errors import IllegalError, MalformedError
from engine.golf import GolfPosition, GolfRules
from engine.klondike import KlondikePosition, KlondikeRules
from engine.moves import DRAW, FOUNDATION, Line, Move, format_line
from engine.run import Run

__all__ = [
    "DECK",
    "DRAW",
    "FOUNDATION",
    "HIDDEN",
    "RULE_SETS",
    "SOLITAIRES",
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
    "format_deal",
    "format_line",
    "parse_deal",
    "rules_for",
    "shuffled",
]
