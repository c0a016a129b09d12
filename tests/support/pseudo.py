"""A pseudo-language: every message in accented letters, and 40% longer than its English.

It goes by Russian's code. So what Django and allauth translate has no plain Latin letter either,
and a count has three plural forms.
"""

import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from common import catalogues
from frontend.extraction import marked_text
from tests.support.browser import evaluate

CODE = "ru"
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçďéƒğĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ",
)
_KEPT = re.compile(r"(%\(\w+\)[sd]|%%|<[^>]*>|&\w+;)")

english = cache(marked_text)


def _longer(word):
    return word[0] + word[0][-1] * round(0.4 * len(word[0]) + 0.4)


def disguised(text):
    """Each word grows, as German's do, with its share of the spaces between."""
    parts = _KEPT.split(text)
    parts[::2] = (re.sub("[A-Za-z]+", _longer, part).translate(_ACCENTED) for part in parts[::2])
    return "".join(parts)


def write(folder):
    """Returns the catalogue's path."""
    catalogue = Catalog(CODE, fuzzy=False)
    for message in list(english())[1:]:
        if message.context == "date format":
            words = message.id
        elif message.pluralizable:
            words = [disguised(message.id[min(form, 1)]) for form in range(catalogue.num_plurals)]
        else:
            words = disguised(message.id)
        catalogue.add(message.id, words, message.locations, context=message.context)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue, width=0)
    return folder / f"{CODE}.po"


@cache
def _compiled(data):
    found = {CODE: write(data / "locale")}
    catalogues.compile_changed(found, into=data / "compiled-locale")
    return found


def offer(settings):
    """Adds it to this process's site, as starting with its file in the data folder would."""
    settings.CATALOGUES = settings.CATALOGUES | _compiled(settings.DATA_DIR)
    settings.LANGUAGES = catalogues.languages(settings.CATALOGUES)


def cut_off(page):
    """What does not fit in a browser's page, as it stands."""
    too_wide = evaluate(page, "document.documentElement.scrollWidth > innerWidth")
    texts = evaluate(page, Path(__file__).with_name("cut_off.js").read_text())
    return ["The page is wider than the screen."] * too_wide + texts
