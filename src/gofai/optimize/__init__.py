"""Local search for any state, step and energy.

methods    hill climbing, random restarts, uphill steps and annealing: four settings of one walk
walking    the `Landscape` protocol, the walk itself, and `watch` and `minimize`, which run it
dice       a random generator that compiled kernels share, so that they give the same results
"""

from gofai.optimize.methods import Method, annealing, descent, restarts, uphill_steps
from gofai.optimize.walking import Progress, minimize, watch

__all__ = [
    "Method",
    "Progress",
    "annealing",
    "descent",
    "minimize",
    "restarts",
    "uphill_steps",
    "watch",
]
