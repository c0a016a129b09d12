"""Cards as people type them."""

import re

from engine import DECK, Card, MalformedError
from solver._readers.source import fault

_SIGNS = dict(zip("CDHS", "♣♦♥♠", strict=True))
_SPELLINGS = {
    spelling: card
    for card in DECK
    for face in {card[0], card[0].replace("T", "10")}
    for spelling in (face + card[1], face + _SIGNS[card[1]], _SIGNS[card[1]] + face)
}
_FACE = "(?:10|[2-9ATJQK])"
_ANY_CARD = re.compile(f"{_FACE}[CDHS♣♦♥♠]|[♣♦♥♠]{_FACE}")
_CARD_IN_TEXT = re.compile(rf"(?i)\b{_FACE} ?[CDHS♣♦♥♠]|[♣♦♥♠]{_FACE}")
_JOINED_CARDS = re.compile(f"(?:(?:{_ANY_CARD.pattern})[-/.]?)++")
_SPACED_SIGN = re.compile(rf"(?i)\b({_FACE}) ([♣♦♥♠])(?!\w)")
_WORD = re.compile(r"""[^\s,;:|"'`<>()\[\]]+""")
_MARKED = re.compile(r"<[^<>]*>|\([^()]*\)|\[[^\[\]]*\]|(?<!\S)-\w\S*")
_MARKS = "+*-"
_RULING = "-–—_=*•./\\"


def words_of(text: str) -> list[str]:
    """The text's words, with each card in the engine's notation."""
    if not text.isascii():
        text = _SPACED_SIGN.sub(r"\1\2", text)
    words = []
    for word in _WORD.findall(text):
        upper = word.upper().strip(_MARKS)
        if upper in _SPELLINGS:
            words.append(_SPELLINGS[upper])
        elif _JOINED_CARDS.fullmatch(upper) and _could_be_cards(upper):
            words += (_SPELLINGS[spelling] for spelling in _ANY_CARD.findall(upper))
        elif word.strip(_RULING):
            words.append(word)
    return words


def _could_be_cards(joined: str) -> bool:
    """A short label such as 2c4d may spell two cards by chance."""
    return len(joined) > 8 or not joined.isalnum()


def marked_face_down(text: str) -> set[Card]:
    """The cards in brackets, or after a dash as Klondike-Solver prints them."""
    return {word for marked in _MARKED.findall(text) for word in words_of(marked) if is_card(word)}


def first_card_at(text: str) -> int:
    found = _CARD_IN_TEXT.search(text)
    return found.start() if found else 0


def is_card(word: str) -> bool:
    return word in _SPELLINGS


def cards_of(words: list[str], line: int) -> list[Card]:
    for word in words:
        if not is_card(word):
            raise not_a_card(word, line)
    return words


def not_a_card(word: str, line: int) -> MalformedError:
    return fault(line, f"{word[:20]!r} is not a card: write a rank and a suit, such as 7H or 10S")
