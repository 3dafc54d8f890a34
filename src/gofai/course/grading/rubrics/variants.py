"""A student's own rules for a maze: which of three changes hold, and where it starts and ends.

A variant is known by a short code, which the kit writes into `maze.py`.

>>> print(Variant.parse("DW-03-41").description)
jumps may also be diagonal; a jump that leaves the board comes back on at the opposite edge; the start is (0, 3) and the goal (4, 1)
"""  # noqa: E501

import re
from dataclasses import dataclass
from itertools import product
from random import Random

from gofai.maze import Board, Maze, solve

SIDE = 6
CHANGES = {
    "D": "jumps may also be diagonal",
    "W": "a jump that leaves the board comes back on at the opposite edge",
    "U": "a jump may not go in the direction opposite to that of the jump before",
}
# Wrapping is not drawn with the ban on U-turns, as two directions may then be one jump.
KINDS = "D", "W", "U", "DW", "DU"
TELLING = 4  # Mazes for each change, whose answer would be another without it.
MAX_TRIES = 5000


@dataclass(frozen=True)
class Variant:
    changes: str
    start: tuple[int, int]
    goal: tuple[int, int]

    @classmethod
    def drawn(cls, seed: int) -> "Variant":
        rng = Random(seed)
        start, goal = rng.sample(list(product(range(SIDE), range(SIDE))), 2)
        return cls(rng.choice(KINDS), start, goal)

    @classmethod
    def parse(cls, code: object) -> "Variant | None":
        found = re.fullmatch(r"(\w+)-([0-5])([0-5])-(?!\2\3)([0-5])([0-5])", str(code))
        if not found or found[1] not in KINDS:
            return None
        a, b, c, d = map(int, found.groups()[1:])
        return cls(found[1], (a, b), (c, d))

    def __str__(self) -> str:
        return "{}-{}{}-{}{}".format(self.changes, *self.start, *self.goal)

    @property
    def description(self) -> str:
        ends = f"the start is {self.start} and the goal {self.goal}"
        return "; ".join([*(CHANGES[letter] for letter in self.changes), ends])

    def examples(self, seed: int) -> list[tuple[list[list[int]], int | None]]:
        """Mazes with their fewest jumps. Some tell if any one change is forgotten."""
        rng, found = Random(seed), []
        boards = {
            less: Board(SIDE, SIDE, queen="D" in kept, torus="W" in kept, no_u_turn="U" in kept)
            for less in ("", *self.changes)
            for kept in [self.changes.replace(less, "")]
        }
        wanted = dict.fromkeys(boards, TELLING)
        for _ in range(MAX_TRIES):
            grid = [[rng.randint(1, 4) for _ in range(SIDE)] for _ in range(SIDE)]
            grid[self.goal[0]][self.goal[1]] = 0
            rows = tuple(map(tuple, grid))
            moves = {
                k: solve(Maze(b, rows, self.start, self.goal)).moves for k, b in boards.items()
            }
            if told := [k for k in boards if wanted[k] > 0 and (not k or moves[k] != moves[""])]:
                found.append((grid, moves[""]))
                wanted[told[-1]] -= 1
            if not any(wanted.values()):
                break
        return found
