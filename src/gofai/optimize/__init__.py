"""Local search for any state, step and energy.

methods    hill climbing, random restarts, uphill steps and annealing: four settings of one walk
walking    the `Landscape` protocol, the walk itself, and `watch` and `minimize`, which run it
dice       random numbers that a compiled kernel can carry on from, so that both take the same walk
"""

from gofai.optimize.methods import Method, annealing, descent, restarts, uphill_steps
from gofai.optimize.walking import Landscape, Progress, minimize, watch

__all__ = [
    "Landscape",
    "Method",
    "Progress",
    "annealing",
    "descent",
    "minimize",
    "restarts",
    "uphill_steps",
    "watch",
]
