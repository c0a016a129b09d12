from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts.models import Player
from organiser import log


class Command(createsuperuser.Command):
    help = "Make an organiser's account, and say so in the organiser's log."

    def handle(self, *args: Any, **options: Any) -> None:
        before = list(Player.objects.filter(is_superuser=True).values_list("pk", flat=True))
        super().handle(*args, **options)
        for player in Player.objects.filter(is_superuser=True).exclude(pk__in=before):
            log.record(None, log.Kind.MADE_ADMIN, player)
