"""The bot mark, bans and deletion: what takes a player off the boards or off the site."""

from django.db import transaction

from accounts import deletion
from accounts.models import Player
from accounts.signals import access_revoked, ban_changed, player_leaving, rankable_changed


def revoke_access(player_id: int, session_key: str | None = None) -> None:
    transaction.on_commit(
        lambda: access_revoked.send_robust(Player, player_id=player_id, session_key=session_key)
    )


@transaction.atomic
def _set_flag(player: Player, flag: str, value: bool) -> None:
    locked = Player.objects.select_for_update(no_key=True)
    player.refresh_from_db(fields=["is_active", "is_bot"], from_queryset=locked)
    was_rankable = player.is_rankable
    setattr(player, flag, value)
    player.save(update_fields=[flag])
    if player.is_rankable != was_rankable:
        rankable_changed.send(Player, player=player)


def mark_as_bot(player: Player, is_bot: bool = True) -> None:
    _set_flag(player, "is_bot", is_bot)


@transaction.atomic
def ban(player: Player) -> None:
    _set_flag(player, "is_active", False)
    ban_changed.send(Player, player=player)
    revoke_access(player.pk)


@transaction.atomic
def unban(player: Player) -> None:
    _set_flag(player, "is_active", True)
    ban_changed.send(Player, player=player)


@transaction.atomic
def close_account(player: Player) -> None:
    """A small one goes at once. A large one is left `leaving`, for `deletion.finish`."""
    revoke_access(player.pk)
    player_leaving.send(Player, player=player)
    player.leaving = bool(deletion.large_holdings(player))
    if player.leaving:
        _set_flag(player, "is_active", False)
        player.save(update_fields=["leaving"])
    else:
        player.delete()


def delete_account(player: Player) -> None:
    close_account(player)
    deletion.finish(player)
