"""`Struct`: arrays and numbers that a kernel takes as one pointer, and that Python can use too.

Numba passes each array as seven words and counts references to it, which makes code with many
arrays slow to compile and to run. A struct's arrays have only `a[i]`, `a[i, j]` and `len(a)`.
Numbers are read from them at 64 bits, so a kernel computes exactly what its Python form does.

>>> class Tally(Struct):
...     counts: Ints
...     total: int
>>> tally = Tally(counts=(2, 3))
>>> tally.counts[1, 2] = tally.total = 7
>>> tally.counts.tolist(), tally.total
([[0, 0, 0], [0, 0, 7]], 7)
"""

import math
import mmap
from contextlib import suppress
from functools import cached_property
from struct import calcsize
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
SMALL, LARGE = 2**12, 2**22  # Bytes. An array that is not small starts on a page.


class Array(Protocol[T]):
    """A buffer as a kernel sees it. Python can give it to `numpy.asarray`."""

    def __getitem__(self, at: int | tuple[int, int], /) -> T: ...
    def __setitem__(self, at: int | tuple[int, int], value: T, /) -> None: ...
    def __len__(self) -> int: ...


class Element(NamedTuple):
    """What an array holds: numbers with this code of the `struct` module, or vectors of them."""

    code: str
    vector: int = 0


Bytes: TypeAlias = Annotated[Array[int], Element("B")]
Shorts: TypeAlias = Annotated[Array[int], Element("H")]
Ints: TypeAlias = Annotated[Array[int], Element("i")]
Longs: TypeAlias = Annotated[Array[int], Element("q")]
Floats: TypeAlias = Annotated[Array[float], Element("f")]


class Struct:
    """Each annotation of a subclass is a field: an array, an `int`, a `float` or another struct.

    Give an array as any contiguous buffer, or as a shape to fill with zeros. A number starts at 0
    unless it is given. Only the numbers can be assigned later.
    """

    fields: ClassVar[dict[str, Any]]  # The `Element` or the class of each.

    def __init_subclass__(cls) -> None:
        cls.fields = {
            name: getattr(kind, "__metadata__", [kind])[0]
            for name, kind in cls.__annotations__.items()
        }
        for place, (name, kind) in enumerate(cls.fields.items()):
            if kind in (int, float):
                setattr(cls, name, number_field("_ints" if kind is int else "_floats", place))

    def __init__(self, **fields: object) -> None:
        # A cell for each field. Then two more for each, for an array's length and width.
        self._ints = zeros(Element("q"), 3 * len(self.fields))
        self._floats = self._ints.cast("B").cast("d")
        for name, value in fields.items():
            kind = self.fields[name]
            if isinstance(kind, Element) and isinstance(value, int | tuple):
                value = zeros(kind, value)
            setattr(self, name, value)

    @cached_property
    def _address(self) -> int:
        """The address that kernels get. The first use stores the pointers to arrays and structs."""
        import numpy as np

        cells, count = self._ints, len(self.fields)
        for place, (name, kind) in enumerate(self.fields.items()):
            if isinstance(kind, Element):
                array = np.asarray(getattr(self, name))
                if array.dtype != kind.code or not array.flags.c_contiguous:
                    raise TypeError(f"{name} must be a contiguous array of {np.dtype(kind.code)}")
                cells[place], cells[count + place] = array.ctypes.data, len(array)
                cells[2 * count + place] = array.shape[-1]
            elif issubclass(kind, Struct):
                cells[place] = getattr(self, name)._address
        return int(np.asarray(cells).ctypes.data)


def number_field(cells: str, place: int) -> property:
    """Make a property that reads and writes item `place` of the struct's array named `cells`."""

    def get(struct: Struct) -> Any:
        return getattr(struct, cells)[place]

    def put(struct: Struct, value: float) -> None:
        getattr(struct, cells)[place] = value

    return property(get, put)


def zeros(element: Element, shape: int | tuple[int, ...]) -> Any:
    """Make an array of at least one row. The system gives its memory only as it comes into use."""
    rows, *rest = (shape,) if isinstance(shape, int) else shape
    sides = [max(1, rows), *rest, *[element.vector] * bool(element.vector)]
    size = math.prod(sides) * calcsize(element.code)
    if size < SMALL:
        return memoryview(bytearray(size)).cast(element.code, sides)  # type: ignore[call-overload]
    memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    if size > LARGE:
        with suppress(AttributeError, OSError):  # Only Linux has this.
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast(element.code, sides)  # type: ignore[call-overload]
