"""A short row of numbers that kernels hold in registers, and add and multiply whole. In plain Python it is an array.

A loop over a record's array would go through memory at each step, since the compiler must fear that two fields overlap.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

LANES = 16  # LLVM would break one vector of the whole width into single numbers, so it is held in parts
WIDTH = 3 * LANES

Vector = NDArray[np.float32]


def zeros() -> Vector:
    return np.zeros(WIDTH, np.float32)


def load(row: Any) -> Vector:
    """From a record's array of `WIDTH` singles."""
    return np.array(row, np.float32)


def store(row: Any, vector: Vector) -> None:
    row[:] = vector


def where_positive(test: Vector, then: Vector, otherwise: Vector) -> Vector:
    return np.where(test > 0, then, otherwise)


def four_sums(vector: Vector) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    """Each of every fourth number, from left to right, so that all machines round alike."""
    a, b, c, d = vector.reshape(-1, 4).cumsum(axis=0)[-1]
    return a, b, c, d


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR, _PART, _INDEX = _VectorType("Vector"), ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
_IN_REGISTERS = ir.ArrayType(_PART, WIDTH // LANES)
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _IN_REGISTERS))
_ROW = types.Array(types.float32, 1, "C")


def _compiled(function: Any, result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], None]:
    """Declares how a call with these types is written in LLVM's terms."""

    def fits(given: Any, wanted: Any) -> bool:
        is_row = isinstance(given, types.Array) and (given.dtype, given.ndim, given.layout) == (types.float32, 1, "C")
        return is_row if wanted == _ROW else bool(given == wanted)

    def typer(first: Any = None, second: Any = None, third: Any = None) -> Any:
        given = [kind for kind in (first, second, third) if kind is not None]
        return result if len(given) == len(arguments) and all(map(fits, given, arguments)) else None

    def declare(write: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            rows = (
                builder.bitcast(context.make_array(kind)(context, builder, value).data, _IN_REGISTERS.as_pointer())
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            )
            written = write(builder, *rows)
            return context.get_dummy_value() if result == types.void else written

        type_callable(function)(lambda _: typer)
        lower_builtin(function, *(types.Array if kind == _ROW else kind for kind in arguments))(lower)

    return declare


def _parts(builder: Any, vector: Any) -> list[Any]:
    return [builder.extract_value(vector, part) for part in range(_IN_REGISTERS.count)]


def _together(builder: Any, items: list[Any]) -> Any:
    whole = ir.ArrayType(items[0].type, len(items))(None)
    for position, item in enumerate(items):
        whole = builder.insert_value(whole, item, position)
    return whole


def _part_by_part(write: Callable[..., Any]) -> Callable[..., Any]:
    def for_each(builder: Any, *vectors: Any) -> Any:
        alike = zip(*(_parts(builder, vector) for vector in vectors), strict=True)
        return _together(builder, [write(builder, *parts) for parts in alike])

    return for_each


def _picked(builder: Any, part: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(part, part, ir.VectorType(_INDEX, len(lanes))(lanes))


def _times(builder: Any, number: Any, vector: Any) -> Any:
    spread = _picked(builder, builder.insert_element(_PART(None), number, _INDEX(0)), [0] * LANES)
    return _together(builder, [builder.fmul(spread, part) for part in _parts(builder, vector)])


def _where_positive(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _PART(None)), then, otherwise)


def _four_sums(builder: Any, vector: Any) -> Any:
    lanes = [list(range(first, first + 4)) for first in range(0, LANES, 4)]
    sums = reduce(builder.fadd, [_picked(builder, part, four) for part in _parts(builder, vector) for four in lanes])
    return _together(builder, [builder.extract_element(sums, _INDEX(lane)) for lane in range(4)])


_compiled(zeros, _VECTOR)(lambda _: _IN_REGISTERS(None))
_compiled(load, _VECTOR, _ROW)(lambda builder, row: builder.load(row, align=4))
_compiled(store, types.void, _ROW, _VECTOR)(lambda builder, row, vector: builder.store(vector, row, align=4))
_compiled(operator.add, _VECTOR, _VECTOR, _VECTOR)(_part_by_part(ir.IRBuilder.fadd))
_compiled(operator.mul, _VECTOR, _VECTOR, _VECTOR)(_part_by_part(ir.IRBuilder.fmul))
_compiled(operator.mul, _VECTOR, types.float32, _VECTOR)(_times)
_compiled(where_positive, _VECTOR, _VECTOR, _VECTOR, _VECTOR)(_part_by_part(_where_positive))
_compiled(four_sums, types.UniTuple(types.float32, 4), _VECTOR)(_four_sums)
