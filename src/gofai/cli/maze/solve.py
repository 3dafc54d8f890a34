"""`gofai maze solve`, `analyze` and `draw`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai import maze as mazes
from gofai.batch import run_batch, stable_name
from gofai.cli.maze.options import File, Format, Variant, announce_kernels, read_maze, read_mazes
from gofai.cli.options import BatchOptions, Json, output
from gofai.cli.terminal import print_json, print_table
from gofai.drawing.exporting import picture_format
from gofai.errors import blaming
from gofai.files import write_file
from gofai.maze import Design, features, picture
from gofai.maze.analysis import Features
from gofai.maze.engines import is_large
from gofai.maze.notation import maze_to_json
from gofai.maze.records import solution_from_json, solution_to_json
from gofai.maze.text import maze_text, report
from gofai.maze.tilings import Cell


@stable_name("solved")
def solved(maze: mazes.Maze) -> dict[str, Any]:
    """Solve a maze, and return the solution as JSON values."""
    if is_large(maze):
        announce_kernels()
    return solution_to_json(maze, mazes.solve(maze))


def solve(
    file: File = None,
    format: Format = None,
    variant: Variant = Variant(),
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Print a maze's distances, energy and shortest solution. A .jsonl file is a batch."""
    given = read_mazes(file, format, variant)
    records = run_batch(solved, given, **batch._asdict())
    for index, (maze, record) in enumerate(zip(given, records, strict=True)):
        if as_json:
            print_json(record)
        else:
            print("\n" * (index > 0) + report(maze, solution_from_json(maze, record)))


def analyze(
    file: File = None, format: Format = None, variant: Variant = Variant(), as_json: Json = False
) -> None:
    """Report what makes a maze a good or a bad puzzle: holes, decisions, clusters and more."""
    for index, maze in enumerate(read_mazes(file, format, variant)):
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
    """Yield a label and a value for each feature of a maze that `analyze` prints."""
    yield "Moves", "no solution" if found.moves is None else found.moves
    yield "Shortest solutions", found.shortest_paths
    yield "Black holes", listed(found.black_holes)
    yield "White holes", listed(found.white_holes)
    yield "Non-reaching cells", listed(found.non_reaching)
    yield "Forward decisions", found.forward_decisions
    yield "Backward decisions", found.backward_decisions
    yield "Forced moves", f"{found.forced_moves}, {found.initial_forced_moves} of them at the start"
    yield "Direction changes", found.direction_changes
    yield "Same-jump clusters", listed([len(cells) for cells in found.clusters], ", of sizes ")
    yield "Neller et al.'s energy", found.neller_energy


def listed(items: Sequence[Cell | int], link: str = ": ") -> str:
    """Write how many items there are, and then the first eight."""
    shown = ", ".join(map(str, items[:8])) + ", ..." * (len(items) > 8)
    return f"{len(items):,}{link}{shown}" if items else "none"


def draw(
    file: File = None,
    output: Annotated[
        Path, output("--output", "-o", help="The picture: .svg, .png or .pdf.")
    ] = Path("maze.svg"),
    solution: Annotated[bool, typer.Option("--solution", help="Show the solution.")] = False,
    format: Format = None,
    variant: Variant = Variant(),
    as_json: Json = False,
) -> None:
    """Save a maze as a picture to print."""
    maze = read_maze(file, format, variant)
    ending = picture_format(output)
    with blaming(file):
        content = picture(maze, ending, solution=solution)
    write_file(output, content)
    print_json({"file": output}) if as_json else print(f"Saved {output}.")
