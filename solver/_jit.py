"""The one way that search code is compiled: without the GIL, and cached on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from solver._kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., object])

# Numba compiles a step once more for each constant passed to it, unless it is wrapped in this.
typed = cast(Callable[[int], int], np.int64)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return _cached(function)


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so can drop Numba's costly counts of references."""
    return _cached(function, _nrt=False)


def flat_kernel(function: Function) -> Function:
    """A lean kernel with all its steps inlined, which doubles the speed of Klondike's searches."""
    return _cached(function, _nrt=False, forceinline=True)


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them.

    It takes the options of the first kernel to call it, so only kernels of one kind may share it.
    """
    return cast(Function, _compiled(function, no_cpython_wrapper=True, no_cfunc_wrapper=True))


def _cached(function: Function, **options: bool) -> Function:
    compiled = _compiled(function, **options)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def _compiled(function: Callable[..., object], **options: bool) -> Any:
    return numba.njit(nogil=True, error_model="numpy", **options)(function)
