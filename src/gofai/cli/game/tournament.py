"""`gofai game tournament`."""

from typing import Annotated

import typer

from gofai.cli.batches import in_time
from gofai.cli.game.match import Entrants, game_and_players
from gofai.cli.game.shared import (
    Effort,
    Engine,
    EngineName,
    PlayClock,
    StartClock,
    open_game,
)
from gofai.cli.options import (
    Csv,
    Jobs,
    Json,
    OptionalTimeLimit,
    Results,
    Scheduler,
    Seed,
)
from gofai.cli.terminal import notice, print_json, print_table, tracked
from gofai.files import check_writable, csv_text, write_file
from gofai.games.matches import Clocks
from gofai.plugins import blaming_plugins

TOURNAMENT_EFFORT = 500


def tournament(
    words: Entrants = None,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Matches for each seating of the players.")
    ] = 5,
    effort: Effort = None,
    start_clock: StartClock = Clocks.start,
    play_clock: PlayClock = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    csv: Csv = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Play a round robin, and rate the players. Without a play clock, any workers agree."""
    from gofai.games.matches.tournament import fixtures, play_fixtures, standings

    check_writable(csv)
    file, players = game_and_players(words)
    game, players = open_game(file, engine), players or ["random", "flat", "alphabeta", "mcts"]
    effort = effort or (None if play_clock else TOURNAMENT_EFFORT)
    clocks = Clocks(start=start_clock, play=play_clock, effort=effort)
    with blaming_plugins(*players):
        matches = fixtures(game, players, rounds=rounds, seed=seed)
        ends = play_fixtures(game, matches, clocks, jobs=jobs, scheduler=scheduler, results=results)
        played = list(in_time(time_limit, tracked(ends, "Playing", len(matches))))
    if len(played) < len(matches):
        notice(f"The time limit came after {len(played):,} of {len(matches):,} matches.")
    table = [standing.as_json() for standing in standings(players, played)]
    header = [key.replace("_", " ") for key in table[0]]
    rows = [list(row.values()) for row in table]
    if as_json:
        for row in table:
            print_json(row)
    else:
        print_table(header, rows)
        print(f"{len(played):,} matches. Elo is above the average; low to high is a 95% interval.")
    if csv:
        write_file(csv, csv_text(list(table[0]), rows))
