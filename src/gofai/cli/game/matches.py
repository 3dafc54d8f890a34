"""The commands for matches: match, replay, tournament and serve."""

import logging
import re
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.batches import in_time
from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Effort,
    Engine,
    EngineName,
    PlayClock,
    StartClock,
    build_game,
    chosen_clocks,
    chosen_moves,
    ending,
    file_name,
    open_game,
    position_json,
    print_state,
)
from gofai.cli.options import (
    Csv,
    Jobs,
    Json,
    OptionalSeed,
    OptionalTimeLimit,
    Results,
    Scheduler,
    Seed,
)
from gofai.cli.terminal import notice, print_json, print_table, read_input, tracked
from gofai.errors import InputError, blaming
from gofai.files import check_writable, csv_text, write_file
from gofai.games import Description, Game
from gofai.games.bench import playout_speed
from gofai.games.library import locate
from gofai.games.matches import Clocks, Match, Record
from gofai.games.matches.record import Fault
from gofai.games.matches.seats import is_player, local_player
from gofai.games.walk import Position, perft
from gofai.plugins import blaming_plugins
from gofai.text import counted

TOURNAMENT_EFFORT = 500
DEMO_SECONDS = 0.15

Entrants = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE|PLAYER",
        help="The game, then the players: legal, random, flat, alphabeta or mcts, with an effort "
        "if you like (mcts:500); an http:// address; or file.py:name.",
    ),
]


def game_and_players(words: list[str] | None) -> tuple[str, list[str]]:
    if not words or (is_player(words[0]) and not locate(words[0]).is_file()):
        words = [DEFAULT_GAME, *(words or [])]
    for stranger in filterfalse(is_player, words[1:]):
        local_player(stranger)  # Refuses it now, and not after a long wait for the circuit.
    return words[0], words[1:]


def match(
    words: Entrants = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the match, to replay it."),
    ] = None,
    start_clock: StartClock = Clocks.start,
    play_clock: PlayClock = None,
    effort: Effort = None,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Host a match: a player for each role but chance. A late or illegal move is replaced."""
    check_writable(output)
    file, players = game_and_players(words)
    game = open_game(file, engine)
    players = players or ["mcts", *["random"] * (len(game.description.seated_roles) - 1)]
    clocks = replace(chosen_clocks(play_clock, effort), start=start_clock)
    with blaming_plugins(*players):
        host = Match(game, players, clocks=clocks, seed=seed)
        try:
            with closing(host.positions()) as positions:
                played = in_time(time_limit, positions)
                if as_json:
                    deque(played, maxlen=0)
                    print_json(host.record.as_json())
                else:
                    print_match(game, host.record.players, played, host.faults)
            if time_limit and host.record.goals is None:
                notice(f"The match was stopped after {counted(len(host.record.steps), 'step')}.")
        finally:
            if output:
                write_file(output, str(host.record))


def print_match(
    game: Game,
    players: Sequence[str],
    positions: Iterable[Position],
    faults: Sequence[Fault],
    *,
    boards: bool = False,
) -> None:
    print(", ".join(f"{role}: {player}" for role, player in zip(game.roles, players, strict=True)))
    for step, position in enumerate(positions, 1):
        for fault in faults if step == 1 else ():
            if fault.step == 0:
                print(f"      At the start, {fault}")
        if boards or position.moves is None:
            print_state(game, position.state)
        if position.moves is None:
            print(ending(game, position))
            continue
        print(f"{step:>4}. {chosen_moves(game, position)}", flush=True)
        for fault in faults:
            if fault.step == step:
                print(f"      Played at random, since {fault}")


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


def serve(
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 picks one.")] = 9147,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    player: Annotated[str, typer.Option("--player", metavar="PLAYER", help="Who plays.")] = "mcts",
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="For INFO.")] = "gofai",
    seed: OptionalSeed = None,
    engine: Engine = EngineName.AUTO,
) -> None:
    """Be a player on the GGP protocol, for ggp-base's host or `gofai game match`."""
    from gofai.games.matches.server import http_server, listen
    from gofai.games.matches.service import Service
    from gofai.games.matches.session import Entrant

    if not re.fullmatch(r"[^\s();]+", name):
        raise InputError("the name must be one word, with no brackets or semicolons")
    kind, effort = local_player(player)
    service = Service(Entrant(kind=kind, effort=effort, name=name, engine=str(engine), seed=seed))
    with listen(host, port) as socket:
        logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
        address = f"http://{f'[{host}]' if ':' in host else host}:{socket.getsockname()[1]}"
        notice(f"{player} is playing at {address} (Ctrl-C stops it)")
        service.warm_up()
        http_server(service).run(sockets=[socket])


def example_match() -> Match:
    return Match(open_game(DEFAULT_GAME), ["flat", "random"], clocks=Clocks(effort=500), seed=1)


def demo() -> None:
    host = example_match()
    game = host.game
    facts = len(game.propositions or ())
    actions = sum(map(len, (game.actions or {}).values()))
    print(f"Tic-tac-toe, from its rules: {facts} propositions, {actions} actions.")
    print("Ways to play 1 to 9 steps:", ", ".join(f"{count:,}" for count in perft(game, 9)))
    game.playouts([game.initial], max_steps=0)  # Loading the kernels is no part of the speed.
    speed = playout_speed(game, DEMO_SECONDS)
    print(
        f"Random play on the {game.engine}, just now on one thread: "
        f"{speed.states_per_second:,.0f} states a second."
    )
    print_match(game, host.record.players, host.positions(), host.faults)
