"""As `circuit.compiling`, but for work that is done a node at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba.core.cpu import CPUTargetOptions
from numba.extending import register_jitable

from gofai.compiling import compiled
from gofai.games import circuit

F = TypeVar("F", bound=Callable[..., Any])

# Counting the references to a tree's arrays on every call costs more than the search does. Numba's
# switch for that is private. Should it go, the kernels are only slower.
UNCOUNTED = {"_nrt": False} if hasattr(CPUTargetOptions, "_nrt") else {}

# Casts. A constant that is passed without one gets a compilation of its own.
int64: Callable[[Any], int] = cast(Any, np.int64)
float32: Callable[[Any], float] = cast(Any, np.float32)


def kernel(function: F) -> F:
    """For Python to call."""
    sources = Path(circuit.__file__).parent, Path(__file__).parent
    return compiled(function, copies_from=sources, error_model="numpy")


def routine(function: F) -> F:
    """For kernels only to call. Neither it nor what it calls may make or return an array."""
    return register_jitable(no_cfunc_wrapper=True, error_model="numpy", **UNCOUNTED)(function)
