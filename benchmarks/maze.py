"""Jumping mazes: the kernel beside plain Python, records, large mazes and restart policies."""

import time
from collections import deque
from functools import partial
from itertools import islice
from math import exp
from random import Random
from statistics import fmean, median, stdev

from benchmarks.measure import Table, cpu_seconds
from gofai.maze import Board, Maze, generate, generating, solve
from gofai.maze.engines import landscape
from gofai.maze.landscape import MazeLandscape
from gofai.maze.restarting import RestartPolicy, restart_sarsa
from gofai.optimize import annealing, minimize

# For each side: the length to reach, and the best of a public generator where one is known.
TARGETS = {5: 21, 6: 32, 7: 45, 8: 60, 9: 77, 10: 96, 20: 385, 40: 1560}
PUBLIC = {5: 21, 9: 68, 20: 323, 40: 942}
SEEDS = range(5)


def depth(grid: list[list[int]]) -> int:
    """The breadth-first search that one would write for the assignment's board alone."""
    side, moves, queue = len(grid), {(0, 0): 0}, [(0, 0)]
    for r, c in queue:
        k = grid[r][c]
        for to in (r - k, c), (r + k, c), (r, c - k), (r, c + k):
            if 0 <= to[0] < side and 0 <= to[1] < side and to not in moves:
                moves[to] = moves[r, c] + 1
                queue.append(to)
    return moves.get((side - 1, side - 1), -(10**6))


def anneal_by_hand(maze: Maze, iterations: int) -> None:
    grid, rng, last = [list(row) for row in maze.grid], Random(0), maze.board.rows - 1
    now, temperature = depth(grid), 1.0
    for _ in range(iterations):
        r, c = divmod(rng.randrange((last + 1) ** 2 - 1), last + 1)
        held, longest = grid[r][c], max(r, c, last - r, last - c)
        grid[r][c] = 1 + (held + rng.randrange(longest - 1)) % longest
        new = depth(grid)
        if new >= now or rng.random() < exp((new - now) / temperature):
            now = new
        else:
            grid[r][c] = held
        temperature *= 0.9999


def evaluations() -> Table:
    rows = []
    for side in range(5, 11):
        board = Board(side, side)
        start = generate(board, method=annealing(20_000, 1, 0.9999))
        rates = []
        for mazes, count in (landscape(board), 1_000_000), (MazeLandscape(board), 1500):
            work = partial(minimize, mazes, annealing(count, 1, 0.9999), start=start)
            rates.append(count / cpu_seconds(work))
        rates.append(5000 / cpu_seconds(partial(anneal_by_hand, start, 5000)))
        ratios = (f"{rates[0] / rate:.0f}" for rate in rates[1:])
        rows.append([f"{side}x{side}", *(f"{rate:,.0f}" for rate in rates), *ratios])
    return Table(
        "Mazes: evaluations a second",
        "Annealing from one maze, each iteration with its step, evaluation and acceptance. The "
        "definition is the package's plain Python, for any board. The rook loop is plain Python "
        "written for the assignment's board alone.",
        ["Board", "Kernel", "Definition", "Rook loop", "Kernel / definition", "Kernel / rook loop"],
        rows,
    )


def search(side: int, seed: int) -> tuple[float, int]:
    """The seconds until the target is reached, and the length found in the end."""
    began, reached = time.process_time(), float("inf")
    for now in generating(Board(side, side), seed=seed, time_limit=2):
        if -now.best_energy >= TARGETS[side]:
            reached = min(reached, time.process_time() - began)
    return reached, solve(now.best).moves or 0


def records() -> Table:
    generate(Board(5, 5))
    rows = []
    for side, target in TARGETS.items():
        times, lengths = zip(*(search(side, seed) for seed in SEEDS), strict=True)
        found = (
            f"{min(lengths):,}",
            f"{max(lengths):,}",
            f"{median(times):.2f}",
            f"{max(times):.2f}",
        )
        rows.append([f"{side}x{side}", f"{target:,}", PUBLIC.get(side, "-"), *found])
    return Table(
        "Mazes: the longest, corner to corner",
        f"`--method best --objective length --time-limit 2` from {len(SEEDS)} seeds. The target is "
        "the best length known before, and the times are processor seconds to reach it. The public "
        "generator's lengths are as reported, and were not run here.",
        ["Board", "Target", "Public generator", "Least found", "Most found", "Median s", "Worst s"],
        rows,
    )


def large() -> Table:
    rows, rng = [], Random(0)
    for side in 250, 500, 1000:
        maze = Maze.of([rng.choices(range(1, side // 2), k=side) for _ in range(side)])
        seconds = cpu_seconds(partial(solve, maze), repeats=2)
        peer = cpu_seconds(partial(depth, [list(row) for row in maze.grid]), repeats=1)
        figures = f"{seconds:.2f}", f"{seconds / side**2 * 1e6:.2f}", f"{peer / seconds:.1f}"
        rows.append([f"{side:,}x{side:,}", *figures])
    return Table(
        "Mazes: solving large ones",
        "All distances, a path and the number of shortest solutions of a random maze. The rook "
        "loop's search finds the distances alone.",
        ["Board", "Seconds", "Microseconds a cell", "Rook loop's time / ours"],
        rows,
    )


def restarting() -> Table:
    learned = RestartPolicy.learned(deque(restart_sarsa(), maxlen=1).pop())
    rows = []
    for name, policy in ("Learned by SARSA", learned), ("After 5 GOs", RestartPolicy.fixed(5)):
        spent = [iterations for _, iterations in islice(policy.runs(seed=1), 5000)]
        rows.append([name, f"{fmean(spent):,.0f}", f"{stdev(spent) / len(spent) ** 0.5:.0f}"])
    return Table(
        "Mazes: when to restart",
        "Iterations for a 5x5 maze of depth 18, over 5,000 fresh runs of each policy.",
        ["Restart policy", "Mean iterations", "Standard error"],
        rows,
    )


def run() -> list[Table]:
    return [evaluations(), records(), large(), restarting()]
