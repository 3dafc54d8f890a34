"""`gofai course`: starter kits for the assignments."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.options import Json, Seed
from gofai.cli.terminal import print_json, progress, read_input
from gofai.course.handouts import STARTERS

app = typer.Typer(no_args_is_help=True)


@app.command()
def new(
    kit: Annotated[
        str, typer.Argument(metavar="KIT", help=f"The assignment: {', '.join(STARTERS)}.")
    ],
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Where to write it. Without it, ./KIT.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option("--count", metavar="K", min=1, max=200, help="Problems in each set."),
    ] = None,
    seed: Seed = 0,
    roster: Annotated[
        Path | None,
        typer.Option("--roster", metavar="FILE", help="Write a maze kit for each of these people."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a handout, a starter file, and seeded problems with answers. Nothing is overwritten."""
    from gofai.course.grading.roster import parse_roster
    from gofai.course.kits import class_files, kit_files, write_kit

    folder = folder or Path(kit)
    with progress("Making and solving the problems"):
        if roster:
            files = class_files(kit, read_input(roster, parse_roster), seed=seed, count=count)
        else:
            files = kit_files(kit, seed=seed, count=count)
    write_kit(files, folder)
    if as_json:
        print_json({"kit": kit, "folder": folder, "files": list(files)})
        return
    print(f"Wrote the {kit} assignment to {folder}:")
    roles = dict.fromkeys([STARTERS[kit], "player.py"], "the starter, which runs as it is")
    roles |= {"README.md": "the handout", "roster.csv": "each variant, for `grade maze --roster`"}
    for name, number in Counter(path.partition("/")[0] for path in files).items():
        role = roles.get(name, "problems and reference answers")
        print(f"  {name:18} {role}" if name in files else f"  {name + '/':18} {number} files")
