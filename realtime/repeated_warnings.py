"""Warnings of a fault that every request may meet, which would otherwise fill the log."""

import logging
import time

_SECONDS_BETWEEN = 60

_quiet_until: dict[str, float] = {}


def warn_seldom(logger: logging.Logger, template: str, *arguments: object) -> None:
    now = time.monotonic()
    if now >= _quiet_until.get(template, now):
        _quiet_until[template] = now + _SECONDS_BETWEEN
        logger.warning(template, *arguments)
