"""`gofai game perft`."""

import math
from functools import partial
from time import perf_counter
from typing import Annotated, NamedTuple

import typer

from gofai.cli.batches import UntilStopped
from gofai.cli.game import shared
from gofai.cli.game.shared import DEFAULT_GAME, Engine, EngineName, GameFile
from gofai.cli.options import Json, OptionalTimeLimit
from gofai.cli.terminal import file_name, print_json, print_table, tracked
from gofai.errors import blaming
from gofai.games import Game, walk
from gofai.games.game import MAX_STEPS

UNFINISHED = "was stopped, or is beyond the limit of time or of states"


def perft(
    file: GameFile = DEFAULT_GAME,
    depth: Annotated[int, typer.Option(metavar="D", min=1, max=MAX_STEPS, help="Steps.")] = 4,
    time_limit: OptionalTimeLimit = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Count the ways to play each number of steps, to compare with another reasoner."""
    rules, limit = shared.read_rules(file), time_limit or math.inf
    with blaming(file_name(file)):
        game, (counts, seconds, interrupted) = shared.run_soonest(
            rules, engine, partial(count_ways, depth), partial(is_final, depth), limit
        )
    complete = len(counts) == depth
    if as_json:
        effort = {"engine": game.engine, "seconds": round(seconds, 3)}
        print_json({"counts": counts, "complete": complete, **effort})
    else:
        print_table(["depth", "count"], enumerate(counts, 1), left=0)
        if not complete:
            print(f"Depth {len(counts) + 1} {UNFINISHED}.")
        print(f"Counted in {seconds:.2f} s on the {game.engine}.")
    if interrupted:
        raise KeyboardInterrupt


class Count(NamedTuple):
    """The number of move sequences of each length, and the time taken to count them."""

    counts: list[int]
    seconds: float
    interrupted: bool


def count_ways(depth: int, game: Game, seconds: float) -> Count:
    """Count the move sequences of each length up to `depth`, until time runs out."""
    began = perf_counter()
    finished = UntilStopped(tracked(walk.perft(game, depth), "Counting", depth), seconds)
    counts = list(finished)
    return Count(counts, perf_counter() - began, finished.interrupted)


def is_final(depth: int, count: Count) -> bool:
    """Tell whether counting is over: it reached the full depth, or was interrupted."""
    return count.interrupted or len(count.counts) == depth
