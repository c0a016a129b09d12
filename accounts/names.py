"""What a player may be called, and when two names count as the same."""

import unicodedata
from functools import cache

from django.core.exceptions import ValidationError

SHORTEST, LONGEST = 2, 40
_PUNCTUATION = "._-"
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
_DIRECTION_MARK = "\u200e"


def validate_name(name: str) -> None:
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(f"A name has from {SHORTEST} to {LONGEST} characters.", "length")
    if not all(_is_allowed(character) for character in name):
        raise ValidationError(
            "A name is made of letters, digits, dots, hyphens and underscores.", "invalid"
        )
    if not (name[0].isalnum() or name[0] == "_"):
        raise ValidationError("Start the name with a letter or a digit.", "invalid")


def _is_allowed(character: str) -> bool:
    if any(word in unicodedata.name(character, "") for word in _INVISIBLE):
        return False
    # Many scripts write their vowels as marks.
    is_mark = unicodedata.category(character) in ("Mn", "Mc")
    return character.isalnum() or is_mark or character in _PUNCTUATION


def name_key(name: str) -> str:
    """The same for names that differ only by case. Players are looked up by it."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_shape(name: str) -> str:
    """The same for names that look alike, after Unicode's skeletons (UTS 39)."""
    shape = unicodedata.normalize("NFKD", name)
    for _ in range(2):  # A capital and its small letter each have look-alikes of their own.
        shape = unicodedata.normalize("NFKD", "".join(map(_prototype, shape))).casefold()
    return shape.replace("i", "l")  # "I" is "i" by case and "l" by looks.


@cache
def _prototype(character: str) -> str:
    """The one that stands for all of a character's look-alikes.

    The table lists every look-alike under a prototype, and only the prototype under each of them.
    """
    alike = _look_alikes(character)
    if len(alike) != 1:
        return character
    other = alike[0]
    return other if len(other) > 1 or len(_look_alikes(other)) > 1 else min(character, other)


def _look_alikes(character: str) -> list[str]:
    from confusable_homoglyphs.confusables import confusables_data as table  # Slow to load.

    # Right-to-left letters are listed between direction marks.
    entries = table.get(character) or table.get(character.center(3, _DIRECTION_MARK), [])
    return [entry["c"].strip(_DIRECTION_MARK) for entry in entries]
