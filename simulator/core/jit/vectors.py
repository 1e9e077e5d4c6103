"""Defines a short vector that kernels hold in registers, and add and multiply whole. In plain Python it is an array.

A loop over a record's array would go through memory at each step, since the compiler must fear that two fields overlap.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, cast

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


def filled(number: float | np.float32) -> Vector:
    return np.full(WIDTH, number, np.float32)


def load(row: Any) -> Vector:
    """Returns a vector read from a record's array of `WIDTH` singles."""
    return np.array(row, np.float32)


def store(row: Any, vector: Vector) -> None:
    row[:] = vector


def load_from(row: Any, start: int) -> Vector:
    """Returns a vector read from part of a longer row."""
    return load(row[start : start + WIDTH])


def store_at(row: Any, start: int, vector: Vector) -> None:
    row[start : start + WIDTH] = vector


def maximum(one: Vector, other: Vector) -> Vector:
    """Returns the greater in each lane. Neither may hold a NaN."""
    return np.maximum(one, other)


def where_positive(test: Vector, then: Vector, otherwise: Vector) -> Vector:
    return np.where(test > 0, then, otherwise)


def add_product(total: Vector, factor: float | np.float32 | Vector, vector: Vector) -> Vector:
    """Returns `total + factor * vector`, rounded once. That is one instruction, and is the same on all machines."""
    return (total + np.asarray(factor, float) * vector).astype(np.float32)


def dot(one: Vector, other: Vector) -> float:
    """Returns the dot product, summed in a set order so that all machines round alike."""
    first, *later = zip(one.reshape(-1, LANES), other.reshape(-1, LANES), strict=True)
    sums = reduce(lambda total, pair: add_product(total, *pair), later, first[0] * first[1])
    while len(sums) > 1:
        sums = sums[: len(sums) // 2] + sums[len(sums) // 2 :]
    return cast(float, sums[0])


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR, _PART, _INDEX = _VectorType("Vector"), ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
_IN_REGISTERS = ir.ArrayType(_PART, WIDTH // LANES)
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _IN_REGISTERS))
_ROW = types.Array(types.float32, 1, "C")


def _compiled(function: Any, result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], None]:
    """Returns a decorator that registers how a call of `function` with these types is lowered to LLVM."""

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


def _spread(builder: Any, number: Any) -> Any:
    part = _picked(builder, builder.insert_element(_PART(None), number, _INDEX(0)), [0] * LANES)
    return _together(builder, [part] * _IN_REGISTERS.count)


def _times(builder: Any, number: Any, vector: Any) -> Any:
    return _part_by_part(ir.IRBuilder.fmul)(builder, _spread(builder, number), vector)


def _fused(builder: Any, total: Any, one: Any, other: Any) -> Any:
    kind = ir.FunctionType(_PART, [_PART] * 3)
    return builder.call(builder.module.declare_intrinsic(f"llvm.fma.v{LANES}f32", (), kind), [one, other, total])


def _add_product(builder: Any, total: Any, number: Any, vector: Any) -> Any:
    return _part_by_part(_fused)(builder, total, _spread(builder, number), vector)


def _where_positive(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _PART(None)), then, otherwise)


def _maximum(builder: Any, one: Any, other: Any) -> Any:
    flags = ("nnan", "nsz")  # with which it is one instruction
    return builder.select(builder.fcmp_ordered(">", one, other, flags=flags), one, other, flags=flags)


def _onward(builder: Any, row: Any, start: Any) -> Any:
    return builder.bitcast(builder.gep(builder.bitcast(row, ir.FloatType().as_pointer()), [start]), row.type)


def _dot(builder: Any, one: Any, other: Any) -> Any:
    first, *later = zip(_parts(builder, one), _parts(builder, other), strict=True)
    sums = reduce(lambda total, pair: _fused(builder, total, *pair), later, builder.fmul(*first))
    while half := sums.type.count // 2:
        sums = builder.fadd(*(_picked(builder, sums, list(range(start, start + half))) for start in (0, half)))
    return builder.extract_element(sums, _INDEX(0))


_compiled(zeros, _VECTOR)(lambda _: _IN_REGISTERS(None))
_compiled(load, _VECTOR, _ROW)(lambda builder, row: builder.load(row, align=4))
_compiled(store, types.void, _ROW, _VECTOR)(lambda builder, row, vector: builder.store(vector, row, align=4))
_compiled(load_from, _VECTOR, _ROW, types.int64)(lambda builder, *at: builder.load(_onward(builder, *at), align=4))
_compiled(store_at, types.void, _ROW, types.int64, _VECTOR)(
    lambda builder, row, start, vector: builder.store(vector, _onward(builder, row, start), align=4)
)
_compiled(filled, _VECTOR, types.float32)(_spread)
_compiled(maximum, _VECTOR, _VECTOR, _VECTOR)(_part_by_part(_maximum))
_compiled(operator.mul, _VECTOR, types.float32, _VECTOR)(_times)
_compiled(where_positive, _VECTOR, _VECTOR, _VECTOR, _VECTOR)(_part_by_part(_where_positive))
_compiled(add_product, _VECTOR, _VECTOR, types.float32, _VECTOR)(_add_product)
_compiled(dot, types.float32, _VECTOR, _VECTOR)(_dot)
