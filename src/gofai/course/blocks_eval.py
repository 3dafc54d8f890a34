"""The course's `eval.py`: a student's A* on one problem file, beside the reference's figures.

Unlike the original, it replays the plan, and it can stop a search that takes too long.
"""

import _thread
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from threading import TIMEOUT_MAX, Event, Timer
from time import perf_counter
from typing import Any

from gofai.blocks import Move, Stacks, Task, first_fault, parse_task, solve
from gofai.course import blockworld
from gofai.errors import InputError, excerpt
from gofai.plugins import blaming_plugins, load_plugin
from gofai.text import parse_json

WORKED_STUDENT = Path(__file__).with_name("student.py")


@dataclass(frozen=True)
class Figures:
    """One line of the report."""

    length: int | None
    expanded: int
    seconds: float

    def __str__(self) -> str:
        return f"path length: {self.length}, expanded: {self.expanded}, time: {self.seconds:.2f}s"


@dataclass(frozen=True)
class CourseProblem:
    task: Task
    reference: Figures

    def file_text(self) -> str:
        """The text of `problems/N/PID`."""
        ends = {"start": literal(self.task.start), "goal": literal(self.task.goal)}
        figures = self.reference
        effort = {"expanded_nodes": figures.expanded, "time": round(figures.seconds, 4)}
        return json.dumps({**ends, "path_length": figures.length, **effort}) + "\n"


@dataclass(frozen=True)
class Attempt:
    """What a student's search did. Its `expanded` counts calls of `get_actions`, and no more."""

    figures: Figures
    plan: list[Move] | None
    fault: str | None  # Why there is no valid plan.
    heuristic_calls: int


def literal(stacks: Stacks) -> str:
    return str([list(stack) for stack in stacks])


def parse_problem(text: str) -> CourseProblem:
    match parse_json(text):
        case {"path_length": int(n), "expanded_nodes": int(work), "time": int(t) | float(t)}:
            return CourseProblem(parse_task(text), Figures(n, work, t))
    raise InputError('needs the numbers "path_length", "expanded_nodes" and "time"')


def with_reference(task: Task, *, time_limit: float | None = None) -> CourseProblem:
    """A problem whose reference is gofai's own A*."""
    found = solve(task, "astar", time_limit=time_limit)
    if not found.optimal:
        raise InputError(f"A* reached its {found.stopped} on these {task.size} blocks: try fewer")
    return CourseProblem(task, Figures(found.length, found.expanded or 0, found.seconds))


def attempt(student: Path, task: Task, *, time_limit: float | None = None) -> Attempt:
    """Run a student's file in this process. An exception in it is an InputError at its line."""
    sys.modules["blockworld"] = blockworld  # Not the course's old copy, which may lie nearby.
    world_class = load_plugin(f"{student}:BlockWorldHeuristic")
    search_class = load_plugin(f"{student}:AStar")
    answer, late = None, Event()
    with blaming_student(student), counting(world_class, "heuristic") as calls:
        start = world_class(task.size, state=literal(task.start))
        goal = blockworld.BlockWorld(task.size, state=literal(task.goal))
        searcher = search_class()
        blockworld.BlockWorld.expanded, began = 0, perf_counter()
        with interrupted_after(time_limit, late):
            answer = searcher.search(start, goal)
    seconds, plan = perf_counter() - began, as_plan(answer)
    figures = Figures(None if plan is None else len(plan), blockworld.BlockWorld.expanded, seconds)
    if plan is not None:
        fault = first_fault(task, plan)
        return Attempt(figures, plan, str(fault) if fault else None, calls[0])
    cause = f"search returned {excerpt(answer)}, not a list of (what, where) pairs"
    timeout = f"search was stopped after {time_limit} s"
    return Attempt(figures, None, timeout if late.is_set() else cause, calls[0])


def as_plan(answer: Any) -> list[Move] | None:
    """The moves in what `search` returned, with numpy's integers made plain."""
    try:
        return [Move(*(int(b) if isinstance(b, Integral) else str(b) for b in m)) for m in answer]
    except TypeError:
        return None


@contextmanager
def blaming_student(student: Path) -> Iterator[None]:
    """Also blame the file for calls that fail before they enter it, as with a wrong signature."""
    try:
        with blaming_plugins(f"{student}:"):
            yield
    except (TypeError, AttributeError) as error:
        raise InputError(f"does not fit the assignment: {error}", file=str(student)) from None


@contextmanager
def counting(owner: type, method: str) -> Iterator[list[int]]:
    """Count the calls of a method. This sees a search that bypasses `get_actions` too."""
    original, calls = getattr(owner, method), [0]

    def counted(*args: object, **options: object) -> object:
        calls[0] += 1
        return original(*args, **options)

    setattr(owner, method, counted)
    try:
        yield calls
    finally:
        setattr(owner, method, original)


@contextmanager
def interrupted_after(seconds: float | None, late: Event) -> Iterator[None]:
    """Leave the block when time is up, by the same means as Ctrl-C, and set `late`."""

    def ring() -> None:
        late.set()
        _thread.interrupt_main()

    alarm = Timer(min(seconds or TIMEOUT_MAX, TIMEOUT_MAX), ring)
    try:
        try:
            alarm.start()
            yield
        finally:
            alarm.cancel()
            alarm.join()
    except KeyboardInterrupt:
        if not late.is_set():
            raise


def report(label: str, problem: CourseProblem, yours: Attempt) -> str:
    """The course's three lines, and a fourth with the verdict."""
    return "\n".join(
        [
            f"{label}: {problem.task}",
            f"Reference | {problem.reference}",
            f"Yours     | {yours.figures}",
            f"Check     | {verdict(problem, yours)}; heuristic calls: {yours.heuristic_calls}",
        ]
    )


def excess(problem: CourseProblem, yours: Attempt) -> int:
    """By how many moves a plan is longer than the reference."""
    return (yours.figures.length or 0) - (problem.reference.length or 0)


def verdict(problem: CourseProblem, yours: Attempt) -> str:
    if yours.fault:
        return f"no valid plan: {yours.fault}"
    if extra := excess(problem, yours):
        return f"valid, but {abs(extra)} {'longer' if extra > 0 else 'shorter'} than the reference"
    return "valid and optimal"
