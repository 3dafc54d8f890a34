"""What the trials of heuristics share."""

from contextlib import suppress
from typing import Any

from gofai.course.grading.runs.failures import WrongAnswer
from gofai.errors import excerpt


def number(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str) and float(value) >= 0:
            return float(value)
    raise WrongAnswer(f"the heuristic gave {excerpt(value)}, not a number from 0 up")
