"""Kernels: functions that numba compiles to machine code, once, and keeps on disk.

    structs     `Struct`, a record of arrays and numbers that a kernel takes as one argument
    backend     compiling a kernel with the functions that it calls, and the cache
    records     how numba reads a `Struct`
    vectors     a row of numbers as one value, for the processor's vector instructions

The last three load numba, which waits for the first call of a kernel.
"""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Kernel(Generic[P, R]):
    """A function that runs compiled, without the interpreter's lock. `python` is the original."""

    def __init__(self, function: Callable[P, R], **options: Any) -> None:
        update_wrapper(self, function)
        self.python, self.options = function, options

    @cached_property
    def compiled(self) -> Any:
        """The function as numba compiled it, built or loaded from the disk cache at first use."""
        from gofai.compiling.backend import compile_kernel

        return compile_kernel(self)

    def prepare(self) -> None:
        """Compile or load it now, if its annotations give its types."""
        _ = self.compiled

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> R:
        result: R = self.compiled(*arguments, **named)
        return result


def kernel(function: Callable[P, R], **options: Any) -> Kernel[P, R]:
    """Make a function a kernel, with any options for numba. What it calls needs no decorator.

    Division by zero raises no error in a kernel, and no index is checked.
    """
    return Kernel(function, **options)
