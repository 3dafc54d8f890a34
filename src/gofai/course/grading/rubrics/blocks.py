"""Grading `student.py` by the course's rubric.

For each number of blocks there is a point if every plan is valid, and another if every plan is
shortest. The submission only gives plans: they are replayed here, and the optimum is found here.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TypeAlias

from gofai.batch import seeds
from gofai.blocks import BlocksProblem, Stacks, Task, first_fault, parse_task, random_task
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Part, grade_of, grader
from gofai.course.grading.rubrics.estimates import estimates_in, search_notes
from gofai.course.grading.rubrics.traps import padded, reserve, traps
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import InputError, excerpt
from gofai.search import audit, solve, zero
from gofai.text import load

Problems: TypeAlias = Mapping[int, Sequence[Task]]  # By the number of blocks.

EXPECTED = Expected("student.py", r"\bclass AStar\b")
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


def assignment(problems: Problems, *, with_traps: bool) -> Assignment:
    work = grade_with_traps if with_traps else grade
    heuristics = "blocks/heuristics.py", "blocks/problem.py", "blocks/deadlocks.py"
    shipped = "course/student.py", *heuristics, "search/algorithms.py", "search/frontier.py"
    return Assignment(EXPECTED, partial(work, problems), (starter("blocks"),), shipped)


@dataclass(frozen=True)
class Verdict:
    """How the problems of one size went, up to the first plan that is not valid."""

    run: Run
    solved: int = 0
    invalid: str = ""
    longer: str = ""  # What is wrong with the first plan that is too long,
    exposing: Task | None = None  # and its problem.


@grader("grade")
def grade_with_traps(problems: Problems, limits: Limits, submission: Submission) -> Grade:
    return marked(problems, limits, submission, with_traps=True)


@grader("grade")
def grade(problems: Problems, limits: Limits, submission: Submission) -> Grade:
    return marked(problems, limits, submission)


def marked(
    problems: Problems, limits: Limits, submission: Submission, *, with_traps: bool = False
) -> Grade:
    known = true_costs(tuple(task for tasks in problems.values() for task in tasks))
    asked = run(submission, "blocks:estimates", limits, questions=questions(known))
    values = estimates_in(asked, len(known))
    flaws = heuristic_flaws(asked, values, known)
    verdicts = {}
    for size, drawn in problems.items():
        tasks = [*(traps(size) if with_traps else []), *drawn]
        tried = asked  # One that cannot even be imported fails whatever the problem.
        if asked.last("loaded"):
            tried = run(
                submission, "blocks:plans", limits, laps=len(tasks), questions=questions(tasks)
            )
        verdicts[size] = judge(tried, tasks)
    if with_traps and ((values and flaws) or any(v.longer for v in verdicts.values())):
        retry_lucky_sizes(submission, limits, verdicts)
    marks = [
        Part(f"N={size} {name}", 1).mark(not fault, fault or f"all {v.solved} plans are {name}")
        for size, v in verdicts.items()
        for name, fault in (("valid", v.invalid), ("optimal", v.invalid or v.longer))
    ]
    summary, flaw = "every plan is optimal", "heuristic" if flaws else None
    for size, verdict in reversed(verdicts.items()):
        if reason := verdict.invalid or verdict.longer:
            summary = f"N={size}: {reason}" if asked.last("loaded") else reason
            flaw = "invalid" if verdict.invalid else "suboptimal"
    notes = [*flaws, *search_notes(asked, values, known.values())]
    runs = [verdict.run for verdict in verdicts.values()]
    if asked.last("loaded") and asked.failure and asked.failure.kind == "crash":
        runs.append(asked)  # The audit may reach a state that no search did.
    return grade_of(submission, marks, runs, summary, flaw=flaw, notes=notes)


def questions(tasks: Iterable[Task]) -> list[tuple[int, str, str]]:
    return [(task.size, str(task.start), str(task.goal)) for task in tasks]


def judge(tried: Run, tasks: Sequence[Task]) -> Verdict:
    verdict, plans = Verdict(tried), tried.all("plan")
    for task, plan in zip(tasks, plans, strict=False):
        if invalid := fault_in(plan, task):
            return replace(verdict, invalid=f"{invalid}, on {task}")
        if len(plan) > (least := len(shortest_way(task)) - 1) and not verdict.longer:
            longer = f"takes {len(plan)} moves where {least} will do, on {task}"
            verdict = replace(verdict, longer=longer, exposing=task)
    if len(plans) < len(tasks):
        where = f", on {tasks[len(plans)]}" if tried.last("loaded") else ""
        return replace(verdict, invalid=tried.failure_or("gives no plan") + where)
    return replace(verdict, solved=len(tasks))


def retry_lucky_sizes(submission: Submission, limits: Limits, verdicts: dict[int, Verdict]) -> None:
    """Give a program that is known to be wrong more problems, at each size where it has been lucky.

    They do not depend on the seed. Only a plan that is too long counts against it here.
    """
    exposing: list[Task] = []
    for size, verdict in verdicts.items():
        if not (verdict.invalid or verdict.longer):
            tasks = [*(padded(task, size) for task in exposing), *reserve(size)]
            lengths = [len(shortest_way(task)) - 1 for task in tasks]
            trial, asked = "blocks:plans_until_wrong", questions(tasks)
            found = judge(run(submission, trial, limits, questions=asked, lengths=lengths), tasks)
            verdict = replace(verdict, longer=found.longer, exposing=found.exposing)
            verdicts[size] = verdict
        exposing += [verdict.exposing] if verdict.exposing else []


def fault_in(plan: object, task: Task) -> str:
    def is_move(move: object) -> bool:
        return isinstance(move, list) and [type(block) for block in move] == [int, int]

    if not isinstance(plan, list) or not all(map(is_move, plan)):
        return f"gives {excerpt(plan)}, not a list of (what, where) numbers"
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


def heuristic_flaws(
    asked: Run, values: list[float] | None, known: Mapping[Task, float]
) -> list[str]:
    """The overestimate nearest its goal, which is the easiest to check by hand."""
    if values is None:
        fault = asked.failure if asked.last("loaded") else None
        return [f"the heuristic could not be checked: {fault.text}"] if fault else []
    too_high = [(task, h) for task, h in zip(known, values, strict=True) if h > known[task] + 1e-9]
    if not too_high:
        return []
    task, h = min(too_high, key=lambda found: known[found[0]])
    return [f"the heuristic overestimates at {task}: h = {h:g}, but h* = {known[task]:g}"]
