"""`gofai blocks validate`."""

from typing import Annotated

import typer

from gofai import blocks
from gofai.blocks.picture import draw, list_moves
from gofai.cli.blocks.tasks import Source, read_argument, read_task
from gofai.cli.options import Json
from gofai.cli.terminal import print_json


def validate(
    source: Source = None,
    plan: Annotated[
        str | None,
        typer.Argument(
            metavar="PLAN",
            help='A file, "-", or a text such as "(B, 0) (A, C)". The default is the greedy plan.',
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Replay a plan, and name its first bad move. The exit status is 1 if it is not valid."""
    task = read_task(source)
    if plan is None:
        moves = blocks.solve(task, "greedy").plan
    else:
        moves = read_argument(plan, blocks.parse_plan)
    fault = blocks.first_fault(task, moves)
    if as_json:
        where = {"move": fault and fault.number, "fault": fault and fault.cause}
        print_json({"valid": fault is None, "length": len(moves), **where})
    elif fault is None:
        print(draw(task.start, task.goal), list_moves(moves), sep="\n\n")
        print(f"Valid, of length {len(moves):,}.")
    else:
        print(draw(fault.stacks, task.goal), f"Not valid: {fault}.", sep="\n\n")
    raise typer.Exit(fault is not None)
