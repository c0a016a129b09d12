"""Finding things by the key in a link, and the checks that all of them share."""

import re
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Case, Model, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import Block, Player
from common.errors import NotFoundError, SignInRequiredError
from together.models import KEY_PATTERN

Found = TypeVar("Found", bound=Model)


def by_key(rows: QuerySet[Found], key: str, missing: str, field: str = "pk") -> Found:
    if re.fullmatch(KEY_PATTERN, key) and (found := rows.filter(**{field: key}).first()):
        return found
    raise NotFoundError(missing)


def member(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise SignInRequiredError(_("Sign in to play with others."))
    return player


def blocked_with_any(player: Player, others: Iterable[int]) -> bool:
    """Whether a block, in either direction, parts the player from one of these."""
    ids = list(others)
    either = Q(player=player, other__in=ids) | Q(other=player, player__in=ids)
    return Block.objects.filter(either).exists()


def parted_from(player: Player) -> QuerySet[Block, int]:
    """Everyone that the player has blocked or been blocked by. Lazy, to serve as a subquery."""
    blocks = Block.objects.filter(Q(player=player) | Q(other=player))
    the_other = Case(When(player=player, then="other"), default="player")
    return blocks.values_list(the_other, flat=True)


def take_turn(player: Player) -> None:
    """Hold the player's row, so that requests made at once cannot all slip under a limit."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk").first()
