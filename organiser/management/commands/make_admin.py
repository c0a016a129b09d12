from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.directory import find_player
from common.errors import NotFoundError
from organiser import powers


class Command(BaseCommand):
    help = "Let a player who has signed up use /organiser/ and /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        try:
            player = find_player(name)
        except NotFoundError:
            raise CommandError(f"Nobody is called {name}: sign up on the site first.") from None
        powers.make_admin(player)
        self.stdout.write(f"{player.username} can now use /organiser/ and /admin/.")
