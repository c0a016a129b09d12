"""The one way that search code is compiled: without the GIL, and cached on disk.

Numba judges a cached function by its own file alone, so a change to a helper in another file
would leave stale machine code behind. Here each package of kernels has a cache folder named
after all of its source, in the user's cache directory, which also suits read-only installs.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., object])

# Numba compiles a step once more for each constant passed to it, unless it is wrapped in this.
typed = cast(Callable[[int], int], np.int64)

_SOLVER = Path(__file__).parent
_SHARED_SOURCES = ("_jit.py", "_bits.py")


@cache
def _cache_root() -> Path:
    root = Path(os.environ.get("PATIENCE_CACHE") or user_cache_path("patience-club")) / "kernels"
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return Path(tempfile.mkdtemp(prefix="patience-kernels-"))
    return root


@cache
def _cache_folder(package: Path) -> Path:
    shared = (_SOLVER / name for name in _SHARED_SOURCES)
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted({*package.glob("*.py"), *filter(Path.exists, shared)}):
        digest.update(source.read_bytes())
    return _cache_root() / f"{package.name}-{digest.hexdigest()[:16]}"


class _PackageLocator(caching.UserWideCacheLocator):  # type: ignore[misc]
    def __init__(self, py_func: Callable[..., object], py_file: str) -> None:
        super().__init__(py_func, py_file)
        self._cache_path = str(_cache_folder(Path(py_file).parent))


class _PackageCacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = [_PackageLocator]


class _PackageCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _PackageCacheImpl


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _PackageCache(function)
    return cast(Function, compiled)


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so can drop Numba's costly counts of references."""
    compiled = kernel(function)
    cast(Any, compiled).targetoptions["_nrt"] = False
    return compiled


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(nogil=True, error_model="numpy", **options)(function))
