"""Generate mazes, by a method of `gofai.optimize` or by the best way known for the objective."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from math import inf, isfinite

from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.maze.board import Board, BoardLike, as_board
from gofai.maze.engines import is_compiled, landscape
from gofai.maze.landscape import MazeLandscape
from gofai.maze.maze import Maze
from gofai.maze.methods import method_named
from gofai.maze.objectives import Design, Objective, as_objective, length_energy
from gofai.optimize import Method, Progress, watch
from gofai.optimize.dice import Dice
from gofai.optimize.walking import begin

MAX_GENERATED_SIDE = 100
FOREVER = 2**62
ATTEMPTS = 8  # The most tries at a design if there is no time limit.
SMALL = 12 * 12  # Up to so many cells, one attempt has the time to finish a design.


def generate(
    board: BoardLike,
    *,
    objective: Objective | str = length_energy,
    method: Method | str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
) -> Maze:
    """Generate a maze by local search, and return the best one found.

    >>> length_energy(generate(5))
    -21
    """
    reports = generating(
        board, objective=objective, method=method, seed=seed, time_limit=time_limit
    )
    return deque(reports, maxlen=1).pop().best


def generating(
    board: BoardLike,
    *,
    objective: Objective | str = length_energy,
    method: Method | str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    every: int | None = None,
) -> Iterator[Progress[Maze]]:
    """Yield a search's progress, as `gofai.optimize.watch` does. With no method, use the best."""
    board, objective = as_board(board), as_objective(objective)
    if not isinstance(method, Method | None):
        method = method_named(str(method))
    check_size(board)
    if method is None and objective is length_energy and is_compiled(board):
        return search_longest(board, seed=seed, time_limit=time_limit, every=every)
    if method is None and isinstance(objective, Design):
        search = design_small if len(board.cells) <= SMALL else design_large
        return search(board, objective, seed=seed, time_limit=time_limit, every=every)
    method = method or cooling(10_000, 1, descents=2 if time_limit is None else FOREVER)
    mazes = landscape(board, objective) if method.iterations else MazeLandscape(board, objective)
    return watch(mazes, method, seed=seed, time_limit=time_limit, every=every)


def check_size(board: Board) -> None:
    """Refuse a board that is too large, or has too few cells, to generate a maze on."""
    if max(board.rows, board.columns) > MAX_GENERATED_SIDE:
        raise InputError(f"mazes are generated with at most {MAX_GENERATED_SIDE} rows and columns")
    if len(board.cells) < max(2, len(board.exits) + 1):
        raise InputError("a maze needs at least two cells, for a start and a goal")


def cooling(iterations: int, temperature: float, *, descents: int = 1) -> Method:
    """Make an annealing that cools to a fifth of its temperature in each descent."""
    return Method(
        iterations, descents=descents, temperature=temperature, decay=0.2 ** (1 / iterations)
    )


def record_length(board: Board) -> float:
    """Return the longest solution known: n² - 4 on the assignment's boards, else infinity."""
    is_classic = board == Board(board.rows, board.rows) and board.rows >= 5
    return len(board.cells) - 4 if is_classic else inf


def search_longest(
    board: Board, *, seed: int, time_limit: float | None, every: int | None
) -> Iterator[Progress[Maze]]:
    """Search for a long maze by regrowing. If the board has no known record, anneal after that."""
    if isfinite(record_length(board)):
        yield from search_by_regrowing(board, seed=seed, time_limit=time_limit, every=every)
        return
    half = time_limit and time_limit / 2
    for last in search_by_regrowing(board, seed=seed, time_limit=half, every=every):
        yield last
    method = cooling(min(500_000, 10**8 // len(board.cells)), 1, descents=FOREVER if half else 1)
    mazes = landscape(board)
    for now in watch(mazes, method, seed=seed, start=last.best, time_limit=half, every=every):
        yield replace(now, iterations=last.iterations + now.iterations)


def search_by_regrowing(
    board: Board, *, seed: int, time_limit: float | None, every: int | None
) -> Iterator[Progress[Maze]]:
    """Hill-climb over regrown mazes until the record, the time limit or a fixed effort."""
    from gofai.maze.kernels.growing import Regrowth

    cells, record, growths = len(board.cells), record_length(board), Regrowth(board)
    step_cost = cells * max(board.rows, board.columns) * len(board.directions)
    effort = min(500_000 if isfinite(record) else 20_000, 10**9 // step_cost)
    iterations = min(5 * cells, effort)
    descents = effort // iterations if time_limit is None else FOREVER
    method = Method(iterations, descents=descents, enough=-record)
    for now in watch(growths, method, seed=seed, time_limit=time_limit, every=every):
        state, best = growths.maze(now.state), growths.maze(now.best)
        yield Progress(state, now.energy, best, now.best_energy, now.iterations, now.descents)


def design_small(
    board: Board, design: Design, *, seed: int, time_limit: float | None, every: int | None
) -> Iterator[Progress[Maze]]:
    """Anneal, and start again for as long as the best maze does not meet the design."""
    method = replace(
        design_attempt(board, design), descents=ATTEMPTS if time_limit is None else FOREVER
    )
    mazes = landscape(board, design)
    for now in watch(mazes, method, seed=seed, time_limit=time_limit, every=every):
        yield now
        if now.iterations == now.descents * method.iterations and design.is_met(now.best):
            return


def design_large(
    board: Board, design: Design, *, seed: int, time_limit: float | None, every: int | None
) -> Iterator[Progress[Maze]]:
    """Anneal a design on a large board, going on each time from the best maze so far.

    The energy rewards a long solution too little on such a board, so this always aims at a length.
    """
    aim = Design(design.length or min(len(board.cells) // 3, 150))
    mazes, energy = landscape(board, aim), landscape(board, design).energy
    now, done = begin(mazes, mazes.random_state(Dice(seed))), 0
    method, deadline = design_attempt(board, design), Deadline(time_limit)
    for attempt in range(1, ATTEMPTS + 1 if time_limit is None else FOREVER):
        start, left = now.best, deadline.remaining
        reports = watch(
            mazes, method, seed=seed + attempt, start=start, time_limit=left, every=every
        )
        for now in reports:
            state, best = now.state, now.best
            yield Progress(state, energy(state), best, energy(best), done + now.iterations, attempt)
        done += now.iterations
        if design.is_met(now.best) or deadline.is_due():
            return


def design_attempt(board: Board, design: Design) -> Method:
    """Make the method for one attempt at a design. Without kernels, it gets fewer iterations."""
    cells = len(board.cells)
    for_each_cell, most = (2000, 40_000_000) if is_compiled(board, design) else (60, 200_000)
    return cooling(min(for_each_cell * cells, most // cells), 1.5)
