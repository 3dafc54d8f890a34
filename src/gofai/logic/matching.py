"""The public MATCH, INSTANTIATE and UNIFY, which also take a term as text or as a list.

The algorithms are in `terms`.

>>> unify("Knows(John, ?x)", "Knows(?y, Mother(?y))")
{'?y': 'John', '?x': ('Mother', 'John')}
"""

import re
from collections.abc import Mapping
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.logic import terms
from gofai.logic.notation import parse_formula
from gofai.logic.terms import Bindings, Term

COMPOUND = re.compile(r"\s*[^\s(]+\(")


def match(pattern: Term, fact: Term, bindings: Mapping[str, Term] | None = None) -> Bindings | None:
    """Extend the bindings so that the pattern becomes the fact. Return None if none can."""
    return terms.match(as_term(pattern), as_term(fact), bindings)


def instantiate(pattern: Term, bindings: Mapping[str, Term]) -> Term:
    """Replace each bound variable of the pattern with its value."""
    if not isinstance(bindings, Mapping):
        raise TypeError(f"the bindings are a dict such as {{'?x': 'A'}}, not {excerpt(bindings)}")
    return terms.instantiate(as_term(pattern), bindings)


def unify(left: Term, right: Term, bindings: Mapping[str, Term] | None = None) -> Bindings | None:
    """Find the most general bindings that make two terms the same, or return None."""
    return terms.unify(as_term(left), as_term(right), bindings)


def as_term(thing: Any) -> Term:
    """Convert a list, or text such as `P(?x)`, to a term. Other text is a constant or variable."""
    if isinstance(thing, tuple):
        return thing
    if isinstance(thing, list):
        return tuple(as_term(part) if isinstance(part, list) else part for part in thing)
    if not isinstance(thing, str):
        raise TypeError(f"a term is text such as 'P(?x)', or a tuple, not {excerpt(thing)}")
    term = parse_formula(thing) if COMPOUND.match(thing) else thing
    if not isinstance(term, str | tuple):
        raise InputError(f"expected one term, not the sentence {excerpt(thing)}")
    return term
