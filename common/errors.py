"""How any part of the service turns a player down. Pages, the API and sockets all show these."""


class RefusedError(Exception):
    """Its text is a sentence for the player; ``code`` and ``status`` are for programs."""

    code = "illegal"
    status = 409

    def __init__(self, *args: object, reason: object = None) -> None:
        super().__init__(*args)
        self.reason = reason  # The engine's, where it was the rules that refused.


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


class BusyError(RefusedError):
    code = "busy"
    status = 429


class StartupError(Exception):
    """A fault in the surroundings that the operator can mend. Shown as one sentence."""
