"""A student's own rules for a maze: which of three changes hold, and where it starts and ends.

A variant is known by a short code, which the kit writes into `maze.py`.

>>> print(Variant.parse("DW-03-41").description)
jumps may also be diagonal; a jump that leaves the board comes back on at the opposite edge; the start is (0, 3) and the goal (4, 1)
"""  # noqa: E501

import re
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random
from typing import TypeAlias

from gofai.maze import Board, Maze, solve

Example: TypeAlias = tuple[list[list[int]], int | None]  # A maze, and its fewest jumps.

SIDE = 6
CHANGES = {
    "D": "jumps may also be diagonal",
    "W": "a jump that leaves the board comes back on at the opposite edge",
    "U": "a jump may not go in the direction opposite to that of the jump before",
}
# Wrapping is not drawn with the ban on U-turns, as two directions may then be one jump.
KINDS = "D", "W", "U", "DW", "DU"
PER_CHANGE = 4  # Example mazes for each change, whose answer would differ without that change.
MAX_TRIES = 5000
FIXED = 200


@dataclass(frozen=True)
class Variant:
    """One student's version of the maze: its changes to the rules, its start and its goal."""

    changes: str
    start: tuple[int, int]
    goal: tuple[int, int]

    @classmethod
    def drawn(cls, seed: int) -> "Variant":
        """Choose a random variant."""
        rng = Random(seed)
        start, goal = rng.sample(list(product(range(SIDE), range(SIDE))), 2)
        return cls(rng.choice(KINDS), start, goal)

    @classmethod
    def parse(cls, code: object) -> "Variant | None":
        """Read a variant's code (rule changes, start and goal). Return None if it is not valid."""
        found = re.fullmatch(r"(\w+)-([0-5])([0-5])-(?!\2\3)([0-5])([0-5])", str(code))
        if not found or found[1] not in KINDS:
            return None
        a, b, c, d = map(int, found.groups()[1:])
        return cls(found[1], (a, b), (c, d))

    def __str__(self) -> str:
        return "{}-{}{}-{}{}".format(self.changes, *self.start, *self.goal)

    @property
    def description(self) -> str:
        """The rule changes, the start and the goal, in words for the student."""
        ends = f"the start is {self.start} and the goal {self.goal}"
        return "; ".join([*(CHANGES[letter] for letter in self.changes), ends])

    def examples(self, seed: int) -> list[Example]:
        """Draw mazes with their fewest jumps, some chosen to expose an ignored rule change."""
        rng, found = Random(seed), []
        wanted = dict.fromkeys(["", *self.changes], PER_CHANGE)
        for _ in range(MAX_TRIES):
            grid = self.random_grid(rng)
            moves = {change: self.moves(grid, forgetting=change) for change in wanted}
            if exposed := [c for c in wanted if wanted[c] > 0 and (not c or moves[c] != moves[""])]:
                found.append((grid, moves[""]))
                wanted[exposed[-1]] -= 1
            if not any(wanted.values()):
                break
        return found

    def fixed_examples(self) -> list[Example]:
        """List mazes that are the same under every seed, and enough to show a rare fault."""
        rng = Random(str(self))
        return [(grid, self.moves(grid)) for grid in (self.random_grid(rng) for _ in range(FIXED))]

    def random_grid(self, rng: Random) -> list[list[int]]:
        grid = [[rng.randint(1, 4) for _ in range(SIDE)] for _ in range(SIDE)]
        grid[self.goal[0]][self.goal[1]] = 0
        return grid

    def moves(self, grid: list[list[int]], *, forgetting: str = "") -> int | None:
        """Return a maze's fewest jumps, or None, without the rule change named by `forgetting`."""
        board = board_with(self.changes.replace(forgetting, ""))
        return solve(Maze(board, tuple(map(tuple, grid)), self.start, self.goal)).moves


@cache
def board_with(changes: str) -> Board:
    """Make the board for some rule changes: D for diagonals, W for wrapping, U for no U-turns."""
    return Board(SIDE, SIDE, queen="D" in changes, torus="W" in changes, no_u_turn="U" in changes)
