"""First-order resolution, with factoring (Russell and Norvig, sections 9.5.2 and 9.5.6).

`unify` does the occurs check. A variable that two clauses share gets a prime in the second.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, product
from typing import Any

from gofai.logic.first_order.clauses import (
    Clause,
    Literal,
    NewNames,
    clauses_of,
    without_quantifiers,
)
from gofai.logic.formulas import EXISTS, atoms_in, free_variables, negation, quantified
from gofai.logic.limits import spend
from gofai.logic.reading import Knowledge, conjunction, read_knowledge, read_question
from gofai.logic.terms import Bindings, instantiate, kept_apart, match, renamed, unify, variables
from gofai.logic.terms import size as size_of

MAX_SIZE = 300  # Symbols in a clause. Larger ones would nest too deeply for Python.


def fol_resolution(knowledge: Knowledge, query: Knowledge, limit: int = 500) -> bool | None:
    """Tell whether the knowledge and the negated query lead to the empty clause.

    The search may have no end, so it returns None after `limit` clauses.

    >>> fol_resolution(["forall ?x: Man(?x) => Mortal(?x)", "Man(Socrates)"], "Mortal(Socrates)")
    True
    """
    lines, format = read_knowledge(knowledge)
    known = conjunction(lines)
    asked = read_question(query, format, atoms_in(known))
    denial = negation(quantified(EXISTS, free_variables(asked), asked))
    names = NewNames([known, asked])
    clauses = [c for each in (known, denial) for c in clauses_of(without_quantifiers(each, names))]
    for count, clause in enumerate(consequences(clauses)):
        if not clause.literals:
            return True
        if count >= limit or is_too_large(clause):
            return None
    return False


def consequences(support: Iterable[Clause], axioms: Iterable[Clause] = ()) -> Iterator[Clause]:
    """Yield the clauses that follow from the set of support, the smallest first.

    Each is resolved with all before it, and with the axioms. Two axioms are never resolved.
    """
    kept = list(axioms)
    for axiom in kept:
        kept += factors(axiom)
    waiting: list[tuple[int, int, Clause]] = []
    seen: set[object] = set()
    new = support
    while True:
        for clause in new:
            spend(size := size_of(clause.literals))
            if (form := renamed(clause.literals, "?")) not in seen and not is_tautology(clause):
                seen.add(form)
                heappush(waiting, (size, len(seen), clause))
        if not waiting:
            return
        clause, new = heappop(waiting)[-1], []
        if not any(subsumes(other, clause) for other in kept):
            yield clause
            kept.append(clause)
            new = [
                *factors(clause),
                *(r for other in kept for r in resolvents(clause, other)),
            ]


def resolvents(one: Clause, other: Clause) -> Iterator[Clause]:
    spend()
    for mine, theirs in product(one.literals, other.literals):
        is_opposite = mine[0] != theirs[0] and mine[1][0] == theirs[1][0]
        if is_opposite and (resolvent := resolve(one, mine, other, theirs)):
            yield resolvent


def factors(clause: Clause) -> Iterator[Clause]:
    return filter(None, (factor(clause, *pair) for pair in combinations(clause.literals, 2)))


def resolve(one: Clause, mine: Literal, other: Clause, theirs: Literal) -> Clause | None:
    """Resolve two clauses on two literals of opposite sign. Return None if they do not unify."""
    spend(5)
    primes = primes_for(other, one)
    if (unifier := unify(instantiate(theirs[1], primes), mine[1])) is None:
        return None
    rest: list[Any] = [literal for literal in one.literals if literal != mine]
    rest += [instantiate(literal, primes) for literal in other.literals if literal != theirs]
    return Clause(applied(unifier, rest), (one, other), unifier, instantiate(mine[1], unifier))


def factor(clause: Clause, one: Literal, other: Literal) -> Clause | None:
    """Merge two literals of a clause. Return None if they do not unify."""
    spend()
    if (unifier := unify(other, one)) is None:
        return None
    return Clause(
        applied(unifier, clause.literals), (clause,), unifier, instantiate(one[1], unifier)
    )


def primes_for(clause: Clause, other: Clause) -> Bindings:
    """Rename the variables that a clause shares with another ("standardizing apart")."""
    return kept_apart(variables(clause.literals), variables(other.literals))


def applied(unifier: Bindings, literals: Iterable[Literal]) -> tuple[Literal, ...]:
    return tuple(dict.fromkeys((sign, instantiate(atom, unifier)) for sign, atom in literals))


def is_tautology(clause: Clause) -> bool:
    return any(("", atom) in clause.literals for sign, atom in clause.literals if sign)


def is_too_large(clause: Clause) -> bool:
    return size_of(clause.literals) > MAX_SIZE


def subsumes(general: Clause, special: Clause) -> bool:
    """Tell whether an instance of one clause is part of another, which then says nothing new."""

    def fits(literals: Sequence[Literal], bindings: Bindings) -> bool:
        if not literals:
            return True
        spend()
        (sign, atom), *rest = literals
        alike = (other for s, other in special.literals if s == sign and other[0] == atom[0])
        matches = (match(atom, other, bindings) for other in alike)
        return any(more is not None and fits(rest, more) for more in matches)

    return len(general.literals) <= len(special.literals) and fits(general.literals, {})
