"""The options that the maze commands share, and what they mean."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Any, NamedTuple

import typer

from gofai.cli.terminal import announce_compiling, read_problems
from gofai.errors import InputError, blaming
from gofai.maze import EXAMPLE, Board, Maze, parse_maze
from gofai.maze.board import as_board
from gofai.maze.engines import has_kernels
from gofai.maze.methods import DEFAULTS
from gofai.maze.notation import FORMATS
from gofai.maze.tilings import TILINGS

Tiling = StrEnum("Tiling", list(TILINGS))  # type: ignore[misc]

FILE_HELP = "A maze as text or JSON; - for standard input."
FORMAT_HELP = f"Read FILE as one of {', '.join(FORMATS)}.  [default: what fits]"
OBJECTIVE_HELP = "length, design, or your own as file.py:name."
LENGTH_HELP = "The solution length that a design should have."

File = Annotated[str | None, typer.Argument(metavar="FILE", help=FILE_HELP, show_default=False)]
Format = Annotated[str | None, typer.Option("--format", metavar="NAME", help=FORMAT_HELP)]
Size = Annotated[str, typer.Option("--size", metavar="N|RxC", help="A side, or rows x columns.")]
Walls = Annotated[int, typer.Option("--walls", metavar="N", min=0, help="Scatter so many walls.")]
Blocked = Annotated[int, typer.Option("--blocked", metavar="N", min=0, help="Block so many tiles.")]
ObjectiveName = Annotated[str, typer.Option("--objective", metavar="NAME", help=OBJECTIVE_HELP)]
Length = Annotated[int | None, typer.Option("--length", metavar="MOVES", min=1, help=LENGTH_HELP)]


def setting(name: str, metavar: str, help: str, **limits: Any) -> Any:
    """Make the option for a method's setting, with its default in the help."""
    help = f"{help}  [default: {DEFAULTS[name]}]"
    return typer.Option(f"--{name}", metavar=metavar, help=help, **limits)


class Settings(NamedTuple):
    """The settings of the assignment's methods. One that is None has its default."""

    descents: Annotated[
        int | None, setting("descents", "N", "For restarts: how many.", min=1, max=10**9)
    ] = None
    uphill: Annotated[
        float | None, setting("uphill", "P", "For uphill: the chance of going up.")
    ] = None
    temperature: Annotated[
        float | None, setting("temperature", "T", "For anneal: at the start.")
    ] = None
    decay: Annotated[
        float | None, setting("decay", "D", "For anneal: each iteration's cooling.")
    ] = None


class Variant(NamedTuple):
    """The rules of movement that the options add to a maze."""

    tiling: Annotated[Tiling | None, typer.Option(help="The cells' shape.")] = None
    torus: Annotated[bool, typer.Option("--torus", help="Join the opposite edges.")] = False
    queen: Annotated[bool, typer.Option("--queen", help="Allow diagonal jumps too.")] = False
    no_u_turn: Annotated[bool, typer.Option("--no-u-turn", help="Forbid jumping back.")] = False

    @property
    def rules(self) -> dict[str, Any]:
        """The options that are given, as arguments of a `Board`."""
        rules = self._asdict() | {"tiling": self.tiling and str(self.tiling)}
        return {name: value for name, value in rules.items() if value}

    def board(self, size: str) -> Board:
        """Make a board of the size that `--size` gives, under these rules."""
        with blaming("--size"):
            board = as_board(size)
        return replace(board, **self.rules)


def read_mazes(file: str | None, format: str | None, variant: Variant) -> list[Maze]:
    """Read the mazes of a file, or the example, and put them under the variant's rules."""
    mazes = [EXAMPLE] if file is None else read_problems(file, partial(parse_maze, format=format))
    rules = variant.rules
    with blaming(file or "the example"):
        return [maze.with_board(replace(maze.board, **rules)) if rules else maze for maze in mazes]


def read_maze(file: str | None, format: str | None, variant: Variant) -> Maze:
    """Read one maze as `read_mazes` does, and refuse a file that holds several."""
    first, *others = read_mazes(file, format, variant)
    if others:
        raise InputError(f"holds {len(others) + 1} mazes, and this command takes one", file=file)
    return first


def announce_kernels() -> None:
    """Arrange to print a notice when numba compiles, if numba is in use."""
    if has_kernels():
        announce_compiling()
