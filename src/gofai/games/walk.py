"""Walking a game: step by step as the lecture does, and through its whole tree by counting."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeAlias

from gofai.errors import InputError, blaming, excerpt
from gofai.games.game import MAX_STEPS, Game, State
from gofai.logic.terms import Term
from gofai.sexpr import parse_expressions
from gofai.text import clean

JointMove: TypeAlias = tuple[Term, ...]
MAX_LAYER = 5_000_000


@dataclass(frozen=True)
class Position:
    """What the rules say of a state. Goals, legal moves and moves are in role order."""

    state: State
    terminal: bool
    goals: tuple[int | None, ...]
    legal: tuple[Sequence[Term], ...]
    moves: JointMove | None = None  # What was played from here, if anything.

    @property
    def playable(self) -> bool:
        return not self.terminal and all(self.legal)


Policy: TypeAlias = Callable[[Position], Sequence[Term] | None]


def legal_moves(game: Game, state: State) -> tuple[Sequence[Term], ...]:
    return tuple([game.legal(state, role) for role in game.roles])


def is_end(game: Game, state: State) -> bool:
    """Whether the game is over, or cannot go on because some role has no move."""
    return game.is_terminal(state) or not all(legal_moves(game, state))


def look(game: Game, state: State) -> Position:
    """Ask the rules everything about a state. Once the game is over, no move is legal."""
    terminal = game.is_terminal(state)
    legal = ((),) * len(game.roles) if terminal else legal_moves(game, state)
    return Position(state, terminal, game.goals(state), legal)


def walk(game: Game, policy: Policy, *, max_steps: int = MAX_STEPS) -> Iterator[Position]:
    """Yield each position of a game, to its end or until the policy gives None."""
    position = look(game, game.initial)
    for _ in range(max_steps):
        moves = policy(position) if position.playable else None
        if moves is None:
            break
        yield replace(position, moves=tuple(moves))
        position = look(game, game.next(position.state, moves))
    yield position


def first_moves(position: Position) -> JointMove:
    return tuple(moves[0] for moves in position.legal)


def random_moves(rng: random.Random) -> Policy:
    return lambda position: [rng.choice(moves) for moves in position.legal]


def scripted(game: Game, script: str, then: Policy) -> Policy:
    """Play the moves of a KIF text in order, and go on with another policy.

    A role with only one legal move makes it unasked, so the script may leave out each `noop`.
    """
    with blaming("the moves"):
        waiting = [game.description.term(move) for move in parse_expressions(clean(script))]

    def policy(position: Position) -> Sequence[Term] | None:
        if not waiting:
            return then(position)
        joint = []
        for role, legal in zip(game.roles, position.legal, strict=True):
            if waiting and waiting[0] in legal:
                joint.append(legal[legal.index(waiting.pop(0))])
            elif waiting and len(legal) > 1:
                raise InputError(f"{excerpt(waiting[0])} is not a legal move for {role} here")
            else:
                joint.append(legal[0])
        if waiting and game.is_terminal(game.next(position.state, joint)):
            raise InputError(f"the game is over before {excerpt(waiting[0])}")
        return joint

    return policy


def perft(game: Game, depth: int, *, time_limit: float | None = None) -> Iterator[int]:
    """Yield the number of ways to play 1, 2, ... `depth` steps, while time and memory last.

    Ways that meet in one state are counted together from there on.
    """
    deadline = time.monotonic() + (time_limit or math.inf)
    layer = Counter([game.initial])
    for level in range(1, depth + 1):
        count = 0
        following: Counter[State] = Counter()
        for state, ways in layer.items():
            if time.monotonic() > deadline:
                return
            if game.is_terminal(state):
                continue
            legal = legal_moves(game, state)
            count += ways * math.prod(map(len, legal))
            for moves in product(*legal) if level < depth else ():
                if len(following) > MAX_LAYER or time.monotonic() > deadline:
                    return
                following[game.next(state, moves)] += ways
        yield count
        layer = following
