"""Names that were given up, and are not free yet. Only digests of them are kept."""

from datetime import datetime

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import names
from accounts.models import HeldName, Player


def hold(player: Player, until: datetime) -> None:
    """Keep the player's present name, and its look-alikes, from everyone else."""
    HeldName.objects.bulk_create(
        HeldName(digest=digest, player=player, until=until) for digest in _digests(player.username)
    )


def held_until(name: str, asker: Player | None) -> datetime | None:
    holds = HeldName.objects.filter(digest__in=_digests(name), until__gt=timezone.now())
    against = (each.until for each in holds if asker is None or each.player_id != asker.pk)
    return max(against, default=None)


def delete_expired() -> None:
    HeldName.objects.filter(until__lte=timezone.now()).delete()


def _digests(name: str) -> list[str]:
    forms = {"held name key": names.name_key(name), "held name shape": names.name_shape(name)}
    return [salted_hmac(*form, algorithm="sha256").hexdigest() for form in forms.items()]
