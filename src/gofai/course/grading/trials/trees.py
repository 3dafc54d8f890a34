"""Running `minimax` or `alpha_beta` of `player.py` on trees that record which leaves it reads."""

from collections.abc import Sequence
from itertools import count
from numbers import Real
from operator import contains
from typing import Any

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.errors import excerpt

ROLES = "white", "black"
STATES = count()  # No two trees share a state, so a student's table cannot confuse them.


class TreeGame:
    """A tree of nested lists as a game of turns. A leaf is the first mover's goal."""

    def __init__(self, nested: Any, first: str) -> None:
        self.roles, self.read = ROLES, list[int]()
        self._first = first
        self._turns: dict[int, tuple[str, dict[str, int]]] = {}  # The mover, and its moves.
        self._leaves: dict[int, tuple[int, int]] = {}  # A leaf's number, and its value.
        self.initial = self._add(nested, first)

    def _add(self, nested: Any, mover: str) -> int:
        """Give a state number to each node of a subtree, and return that of its root."""
        state = next(STATES)
        if isinstance(nested, list):
            other = ROLES[mover == ROLES[0]]
            moves = {f"move{n}": self._add(child, other) for n, child in enumerate(nested, 1)}
            self._turns[state] = mover, moves
        else:
            self._leaves[state] = len(self._leaves), nested
        return state

    def legal(self, state: int, role: str) -> tuple[str, ...]:
        mover, moves = self._turns.get(state, ("", {}))
        return tuple(moves) if role == mover else ("noop",)

    def next(self, state: int, moves: Sequence[str]) -> int:
        joint = list(moves)
        legal = [self.legal(state, role) for role in ROLES]
        if state in self._leaves or len(joint) != 2 or not all(map(contains, legal, joint)):
            raise WrongAnswer(f"gives next() {excerpt(moves)}, not a legal move for each role")
        mover, children = self._turns[state]
        return children[joint[ROLES.index(mover)]]

    def is_terminal(self, state: int) -> bool:
        return state in self._leaves

    def goal(self, state: int, role: str) -> int:
        """Return a role's score at a leaf, and record that the leaf was read."""
        if state not in self._leaves:
            raise WrongAnswer("asks for a goal where the game is not over")
        number, value = self._leaves[state]
        self.read.append(number)
        return value if role == self._first else 100 - value


def values(child: Child, name: str, trees: list[Any]) -> None:
    """Report each tree's value and the leaves that were read. The roles take turns to be first."""
    search = defined(child.load("player"), name)
    child.report(searching=True)
    for index, nested in enumerate(trees):
        game = TreeGame(nested, role := ROLES[index % 2])
        value = search(game, game.initial, role)
        if not isinstance(value, Real):
            raise WrongAnswer(f"{name}() returns {excerpt(value)}, not a number")
        child.report(tree=[float(value), game.read])
