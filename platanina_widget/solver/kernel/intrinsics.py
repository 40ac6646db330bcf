"""The few machine instructions that Python has no way to ask for."""

from __future__ import annotations

from typing import Any

from .jit import instruction
from .support import USES_WASM

ROW_LENGTH = 32  # Of the rows of float32 that are added as one vector.

if not USES_WASM:  # A browser has no compiler, and never runs the functions below.
    from llvmlite import ir
    from numba.core import cgutils, types

    _BYTE, _INT32, _INT64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
    _ROW = ir.VectorType(ir.FloatType(), ROW_LENGTH)


@instruction
def lowest_bit(_: Any, mask: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@instruction
def highest_bit(_: Any, mask: Any) -> Any:
    """The index of the highest set bit; -1 if there is none."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(_INT64(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit


@instruction
def bit_count(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


@instruction
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to fetch `array[index]` from memory, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        item = builder.gep(_data(context, builder, signature, args, 0), [args[1]])
        kind = ir.FunctionType(ir.VoidType(), [_BYTE.as_pointer(), _INT32, _INT32, _INT32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [_BYTE.as_pointer()], kind)
        read, keep_close, data = _INT32(0), _INT32(3), _INT32(1)
        builder.call(function, [builder.bitcast(item, _BYTE.as_pointer()), read, keep_close, data])

    return types.void(array, types.int64), emit


@instruction
def read_word(_: Any, array: Any, start: Any) -> Any:
    """The eight bytes from `array[start]` on, as one number with the first byte lowest."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        byte = builder.gep(_data(context, builder, signature, args, 0), [args[1]])
        return builder.load(builder.bitcast(byte, _INT64.as_pointer()), align=1)

    return types.int64(array, types.int64), emit


@instruction
def shift_bytes(_: Any, array: Any, start: Any, stop: Any, offset: Any) -> Any:
    """Move `array[start:stop]` by `offset` places."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        source = builder.gep(_data(context, builder, signature, args, 0), [args[1]])
        count = builder.sub(args[2], args[1])
        cgutils.raw_memmove(builder, builder.gep(source, [args[3]]), source, count, 1)

    return types.void(array, types.int64, types.int64, types.int64), emit


@instruction
def add_where(_: Any, counts: Any, cards: Any, amount: Any) -> Any:
    """Add `amount` to each of the 64 `counts` whose bit is set in `cards`, all at once."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = ir.VectorType(context.get_data_type(counts.dtype), 64)
        pointer = builder.bitcast(_data(context, builder, signature, args, 0), vector.as_pointer())
        chosen = builder.bitcast(args[1], ir.VectorType(ir.IntType(1), 64))
        added = builder.select(chosen, _spread(builder, args[2], vector), vector(None))
        builder.store(builder.add(builder.load(pointer, align=1), added), pointer, align=1)

    return types.void(counts, types.int64, counts.dtype), emit


@instruction
def sum_rows(_: Any, table: Any, rows: Any, count: Any, total: Any) -> Any:
    """`total[:] = table[rows[:count]].sum(axis=0)`, for a count that is a multiple of four."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        weights, indexes, result = (_data(context, builder, signature, args, n) for n in (0, 1, 3))
        weights = builder.bitcast(weights, _ROW.as_pointer())
        running = cgutils.alloca_once_value(builder, _ROW(None))
        with cgutils.for_range_slice(builder, _INT64(0), args[2], _INT64(4)) as (first, _):
            four_rows = (builder.gep(indexes, [builder.add(first, _INT64(n))]) for n in range(4))
            a, b, c, d = (
                builder.load(builder.gep(weights, [builder.load(row)]), align=1)
                for row in four_rows
            )
            four = builder.fadd(builder.fadd(a, b), builder.fadd(c, d))
            builder.store(builder.fadd(builder.load(running), four), running)
        builder.store(builder.load(running), builder.bitcast(result, _ROW.as_pointer()), align=1)

    return types.void(table, rows, types.int64, total), emit


@instruction
def add_scaled(_: Any, total: Any, row: Any, factor: Any) -> Any:
    """`total += factor * row`, as one vector operation that rounds alike on every machine."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        result, addend = (
            builder.bitcast(_data(context, builder, signature, args, n), _ROW.as_pointer())
            for n in (0, 1)
        )
        scaled = builder.fmul(builder.load(addend, align=1), _spread(builder, args[2], _ROW))
        builder.store(builder.fadd(builder.load(result, align=1), scaled), result, align=1)

    return types.void(total, row, total.dtype), emit


def _spread(builder: Any, value: Any, vector: Any) -> Any:
    lane = builder.insert_element(vector(None), value, _INT32(0))
    return builder.shuffle_vector(lane, lane, ir.VectorType(_INT32, vector.count)(None))


def _data(context: Any, builder: Any, signature: Any, args: Any, position: int) -> Any:
    return context.make_array(signature.args[position])(context, builder, args[position]).data
