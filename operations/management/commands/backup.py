from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from operations import backups


class Command(BaseCommand):
    help = "Write everything to one file, which `restore` reads into SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or a folder, for a file named by its date")
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the folder's N newest"
        )

    def handle(self, *, file: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be 1 or more.")
        if file.is_dir():
            file = file / backups.dated_name()
        elif keep:
            raise CommandError(f"--keep needs a folder that exists, and {file} is not one.")
        try:
            backups.back_up(file)
            if keep:
                backups.prune(file, keep)
        except OSError as error:
            raise CommandError(f"Cannot write {file} ({error.strerror}).") from None
        self.stdout.write(f"Backed up to {file}. Keep it private: it holds the site's secrets.")
