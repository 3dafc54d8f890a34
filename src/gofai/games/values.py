"""The exact values of a game's states to one role: minimax, with chance and mixed moves.

A role's value is the goal that it can guarantee when all other roles play against it, with chance
averaged and with moves mixed where roles choose at once. Play that never ends is worth nothing,
and so is a state in which the game is not over but some role has no move.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise, product
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.games.game import Game, State
from gofai.games.matrix import solve_matrix
from gofai.games.walk import JointMove, is_end, legal_moves
from gofai.logic.terms import Term

MAX_STATES = 5_000_000
MAX_PASSES = 100
BEST, WORST = 100, 0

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
        self.goalless: list[State] = []  # An end that has no single goal, if it has met one.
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
        if self.game.is_terminal(state):
            self.has_end = True
            if (goal := self.game.goal(state, self.role)) is None:
                self.goalless = [state]
            return goal or WORST
        if is_end(self.game, state):
            return WORST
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


def mean(values: Sequence[Value]) -> Value:
    return values[0] if len(values) == 1 else Fraction(sum(values)) / len(values)
