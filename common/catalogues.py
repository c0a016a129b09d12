"""A language is one `.po` file. At start it is compiled into what Django's gettext reads."""

import hashlib
import logging
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf.locale import LANG_INFO
from django.core.files import locks
from django.utils.translation import to_language, to_locale

from common.errors import StartupError

if TYPE_CHECKING:  # Babel is loaded only when there is something to compile.
    from babel.messages import Catalog, Message

logger = logging.getLogger(__name__)

ENGLISH = "en-gb"
# Added to every catalogue. Its translation for a count is the number of that count's plural form.
PLURAL_PROBE = ("plural form", "plural forms")

_PLACEHOLDER = re.compile(r"%(?:\(\w+\)[sd]|%)?")
_TAG = re.compile(r"<[^>]*>?")


def find(*folders: Path) -> dict[str, Path]:
    """By language. A later folder's file takes the place of an earlier one's."""
    found = {language_of(path): path for each in folders for path in each.glob("[!.]*.po")}
    return dict(sorted(found.items()))


def language_of(path: Path) -> str:
    code = to_language(path.stem)
    if path.suffix != ".po" or "name_local" not in LANG_INFO.get(code, {}):
        raise StartupError(f"Name {path} after a language that Django knows, as in pt_BR.po.")
    return code


def languages(catalogues: dict[str, Path]) -> list[tuple[str, str]]:
    """For `LANGUAGES`: each under its own name."""
    names = {code: str(LANG_INFO[code]["name_local"]) for code in catalogues}
    own = {code: name[0].upper() + name[1:] for code, name in names.items()}
    return list(({ENGLISH: "English"} | own).items())


def read(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        lines = path.read_text("utf-8-sig").split("\n")
        return read_po(lines, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise StartupError(f"{path} is not a catalogue in UTF-8: {error}") from None


def forms(text: object) -> tuple[str, ...]:
    """A message's English or its translation, with plurals or without."""
    return tuple(text) if isinstance(text, list | tuple) else (str(text or ""),)


def fault_in(message: "Message", plural_forms: int) -> str | None:
    """Why this translation cannot be shown."""
    english, translated = forms(message.id), forms(message.string)
    if message.fuzzy or not all(translated):
        return "is not translated"
    if message.pluralizable and len(translated) != plural_forms:
        return f"needs {plural_forms} plural forms"
    wanted = {name for text in english for name in _PLACEHOLDER.findall(text)}
    # The form for one may spell its number out, and a language may have a word for "per cent".
    needed = set.intersection(*(set(_PLACEHOLDER.findall(text)) for text in english)) - {"%%", "%"}
    for text in translated:
        used = set(_PLACEHOLDER.findall(text))
        is_last = text == translated[-1]
        if used - wanted or (wanted - {"%%", "%"} if is_last else needed) - used:
            return "has other placeholders than the English"
        if all(Counter(_TAG.findall(text)) != Counter(_TAG.findall(each)) for each in english):
            return "has other markup than the English"
        if '"' in text and '"' not in english[-1]:  # It may stand in an attribute.
            return "has a straight quotation mark"
    return None


def faults_in(catalogue: "Catalog") -> list[str]:
    checked = ((each.id, fault_in(each, catalogue.num_plurals)) for each in catalogue if each.id)
    return [f"{english!r} {fault}" for english, fault in checked if fault]


def is_for_scripts(message: "Message") -> bool:
    return any(file.endswith(".js") for file, _ in message.locations)


def compile_changed(catalogues: dict[str, Path], into: Path) -> None:
    for code, path in catalogues.items():
        folder = into / to_locale(code) / "LC_MESSAGES"
        folder.mkdir(parents=True, exist_ok=True)
        digest = hashlib.sha256(path.read_bytes() + Path(__file__).read_bytes()).hexdigest()
        with (folder / "compiled-from").open("a+") as stamp:
            locks.lock(stamp, locks.LOCK_EX)  # Processes may share the folder, and start together.
            stamp.seek(0)
            if stamp.read() != digest:
                _compile(path, folder)
                stamp.truncate(0)
                stamp.write(digest)


def _compile(path: Path, folder: Path) -> None:
    """A faulty translation would break its page, so its English is shown instead."""
    from babel.messages.mofile import write_mo

    catalogue = read(path)
    catalogue.charset, catalogue.fuzzy = "utf-8", False
    for message in list(catalogue)[1:]:  # The first is the header.
        if fault := fault_in(message, catalogue.num_plurals):
            if any(forms(message.string)) and not message.fuzzy:
                logger.warning("In %s, %r %s.", path, message.id, fault)
            catalogue.delete(message.id, message.context)
    catalogue.add(PLURAL_PROBE, tuple(map(str, range(catalogue.num_plurals))))
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalogue)
    for message in list(catalogue)[1:]:
        if not is_for_scripts(message):
            catalogue.delete(message.id, message.context)
    with (folder / "djangojs.mo").open("wb") as file:
        write_mo(file, catalogue)
