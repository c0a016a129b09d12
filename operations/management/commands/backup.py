from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from operations import backups


class Command(BaseCommand):
    help = "Write everything to one file, which `restore` reads into SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            backups.back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file} ({error.strerror}).") from None
        self.stdout.write(f"Backed up to {file}. Keep it private: it holds the site's secrets.")
