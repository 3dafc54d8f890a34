"""`gofai game duel`."""

import math
from typing import Annotated

import typer

from gofai.cli.batches import UntilStopped
from gofai.cli.game.match import Entrants, game_and_players
from gofai.cli.game.shared import ClockOptions, Engine, EngineName, open_in_time
from gofai.cli.options import BatchOptions, Json, OptionalTimeLimit, Seed
from gofai.cli.terminal import notice, print_json, tracked
from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.games.matches import Clocks
from gofai.games.matches import duel as duels
from gofai.games.matches.duel import Duel, Verdict
from gofai.plugins import blaming_plugins
from gofai.text import counted


def duel(
    words: Entrants = None,
    margin: Annotated[
        float, typer.Option(metavar="ELO", help="The least difference that is worth finding.")
    ] = 50,
    opening: Annotated[
        int, typer.Option(metavar="N", min=0, max=1000, help="Random steps that begin each pair.")
    ] = 2,
    max_pairs: Annotated[int, typer.Option(metavar="N", help="Stop after so many pairs.")] = 1000,
    limits: ClockOptions = ClockOptions(),
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Play pairs of games from random openings, until a test tells which player is stronger."""
    deadline = Deadline(time_limit)
    file, players = game_and_players(words)
    players = players or ["mcts", "random"]
    if len(players) != 2:
        raise InputError(f"a duel needs two players, not {len(players)}")
    rounds = duels.duel(
        open_in_time(file, engine, deadline),
        *players,
        clocks=Clocks.for_many(*limits),
        margin=margin,
        opening=opening,
        max_pairs=max_pairs,
        seed=seed,
        **batch._asdict(),
    )
    with (
        blaming_plugins(*players),
        UntilStopped(tracked(rounds, "Playing", max_pairs), deadline.remaining) as played,
    ):
        result = [Duel(margin), *played][-1]
        if result.faults:
            notice(f"{counted(result.faults, 'move')} had to be replaced, as late or illegal.")
        if as_json:
            print_json(duel_json(players, result))
        else:
            print_duel(players, result)


def duel_json(players: list[str], result: Duel) -> dict[str, object]:
    elos = zip(("elo", "low", "high"), (result.elo, *result.interval), strict=True)
    return {
        "players": players,
        "verdict": result.verdict,
        "pairs": result.scores.total(),
        "wins": result.points[1],
        "draws": result.points[0.5],
        "losses": result.points[0],
        "score": round(result.score, 4),
        **{key: round(elo) if math.isfinite(elo) else None for key, elo in elos},
        "faults": result.faults,
    }


def print_duel(players: list[str], result: Duel) -> None:
    (first, second), points, (low, high) = players, result.points, result.interval
    games = f"{points[1]:,} won, {points[0.5]:,} drawn, {points[0]:,} lost"
    print(f"{first} against {second}: {games}, in {counted(result.scores.total(), 'pair')}")
    print(
        f"Score {result.score:.1%}. Elo {result.elo:+.0f}, 95% interval {low:+.0f} to {high:+.0f}"
    )
    verdicts = {
        Verdict.FIRST: f"{first} is stronger.",
        Verdict.SECOND: f"{second} is stronger.",
        Verdict.CLOSE: f"Neither is stronger by {result.margin:g} Elo.",
        Verdict.UNDECIDED: "Stopped before the test could decide.",
    }
    print(verdicts[result.verdict])
