from collections.abc import Collection

from accounts.models import Player


def lock_players(ids: Collection[int]) -> dict[int, Player]:
    """The players as they are now. Writers of a player's points and streaks take turns by this."""
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}
