"""A* beside pyperplan's, on the same successor functions and heuristics.

Each problem writes its moves twice, as pyperplan's pairs and as our triples, so that neither side
pays for an adapter.
"""

import random
import tempfile
import tracemalloc
from pathlib import Path

import networkx
from pyperplan.search import astar_search

from benchmarks.measure import Table, cpu_seconds
from gofai.search import parse_graph, solve
from gofai.text import load

STEPS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}


class EightPuzzle:
    initial = (8, 0, 6, 5, 4, 7, 2, 3, 1)  # 31 moves, as far from the goal as can be.

    def __init__(self):
        apart = [[abs(a % 3 - b % 3) + abs(a // 3 - b // 3) for b in range(9)] for a in range(9)]
        self.beside = [[b for b in range(9) if apart[a][b] == 1] for a in range(9)]
        self.apart = apart

    def is_goal(self, state):
        return state == (0, 1, 2, 3, 4, 5, 6, 7, 8)

    def moves(self, state):
        blank = state.index(0)
        for place in self.beside[blank]:
            tiles = list(state)
            tiles[blank], tiles[place] = tiles[place], 0
            yield place, tuple(tiles)

    def successors(self, state):
        blank = state.index(0)
        for place in self.beside[blank]:
            tiles = list(state)
            tiles[blank], tiles[place] = tiles[place], 0
            yield place, tuple(tiles), 1

    def h(self, state):
        return sum(self.apart[place][tile] for place, tile in enumerate(state) if tile)


class Grid:
    """Corner to corner, with a quarter of the squares blocked and the goal walled off."""

    initial = (0, 0)

    def __init__(self, side):
        rng, self.goal = random.Random(1), (side - 1, side - 1)
        squares = [(x, y) for x in range(side) for y in range(side)]
        edge = {0, side - 1}
        self.free = {square for square in squares if edge & set(square) or rng.random() > 0.25}
        self.free -= {(x, side - 2) for x in range(1, side)} | {(side // 2, side - 1)}

    def is_goal(self, state):
        return state == self.goal

    def moves(self, state):
        for name, (dx, dy) in STEPS.items():
            if (square := (state[0] + dx, state[1] + dy)) in self.free:
                yield name, square

    def successors(self, state):
        for name, (dx, dy) in STEPS.items():
            if (square := (state[0] + dx, state[1] + dy)) in self.free:
                yield name, square, 1

    def h(self, state):
        return abs(self.goal[0] - state[0]) + abs(self.goal[1] - state[1])


class AsTask:
    """The problem in pyperplan's words, with no call in between."""

    def __init__(self, problem):
        self.initial_state = problem.initial
        self.goal_reached = problem.is_goal
        self.get_successor_states = problem.moves


def pyperplan_expansions(problem):
    task, expanded = AsTask(problem), []
    task.get_successor_states = lambda state: expanded.append(state) or problem.moves(state)
    plan = astar_search(task, lambda node: problem.h(node.state))
    return len(expanded), None if plan is None else len(plan)


def race(name, problem):
    result = solve(problem, heuristic=problem.h)
    expanded, length = pyperplan_expansions(problem)
    assert length == result.depth
    rounds = [
        (
            cpu_seconds(lambda: solve(problem, heuristic=problem.h), 1),
            cpu_seconds(lambda: astar_search(AsTask(problem), lambda n: problem.h(n.state)), 1),
        )
        for _ in range(9)
    ]
    our_seconds, their_seconds = map(min, zip(*rounds, strict=True))
    ours, theirs = result.expanded / our_seconds, expanded / their_seconds
    return name, f"{result.expanded:,}", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def memory(side):
    grid = Grid(side)
    reached = solve(grid, heuristic=grid.h).reached
    ours = peak_bytes(lambda: solve(grid, heuristic=grid.h))
    theirs = peak_bytes(lambda: astar_search(AsTask(grid), lambda node: grid.h(node.state)))
    return f"{reached:,}", round(ours / reached), round(theirs / reached), f"{ours / theirs:.2f}"


def reading(edges, delimiter, cost):
    rng = random.Random(1)
    pairs = dict.fromkeys(tuple(sorted(rng.sample(range(edges // 4), 2))) for _ in range(edges))
    rows = [delimiter.join([f"n{a}", f"n{b}", str(cost(rng))]) for a, b in pairs]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "edges.txt")).write_text("\n".join(rows))
        ends = dict(zip(["start", "goal"], rows[0].split(delimiter), strict=False))
        ours = cpu_seconds(lambda: load(path, lambda text: parse_graph(text, **ends)))
        theirs = cpu_seconds(lambda: networkx.read_weighted_edgelist(path, delimiter=delimiter))
    return f"`{rows[0]}`", f"{len(rows):,}", f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"


def run():
    return [
        Table(
            "A* beside pyperplan",
            "Expansions a CPU second, best of nine, with the same successors and Manhattan "
            "heuristic. The grid's goal is walled off, so all of it is searched.",
            ["Problem", "Expansions", "gofai", "pyperplan", "Ratio"],
            [
                race("8-puzzle, 31 moves", EightPuzzle()),
                *(race(f"{n}x{n} grid", Grid(n)) for n in (100, 300)),
            ],
        ),
        Table(
            "Memory of A*",
            "Peak bytes for each state reached, by tracemalloc, on grids of growing size.",
            ["States", "gofai", "pyperplan", "Ratio"],
            [memory(side) for side in (50, 160, 500)],
        ),
        Table(
            "Reading an edge list",
            "CPU seconds from a file to a graph, best of three, beside `read_weighted_edgelist`.",
            ["Rows like", "Edges", "gofai", "networkx", "Ratio"],
            [
                reading(300_000, " ", lambda rng: rng.randint(1, 999)),
                reading(300_000, ",", lambda rng: round(rng.uniform(1, 999), 2)),
            ],
        ),
    ]
