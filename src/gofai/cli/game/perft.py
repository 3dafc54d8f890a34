"""`gofai game perft`."""

import math
from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

import typer

from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Engine,
    EngineName,
    GameFile,
    file_name,
    read_rules,
    run_soonest,
)
from gofai.cli.options import Json, OptionalTimeLimit
from gofai.cli.terminal import print_json, print_table, tracked
from gofai.deadline import Deadline
from gofai.errors import blaming
from gofai.games import Game, walk
from gofai.games.game import MAX_STEPS


def perft(
    file: GameFile = DEFAULT_GAME,
    depth: Annotated[int, typer.Option(metavar="D", min=1, max=MAX_STEPS, help="Steps.")] = 4,
    time_limit: OptionalTimeLimit = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Count the ways to play each number of steps, to compare with another reasoner."""
    rules, limit = read_rules(file), time_limit or math.inf
    with blaming(file_name(file)):
        game, (counts, seconds, _) = run_soonest(
            rules, engine, partial(count_ways, depth), lambda done: done.final, limit
        )
    complete = len(counts) == depth
    if as_json:
        effort = {"engine": game.engine, "seconds": round(seconds, 3)}
        print_json({"counts": counts, "complete": complete, **effort})
        return
    print_table(["depth", "count"], enumerate(counts, 1), left=0)
    if not complete:
        print(f"Depth {len(counts) + 1} was stopped, or is beyond the limit of time or of states.")
    print(f"Counted in {seconds:.2f} s on the {game.engine}.")


class Count(NamedTuple):
    counts: list[int]
    seconds: float
    final: bool  # Complete, or else stopped by Ctrl-C: either way, not to be tried again.


def count_ways(depth: int, game: Game, seconds: float) -> Count:
    counts: list[int] = []
    deadline = Deadline(seconds)
    with suppress(KeyboardInterrupt):  # The depths that are finished are still shown.
        with deadline:
            counts += tracked(walk.perft(game, depth), "Counting", depth)
        return Count(counts, deadline.elapsed, final=len(counts) == depth)
    return Count(counts, deadline.elapsed, final=True)
