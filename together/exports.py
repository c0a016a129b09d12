"""A player's challenges, races and clubs, for their export."""

from accounts.models import Player
from common import exports
from together import challenges, watching
from together.clubs.posts import exports as posts
from together.models import Ghost


def register() -> None:
    exports.register_section("together", _section)
    exports.register_section("club_posts", posts.section)


def _section(player: Player) -> dict[str, object]:
    made = challenges.challenges_of(player)
    seats = player.seats.order_by("pk")
    cards = player.season_cards.order_by("pk").values(
        "club__name", "season", "holes", "dropped", "handicaps", "score", "rank"
    )
    return {
        "friends_may_watch": watching.is_watchable(player),
        "last_online": player.presence.seen_at if hasattr(player, "presence") else None,
        "challenges": [
            {
                "id": each.pk,
                "made_by_me": each.creator_id == player.pk,
                "rules": each.round.deal.rules_key,
                "created_at": each.created_at,
            }
            for each in made
        ],
        "races": list(seats.values("race", "game", "place")),
        "ghosts": list(Ghost.objects.filter(game__player=player).values("game", "run")),
        "clubs": [
            {
                "name": each.club.name,
                "owner": each.club.owner_id == player.pk,
                "joined_at": each.joined_at,
            }
            for each in player.memberships.select_related("club").order_by("pk")
        ],
        "seasons": [{"club": card.pop("club__name")} | card for card in map(dict, cards)],
    }
