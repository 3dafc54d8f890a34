"""Alpha-beta search, deepened step by step, with a transposition table.

It is cautious: it supposes that all other roles play against it, and that in a simultaneous step
they know its move. Chance is averaged.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from gofai.games.game import State
from gofai.games.players.player import (
    DRAW,
    LOSS,
    WIN,
    Decision,
    Depth,
    Meter,
    MoveValue,
    OutOfBudgetError,
    Player,
)
from gofai.games.walk import JointMove, legal_moves
from gofai.logic.terms import Term

MAX_DEPTH = 150  # Each step takes three of Python's thousand stack frames.
MAX_ENTRIES = 500_000
DOUBT = 0.01  # Keeps a guess from passing for a win or a loss.


@dataclass(slots=True)
class Entry:
    """Bounds on a state's value when searched to a depth, and the moves that cut it short."""

    depth: float = -1  # Infinite if the search met only ends of the game.
    lower: float = -math.inf
    upper: float = math.inf
    best: Term | None = None
    refutations: dict[Term, JointMove] = field(default_factory=dict)


class AlphaBetaPlayer(Player):
    """Gives the values of `minimax`, in fewer nodes."""

    settings = ("depth", "evaluation")
    depth: Depth | None = None  # The most steps to look ahead.

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.meter = meter
        self.table: dict[State, Entry] = {}
        self.guesses = 0  # A value is proven if no guess at the horizon went into it.
        values: dict[Term, MoveValue] = {}
        try:
            for depth in range(min(self.depth or MAX_DEPTH, MAX_DEPTH)):
                values = {move: self.root_value(state, move, depth) for move in moves}
                won = any(v.proven and v.value >= WIN for v in values.values())
                if won or all(v.proven for v in values.values()):
                    break
        except OutOfBudgetError:
            pass
        shuffled = self.rng.sample(moves, len(moves))  # Ties fall at random.
        best = max(shuffled, key=lambda move: values[move].value if values else 0)
        return Decision(best, values, meter.effort)

    def root_value(self, state: State, move: Term, depth: int) -> MoveValue:
        """With a full window, so that every move gets a value and not just a bound."""
        guesses, effort = self.guesses, self.meter.effort
        legal = legal_moves(self.game, state)
        value = self.minimum(state, legal, move, depth, LOSS, WIN, Entry())
        proven = self.guesses == guesses or not LOSS < value < WIN
        return MoveValue(value, self.meter.effort - effort, proven)

    def maximum(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """The state's value. At or beyond alpha or beta, it is only a bound."""
        if self.meter.spent:
            raise OutOfBudgetError
        self.meter.effort += 1
        if self.game.is_terminal(state):
            return self.game.payoff(state, self.role)
        if depth == 0:
            self.guesses += 1
            return min(max(self.guess(state), LOSS + DOUBT), WIN - DOUBT)
        entry = self.table.get(state) or Entry()
        if entry.depth >= depth:
            settled = entry.lower >= beta or entry.lower == entry.upper
            if settled or entry.upper <= alpha:
                self.guesses += entry.depth < math.inf
                return entry.lower if settled else entry.upper
        if not all(legal := legal_moves(self.game, state)):
            return self.game.payoff(state, self.role)
        guesses, value = self.guesses, LOSS
        for move in sorted(legal[self.index], key=lambda move: move != entry.best):
            worth = self.minimum(state, legal, move, depth - 1, max(alpha, value), beta, entry)
            if worth > value:
                value, entry.best = worth, move
            if value >= beta:
                break
        entry.depth = depth if self.guesses > guesses else math.inf
        entry.lower = value if value > alpha else -math.inf
        entry.upper = value if value < beta else math.inf
        if len(self.table) < MAX_ENTRIES:
            self.table[state] = entry
        return value

    def minimum(
        self,
        state: State,
        legal: Sequence[Sequence[Term]],
        move: Term,
        depth: int,
        alpha: float,
        beta: float,
        entry: Entry,
    ) -> float:
        """The value of a move against the worst that the other roles can do."""
        choices = [[move] if i == self.index else own for i, own in enumerate(legal)]
        dice = () if self.chance is None else choices[self.chance]
        if self.chance is not None:
            choices[self.chance] = dice[:1]
        value, killer = math.inf, entry.refutations.get(move)
        for joint in first_then_rest(killer, product(*choices)):
            if len(dice) > 1:
                worth = self.average(state, joint, dice, depth)
            else:
                worth = self.maximum(self.game.next(state, joint), depth, alpha, min(beta, value))
            if worth < value:
                value, entry.refutations[move] = worth, joint
            if value <= alpha:
                break
        return value

    def average(self, state: State, joint: JointMove, dice: Sequence[Term], depth: int) -> float:
        total = 0.0
        for roll in dice:
            moves = [roll if i == self.chance else move for i, move in enumerate(joint)]
            total += self.maximum(self.game.next(state, moves), depth, LOSS, WIN)
        return total / len(dice)

    def guess(self, state: State) -> float:
        """The value at the horizon: the evaluation, drawn halfway towards a draw."""
        return (min(max(self.evaluate(state, self.role), LOSS), WIN) + DRAW) / 2


def first_then_rest(first: JointMove | None, joints: Iterable[JointMove]) -> Iterator[JointMove]:
    if first is not None:
        yield first
    yield from (joint for joint in joints if joint != first)
