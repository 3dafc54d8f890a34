"""What makes a maze good or bad to solve by hand, after Neller, Fisher and others (2010)."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise, takewhile

from gofai.errors import InputError
from gofai.maze.board import Position, distances
from gofai.maze.maze import Maze
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.solving import solution_of, survey
from gofai.maze.tilings import Cell, opposite

MAX_ANALYSED = 90_000


@dataclass(frozen=True)
class Features:
    """A maze's measurements. Decisions, forced moves and turns are along a shortest solution."""

    cells: int
    moves: int | None
    shortest_paths: int
    black_holes: list[Cell]  # The start leads there, and the goal is then out of reach.
    white_holes: list[Cell]  # They lead to the goal, but the start does not lead to them.
    non_reaching: list[Cell]  # The black holes, and the other cells that do not lead to the goal.
    forward_decisions: int  # Positions with several jumps. The jump straight back counts as one.
    backward_decisions: int  # Cells after the start that several cells jump to.
    forced_moves: int  # Positions with one jump.
    initial_forced_moves: int  # Those before the first decision.
    clusters: list[list[Cell]]  # Cells of one number that jump to and fro among themselves.
    direction_changes: int  # Jumps that leave the line of the jump before.

    @property
    def is_unique(self) -> bool:
        """Whether the maze has exactly one shortest solution."""
        return self.shortest_paths == 1

    @property
    def is_sound(self) -> bool:
        """Whether it is fair as a puzzle: one shortest solution, and no way to get stuck."""
        return self.is_unique and not self.black_holes

    @property
    def neller_energy(self) -> int:
        """The energy of Neller and others, in which each flaw outweighs all the lesser ones."""
        return (
            self.cells**3 * (not self.is_unique)
            + self.cells**2 * len(self.non_reaching)
            + self.initial_forced_moves**2
            - min(self.forward_decisions, self.backward_decisions)
            + sum((len(cluster) - 1) ** 2 for cluster in self.clusters)
        )


def features(maze: MazeLike) -> Features:
    """Measure a maze's qualities as a puzzle: its solutions, traps, decisions and clusters.

    >>> features([[1, 1, 2], [2, 2, 1], [2, 1, 0]]).black_holes
    [(1, 1)]
    """
    maze = as_maze(maze)
    if maze.board.rows * maze.board.columns > MAX_ANALYSED:
        raise InputError(f"features are measured on mazes of at most {MAX_ANALYSED:,} cells")
    cells = [cell for cell in maze.board.cells if cell not in maze.board.exits]
    found = survey(maze, maze.initial)
    solution, reaching = solution_of(maze, found), reaching_positions(maze)
    reached = {position.cell for position in found.distance}
    black = {position.cell for position in found.distance if position not in reaching}
    route = maze.follow(solution.path or [])
    choices = [len(maze.moves(position)) for position in route[:-1]]
    entrances = Counter(end for cell in cells for end in landings(maze, cell))
    return Features(
        cells=len(cells),
        moves=solution.moves,
        shortest_paths=solution.shortest_paths,
        black_holes=sorted(black),
        white_holes=[c for c in cells if Position(c) in reaching and c not in reached],
        non_reaching=[c for c in cells if Position(c) not in reaching or c in black],
        forward_decisions=sum(count > 1 for count in choices),
        backward_decisions=sum(entrances[position.cell] > 1 for position in route[1:]),
        forced_moves=choices.count(1),
        initial_forced_moves=len(list(takewhile(lambda count: count == 1, choices))),
        clusters=clusters(maze),
        direction_changes=sum(b not in (a, opposite(a)) for a, b in pairwise(solution.path or [])),
    )


def landings(maze: Maze, cell: Cell) -> list[Cell]:
    """List the cells that one jump from this cell can reach."""
    return [jump.to.cell for jump in maze.board.jumps(cell, maze[cell])]


def reaching_positions(maze: Maze) -> set[Position]:
    """Return the positions that lead to the goal, found by following jumps backwards from it."""
    every = distances(map(Position, maze.board.cells), lambda here: maze.moves(here).values())
    sources = defaultdict(list)
    for here in every:
        for there in maze.moves(here).values():
            sources[there].append(here)
    goals = maze.goals
    return set(distances((at for at in every if at.cell in goals), sources.__getitem__))


def clusters(maze: Maze) -> list[list[Cell]]:
    """Find the groups of cells that hold one number and jump to one another."""

    def alike(cell: Cell) -> list[Cell]:
        """List the cells one jump away that hold the same number as this one."""
        return [end for end in landings(maze, cell) if maze[end] == maze[cell]]

    found: list[list[Cell]] = []
    placed: set[Cell] = set()
    for cell in maze.board.cells:
        if cell not in placed and alike(cell):
            found.append(sorted(distances([cell], alike)))
            placed.update(found[-1])
    return found
