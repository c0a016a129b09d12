"""Deals that nothing refers to, as when their players have gone."""

import time
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet

from common import batches
from games import pools
from games.models import Deal

# A deal is saved, or taken from its pool, a moment before its game or round is made. This is
# longer than that game can wait for the database.
_SECOND_LOOK_SECONDS = 6
_MOST_AT_ONCE = 200_000


def _unused_deals() -> QuerySet[Deal]:
    unused = Deal.objects.exclude(pools.IN_STOCK)
    for link in Deal._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel):
            users = link.related_model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            unused = unused.filter(~Exists(users))
    return unused


def clear_deals() -> None:
    suspects = list(_unused_deals().values_list("pk", flat=True)[:_MOST_AT_ONCE])

    def delete_some() -> int:
        batch = suspects[-batches.ROWS_TOGETHER :]
        del suspects[-batches.ROWS_TOGETHER :]
        with suppress(IntegrityError), transaction.atomic():  # One has just been dealt after all.
            _unused_deals().filter(pk__in=batch).delete()
        return len(batch)

    if suspects:
        time.sleep(_SECOND_LOOK_SECONDS)
        batches.repeat(delete_some)
