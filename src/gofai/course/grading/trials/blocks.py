"""Calling `student.py` for plans and estimates, and observing its search."""

from contextlib import suppress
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
Configuration: TypeAlias = frozenset[tuple[Any, ...]]

WATCHED_STEPS = 40
GET_ACTIONS = BlockWorld.get_actions


class Observer:
    """Logs a search's first expansions, each with the worlds that the heuristic is then given."""

    def __init__(self, student: dict[str, Any]) -> None:
        self.world_class = world_class = defined(student, "BlockWorldHeuristic")
        self.heuristic: Any = getattr(world_class, "heuristic", None)
        self.steps: list[tuple[Configuration, list[Configuration]]] = []
        self.estimates: dict[Configuration, Any] = {}
        self.calls = 0  # Of the heuristic.
        self.is_logging = True  # Not inside the heuristic, nor past the watched steps.
        setattr(BlockWorld, "get_actions", lambda world: self.expand(world))  # noqa: B010
        world_class.heuristic = lambda *given, **named: self.estimate(*given, **named)

    def expand(self, world: BlockWorld) -> Any:
        """Stand in for `get_actions`: log the world's expansion, and return its legal actions."""
        self.is_logging = self.is_logging and len(self.steps) < WATCHED_STEPS
        if self.is_logging:
            self.steps.append((world.conf, []))
        return GET_ACTIONS(world)

    def estimate(self, world: Any, /, *given: object, **named: object) -> object:
        """Call the student's heuristic, and log its value. Expansions inside it are not logged."""
        was_logging, self.is_logging, self.calls = self.is_logging, False, self.calls + 1
        value = self.heuristic(world, *given, **named)
        self.is_logging = was_logging
        if was_logging and isinstance(world, BlockWorld):
            self.estimates[world.conf] = value
            for _, evaluated in self.steps[-1:]:
                evaluated.append(world.conf)
        return value

    def log(self, size: int, goal: str) -> dict[str, object] | None:
        """Return the log with its worlds numbered, or None if the frontier cannot be inferred.

        That happens if only some of the expanded worlds were evaluated: the search then went
        straight through the others, as in a chain of forced moves.
        """
        expanded, self.is_logging = [world for world, _ in self.steps], False
        missing = [world for world in dict.fromkeys(expanded) if world not in self.estimates]
        if any(evaluated for _, evaluated in self.steps) and set(missing) - set(expanded[:1]):
            return None
        with suppress(Exception):  # The audit reports a heuristic that crashes.
            for world in missing:
                made = self.world_class(size, state=str(as_lists(world)))
                self.estimates[world] = self.heuristic(made, BlockWorld(size, state=goal))
            number = {world: index for index, world in enumerate(self.estimates)}
            return {
                "worlds": list(map(as_lists, number)),
                "estimates": list(map(float, self.estimates.values())),
                "steps": [(number[world], [*map(number.get, some)]) for world, some in self.steps],
            }
        return None


def as_lists(world: Configuration) -> list[list[int]]:
    """Convert a world's stacks to sorted lists of ints, for JSON."""
    return sorted([int(block) for block in stack] for stack in world)


def plans(child: Child, questions: list[Question], watched: int = 0) -> None:
    """Report a plan for each problem, and a log of the search for the first few.

    As under the course's eval.py, each problem finds the file freshly loaded.
    """
    for number, question in enumerate(questions):
        student = child.load("student")
        observer = Observer(student) if number < watched else None
        child.report(plan=search(student, question))
        if observer:
            child.report(log=observer.log(question[0], question[2]))


def plans_until_wrong(child: Child, questions: list[Question], lengths: list[int]) -> None:
    """Report plans until one is not of the shortest length, all within one time limit."""
    for question, length in zip(questions, lengths, strict=True):
        child.report(plan=(plan := search(child.load("student", new_time_limit=False), question)))
        if len(plan) != length:
            return


def guided_plan(child: Child, question: Question, estimates: list[tuple[Any, int]]) -> None:
    """Report the plan and the expanded worlds, with these estimates in place of the student's."""
    student = child.load("student")
    observer = Observer(student)
    own, target = observer.heuristic, BlockWorld(question[0], state=question[2])
    table = {frozenset(map(tuple, stacks)): value for stacks, value in estimates}
    observer.heuristic = lambda at, goal: table[at.conf] if target == goal else own(at, goal)
    child.report(plan=search(student, question))
    child.report(expanded=[as_lists(world) for world, _ in observer.steps])


def measured_plan(child: Child, question: Question) -> None:
    """Report a plan, and the search's effort whether it ends or not."""
    student = child.load("student")
    observer, began = Observer(student), perf_counter()
    BlockWorld.expanded = 0
    child.final_event = lambda: {
        "effort": [BlockWorld.expanded, perf_counter() - began, observer.calls]
    }
    child.report(plan=search(student, question))


def search(student: dict[str, Any], question: Question) -> list[list[int | str]]:
    """Ask the student's AStar for a plan, and convert it for JSON."""
    size, start, goal = question
    world = defined(student, "BlockWorldHeuristic")(size, state=start)
    plan = defined(student, "AStar")().search(world, BlockWorld(size, state=goal))
    if plan is None:
        raise WrongAnswer("search() found no plan")
    try:
        return [[block_name(what), block_name(where)] for what, where in plan]
    except (TypeError, ValueError):
        cause = f"search() gave {excerpt(plan)}, not a list of (what, where) pairs"
        raise WrongAnswer(cause) from None


def block_name(block: object) -> int | str:
    """Convert a block to an int if it is any kind of integer, and otherwise to text."""
    return int(block) if isinstance(block, Integral) else str(block)


def estimates(child: Child, questions: list[Question]) -> None:
    """Report the heuristic's value for each state and goal."""
    make = defined(child.load("student"), "BlockWorldHeuristic")

    def ask(size: int, state: str, goal: str) -> object:
        """Call the student's heuristic on one state and goal."""
        return make(size, state=state).heuristic(BlockWorld(size, state=goal))

    calls = [partial(ask, *question) for question in questions]
    report_estimates(child, calls, lambda: BlockWorld.expanded)
