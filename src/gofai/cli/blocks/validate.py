"""`gofai blocks validate`."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from gofai import blocks
from gofai.blocks.actions import is_actions, shown
from gofai.blocks.notation import parse_plan
from gofai.blocks.picture import draw, list_moves
from gofai.blocks.validation import Fault
from gofai.cli.blocks.tasks import DomainFile, Source, read_argument, read_task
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
    domain: DomainFile = None,
    as_json: Json = False,
) -> None:
    """Replay moves or PDDL actions, and name the first bad one, with exit status 1."""
    task = read_task(source, domain)
    if plan is None:
        steps, fault = replayed(task, str(blocks.solve(task, "greedy").plan))
    else:
        steps, fault = read_argument(plan, partial(replayed, task))
    if as_json:
        where = {"move": fault and fault.number, "fault": fault and fault.cause}
        print_json({"valid": fault is None, "length": len(steps), **where})
    elif fault is None:
        print(draw(task.start, task.goal), list_moves(steps), sep="\n\n")
        print(f"Valid, of length {len(steps):,}.")
    else:
        print(draw(fault.stacks, task.goal), f"Not valid: {fault}.", sep="\n\n")
    raise typer.Exit(fault is not None)


def replayed(task: blocks.Task, text: str) -> tuple[Sequence[object], Fault | None]:
    """Parse a plan of moves or of PDDL actions. Return its steps and its first fault, if any."""
    if is_actions(text, task):
        actions = blocks.parse_actions(text)
        return list(map(shown, actions)), blocks.first_bad_action(task, actions)
    moves = parse_plan(text)
    return moves, blocks.first_fault(task, moves)
