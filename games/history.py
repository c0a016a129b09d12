"""A player's games, a page at a time."""

from datetime import datetime
from uuid import UUID

from accounts.models import Player
from games.models import Game


def games_before(player: Player, last: tuple[datetime, UUID] | None, count: int) -> list[Game]:
    """Newest first. It reads one stretch of an index, however many games there are."""
    games = player.games.select_related("deal", "round").order_by("-created_at", "-pk")
    if last:
        at, game_id = last
        games = games.filter(created_at__lte=at).exclude(created_at=at, pk__gte=game_id)
    return list(games[:count])
