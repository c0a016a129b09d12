"""Putting right what was done while the system's clock ran fast.

From the database alone that cannot be told from a clock that is slow now. So nothing that a
player has done is touched until the operator, who knows which it is, asks for it.
"""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import zones
from accounts.models import ZoneChange
from common.queueing import enqueue
from games import dailies
from games.models import Game, Round
from games.signals import clock_set_back

logger = logging.getLogger(__name__)

_SLACK = timedelta(hours=1)  # Clocks are stepped by minutes in the ordinary way.
_BEGUN = Exists(Game.objects.filter(round=OuterRef("pk"), started_at__isnull=False))


def reopen_rounds() -> None:
    """Open again the rounds that were closed early. A daily that nobody began is dealt anew."""
    early = Round.objects.filter(settled=True, closes_at__gt=timezone.now())
    at_hand = early.filter(Q(day=None) | Q(day__in=dailies.days_to_keep_ready()))
    if not at_hand.exists():
        return
    # A closed daily's cards are public.
    with transaction.atomic():
        redealt = _withdraw(at_hand.filter(~_BEGUN, day__isnull=False))
        reopened = at_hand.update(settled=False)
        clock_set_back.send(Round, player_ids=[])
    logger.warning(
        "The clock has gone back: %s rounds are open again, and %s dailies are dealt anew. "
        "If the clock is right now, run `patience manage mend_clock`.",
        reopened,
        redealt,
    )


@transaction.atomic
def mend() -> int:
    """Take back what is dated in the future. Answers how many dailies were withdrawn."""
    now = timezone.now()
    to_come = Round.objects.filter(day__isnull=False, opens_at__gt=now + _SLACK)
    exposed = to_come.filter(Q(settled=True) | _BEGUN)
    players = set(Game.objects.filter(round__in=exposed).values_list("player", flat=True))
    withdrawn = _withdraw(exposed)
    for moment in ("created_at", "started_at", "ended_at"):
        Game.objects.filter(round=None, **{f"{moment}__gt": now}).update(**{moment: now})
    for change in ZoneChange.objects.filter(asked_at__gt=now).select_related("player"):
        player = change.player
        change.asked_at = now
        change.applies_at = player.zone_applies_at = zones.next_midnight(player, now)
        change.save()
        player.save(update_fields=["zone_applies_at"])
    clock_set_back.send(Round, player_ids=sorted(players))
    reopen_rounds()
    return withdrawn


def _withdraw(rounds: QuerySet[Round]) -> int:
    """Their runs are kept as casual games, and their dates get new deals."""
    ids = list(rounds.values_list("pk", flat=True))
    runs = Game.objects.filter(round__in=ids)
    runs.filter(started_at=None).delete()
    runs.update(round=None)
    Round.objects.filter(pk__in=ids).delete()
    if ids:
        transaction.on_commit(lambda: enqueue("games.tasks.prepare_dailies"))
    return len(ids)
