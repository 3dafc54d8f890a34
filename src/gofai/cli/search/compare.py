"""`gofai search compare`"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from gofai import search
from gofai.batch import run_batch, stable_name
from gofai.catalog import Posed, picture
from gofai.cli.batches import Unfinished, UntilStopped, with_unfinished
from gofai.cli.options import BatchOptions, Csv, Json, Plot
from gofai.cli.search.problems import (
    Limits,
    ProblemName,
    ProblemOptions,
    Question,
    print_record,
    questions,
)
from gofai.cli.terminal import print_table, tracked
from gofai.drawing.exporting import plot_bytes
from gofai.errors import InputError
from gofai.files import csv_text
from gofai.search import Comparison, Result, Status
from gofai.search.comparison import DEFAULT_LIMIT
from gofai.search.family import algorithm_named, algorithms_for


def compare(
    problem: ProblemName = "mission",
    source: ProblemOptions = ProblemOptions(),
    algorithms: Annotated[
        list[str] | None,
        typer.Option("--algorithm", metavar="A", help="Only this one; may be repeated."),
    ] = None,
    limits: Limits = Limits(limit=DEFAULT_LIMIT, time_limit=5),
    csv: Csv = None,
    plot: Plot = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Run every algorithm that suits a problem, each under the same limits.

    Ctrl-C keeps the rows that are finished.
    """
    for name in algorithms or ():
        algorithm_named(name)
    asked = questions(problem, source)
    is_batch = asked[0].line is not None
    if plot and is_batch:
        raise InputError("--plot draws one problem, not a batch", file=source.file)
    work = partial(answer, names=algorithms or every_algorithm, **limits._asdict())
    done = tracked(run_batch(work, asked, **batch._asdict()), "Comparing", len(asked))
    records = with_unfinished(done, "the other algorithms have no row")
    with UntilStopped(show(record, as_json, is_batch) for record in records) as finished:
        comparisons = list(finished)
        header = ("line", *Comparison.header) if is_batch else Comparison.header
        rows = [
            (question.line, *row) if is_batch else row
            for comparison, question in zip(comparisons, asked, strict=False)
            for row in comparison.rows()
        ]
        if csv and rows:
            finished.save(csv, csv_text(header, rows))
        if plot and rows:
            finished.save(plot, plot_bytes(comparisons[0].plot(), plot))


# In a results file's fingerprint, the default is this fixed list.
@stable_name(
    ["bfs", "ucs", "dfs", "dfs-graph", "dls", "ids", "greedy", "astar", "wastar", "idastar"]
)
def every_algorithm(posed: Posed) -> list[str]:
    """Name all the search algorithms that suit this problem."""
    return algorithms_for(posed.problem)


@stable_name("answer")
def answer(
    question: Question, *, names: list[str] | Callable[[Posed], list[str]], **options: Any
) -> dict[str, object]:
    """Run each algorithm on one problem. After Ctrl-C, raise with the finished results."""
    with question.posed() as posed:
        name, depth, weight = posed.heuristic_name, options["depth"], options["weight"]
        title = f"Heuristic {name}; dls to depth {depth}; W = {weight:g}"
        found: list[dict[str, object]] = []
        report = f"{picture(posed.shown, None)}\n\n{title}"
        record: dict[str, object] = {"heuristic": name, "results": found, "report": report}
        try:
            for algorithm in names(posed) if callable(names) else names:
                result = search.solve(
                    posed.problem, algorithm, heuristic=posed.heuristic, **options
                )
                found.append(result.as_dict())
        except KeyboardInterrupt:
            raise (Unfinished(record) if found else Unfinished()) from None
        return record


def show(record: dict[str, Any], as_json: bool, is_batch: bool) -> Comparison:
    """Print one problem's results as a table or as JSON, and return them as a `Comparison`."""
    comparison = Comparison(tuple(map(Result.from_dict, record["results"])))
    print_record(record, as_json, spaced=False)
    if not as_json:
        print_comparison(comparison)
        if is_batch:
            print()
    return comparison


def print_comparison(comparison: Comparison) -> None:
    rows = [(*row, b and f"{b:.3f}", ms) for *row, b, ms in comparison.rows()]
    print_table(comparison.header, rows, left=2)
    if any(result.status is Status.LIMIT for result in comparison):
        print("limit: out of expansions, time or memory, which does not mean there is no plan.")
