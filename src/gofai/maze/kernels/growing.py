"""Find the longest mazes: grow a maze in breadth-first order, and keep regrowing the end of it.

A shortest solution takes one cell from each breadth-first layer, so every further cell in a layer
is wasted, and so is every cell never reached. Growing gives each cell its number only when the
search gets there, and picks one that opens a single new cell. Among those it follows Warnsdorff's
rule for the knight's tour: go where the fewest ways in remain, before they are gone. About once
a maze it ignores the waste, since the cells of a diagonal can at first be opened only in pairs.

`grow` is one breadth-first search. For each cell that it takes from the queue, it

1. prices every number that the cell could hold, adds a little noise, and keeps the cheapest;
2. notes whether some number would reach the goal, but puts that off while any other will do;
3. jumps by the number kept, and queues the cells that this opens.

When the queue is empty, the last cell that could reach the goal is given the number that does.
Cells are taken in order of distance, so that cell is the farthest, and no earlier one is changed.
`Regrowth` makes this a landscape, on which `generator` runs hill climbing with restarts.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from gofai.compiling import kernel
from gofai.maze.board import Board
from gofai.maze.kernels.tables import NONE, Array, Table, inlined, jump, unflat
from gofai.maze.kernels.walking import arrays_of, random
from gofai.maze.maze import UNSOLVABLE, Maze

WASTE = 1000.0  # The cost of opening a cell, which outweighs any count of ways in.
DEAD_END = 1e8  # The cost of opening none, which may end the search.
FINISH = 1e9  # The cost of reaching the goal: the last resort.


class Growth(NamedTuple):
    """A grown maze: its flat grid, and the length of its solution."""

    jumps: Array
    moves: int  # 0 if there is no solution.


class Regrowth:
    """A landscape whose step keeps the first layers of a maze and grows the others anew."""

    def __init__(self, board: Board) -> None:
        self.board = board
        table, self.cells, self.longest = arrays_of(board)
        self.arrays = tuple(table)
        is_legal = np.arange(table.to.shape[1]) <= self.longest[:, None]
        ends = table.to[is_legal]
        self.ways_in = np.bincount(table.cell[ends[ends != NONE]], minlength=len(self.longest))

    def random_state(self, rng: Random) -> Growth:
        jumps = self.longest.copy()
        jumps[self.cells[-1]] = 0
        return self.regrow(jumps, 0, rng)

    def step(self, growth: Growth, rng: Random) -> Growth:
        """Regrow the end of the solution: mostly a short end, as long ones rarely turn out well."""
        lost = int((growth.moves + 2) ** rng.random())
        return self.regrow(growth.jumps.copy(), growth.moves - lost, rng)

    def energy(self, growth: Growth) -> float:
        return -growth.moves or UNSOLVABLE

    def regrow(self, jumps: Array, kept: int, rng: Random) -> Growth:
        """Choose the jumps anew, in place, from search layer `kept` on. Return the result."""
        dice = np.array([rng.getrandbits(64)], np.uint64)
        ends, ways_in = (self.cells[0], self.cells[-1]), self.ways_in.copy()
        return Growth(jumps, grow(self.arrays, self.longest, ways_in, jumps, ends, kept, dice))

    def maze(self, growth: Growth) -> Maze:
        """Convert a growth's flat array of jumps to a `Maze`."""
        return unflat(self.board, growth.jumps, int(self.cells[0]), int(self.cells[-1]))


@kernel
def grow(
    arrays: tuple[Array, ...],
    longest: Array,
    ways_in: Array,
    jumps: Array,
    ends: tuple[int, int],
    kept: int,
    dice: Array,
) -> int:
    """Choose the numbers from layer `kept` on, in place. Return the length of the solution.

    `arrays` is the board's `Table`. By cell, `longest` is the highest legal number, and `ways_in`
    counts the jumps, of any length, that could still land there from cells not yet decided.
    """
    table, (start, goal) = Table(*arrays), ends
    queue, distance = np.full((2, len(table.cell)), NONE, np.int32)
    is_decided = np.zeros(len(jumps), np.bool_)  # With no U-turns, a cell can come up again.
    queue[0], distance[start], head, tail = start, 0, 0, 1
    last_chance, finishing_length = NONE, 0
    noise = 1 + 4 * random(dice)  # How far this growth may stray from Warnsdorff's rule.
    while head < tail:
        here, head = queue[head], head + 1
        cell, lowest = table.cell[here], np.inf
        waste = 0 if random(dice) * len(jumps) < 1 else WASTE
        # Kept layers are priced too, though not changed, to keep `ways_in` and `last_chance` true.
        for length in range(1, 1 if is_decided[cell] else longest[cell] + 1):
            cost = price(table, here, length, goal, distance, ways_in, waste)
            if cost == FINISH:
                last_chance, finishing_length = here, length
            elif cost == DEAD_END and head < tail:  # Harmless, as another cell can carry on.
                cost = 1.5 * WASTE * random(dice)  # Mostly cheaper than opening a cell.
            if distance[here] >= kept and cost < lowest:
                cost += noise * random(dice)
                if cost < lowest:
                    jumps[cell], lowest = length, cost
        is_decided[cell] = True
        for slot in range(table.to.shape[2]):
            there = jump(table, here, jumps[cell], slot)
            if there != NONE and distance[there] == NONE:
                distance[there], queue[tail], tail = distance[here] + 1, there, tail + 1
                if table.cell[there] == goal:
                    return int(distance[there])
    if last_chance == NONE:
        return 0
    jumps[table.cell[last_chance]] = finishing_length
    return int(distance[last_chance]) + 1


@inlined
def price(
    table: Table, here: int, length: int, goal: int, distance: Array, ways_in: Array, waste: float
) -> float:
    """Return the cost of giving this cell this number. Its jumps no longer count as ways in."""
    opened, ways, finishes = 0, 0, False
    for slot in range(table.to.shape[2]):
        there = jump(table, here, length, slot)
        if there != NONE:
            end = table.cell[there]
            ways_in[end] -= 1
            finishes |= end == goal
            if distance[there] == NONE:
                opened, ways = opened + 1, ways + ways_in[end]
    return FINISH if finishes else waste * opened + ways / opened if opened else DEAD_END
