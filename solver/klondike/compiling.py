"""Kernels that leave all allocation to their callers."""

from typing import Any, cast

from solver.jit import Function, kernel


def lean_kernel(function: Function) -> Function:
    """A kernel without reference counts, which cost an atomic write for each array passed."""
    compiled = kernel(function)
    cast(Any, compiled).targetoptions["_nrt"] = False
    return compiled
