from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.directory import find_player
from common.errors import NotFoundError


class Command(BaseCommand):
    help = "Let a player who has signed up use /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        try:
            player = find_player(name)
        except NotFoundError:
            raise CommandError(f"Nobody is called {name}: sign up on the site first.") from None
        player.is_staff = player.is_superuser = True
        player.save(update_fields=["is_staff", "is_superuser"])
        self.stdout.write(f"{player.username} can now use /admin/.")
