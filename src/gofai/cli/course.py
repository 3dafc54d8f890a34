"""`gofai course`: starter kits for the assignments."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.options import Json, Seed
from gofai.cli.terminal import print_json, progress
from gofai.course.kits import STARTERS, kit_files, write_kit

app = typer.Typer(no_args_is_help=True)


class Kit(StrEnum):
    WUMPUS = "wumpus"
    BLOCKS = "blocks"
    SEARCH = "search"
    MAZE = "maze"


@app.command()
def new(
    kit: Annotated[Kit, typer.Argument(help="The assignment.")],
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where to write it. Without it, ./KIT.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option("--count", metavar="K", min=1, max=200, help="Problems in each set."),
    ] = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Write a handout, a starter file, and seeded problems with answers. Nothing is overwritten."""
    folder = folder or Path(kit.value)
    with progress("Making and solving the problems"):
        files = kit_files(kit.value, seed=seed, count=count)
    write_kit(files, folder)
    if json:
        print_json({"kit": kit.value, "folder": folder, "files": list(files)})
        return
    print(f"Wrote the {kit.value} assignment to {folder}:")
    roles = {"README.md": "the handout", STARTERS[kit.value]: "the starter, which runs as it is"}
    for name, number in Counter(path.partition("/")[0] for path in files).items():
        role = roles.get(name, "problems and reference answers")
        print(f"  {name:18} {role}" if name in files else f"  {name + '/':18} {number} files")
