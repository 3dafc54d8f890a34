"""Join ordering: the order of a body has no meaning, but it decides how long a join takes."""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple, TypeAlias

from gofai.logic.rules import Compare, Literal, Not, variables_in
from gofai.logic.terms import Atom, is_ground, variables


class Estimate(NamedTuple):
    """How many answers one look-up gives on average, and how much work it is."""

    rows: float
    cost: float


Estimator: TypeAlias = Callable[[Atom, Set[str]], Estimate]


def by_unknowns(atom: Atom, known: Set[str]) -> Estimate:
    """With no facts to go by: each unknown multiplies the answers, and any value narrows them."""
    names = set(variables(atom))
    narrowing = 0.5 if names & known or not names else 2 if any(map(is_ground, atom[1:])) else 10
    return Estimate(4 ** min(len(names - known), 10) * narrowing, 1)


def order(
    body: Sequence[Literal], given: Iterable[str] = (), estimate: Estimator = by_unknowns
) -> tuple[list[Literal], Estimate]:
    """The literals in a cheap order, and an estimate for the whole join.

    The choice is greedy. A negation or comparison waits until its variables have values.

    >>> order([Not(("Pit", "?y")), ("Far", "?z"), ("Next", "?x", "?y")], given=["?x"])[0]
    [('Next', '?x', '?y'), Not(atom=('Pit', '?y')), ('Far', '?z')]
    """
    known, ordered, rows, cost = set(given), [], 1.0, 0.0
    waiting = {literal: set(variables_in(literal)) for literal in body}
    estimates: dict[Literal, Estimate] = {}
    changed = list(waiting)
    while waiting:
        for literal in changed:
            if isinstance(literal, tuple) or waiting[literal] <= known:
                estimates[literal] = estimate_literal(literal, known, estimate)
        best = min(
            (each for each in waiting if each in estimates), key=lambda e: rank(estimates[e])
        )
        ordered.append(best)
        cost += rows * estimates[best].cost
        rows = min(rows * estimates[best].rows, 1e12)
        learned = waiting.pop(best) - known
        known |= learned
        changed = [each for each in waiting if waiting[each] & learned] if learned else []
    return ordered, Estimate(rows, cost)


def estimate_literal(literal: Literal, known: Set[str], estimate: Estimator) -> Estimate:
    if isinstance(literal, Compare):
        return Estimate(0.2 if literal.equal else 0.9, 0.1)
    if isinstance(literal, Not):
        return Estimate(0.7, estimate(literal.atom, known).cost)
    return estimate(literal, known)


def rank(estimate: Estimate) -> float:
    """Filters go first, by what they discard for their cost; then whatever multiplies least."""
    rows, cost = estimate
    return (rows - 1) / cost if rows < 1 else rows
