"""The exact values of a game's states, by minimax. They are what "proven" and "solved" mean.

A state's value to a role is the payoff that the role can guarantee:

- all other roles play against it, whatever their own goals are;
- chance is averaged, and where roles choose at once, moves are mixed;
- an end is worth `Game.payoff`, so a deadlock is worth 0;
- play that never ends is worth 0.

A move's value is the state's value after it, against the worst reply. A player may call a value
proven only if `exact_values` would give just that number.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise, product
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.games.game import Game, State
from gofai.games.matrix import solve_matrix
from gofai.games.terms import BEST, WORST
from gofai.games.walk import JointMove, is_end, legal_moves
from gofai.logic.terms import Term

MAX_STATES = 5_000_000
MAX_PASSES = 100

Value: TypeAlias = int | Fraction
Question: TypeAlias = Generator[State, Value, Value]
"""Yields each state whose value it needs, is sent that value, and returns its own."""


@dataclass(frozen=True)
class Guarantee:
    """What a role can be sure of, what each move alone is sure of, and how often to play each.

    In a large game, `move_values` has only the moves whose value was proven.
    """

    value: Value
    move_values: Mapping[Term, Value] = field(default_factory=dict)
    strategy: Mapping[Term, Fraction] = field(default_factory=dict)

    @property
    def best_moves(self) -> list[Term]:
        sure = [move for move, value in self.move_values.items() if value == self.value]
        return sure or list(self.strategy)


class TooManyStatesError(Exception):
    """Unwinds a search that has filled its memory."""


class Minimax:
    """Works out each state once. A `Deadline` block may stop it, and it can then go on."""

    def __init__(self, game: Game, role: Term) -> None:
        self.game, self.role = game, role
        self.values: dict[State, Value] = {}
        self.earlier: dict[State, Value] = {}  # The values of the passes before this one.
        self.recurring: set[State] = set()  # The states that were met again from themselves.
        self.has_end = self.has_mixed = False  # Whether it has met an end, and choices at once.
        self.stuck: list[JointMove] | None = None  # A way to a state that has no legal move.

    def guarantee(self, state: State) -> Guarantee | None:
        """None if the values do not settle, as where chance can bring a state back for ever.

        A state that comes back has the value of the pass before, at first the worst. The passes go
        on until no such value rises, which makes this value iteration.
        """
        for _ in range(MAX_PASSES):
            self.value(state)
            found = self.with_moves(state)
            if all(self.values.get(s, WORST) <= self.earlier.get(s, WORST) for s in self.recurring):
                return found
            self.earlier |= {s: v for s, v in self.values.items() if v > self.earlier.get(s, WORST)}
            self.values = {}
        return None

    def with_moves(self, state: State) -> Guarantee:
        if is_end(self.game, state):
            return Guarantee(self.value(state))
        moves = self.game.legal(state, self.role)
        payoffs = [
            [Fraction(mean([self.value(s, state) for s in cell])) for cell in self.row(state, move)]
            for move in moves
        ]
        value, mix = solve_matrix(payoffs)
        floors = dict(zip(moves, map(min, payoffs), strict=True))
        return Guarantee(value, floors, {m: p for m, p in zip(moves, mix, strict=True) if p})

    def value(self, state: State, *before: State) -> Value:
        """Answer the questions on a stack of our own, since games run deeper than Python's."""
        stack = {} if state in self.values else {state: self.question(state)}
        answer = None
        while stack:
            checkpoint()
            if len(self.values) + len(stack) > MAX_STATES:
                raise TooManyStatesError
            asker = next(reversed(stack))
            try:
                needed = next(stack[asker]) if answer is None else stack[asker].send(answer)
            except StopIteration as finished:
                if answer is None and self.stuck is None and not self.game.is_terminal(asker):
                    self.stuck = self.line_through([*before, *stack])
                answer = self.values[asker] = finished.value
                stack.popitem()
                continue
            if needed in stack:
                self.recurring.add(needed)
                answer = self.earlier.get(needed, WORST)
            elif (answer := self.values.get(needed)) is None:
                stack[needed] = self.question(needed)
        return self.values[state]

    def question(self, state: State) -> Question:
        if is_end(self.game, state):
            self.has_end |= self.game.is_terminal(state)
            return self.game.payoff(state, self.role)
        moves, payoffs = self.game.legal(state, self.role), []
        for move in moves:
            row: list[Value] = []
            for cell in self.row(state, move):
                outcomes = []
                for successor in cell:
                    outcomes.append((yield successor))
                row.append(mean(outcomes))
                if len(moves) == 1 and row[-1] <= WORST:
                    return row[-1]
            if min(row) >= BEST:
                return min(row)
            payoffs.append(row)
        if len(payoffs) == 1 or len(payoffs[0]) == 1:
            return max(map(min, payoffs))
        self.has_mixed = True
        return solve_matrix([list(map(Fraction, row)) for row in payoffs])[0]

    def row(self, state: State, move: Term) -> Iterator[list[State]]:
        """For each answer of the other roles to a move, the states that chance picks from."""
        game, chance = self.game, self.game.description.chance
        others = [role for role in game.roles if role not in (self.role, chance)]
        rolls = ["no roll"] if chance is None else game.legal(state, chance)
        for answer in product(*[game.legal(state, role) for role in others]):
            checkpoint()
            moves = {self.role: move, **dict(zip(others, answer, strict=True))}
            yield [game.next(state, [moves.get(r, roll) for r in game.roles]) for roll in rolls]

    def line_through(self, states: Sequence[State]) -> list[JointMove]:
        game = self.game
        return [
            next(moves for moves in product(*legal_moves(game, a)) if game.next(a, moves) == b)
            for a, b in pairwise(states)
        ]


def exact_values(game: Game, state: State, role: Term) -> Guarantee | None:
    """Search a small game whole. Return None if chance keeps the values from settling."""
    return Minimax(game, game.role(role)).guarantee(state)


def mean(values: Sequence[Value]) -> Value:
    return values[0] if len(values) == 1 else Fraction(sum(values)) / len(values)
