"""The course's matcher. A statement is a flat tuple or list, and a variable starts with `?`.

Unlike `gofai.logic.match`, this one fills the caller's dictionary, as students' code expects.

>>> bindings = {}
>>> match(("Calm", "Cell 11"), ("Calm", "?x"), bindings)
{'?x': 'Cell 11'}
>>> instantiate(("Adjacent", "?x", "?y"), bindings)
['Adjacent', 'Cell 11', '?y']
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

Bindings: TypeAlias = dict[str, Any]


def is_variable(x: object) -> bool:
    return isinstance(x, (str, Sequence)) and len(x) > 0 and bool(x[0] == "?")


def match(
    statement: Sequence[Any], pattern: Sequence[Any], bindings: Bindings
) -> Bindings | Literal[False]:
    """Match a pattern to a statement. Extend and return `bindings`, or leave it and return False.

    A match that binds nothing gives an empty dictionary, so test the result with `is False`.
    """
    if len(statement) != len(pattern):
        return False
    trial = dict(bindings)
    for e, p in zip(statement, pattern, strict=True):
        if e != p and element_match(e, p, trial) is False:
            return False
    bindings.update(trial)
    return bindings


def element_match(e: Any, p: Any, bindings: Bindings) -> Bindings | Literal[False]:
    """Match a statement's element `e` to a pattern's `p`, following chains of bound variables."""
    followed = set()
    while e != p and is_variable(p) and p not in followed:
        if p not in bindings:
            bindings[p] = e
            return bindings
        followed.add(p)
        p = bindings[p]
    return bindings if e == p else False


def bind(x: Any, bindings: Bindings) -> Any:
    """Return the value of a bound variable, and anything else as it is."""
    return bindings.get(x, x) if isinstance(x, str) else x


def instantiate(statement: Sequence[Any], bindings: Bindings) -> list[Any]:
    """Make a new list, with each bound variable replaced once."""
    return [bind(x, bindings) for x in statement]
