"""The parts of libraries that we use and their makers do not promise to keep.

Before raising a cap in pyproject.toml, run this file and read what has changed in these parts.
"""

import inspect
import tomllib
from importlib.metadata import version
from pkgutil import resolve_name

import numba
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.server import PROJECT

# For each library: a function, and the arguments that we pass or expect, by name and in order.
PARTS = {
    "celery": {
        "celery.beat:Scheduler.populate_heap": "self",
        "celery.beat:Scheduler.setup_schedule": "self",
        "celery.worker.consumer:Consumer.perform_pending_operations": "self",
        "celery.worker:WorkController.setup_instance": "self queues ready_callback",
    },
    "channels": {"channels.consumer:get_handler_name": "message"},
    "daphne": {
        "daphne.http_protocol:HTTPFactory.buildProtocol": "self addr",
        "daphne.http_protocol:WebRequest.process": "self",
        "daphne.server:Server.handle_reply": "self protocol message",
        "daphne.server:Server.kill_all_applications": "self",
        "daphne.ws_protocol:WebSocketProtocol.onMessage": "self payload isBinary",
        "daphne.ws_protocol:WebSocketProtocol.serverSend": "self content binary",
    },
    "django": {
        "django.core.handlers.asgi:ASGIHandler.get_response": "self request",
        "django.core.handlers.asgi:ASGIHandler.get_response_async": "self request",
        "django.core.handlers.asgi:ASGIHandler.load_middleware": "self is_async",
        "django.core.handlers.exception:convert_exception_to_response": "get_response",
        "django.utils.translation.template:templatize": "src origin",
    },
    "django-allauth": {
        "allauth.account.forms:EmailAwarePasswordResetTokenGenerator.check_token": "self user",
        "allauth.core.ratelimit:clear": "request action key",
        "allauth.core.ratelimit:consume": "request action key",
    },
    "django-ninja": {"ninja.utils:check_csrf": "request"},
    "numba": {
        "numba.core.caching:NullCache.load_overload": "self sig target_context",
        "numba.core.caching:NullCache.save_overload": "self sig cres",
        "numba.core.compiler:CompileResult._rebuild": "target_context libdata",
        "numba.core.compiler:CompileResult._reduce": "self",
        "numba.core.serialize:dumps": "obj",
    },
    "twisted": {"twisted.internet.abstract:FileDescriptor.writeSomeData": "self data"},
}
PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text())
REQUIRED = [Requirement(line) for line in PYPROJECT["project"]["dependencies"]]


@pytest.mark.parametrize("library", PARTS)
def test_the_library_is_held_below_its_next_minor_release(library):
    [wanted] = (each for each in REQUIRED if each.name == library and not each.marker)
    installed = Version(version(library))
    assert f"{installed.major}.{installed.minor + 1}" not in wanted.specifier


@pytest.mark.parametrize("library", PARTS)
def test_the_functions_that_we_call_or_override_take_the_same_arguments(library):
    for name, arguments in PARTS[library].items():
        expected, found = arguments.split(), list(inspect.signature(resolve_name(name)).parameters)
        assert found[: len(expected)] == expected, f"{name} has changed in {version(library)}"


def test_twisted_keeps_unsent_bytes_where_the_web_server_counts_them():
    transport = resolve_name("twisted.internet.abstract:FileDescriptor")(reactor=object())
    transport.connected, transport.startWriting = True, lambda: None
    transport.write(b"12345")
    assert len(transport.dataBuffer) - transport.offset + transport._tempDataLen == 5


def test_numba_keeps_a_kernels_cache_where_ours_is_put_and_knows_our_options():
    kernel = numba.njit(lambda: 0)
    assert isinstance(kernel._cache, resolve_name("numba.core.caching:NullCache"))
    for option in ("_nrt", "forceinline", "no_cpython_wrapper", "no_cfunc_wrapper"):
        assert hasattr(kernel.targetdescr.options, option), f"Numba has dropped {option}"
