"""Stepping games for reinforcement learning: `Batch`, against stepping one game at a time."""

import random
import time

import numpy as np

from benchmarks.measure import Table
from benchmarks.playouts import PAIRS, millions
from gofai.games import Batch

GAMES, TURNS, PEER_STEPS = 4096, 100, 20_000


def batch_speed(name: str) -> float:
    batch, rng, spent = Batch(name, GAMES), np.random.default_rng(1), 0.0
    for turn in range(TURNS + 1):
        began = time.process_time()
        _, masks = batch.facts, [batch.legal(role) for role in batch.game.roles]
        looked = time.process_time()
        actions = np.column_stack([(m * (1 + rng.random(m.shape))).argmax(axis=1) for m in masks])
        chosen = time.process_time()
        batch.step(actions)
        spent += (looked - began + time.process_time() - chosen) * (turn > 0)
    return GAMES * TURNS / spent


def peer_speed(name: str) -> float:
    """The actions are chosen first, so that only looking and stepping are timed."""
    import pyspiel

    game, rng, actions = pyspiel.load_game(name), random.Random(1), []
    for is_timed in False, True:
        state, began = game.new_initial_state(), time.process_time()
        for step in range(PEER_STEPS):
            state.observation_tensor(0)
            state.legal_actions_mask()
            if not is_timed:
                actions.append(rng.choice(state.legal_actions()))
            state.apply_action(actions[step])
            if state.is_terminal():
                state.returns()
                state = game.new_initial_state()
    return PEER_STEPS / (time.process_time() - began)


def run() -> list[Table]:
    speeds = {name: (batch_speed(name), peer_speed(peer)) for name, peer in PAIRS.items()}
    return [
        Table(
            "Stepping from Python",
            "Steps a processor second, each with the facts, the masks of legal actions, and the "
            f"goals of games that end. `Batch` holds {GAMES:,} games, and OpenSpiel steps one at a "
            "time through its Python interface. Choosing the random actions is not timed.",
            ["Game", "`Batch`", "OpenSpiel", "Ratio"],
            [[name, millions(a), millions(b), f"{a / b:.0f}x"] for name, (a, b) in speeds.items()],
        )
    ]
