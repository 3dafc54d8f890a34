"""The commands that take a maze: solve, analyze and draw."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai import maze as mazes
from gofai.batch import run_batch
from gofai.cli.maze.options import (
    File,
    NoUTurn,
    Queen,
    Tiling,
    Torus,
    read_maze,
    read_mazes,
    use_kernels,
)
from gofai.cli.options import Jobs, Json, Results, Scheduler
from gofai.cli.terminal import print_json, print_table
from gofai.drawing import picture_format
from gofai.errors import blaming
from gofai.files import write_file
from gofai.maze import Design, Features, Maze, Solution, features, maze_to_json, picture
from gofai.maze.records import solution_from_json, solution_to_json
from gofai.maze.solving import is_large
from gofai.maze.text import evaluation_text, is_classic, maze_text, path_text, variant_name
from gofai.maze.tilings import Cell

MAX_PRINTED_SIDE = 100


def solved(maze: Maze) -> dict[str, Any]:
    if is_large(maze):
        use_kernels()
    return solution_to_json(maze, mazes.solve(maze))


def solve(
    file: File = None,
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
    given = read_mazes(file, tiling, torus, queen, no_u_turn)
    records = run_batch(solved, given, jobs=jobs, scheduler=scheduler, results=results)
    for index, (maze, record) in enumerate(zip(given, records, strict=True)):
        if as_json:
            print_json(record)
        else:
            print("\n" * (index > 0) + report(maze, solution_from_json(maze, record)))


def report(maze: Maze, solution: Solution) -> str:
    """The assignment's format, and then the solution in words."""
    name = variant_name(maze.board)
    if max(maze.board.rows, maze.board.columns) > MAX_PRINTED_SIDE:
        return f"Maze: {name}, too large to print (see --json).\n{verdict(maze, solution)}"
    heading = "" if is_classic(maze) else f"Maze: {name}\n"
    return f"{heading}{evaluation_text(maze, solution)}\n\n{verdict(maze, solution)}"


def verdict(maze: Maze, solution: Solution) -> str:
    if solution.path is None:
        return "There is no solution."
    count = solution.shortest_paths
    which = "The only shortest solution" if count == 1 else f"One of {count:,} shortest solutions"
    return f"{which}, in {moves(len(solution.path))}: {path_text(maze.board, solution.path)}"


def moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"


def analyze(
    file: File = None,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    as_json: Json = False,
) -> None:
    """Report what makes a maze a good or a bad puzzle: holes, decisions, clusters and more."""
    for index, maze in enumerate(read_mazes(file, tiling, torus, queen, no_u_turn)):
        with blaming(file):
            found = features(maze)
        energies = {"neller_energy": found.neller_energy, "design_energy": Design()(maze)}
        if as_json:
            print_json(maze_to_json(maze) | asdict(found) | {"unique": found.is_unique} | energies)
            continue
        print("\n" * (index > 0) + maze_text(maze, path=mazes.solve(maze).path), end="\n\n")
        rows = [*feature_rows(found), ("Design energy", energies["design_energy"])]
        print_table(["Feature", "Value (cells are row, column from 0)"], rows, left=2)


def feature_rows(found: Features) -> Iterator[tuple[str, object]]:
    yield "Moves", "no solution" if found.moves is None else found.moves
    yield "Shortest solutions", found.shortest_paths
    yield "Black holes", listed(found.black_holes)
    yield "White holes", listed(found.white_holes)
    yield "Non-reaching cells", listed(found.non_reaching)
    yield "Forward decisions", found.forward_decisions
    yield "Backward decisions", found.backward_decisions
    yield (
        "Forced moves",
        f"{found.forced_moves}, of which {found.initial_forced_moves} at the start",
    )
    yield "Direction changes", found.direction_changes
    yield "Same-jump clusters", listed([len(cells) for cells in found.clusters], ", of sizes ")
    yield "Neller et al.'s energy", found.neller_energy


def listed(items: Sequence[Cell | int], link: str = ": ") -> str:
    shown = ", ".join(map(str, items[:8])) + ", ..." * (len(items) > 8)
    return f"{len(items):,}{link}{shown}" if items else "none"


def draw(
    file: File = None,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The picture: .svg, .png or .pdf."),
    ] = Path("maze.svg"),
    solution: Annotated[bool, typer.Option("--solution", help="Show the solution.")] = False,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    as_json: Json = False,
) -> None:
    """Save a maze as a picture to print."""
    maze, format = read_maze(file, tiling, torus, queen, no_u_turn), picture_format(output)
    with blaming(file):
        content = picture(maze, format, solution=solution)
    write_file(output, content)
    print_json({"file": output}) if as_json else print(f"Saved {output}.")
