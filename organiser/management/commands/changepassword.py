from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts.models import Player
from accounts.names import name_key
from organiser import log


class Command(changepassword.Command):
    help = "Set a new password for a player, and say so in the organiser's log."

    def handle(self, *args: Any, **options: Any) -> str:
        key = name_key(options["username"] or "")
        player = Player.objects.filter(name_key=key, is_guest=False).first()
        if player is None:
            raise CommandError("Name a player who has signed up.")
        said = super().handle(*args, **options | {"username": player.username})
        log.record(None, log.Kind.PASSWORD_SET, player)
        return str(said)
