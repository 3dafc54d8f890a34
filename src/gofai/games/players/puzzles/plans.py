"""Plans, the record of the best one that all methods share, and the simplest method: playouts."""

import random
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar, cast

from gofai.deadline import checkpoint
from gofai.games.game import Game, State
from gofai.logic.terms import Term

T = TypeVar("T")

Work: TypeAlias = Generator[int, None, T]
"""Work that pauses every few milliseconds, and yields the effort that it has spent meanwhile."""

MAX_STEPS = 10_000  # In a plan.
MEGABYTES = 1024
SEARCH_SHARE, BEAM_SHARE = 1 / 4, 1 / 20  # Of the memory, for a full search and for a beam.


def finish(work: Work[T]) -> T:
    """Run a generator of work to its end, and return its result. A deadline may interrupt it."""
    while True:
        checkpoint()
        try:
            next(work)
        except StopIteration as end:
            return cast(T, end.value)


@dataclass(frozen=True)
class Plan:
    """Moves that end the game. `states` has the state before each move, and the last one."""

    moves: tuple[Term, ...]
    states: tuple[State, ...]
    score: int

    def from_state(self, state: State) -> "Plan | None":
        """Return the rest of the plan after its last visit to a state, if it has one."""
        for step in reversed(range(len(self.states))):
            if self.states[step] == state:
                return Plan(self.moves[step:], self.states[step:], self.score)
        return None


class Puzzle:
    """A state of a game for one role, and what is known so far of the best way on from it."""

    def __init__(self, game: Game, start: State, bound: int, megabytes: float = MEGABYTES) -> None:
        self.game, self.start, self.megabytes = game, start, megabytes
        [self.role] = game.roles
        self.plan: Plan | None = None
        self.bound = bound  # No plan scores more.
        self.exhausted = False  # Whether every state has been seen, so that no plan is missed.
        self.least_steps = 0  # No plan with fewer steps is better than the one that is kept.
        self.stuck: tuple[Term, ...] | None = None  # A way to a state that has no legal move.
        self.states = 0  # Those that were examined, some of them more than once.

    @property
    def is_solved(self) -> bool:
        """Whether no higher score is possible: search is exhausted, or a plan meets the bound."""
        return self.exhausted or (self.plan is not None and self.plan.score >= self.bound)

    @property
    def is_shortest(self) -> bool:
        """Whether there is a plan, and its length meets the lower bound on steps."""
        return self.plan is not None and len(self.plan.moves) <= self.least_steps

    def score(self, state: State) -> int:
        """Return the goal value that the rules give in a state, terminal or not."""
        return self.game.goals_so_far(state)[0]

    def moves(self, state: State) -> Sequence[Term]:
        return () if self.game.is_terminal(state) else self.game.legal(state, self.role)

    def after(self, state: State, move: Term) -> State:
        """Return the state after a move, and count it as a state visited."""
        self.states += 1
        return self.game.next(state, (move,))

    def would_keep(self, score: int, steps: int) -> bool:
        """Tell whether a plan beats the best: it scores more, or as much in fewer steps."""
        return self.plan is None or (score, -steps) > (self.plan.score, -len(self.plan.moves))

    def offer(self, moves: Sequence[Term], states: Sequence[State]) -> None:
        """Keep a finished move sequence if it is the best plan, or shortest deadlock, so far."""
        if not self.game.is_terminal(states[-1]):
            if self.stuck is None or len(moves) < len(self.stuck):
                self.stuck = tuple(moves)
        elif self.would_keep(score := self.score(states[-1]), len(moves)):
            self.plan = Plan(tuple(moves), tuple(states), score)
            self.bound = max(self.bound, score)

    def replay(self, moves: Iterable[Term]) -> Work[None]:
        """Play the moves while they are legal. If play is then over, `offer` them as a plan."""
        made, states = [], [self.start]
        for move in moves:
            if move not in self.moves(states[-1]):
                break
            made.append(move)
            states.append(self.after(states[-1], move))
            yield 1
        if not self.moves(states[-1]):
            self.offer(made, states)

    def exhaust(self) -> None:
        """Record that the search was exhaustive, which proves the best plan optimal."""
        self.exhausted = True
        if self.plan:
            self.bound = self.plan.score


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
    """Extend a move sequence with random moves to the end, and `offer` it as a plan."""
    for [move], state in puzzle.game.random_steps(states[-1], rng):
        if len(moves) >= MAX_STEPS:
            return
        moves.append(move)
        states.append(state)
        puzzle.states += 1
        yield 1
    puzzle.offer(moves, states)
    yield 1
