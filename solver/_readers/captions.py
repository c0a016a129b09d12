"""The words that stand beside a layout's cards, and what they say of them."""

import re
from enum import Enum, auto

from solver._readers.words import is_card


class Place(Enum):
    PILES = auto()
    WASTE = auto()
    STOCK = auto()
    STOCK_FROM_BELOW = auto()  # The last card to be drawn comes first.


# Only these: other words, such as "stock, bottom first", might change how the cards are meant.
_PLACES = {
    Place.PILES: re.compile(r"tableau( piles)?|piles|columns|table"),
    Place.WASTE: re.compile(r"foundations?|waste|(on the )?pile|discard|hole( card)?|start(er)?"),
    Place.STOCK: re.compile(r"talon|deck|(stock|draw)( ?pile)?|to draw from the top"),
}
_SOLVITAIRES_STOCK = re.compile(r"--- Stock (\| Waste )?-{7,}")
_NUMBER = r"(?:(?:pile|column|col|tableau|row|t) ?)?(\d{1,2})\.?"
_NUMBERED = re.compile(_NUMBER)
_COLUMN_NAMES = re.compile(rf"(?:(?:{_NUMBER}|[a-z])(?: |$))++")

# What `solve` prints between a layout and its stock.
FREE_CARD_NOTE = "The lowest card of each column is free. T is a ten."
FACE_DOWN_NOTE = "Cards in brackets lie face down."


def split_caption(words: list[str]) -> tuple[str, list[str]]:
    """The words before the first card, and the rest."""
    first_card = next((at for at, word in enumerate(words) if is_card(word)), len(words))
    return " ".join(words[:first_card]), words[first_card:]


def place_named(caption: str, text: str = "") -> Place | None:
    if _SOLVITAIRES_STOCK.fullmatch(text):
        return Place.STOCK_FROM_BELOW
    return next((place for place, name in _PLACES.items() if name.fullmatch(caption.lower())), None)


def number_in(caption: str) -> int | None:
    """That of a pile or a row: "3", "Pile 3" or "Row 3"."""
    match = _NUMBERED.fullmatch(caption.lower())
    return int(match[1]) if match else None


def says_nothing(caption: str, text: str) -> bool:
    """Whether a line with no cards can be passed over in the middle of a deal."""
    is_note = text in (FREE_CARD_NOTE, FACE_DOWN_NOTE)
    return is_note or not caption or bool(_COLUMN_NAMES.fullmatch(caption.lower()))
