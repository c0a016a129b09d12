"""Compiled kernels on disk, in the user's cache directory.

Numba's own cache judges a function by its file alone, though helpers and constants from other
files are compiled into it. Its numbered files can be crossed by two machines that write at once,
and a damaged file or a full disk makes the call itself fail. Here a file is named after all that
went into it, and any trouble with it costs only the time to compile.
"""

import hashlib
import inspect
import logging
import os
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize
from platformdirs import user_cache_path

import engine

logger = logging.getLogger(__name__)

_SHARED_SOURCES = (
    *Path(inspect.getfile(engine)).parent.glob("*.py"),
    *(Path(__file__).with_name(name) for name in ("_bits.py", "_jit.py", "_kernel_cache.py")),
)
# For a package, those beside it whose steps and constants are compiled into its kernels too.
_LENDERS = {"_pro": ("_klondike",)}


def _sources(package: Path) -> list[Path]:
    folders = (package, *map(package.with_name, _LENDERS.get(package.name, ())))
    own = (source for folder in folders for source in sorted(folder.glob("*.py")))
    return [*own, *sorted(_SHARED_SOURCES)]


@cache
def _fingerprint(package: Path) -> bytes:
    """Of all that a package's kernels are compiled from, and with."""
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(repr((versions, settings)).encode())
    for source in _sources(package):
        digest.update(source.read_bytes())
    return digest.digest()


def _folder() -> Path:
    return Path(os.environ.get("PATIENCE_CACHE") or user_cache_path("patience-club")) / "kernels"


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Numba calls these methods under its compiler's lock."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._fingerprint = _fingerprint(Path(inspect.getfile(function)).parent)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            stored = self._path(signature, context.codegen()).read_bytes()
            return compiler.CompileResult._rebuild(context, *pickle.loads(stored))
        except Exception:
            return None  # Absent or damaged: it is compiled and saved afresh.

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            logger.warning("%s holds an address, so it cannot be cached.", self._name)
            return
        try:
            _write_whole(self._path(signature, result.codegen), serialize.dumps(result._reduce()))
        except Exception as error:
            _warn_once(getattr(error, "strerror", None) or str(error))

    def _path(self, signature: Any, codegen: Any) -> Path:
        processor_and_types = repr((codegen.magic_tuple(), signature)).encode()
        digest = hashlib.sha256(self._fingerprint + processor_and_types).hexdigest()
        return _folder() / f"{self._name}-{digest[:24]}.nbc"


def _write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid4().hex}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _warn_once(cause: str) -> None:
    logger.warning(
        "The compiled solver could not be saved (%s), so each start compiles it again. "
        "Set PATIENCE_CACHE to a writable folder.",
        cause,
    )
