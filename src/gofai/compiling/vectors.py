# mypy: allow-untyped-calls
"""Vectors: a row of numbers as one value in a kernel. An array of them is a field of a `Struct`.

On vectors of integers `&`, `|`, `^`, `~`, `+`, `<<` and `>>` work on each word, and on vectors of
floats `+`, `-` and `*` do. The right operand may be a plain number.

Numba has no such value, so this module teaches it one: a type, LLVM's vector to hold it, and
*intrinsics*. An intrinsic runs while a kernel is being compiled. It gives the signature of a call,
and a function `emit` that writes LLVM instructions in place of that call.

No instruction belongs to any one processor. LLVM cuts the vector to fit the machine, so `a & b` on
16 words is two instructions with AVX-512, four with AVX2, and eight with SSE2 or ARM's NEON.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

# An intrinsic is written with a first argument that its callers do not give.
intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic

INDEX = ir.IntType(32)


class Vector(types.Type):
    """Numba's type for a SIMD vector: `size` numbers that are operated on together."""

    def __init__(self, number: Any, size: int) -> None:
        self.number, self.size = number, size
        super().__init__(name=f"Vector({number}, {size})")


@register_model(Vector)
class VectorModel(models.PrimitiveModel):
    """Tells numba to hold a `Vector` in one of LLVM's vectors."""

    def __init__(self, manager: Any, vector: Vector) -> None:
        number = manager.lookup(vector.number).get_value_type()
        super().__init__(manager, vector, ir.VectorType(number, vector.size))


def broadcast(builder: Any, number: Any, size: int) -> Any:
    """Emit a vector of copies of one number."""
    first = builder.insert_element(ir.VectorType(number.type, size)(None), number, INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INDEX, size)(None))


def add_up(builder: Any, vector: Any, add: Any) -> Any:
    """Emit the sum of a vector. Half is added to half, in the same order on any processor."""
    size = vector.type.count
    while size := size // 2:
        halves = (ir.VectorType(INDEX, size)(list(range(at, at + size))) for at in (0, size))
        vector = add(*(builder.shuffle_vector(vector, vector, half) for half in halves))
    return builder.extract_element(vector, INDEX(0))


@intrinsic
def some(_: Any, vector: Any) -> Any:
    """Tell whether any bit of a vector of integers is set."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        joined = add_up(builder, arguments[0], builder.or_)
        return builder.icmp_unsigned("!=", joined, joined.type(0))

    return types.boolean(vector), emit


@intrinsic
def how_many(_: Any, words: Any) -> Any:
    """Count the bits that are set in a word, or in a vector of words."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not isinstance(words, Vector):
            return builder.ctpop(arguments[0])
        kind, name = arguments[0].type, f"llvm.ctpop.v{words.size}i64"
        count = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind, [kind]), name)
        return add_up(builder, builder.call(count, arguments), builder.add)

    return types.int64(words), emit


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """Return the index of the lowest bit that is set in a word."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


@intrinsic
def other_bits(_: Any, word: Any) -> Any:
    """Clear the lowest bit that is set in a word."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.and_(arguments[0], builder.sub(arguments[0], arguments[0].type(1)))

    return types.int64(types.int64), emit


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """Add up a vector of floats."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return add_up(builder, arguments[0], builder.fadd)

    return vector.number(vector), emit


@intrinsic
def by_sign(_: Any, signs: Any, positive: Any, other: Any) -> Any:
    """Take each float from one vector where that of `signs` is positive, and else from another."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        is_positive = builder.fcmp_ordered(">", arguments[0], arguments[0].type(None))
        return builder.select(is_positive, *arguments[1:])

    return signs(signs, positive, other), emit


def define_operator(instruction: str, *symbols: Any) -> None:
    """Let some operators take a vector on the left, and a vector or a number on the right."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (left, right), (a, b) = signature.args, arguments
        name = "f" * isinstance(left.number, types.Float) + instruction
        return getattr(builder, name)(a, b if right == left else broadcast(builder, b, left.size))

    def typing(a: Any, b: Any) -> Any:
        """Give numba the operator's signature, or None unless the left operand is a vector."""
        return a(a, a if a == b else a.number) if isinstance(a, Vector) else None

    for symbol in symbols:
        type_callable(symbol)(lambda _: typing)
        lower_builtin(symbol, Vector, types.Any)(emit)


define_operator("and_", operator.and_, operator.iand)
define_operator("or_", operator.or_, operator.ior)
define_operator("xor", operator.xor, operator.ixor)
define_operator("add", operator.add, operator.iadd)
define_operator("sub", operator.sub, operator.isub)
define_operator("mul", operator.mul)
define_operator("shl", operator.lshift)
define_operator("lshr", operator.rshift)
type_callable(operator.invert)(lambda _: lambda a: a if isinstance(a, Vector) else None)
lower_builtin(operator.invert, Vector)(lambda _, builder, __, values: builder.not_(*values))
