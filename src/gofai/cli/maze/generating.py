"""`gofai maze generate`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch, seeds
from gofai.cli.batches import Unfinished, chosen_seed, with_unfinished
from gofai.cli.maze.options import (
    Blocked,
    Decay,
    Descents,
    Length,
    NoUTurn,
    ObjectiveName,
    Queen,
    Size,
    Temperature,
    Tiling,
    Torus,
    Uphill,
    Walls,
    objective_named,
    settings,
    sized,
    use_kernels,
    varied,
)
from gofai.cli.maze.saving import check_output, content
from gofai.cli.maze.solving import report
from gofai.cli.options import Jobs, Json, OptionalSeed, OptionalTimeLimit, Results, Scheduler
from gofai.cli.terminal import notice, print_json, read_input, tracked
from gofai.errors import InputError
from gofai.files import write_file
from gofai.maze import (
    Board,
    Design,
    Maze,
    RestartPolicy,
    generating,
    maze_from_json,
    parse_policy,
    solve,
    with_obstacles,
)
from gofai.maze.objectives import Objective
from gofai.maze.records import solution_from_json, solution_to_json
from gofai.maze.restarting import BOARD
from gofai.optimize import Method, annealing, descent, restarts, uphill_steps
from gofai.plugins import blaming_plugins

SHORTFALL = (
    "a design has the wanted length, one shortest solution and no black holes. "
    "Try a longer --time-limit, or another --length."
)


class Methods(StrEnum):
    best = "best"
    random = "random"
    descent = "descent"
    restarts = "restarts"
    uphill = "uphill"
    anneal = "anneal"


# How to make each method, and the options that it takes.
MAKERS: dict[Methods, tuple[Callable[..., Method | None], list[str]]] = {
    Methods.best: (lambda: None, []),
    Methods.random: (partial(descent, 0), []),
    Methods.descent: (descent, ["iterations"]),
    Methods.restarts: (restarts, ["iterations", "descents"]),
    Methods.uphill: (uphill_steps, ["iterations", "uphill"]),
    Methods.anneal: (annealing, ["iterations", "temperature", "decay"]),
}


def method_named(name: Methods | None, **options: float | None) -> Method | None:
    """With no name, the first method that takes all the options given."""
    given = {option: value for option, value in options.items() if value is not None}
    name = name or next(
        (n for n, (_, takes) in MAKERS.items() if set(given) <= set(takes)), Methods.anneal
    )
    make, takes = MAKERS[name]
    for option in sorted(given.keys() - set(takes)):
        notice(f"--{option} has no effect on --method {name}.")
    return make(*(settings(**given)[option] for option in takes))


@dataclass(frozen=True)
class Order:
    """All that it takes to make a maze from a seed, on any worker."""

    board: Board
    walls: int = 0
    blocked: int = 0
    objective: str = "length"
    length: int | None = None
    method: Method | None = None
    policy: RestartPolicy | None = None
    time_limit: float | None = None


def make(order: Order, seed: int) -> dict[str, Any]:
    if order.method is None or order.method.iterations:
        use_kernels()
    objective = objective_named(order.objective, order.length)
    if order.policy:
        maze, iterations = next(order.policy.runs(seed=seed, time_limit=order.time_limit))
        return record_of(maze, objective, solve(maze).energy, iterations)
    board = with_obstacles(order.board, walls=order.walls, blocked=order.blocked, seed=seed)
    found = None
    try:
        with blaming_plugins(order.objective):
            for now in generating(
                board,
                objective=objective,
                method=order.method,
                seed=seed,
                time_limit=order.time_limit,
            ):
                found = now.best, objective, now.best_energy, now.iterations
    except KeyboardInterrupt:
        raise Unfinished(*[record_of(*found)] if found else []) from None
    assert found, "a search reports at least where it starts"
    return record_of(*found)


def record_of(maze: Maze, objective: Objective, energy: float, iterations: int) -> dict[str, Any]:
    record = solution_to_json(maze, solve(maze)) | {"energy": energy, "iterations": iterations}
    return record | (
        {"design_met": objective.is_met(maze)} if isinstance(objective, Design) else {}
    )


def generate(
    size: Size = "5",
    objective: ObjectiveName = "length",
    length: Length = None,
    method: Annotated[
        Methods | None, typer.Option("--method", help="How to search.  [default: best]")
    ] = None,
    iterations: Annotated[
        int | None,
        typer.Option(
            "--iterations",
            metavar="N",
            min=0,
            max=10**15,
            help="In each descent.  [default: 20000]",
        ),
    ] = None,
    descents: Descents = None,
    uphill: Uphill = None,
    temperature: Temperature = None,
    decay: Decay = None,
    policy: Annotated[
        str | None,
        typer.Option("--policy", metavar="FILE", help="Restart as `learn sarsa` learned to."),
    ] = None,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    walls: Walls = 0,
    blocked: Blocked = 0,
    count: Annotated[
        int, typer.Option("--count", metavar="K", min=1, max=10**6, help="How many mazes.")
    ] = 1,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save as .json, .jsonl, .txt, .svg, .png or .pdf.",
        ),
    ] = None,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    as_json: Json = False,
) -> None:
    """Make mazes: the longest, a good puzzle, or by one of the assignment's methods.

    The time limit is for each maze.
    """
    board = varied(sized(size), tiling, torus, queen, no_u_turn)
    objective_named(objective, length)
    chosen = method_named(
        method,
        iterations=iterations,
        descents=descents,
        uphill=uphill,
        temperature=temperature,
        decay=decay,
    )
    learned = read_input(policy, parse_policy) if policy else None
    order = Order(board, walls, blocked, objective, length, chosen, learned, time_limit)
    if learned and (method or order != Order(BOARD, policy=learned, time_limit=time_limit)):
        raise InputError(
            "a policy makes plain 5x5 mazes: it takes no other board, method or objective"
        )
    check_output(
        output,
        count,
        is_plain=board == sized(size) and not walls + blocked and objective != "design",
    )
    seed = chosen_seed(seed, results)
    made: list[Maze] = []
    records = run_batch(
        partial(make, order), seeds(seed, count), jobs=jobs, scheduler=scheduler, results=results
    )
    remark = "the last maze is the best that its search had met"
    shown = with_unfinished(tracked(records, "Searching", count), remark)
    try:
        for number, record in enumerate(shown, 1):
            maze = maze_from_json(record)
            made += [maze] if output else []
            if as_json:
                print_json(record)
            else:
                print("\n" * (number > 1) + story(maze, record, order, seed))
            if record.get("design_met") is False and "interrupted" not in record:
                notice(f"Maze {number} falls short: {SHORTFALL}")
    finally:  # Ctrl-C keeps the mazes so far.
        if output and made:
            write_file(output, content(made, output))


def story(maze: Maze, record: dict[str, Any], order: Order, seed: int) -> str:
    energy = (
        ""
        if order.objective == "length"
        else f", with energy {record['energy']:,g} by the objective"
    )
    effort = f"Found in {record['iterations']:,} iterations from seed {seed}{energy}."
    return f"{report(maze, solution_from_json(maze, record))}\n{effort}"
