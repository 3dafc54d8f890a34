"""`gofai search solve`"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeAlias

import typer

from gofai import search
from gofai.batch import run_batch, stable_name
from gofai.catalog import Posed, picture
from gofai.cli.options import Jobs, Json, Results, Scheduler, TimeLimit
from gofai.cli.search.problems import (
    MEMORY_LIMIT,
    Depth,
    Estimates,
    Format,
    Goal,
    HeuristicName,
    Limit,
    MemoryLimit,
    ProblemFile,
    ProblemName,
    Question,
    Start,
    Weight,
    print_record,
    questions,
)
from gofai.cli.terminal import print_json, tracked
from gofai.errors import InputError
from gofai.search import ALGORITHMS, Event, Kind, Result, Status
from gofai.search.event import GENERATED
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT, algorithm_named
from gofai.search.result import finite, plain

Watch: TypeAlias = Callable[[Event], None]

NO_PLAN = {
    Status.UNSOLVABLE: "No solution: everything that can be reached was searched.",
    Status.CUTOFF: "No solution within the depth limit. Raise --depth to look further.",
    Status.LIMIT: "Stopped before an answer. Raise --limit, --time-limit or --memory-limit.",
}


def solve(
    problem: ProblemName = "mission",
    file: ProblemFile = None,
    algorithm: Annotated[
        str, typer.Option("--algorithm", metavar="A", help=f"{', '.join(ALGORITHMS)}.")
    ] = "astar",
    heuristic: HeuristicName = None,
    trace: Annotated[bool, typer.Option("--trace", help="Print every step.")] = False,
    limit: Limit = None,
    time_limit: TimeLimit = 30,
    memory_limit: MemoryLimit = MEMORY_LIMIT,
    depth: Depth = DEFAULT_DEPTH,
    weight: Weight = DEFAULT_WEIGHT,
    start: Start = None,
    goal: Goal = None,
    estimates: Estimates = None,
    format: Format = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    as_json: Json = False,
) -> None:
    """Find a plan with one algorithm."""
    algorithm_named(algorithm)
    if trace and (jobs > 1 or scheduler or results):
        raise InputError("--trace prints as it goes: leave out --jobs, --scheduler and --results")
    asked = questions(problem, file, heuristic, start, goal, format, estimates)
    options = {"limit": limit, "time_limit": time_limit, "memory_limit": memory_limit}
    options |= {"depth": depth, "weight": weight}
    watcher = partial(tracer, name=algorithm, as_json=as_json) if trace else None
    work = partial(answer, algorithm=algorithm, options=options, watcher=watcher)
    records = run_batch(work, asked, jobs=jobs, scheduler=scheduler, results=results)
    for record in tracked(records, "Searching", len(asked)):
        print_record(record, as_json, spaced=len(asked) > 1)


@stable_name("answer")
def answer(
    question: Question,
    *,
    algorithm: str,
    options: dict[str, Any],
    watcher: Callable[[Posed], Watch] | None,
) -> dict[str, object]:
    with question.posed() as posed:
        watch = watcher(posed) if watcher else None
        result = search.solve(
            posed.problem, algorithm, heuristic=posed.heuristic, watch=watch, **options
        )
        heuristic = posed.heuristic_name if ALGORITHMS[algorithm].informed else None
        text = report(posed, result, heuristic)
        return {**result.as_dict(), "heuristic": heuristic, "report": text}


def report(posed: Posed, result: Result[Any, Any], heuristic: str | None) -> str:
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
    branching = f", b* {result.branching:.3f}" if result.branching else ""
    lines.append(
        f"Expanded {result.expanded:,}, generated {result.generated:,}, "
        f"rejected {result.rejected:,}, skipped {result.skipped:,}, "
        f"peak frontier {result.peak_frontier:,}{branching}, {result.seconds:.3f} s"
    )
    return "\n".join(lines)


def tracer(posed: Posed, name: str, as_json: bool) -> Watch:
    """A watcher that prints each event, under the pseudocode whose lines they name."""
    algorithm = ALGORITHMS[name]
    if not as_json:
        for number, text in enumerate(algorithm.pseudocode, 1):
            print(f"{number:4}  {text}")
        print("\nline  event")

    def watch(event: Event) -> None:
        kind, node, line = event.kind, event.node, event.line + 1
        state = posed.describe(node.state)
        figures = {"g": node.g}
        if algorithm.informed and kind is not Kind.REJECT:
            figures["h"] = node.h
        if (bound := getattr(node, "bound", None)) is not None and kind is Kind.START:
            figures["bound"] = bound
        if as_json:
            numbers = {key: finite(value) for key, value in figures.items()}
            step = {"event": kind, "line": line, "state": state, "action": plain(node.action)}
            print_json(step | numbers)
        else:
            action = "" if str(node.action) == state else f" {node.action} →"
            what = f"  {kind:<10}{action}" if kind in GENERATED else f"{kind:<12}"
            print(f"{line:4}  {what} {state} ", *(f"{k}={v:g}" for k, v in figures.items()))

    return watch
