"""How any part of the service turns a player down. Pages, the API and sockets all show these."""

from datetime import timedelta
from math import ceil


class RefusedError(Exception):
    """Its text is a sentence for the player; ``code`` and ``status`` are for programs."""

    code = "illegal"
    status = 409
    wait: timedelta | None = None  # After this long, it is worth asking again.

    def __init__(self, *args: object, reason: object = None, wait: timedelta | None = None) -> None:
        super().__init__(*args)
        self.reason = reason  # The engine's, where it was the rules that refused.
        self.wait = wait or self.wait

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(max(1, ceil(self.wait.total_seconds())))} if self.wait else {}


class InvalidError(RefusedError):
    code = "malformed"
    status = 400


class SignInRequiredError(RefusedError):
    code = "unauthorized"
    status = 401


class ForbiddenError(RefusedError):
    code = "forbidden"
    status = 403


class NotFoundError(RefusedError):
    code = "not_found"
    status = 404


class StaleError(RefusedError):
    code = "stale"


class FinishedError(RefusedError):
    code = "finished"


class LimitError(RefusedError):
    code = "limit"
    status = 429
    wait = timedelta(minutes=1)


class BusyError(RefusedError):
    code = "busy"
    status = 429
    wait = timedelta(seconds=2)


class BrokenError(RefusedError):
    code = "broken"
    status = 500


class StartupError(Exception):
    """A fault in the surroundings that the operator can mend. Shown as one sentence."""
