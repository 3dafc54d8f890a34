"""Play a game step by step, visit all its states, and count its lines of play."""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from operator import add
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeAlias

from gofai.deadline import checkpoint
from gofai.errors import InputError, blaming, excerpt, warn
from gofai.games.game import MAX_STEPS, Game, State
from gofai.logic.terms import Term
from gofai.sexpr import Expression

if TYPE_CHECKING:
    from gofai.search import Node

JointMove: TypeAlias = tuple[Term, ...]
MAX_LAYER = 5_000_000


@dataclass(frozen=True)
class Position:
    """A state, with what the rules say of it. Goals, legal moves and moves are in role order."""

    state: State
    terminal: bool
    goals: tuple[int | None, ...]
    legal: tuple[Sequence[Term], ...]
    moves: JointMove | None = None  # What was played from here, if anything.

    @property
    def playable(self) -> bool:
        """Whether the game is not over and every role has a legal move."""
        return not self.terminal and all(self.legal)


Policy: TypeAlias = Callable[[Position], Sequence[Term] | None]


def legal_moves(game: Game, state: State) -> tuple[Sequence[Term], ...]:
    """List each role's legal moves, in role order."""
    return tuple([game.legal(state, role) for role in game.roles])


def is_end(game: Game, state: State) -> bool:
    """Tell whether the game is over, or cannot go on because some role has no move."""
    return game.is_terminal(state) or not all(legal_moves(game, state))


def explore(
    start: State,
    successors: Callable[[State], Iterable[tuple[Any, State]]],
    rank: Callable[[State], float] | None = None,
) -> Iterator[tuple["Node[State, Any]", bool]]:
    """Search all states, breadth first or lowest rank first, by the algorithms of `gofai.search`.

    Yield the node of each move that is tried, and whether its state is new.
    """
    from gofai.search import algorithms

    def free_steps(state: State) -> Iterator[tuple[Any, State, int]]:
        """Yield a state's successors, each with a step cost of 0."""
        return ((move, after, 0) for move, after in successors(state))

    problem: Any = SimpleNamespace(initial=start, successors=free_steps, is_goal=lambda _: False)
    steps = algorithms.best_first(problem, add, rank) if rank else algorithms.breadth_first(problem)
    return ((node, kind == "push") for kind, node in steps if kind in ("push", "reject"))


def successors(game: Game, state: State) -> Iterator[tuple[JointMove, State]]:
    """Yield each joint move, and the state after it."""
    for moves in () if game.is_terminal(state) else product(*legal_moves(game, state)):
        checkpoint()
        yield moves, game.next(state, moves)


def reachable_states(game: Game, start: State) -> Iterator[State]:
    """Yield a state, and then the state after each joint move of a breadth-first search."""
    yield start
    yield from (node.state for node, _ in explore(start, partial(successors, game)))


def look(game: Game, state: State) -> Position:
    """Make a state's `Position`: whether it is terminal, its goals, and its legal moves if not."""
    terminal = game.is_terminal(state)
    legal = ((),) * len(game.roles) if terminal else legal_moves(game, state)
    return Position(state, terminal, game.goals(state), legal)


class Playthrough:
    """A game in progress, which can step and undo. `matches.Match` adds players to it.

    >>> from gofai.games.library import source
    >>> match = Playthrough(Game.parse(source("nim"), engine="interpreter"))
    >>> match.play([("leave", "a", "0"), "noop"])
    >>> match.position.legal[0]
    ('noop',)
    >>> match.undo()
    >>> match.position.state == match.game.initial
    True
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.history: list[Position] = []  # Each with the moves that were made from it.
        self.position = look(game, game.initial)

    def play(self, moves: Sequence[Term]) -> None:
        """Make a legal move for each role. If this is interrupted, nothing changes."""
        checkpoint()
        here = self.position
        made = require_legal(self.game, here.state, moves)
        self.position = look(self.game, self.game.next(here.state, made))
        self.history.append(replace(here, moves=made))

    def undo(self, steps: int = 1) -> None:
        """Take back the last steps, or as many as there are."""
        for _ in range(min(steps, len(self.history))):
            self.position = replace(self.history.pop(), moves=None)

    def follow(self, steps: Iterable[Iterable[str | Expression]]) -> list[Position]:
        """Replay moves given as text from the start, and return each position on the way.

        Steps that match the history are not computed again.
        """
        number = 0
        for number, written in enumerate(steps, 1):
            try:
                moves = tuple(map(self.game.description.term, written))
                if number > len(self.history) or moves != self.history[number - 1].moves:
                    self.undo(len(self.history) - number + 1)
                    self.play(moves)
            except InputError as error:
                raise InputError(f"step {number}: {error.cause}") from None
        self.undo(len(self.history) - number)
        return [*self.history, self.position]

    def walk(self, policy: Policy, *, max_steps: int = MAX_STEPS) -> Iterator[Position]:
        """Play until the game ends or the policy returns None, and yield each position."""
        while self.position.playable and len(self.history) < max_steps:
            if (moves := policy(self.position)) is None:
                break
            self.play(moves)
            yield self.history[-1]
        yield self.position


def walk(game: Game, policy: Policy, *, max_steps: int = MAX_STEPS) -> Iterator[Position]:
    """Yield each position of a new game."""
    return Playthrough(game).walk(policy, max_steps=max_steps)


def require_legal(game: Game, state: State, moves: Sequence[Term]) -> JointMove:
    """Return a joint move in the game's own terms, or refuse it if it is not legal."""
    if game.is_terminal(state):
        raise InputError("the game is already over")
    if len(moves) != len(game.roles):
        raise InputError(f"each of {len(game.roles)} roles must move, not {len(moves)}")
    return tuple([legal_move(game, state, *each) for each in zip(game.roles, moves, strict=True)])


def legal_move(game: Game, state: State, role: Term, move: Term) -> Term:
    """Return a role's move, given as a term or its text, or refuse it if it is not legal."""
    legal = game.legal(state, role)
    if isinstance(move, str) and move not in legal:
        move = game.term(move)
    if move not in legal:
        text = game.description.spell(move) if isinstance(move, tuple) else move
        raise InputError(f"{excerpt(text)} is not a legal move for {role}")
    return legal[legal.index(move)]


def deadlock(game: Game, position: Position) -> str | None:
    """Say what is wrong, if the game is not over but cannot go on."""
    if position.terminal or position.playable:
        return None
    stuck = [str(role) for role, moves in zip(game.roles, position.legal, strict=True) if not moves]
    if game.description.epilog and len(stuck) == len(game.roles) > 1:
        return "there is no legal move, as not exactly one role is in control"
    verb = "have" if stuck[1:] else "has"
    return f"{', '.join(stuck)} {verb} no legal move, but the game is not over"


def warn_of_deadlock(game: Game, position: Position) -> None:
    """Warn if the game is not over but cannot go on."""
    if cause := deadlock(game, position):
        warn(f"the rules have a fault: {cause}")


def matching(line: str, moves: Sequence[Term]) -> list[Term]:
    """Find the moves that a person may mean: `(mark 1 2)`, `mark(1,2)` and `1 2` are all one.

    Case counts only where it tells moves apart.
    """
    for fold in str, str.lower:
        typed, *spelled = (re.findall(r"[^\s(),]+", fold(str(each))) for each in (line, *moves))
        exact = [move for move, words in zip(moves, spelled, strict=True) if words == typed]
        ends = [m for m, words in zip(moves, spelled, strict=True) if words[-len(typed) :] == typed]
        if ends:
            break
    return exact or ends


def first_moves(position: Position) -> JointMove:
    """Choose each role's first legal move."""
    return tuple(moves[0] for moves in position.legal)


def random_moves(rng: random.Random) -> Policy:
    """Make a policy that picks a uniformly random legal move for each role."""
    return lambda position: [rng.choice(moves) for moves in position.legal]


def scripted(game: Game, script: str, then: Policy) -> Policy:
    """Make a policy that plays the moves of a text in order, and then follows `then`.

    A role with only one legal move makes it automatically, so the text may leave out each `noop`.
    """
    with blaming("the moves"):
        waiting = game.description.terms(script)

    spell = game.description.spell

    def policy(position: Position) -> Sequence[Term] | None:
        """Take the next joint move from the script, or from `then` once the script is used up."""
        if not waiting:
            return then(position)
        joint = []
        for role, legal in zip(game.roles, position.legal, strict=True):
            if waiting and waiting[0] in legal:
                joint.append(legal[legal.index(waiting.pop(0))])
            elif waiting and len(legal) > 1:
                move = excerpt(spell(waiting[0]))
                raise InputError(f"{move} is not a legal move for {role} here")
            else:
                joint.append(legal[0])
        if waiting and game.is_terminal(game.next(position.state, joint)):
            raise InputError(f"the game is over before {excerpt(spell(waiting[0]))}")
        return joint

    return policy


def perft(game: Game, depth: int) -> Iterator[int]:
    """Yield the number of ways to play 1, 2, ... `depth` steps. Stop early if memory runs out.

    Lines of play that reach the same state are merged, so that each state is expanded once a step.
    """
    layer, is_sound = Counter([game.initial]), True
    for level in range(1, depth + 1):
        count = 0
        following: Counter[State] = Counter()
        for state, ways in layer.items():
            checkpoint()
            if game.is_terminal(state):
                continue
            legal = legal_moves(game, state)
            if is_sound and not all(legal):
                is_sound = False
                warn_of_deadlock(game, look(game, state))
            count += ways * math.prod(map(len, legal))
            for moves in product(*legal) if level < depth else ():
                checkpoint()
                if len(following) > MAX_LAYER:
                    return
                following[game.next(state, moves)] += ways
        yield count
        layer = following
