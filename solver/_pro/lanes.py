"""Sixteen floats in vector registers, where Numba would not keep them by itself.

The order of every sum is fixed, so all processors get the same results.
"""

from collections.abc import Callable
from typing import Any, NewType, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Words: TypeAlias = NDArray[np.int64]
Lanes = NewType("Lanes", object)

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffled(builder: Any, one: Any, other: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), LANES)(order))


def _row(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    floats = target.make_array(signature.args[0])(target, builder, arguments[0]).data
    return builder.gep(builder.bitcast(floats, _VECTOR.as_pointer()), [arguments[1]])


def _load(_context: Any, floats: Any, _at: Any) -> Any:
    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row(target, builder, signature, arguments), align=4)

    return _LANES(floats, types.int64), emit


def _store(_context: Any, floats: Any, _at: Any, _lanes: Any) -> Any:
    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row(target, builder, signature, arguments), align=4)
        return target.get_dummy_value()

    return types.void(floats, types.int64, _LANES), emit


def _spread(_context: Any, _value: Any) -> Any:
    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return _shuffled(builder, first, first, [0] * LANES)

    return _LANES(types.float32), emit


def _larger(_context: Any, _one: Any, _other: Any) -> Any:
    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _LANES(_LANES, _LANES), emit


def _add_product(_context: Any, _total: Any, _one: Any, _other: Any) -> Any:
    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.fadd(arguments[0], builder.fmul(*arguments[1:]))

    return _LANES(_LANES, _LANES, _LANES), emit


def _carried(_context: Any, _gains: Any, _share: Any) -> Any:
    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def shifted(lanes: Any, by: int) -> Any:
            return _shuffled(builder, _VECTOR(None), lanes, [LANES - by + n for n in range(LANES)])

        total, share = shifted(arguments[0], 1), arguments[1]
        for by in (1, 2, 4, 8):
            total = builder.fadd(total, builder.fmul(shifted(total, by), share))
            share = builder.fmul(share, share)
        return total

    return _LANES(_LANES, _LANES), emit


# A row of an array is sixteen floats.
load = cast(Callable[[Floats, int], Lanes], intrinsic(_load))
store = cast(Callable[[Floats, int, Lanes], None], intrinsic(_store))
spread = cast(Callable[[float], Lanes], intrinsic(_spread))
larger = cast(Callable[[Lanes, Lanes], Lanes], intrinsic(_larger))
add_product = cast(Callable[[Lanes, Lanes, Lanes], Lanes], intrinsic(_add_product))
# From 0, each lane is the gain of the lane before it, plus a share of that lane's own total.
carried = cast(Callable[[Lanes, Lanes], Lanes], intrinsic(_carried))
