"""The course's `eval.py`: run a student's A* on one problem, and compare it with the reference.

Unlike the original, it replays the plan, and it can stop a search that takes too long.
"""

import json
from dataclasses import astuple, dataclass
from pathlib import Path

from gofai.blocks import Move, Stacks, Task, first_fault, parse_task, solve
from gofai.course.grading.downloads.sources import parsed
from gofai.course.grading.runs.process import MAX_OUTPUT, Limits, run_request
from gofai.course.grading.runs.scratch import scratch_folder
from gofai.errors import InputError, blaming
from gofai.text import clean, parse_json, read_text, validated

WORKED_STUDENT = Path(__file__).with_name("student.py")
MEGABYTES = 8192


@dataclass(frozen=True)
class Statistics:
    """The length of a plan and the effort to find it: one line of the report."""

    length: int | None
    expanded: int
    seconds: float

    def __str__(self) -> str:
        return f"path length: {self.length}, expanded: {self.expanded}, time: {self.seconds:.2f}s"


@dataclass(frozen=True)
class CourseProblem:
    task: Task
    reference: Statistics

    def file_text(self) -> str:
        """Write the text of `problems/N/PID`."""
        ends = {"start": literal(self.task.start), "goal": literal(self.task.goal)}
        figures = self.reference
        effort = {"expanded_nodes": figures.expanded, "time": round(figures.seconds, 4)}
        return json.dumps({**ends, "path_length": figures.length, **effort}) + "\n"


@dataclass(frozen=True)
class Attempt:
    """The result of a student's search. Its `expanded` is the number of calls of `get_actions`."""

    figures: Statistics
    plan: list[Move] | None
    fault: str | None  # Why there is no valid plan.
    heuristic_calls: int


def literal(stacks: Stacks) -> str:
    """Write stacks as a Python list of lists."""
    return str([list(stack) for stack in stacks])


@dataclass
class StatedStatistics:
    """The figures that a problem's file gives for its reference solution."""

    path_length: int
    expanded_nodes: int
    time: float


def parse_problem(text: str) -> CourseProblem:
    """Read a course problem's JSON: the task, and the statistics of its reference solution."""
    stated = validated(StatedStatistics, parse_json(text))
    return CourseProblem(parse_task(text), Statistics(*astuple(stated)))


def with_reference(task: Task, *, time_limit: float | None = None) -> CourseProblem:
    """Solve a task with gofai's own A*, and keep its figures as the reference."""
    found = solve(task, "astar", time_limit=time_limit)
    if not found.optimal:
        raise InputError(f"A* reached its {found.stopped} on these {task.size} blocks: try fewer")
    return CourseProblem(task, Statistics(found.length, found.expanded or 0, found.seconds))


def attempt(student: Path, task: Task, *, time_limit: float = 60) -> Attempt:
    """Run a student's file under the grader's limits, in place. A crash raises `InputError`."""
    main, question = student.resolve(), (task.size, literal(task.start), literal(task.goal))
    request = {"trial": "blocks:measured_plan", "given": {"question": question}, "cwd": Path.cwd()}
    source = read_text(student, verbatim=True)  # Cleaning would change its string literals.
    with blaming(student):
        source = source if parsed(source) else clean(source)
    request |= {"main": main, "home": main.parent, "source": source}
    with scratch_folder() as scratch:
        limits = Limits(time_limit, MEGABYTES)
        run = run_request(request | {"idle_seconds": time_limit}, scratch, limits, kept=MAX_OUTPUT)
    print(run.output, end="")
    expanded, seconds, calls = run.last("effort") or (0, time_limit, 0)
    if failure := run.failure:
        if failure.kind in ("crash", "syntax", "python2") or "does not define" in failure.text:
            raise InputError(failure.text, file=str(student))
        return Attempt(Statistics(None, expanded, seconds), None, failure.text, calls)
    plan = [Move(*move) for move in run.last("plan")]
    fault, figures = first_fault(task, plan), Statistics(len(plan), expanded, seconds)
    return Attempt(figures, plan, str(fault) if fault else None, calls)


def report(label: str, problem: CourseProblem, yours: Attempt, whose: str = "Yours") -> str:
    """Format a task, the reference's and the student's statistics, and the verdict."""
    return "\n".join(
        [
            f"{label}: {problem.task}",
            f"Reference | {problem.reference}",
            f"{whose:9} | {yours.figures}",
            f"Check     | {verdict(problem, yours)}; heuristic calls: {yours.heuristic_calls}",
        ]
    )


def excess(problem: CourseProblem, yours: Attempt) -> int:
    """Count the moves by which a plan is longer than the reference."""
    return (yours.figures.length or 0) - (problem.reference.length or 0)


def verdict(problem: CourseProblem, yours: Attempt) -> str:
    """Say whether the student's plan is valid, and how its length compares with the reference."""
    if yours.fault:
        return f"no valid plan: {yours.fault}"
    if extra := excess(problem, yours):
        return f"valid, but {abs(extra)} {'longer' if extra > 0 else 'shorter'} than the reference"
    return "valid and optimal"
