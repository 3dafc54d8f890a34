# mypy: allow-untyped-calls, allow-untyped-decorators
"""How numba reads a `Struct`: a pointer to cells that hold its numbers and point to its arrays."""

import operator
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, from_dtype, typeof, types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import lower_builtin, models, register_model, type_callable

from gofai.compiling.structs import Element, Struct
from gofai.compiling.vectors import Vector, intrinsic

WORD = ir.IntType(64)
PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, bytes: typeof(b"")}


class ArrayType(types.Type):
    """Numba's type for an `Array`."""

    def __init__(self, element: Element) -> None:
        self.stored = from_dtype(np.dtype(element.code))
        self.number = types.float64 if element.code == "f" else types.int64
        self.row = Vector(self.stored, element.vector) if element.vector else self.number
        super().__init__(name=f"Array({self.stored}, {element.vector})")


class StructType(types.Type):
    """Numba's type for a `Struct`."""

    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(name=f"{name}{fields}")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        """Give numba the struct's name, without its fields, for use in symbol names."""
        return self.name.partition("{")[0], ()


@register_model(ArrayType)
class ArrayModel(models.StructModel):
    """Tells numba how an `Array` is laid out in memory."""

    def __init__(self, manager: Any, array: ArrayType) -> None:
        parts = (
            ("data", types.CPointer(array.stored)),
            ("rows", types.int64),
            ("width", types.int64),
        )
        super().__init__(manager, array, parts)


@register_model(StructType)
class StructModel(models.PrimitiveModel):
    """Tells numba to hold a `Struct` as a pointer to its memory."""

    def __init__(self, manager: Any, struct: StructType) -> None:
        super().__init__(manager, struct, WORD.as_pointer())


def has_type(kind: Any) -> bool:
    """Tell whether a Python class has a numba type here: a plain value or a `Struct`."""
    return isinstance(kind, type) and (kind in PLAIN or issubclass(kind, Struct))


@cache
def type_of(kind: Any) -> Any:
    """Return numba's type for a field or an argument."""
    if isinstance(kind, Element):
        return ArrayType(kind)
    if issubclass(kind, Struct):
        return StructType(kind.__name__, {name: type_of(f) for name, f in kind.fields.items()})
    return PLAIN[kind]


extending.typeof_impl.register(Struct, lambda struct, _: type_of(struct.__class__))


@extending.unbox(StructType)
def unbox(_: Any, struct: Any, c: Any) -> Any:
    """Emit LLVM code that turns a Python `Struct` into a pointer to its memory."""
    address = c.pyapi.object_getattr_string(struct, "_address")
    number = cgutils.alloca_once_value(c.builder, WORD(0))
    with c.builder.if_then(cgutils.is_not_null(c.builder, address)):
        c.builder.store(c.pyapi.long_as_longlong(address), number)
        c.pyapi.decref(address)
    pointer = c.builder.inttoptr(c.builder.load(number), WORD.as_pointer())
    return extending.NativeValue(pointer, is_error=c.pyapi.c_api_error())


@extending.infer_getattr
class Fields(AttributeTemplate):
    """Tells numba the type of each field of a `Struct`."""

    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:  # type: ignore[override]
        """Tell numba the type of a struct's field, or None if there is no such field."""
        return struct.fields.get(name)


def cell(builder: Any, cells: Any, place: int, kind: Any) -> Any:
    """Emit LLVM code for a pointer to one word of a struct's memory, cast to `kind`."""
    return builder.bitcast(builder.gep(cells, [WORD(place)]), kind.as_pointer())


@lower_getattr_generic(StructType)
def get_field(context: Any, builder: Any, struct: StructType, cells: Any, name: str) -> Any:
    """Emit LLVM code that reads `struct.name`."""
    field, place, count = struct.fields[name], list(struct.fields).index(name), len(struct.fields)
    kind = context.get_value_type(field)
    # Loops over a struct's arrays are short, or work on vectors already. To unroll and vectorise
    # them would double the time to compile, and slow them down.
    builder.function.attributes.add("optsize")

    def fixed(place: int, kind: Any) -> Any:
        """Emit a load of a word that never changes, so that LLVM may keep it in a register."""
        value = builder.load(cell(builder, cells, place, kind))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(field, StructType):
        return fixed(place, kind)
    if isinstance(field, ArrayType):
        array = kind(None)
        for part, part_kind in enumerate(kind.elements):
            array = builder.insert_value(array, fixed(part * count + place, part_kind), part)
        return array
    return builder.load(cell(builder, cells, place, kind))


@lower_setattr_generic(StructType)
def set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    """Emit LLVM code for `struct.name = value`."""
    (struct, given), (cells, value) = signature.args, arguments
    value = context.cast(builder, value, given, struct.fields[name])
    builder.store(value, cell(builder, cells, list(struct.fields).index(name), value.type))


def item_types(array: Any, at: Any) -> tuple[Any, Any]:
    """Return the types of an index and of what it finds: a whole vector, or one number."""
    if isinstance(at, types.BaseTuple):
        return types.UniTuple(types.int64, 2), array.number
    return types.int64, array.row


def type_get(array: Any, at: Any) -> Any:
    """Tell numba the signature of `array[at]`."""
    if not isinstance(array, ArrayType):
        return None
    index, item = item_types(array, at)
    return item(array, index)


def type_set(array: Any, at: Any, value: Any) -> Any:
    """Tell numba the signature of `array[at] = value`."""
    return types.none(array, *item_types(array, at)) if isinstance(array, ArrayType) else None


def address(builder: Any, array: Any, at: Any, kind: Any) -> Any:
    """Emit LLVM code for the address of `array[at]`, where `at` is one index or two."""
    data = builder.extract_value(array, 0)
    if at.type != WORD:
        row = builder.mul(builder.extract_value(at, 0), builder.extract_value(array, 2))
        at = builder.add(row, builder.extract_value(at, 1))
    return builder.gep(builder.bitcast(data, kind.as_pointer()), [at])


@lower_builtin(operator.getitem, ArrayType, types.Any)
def get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit LLVM code that reads `array[at]`."""
    (array, at), item = arguments, signature.return_type
    stored = item if isinstance(item, Vector) else signature.args[0].stored
    value = builder.load(address(builder, array, at, context.get_value_type(stored)), align=1)
    return context.cast(builder, value, stored, item)


@lower_builtin(operator.setitem, ArrayType, types.Any, types.Any)
def set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit LLVM code for `array[at] = value`."""
    (array, at, value), item = arguments, signature.args[2]
    stored = item if isinstance(item, Vector) else signature.args[0].stored
    value = context.cast(builder, value, item, stored)
    builder.store(value, address(builder, array, at, value.type), align=1)
    return context.get_dummy_value()


type_callable(operator.getitem)(lambda _: type_get)
type_callable(operator.setitem)(lambda _: type_set)
type_callable(len)(lambda _: lambda a: types.int64 if isinstance(a, ArrayType) else None)
lower_builtin(len, ArrayType)(lambda _, builder, __, values: builder.extract_value(*values, 1))


@intrinsic
def as_ints(_: Any, data: Any) -> Any:
    """Read bytes as an array of 32-bit integers."""
    ints = ArrayType(Element("i"))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        given = context.make_array(data)(context, builder, arguments[0])
        array = context.make_helper(builder, ints)
        array.data = builder.bitcast(given.data, array.data.type)
        array.rows = builder.lshr(given.nitems, WORD(2))
        return array._getvalue()

    return ints(data), emit
