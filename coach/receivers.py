from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from coach.models import Download


@receiver(pre_delete, sender=Player)
def forget_files_that_name(instance: Player, **_: Any) -> None:
    if not instance.is_guest:
        Download.objects.filter(round__games__player=instance).only("pk").delete()
