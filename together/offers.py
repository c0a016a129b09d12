"""A page offers an action only if the check that guards it would let it through."""

from collections.abc import Callable

from common.errors import RefusedError


def why_not(check: Callable[[], object]) -> str:
    """The sentence that it refuses with, or nothing."""
    try:
        check()
    except RefusedError as error:
        return str(error)
    return ""
