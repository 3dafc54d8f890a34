"""`gofai game bench`."""

import time
from random import Random
from typing import Annotated, Any

import typer

from gofai.cli.game.shared import DEFAULT_GAME, Engine, EngineName, GameFile, open_game
from gofai.cli.options import Json, OptionalSeed, TimeLimit
from gofai.cli.terminal import print_json, progress
from gofai.games.bench import peak_memory, playout_speed, single_state_speed
from gofai.text import counted

Threads = Annotated[
    int, typer.Option(metavar="N", min=1, max=256, help="Play on this many threads at once.")
]
SINGLE_STATE_SHARE = 0.1  # Of the time limit.


def bench(
    file: GameFile = DEFAULT_GAME,
    time_limit: TimeLimit = 2.0,
    threads: Threads = 1,
    engine: Engine = EngineName.AUTO,
    seed: OptionalSeed = None,
    as_json: Json = False,
) -> None:
    """Measure the speed of uniformly random playouts."""
    began = time.perf_counter()
    game = open_game(file, engine)
    loaded = time.perf_counter()
    game.playouts([game.initial], max_steps=0)
    game.goals(game.playout(game.initial, Random(0), max_steps=1)[0])  # First calls are slow.
    compiled = time.perf_counter()
    with progress("Playing"):
        single = single_state_speed(game, time_limit * SINGLE_STATE_SHARE, seed=seed)
        speed = playout_speed(game, time_limit - single.seconds, threads=threads, seed=seed)
    record = {
        "engine": game.engine,
        "threads": threads,
        "states_per_second": speed.states_per_second,
        "states_per_cpu_second": speed.states_per_cpu_second,
        "playouts_per_second": speed.playouts_per_second,
        "mean_length": speed.mean_length,
        "states": speed.work.states,
        "playouts": speed.work.playouts,
        "seconds": speed.seconds,
        "single_states_per_second": single.states_per_second,
        "load_seconds": loaded - began,
        "compile_seconds": compiled - loaded,
        "peak_memory_bytes": peak_memory(),
    }
    if as_json:
        print_json(record)
    else:
        print_report(record)


def print_report(record: dict[str, Any]) -> None:
    threads, length, memory = record["threads"], record["mean_length"], record["peak_memory_bytes"]
    print(
        f"{record['playouts']:,} random playouts in {record['seconds']:.2f} s, "
        f"on the {record['engine']}, with {counted(threads, 'thread')}"
    )
    lines = {
        "States a second": f"{record['states_per_second']:,.0f}",
        "Playouts a second": f"{record['playouts_per_second']:,.0f}",
        "Mean length": "none ended" if length is None else f"{length:,.2f}",
        "States a second, one at a time": f"{record['single_states_per_second']:,.0f}",
        "Loading the game": f"{record['load_seconds']:.2f} s",
        "Compiling or loading the playouts": f"{record['compile_seconds']:.2f} s",
        "Peak memory": f"{memory / 2**20:,.0f} MB",
    }
    for label, value in lines.items():
        print(f"  {label:<34}{value:>14}")
