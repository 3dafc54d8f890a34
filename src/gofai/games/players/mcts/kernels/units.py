# mypy: allow-untyped-calls
"""`Units`, a value for kernels: a number for each hidden unit of the network.

It is made as `circuit.lanes` makes `Lanes`. `+` and `*` work on each unit, and `*` also takes a
plain number on its right. In memory, units are a row of an array of 32-bit floats.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from gofai.games.circuit.lanes import intrinsic

UNITS = 64
LEAK = 0.1

Units: TypeAlias = Any

FLOAT = ir.FloatType()
VECTOR = ir.VectorType(FLOAT, UNITS)


class UnitsType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Units")


class UnitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


register_model(UnitsType)(UnitsModel)
units = UnitsType()


def row_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, VECTOR.as_pointer()), [arguments[1]])


@intrinsic
def get(_: Any, rows: Any, row: Any) -> Any:
    """The units in `rows[row]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(row_address(context, builder, signature, arguments), align=4)

    return units(rows, types.int64), emit


@intrinsic
def put(_: Any, rows: Any, row: Any, value: Any) -> Any:
    """Put units in `rows[row]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], row_address(context, builder, signature, arguments), align=4)

    return types.void(rows, types.int64, units), emit


@intrinsic
def slopes(_: Any, value: Any) -> Any:
    """The slope of a leaky rectifier: 1 for each unit that is positive, and LEAK for the rest."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        positive = builder.fcmp_ordered(">", arguments[0], VECTOR(None))
        return builder.select(positive, VECTOR([1.0] * UNITS), VECTOR([LEAK] * UNITS))

    return units(units), emit


@intrinsic
def total(_: Any, value: Any) -> Any:
    """The sum of the units: half is added to half, in the same order on any processor."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, size = arguments[0], UNITS
        while size := size // 2:
            places = ir.VectorType(ir.IntType(32), size)
            low, high = (
                builder.shuffle_vector(vector, vector, places(list(range(start, start + size))))
                for start in (0, size)
            )
            vector = builder.fadd(low, high)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(units), emit


def define_operator(instruction: str, symbol: Any) -> None:
    """Let an operator take units on the left, and units or a number on the right."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, b = arguments
        if signature.args[1] != units:
            first = builder.insert_element(VECTOR(None), b, ir.IntType(32)(0))
            b = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), UNITS)(None))
        return getattr(builder, instruction)(a, b)

    def typing(_: Any) -> Any:
        return lambda a, b: units(a, b if b == units else types.float32) if a == units else None

    type_callable(symbol)(typing)
    lower_builtin(symbol, units, units)(emit)
    lower_builtin(symbol, units, types.float32)(emit)


define_operator("fadd", operator.add)
define_operator("fmul", operator.mul)
