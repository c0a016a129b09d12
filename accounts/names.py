"""What a player may be called, and when two names count as the same."""

import re
import unicodedata
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

SHORTEST, LONGEST = 2, 40

_APOSTROPHES = "'\u2018\u2019\u055a\u05f3"  # As keyboards and phones make them; Armenian; Hebrew.
_HYPHENS = "-\u2010\u058a\u05be\u30a0"  # Also Armenian, Hebrew and katakana.
_MIDDLE_DOTS = "\u00b7\u2027\u30fb"  # Catalan, Chinese and katakana.
_OTHER_PUNCTUATION = " ._\u05f4\u0f0b"  # Also Hebrew's gershayim and Tibetan's tsheg.
_PUNCTUATION = _APOSTROPHES + _HYPHENS + _MIDDLE_DOTS + _OTHER_PUNCTUATION
_JOINERS = "\u200c\u200d"
_PLAIN_SIGNS = str.maketrans(
    {sign: kind[0] for kind in (_APOSTROPHES, _HYPHENS, _MIDDLE_DOTS) for sign in kind}
    | dict.fromkeys(_JOINERS, "")
)
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
_VIRAMA = 9  # A combining class.
_DIRECTION_MARK = "\u200e"


def tidy(name: str) -> str:
    """As it is stored. Some keyboards put an accent where an apostrophe is meant."""
    name = unicodedata.normalize("NFKC", re.sub("[`\u00b4]", "'", name))
    return re.sub(" +", " ", name).strip(" ")


def validate_name(name: str) -> None:
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            gettext("A name has from %(fewest)s to %(most)s characters.")
            % {"fewest": SHORTEST, "most": LONGEST},
            "length",
        )
    if not (name[0].isalnum() or name[0] == "_"):
        raise _refusal(name[0], gettext("A name cannot start with “%(sign)s” (%(called)s)."))
    for before, character, after in zip(f" {name}", name, f"{name[1:]} ", strict=False):
        if not _is_allowed(before, character, after):
            raise _refusal(character, gettext("A name cannot have “%(sign)s” (%(called)s)."))
    if len(name_key(name)) < SHORTEST:
        raise ValidationError(
            gettext("A name has at least %(fewest)s visible characters.") % {"fewest": SHORTEST},
            "length",
        )


def _is_allowed(before: str, character: str, after: str) -> bool:
    if character in _JOINERS:  # They shape Arabic's letters, and the conjuncts of India's scripts.
        return before != " " and any(
            unicodedata.bidirectional(each) == "AL" or unicodedata.combining(each) == _VIRAMA
            for each in (before, after)
        )
    if _is_invisible(character):
        return False
    if unicodedata.category(character) in ("Mn", "Mc"):  # Many scripts write vowels as marks.
        return before != " "
    return character.isalnum() or character in _PUNCTUATION


def _is_invisible(character: str) -> bool:
    called = unicodedata.name(character, "")
    return not character.isprintable() or any(word in called for word in _INVISIBLE)


def _refusal(character: str, sentence: str) -> ValidationError:
    """Unicode names its characters only in English."""
    called = unicodedata.name(character, "").lower() or f"U+{ord(character):04X}"
    if _is_invisible(character):
        sentence = gettext(
            "A name cannot have the invisible character that is in this one (%(called)s)."
        )
    return ValidationError(sentence % {"sign": character, "called": called}, "invalid")


def name_key(name: str) -> str:
    """The same for names that differ only by case or by keyboard. Players are looked up by it."""
    return _plain(name).casefold()


def _plain(name: str) -> str:
    return tidy(tidy(name).translate(_PLAIN_SIGNS))


def name_shape(name: str) -> str:
    """The same for names that look alike, after Unicode's skeletons (UTS 39)."""
    shape = unicodedata.normalize("NFKD", _plain(name))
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
