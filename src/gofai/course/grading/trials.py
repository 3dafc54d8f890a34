"""What the child process does with each kind of submission: it asks, and reports the answers.

A trial imports what it needs before it loads the submission, so that this costs the student no
time and none of the student's files can stand in for it.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from operator import index
from typing import TYPE_CHECKING, Any

from gofai.course.grading.faults import WrongAnswer
from gofai.errors import excerpt

if TYPE_CHECKING:
    from gofai.course.grading.child import Child
    from gofai.wumpus import MissionProblem


def wumpus_game(child: Child, cave: dict[str, Any], rules: str | None, max_actions: int) -> None:
    """Run a script in which every new world is this cave, and report the actions of one game."""
    from gofai.course.grading.referee import Referee
    from gofai.wumpus.notation import cave_from_record

    Referee(child, cave_from_record(cave), max_actions).take_over(rules)
    vars(time)["sleep"] = lambda seconds: None  # Agents pause so that a person can follow them.
    try:
        child.load("__main__")
    except SystemExit as stop:
        if stop.code:
            raise


def blocks_plan(child: Child, size: int, start: str, goal: str) -> None:
    """Report the plan that `AStar().search` gives, as the course's eval.py asks for it."""
    from blockworld import BlockWorld

    student = child.load("student")
    world = defined(student, "BlockWorldHeuristic")(size, state=start)
    plan = defined(student, "AStar")().search(world, BlockWorld(size, state=goal))
    if plan is None:
        raise WrongAnswer("search() found no plan")
    try:
        moves = [[index(what), index(where)] for what, where in plan]
    except (TypeError, ValueError):
        raise WrongAnswer(f"search() gave {excerpt(plan)}, not a list of (what, where)") from None
    child.report(plan=moves)


def blocks_estimates(child: Child, questions: list[tuple[int, str, str]]) -> None:
    """Report the heuristic's value for each state and goal."""
    from blockworld import BlockWorld

    make = defined(child.load("student"), "BlockWorldHeuristic")
    values = [make(n, state=now).heuristic(BlockWorld(n, state=to)) for n, now, to in questions]
    child.report(estimates=list(map(number, values)))


class Problem:
    """A mission as a student is shown it: without the heuristics that it comes with."""

    def __init__(self, whole: MissionProblem) -> None:
        self.cave, self.initial = whole.cave, whole.initial
        self.is_goal, self.successors = whole.is_goal, whole.successors


def cave_estimates(child: Child, questions: list[tuple[dict[str, Any], list[list[Any]]]]) -> None:
    """Report the heuristic's value for each state of each cave's mission."""
    from gofai.search.checking import accepts
    from gofai.wumpus.cave import Facing
    from gofai.wumpus.notation import cave_from_record
    from gofai.wumpus.problems import MissionProblem, MissionState

    h = defined(child.load("heuristic"), "heuristic")
    takes_problem = not accepts(h, 1)
    # All are alive at once, so that a cache keyed by id(problem) cannot confuse two of them.
    problems = [Problem(MissionProblem(cave_from_record(cave))) for cave, _ in questions]
    values = []
    for problem, (_, states) in zip(problems, questions, strict=True):
        for x, y, facing, *flags in states:
            state = MissionState(x, y, Facing(facing), *flags)
            values.append(number(h(state, problem) if takes_problem else h(state)))
    child.report(estimates=values)


def defined(module: dict[str, Any], name: str) -> Any:
    if not callable(module.get(name)):
        raise WrongAnswer(f"does not define {name}")
    return module[name]


def number(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str) and float(value) >= 0:
            return float(value)
    raise WrongAnswer(f"the heuristic gave {excerpt(value)}, not a number from 0 up")


TRIALS: dict[str, Callable[..., None]] = {
    trial.__name__: trial for trial in (wumpus_game, blocks_plan, blocks_estimates, cave_estimates)
}
