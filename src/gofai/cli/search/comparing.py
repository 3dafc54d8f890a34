"""`gofai search compare`"""

from typing import Annotated

import typer

from gofai import search
from gofai.catalog import picture
from gofai.cli.options import Csv, Json, Plot, TimeLimit
from gofai.cli.search.posing import (
    Depth,
    Goal,
    HeuristicName,
    Limit,
    ProblemFile,
    ProblemName,
    Start,
    Weight,
    questions,
)
from gofai.cli.terminal import is_batch, print_json, print_table, tracked
from gofai.drawing import picture_format, save_figure
from gofai.errors import InputError
from gofai.files import csv_text, write_file
from gofai.search import ALGORITHMS, Comparison, Status
from gofai.search.comparison import DEFAULT_LIMIT
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT, algorithm_named


def compare(
    problem: ProblemName = "mission",
    file: ProblemFile = None,
    heuristic: HeuristicName = None,
    algorithms: Annotated[
        list[str] | None,
        typer.Option("--algorithm", metavar="A", help="Only this one; may be repeated."),
    ] = None,
    limit: Limit = DEFAULT_LIMIT,
    time_limit: TimeLimit = 5,
    depth: Depth = DEFAULT_DEPTH,
    weight: Weight = DEFAULT_WEIGHT,
    start: Start = None,
    goal: Goal = None,
    csv: Csv = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Run every algorithm on one problem, each under the same limits."""
    names = algorithms or list(ALGORITHMS)
    for name in names:
        algorithm_named(name)
    if plot:
        picture_format(plot)
        if is_batch(file):
            raise InputError("--plot draws one problem, not a batch", file=file)
    rows: list[tuple[object, ...]] = []
    for question in questions(problem, file, heuristic, start, goal):
        with question.posed() as posed:
            comparison = search.compare(
                posed.problem,
                tracked(names, "Comparing", len(names)),
                heuristic=posed.heuristic,
                depth=depth,
                weight=weight,
                limit=limit,
                time_limit=time_limit,
            )
            if as_json:
                found = [result.as_dict() for result in comparison]
                print_json({"heuristic": posed.heuristic_name, "results": found})
            else:
                print(picture(posed.shown, None), end="\n\n")
                print(f"Heuristic {posed.heuristic_name}; dls to depth {depth}; W = {weight:g}")
                print_comparison(comparison)
        if csv:
            where = (question.line,) if question.line else ()
            rows += [where + row for row in comparison.rows()]
            write_file(csv, csv_text(("line",) * len(where) + comparison.header, rows))
        if plot:
            save_figure(comparison.plot(), plot)


def print_comparison(comparison: Comparison) -> None:
    rows = [(*row, b and f"{b:.3f}", ms) for *row, b, ms in comparison.rows()]
    print_table(comparison.header, rows, left=2)
    if any(result.status is Status.LIMIT for result in comparison):
        print("limit: stopped by --limit or --time-limit, which does not mean there is no plan.")
