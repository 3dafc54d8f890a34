"""`gofai maze draw`."""

from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.maze.options import File, Format, NoUTurn, Queen, Tiling, Torus, read_maze, rules_of
from gofai.cli.options import Json, output
from gofai.cli.terminal import print_json
from gofai.drawing.exporting import picture_format
from gofai.errors import blaming
from gofai.files import write_file
from gofai.maze import picture


def draw(
    file: File = None,
    output: Annotated[
        Path, output("--output", "-o", help="The picture: .svg, .png or .pdf.")
    ] = Path("maze.svg"),
    solution: Annotated[bool, typer.Option("--solution", help="Show the solution.")] = False,
    format: Format = None,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    as_json: Json = False,
) -> None:
    """Save a maze as a picture to print."""
    maze = read_maze(file, format, rules_of(tiling, torus, queen, no_u_turn))
    ending = picture_format(output)
    with blaming(file):
        content = picture(maze, ending, solution=solution)
    write_file(output, content)
    print_json({"file": output}) if as_json else print(f"Saved {output}.")
