"""Asking `student.py` for plans and estimates."""

from functools import partial
from numbers import Integral
from time import perf_counter
from typing import Any, TypeAlias

from blockworld import BlockWorld
from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.trials.estimates import report_estimates
from gofai.errors import excerpt

Question: TypeAlias = tuple[int, str, str]  # The number of blocks, a state and a goal.


def plans(child: Child, questions: list[Question]) -> None:
    """Report a plan for each problem. As under the course's eval.py, each finds the file fresh."""
    for question in questions:
        child.report(plan=search(child.load("student"), question))


def plans_until_wrong(child: Child, questions: list[Question], lengths: list[int]) -> None:
    """Report plans until one has another length than the shortest, all within one time limit."""
    for question, length in zip(questions, lengths, strict=True):
        child.report(plan=(plan := search(child.load("student", lap=False), question)))
        if len(plan) != length:
            return


def measured_plan(child: Child, question: Question) -> None:
    """Report a plan, and the search's effort whether it ends or not."""
    student, calls = child.load("student"), 0
    world_class = defined(student, "BlockWorldHeuristic")
    heuristic, began = world_class.heuristic, perf_counter()

    def counted(*arguments: object, **options: object) -> object:
        nonlocal calls
        calls += 1
        return heuristic(*arguments, **options)

    world_class.heuristic, BlockWorld.expanded = counted, 0
    child.last_words = lambda: {"effort": [BlockWorld.expanded, perf_counter() - began, calls]}
    child.report(plan=search(student, question))


def search(student: dict[str, Any], question: Question) -> list[list[int | str]]:
    size, start, goal = question
    world = defined(student, "BlockWorldHeuristic")(size, state=start)
    plan = defined(student, "AStar")().search(world, BlockWorld(size, state=goal))
    if plan is None:
        raise WrongAnswer("search() found no plan")
    try:
        return [[plain(what), plain(where)] for what, where in plan]
    except (TypeError, ValueError):
        cause = f"search() gave {excerpt(plan)}, not a list of (what, where) pairs"
        raise WrongAnswer(cause) from None


def plain(block: object) -> int | str:
    return int(block) if isinstance(block, Integral) else str(block)


def estimates(child: Child, questions: list[Question]) -> None:
    """Report the heuristic's value for each state and goal."""
    make = defined(child.load("student"), "BlockWorldHeuristic")

    def ask(size: int, state: str, goal: str) -> object:
        return make(size, state=state).heuristic(BlockWorld(size, state=goal))

    calls = [partial(ask, *question) for question in questions]
    report_estimates(child, calls, lambda: BlockWorld.expanded)
