"""The options that the maze commands share, and what they mean."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import typer

from gofai.cli.terminal import read_problems
from gofai.errors import InputError, blaming
from gofai.maze import EXAMPLE, Board, Maze, parse_maze
from gofai.maze.board import as_board
from gofai.maze.engines import has_kernels
from gofai.maze.notation import FORMATS


class Tilings(StrEnum):
    square = "square"
    hex = "hex"
    triangle = "triangle"


File = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE", help="A maze as text or JSON; - for standard input.", show_default=False
    ),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help=f"Read FILE as one of {', '.join(FORMATS)}.  [default: what fits]",
    ),
]
Size = Annotated[str, typer.Option("--size", metavar="N|RxC", help="A side, or rows x columns.")]
Tiling = Annotated[Tilings | None, typer.Option("--tiling", help="The shape of the cells.")]
Torus = Annotated[bool, typer.Option("--torus", help="Join the opposite edges.")]
Queen = Annotated[bool, typer.Option("--queen", help="Allow diagonal jumps too.")]
NoUTurn = Annotated[bool, typer.Option("--no-u-turn", help="Forbid reversing the last jump.")]
Walls = Annotated[int, typer.Option("--walls", metavar="N", min=0, help="Scatter so many walls.")]
Blocked = Annotated[int, typer.Option("--blocked", metavar="N", min=0, help="Block so many tiles.")]
ObjectiveName = Annotated[
    str,
    typer.Option(
        "--objective", metavar="NAME", help="length, design, or your own as file.py:name."
    ),
]
Length = Annotated[
    int | None,
    typer.Option(
        "--length", metavar="MOVES", min=1, help="The solution length that a design should have."
    ),
]
Descents = Annotated[
    int | None,
    typer.Option(
        "--descents", metavar="N", min=1, max=10**9, help="For restarts: how many.  [default: 10]"
    ),
]
Uphill = Annotated[
    float | None,
    typer.Option(
        "--uphill", metavar="P", help="For uphill: the chance of going up.  [default: 0.01]"
    ),
]
Temperature = Annotated[
    float | None,
    typer.Option("--temperature", metavar="T", help="For anneal: at the start.  [default: 1]"),
]
Decay = Annotated[
    float | None,
    typer.Option(
        "--decay", metavar="D", help="For anneal: each iteration's cooling.  [default: 0.9999]"
    ),
]


def rules_of(tiling: Tilings | None, torus: bool, queen: bool, no_u_turn: bool) -> dict[str, Any]:
    """The rules that the options add, as arguments of a `Board`."""
    rules = {
        "tiling": tiling and str(tiling),
        "torus": torus,
        "queen": queen,
        "no_u_turn": no_u_turn,
    }
    return {name: value for name, value in rules.items() if value}


def sized(size: str, rules: dict[str, Any]) -> Board:
    with blaming("--size"):
        board = as_board(size)
    return replace(board, **rules)


def read_mazes(file: str | None, format: str | None, rules: dict[str, Any]) -> list[Maze]:
    """The mazes of a file, or the example, under these further rules."""
    mazes = [EXAMPLE] if file is None else read_problems(file, partial(parse_maze, format=format))
    with blaming(file or "the example"):
        return [maze.with_board(replace(maze.board, **rules)) if rules else maze for maze in mazes]


def read_maze(file: str | None, format: str | None, rules: dict[str, Any]) -> Maze:
    first, *others = read_mazes(file, format, rules)
    if others:
        raise InputError(f"holds {len(others) + 1} mazes, and this command takes one", file=file)
    return first


def announce_kernels() -> None:
    if has_kernels():
        from gofai.cli.compiling import announce_compiling

        announce_compiling()
