"""A SAT solver in plain Python, for where python-sat is missing, as in a browser.

It is DPLL with backjumping. Each literal records the choices that forced it. A conflict undoes
the latest of its choices. If those are all assumptions, they are the unsatisfiable core.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from gofai.deadline import checkpoint

Choices: TypeAlias = int  # A set of choices: bit n stands for the nth.


class PlainSolver:
    """A stand-in for python-sat's solvers, with the methods that `sat.Solver` calls."""

    def __init__(self) -> None:
        self.containing: dict[int, list[list[int]]] = defaultdict(list)  # Clauses, by literal.
        self.units: list[list[int]] = []
        self.preferred: set[int] = set()
        self.true: dict[int, Choices] = {}  # The literals that are set, oldest first.
        self.core: list[int] = []

    def add_clause(self, clause: list[int]) -> None:
        for literal in clause:
            self.containing[literal].append(clause)
        if len(clause) == 1:
            self.units.append(clause)

    def set_phases(self, literals: Iterable[int]) -> None:
        """Set the literals that the search prefers to make true when it has to guess."""
        self.preferred = set(literals)

    def conf_budget(self, conflicts: int) -> None:
        """Do nothing: this solver looks at the deadline by itself."""

    def solve_limited(self, assumptions: Sequence[int], **_: object) -> bool:
        """Tell whether the clauses have a model in which the assumptions are true."""
        symbols = sorted({abs(literal) for literal in self.containing})
        guesses = [symbol if symbol in self.preferred else -symbol for symbol in symbols]
        choices = [*assumptions, *guesses]
        starts: dict[int, int] = {}  # How many literals were set before each choice.
        self.true, number = {}, 0
        conflict = self.propagate(list(self.units))
        while conflict is not None or number < len(choices):
            checkpoint()
            if conflict is None:
                starts[number], choice = len(self.true), choices[number]
                if number < len(assumptions) or -choice not in self.true:
                    conflict = self.assign(choice, 1 << number)
                number += 1
            elif (number := conflict.bit_length() - 1) < len(assumptions):
                self.core = [each for n, each in enumerate(assumptions) if conflict >> n & 1]
                return False
            else:
                while len(self.true) > starts[number]:
                    self.true.popitem()
                conflict = self.assign(-choices[number], conflict ^ 1 << number)
        return True

    def assign(self, literal: int, because: Choices) -> Choices | None:
        """Make a literal true, and propagate. Give the choices behind a conflict, if any."""
        if literal in self.true:
            return None
        if -literal in self.true:
            return because | self.true[-literal]
        self.true[literal] = because
        return self.propagate(list(self.containing.get(-literal, ())))

    def propagate(self, pending: list[list[int]]) -> Choices | None:
        """Propagate unit clauses. Return the choices behind a conflict, or None."""
        while pending:
            clause = pending.pop()
            possible = [literal for literal in clause if -literal not in self.true]
            if len(possible) > 1 or (possible and possible[0] in self.true):
                continue
            because = 0
            for literal in clause:
                because |= self.true.get(-literal, 0)
            if not possible:
                return because
            self.true[possible[0]] = because
            pending += self.containing.get(-possible[0], ())
        return None

    def get_model(self) -> list[int]:
        return sorted(self.true, key=abs)

    def get_core(self) -> list[int]:
        """Return the assumptions to blame for the last failure to find a model."""
        return self.core

    def delete(self) -> None:
        """Do nothing: this solver holds no memory outside of Python."""
