import sys

from twisted.internet import asyncioreactor


def install_uvloop() -> None:
    """Call it before importing daphne, which would put Twisted on asyncio's slower loop."""
    if sys.platform != "win32":
        import uvloop

        asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]
