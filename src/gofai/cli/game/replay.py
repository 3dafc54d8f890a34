"""`gofai game replay`."""

from typing import Annotated

import typer

from gofai.cli.game.match import example_match, print_match
from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Engine,
    EngineName,
    build_game,
    file_name,
    position_json,
)
from gofai.cli.options import Json
from gofai.cli.terminal import print_json, read_input
from gofai.errors import blaming
from gofai.games import Description
from gofai.games.matches import Record


def replay(
    file: Annotated[
        str | None, typer.Argument(metavar="RECORD", help="From `match --output`.")
    ] = None,
    engine: Engine = EngineName.INTERPRETER,
    as_json: Json = False,
) -> None:
    """Show a recorded match, checking each move against its rules."""
    record = read_input(file, Record.parse) if file else example_match().run()
    with blaming(f"the rules in {file_name(file or DEFAULT_GAME)}"):
        game = build_game(Description.parse(record.rules), engine)
    with blaming(file_name(file or DEFAULT_GAME)):
        positions = record.replay(game)
    if not as_json:
        print_match(game, record.players, positions, record.faults, boards=True)
        return
    for step, position in enumerate(positions):
        print_json(position_json(game, step, position))
