"""`gofai search solve`"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeAlias

import typer

from gofai import search
from gofai.batch import run_batch, stable_name
from gofai.catalog import Posed, picture
from gofai.cli.options import BatchOptions, Json
from gofai.cli.search.figures import FigureOptions
from gofai.cli.search.problems import (
    Limits,
    ProblemName,
    ProblemOptions,
    Question,
    print_record,
    questions,
)
from gofai.cli.search.trace import MAX_LISTED, Tracer
from gofai.cli.terminal import tracked
from gofai.drawing import save_figure
from gofai.errors import InputError
from gofai.search import ALGORITHMS, Event, Graph, Result, SearchTree, Status
from gofai.search.family import algorithm_named

Watch: TypeAlias = Callable[[Event], None]

NO_PLAN = {
    Status.UNSOLVABLE: "No solution: everything that can be reached was searched.",
    Status.CUTOFF: "No solution within the depth limit. Raise --depth to look further.",
    Status.LIMIT: "Stopped before an answer. Raise --limit, --time-limit or --memory-limit.",
}


def solve(
    problem: ProblemName = "mission",
    source: ProblemOptions = ProblemOptions(),
    algorithm: Annotated[
        str, typer.Option(metavar="A", help=f"{', '.join(ALGORITHMS)}.")
    ] = "astar",
    trace: Annotated[
        bool, typer.Option("--trace", help="Print every step, and the frontier.")
    ] = False,
    alphabetical: Annotated[
        bool,
        typer.Option("--alphabetical", help="Take children and ties in the order of their names."),
    ] = False,
    drawing: FigureOptions = FigureOptions(),
    limits: Limits = Limits(),
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Find a plan with one algorithm."""
    algorithm_named(algorithm)
    if trace and batch != BatchOptions():
        raise InputError("--trace prints as it goes: leave out --jobs, --scheduler and --results")
    asked = questions(problem, source)
    options = limits._asdict() | ({"alphabetical": True} if alphabetical else {})
    watcher = partial(Tracer, name=algorithm, options=options, as_json=as_json) if trace else None
    work = partial(answer, algorithm=algorithm, options=options, watcher=watcher)
    if drawing != FigureOptions():
        drawing.check(is_batch=len(asked) > 1 or batch != BatchOptions())
        work = partial(work, drawing=drawing)
    records = run_batch(work, asked, **batch._asdict())
    for record in tracked(records, "Searching", len(asked)):
        print_record(record, as_json, spaced=len(asked) > 1)


@stable_name("answer")
def answer(
    question: Question,
    *,
    algorithm: str,
    options: dict[str, Any],
    watcher: Callable[[Posed], Watch] | None,
    drawing: FigureOptions = FigureOptions(),
) -> dict[str, object]:
    """Solve one problem. Return its values for JSON, and a `report` for a person to read."""
    with question.posed() as posed:
        watch = watcher(posed) if watcher else None
        tree = SearchTree(algorithm, step=drawing.step, describe=posed.describe)
        if drawing.shows_tree:
            watch = tree.watch if watch is None else both(watch, tree.watch)
        result = search.solve(
            posed.problem, algorithm, heuristic=posed.heuristic, watch=watch, **options
        )
        heuristic = posed.heuristic_name if ALGORITHMS[algorithm].informed else None
        if drawing.output:
            figure = tree if drawing.shows_tree else drawing.figure(posed, result, heuristic)
            save_figure(figure, drawing.output)
        text = report(posed, result, heuristic)
        order = result.order and list(map(posed.describe, result.order))
        return {**result.as_dict(), "order": order, "heuristic": heuristic, "report": text}


def both(first: Watch, second: Watch) -> Watch:
    """Combine two event watchers into one that calls each in turn."""

    def watch(event: Event) -> None:
        first(event)
        second(event)

    return watch


def report(posed: Posed, result: Result[Any, Any], heuristic: str | None) -> str:
    """Write a search's result for a person: the picture, the plan, its cost and the node counts."""
    algorithm = ALGORITHMS[result.algorithm]
    method = algorithm.title + (f" with the heuristic {heuristic}" if heuristic else "")
    lines = [picture(posed.shown, result.plan), "", f"{method} (guarantee: {algorithm.guarantee})"]
    if result.plan is None:
        lines.append(NO_PLAN[result.status])
        if result.status is Status.UNSOLVABLE and hasattr(posed.problem, "score"):
            lines.append(f"No end scores {posed.problem.score}. Ask for less with --goal SCORE.")
    else:
        lines.append(f"Plan: {', '.join(map(str, result.plan)) or 'the start is a goal'}")
        lines.append(f"Cost {result.cost:.10g}, actions {result.depth:,}")
    if result.order and isinstance(posed.shown, Graph) and len(result.order) <= MAX_LISTED:
        lines.append(f"Order: {', '.join(result.order)}")
    branching = f", b* {result.branching:.3f}" if result.branching else ""
    lines.append(
        f"Expanded {result.expanded:,}, generated {result.generated:,}, "
        f"rejected {result.rejected:,}, skipped {result.skipped:,}, "
        f"peak frontier {result.peak_frontier:,}{branching}, {result.seconds:.3f} s"
    )
    return "\n".join(lines)
