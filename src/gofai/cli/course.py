"""`gofai course`: starter kits for the assignments."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.options import Json, Seed
from gofai.cli.terminal import print_json, progress, read_input
from gofai.course.handouts import STARTERS, starters
from gofai.errors import InputError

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
        int | None, typer.Option(metavar="K", min=1, max=200, help="Problems in each set.")
    ] = None,
    seed: Seed = 0,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a maze kit for each of these people.")
    ] = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write the instructor's model answers.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a handout, a starter file, and seeded problems with answers. Nothing is overwritten."""
    from gofai.course.answers.packs import PACKS
    from gofai.course.grading.roster import parse_roster
    from gofai.course.kits import class_files, kit_files, write_files

    folder = folder or Path(kit)
    if answers and answers.resolve().is_relative_to(folder.resolve()):
        cause = "is in the kit, which the students get: put the answers in another folder"
        raise InputError(cause, file=str(answers))
    with progress("Making and solving the problems"):
        if roster:
            files = class_files(kit, read_input(roster, parse_roster), seed=seed, count=count)
        else:
            files = kit_files(kit, seed=seed, count=count)
        pack = {}
        if answers:
            pack = {answers / name: text for name, text in PACKS[kit](files, seed).items()}
    write_files({folder / name: text for name, text in files.items()} | pack)
    if as_json:
        print_json({"kit": kit, "folder": folder, "files": list(files), "answers": list(pack)})
        return
    print(f"Wrote the {kit} assignment to {folder}:")
    roles = dict.fromkeys(starters(kit), "a starter, which runs as it is")
    roles |= {"README.md": "the handout", "roster.csv": "each variant, for `grade maze --roster`"}
    for name, number in Counter(path.partition("/")[0] for path in files).items():
        role = roles.get(name, "problems and reference answers")
        print(f"  {name:18} {role}" if name in files else f"  {name + '/':18} {number} files")
    if answers:
        print(f"Wrote the model answers to {answers}: begin with answers.md")
