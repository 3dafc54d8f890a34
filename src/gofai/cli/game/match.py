"""`gofai game match` and `replay`, and the match that `gofai demo` shows."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import filterfalse
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.batches import UntilStopped, save
from gofai.cli.game import shared
from gofai.cli.game.shared import DEFAULT_GAME, ClockOptions, Engine, EngineName, PlayerThreads
from gofai.cli.options import Json, OptionalSeed, OptionalTimeLimit, output
from gofai.cli.terminal import file_name, notice, print_json, read_input
from gofai.deadline import Deadline
from gofai.errors import blaming
from gofai.games import Description, Game
from gofai.games.bench import playout_speed
from gofai.games.library import locate
from gofai.games.matches import Clocks, Match, Record
from gofai.games.matches.record import BadReply
from gofai.games.matches.seats import is_player, local_player
from gofai.games.walk import Position, perft
from gofai.plugins import blaming_plugins
from gofai.text import counted

DEMO_SECONDS = 0.15

Entrants = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE|PLAYER",
        help="The game, then the players: legal, random, flat, minimax, alphabeta, uct, mcts or "
        "auto, with an effort if you like (mcts:500); an http:// address; or file.py:name.",
    ),
]


def game_and_players(words: list[str] | None) -> tuple[str, list[str]]:
    """Split the arguments into the game, which may be left out, and the players."""
    if not words or (is_player(words[0]) and not locate(words[0]).is_file()):
        words = [DEFAULT_GAME, *(words or [])]
    for unknown in filterfalse(is_player, words[1:]):
        local_player(unknown)  # Refuses it now, and not after a long wait for the circuit.
    return words[0], words[1:]


def match(
    words: Entrants = None,
    path: Annotated[
        Path | None, output("--output", "-o", help="Save the match, to replay it.")
    ] = None,
    limits: ClockOptions = ClockOptions(),
    threads: PlayerThreads = 1,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Host a match: a player for each role but chance. A late or illegal move is replaced."""
    deadline = Deadline(time_limit)
    file, players = game_and_players(words)
    game = shared.open_in_time(file, engine, deadline, players)
    players = players or ["mcts", *["random"] * (len(game.description.seated_roles) - 1)]
    clocks = Clocks.chosen(*limits)
    with blaming_plugins(*players):
        host = Match(game, players, clocks=clocks, seed=seed, threads=threads)
        try:
            with (
                closing(host.positions()) as positions,
                UntilStopped(positions, deadline.remaining) as played,
            ):
                if as_json:
                    deque(played, maxlen=0)
                    print_json(host.record.as_json())
                else:
                    print_match(game, host.record.players, played, host.faults)
                if host.position.playable:
                    notice(f"The match was stopped after {counted(len(host.history), 'step')}.")
        finally:
            if path:
                save(path, str(host.record), whole=not host.position.playable)


def print_match(
    game: Game,
    players: Sequence[str],
    positions: Iterable[Position],
    faults: Sequence[BadReply],
    *,
    boards: bool = False,
) -> None:
    print(", ".join(f"{role}: {player}" for role, player in zip(game.roles, players, strict=True)))
    for step, position in enumerate(positions, 1):
        for fault in faults if step == 1 else ():
            if fault.step == 0:
                print(f"      At the start, {fault}")
        if boards or position.moves is None:
            shared.print_state(game, position.state)
        if position.moves is None:
            print(shared.ending(game, position))
            continue
        print(f"{step:>4}. {shared.chosen_moves(game, position)}", flush=True)
        for fault in faults:
            if fault.step == step:
                print(f"      Played at random, since {fault}")


def example_match() -> Match:
    return Match(
        shared.open_game(DEFAULT_GAME), ["flat", "random"], clocks=Clocks(effort=500), seed=1
    )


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
        game = shared.build_game(Description.parse(record.rules), engine)
    with blaming(file_name(file or DEFAULT_GAME)):
        positions = record.replay(game)
    if not as_json:
        print_match(game, record.players, positions, record.faults, boards=True)
        return
    for step, position in enumerate(positions):
        print_json(shared.position_json(game, step, position))


def demo() -> None:
    """Show the games' part of `gofai demo`."""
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
