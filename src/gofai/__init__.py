"""A workbench for classical AI.

The methods are `logic`, `search`, `optimize` and `learn`; the worlds that use them are `wumpus`,
`blocks`, `maze` and `games`. The public names of each package are those in its `__all__`.
"""

from importlib import import_module
from types import ModuleType

from gofai.errors import InputError, InputWarning

__version__ = "0.2.0"
__all__ = ["InputError", "InputWarning", "__version__"]

PACKAGES = (
    "batch",
    "blocks",
    "drawing",
    "games",
    "learn",
    "logic",
    "maze",
    "optimize",
    "quiz",
    "search",
    "wumpus",
)


def __getattr__(name: str) -> ModuleType:
    """Import a package when it is first used, so that `import gofai` is enough."""
    if name not in PACKAGES:
        raise AttributeError(f"module 'gofai' has no attribute {name!r}")
    return import_module(f"gofai.{name}")


def __dir__() -> list[str]:
    return [*__all__, *PACKAGES]
