"""An owner's choices for their clubs' posts, without the addresses."""

from accounts.models import Player
from together.clubs.posts import services
from together.clubs.posts.models import Webhook


def section(player: Player) -> list[dict[str, object]]:
    return [
        {
            "club": each.club.name,
            "service": (service := services.service_at(each.address)) and service.name,
            "hour": each.hour,
            "time_zone": each.time_zone,
            "language": each.language,
        }
        for each in Webhook.objects.filter(club__owner=player).select_related("club").order_by("pk")
    ]
