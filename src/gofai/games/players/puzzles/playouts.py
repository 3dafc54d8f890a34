"""Random playouts that keep the best plan, and vary its ending."""

import random

from gofai.games.game import State
from gofai.games.players.puzzles.plans import MAX_STEPS, Puzzle, Work
from gofai.logic.terms import Term


def playouts(puzzle: Puzzle, rng: random.Random) -> Work[None]:
    """Play at random: half of the time from the start, and else from within the best plan."""
    while True:
        moves, states = [], [puzzle.start]
        if (plan := puzzle.plan) and plan.moves and rng.random() < 0.5:
            step = rng.randrange(len(plan.moves))
            moves, states = list(plan.moves[:step]), list(plan.states[: step + 1])
        yield from play_out(puzzle, moves, states, rng)


def play_out(
    puzzle: Puzzle, moves: list[Term], states: list[State], rng: random.Random
) -> Work[None]:
    """Go on from a line of play with random moves, and offer the result."""
    for [move], state in puzzle.game.random_steps(states[-1], rng):
        if len(moves) >= MAX_STEPS:
            return
        moves.append(move)
        states.append(state)
        puzzle.states += 1
        yield 1
    puzzle.offer(moves, states)
    yield 1
