"""This app's share of a player's export."""

from accounts.models import Player
from common import exports


def register() -> None:
    exports.register_section("done_by_organisers", _deeds)


def _deeds(player: Player) -> list[object]:
    return list(player.deeds.order_by("pk").values("kind", "detail", "done_at"))
