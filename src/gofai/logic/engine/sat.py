"""Sentences as clauses of numbers, for python-sat. A negative number is a negated symbol."""

import weakref
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from operator import neg
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.logic.engine.backjumping import PlainSolver
from gofai.logic.formulas import AND, IFF, IMPLIES, NOT, Formula, Sentence
from gofai.logic.limits import spend

Clause: TypeAlias = frozenset[int]
Encoding: TypeAlias = dict[Clause, Sentence | None]  # With the part that a clause defines, if any.

MAX_DISTRIBUTED = 32
CONFLICTS = 2000  # How many the solver may meet between two checks of the deadline.


class Encoder:
    """Converts sentences to clauses, as the textbook does where that gives few.

    Where distributing would give many, a part of the sentence becomes a symbol of its own, and
    more clauses say what that means (Tseitin's idea). So the clauses grow linearly with the text.
    """

    def __init__(self) -> None:
        self.symbols: list[Sentence | int] = [0]  # Symbol n. A switch is just its number.
        self.numbers: dict[Sentence, int] = {}

    def number(self, symbol: Sentence) -> int:
        """Return a symbol's SAT variable, making one if it is new."""
        if symbol not in self.numbers:
            self.numbers[symbol] = len(self.symbols)
            self.symbols.append(symbol)
        return self.numbers[symbol]

    def new_switch(self) -> int:
        """Make a selector variable, which turns a group of clauses on when it is assumed true."""
        self.symbols.append(len(self.symbols))
        return len(self.symbols) - 1

    def encode(self, sentence: Sentence) -> Encoding:
        """Convert a sentence to SAT clauses, with those that define any new symbols."""
        checkpoint()
        self._definitions: Encoding = {}
        self._known: dict[tuple[int, int], list[Clause]] = {}
        return dict.fromkeys(self._clauses(sentence, 1)) | self._definitions

    def _clauses(self, sentence: Sentence, sign: int) -> list[Clause]:
        """Make the clauses of a sentence or, with the sign -1, of its negation."""
        if not isinstance(sentence, Formula):
            return [frozenset([sign * self.number(sentence)])]
        if (id(sentence), sign) in self._known:
            return self._known[id(sentence), sign]
        connective, parts = sentence.connective, sentence.parts
        if connective == NOT:
            return self._clauses(parts[0], -sign)
        if connective == IFF:
            p, q = parts
            found = self._either([(p, -1), (q, sign)]) + self._either([(p, 1), (q, -sign)])
        else:
            signed = [(part, sign) for part in parts]
            if connective == IMPLIES:
                signed[0] = parts[0], -sign
            if (connective == AND) == (sign > 0):
                found = [clause for part in signed for clause in self._clauses(*part)]
            else:
                found = self._either(signed)
        self._known[id(sentence), sign] = found
        return found

    def _either(self, parts: list[tuple[Sentence, int]]) -> list[Clause]:
        """Make the clauses of a disjunction of signed parts."""
        groups = [self._clauses(*part) for part in parts]
        if prod(map(len, groups)) > MAX_DISTRIBUTED:
            groups = [self._named(*part) for part in parts]
        merged = (frozenset[int]().union(*choice) for choice in product(*groups))
        return [clause for clause in merged if clause.isdisjoint(map(neg, clause))]

    def _named(self, part: Sentence, sign: int) -> list[Clause]:
        """Replace a part that has several clauses with a new symbol, and define that symbol."""
        clauses = self._clauses(part, sign)
        if len(clauses) == 1:
            return clauses
        name = sign * self.number(part)
        self._definitions.update({clause | {-name}: part for clause in clauses})
        return [frozenset([name])]


class Solver:
    """A SAT solver for groups of clauses. Assuming a group's switch, a symbol, turns it on."""

    def __init__(self) -> None:
        try:
            from pysat.solvers import Glucose4
        except ImportError:
            Glucose4 = PlainSolver

        self.glucose = Glucose4()
        weakref.finalize(self, self.glucose.delete)  # At exit, this runs before pysat is unloaded.

    def add(self, switch: int, clauses: Iterable[Clause]) -> None:
        """Add a group of clauses that apply only when the selector variable `switch` is true."""
        for clause in clauses:
            self.require([-switch, *clause])

    def require(self, clause: list[int]) -> None:
        """Add a clause that always applies, with no selector variable."""
        self.glucose.add_clause(clause)

    def model(self, switches: Sequence[int], like: Iterable[int] = ()) -> list[int] | None:
        """Find a model of the clauses that `switches` turn on, or None. Try `like` first."""
        self.glucose.set_phases(list(like))
        while True:
            checkpoint()
            self.glucose.conf_budget(CONFLICTS)
            # Without expect_interrupt, python-sat would install a handler of its own for Ctrl-C.
            satisfied = self.glucose.solve_limited(switches, expect_interrupt=True)
            if satisfied is not None:
                return list(self.glucose.get_model()) if satisfied else None
            spend(10 * CONFLICTS)

    def core(self) -> list[int]:
        """Return the selector variables of an unsatisfiable core, after `model` has found none."""
        return sorted(self.glucose.get_core() or ())


def minimal_core(groups: Mapping[int, Iterable[Clause]], fixed: Iterable[int]) -> list[int]:
    """Shrink unsatisfiable groups of clauses to a minimal set that includes the `fixed` ones."""
    solver, needed = Solver(), list(fixed)
    for switch, clauses in groups.items():
        solver.add(switch, clauses)
    undecided = [switch for switch in groups if switch not in needed]
    for switch in needed:
        solver.require([switch])
    while undecided:
        switch = undecided.pop()
        if solver.model(undecided) is None:
            undecided = solver.core()
        else:
            needed.append(switch)
            solver.require([switch])
    return sorted(needed)
