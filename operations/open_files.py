"""The system's limit on open files, of which each player's socket takes one."""

import contextlib
import logging
import os
import sys

from realtime.repeated_warnings import warn_seldom

logger = logging.getLogger(__name__)

# macOS states no hard limit, yet refuses a soft one above what its kernel was set to.
_WORTH_TRYING = (1_048_576, 65_536, 24_576, 10_240)
_KEPT_FOR_OUR_OWN_USE = 100  # For the database, Redis, templates and static files.


def raise_limit() -> int | None:
    """As far as the system allows. Answers the limit, if there is one."""
    if sys.platform == "win32":
        return None
    import resource

    def within_reason(limit: int) -> int:
        return _WORTH_TRYING[0] if limit == resource.RLIM_INFINITY else limit

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (min(each, within_reason(hard)) for each in _WORTH_TRYING):
        if wanted <= within_reason(soft):
            break
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return within_reason(soft)


def has_room(limit: int | None) -> bool:
    """For one more connection. Without it, games in play would fail along with new ones."""
    if limit is None:
        return True
    with contextlib.suppress(OSError):
        lowest_free = os.open(os.devnull, os.O_RDONLY)
        os.close(lowest_free)
        if lowest_free < limit - min(_KEPT_FOR_OUR_OWN_USE, limit // 4):
            return True
    warn_seldom(
        logger,
        "New connections are turned away, as this process may open only %s files. Raise the hard "
        "limit (ulimit -Hn, or LimitNOFILE under systemd), or run more web processes.",
        limit,
    )
    return False
