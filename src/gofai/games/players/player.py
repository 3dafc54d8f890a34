"""What all players share: the budget that they get, and the decision that they give."""

import math
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gofai.errors import InputError
from gofai.games.game import Game, State
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

WIN, DRAW, LOSS = 100.0, 50.0, 0.0
PLAYOUT_STEPS = 1000  # A game that has not ended by then is scored as it stands.


@dataclass(frozen=True, kw_only=True)
class Budget:
    """When to stop thinking: at the first limit reached, or after a second if there is none.

    `effort` counts the positions examined. Unlike a clock, it gives the same move on any machine.
    """

    seconds: float | None = None
    effort: int | None = None
    stop: Callable[[], bool] | None = None


@dataclass(frozen=True)
class MoveValue:
    """The goal that a move is expected to bring, and how often the search tried it."""

    value: float
    visits: int = 0
    proven: bool = False
    steps: int | None = None  # To the end along the proof, if the player counts them.


@dataclass(frozen=True)
class Decision:
    """A move, the value of each move that was examined, and the positions that this took."""

    move: Term
    values: Mapping[Term, MoveValue] = field(default_factory=dict)
    effort: int = 0


class Meter:
    """A budget as it is being spent."""

    def __init__(self, budget: Budget) -> None:
        seconds = 1.0 if budget == Budget() else budget.seconds
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.allowed = math.inf if budget.effort is None else budget.effort
        self.stop = budget.stop or (lambda: False)
        self.effort = 0

    @property
    def late(self) -> bool:
        return time.monotonic() >= self.deadline or self.stop()

    @property
    def spent(self) -> bool:
        return self.effort >= self.allowed or self.late


class Player(ABC):
    """Plays one role of one game. A new kind of player need only define `think`."""

    def __init__(self, game: Game, role: Term, *, seed: int | None = None) -> None:
        self.game = game
        self.role = role
        self.index = game.roles.index(role)
        chance = game.description.chance
        self.chance = None if chance is None else game.roles.index(chance)
        self.rng = random.Random(seed)

    def choose(self, state: State, budget: Budget | None = None) -> Decision:
        """Decide on a move. A forced one takes no thought."""
        moves = self.game.legal(state, self.role)
        if not moves:
            raise InputError(f"{self.role} has no legal move")
        if len(moves) == 1 or is_end(self.game, state):
            return Decision(moves[0])
        return self.think(state, moves, Meter(budget or Budget()))

    @abstractmethod
    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        """Choose a move. Add to `meter.effort` on the way, and return soon after `meter.spent`."""

    def warm_up(self) -> None:
        """Have whatever the player needs compiled, before any clock runs."""
        self.game.playouts([self.game.initial], max_steps=0)

    def scores(self, state: State) -> list[float]:
        """Each role's goal. Where the rules give none, it counts as a loss."""
        return [float(goal or LOSS) for goal in self.game.goals(state)]

    def estimate(self, states: Sequence[State], count: int, meter: Meter) -> list[list[float]]:
        """For each state, each role's mean goal when everybody plays at random from there."""
        if self.game.engine == "interpreter":
            return [self.slow_playout(state, meter) for state in states]
        seed = self.rng.getrandbits(32)
        return self.game.playouts(states, count, seed, max_steps=PLAYOUT_STEPS)

    def slow_playout(self, state: State, meter: Meter) -> list[float]:
        """One interpreted playout may outlast the clock, so look at it on every step."""
        for _ in range(PLAYOUT_STEPS):
            if self.game.is_terminal(state) or not all(legal := legal_moves(self.game, state)):
                break
            if meter.late:
                return [DRAW] * len(self.game.roles)
            state = self.game.next(state, [self.rng.choice(moves) for moves in legal])
        return self.scores(state)
