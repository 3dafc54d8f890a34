"""Evaluators: they make the states of a batch, and give the tree's leaves their first values.

    plain       in Python, by the player's `estimate`: for the interpreter, and for one's own code
    features    on a circuit: states into lanes and features out, which the next two share
    playouts    by random playouts
    network     by a small neural network, alone or with playouts
    threats     what would end the game at once: inputs for the network, and for better playouts
    survey      what is worked out once for a game: its size, and its kinds of features
    training    the network's gradient descent

All but the first load numba.
A *lane* is one of the 1,024 states that a circuit computes at once, as one bit of each value.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from gofai.compiling import Kernel
from gofai.compiling.structs import Longs
from gofai.games.game import Game, State
from gofai.games.players.mcts.batch import Batch
from gofai.games.players.player import Meter
from gofai.logic.terms import Term


class Tuning(NamedTuple):
    """The constants of the tree that depend on how its leaves are valued: see `Params`."""

    exploration: float
    minimax_weight: float
    proof_bias: float


class Evaluator(ABC):
    """Computes and values the children of a batch of leaves. Each thread has its own."""

    is_compiled: bool
    kernels: Sequence[Kernel[Any, Any]] = ()
    batch: Batch
    tuning: Tuning
    batch_size: float  # The best number of children to value at once,
    least_size: float  # and the number below which it saves no time.
    width: float  # The usual number of children of a position.
    most_moves: int  # Of one role in one position.
    words: int  # Of a state.
    best_goals: list[float]

    def __init__(self, game: Game) -> None:
        self.game, self.chance = game, -1 if game.chance_index is None else game.chance_index

    @abstractmethod
    def put_root(self, state: State) -> None:
        """Make a state the batch's only position."""

    @abstractmethod
    def make_positions(self, states: Longs) -> None:
        """Add a position for each leaf, whose parent is a row of `states`."""

    @abstractmethod
    def evaluate(self, meter: Meter) -> bool:
        """Compute the values of the batch's children. Return False if time ran out first."""

    @abstractmethod
    def move(self, number: int) -> Term:
        """Return the move that a number in the batch stands for."""

    def warn_of_bad_goals(self) -> None:  # noqa: B027
        """Warn if `evaluate` has met an end whose goal is not one number from 0 to 100."""
