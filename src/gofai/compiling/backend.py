# mypy: allow-untyped-calls
"""Compile a kernel together with the functions that it calls, and keep it on disk."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import Parameter, signature
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import compiler
from numba.core.caching import IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target

from gofai.compiling import Kernel, records
from gofai.compiling.vectors import intrinsic

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
SHORT = 500  # Bytes of code. A shorter function is copied into its callers.
TOOLKIT = b"".join(path.read_bytes() for path in sorted(Path(records.__file__).parent.glob("*.py")))


def compile_kernel(kernel: Kernel[..., Any]) -> Any:
    """Compile or load a kernel for the types of its annotations.

    If it takes numpy's arrays, whose annotations say too little, each call finds the types.
    """
    function = with_routines(kernel.python)
    options: Any = OPTIONS | kernel.options
    try:
        dispatcher = numba.njit(function, cache=True, **options)
        guard_cache(dispatcher._cache, fingerprint(kernel))
    except (RuntimeError, AttributeError):  # No folder may be written to, or numba has changed.
        dispatcher = numba.njit(function, **options)
    kinds = [given.annotation for given in signature(kernel.python).parameters.values()]
    if all(map(records.has_type, kinds)):
        return dispatcher.compile(tuple(map(records.type_of, kinds)))
    return dispatcher


def with_routines(function: Any) -> FunctionType:
    """Copy a function, so that the copy calls the compiled forms of other functions."""
    known = dict(function.__globals__)
    for name in {name for code in nested(function.__code__) for name in code.co_names}:
        if isinstance(known.get(name), FunctionType | Kernel):
            known[name] = routine(known[name])
    return FunctionType(function.__code__, known, None, function.__defaults__, function.__closure__)


@cache
def routine(called: Any) -> Any:
    """Compile a helper function for kernels to call, optimising it only as part of each kernel.

    `numba.njit` would also make machine code for it alone, and again for each caller's caller.
    """
    flags: Any = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.nrt = True
    function, flags.error_model = with_routines(getattr(called, "python", called)), "numpy"
    is_short = len(function.__code__.co_code) < SHORT
    flags.forceinline = getattr(called, "options", {}).get("forceinline", is_short)

    @cache
    def compiled_for(arguments: tuple[Any, ...]) -> Any:
        """Compile the helper function for these argument types, without optimising it."""
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = Unoptimised(target.codegen(), function.__name__)
        return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library)

    def typed(_: Any, *given: Any) -> Any:
        """Give numba the signature of a call to the helper, and a function that emits it."""
        result = compiled_for(tuple(map(numba.types.unliteral, given)))

        def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            context.add_linking_libs([result.library])
            return context.call_internal(builder, result.fndesc, result.signature, arguments)

        return result.signature, emit

    typed.__signature__ = signature(function).replace(  # type: ignore[attr-defined]
        parameters=[
            Parameter("_", Parameter.POSITIONAL_ONLY),
            *signature(function).parameters.values(),
        ]
    )
    return intrinsic(typed)


class Unoptimised(JITCodeLibrary):
    """LLVM's code for a function, to be linked into others and never run by itself."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        """Mark the library as finished, without generating machine code."""
        self._finalized = True


def fingerprint(kernel: Kernel[..., Any]) -> str:
    """Hash what goes into a kernel: its code, what that calls, their constants and the tools."""
    text = repr([numba.__version__, sys.version, *ingredients(kernel, set())])
    return sha256(TOOLKIT + text.encode()).hexdigest()[:16]


def ingredients(thing: Any, seen: set[object]) -> Iterator[object]:
    """Yield the code and the constants that a thing refers to, as this process has loaded them."""
    thing = getattr(thing, "_defn", thing)  # An intrinsic's function.
    if isinstance(thing, Kernel):
        yield thing.options
        yield from ingredients(thing.python, seen)
    elif isinstance(thing, FunctionType) and thing not in seen:
        seen.add(thing)
        yield thing.__defaults__
        for code in nested(thing.__code__):
            yield code.co_code, code.co_names
            yield [constant for constant in code.co_consts if not isinstance(constant, CodeType)]
            for value in map(thing.__globals__.get, code.co_names):
                if isinstance(value, ModuleType):
                    for name in code.co_names:
                        yield from ingredients(vars(value).get(name), seen)
                else:
                    yield from ingredients(value, seen)
    elif isinstance(thing, np.ndarray):
        yield thing.dtype, thing.tolist()
    elif isinstance(thing, type):
        yield getattr(thing, "_fields", None), getattr(thing, "__members__", None)
    elif isinstance(thing, int | float | str | tuple | np.generic | numba.types.Type):
        yield thing


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield a function's code, and that of each function and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def guard_cache(kept: Any, stamp: str) -> None:
    """Name a kernel's files by its fingerprint, and survive damaged files and a full disk.

    Numba writes its index before the code. If old and new code shared a name, a write that failed
    would leave the new index pointing to the old code. Numba has no public way to do any of this,
    so if its insides change, this raises AttributeError.
    """
    load, save, folder = kept.load_overload, kept.save_overload, Path(kept.cache_path)
    name = kept._impl.filename_base.rpartition("-")[0]

    def load_unless_damaged(*arguments: object) -> object:
        """Load the kernel from the disk cache. Return None if that fails."""
        try:
            return load(*arguments)
        except Exception:  # Unpickling can raise anything.
            return None

    def save_if_possible(*arguments: object) -> None:
        """Delete the kernel's stale cache files and save it, ignoring any error."""
        with suppress(Exception):
            for file in folder.glob(f"{name}-*"):
                if stamp not in file.name or not has_index():
                    file.unlink()
            save(*arguments)

    def has_index() -> bool:
        """Tell whether numba's index of the cached files is readable and not empty."""
        with suppress(Exception):
            return bool(kept._cache_file._load_index())
        return False

    del kept._cache_file  # Unlike setting it, this fails if numba no longer has it.
    kept._cache_file = IndexDataCacheFile(str(folder), f"{name}-{stamp}", stamp)
    kept.load_overload, kept.save_overload = load_unless_damaged, save_if_possible
