"""Checking what a player's own methods return, so that a mistake is reported where it was made."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar

from gofai.errors import InputError, excerpt

T = TypeVar("T")


def number(value: Any, *_: object) -> float:
    """Convert any finite number, numpy's too, to a float."""
    if isinstance(value, str) or not math.isfinite(result := float(value)):
        raise ValueError
    return result


def rows(values: Any, player: Any, states: Any, *_: object) -> list[list[float]]:
    """Convert a table that has a row for each state and a number for each role."""
    table = [[number(value) for value in row] for row in values]
    if [len(row) for row in table] != [len(player.game.roles)] * len(states):
        raise ValueError
    return table


def accepted(
    function: object, read: Callable[..., T], wanted: str, result: object, *arguments: object
) -> T:
    """Convert a function's result by `read`, or raise `InputError` at that function's line."""
    with suppress(TypeError, ValueError):
        return read(result, *arguments)
    code = getattr(function, "__code__", None)
    raise InputError(
        f"{getattr(function, '__name__', 'it')} must return {wanted}, not {excerpt(result)}",
        file=code and code.co_filename,
        line=code and code.co_firstlineno,
    )


def checked(method: Callable[..., Any], read: Callable[..., object], wanted: str) -> Any:
    """Wrap a method so that each result is converted by `read`, or raises `InputError`."""

    @wraps(method)
    def checking(*arguments: Any, **named: Any) -> Any:
        result = method(*arguments, **named)
        return result if named else accepted(method, read, wanted, result, *arguments)

    return checking
