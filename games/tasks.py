"""Tasks find what is due in the database, so a lost one is redone and a doubled one is harmless.

The long ones do one deal and queue themselves again, which lets a waiting player's deal in.
"""

from celery import shared_task
from django.utils import timezone, translation

from common import batches
from common.catalogues import ENGLISH
from games import dailies, leftovers, packing, pools, questions, ranked_runs
from realtime.broadcast import layer

_SHIFT_SECONDS = 2  # Races and streaks wait in the same queue.


@shared_task
def prepare_dailies() -> None:
    dailies.prepare_one()


@shared_task
def close_rounds() -> None:
    ranked_runs.settle_closed()


@shared_task
def fill_pools() -> None:
    pools.fill_one()


@shared_task
def stock_pool(pool: str, rules_key: str, level: str | None) -> None:
    pools.stock(pools.Shelf(pool, rules_key, level))


@shared_task
def pack_logs() -> None:
    ended_before = timezone.now() - packing.WAIT
    batches.repeat(lambda: packing.pack_some(ended_before), _SHIFT_SECONDS)


@shared_task
def clear_deals() -> None:
    leftovers.clear_deals()


@shared_task
def answer_question(
    kind: str, game_id: str, version: int, channel: str, ticket: int, language: str = ENGLISH
) -> None:
    answer = None
    try:
        with translation.override(language):
            answer = questions.answer(kind, game_id, version)
    finally:  # The asker's party waits for this to end its turn.
        layer().post(channel, {"type": "question.answered", "ticket": ticket, "answer": answer})
