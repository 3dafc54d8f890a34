"""Random playouts from GDL rules, against OpenSpiel's hand-written C++ games."""

import json
import os
import random
import subprocess
import sys
from operator import itemgetter
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import Table, cpu_seconds

# Our game, and OpenSpiel's with the same rules.
PAIRS = {
    "tictactoe": "tic_tac_toe",
    "connect4": "connect_four",
    "breakthrough": "breakthrough",
    "reversi": "othello",
}
PEER_PLAYOUTS = 2_000
PEER_SAMPLES = 3_000
ROUNDS = 7  # A shared machine's speed swings, so the rivals take turns and each one's best counts.


def bench(name: str, *options: str, cache: str = "off") -> dict[str, Any]:
    """Run the command, in a process of its own so that loading and memory are as a user finds."""
    command = [sys.executable, "-m", "gofai", "game", "bench", name, "--json", *options]
    return json.loads(subprocess.check_output(command, env=os.environ | {"GOFAI_CACHE": cache}))


def peer_length(name: str) -> float:
    """The mean length of OpenSpiel's random playouts."""
    import pyspiel

    game, rng = pyspiel.load_game(name), random.Random(1)

    def length() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return state.move_number()

    return fmean(length() for _ in range(PEER_SAMPLES))


def peer_speed(name: str) -> float:
    """OpenSpiel's playouts a processor second, with the whole loop in C++."""
    import pyspiel

    game = pyspiel.load_game(name)
    rollouts = pyspiel.RandomRolloutEvaluator(PEER_PLAYOUTS, 1)
    bot = pyspiel.MCTSBot(game, rollouts, 1.4, 1, 100, False, 1, False)  # It evaluates the root.
    seconds = cpu_seconds(lambda: bot.mcts_search(game.new_initial_state()), repeats=2)
    return PEER_PLAYOUTS / seconds


def millions(number: float) -> str:
    return f"{number / 1e6:,.{1 if number > 1e7 else 2}f}M"


def run() -> list[Table]:
    bench("tictactoe", "--time-limit", "0.1")  # Compiles the kernels, if they are not on disk.
    races, costs = [], []
    for name, peer in PAIRS.items():
        short = name, "--time-limit", "0.5"
        singles, doubles, peers = zip(
            *(
                (bench(*short), bench(*short, "--threads", "2"), peer_speed(peer))
                for _ in range(ROUNDS)
            ),
            strict=True,
        )
        ours, double = (max(own, key=itemgetter("states_per_second")) for own in (singles, doubles))
        plain = bench(name, "--engine", "interpreter", "--time-limit", "1")
        with TemporaryDirectory() as cache:
            _, again = (bench(name, "--time-limit", "0.01", cache=cache) for _ in range(2))
        length = peer_length(peer)
        theirs = max(peers) * length
        speed = ours["states_per_cpu_second"]
        lengths = f"{ours['mean_length']:.2f} / {length:.2f}"
        races.append([name, millions(speed), millions(theirs), f"{speed / theirs:.0f}x", lengths])
        costs.append(
            [
                name,
                f"{double['states_per_second'] / ours['states_per_second']:.2f}x",
                f"{ours['single_states_per_second']:,.0f}",
                f"{plain['states_per_second']:,.0f}",
                f"{ours['load_seconds']:.2f} s / {again['load_seconds']:.2f} s",
                f"{ours['peak_memory_bytes'] / 2**20:.0f} MB",
            ]
        )
    return [
        Table(
            "Random playouts",
            "States a processor second on one thread, from the initial state, with the goals found "
            f"at each end: the best of {ROUNDS} rounds, in which the two take turns. "
            f"OpenSpiel's mean length is from {PEER_SAMPLES:,} playouts.",
            ["Game", "gofai", "OpenSpiel (C++)", "Ratio", "Mean length, gofai / OpenSpiel"],
            races,
        ),
        Table(
            "Threads, single states and loading",
            "Single states are `is_terminal`, `legal` and `next` called from Python, in states a "
            "second. Loading is for the circuit, with its kernels on disk: the first time, which "
            "grounds the rules, and the second.",
            ["Game", "Two threads", "Single, circuit", "Single, interpreter", "Loading", "Memory"],
            costs,
        ),
    ]
