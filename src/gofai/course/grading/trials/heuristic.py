"""Calling `heuristic.py` on the states of Wumpus missions."""

from functools import partial
from typing import Any

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.trials.estimates import report_estimates
from gofai.search.adapting import accepts
from gofai.wumpus.cave import Facing
from gofai.wumpus.notation import cave_from_record
from gofai.wumpus.problems import MissionProblem, MissionState


class Problem:
    """The mission problem that a student's heuristic is given, without gofai's heuristics."""

    expanded = 0  # In all problems together.

    def __init__(self, whole: MissionProblem) -> None:
        def successors(state: MissionState) -> Any:
            Problem.expanded += 1
            return whole.successors(state)

        self.cave, self.initial = whole.cave, whole.initial
        self.is_goal, self.successors = whole.is_goal, successors


def estimates(child: Child, questions: list[tuple[dict[str, Any], list[list[Any]]]]) -> None:
    """Report the heuristic's value for each state of each cave's mission."""
    h = defined(child.load("heuristic"), "heuristic")
    takes_problem = not accepts(h, 1)
    calls = []
    # All are alive at once, so that a cache keyed by id(problem) cannot confuse two of them.
    problems = [Problem(MissionProblem(cave_from_record(cave))) for cave, _ in questions]
    for problem, (_, states) in zip(problems, questions, strict=True):
        for x, y, facing, *flags in states:
            state = MissionState(x, y, Facing(facing), *flags)
            calls.append(partial(h, state, problem) if takes_problem else partial(h, state))
    report_estimates(child, calls, lambda: Problem.expanded)
