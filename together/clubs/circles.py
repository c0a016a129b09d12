"""A player's clubs, as filters for the site's boards."""

from accounts.models import Player
from leaderboards.circles import CLUB_PREFIX, Circle
from together.clubs import membership
from together.models import Club


def circle_of(club: Club) -> Circle:
    return Circle(CLUB_PREFIX + club.pk, club.name, membership.member_ids(club))


def clubs_of(player: Player) -> list[Circle]:
    return [circle_of(club) for club in player.clubs.order_by("name", "pk")]
