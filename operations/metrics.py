"""Prometheus metrics: this process's own, and the site's as read at each scrape."""

import contextlib
from collections.abc import Iterator
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from kombu.exceptions import OperationalError
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from redis import RedisError

from engine import SOLITAIRES
from games.models import Round
from operations import heartbeats


def _queue_depths() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily("patience_queue_depth", "Tasks waiting.", labels=["queue"])
    with current_app.connection_for_read() as broker:
        channel: Any = broker.default_channel
        for queue in heartbeats.queues():
            gauge.add_metric([queue], channel.queue_declare(queue).message_count)
    return gauge


def _dailies_in_hand() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily("patience_dailies_in_hand", "Days not yet open.", labels=["game"])
    ahead = Round.objects.filter(day__isnull=False, opens_at__gt=timezone.now())
    counts = dict(ahead.values_list("solitaire").annotate(Count("pk")))
    for solitaire in SOLITAIRES:
        gauge.add_metric([solitaire], counts.get(solitaire, 0))
    return gauge


class _Site(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        # A part that is down is left out: the rest is wanted most at just such a time.
        for read in (_queue_depths, _dailies_in_hand):
            with contextlib.suppress(DatabaseError, OperationalError, RedisError):
                yield read()


_site = CollectorRegistry()
_site.register(_Site())


def _may_read(request: HttpRequest) -> bool:
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    return (
        bool(token and constant_time_compare(offered, f"Bearer {token}")) or request.user.is_staff
    )


def metrics(request: HttpRequest) -> HttpResponse:
    if not _may_read(request):
        raise Http404
    return HttpResponse(generate_latest() + generate_latest(_site), CONTENT_TYPE_LATEST)
