from pathlib import Path
from typing import Any

from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, CommandParser

from operations import backups


class Command(BaseCommand):
    help = "Load a backup into an empty database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file} ({error.strerror}).") from None
        cache.clear()  # Whatever Redis holds was derived from some other database.
        self.stdout.write(f"Restored {file}.")
