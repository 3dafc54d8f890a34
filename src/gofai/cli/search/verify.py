"""`gofai search verify`"""

from typing import Annotated

import typer

from gofai import search
from gofai.cli.options import Json
from gofai.cli.search.problems import ProblemName, ProblemOptions, questions
from gofai.cli.terminal import print_json
from gofai.errors import InputError, blaming
from gofai.search.orders import parse_order
from gofai.search.runs import METHODS

ORDER = "The states as they were taken from the frontier, the goal last: S,B,A,G."
EXAMPLE = "Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti, Bucharest"


def verify(
    problem: ProblemName = "graph",
    source: ProblemOptions = ProblemOptions(),
    algorithm: Annotated[str, typer.Option(metavar="A", help=f"{', '.join(METHODS)}.")] = "astar",
    order: Annotated[str | None, typer.Option(metavar="STATES", help=ORDER)] = None,
    as_json: Json = False,
) -> None:
    """Check an order of expansion. Exit status 1 if no way of breaking ties gives it."""
    question, *others = questions(problem, source)
    if others:
        raise InputError("an order belongs to one problem, not to a batch", file=source.file)
    if order is None and (problem, source.file) != ("graph", None):
        raise InputError("give the states in the order in which they were taken: --order S,B,A,G")
    with question.posed() as posed:
        with blaming("--order"):
            states = parse_order(EXAMPLE if order is None else order, posed.problem, posed.describe)
        verdict = search.verify(
            posed.problem, algorithm, states, heuristic=posed.heuristic, describe=posed.describe
        )
        names = list(map(posed.describe, states))
    if as_json:
        print_json(verdict.as_dict())
    else:
        method = search.ALGORITHMS[algorithm]
        title = method.title.partition(",")[0]
        print(title + f" with the heuristic {posed.heuristic_name}" * method.informed)
        for step, name in enumerate(names[: verdict.step], 1):
            print(f"{step:4}  {name}" + "  ✗" * (step == verdict.step))
        print("Right: a run of this algorithm gives this order." if verdict.valid else verdict)
    raise typer.Exit(not verdict.valid)
