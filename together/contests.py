"""What challenges and races share: a secret deal, and the round that it is played in."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction

from common import batches
from engine import Rules
from games import pools
from games.models import Deal, Round
from solver import Level


@contextmanager
def fresh_deal(rules: Rules, level: Level | None) -> Iterator[Deal]:
    """A transaction with an unseen deal, which goes back to its pool if the block fails.

    Finding the deal may take seconds, so that is done before anything is locked.
    """
    deal = pools.secret_deal(rules, level)
    try:
        with transaction.atomic():
            yield deal
    except Exception:
        put_back(deal)
        raise


def put_back(deal: Deal) -> None:
    Deal.objects.filter(pk=deal.pk).update(pool=Deal.Pool.SECRET)


def kind_of(deal: Deal) -> tuple[Rules, Level | None]:
    return deal.rules, Level(deal.level) if deal.level else None


def open_round(deal: Deal, opens_at: datetime, lasts: timedelta, *, hints: bool) -> Round:
    return Round.objects.create(
        deal=deal,
        solitaire=deal.rules.game,
        salt=secrets.token_hex(16),
        opens_at=opens_at,
        closes_at=opens_at + lasts,
        hints_allowed=hints,
    )


def delete_deserted() -> None:
    """Closed contests whose maker and players have all deleted their accounts."""
    closed = Round.objects.filter(day=None, settled=True, games=None)
    batches.delete(closed.filter(challenge__creator=None, race__creator=None))
