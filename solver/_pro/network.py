"""The small networks that steer Klondike's policy, which ``benchmarks.pro_fit`` fits.

A network is a table with a row for each feature. The rows of the features that are present are
added, negative sums are dropped, and the rest are weighed by the last row.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from engine import Rules
from solver._pro.lanes import Floats, Words

WIDTH = 32


def weights_file(rules: Rules) -> Path:
    return Path(__file__).with_name("weights") / f"{rules.key}.npz"


@cache
def network_for(rules: Rules) -> Floats:
    with np.load(weights_file(rules)) as stored:
        return np.array(stored["weights"], np.float32)


def _score(_context: Any, network: Any, features: Any, _first: Any, _count: Any) -> Any:
    """The network's output for ``count`` features, from the ``first``.

    Numba keeps no row in vector registers by itself. The order of the sums is fixed, so every
    processor gets the same result.
    """

    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table, present = (
            target.make_array(signature.args[at])(target, builder, arguments[at]) for at in (0, 1)
        )
        row, whole = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(64)
        rows, zeros = builder.bitcast(table.data, row.as_pointer()), row(None)

        def load(index: Any) -> Any:
            return builder.load(builder.gep(rows, [index]), align=4)

        total = cgutils.alloca_once_value(builder, zeros)
        with cgutils.for_range(builder, arguments[3]) as loop:
            at = builder.gep(present.data, [builder.add(arguments[2], loop.index)])
            builder.store(builder.fadd(builder.load(total), load(builder.load(at))), total)
        sums = builder.load(total)
        sums = builder.select(builder.fcmp_ordered(">", sums, zeros), sums, zeros)
        sums = builder.fmul(
            sums, load(builder.sub(builder.extract_value(table.shape, 0), whole(1)))
        )
        for half in (WIDTH >> shift for shift in range(1, WIDTH.bit_length())):
            others = ir.VectorType(ir.IntType(32), WIDTH)([lane ^ half for lane in range(WIDTH)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, others))
        return builder.extract_element(sums, whole(0))

    return types.float32(network, features, types.int64, types.int64), emit


score = cast(Callable[[Floats, Words, int, int], float], intrinsic(_score))
