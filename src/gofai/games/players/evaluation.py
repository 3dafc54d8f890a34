"""Evaluation functions: a guess, from 0 to 100, at what an unfinished game is worth to a role."""

import random
from collections.abc import Callable
from itertools import accumulate, chain
from typing import TypeAlias

from gofai.games.game import Game, State
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

Evaluation: TypeAlias = Callable[[Game, State, Term], float]

TYPICAL_MOVES = 10  # So many moves are a mobility of 50.


def goal(game: Game, state: State, role: Term) -> float:
    """Return the goal that the rules give so far, or 50 if they give none."""
    value = game.goal(state, role)
    return 50.0 if value is None else value


def mobility(game: Game, state: State, role: Term) -> float:
    """Rate a state higher the more moves the role has, and the fewer the others have.

    A role with one move is taken to be waiting for its turn, and does not count.
    """

    def freedom(mover: Term) -> float:
        """Rate a role's number of legal moves from 0 to 100. A single move rates 50."""
        moves = len(game.legal(state, mover))
        return 50.0 if moves == 1 else 100 * moves / (moves + TYPICAL_MOVES)

    others = [freedom(other) for other in game.description.seated_roles if other != role]
    return 50 + (freedom(role) - max(others, key=lambda f: abs(f - 50), default=50)) / 2


def focus(game: Game, state: State, role: Term) -> float:
    """Rate a state higher the fewer moves the role has: the inverse of mobility."""
    return 100 - mobility(game, state, role)


def goal_and_mobility(game: Game, state: State, role: Term) -> float:
    """Rate a state by the mean of the `goal` and `mobility` evaluations."""
    return (goal(game, state, role) + mobility(game, state, role)) / 2


def has_long_playouts(game: Game, limit: int) -> bool:
    """Tell whether the facts and legal moves along a random game add up to `limit` or more.

    Unlike a clock, that gives the same answer on every run.
    """
    states = (state for _, state in game.random_steps(game.initial, random.Random(0)))
    sizes = (
        len(game.facts(state)) + sum(map(len, legal_moves(game, state)))
        for state in chain([game.initial], states)
        if not is_end(game, state)
    )
    return any(total >= limit for total in accumulate(sizes, initial=0))


EVALUATIONS: dict[str, Evaluation] = {"goal": goal, "mobility": mobility, "focus": focus}
