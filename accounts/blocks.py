"""Who has blocked whom. A block parts two players in both directions."""

from django.db.models import Q, QuerySet

from accounts.models import Block, Player


def between(one: Player, other: Player) -> Q:
    """Selects the ties between two players, in either direction."""
    return Q(player=one, other=other) | Q(player=other, other=one)


def is_blocked(one: Player, other: Player) -> bool:
    return Block.objects.filter(between(one, other)).exists()


def blocked_by(player: Player) -> QuerySet[Player]:
    blocked = Block.objects.filter(player=player).values("other")
    return Player.objects.members().filter(pk__in=blocked).order_by("name_key")
