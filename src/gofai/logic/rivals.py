"""Rival plans for the same rules, so that one bad guess at the order of a join is not the end.

Every plan gives the same answers, but one may need a million times the work of another. A question
goes to the plan in charge, with a ration of fuel. If that runs out, each rival may try on a
fraction of it, and the first to finish takes charge. If none does, the ration is doubled. Little is
lost, as each plan keeps the goals that it has solved.
"""

from collections.abc import Callable
from functools import cache
from typing import Generic, Protocol, TypeVar

from gofai.logic.ordering import STRATEGIES, Strategy
from gofai.logic.tables import Planner
from gofai.logic.tabling import OutOfFuel

FIRST_RATION = 50_000
HANDICAP = 4  # A rival must be clearly better.


class Planned(Protocol):
    planner: Planner


P = TypeVar("P", bound=Planned)
T = TypeVar("T")


class Rivals(Generic[P]):
    """A plan for each strategy of ordering, made when it is first needed."""

    def __init__(self, plan: Callable[[Strategy], P]) -> None:
        self._plan = cache(plan)
        self._ration = FIRST_RATION
        self.in_charge = self._plan(STRATEGIES[0])

    def ask(self, question: Callable[[P], T]) -> T:
        plan, turn = self.in_charge, 0
        plan.planner.fuel = self._ration
        while True:
            try:
                answer = question(plan)
            except OutOfFuel:
                plan, turn = self._next_try(turn), turn + 1
            else:
                self.in_charge = plan
                return answer

    def _next_try(self, turn: int) -> P:
        """Each rival in turn, and then the plan in charge with twice as much."""
        rivals = [plan for plan in map(self._plan, STRATEGIES) if plan is not self.in_charge]
        plan = [*rivals, self.in_charge][turn % len(STRATEGIES)]
        if plan is self.in_charge:
            self._ration *= 2
        plan.planner.fuel = self._ration if plan is self.in_charge else self._ration // HANDICAP
        return plan
