"""`gofai game ground`."""

from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.game.shared import DEFAULT_GAME, GameFile, file_name, read_rules
from gofai.cli.options import Json, TimeLimit, output
from gofai.cli.terminal import print_json, progress
from gofai.errors import blaming
from gofai.files import write_file
from gofai.games import ground_rules
from gofai.games.game import TIME_LIMIT


def ground(
    file: GameFile = DEFAULT_GAME,
    split: Annotated[
        bool, typer.Option("--split", help="Cut long rules first, as for the circuit: far fewer.")
    ] = False,
    path: Annotated[
        Path | None, output("--output", "-o", help="Write here instead of printing.")
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: Json = False,
) -> None:
    """Print every instance of the rules that could matter, as a game with no variables."""
    description = read_rules(file)
    with blaming(file_name(file)), progress("Grounding"):
        instances = ground_rules(description, split=split, time_limit=time_limit)
    rules = f"{instances}\n"
    if path:
        write_file(path, rules)
    if as_json:
        print_json({"count": len(instances.rules), "rules": rules})
    elif not path:
        print(rules, end="")
