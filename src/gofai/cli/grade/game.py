"""`gofai grade game`."""

from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.grade.marking import Marking, with_marking
from gofai.cli.options import Seed
from gofai.course.handouts import starter


@with_marking
def grade_game(
    marking: Marking,
    against: Annotated[
        Path | None,
        typer.Option("--against", metavar="FILE", help="Your own reference, in place of Pawns."),
    ] = None,
    player: Annotated[
        bool | None,
        typer.Option("--player/--no-player", help="Mark player.py too. Off with --against."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Grade rules in GDL against a reference, and a player against a ladder of gofai's."""
    from gofai.course.grading.rubrics import game
    from gofai.games import Game

    reference = Game.load(against, engine="interpreter").description.text if against else game.PAWNS
    assignment = game.assignment(
        reference, seed, with_player=not against if player is None else player
    )
    examples = starter("game"), starter("game", game.PLAYER.name)
    marking.run(assignment, marking.gather(assignment.expected, *examples))
