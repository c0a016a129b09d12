"""Handing work to Celery from a request or a socket, which must not fail when the broker does."""

import logging
from typing import Any

from celery import current_app
from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)


def enqueue(task: str, *arguments: Any, **options: Any) -> bool:
    """Whether the broker took it. Work that is due is also found by beat, so none is lost."""
    try:
        current_app.signature(task, arguments).apply_async(retry=False, **options)
    except (OperationalError, RedisError) as error:
        logger.warning("Could not queue %s: %s", task, error)
        return False
    return True
