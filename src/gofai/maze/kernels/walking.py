"""Compiled local search over a `MazeLandscape`, with the same random numbers as the plain one."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from gofai.compiling import kernel
from gofai.maze.board import Board
from gofai.maze.kernels import tables
from gofai.maze.kernels.energies import design_energy, length_energy, length_energy_by_bits
from gofai.maze.kernels.tables import Array, Table, bitboards, flat, inlined, number, unflat
from gofai.maze.landscape import MOVE_END_CHANCE, MazeLandscape
from gofai.maze.maze import Maze
from gofai.maze.objectives import Design
from gofai.maze.tilings import Cell
from gofai.optimize import Method, Progress, methods
from gofai.optimize.dice import FIRST_MIX, SECOND_MIX, STRIDE, Dice

LENGTH = -1  # Passed as the wanted length when the objective is `length_energy`.

Ends: TypeAlias = tuple[int, int]  # The start and the goal.
Rule: TypeAlias = tuple[float, float, float, float]  # Uphill, temperature, decay and enough.
Outcome: TypeAlias = tuple[Ends, float, Ends, float, float, int]  # As in `Progress`.

chance = inlined(methods.chance)


@lru_cache(maxsize=4)
def arrays_of(board: Board) -> tuple[Table, Array, Array]:
    """Return a board's jump table, its open cells, and the longest legal jump of each cell."""
    cells = np.array([number(board, cell) for cell in board.cells], np.int32)
    table = tables.table_of_all_lengths(board)
    longest = np.zeros(board.rows * board.columns, np.int32)
    ways = np.bitwise_or.reduce(table.by[cells, 1:], axis=2)  # The directions of each length.
    longest[cells] = np.count_nonzero(np.bitwise_and.accumulate(ways, axis=1), axis=1).clip(1)
    return table, cells, longest


@dataclass(frozen=True)
class CompiledLandscape(MazeLandscape):
    """A `MazeLandscape` compiled by numba. It needs `length_energy` or a `Design`, and no exits."""

    @cached_property
    def longest(self) -> dict[Cell, int]:
        _, cells, longest = arrays_of(self.board)
        return dict(zip(self.board.cells, longest[cells].tolist(), strict=True))

    @cached_property
    def constants(self) -> tuple[tuple[Array, ...], Array, Array, Array, int]:
        """The arguments of the compiled `walk` that depend only on the board and objective."""
        table, cells, longest = arrays_of(self.board)
        wanted = (self.objective.length or 0) if isinstance(self.objective, Design) else LENGTH
        arrays = tuple(table)  # A plain tuple is quicker to hand to numba.
        return arrays, bitboards(table), cells, longest, wanted

    def energy(self, maze: Maze) -> float:
        jumps, rule, dice = flat(maze), (0.0, 0.0, 1.0, 0.0), np.zeros(1, np.uint64)
        return walk(*self.constants, jumps, jumps, self.ends(maze), np.inf, rule, 0, dice)[1]

    def walk(
        self, now: Progress[Maze], method: Method, iterations: int, dice: Dice
    ) -> Progress[Maze]:
        counter = np.array([dice.counter], np.uint64)
        rule = (
            float(method.uphill),
            float(now.temperature),
            float(method.decay),
            float(method.enough),
        )
        jumps, best_jumps = flat(now.state), flat(now.state)
        ends, lowest = self.ends(now.state), float(now.best_energy)
        ends, energy, best_ends, lowest, temperature, done = walk(
            *self.constants, jumps, best_jumps, ends, lowest, rule, iterations, counter
        )
        dice.counter = counter.item()
        state = unflat(self.board, jumps, *ends)
        best = unflat(self.board, best_jumps, *best_ends) if lowest < now.best_energy else now.best
        done += now.iterations
        return Progress(state, energy, best, lowest, done, now.descents, temperature)

    def ends(self, maze: Maze) -> Ends:
        """Return the indices of the start and goal cells."""
        return number(self.board, maze.start), number(self.board, maze.goal)


@inlined
def random(dice: Array) -> float:
    """Draw as `Dice.random` does, on a counter that is kept in an array."""
    dice[0] += np.uint64(STRIDE)
    bits = dice[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(FIRST_MIX)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(SECOND_MIX)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2**53


@inlined
def below(count: int, dice: Array) -> int:
    """Draw a random integer from 0 to `count - 1`."""
    return int(random(dice) * count)


@inlined
def step(
    cells: Array, longest: Array, jumps: Array, start: int, goal: int, moves_ends: bool, dice: Array
) -> tuple[int, int, int, int]:
    """Mutate the maze at a random cell: change its jump, or move the start or the goal there.

    `jumps` changes in place. Return the cell, its old jump, and the new start and goal.
    """
    cell = int(cells[below(len(cells) - 1, dice)])
    cell = int(cells[-1]) if cell == goal else cell
    held, roll = jumps[cell], random(dice) if moves_ends and cell != start else 1.0
    if roll < MOVE_END_CHANCE:
        start = cell
    elif roll < 2 * MOVE_END_CHANCE:
        jumps[goal], jumps[cell] = 1 + below(longest[goal], dice), 0
        goal = cell
    else:
        other = held + below(longest[cell] - 1, dice)  # The remainder, without a slow division:
        jumps[cell] = 1 + other - longest[cell] * (other >= longest[cell])
    return cell, held, start, goal


@kernel
def walk(
    arrays: tuple[Array, ...],
    targets: Array,
    cells: Array,
    longest: Array,
    wanted: int,
    jumps: Array,
    best_jumps: Array,
    ends: Ends,
    lowest: float,
    rule: Rule,
    iterations: int,
    dice: Array,
) -> Outcome:
    """Run a local search for the maze of lowest energy.

    The arrays change in place, since numba garbles a pending Ctrl-C if it returns an array.
    """
    table, (start, goal), (uphill, temperature, decay, enough) = Table(*arrays), ends, rule
    queue, seen = np.empty(len(table.cell), np.int32), np.empty(len(table.cell), np.bool_)

    def energy_of(start: int, goal: int) -> float:
        """Compute the energy of the current jumps with this start and goal."""
        if wanted != LENGTH:
            return design_energy(table, cells, jumps, start, goal, wanted)
        if len(targets):
            return length_energy_by_bits(targets, jumps, start, goal)
        return length_energy(table, jumps, start, goal, queue, seen)

    best_ends, energy, done = ends, energy_of(start, goal), 0
    while done < iterations and lowest > enough:
        cell, held, new_start, new_goal = step(
            cells, longest, jumps, start, goal, wanted != LENGTH, dice
        )
        new = energy_of(new_start, new_goal)
        if new <= energy or random(dice) < chance(new - energy, uphill, temperature):
            start, goal, energy = new_start, new_goal, new
        else:
            jumps[cell], jumps[goal] = held, 0
        if energy < lowest:
            best_ends, lowest = (start, goal), energy
            for each in cells:
                best_jumps[each] = jumps[each]
        temperature *= decay
        done += 1
    return (start, goal), energy, best_ends, lowest, temperature, done
