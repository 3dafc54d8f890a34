"""A workbench for classical AI.

The methods are `logic`, `search`, `optimize` and `learn`; the worlds that use them are `wumpus`,
`blocks`, `maze` and `games`. The public names of each package are those in its `__all__`.
"""

from gofai.errors import InputError, InputWarning

__version__ = "0.1.0"
__all__ = ["InputError", "InputWarning", "__version__"]
