"""Single-instruction bit operations for kernels."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic


def _instruction(define: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    return cast(Callable[[int], int], intrinsic(define))


@_instruction
def popcount(_context: Any, bits: Any) -> Any:
    """How many bits of a 64-bit integer are set."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@_instruction
def lowest_bit(_context: Any, bits: Any) -> Any:
    """The index of the lowest set bit of a 64-bit integer, or 64 when none is."""

    def emit(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], target.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@_instruction
def highest_bit(_context: Any, bits: Any) -> Any:
    """The index of the highest set bit of a 64-bit integer, or -1 when none is."""

    def emit(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], target.get_constant(types.boolean, False))
        return builder.sub(target.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), emit
