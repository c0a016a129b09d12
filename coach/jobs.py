"""Claiming the solver's work from the database, most urgent first."""

from datetime import timedelta
from typing import Any, TypeVar

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from coach.models import Job
from common.queueing import enqueue

Claimed = TypeVar("Claimed", bound=Job)

LEASE = timedelta(seconds=30)
_MOST_DOUBLINGS = 10
_WAKE_EVERY_SECONDS = 5


def claim(jobs: QuerySet[Claimed]) -> Claimed | None:
    """The first that is due. One that keeps killing its worker is left for longer each time."""
    while job := jobs.filter(due_at__lte=timezone.now()).first():
        lease_ends = timezone.now() + LEASE * 2 ** min(job.claims, _MOST_DOUBLINGS)
        if _held(job).update(due_at=lease_ends, claims=job.claims + 1):
            job.due_at = lease_ends
            return job
    return None


def release(job: Job, **progress: Any) -> bool:
    """Store progress, unless the job has gone or its lease has passed to another worker."""
    return bool(_held(job).update(claims=0, **progress))


def _held(job: Job) -> QuerySet[Job]:
    return type(job)._default_manager.filter(pk=job.pk, due_at=job.due_at)


def wake_worker(reason: str) -> None:
    """Pages ask again and again, so each reason queues a task only now and then."""
    if cache.add(f"coach-wake:{reason}", True, _WAKE_EVERY_SECONDS):
        enqueue("coach.tasks.work")
