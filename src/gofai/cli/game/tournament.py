"""`gofai game tournament`."""

from typing import Annotated

import typer

from gofai.cli.batches import UntilStopped, save
from gofai.cli.game.match import Entrants, game_and_players
from gofai.cli.game.shared import ClockOptions, Engine, EngineName, open_in_time
from gofai.cli.options import BatchOptions, Csv, Json, OptionalTimeLimit, Seed
from gofai.cli.terminal import notice, print_json, print_table, tracked
from gofai.deadline import Deadline
from gofai.files import csv_text
from gofai.games.matches import Clocks
from gofai.plugins import blaming_plugins

LEGEND = "Elo is above the average; low to high is a 95% interval."


def tournament(
    words: Entrants = None,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Matches for each seating of the players.")
    ] = 5,
    limits: ClockOptions = ClockOptions(),
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    csv: Csv = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Play a round robin, and rate the players. Only a play clock makes results vary."""
    from gofai.games.matches.tournament import fixtures, play_fixtures, standings

    deadline = Deadline(time_limit)
    file, players = game_and_players(words)
    game = open_in_time(file, engine, deadline)
    players = players or ["random", "flat", "alphabeta", "mcts"]
    clocks = Clocks.for_many(*limits)
    with blaming_plugins(*players):
        matches = fixtures(game, players, rounds=rounds, seed=seed)
        ends = play_fixtures(game, matches, clocks, **batch._asdict())
        with UntilStopped(tracked(ends, "Playing", len(matches)), deadline.remaining) as finished:
            played = list(finished)
            if len(played) < len(matches):
                share = f"{len(played):,} of {len(matches):,} matches"
                notice(f"The tournament was stopped after {share}.")
            table = [standing.as_json() for standing in standings(players, played)]
            rows = [list(row.values()) for row in table]
            if as_json:
                for row in table:
                    print_json(row)
            else:
                print_table([key.replace("_", " ") for key in table[0]], rows)
                print(f"{len(played):,} matches. {LEGEND}")
            if csv:
                save(csv, csv_text(list(table[0]), rows), whole=len(played) == len(matches))
