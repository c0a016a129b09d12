from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import write_po
from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import translation

from common import catalogues
from frontend.extraction import marked_text


class Command(BaseCommand):
    help = "Brings every language's catalogue up to date with the source, and lists what it lacks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="*", type=Path, help="only these, such as it.po; a missing one is begun"
        )

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        english = marked_text()
        for path in files or settings.CATALOGUES.values():
            catalogue = update(path, english)
            faults = catalogues.faults_in(catalogue)
            for fault in faults[:10]:
                self.stdout.write(f"  {fault}")
            self.stdout.write(f"{path}: {len(faults)} of {len(catalogue)} messages need work.")


def update(path: Path, english: Catalog) -> Catalog:
    language = catalogues.language_of(path)
    if path.exists():
        catalogue = catalogues.read(path)
    else:
        locale = translation.to_locale(language)
        heading = "# Patience Club. docs/languages.md says how to translate it."
        catalogue = Catalog(locale, header_comment=heading, project="patience-club", fuzzy=False)
    catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
    with translation.override(language):
        for message in catalogue:
            _borrow(message)
            # Babel takes "5% of" for a placeholder, and editors would then refuse its translation.
            if "%(" not in "".join(catalogues.forms(message.id)):
                message.flags.discard("python-format")
            message.flags.discard("python-brace-format")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    return catalogue


def _borrow(message: Any) -> None:
    """From Django and allauth. A word alone may mean something else there."""
    if (
        isinstance(message.id, str)
        and " " in message.id
        and not (message.string or message.context)
    ):
        theirs = translation.gettext(message.id)
        message.string = "" if theirs == message.id else theirs
