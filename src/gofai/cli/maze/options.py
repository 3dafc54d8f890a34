"""The options that the maze commands share, and what they mean."""

import re
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any

import typer

from gofai.cli.terminal import read_problems
from gofai.errors import InputError, blaming, excerpt
from gofai.maze import EXAMPLE, Board, Design, Maze, length_energy, parse_maze
from gofai.maze.generator import check_size, checked_objective
from gofai.maze.objectives import Objective
from gofai.plugins import is_plugin, load_plugin

DEFAULTS: dict[str, Any] = {
    "iterations": 20_000,
    "descents": 10,
    "uphill": 0.01,
    "temperature": 1,
    "decay": 0.9999,
}
SIZE = re.compile(r"(\d{1,9})(?:\s*[x\u00d7,]\s*(\d{1,9}))?", re.IGNORECASE)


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


def varied(
    board: Board, tiling: Tilings | None, torus: bool, queen: bool, no_u_turn: bool
) -> Board:
    """The board with the rules that the options add."""
    return replace(
        board,
        tiling=tiling.value if tiling else board.tiling,
        torus=torus or board.torus,
        queen=queen or board.queen,
        no_u_turn=no_u_turn or board.no_u_turn,
    )


def sized(size: str) -> Board:
    if not (found := SIZE.fullmatch(size.strip())):
        raise InputError(f"--size is a number or rows x columns, such as 5x8, not {excerpt(size)}")
    board = Board(int(found[1]), int(found[2] or found[1]))
    check_size(board)
    return board


def read_mazes(file: str | None, *rules: Any) -> list[Maze]:
    """The mazes of a file, or the example, under the rules that `varied` takes."""
    mazes = [EXAMPLE] if file is None else read_problems(file, parse_maze)
    with blaming(file or "the example"):
        return [
            maze.with_board(varied(maze.board, *rules)) if any(rules) else maze for maze in mazes
        ]


def read_maze(file: str | None, *rules: Any) -> Maze:
    first, *others = read_mazes(file, *rules)
    if others:
        raise InputError(f"holds {len(others) + 1} mazes, and this command takes one", file=file)
    return first


def objective_named(name: str, length: int | None) -> Objective:
    if length and name != "design":
        raise InputError("--length is for --objective design")
    if is_plugin(name):
        return checked_objective(load_plugin(name), file=name)
    if name not in ("length", "design"):
        raise InputError(
            f"no objective is called {excerpt(name)}: use length, design or file.py:name"
        )
    return Design(length) if name == "design" else length_energy


def settings(**options: float | None) -> dict[str, Any]:
    """The methods' parameters: those given, and the defaults of the others."""
    return DEFAULTS | {name: value for name, value in options.items() if value is not None}


def use_kernels() -> None:
    from gofai.cli.compiling import announce_compiling

    announce_compiling()
