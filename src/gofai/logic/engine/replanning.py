"""Replanning: other orders for the joins, when the first order turns out to be slow.

A plan is the rules with their bodies ordered by one of the strategies of `ordering`. Every plan
gives the same answers, but one may need a million times the work of another. Work is counted in
*fuel*: a unit for each goal that is solved, and one for each answer that is found.

A question goes to the current plan, with a limit (ration) of fuel. If that runs out, each other
plan gets a fraction of it, and the first to finish becomes current. If none does, it is doubled.
Little is lost, as each plan keeps the goals that it has solved. Most games need only the first.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Generic, Protocol, TypeVar

from gofai.logic.engine.ordering import STRATEGIES, Strategy
from gofai.logic.engine.tables import Planner
from gofai.logic.engine.tabling import OutOfFuel

FIRST_RATION = 50_000
HANDICAP = 4  # Another plan must be clearly better.


class Planned(Protocol):
    """Anything that has a query planner."""

    @property
    def planner(self) -> Planner: ...


P = TypeVar("P", bound=Planned)
T = TypeVar("T")


class Replanner(Generic[P]):
    """A plan for each strategy of ordering, made when it is first needed."""

    def __init__(self, plan: Callable[[Strategy], P]) -> None:
        self._plan = cache(plan)
        self._ration = FIRST_RATION
        self.in_charge = self._plan(STRATEGIES[0])

    def ask(self, question: Callable[[P], T]) -> T:
        """Call `question` on each query plan in turn, with a growing budget, until one finishes."""
        while True:
            self.in_charge.planner.fuel = self._ration
            try:
                return question(self.in_charge)
            except OutOfFuel:
                others = [p for p in map(self._plan, STRATEGIES) if p is not self.in_charge]
            for other in others:
                other.planner.fuel = self._ration // HANDICAP
                with suppress(OutOfFuel):
                    answer = question(other)
                    self.in_charge = other
                    return answer
            self._ration *= 2
