"""Grading `student.py` by the course's rubric.

For each number of blocks there is a point if every plan is valid, and another if every plan is
shortest and the search is not seen to break A*'s rules. Plans are replayed here.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import repeat
from pathlib import Path
from typing import Any, TypeAlias

from gofai.batch import seeds
from gofai.blocks import BlocksProblem, Stacks, Task, first_fault, parse_task, random_task
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Job, Part, first_loss, grade_of
from gofai.course.grading.rubrics import traps
from gofai.course.grading.rubrics.expansions import verdict_of
from gofai.course.grading.rubrics.heuristic import estimates_in, search_notes
from gofai.course.grading.rubrics.series import Request, run_each
from gofai.course.grading.rubrics.traps import DECOY, DETOUR, FIRST_WORLD
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import InputError, excerpt
from gofai.search import solve
from gofai.text import load

Problems: TypeAlias = Mapping[int, Sequence[Task]]  # By the number of blocks.

EXPECTED = Expected("student.py", r"\bclass AStar\b")
SIZES = range(5, 10)
AUDITED_SIZE = 5  # Every state is tried against goals of this size: there are 501.
AUDITED_GOALS = 3
UNOBSERVED = "its search cannot be observed through get_neighbors, so only its plans are marked"


def seeded_problems(count: int, *, seed: int = 0) -> Problems:
    """Draw `count` random tasks for each number of blocks that is graded."""
    return {
        size: [random_task(size, seed=each + size) for each in seeds(seed, count)] for size in SIZES
    }


def read_problems(folder: Path) -> Problems:
    """Read the course's files, N/PID. The lengths that they state are not used."""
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
def shortest_path(task: Task) -> list[Stacks]:
    """List the states along a shortest plan."""
    problem = BlocksProblem(task, forced=True)
    return solve(problem, "astar", heuristic=problem.heuristics["deadlock"]).states or []


def assignment(problems: Problems, *, with_traps: bool) -> Assignment:
    """Make the Blocks World assignment. `with_traps` adds tasks that expose common faults."""
    work = partial(Job("grade", grade, with_traps=with_traps), problems)
    heuristics = "blocks/heuristics.py", "blocks/problem.py", "blocks/deadlocks.py"
    shipped = "course/student.py", *heuristics, "search/algorithms.py", "search/frontier.py"
    return Assignment(EXPECTED, work, (starter("blocks"),), shipped)


@dataclass(frozen=True)
class Plans:
    """The problems of one size, and the run that was asked for their plans."""

    tasks: Sequence[Task]
    run: Run

    def given(self) -> Iterator[tuple[Task, Any]]:
        """Pair each task with the plan that the student's code returned for it."""
        return zip(self.tasks, self.run.all("plan"), strict=False)

    def without_seeded_time_out(self, fixed: Sequence[Task]) -> "Plans":
        """Ignore a time-out on a seeded problem, and drop the problems from that one on."""
        if self.run.timed_out and 0 < len(fixed) <= (solved := len(self.run.all("plan"))):
            return Plans(self.tasks[:solved], replace(self.run, failure=None))
        return self

    def too_long(self) -> tuple[Task, int] | None:
        """Find the first problem with a valid plan that is not shortest, and that plan's length."""
        for task, plan in self.given():
            if not fault_in(plan, task) and len(plan) > least_moves(task):
                return task, len(plan)
        return None


def grade(problems: Problems, limits: Limits, submission: Submission, *, with_traps: bool) -> Grade:
    """Audit the heuristic, ask for the plans of each size, and check the search's order."""
    known = true_costs(tuple(task for some in problems.values() for task in some))
    asked = run(submission, "blocks:estimates", limits, questions=questions(known))
    values = estimates_in(asked, len(known))
    flaws = heuristic_flaws(asked, values, known)
    fixed = {size: traps.traps(size) if with_traps else [] for size in problems}
    tasks = {size: [*fixed[size], *problems[size]] for size in problems}
    requests: list[Request] = [
        ("blocks:plans", {"questions": questions(some), "watched": len(fixed[size] or some)})
        for size, some in tasks.items()
    ]
    timed_parts = max(map(len, tasks.values()))
    tried = run_each(submission, limits, [*requests, detour_request()], timed_parts=timed_parts)
    if not is_loaded(asked):  # A file that cannot even be loaded fails whatever the problem.
        tried = repeat(asked)
    sizes = {
        size: Plans(tasks[size], next(tried)).without_seeded_time_out(fixed[size])
        for size in problems
    }
    order_fault, notes = order_of_search(sizes.values())
    if with_traps and not (order_fault or notes):
        order_fault = ignored_path(next(tried))
    is_wrong = bool(values and flaws) or any(plans.too_long() for plans in sizes.values())
    retry = with_traps and is_wrong and not order_fault
    longer = longer_plans(sizes, limits, submission, retry=retry)
    marks = []
    for size, plans in sizes.items():
        marks.append(Part(f"N={size} valid", 1).judged(judge_valid, plans))
        optimal = Part(f"N={size} optimal", 1)
        marks.append(optimal.judged(judge_optimal, plans, longer.get(size), order_fault))
    is_invalid = not all(mark.is_full for mark in marks[::2])
    kinds = {"invalid": is_invalid, "suboptimal": longer, "method": order_fault, "heuristic": flaws}
    flaw = next((kind for kind, found in kinds.items() if found), None)
    runs = [plans.run for plans in sizes.values()]
    if is_loaded(asked) and asked.failure and asked.failure.kind not in ("time", "answer"):
        runs.append(asked)  # The audit may reach a state that no search did.
    notes += [*flaws, *search_notes(asked, values, known.values())]
    summary = first_loss(marks, "every plan is optimal")
    return grade_of(submission, marks, runs, summary, flaw=flaw, notes=notes)


@cache
def detour_request() -> Request:
    """Make a trial whose heuristic exposes a search that ignores a cheaper path to a world.

    Under the student's own heuristic, that mistake shows only by luck.
    """
    to_goal, to_decoy = costs_to(DETOUR.goal), costs_to(DECOY)
    h = [(list(world), min(cost, 1 + to_decoy[world])) for world, cost in to_goal.items()]
    return "blocks:guided_plan", {"question": questions([DETOUR])[0], "estimates": h}


def ignored_path(tried: Run) -> str:
    """Describe how the `detour_request` run ignored a cheaper path, or return "" if it did not."""
    # A search that prunes by its own heuristic may rightly never come to the first world.
    had_the_path = FIRST_WORLD in map(Stacks, tried.last("expanded") or [])
    if not (had_the_path and (longer := Plans([DETOUR], tried).too_long())):
        return ""
    h_text = f"h = min(h*, 1 + the moves to {DECOY})"
    return (
        f"ignores a cheaper path to a world that it has reached: with the consistent {h_text}, it"
        f" takes {longer[1]} moves where {least_moves(DETOUR)} will do, on {DETOUR}"
    )


@cache
def costs_to(goal: Stacks) -> dict[Stacks, int]:
    """Find the fewest moves to a goal from every world, given that every move can be undone."""
    costs = {goal: 0}
    for world in (queue := [goal]):
        for child in map(world.after, world.moves()):
            if child not in costs:
                costs[child] = costs[world] + 1
                queue.append(child)
    return costs


def is_loaded(tried: Run) -> bool:
    """Tell whether the student's file was imported without a failure."""
    return bool(tried.last("loaded"))


def questions(tasks: Iterable[Task]) -> list[tuple[int, str, str]]:
    """Convert each task to (number of blocks, start, goal), to send to the student's process."""
    return [(task.size, str(task.start), str(task.goal)) for task in tasks]


def least_moves(task: Task) -> int:
    """Return the length of a shortest plan for a task."""
    return len(shortest_path(task)) - 1


def judge_valid(plans: Plans) -> str:
    """Raise `WrongAnswer` unless every task got a valid plan. Return a comment."""
    for task, plan in plans.given():
        if fault := fault_in(plan, task):
            raise WrongAnswer(f"{fault}, on {task}")
    if unsolved := plans.tasks[len(plans.run.all("plan")) :]:
        where = f", on {unsolved[0]}" if is_loaded(plans.run) else ""
        raise WrongAnswer(plans.run.failure_or("gives no plan") + where)
    return f"all {len(plans.tasks)} plans are valid"


def judge_optimal(plans: Plans, longer: tuple[Task, int] | None, order_fault: str) -> str:
    """Raise `WrongAnswer` if a plan is invalid or too long, or the search broke A*'s order."""
    judge_valid(plans)
    if longer:
        task, moves = longer
        raise WrongAnswer(f"takes {moves} moves where {least_moves(task)} will do, on {task}")
    if order_fault:
        raise WrongAnswer(order_fault)
    return f"all {len(plans.tasks)} plans are optimal"


def order_of_search(sizes: Iterable[Plans]) -> tuple[str, list[str]]:
    """Describe the first break of A*'s order, or give "". Add a note if no search was observed."""
    verdicts = []
    for plans in sizes:
        for task, log in zip(plans.tasks, plans.run.all("log"), strict=False):
            verdicts.append(verdict := verdict_of(task, log))
            if verdict and not verdict.valid:
                return f"is not A* under its own heuristic: {verdict.reason}, on {task}", []
    return "", [UNOBSERVED] if verdicts and not any(verdicts) else []


def longer_plans(
    sizes: Mapping[int, Plans], limits: Limits, submission: Submission, *, retry: bool
) -> dict[int, tuple[Task, int]]:
    """Find, for each size where there is one, a problem whose plan is too long.

    With `retry`, a program that is known to be wrong gets more problems at each size it passed:
    those it failed at smaller sizes, and a fixed set. Only a long plan counts against it there.
    """
    found: dict[int, tuple[Task, int]] = {}
    for size, plans in sizes.items():
        if retry and not plans.too_long() and not plans.run.failure:
            tasks = [
                *(traps.padded(task, size) for task, _ in found.values()),
                *traps.retry_tasks(size),
            ]
            lengths = list(map(least_moves, tasks))
            given: dict[str, Any] = {"questions": questions(tasks), "lengths": lengths}
            plans = Plans(tasks, run(submission, "blocks:plans_until_wrong", limits, **given))
        if longer := plans.too_long():
            found[size] = longer
    return found


def fault_in(plan: object, task: Task) -> str:
    """Say why a plan is not valid, if it is not."""

    def is_move(move: object) -> bool:
        return isinstance(move, list) and [type(block) for block in move] == [int, int]

    if not isinstance(plan, list) or not all(map(is_move, plan)):
        return f"gives {excerpt(plan)}, not a list of (what, where) numbers"
    fault = first_fault(task, plan)
    return f"invalid plan: {fault}" if fault else ""


@cache
def true_costs(tasks: tuple[Task, ...]) -> dict[Task, float]:
    """Find h* for every state of a few small tasks, and along a shortest plan for each task."""
    costs: dict[Task, float] = {}
    for task in [task for task in tasks if task.size == AUDITED_SIZE][:AUDITED_GOALS]:
        costs |= {Task(world, task.goal): cost for world, cost in costs_to(task.goal).items()}
    for task in tasks:
        for moves_left, state in enumerate(reversed(shortest_path(task))):
            costs[Task(state, task.goal)] = moves_left
    return costs


def heuristic_flaws(
    asked: Run, values: list[float] | None, known: Mapping[Task, float]
) -> list[str]:
    """Describe the overestimate nearest its goal, which is the easiest to check by hand."""
    if values is None:
        fault = asked.failure if is_loaded(asked) else None
        return [f"the heuristic could not be checked: {fault.text}"] if fault else []
    too_high = [(task, h) for task, h in zip(known, values, strict=True) if h > known[task] + 1e-9]
    if not too_high:
        return []
    task, h = min(too_high, key=lambda found: known[found[0]])
    return [f"the heuristic overestimates at {task}: h = {h:g}, but h* = {known[task]:g}"]
