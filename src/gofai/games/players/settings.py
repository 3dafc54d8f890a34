"""What each of the players' constants may be. A value may also be given as text."""

import math
from collections.abc import Callable
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.games.players.evaluation import EVALUATIONS

ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
OPTIONAL = "depth", "evaluation", "playout_steps"  # They may be None.

# For each setting: how to read it, its least and greatest value, and what to call that.
NUMBERS: dict[str, tuple[Callable[[Any], float], float, float, str]] = {
    "depth": (int, 1, 150, "a whole number from 1 to 150"),
    "exploration": (float, 0, 1e6, "a number from 0 to a million"),
    "megabytes": (int, 1, 2**20, "a whole number from 1 to 1,048,576"),
    "playout_steps": (int, 0, 10**6, "a whole number from 0 to a million"),
    "playouts": (int, 1, 1024, "a whole number from 1 to 1,024"),
    "threads": (int, 1, 256, "a whole number from 1 to 256"),
}


def checked_setting(name: str, value: object) -> object:
    """The value of a setting. One that only a user's own player has is taken as it is."""
    if value is None and name in OPTIONAL:
        return None
    if name == "evaluation" and not callable(value) and str(value) not in EVALUATIONS:
        raise InputError(f"{excerpt(value)} is no evaluation: choose from {', '.join(EVALUATIONS)}")
    if name == "prune":
        if (answer := ANSWERS.get(str(value).lower())) is None:
            raise InputError(f"prune must be yes or no, not {excerpt(value)}")
        return answer
    if name not in NUMBERS:
        return value
    read, least, most, wanted = NUMBERS[name]
    try:
        number = read(str(value))
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise InputError(f"{name} must be {wanted}, not {excerpt(value)}")
    return number
