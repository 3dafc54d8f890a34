"""The exact value of a small game.

A role's value is the goal that it can guarantee when all other roles play against it, with chance
averaged and with moves mixed where roles choose at once. For a puzzle that is the best score, and
for two roles whose goals have a constant sum it is the value of the game.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from gofai import search
from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.games.game import Game, State
from gofai.games.matrix import solve_matrix
from gofai.games.puzzle import PuzzleProblem
from gofai.games.walk import is_end
from gofai.logic.terms import Term

MAX_STATES = 5_000_000
BEST, WORST = 100, 0

Value: TypeAlias = int | Fraction
Question: TypeAlias = Generator[State, Value, Value]
"""Yields each state whose value it needs, is sent that value, and returns its own."""


class Status(StrEnum):
    SOLVED = "solved"
    LIMIT = "limit"
    ENDLESS = "endless"  # A state can follow itself, so play need not end.


@dataclass(frozen=True)
class Guarantee:
    """What a role can be sure of, what each move alone is sure of, and how often to play each."""

    value: Value
    move_values: Mapping[Term, Value] = field(default_factory=dict)
    strategy: Mapping[Term, Fraction] = field(default_factory=dict)

    @property
    def best_moves(self) -> list[Term]:
        sure = [move for move, value in self.move_values.items() if value == self.value]
        return sure or list(self.strategy)


@dataclass(frozen=True)
class Solution:
    status: Status
    roles: Mapping[Term, Guarantee]
    states: int
    plan: Sequence[Term] | None = None  # For a puzzle, a shortest way to its value.


class UnsolvedError(Exception):
    """Unwinds a search, with the status that says why."""


def solve(
    game: Game,
    state: State | None = None,
    *,
    time_limit: float | None = None,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    """Solve a game for each role but chance, from its initial state unless another is given."""
    if game.description.hides_information:
        raise InputError("this game hides information with 'sees', so its states have no values")
    start = game.initial if state is None else state
    deadline = Deadline(time_limit, stop=stop)
    solvers = {role: Minimax(game, role, deadline) for role in game.description.seated_roles}
    status, roles = Status.SOLVED, {}
    try:
        roles = {role: solver.guarantee(start) for role, solver in solvers.items()}
    except UnsolvedError as error:
        [status] = error.args
    plan = None
    if roles and len(game.roles) == 1:
        puzzle = PuzzleProblem(game, score=int(roles[game.roles[0]].value))
        puzzle.initial = start
        with deadline:
            plan = search.solve(puzzle, "bfs").plan
    return Solution(status, roles, len(set().union(*(s.values for s in solvers.values()))), plan)


class Minimax:
    """The values of states to one role, each worked out once."""

    def __init__(self, game: Game, role: Term, deadline: Deadline) -> None:
        self.game, self.role, self.deadline = game, role, deadline
        self.values: dict[State, Value] = {}

    def guarantee(self, state: State) -> Guarantee:
        if is_end(self.game, state):
            return Guarantee(self.value(state))
        moves = self.game.legal(state, self.role)
        payoffs = [
            [Fraction(mean([self.value(s) for s in cell])) for cell in self.row(state, move)]
            for move in moves
        ]
        value, mix = solve_matrix(payoffs)
        floors = dict(zip(moves, map(min, payoffs), strict=True))
        return Guarantee(value, floors, {m: p for m, p in zip(moves, mix, strict=True) if p})

    def value(self, state: State) -> Value:
        """Answer the questions on a stack of our own, since games run deeper than Python's."""
        stack = {state: self.question(state)}
        answer = None
        while stack:
            if self.deadline.is_due() or len(self.values) + len(stack) > MAX_STATES:
                raise UnsolvedError(Status.LIMIT)
            asker = next(reversed(stack))
            try:
                needed = next(stack[asker]) if answer is None else stack[asker].send(answer)
            except StopIteration as finished:
                answer = self.values[asker] = finished.value
                stack.popitem()
                continue
            if needed in stack:
                raise UnsolvedError(Status.ENDLESS)
            if (answer := self.values.get(needed)) is None:
                stack[needed] = self.question(needed)
        return self.values[state]

    def question(self, state: State) -> Question:
        if is_end(self.game, state):
            return self.game.goal(state, self.role) or WORST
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
        return solve_matrix([list(map(Fraction, row)) for row in payoffs])[0]

    def row(self, state: State, move: Term) -> Iterator[list[State]]:
        """For each answer of the other roles to a move, the states that chance picks from."""
        game, chance = self.game, self.game.description.chance
        others = [role for role in game.roles if role not in (self.role, chance)]
        rolls = ["no roll"] if chance is None else game.legal(state, chance)
        for answer in product(*[game.legal(state, role) for role in others]):
            if self.deadline.is_due():
                raise UnsolvedError(Status.LIMIT)
            moves = {self.role: move, **dict(zip(others, answer, strict=True))}
            yield [game.next(state, [moves.get(r, roll) for r in game.roles]) for roll in rolls]


def mean(values: Sequence[Value]) -> Value:
    return values[0] if len(values) == 1 else Fraction(sum(values)) / len(values)
