"""Finding a short resolution proof that some clauses have no model.

The textbook's loop resolves every pair. This guesses values instead, and follows unit clauses to a
conflict. Resolving back along that trail gives a clause that rules the guesses out ("clause
learning"). It starts again with that clause, until the conflict depends on no guess.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.logic.engine.sat import Clause
from gofai.logic.limits import MAX_STEPS

Derivation: TypeAlias = dict[Clause, tuple[Clause, ...]]  # Two parents, or none for a given one.
Trail: TypeAlias = dict[int, Clause | None]  # True literals in order, each with what forced it.


def refute(given: Iterable[Clause]) -> Derivation | None:
    """Derive the empty clause. Return each step with its parents, or None if they are too many."""
    derived: Derivation = dict.fromkeys(given, ())
    counts = Counter(abs(literal) for clause in derived for literal in clause)
    guesses = [-symbol for symbol, _ in counts.most_common()]
    containing: dict[int, list[Clause]] = defaultdict(list)
    units: list[Clause] = []
    learned, limit = list(derived), len(derived) + MAX_STEPS
    while frozenset() not in derived:
        if len(derived) > limit:
            return None
        for clause in learned:
            units += [clause] * (len(clause) == 1)
            for literal in clause:
                containing[literal].append(clause)
        clause, trail = find_conflict(units, containing, guesses)
        for literal, reason in reversed(trail.items()):
            if reason and -literal in clause:
                # Unit clauses are used as soon as they can be, which keeps the clauses short.
                facts = [frozenset([-n]) for n in (clause | reason) - {literal, -literal}]
                for other in reason, *(fact for fact in facts if trail.get(min(fact)) == fact):
                    pivot = next(n for n in other if -n in clause)
                    clause, parents = (clause | other) - {pivot, -pivot}, (other, clause)
                    derived.setdefault(clause, parents)
        learned = [clause]
    used = {frozenset[int]()}
    for clause, origins in reversed(derived.items()):
        used.update(origins if clause in used else ())
    return {clause: parents for clause, parents in derived.items() if clause in used}


def find_conflict(
    units: list[Clause], containing: dict[int, list[Clause]], guesses: list[int]
) -> tuple[Clause, Trail]:
    """Assign guesses and propagate units until a clause is false. Return it and the trail."""
    trail: Trail = {}
    pending, untried = deque(units), iter(guesses)
    while True:
        checkpoint()
        if not pending:
            guess = next(each for each in untried if each not in trail and -each not in trail)
            trail[guess] = None
            pending += containing[-guess]
            continue
        clause = pending.popleft()
        match [literal for literal in clause if -literal not in trail]:
            case []:
                return clause, trail
            case [forced] if forced not in trail:
                trail[forced] = clause
                pending += containing[-forced]
