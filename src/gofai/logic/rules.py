"""Rules: a head that holds whenever every literal of the body does."""

from dataclasses import dataclass, field
from typing import TypeAlias

from gofai.logic.terms import Atom, Term


@dataclass(frozen=True, slots=True)
class Not:
    """Negation as failure: the atom cannot be derived."""

    atom: Atom


@dataclass(frozen=True, slots=True)
class Compare:
    """Two ground terms are the same, or differ."""

    left: Term
    right: Term
    equal: bool


Literal: TypeAlias = Atom | Not | Compare


@dataclass(frozen=True, slots=True)
class Rule:
    """With an empty body, a fact. The order of the body has no meaning."""

    head: Atom
    body: tuple[Literal, ...] = ()
    line: int | None = field(default=None, compare=False)
