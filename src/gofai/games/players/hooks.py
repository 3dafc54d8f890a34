"""Checking what a player's own methods return, so that a slip is reported where it was made."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from gofai.errors import InputError, excerpt


def number(value: Any, *_: object) -> float:
    """A Python float, from numpy's too."""
    if isinstance(value, str) or not math.isfinite(result := float(value)):
        raise ValueError
    return result


def rows(values: Any, player: Any, states: Any, *_: object) -> list[list[float]]:
    table = [[number(value) for value in row] for row in values]
    if [len(row) for row in table] != [len(player.game.roles)] * len(states):
        raise ValueError
    return table


def checked(method: Callable[..., Any], read: Callable[..., Any], wanted: str) -> Any:
    """The method, with its result passed through `read`, which also gets the arguments."""

    @wraps(method)
    def checking(*arguments: Any, **named: Any) -> Any:
        result = method(*arguments, **named)
        with suppress(TypeError, ValueError):
            return result if named else read(result, *arguments)
        code = getattr(method, "__code__", None)
        raise InputError(
            f"{getattr(method, '__name__', 'it')} must return {wanted}, not {excerpt(result)}",
            file=code and code.co_filename,
            line=code and code.co_firstlineno,
        )

    return checking
