"""`gofai blocks solve`."""

import textwrap
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai import blocks
from gofai.batch import run_batch, stable_name
from gofai.blocks import EXAMPLE, Task
from gofai.blocks.pddl import PddlTask
from gofai.blocks.picture import WIDTH, draw
from gofai.blocks.solution import Bounds, Solution, Stop
from gofai.cli.batches import save
from gofai.cli.blocks.tasks import DomainFile, Source, read_tasks
from gofai.cli.options import BatchOptions, Json, TimeLimit, output
from gofai.cli.terminal import is_batch, print_json, progress, tracked
from gofai.drawing import svg_of
from gofai.drawing.exporting import PICTURE_FORMATS, converted
from gofai.errors import InputError
from gofai.files import extension

REASONS_SHOWN = 8
PLAN_FILE = "Save the plan: drawn for .svg, .png or .pdf; else as text, for PDDL as VAL reads it."


class Method(StrEnum):
    exact = "exact"
    astar = "astar"
    greedy = "greedy"


class Heuristic(StrEnum):
    deadlock = "deadlock"
    misplaced = "misplaced"
    support = "support"
    zero = "zero"


def solve(
    source: Source = None,
    method: Annotated[
        Method, typer.Option(help="By deadlocks and MaxSAT, by A*, or at once with no proof.")
    ] = Method.exact,
    heuristic: Annotated[Heuristic, typer.Option(help="For astar.")] = Heuristic.deadlock,
    all_moves: Annotated[
        bool, typer.Option("--all-moves", help="For astar: try every move, not only forced ones.")
    ] = False,
    domain: DomainFile = None,
    format: Annotated[
        str | None, typer.Option(metavar="F", help="Read TASK as this: arrow, json or pddl.")
    ] = None,
    plan_file: Annotated[Path | None, output("--output", "-o", help=PLAN_FILE)] = None,
    why: Annotated[
        bool, typer.Option("--why", help="Show every deadlock, not only the first few.")
    ] = False,
    time_limit: TimeLimit = 60,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Find a shortest plan, and say why none is shorter.

    At the time limit, which is for each task, or on Ctrl-C, it gives the best plan so far.
    """
    tasks = read_tasks(source, domain, format)
    solver = partial(
        blocks.solve,
        method=method.value,
        heuristic=heuristic.value,
        forced=not all_moves,
        time_limit=time_limit,
    )
    if len(tasks) > 1 or is_batch(source) or batch.results or batch.scheduler:
        if plan_file:
            raise InputError("--output saves the plan of one task: for a batch, use --results")
        work = partial(record_of, solver)
        records = run_batch(work, tasks, **batch._asdict())
        for number, record in enumerate(tracked(records, "Solving", len(tasks)), 1):
            if as_json:
                print_json(record)
            else:
                print(f"{number:>4}. {summary(record)}", flush=True)
        return
    solution = solve_with_progress(solver, tasks[0])
    if plan_file:
        ending = extension(plan_file)
        is_figure = ending in PICTURE_FORMATS
        content = converted(svg_of(solution) or "", ending) if is_figure else solution.plan_text()
        save(plan_file, content, whole=solution.stopped is not Stop.INTERRUPT)
    if as_json:
        print_json(solution.as_dict())
    else:
        show(solution, why)


@stable_name("record_of")
def record_of(solver: Callable[[Task], Solution], task: Task) -> dict[str, object]:
    """Solve a task, and return the solution as JSON values."""
    solution = solver(task)
    if solution.stopped is Stop.INTERRUPT:
        raise KeyboardInterrupt  # It ends the batch, and a resumed one does this task afresh.
    return solution.as_dict()


def solve_with_progress(solver: Callable[..., Solution], task: Task) -> Solution:
    """Solve, with a bar for how much of the gap between the bounds has closed."""
    gaps = []
    with progress("Closing the gap between plan and bound", 1) as report:

        def watch(bounds: Bounds) -> None:
            gaps.append(bounds.upper - bounds.lower)
            report(1 - gaps[-1] / max(gaps[0], 1))

        return solver(task, watch=watch)


def summary(record: dict[str, Any]) -> str:
    """Summarise a solution in a line: its length, whether it is proven shortest, and the time."""
    proof = "shortest" if record["optimal"] else f"at least {record['lower_bound']:,} needed"
    return f"length {record['length']:,} ({proof}), {record['seconds']:.2f} s"


def show(solution: Solution, why: bool = False) -> None:
    """Print a plan, why no shorter one exists if that is proven, and the effort it took."""
    task = solution.task
    if isinstance(task, PddlTask):
        actions = task.actions(solution.plan)
        print(draw(task.start, task.goal), "", *actions, "", sep="\n")
        print(f"Actions: {len(actions):,}. That is {solution.verdict()}.")
    else:
        print(f"{solution}.")
    if solution.optimal and solution.plan:
        show_reasons(solution, why)
    effort = "" if solution.expanded is None else f", {solution.expanded:,} expanded"
    stopped = f", stopped by the {solution.stopped}" if solution.stopped else ""
    print(f"Method: {solution.method}{effort}, {solution.seconds:.3f} s{stopped}.")


def show_reasons(solution: Solution, every: bool) -> None:
    """Print why a plan is shortest: the misplaced blocks, and a few deadlocks or `every` one."""
    twice = len(solution.twice)
    more = f"Deadlocks make {twice:,} of them move twice" if twice else "Each moves once"
    print(f"Blocks out of position: {solution.length - twice:,}. {more}.")
    deadlocks = sorted(solution.deadlocks, key=lambda deadlock: len(deadlock.waits) == 1)
    for deadlock in deadlocks if every else deadlocks[:REASONS_SHOWN]:
        reason = f"  {deadlock.block} moves twice: {deadlock}."
        print(textwrap.fill(reason, WIDTH, subsequent_indent="    "))
    if not every and len(deadlocks) > REASONS_SHOWN:
        print(f"  ... and {len(deadlocks) - REASONS_SHOWN:,} more, which --why shows.")


def demo() -> None:
    """Print a shortest plan for the built-in example, for `gofai demo`."""
    print(f"A shortest plan for {EXAMPLE}\n")
    show(blocks.solve(EXAMPLE))
