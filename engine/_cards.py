"""Cards and deals. A card is its own notation, such as ``7H``."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from engine._errors import MalformedError

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
HIDDEN: Card = "??"
DECK: Cards = tuple(face + suit for face in RANKS for suit in SUITS)

# Positions share these 52 strings instead of holding copies parsed from input.
_CARDS = {card: card for card in DECK}
_RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return _RANK[card]


def suit(card: Card) -> int:
    """The suit's index in ``SUITS``."""
    return SUITS.index(card[1])


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def card_of(card_rank: int, card_suit: int) -> Card:
    return DECK[(card_rank - 1) * len(SUITS) + card_suit]


def rank_name(card_rank: int) -> str:
    return _RANK_NAMES.split()[card_rank - 1]


def a_rank(card_rank: int) -> str:
    """Such as "a seven" or "an eight"."""
    name = rank_name(card_rank)
    return f"{'an' if name[0] in 'ae' else 'a'} {name}"


def card_name(card: Card) -> str:
    """Such as "seven of hearts"."""
    return f"{rank_name(rank(card))} of {_SUIT_NAMES[card[1]]}"


def parse_card(text: str) -> Card:
    try:
        return _CARDS[text]
    except KeyError:
        raise MalformedError(
            f"{text[:20]!r} is not a card: write a rank ({RANKS}), then a suit ({SUITS})."
        ) from None


def whole_deck(cards: Iterable[str]) -> Cards:
    """The cards as a deal, if they are each of the 52 exactly once."""
    deal = tuple(map(parse_card, cards))
    if len(deal) == len(DECK) == len(set(deal)):
        return deal
    counts = Counter(deal)
    faults = {
        "doubled": [card for card in DECK if counts[card] > 1],
        "missing": [card for card in DECK if not counts[card]],
    }
    named = "; ".join(f"{fault}: {' '.join(found)}" for fault, found in faults.items() if found)
    raise MalformedError(f"A deal has each of the 52 cards once ({named}).")


def parse_deal(text: str) -> Cards:
    return whole_deck(text.split())


def format_deal(deal: Cards) -> str:
    return " ".join(deal)


def shuffled(chance: random.Random | None = None) -> Cards:
    """A deal from the system's secure random source, unless another is given."""
    return tuple((chance or random.SystemRandom()).sample(DECK, len(DECK)))
