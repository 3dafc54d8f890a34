"""Grading `student.py` by the course's rubric.

For each number of blocks there is a point if every plan is valid, and another if every plan is
shortest. The submission only gives plans: they are replayed here, and the optimum is found here.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from gofai.batch import seeds, stable_name
from gofai.blocks import BlocksProblem, Stacks, Task, first_fault, parse_task, random_task
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Grade, Mark, estimates_in, grade_of
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.errors import InputError
from gofai.search import audit, solve, zero
from gofai.text import load

Problems: TypeAlias = Mapping[int, Sequence[Task]]  # By the number of blocks.

EXPECTED = Expected("student.py", rb"\bclass AStar\b")
SIZES = range(5, 10)
AUDITED_SIZE = 5  # Every state is tried against goals of this size: there are 501.
AUDITED_GOALS = 3


def seeded_problems(count: int, *, seed: int = 0) -> Problems:
    return {
        size: [random_task(size, seed=each + size) for each in seeds(seed, count)] for size in SIZES
    }


def read_problems(folder: Path) -> Problems:
    """The course's files, N/PID. The lengths that they state are not used."""
    if (folder / "problems").is_dir():
        folder /= "problems"
    problems: dict[int, list[Task]] = {}
    for size in SIZES:
        files = [path for path in folder.glob(f"{size}/*") if path.name.isdecimal()]
        for path in sorted(files, key=lambda path: int(path.name)):
            task = load(path, parse_task)
            if set(task.start.blocks) != set(range(1, size + 1)):
                raise InputError(f"the blocks must be the numbers 1 to {size}", file=str(path))
            problems.setdefault(size, []).append(task)
    if not problems:
        raise InputError("holds no problems: they are files such as 5/0 and 9/2", file=str(folder))
    return problems


@cache
def shortest_way(task: Task) -> list[Stacks]:
    """The configurations along a shortest plan."""
    problem = BlocksProblem(task, forced=True)
    return solve(problem, "astar", heuristic=problem.heuristics["deadlock"]).states or []


@stable_name("grade")
def grade(problems: Problems, limits: Limits, submission: Submission) -> Grade:
    known = true_costs(tuple(task for tasks in problems.values() for task in tasks))
    questions = [(task.size, str(task.start), str(task.goal)) for task in known]
    asked = run(submission, "blocks:estimates", limits, questions=questions)
    runs, marks = [], []
    for size, tasks in problems.items():
        if asked.last("loaded"):
            tried, invalid, longer = try_tasks(submission, tasks, limits)
        else:  # It cannot even be imported, whatever the problem.
            tried, invalid, longer = [asked], asked.failure.text if asked.failure else "no plan", ""
        runs += tried
        for name, fault in ("valid", invalid), ("optimal", invalid or longer):
            reason = fault or f"all {len(tasks)} plans are {name}"
            marks.append(Mark(f"N={size} {name}", 0 if fault else 1, 1, reason))
    notes = heuristic_notes(asked, known)
    lost = next((mark for mark in marks if not mark.score), None)
    if lost is None:
        flaw = "heuristic" if notes else None
        return grade_of(submission, marks, runs, "every plan is optimal", flaw=flaw, notes=notes)
    size_lost, flaw = lost.name.split()
    summary = f"{size_lost}: {lost.reason}" if asked.last("loaded") else lost.reason
    flaw = "invalid" if flaw == "valid" else "suboptimal"
    return grade_of(submission, marks, runs, summary, flaw=flaw, notes=notes)


def try_tasks(
    submission: Submission, tasks: Iterable[Task], limits: Limits
) -> tuple[list[Run], str, str]:
    """The runs up to the first invalid plan; what is wrong with it; and the first plan too long."""
    runs, longer = [], ""
    for task in tasks:
        given = {"size": task.size, "start": str(task.start), "goal": str(task.goal)}
        runs.append(answer := run(submission, "blocks:plan", limits, **given))
        if (
            invalid := answer.failure.text
            if answer.failure
            else fault_in(answer.last("plan"), task)
        ):
            return runs, f"{invalid}, on {task}", longer
        length, least = len(answer.last("plan")), len(shortest_way(task)) - 1
        if length > least:
            longer = longer or f"takes {length} moves where {least} will do, on {task}"
    return runs, "", longer


def fault_in(plan: object, task: Task) -> str:
    def is_move(move: object) -> bool:
        return isinstance(move, list) and [type(block) for block in move] == [int, int]

    if not isinstance(plan, list) or not all(map(is_move, plan)):
        return "gives no plan"
    fault = first_fault(task, plan)
    return f"invalid plan: {fault}" if fault else ""


@cache
def true_costs(tasks: tuple[Task, ...]) -> dict[Task, float]:
    """h* for every state of a few small tasks, and along a shortest plan for each task."""
    costs: dict[Task, float] = {}
    for task in [task for task in tasks if task.size == AUDITED_SIZE][:AUDITED_GOALS]:
        for state, _, h_star in audit(BlocksProblem(task), zero).estimates:
            costs[Task(state, task.goal)] = h_star
    for task in tasks:
        for moves_left, state in enumerate(reversed(shortest_way(task))):
            costs[Task(state, task.goal)] = moves_left
    return costs


def heuristic_notes(asked: Run, known: Mapping[Task, float]) -> list[str]:
    """The overestimate nearest its goal, which is the easiest to check by hand."""
    values = estimates_in(asked, len(known))
    if values is None:
        fault = asked.failure if asked.last("loaded") else None
        return [f"the heuristic could not be checked: {fault.text}"] if fault else []
    too_high = [(task, h) for task, h in zip(known, values, strict=True) if h > known[task] + 1e-9]
    if not too_high:
        return []
    task, h = min(too_high, key=lambda found: known[found[0]])
    return [f"the heuristic overestimates at {task}: h = {h:g}, but h* = {known[task]:g}"]
