# mypy: allow-untyped-calls
"""`Lanes`, a value for kernels: one bit for each of 1,024 games that run side by side.

`&`, `|`, `^` and `~` work on each lane; `+`, `<<` and `>>` on each of the 64-bit words. In memory,
lanes are a row of an array of words. Nothing here knows of games, and the other kernels can be
read with only these operations and the docstrings below in mind.

Numba has no such value, so this module teaches it one: a type, LLVM's vector of 16 words to hold
it, and *intrinsics*. An intrinsic runs while a kernel is being compiled. It gives the signature of
a call, and a function `emit` that writes LLVM instructions in place of that call.

No instruction belongs to any one processor. LLVM cuts the vector to fit the machine, so `a & b`
is two instructions with AVX-512, four with AVX2, and eight with SSE2 or ARM's NEON.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from gofai.games.circuit.compiling import routine

WORDS = 16
LANES = 64 * WORDS

Lanes: TypeAlias = Any
Rows: TypeAlias = Any  # An array of shape (n, WORDS).

# An intrinsic is written with a first argument that its callers do not give.
intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic

WORD = ir.IntType(64)
VECTOR = ir.VectorType(WORD, WORDS)
ONES = VECTOR([-1] * WORDS)


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


register_model(LanesType)(LanesModel)
lanes = LanesType()


def broadcast(builder: Any, word: Any) -> Any:
    """A vector of copies of one word."""
    first = builder.insert_element(VECTOR(None), word, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WORDS)(None))


def row_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where `rows[row]` is. The rows must be contiguous, and no bound is checked."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, VECTOR.as_pointer()), [arguments[1]])


def llvm(builder: Any, name: str, result: Any, vector: Any) -> Any:
    """Call one of LLVM's own functions on a vector."""
    kind = ir.FunctionType(result, [VECTOR])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WORDS}i64")
    return builder.call(function, [vector])


@intrinsic
def load(_: Any, rows: Any, row: Any) -> Any:
    """The lanes in `rows[row]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(row_address(context, builder, signature, arguments), align=8)

    return lanes(rows, types.int64), emit


@intrinsic
def store(_: Any, rows: Any, row: Any, value: Any) -> Any:
    """Put lanes in `rows[row]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], row_address(context, builder, signature, arguments), align=8)

    return types.void(rows, types.int64, lanes), emit


@intrinsic
def every(_: Any, bit: Any) -> Any:
    """The same bit in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return broadcast(builder, builder.neg(arguments[0]))  # All the bits of -1 are set.

    return lanes(types.int64), emit


@intrinsic
def some(_: Any, value: Any) -> Any:
    """Whether any lane is set."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = builder.icmp_unsigned("!=", arguments[0], VECTOR(None))
        flags = builder.bitcast(words, ir.IntType(WORDS))
        return builder.icmp_unsigned("!=", flags, flags.type(0))

    return types.boolean(lanes), emit


@intrinsic
def how_many(_: Any, value: Any) -> Any:
    """The number of lanes that are set."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return llvm(builder, "vector.reduce.add", WORD, llvm(builder, "ctpop", VECTOR, *arguments))

    return types.int64(lanes), emit


def define_operator(instruction: str, right: Any, *symbols: Any) -> None:
    """Let some operators take lanes on the left, and the given type on the right."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, b = arguments
        return getattr(builder, instruction)(a, b if right == lanes else broadcast(builder, b))

    def typing(_: Any) -> Any:
        return lambda a, b: lanes(lanes, right) if a == lanes else None

    for symbol in symbols:
        type_callable(symbol)(typing)
        lower_builtin(symbol, lanes, right)(emit)


define_operator("and_", lanes, operator.and_, operator.iand)
define_operator("or_", lanes, operator.or_, operator.ior)
define_operator("xor", lanes, operator.xor, operator.ixor)
define_operator("add", lanes, operator.add)
define_operator("shl", types.int64, operator.lshift)
define_operator("lshr", types.int64, operator.rshift)
type_callable(operator.invert)(lambda _: lambda a: lanes if a == lanes else None)
lower_builtin(operator.invert, lanes)(lambda _, builder, __, values: builder.xor(*values, ONES))


@routine
def new_rows(count: int) -> Rows:
    """Rows that are not yet set, placed so that each starts on a line of the cache."""
    words = np.empty((count + 1) * WORDS, np.uint64)
    skip = -np.int64(words.ctypes.data // 8) % WORDS
    return words[skip : skip + count * WORDS].reshape(count, WORDS)


@routine
def clear(rows: Rows, start: int, stop: int) -> None:
    for row in range(start, stop):
        store(rows, row, every(0))
