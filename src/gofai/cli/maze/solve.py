"""`gofai maze solve`."""

from typing import Any

from gofai import maze as mazes
from gofai.batch import run_batch, stable_name
from gofai.cli.maze.options import (
    File,
    Format,
    NoUTurn,
    Queen,
    Tiling,
    Torus,
    announce_kernels,
    read_mazes,
    rules_of,
)
from gofai.cli.options import Jobs, Json, Results, Scheduler
from gofai.cli.terminal import print_json
from gofai.maze.engines import is_large
from gofai.maze.records import solution_from_json, solution_to_json
from gofai.maze.text import report


@stable_name("solved")
def solved(maze: mazes.Maze) -> dict[str, Any]:
    if is_large(maze):
        announce_kernels()
    return solution_to_json(maze, mazes.solve(maze))


def solve(
    file: File = None,
    format: Format = None,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    as_json: Json = False,
) -> None:
    """Print a maze's distances, energy and shortest solution. A .jsonl file is a batch."""
    given = read_mazes(file, format, rules_of(tiling, torus, queen, no_u_turn))
    records = run_batch(solved, given, jobs=jobs, scheduler=scheduler, results=results)
    for index, (maze, record) in enumerate(zip(given, records, strict=True)):
        if as_json:
            print_json(record)
        else:
            print("\n" * (index > 0) + report(maze, solution_from_json(maze, record)))
