"""Asking `student.py` for plans and estimates."""

from operator import index

from blockworld import BlockWorld
from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.trials.estimates import number
from gofai.errors import excerpt


def plan(child: Child, size: int, start: str, goal: str) -> None:
    """Report the plan that `AStar().search` gives, as the course's eval.py asks for it."""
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


def estimates(child: Child, questions: list[tuple[int, str, str]]) -> None:
    """Report the heuristic's value for each state and goal."""
    make = defined(child.load("student"), "BlockWorldHeuristic")
    values = [make(n, state=now).heuristic(BlockWorld(n, state=to)) for n, now, to in questions]
    child.report(estimates=list(map(number, values)))
