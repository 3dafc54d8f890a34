"""Alpha-beta search, deepened step by step, with a transposition table.

It is paranoid: it supposes that all other roles play against it, and that in a simultaneous step
they know its move. Chance is averaged.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from gofai.games.game import State
from gofai.games.players.player import (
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
MARGIN = 1e-9  # Keeps a guess from passing for a win or a loss, and changes no order.


@dataclass(slots=True)
class Entry:
    """A transposition table entry: bounds on a state's value, and the moves that caused cutoffs."""

    depth: int = -1
    lower: float = -math.inf
    upper: float = math.inf
    guessed: bool = False  # Whether they rest on an evaluation,
    simultaneous: bool = False  # and whether on a step in which mixing moves might do better.
    best: Term | None = None
    refutations: dict[Term, JointMove] = field(default_factory=dict)


class AlphaBetaPlayer(Player):
    """Alpha-beta search. It finds the values of `minimax` at the same depth, in fewer nodes."""

    settings = ("depth", "evaluation")
    depth: Depth | None = None  # The most steps to look ahead.

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.meter = meter
        self.table: dict[State, Entry] = {}
        self.guesses = self.simultaneous_steps = 0
        values: dict[Term, MoveValue] = {}
        finished, cut_short = None, False
        try:
            for depth in range(1, (self.depth or MAX_DEPTH) + 1):
                guesses, sure = self.guesses, {m: v for m, v in values.items() if v.proven}
                values = {m: sure.get(m) or self.root_value(state, m, depth) for m in moves}
                finished = depth
                is_won = any(v.proven and v.value >= WIN for v in values.values())
                if self.guesses == guesses or (is_won and not self.depth):
                    break
        except OutOfBudgetError:
            cut_short = True
        shuffled = self.rng.sample(moves, len(moves))  # Ties fall at random.
        best = max(shuffled, key=lambda move: merit(values[move])) if values else shuffled[0]
        values = {move: replace(v, value=without_margin(v.value)) for move, v in values.items()}
        return Decision(best, values, meter.effort, depth=finished, cut_short=cut_short)

    def root_value(self, state: State, move: Term, depth: int) -> MoveValue:
        """Search with a full window, so that every move gets a value and not just a bound."""
        guesses, steps, effort = self.guesses, self.simultaneous_steps, self.meter.effort
        legal = legal_moves(self.game, state)
        value = self.minimum(state, legal, move, depth - 1, LOSS, WIN, Entry())
        is_exact = self.guesses == guesses or value <= LOSS
        proven = value >= WIN or (is_exact and self.simultaneous_steps == steps)
        return MoveValue(value, self.meter.effort - effort, proven, depth if proven else None)

    def maximum(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """Find the value of a MAX node by alpha-beta. At or beyond alpha or beta, it is a bound."""
        if self.meter.spent:
            raise OutOfBudgetError
        self.meter.effort += 1
        entry = self.table.get(state) or Entry()
        if self.holds_at(entry, depth):
            settled = entry.lower >= beta or entry.lower == entry.upper
            if settled or entry.upper <= alpha:
                self.guesses += entry.guessed
                self.simultaneous_steps += entry.simultaneous
                return entry.lower if settled else entry.upper
        if self.game.is_terminal(state) or not all(legal := legal_moves(self.game, state)):
            return self.game.payoff(state, self.role)
        if depth == 0:
            self.guesses += 1
            return min(max(self.evaluate(state, self.role), LOSS + MARGIN), WIN - MARGIN)
        guesses, steps, value = self.guesses, self.simultaneous_steps, LOSS
        choosers = {role for role, own in enumerate(legal) if len(own) > 1} - {self.chance}
        self.simultaneous_steps += self.index in choosers and len(choosers) > 1
        for move in sorted(legal[self.index], key=lambda move: move != entry.best):
            worth = self.minimum(state, legal, move, depth - 1, max(alpha, value), beta, entry)
            if worth > value:
                value, entry.best = worth, move
            if value >= beta:
                break
        entry.depth, entry.guessed = depth, self.guesses > guesses
        entry.simultaneous = self.simultaneous_steps > steps
        entry.lower = value if value > alpha else -math.inf
        entry.upper = value if value < beta else math.inf
        if len(self.table) < MAX_ENTRIES:
            self.table[state] = entry
        return value

    def holds_at(self, entry: Entry, depth: int) -> bool:
        """Tell whether a transposition entry can be reused for a search of this depth.

        With a fixed `depth` a deeper entry cannot, since it would not give minimax's value.
        """
        if entry.depth < depth:
            return not entry.guessed
        return entry.depth == depth or not self.depth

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
        """Find a move's value against the other roles' strongest reply."""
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
        """Value a chance node: average the values after each of chance's moves."""
        total = 0.0
        for roll in dice:
            moves = [roll if i == self.chance else move for i, move in enumerate(joint)]
            total += self.maximum(self.game.next(state, moves), depth, LOSS, WIN)
        return total / len(dice)


def merit(worth: MoveValue) -> tuple[float, int]:
    """Return a move's sort key: its value, then a preference for quick wins and slow losses."""
    steps = worth.steps or 0
    return worth.value, steps if worth.value <= LOSS else -steps


def without_margin(value: float) -> float:
    """Round an estimate that was kept just short of a win or a loss back to that value."""
    return LOSS if value <= LOSS + MARGIN else WIN if value >= WIN - MARGIN else value


def first_then_rest(first: JointMove | None, joints: Iterable[JointMove]) -> Iterator[JointMove]:
    """Yield `first`, unless it is None, and then all the other joint moves."""
    if first is not None:
        yield first
    yield from (joint for joint in joints if joint != first)
