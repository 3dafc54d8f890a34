"""Terms, and the two operations that everything else rests on: MATCH and INSTANTIATE.

Terms are plain data. A constant is a string, a variable is a string that starts with `?`, and a
compound is a tuple with its name first. An atom is always a tuple, even with no arguments.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias, overload

Term: TypeAlias = str | tuple["Term", ...]
Atom: TypeAlias = tuple[Term, ...]
Bindings: TypeAlias = dict[str, Term]


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("?")


def variables(term: Term) -> Iterator[str]:
    """Yield each occurrence of a variable, from left to right."""
    if isinstance(term, tuple):
        for part in term:
            yield from variables(part)
    elif is_variable(term):
        yield term


def is_ground(term: Term) -> bool:
    return not any(variables(term))


def match(pattern: Term, fact: Term, bindings: Mapping[str, Term] | None = None) -> Bindings | None:
    """The bindings, extended so that the pattern becomes the fact; None if none can.

    >>> match(("Adjacent", "?x", "?y"), ("Adjacent", "Cell 11", "Cell 12"))
    {'?x': 'Cell 11', '?y': 'Cell 12'}
    """
    found = dict(bindings or {})

    def fits(pattern: Term, fact: Term) -> bool:
        if isinstance(pattern, str):
            return (found.setdefault(pattern, fact) if is_variable(pattern) else pattern) == fact
        same_shape = isinstance(fact, tuple) and len(fact) == len(pattern)
        return same_shape and all(map(fits, pattern, fact))

    return found if fits(pattern, fact) else None


@overload
def instantiate(pattern: Atom, bindings: Mapping[str, Term]) -> Atom: ...
@overload
def instantiate(pattern: Term, bindings: Mapping[str, Term]) -> Term: ...
def instantiate(pattern: Term, bindings: Mapping[str, Term]) -> Term:
    """The pattern with each bound variable replaced by its value.

    >>> instantiate(("Solid", "?y"), {"?y": "Cell 12"})
    ('Solid', 'Cell 12')
    """
    if isinstance(pattern, str):
        return bindings.get(pattern, pattern)
    return tuple(instantiate(part, bindings) for part in pattern)
