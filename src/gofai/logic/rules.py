"""Rules: a head that holds whenever every literal of the body does."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from gofai.errors import InputError, excerpt
from gofai.logic.terms import Atom, Term, instantiate, is_ground, variables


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


def positives(body: Iterable[Literal]) -> list[Atom]:
    """List the atoms that must hold. Only these give variables their values."""
    return [literal for literal in body if isinstance(literal, tuple)]


def negatives(body: Iterable[Literal]) -> list[Atom]:
    """List the atoms that must not hold."""
    return [literal.atom for literal in body if isinstance(literal, Not)]


def body_atoms(body: Collection[Literal]) -> list[Atom]:
    """List the atoms of a body, with or without negation."""
    return positives(body) + negatives(body)


def variables_in(*literals: Literal) -> Iterator[str]:
    """Yield each occurrence of a variable, from left to right."""
    for literal in literals:
        if isinstance(literal, Compare):
            yield from variables((literal.left, literal.right))
        else:
            yield from variables(literal.atom if isinstance(literal, Not) else literal)


def builds_terms(atom: Atom) -> bool:
    """Tell whether an atom wraps a variable in a term, as recursion might then do without end."""
    return any(isinstance(part, tuple) and not is_ground(part) for part in atom)


def substitute(literal: Literal, bindings: Mapping[str, Term]) -> Literal:
    """Replace each bound variable of a literal with its value."""
    match literal:
        case Not(atom):
            return Not(instantiate(atom, bindings))
        case Compare(left, right, equal):
            return Compare(instantiate(left, bindings), instantiate(right, bindings), equal)
    return instantiate(literal, bindings)


def canonical(rule: Rule) -> Rule:
    """Sort a rule's premises and number its variables, so that variants of it compare equal.

    >>> one = Rule(("C", "?x"), (("A", "?x", "?y"), ("B", "?y")))
    >>> canonical(one) == canonical(Rule(("C", "?p"), (("B", "?q"), ("A", "?p", "?q"))))
    True
    """
    numbers = {name: f"?{n}" for n, name in enumerate(dict.fromkeys(variables(rule.head)))}
    blanks = dict.fromkeys(variables_in(*rule.body), "?") | numbers
    body = sorted(rule.body, key=lambda literal: repr(substitute(literal, blanks)))
    for name in variables_in(*body):
        numbers.setdefault(name, f"?{len(numbers)}")
    return Rule(instantiate(rule.head, numbers), tuple(substitute(x, numbers) for x in body))


def check_safety(rule: Rule) -> None:
    """Refuse a rule with a variable that no positive premise gives a value.

    >>> check_safety(Rule(("Safe", "?x"), (Not(("Pit", "?x")),), line=3))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    gofai.errors.InputError: line 3: unsafe rule for 'Safe': the variable '?x' in its head ...
    """
    if not isinstance(rule, Rule):
        raise TypeError(f"expected a Rule, not {excerpt(rule)}: a KnowledgeBase checks text")
    bound = set(variables_in(*positives(rule.body)))
    places = {Not: "in a negation", Compare: "in a comparison"}
    for literal in (rule.head, *rule.body):
        for name in variables_in(literal):
            if name not in bound:
                place = places.get(type(literal), "in its head")
                cause = f"the variable {excerpt(name)} {place} must also be in a positive premise"
                cause = f"unsafe rule for {excerpt(rule.head[0])}: {cause}"
                raise InputError(cause, line=rule.line)
