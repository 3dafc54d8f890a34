"""Join ordering: the order of a body has no meaning, but it decides how long a join takes.

The choice is greedy. Filters go first, then whatever multiplies the answers least. Stored facts
can be counted, but the size of a derived relation is a guess, which may be far off. So such a
premise is assumed to be small where the author put it, and moves earlier only if it looks cheap.

`order` is the one algorithm. The other `STRATEGIES` only give it other estimates, or the body
backwards. They are for games on which the first turns out badly: see `replanning`.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple, TypeAlias

from gofai.logic.rules import Compare, Literal, Not, variables_in
from gofai.logic.terms import Atom, is_ground, variables

TRUSTED_ROWS = 2
TRUSTED_ROWS_ALONE = 10  # If it shares no variable with what came before.
MOST_GUESSED_ROWS = 16  # A guess adds up rules that mostly exclude each other, so it runs high.
MOST_ROWS = 1e12


class Estimate(NamedTuple):
    """How many answers one look-up gives on average, and how much work it is."""

    rows: float
    cost: float
    guessed: bool = False


Estimator: TypeAlias = Callable[[Atom, Set[str]], Estimate]
Ordered: TypeAlias = tuple[list[Literal], Estimate]
Strategy: TypeAlias = Callable[[Sequence[Literal], Iterable[str], Estimator], Ordered]


def by_unknowns(atom: Atom, known: Set[str]) -> Estimate:
    """Estimate without any facts: each unknown multiplies the answers, and a value narrows them."""
    names = set(variables(atom))
    narrowing = 0.5 if names & known or not names else 2 if any(map(is_ground, atom[1:])) else 10
    return Estimate(4 ** min(len(names - known), 10) * narrowing, 1)


def order(
    body: Sequence[Literal], given: Iterable[str] = (), estimate: Estimator = by_unknowns
) -> Ordered:
    """Put the literals in a cheap order, and estimate the whole join.

    A negation or comparison waits until its variables have values.

    >>> order([Not(("Pit", "?y")), ("Far", "?z"), ("Next", "?x", "?y")], given=["?x"])[0]
    [('Next', '?x', '?y'), Not(atom=('Pit', '?y')), ('Far', '?z')]
    """
    known, ordered, rows, cost = set(given), [], 1.0, 0.0
    unknowns = {place: set(variables_in(literal)) - known for place, literal in enumerate(body)}
    ready: dict[int, Estimate] = {}  # For each literal that may go next, by its place in the body.
    ranks: dict[int, float] = {}
    changed = list(unknowns)  # An estimate stands until one of its variables gets a value.
    while unknowns:
        for place in changed:
            if isinstance(body[place], tuple) or not unknowns[place]:
                ready[place] = estimate_literal(body[place], known, estimate)
                ranks[place] = rank(ready[place])
        written_next = next((place for place in unknowns if isinstance(body[place], tuple)), None)
        if written_next is not None and ready[written_next].guessed:
            ranks[written_next] = trusted_rank(body[written_next], ready[written_next], known)

        best = min(sorted(ranks), key=ranks.__getitem__)  # In a tie, the one written first.
        del ranks[best]
        ordered.append(body[best])
        cost += rows * ready[best].cost
        rows *= min(ready[best].rows, MOST_GUESSED_ROWS if ready[best].guessed else MOST_ROWS)
        rows = min(rows, MOST_ROWS)

        learned = unknowns.pop(best)
        known |= learned
        changed = [place for place in unknowns if unknowns[place] & learned] if learned else []
        for place in changed:
            unknowns[place] -= learned
    return ordered, Estimate(rows, cost)


def estimate_literal(literal: Literal, known: Set[str], estimate: Estimator) -> Estimate:
    """Estimate a literal's answers and cost. A comparison or negation averages under one answer."""
    if isinstance(literal, Compare):
        return Estimate(0.2 if literal.equal else 0.9, 0.1)
    if isinstance(literal, Not):
        return Estimate(0.7, estimate(literal.atom, known).cost)
    return estimate(literal, known)


def rank(estimate: Estimate) -> float:
    """Rank a premise; lower goes first.

    A filter ranks below zero, by the share of rows that it discards per unit of cost. Any other
    premise ranks by its number of answers, plus some of its cost if that number is a guess.
    """
    rows, cost, guessed = estimate
    if guessed:
        return rows + cost / 5
    return (rows - 1) / cost if rows < 1 else rows


def trusted_rank(literal: Literal, estimate: Estimate, known: Set[str]) -> float:
    """Rank the author's next premise by its guessed number of answers, capped to favour it."""
    connected = not known.isdisjoint(variables_in(literal))
    return min(estimate.rows, TRUSTED_ROWS if connected else TRUSTED_ROWS_ALONE)


def as_written(body: Sequence[Literal], given: Iterable[str], _: Estimator) -> Ordered:
    """Keep the author's order, as Prolog does. Tests still wait for their variables."""
    return order(body, given, lambda atom, known: Estimate(1, 1))


def from_the_end(body: Sequence[Literal], given: Iterable[str], estimate: Estimator) -> Ordered:
    """Order the premises by cost, taking the author's order to be the reverse."""
    return order(body[::-1], given, estimate)


def most_known_first(body: Sequence[Literal], given: Iterable[str], estimate: Estimator) -> Ordered:
    """Put stored facts first, and then the goal with the fewest unknowns."""

    def pessimistic(atom: Atom, known: Set[str]) -> Estimate:
        """Estimate an atom, replacing a guessed number of answers with a high one."""
        found = estimate(atom, known)
        if not found.guessed:
            return found
        return Estimate(10 * by_unknowns(atom, known).rows, found.cost)

    return order(body, given, pessimistic)


STRATEGIES: tuple[Strategy, ...] = order, as_written, from_the_end, most_known_first
