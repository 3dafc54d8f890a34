"""Compute the exact values of a game's states by minimax. They define "proven" and "solved".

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
from gofai.games.terms import BEST, WORST
from gofai.games.walk import JointMove, is_end, successors
from gofai.logic.terms import Term

MAX_STATES = 5_000_000
MAX_PASSES = 100

Value: TypeAlias = int | Fraction
Question: TypeAlias = Generator[State, Value, Value]
"""Yields each state whose value it needs, is sent that value, and returns its own."""


@dataclass(frozen=True)
class Guarantee:
    """A role's value, the value of each of its moves, and the probability of playing each.

    In a large game, `move_values` has only the moves whose value was proven.
    """

    value: Value
    move_values: Mapping[Term, Value] = field(default_factory=dict)
    strategy: Mapping[Term, Fraction] = field(default_factory=dict)

    @property
    def best_moves(self) -> list[Term]:
        """The moves that guarantee the value, or else those of the best mixed strategy."""
        sure = [move for move, value in self.move_values.items() if value == self.value]
        return sure or list(self.strategy)


class TooManyStatesError(Exception):
    """Raised when the table of values is full."""


class Minimax:
    """Minimax with a table of values. If a `Deadline` stops it, a later call resumes it."""

    def __init__(self, game: Game, role: Term) -> None:
        self.game, self.role = game, role
        self.values: dict[State, Value] = {}
        self.earlier: dict[State, Value] = {}  # The values of the passes before this one.
        self.recurring: set[State] = set()  # The states that were found to lie on a cycle.
        self.has_end = self.has_mixed = False  # Whether it met an end; simultaneous choices.
        self.stuck: list[JointMove] | None = None  # A way to a state that has no legal move.

    def guarantee(self, state: State) -> Guarantee | None:
        """Find the role's value and moves, or None if chance keeps the values from settling.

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
        """Find a state's value, together with its moves' values and a best mixed strategy."""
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
        """Compute a state's minimax value, on an explicit stack since games can be very deep."""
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
        """Compute a state's value as a coroutine, which yields each state whose value it needs."""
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
        """Yield, for each reply of the other roles to a move, the states that chance picks from."""
        game, chance = self.game, self.game.description.chance
        others = [role for role in game.roles if role not in (self.role, chance)]
        rolls = ["no roll"] if chance is None else game.legal(state, chance)
        for answer in product(*[game.legal(state, role) for role in others]):
            checkpoint()
            moves = {self.role: move, **dict(zip(others, answer, strict=True))}
            yield [game.next(state, [moves.get(r, roll) for r in game.roles]) for roll in rolls]

    def line_through(self, states: Sequence[State]) -> list[JointMove]:
        """Find the joint moves that lead through a sequence of states."""
        return [
            next(moves for moves, after in successors(self.game, a) if after == b)
            for a, b in pairwise(states)
        ]


def exact_values(game: Game, state: State, role: Term) -> Guarantee | None:
    """Search all of a small game. Return None if chance keeps the values from converging."""
    return Minimax(game, game.role(role)).guarantee(state)


def mean(values: Sequence[Value]) -> Value:
    """Average some values exactly, with no rounding."""
    return values[0] if len(values) == 1 else Fraction(sum(values)) / len(values)


def solve_matrix(payoffs: Sequence[Sequence[Fraction]]) -> tuple[Fraction, list[Fraction]]:
    """Solve a zero-sum matrix game for the row player: the value, and each row's probability.

    >>> value, mix = solve_matrix([[Fraction(100), Fraction(0)], [Fraction(0), Fraction(50)]])
    >>> print(value, *mix)
    100/3 1/3 2/3
    """
    rows, columns = len(payoffs), len(payoffs[0])
    floors = [min(row) for row in payoffs]
    if max(floors) == min(map(max, zip(*payoffs, strict=True))):  # A saddle point: no need to mix.
        best = floors.index(max(floors))
        return floors[best], [Fraction(i == best) for i in range(rows)]
    # With all payoffs positive, 1 / value is the most that sum(y) can be while payoffs @ y <= 1.
    shift = 1 - min(floors)
    tableau = [
        [*(cell + shift for cell in row), *(Fraction(i == j) for j in range(rows)), Fraction(1)]
        for i, row in enumerate(payoffs)
    ]
    tableau.append([Fraction(-1)] * columns + [Fraction(0)] * (rows + 1))
    simplex(tableau, basis=list(range(columns, columns + rows)))
    *prices, total = tableau[-1][columns:]
    return 1 / total - shift, [price / total for price in prices]


def simplex(tableau: list[list[Fraction]], basis: list[int]) -> None:
    """Pivot until the last row has no negative cost. Bland's rule keeps it from cycling."""
    while improving := [j for j, cost in enumerate(tableau[-1][:-1]) if cost < 0]:
        column = improving[0]
        limits = [(r[-1] / r[column], basis[i], i) for i, r in enumerate(tableau) if r[column] > 0]
        *_, leaving = min(limits)
        pivot = [cell / tableau[leaving][column] for cell in tableau[leaving]]
        for row in tableau:
            row[:] = [cell - row[column] * unit for cell, unit in zip(row, pivot, strict=True)]
        tableau[leaving], basis[leaving] = pivot, column
