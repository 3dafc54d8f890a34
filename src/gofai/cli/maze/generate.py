"""`gofai maze generate`."""

import json
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.cli.batches import Unfinished, chosen_seed, save, with_unfinished
from gofai.cli.maze.options import (
    Blocked,
    Length,
    ObjectiveName,
    Settings,
    Size,
    Variant,
    Walls,
    announce_kernels,
    setting,
)
from gofai.cli.options import BatchOptions, Json, OptionalSeed, OptionalTimeLimit, output
from gofai.cli.terminal import notice, print_json, read_input, tracked
from gofai.drawing.exporting import PICTURE_FORMATS
from gofai.errors import InputError
from gofai.files import extension
from gofai.maze import Maze, maze_to_text, picture
from gofai.maze.methods import METHODS, method_named
from gofai.maze.notation import maze_to_json
from gofai.maze.orders import Order
from gofai.maze.records import maze_from_json, solution_from_json
from gofai.maze.restarting import parse_policy
from gofai.maze.text import report

SHORTFALL = (
    "a design has the wanted length, one shortest solution and no black holes. "
    "Try a longer --time-limit, or another --length."
)


Methods = StrEnum("Methods", list(METHODS))  # type: ignore[misc]


@stable_name("make")
def make(order: Order, seed: int) -> dict[str, Any]:
    """Make one maze, and return its record. After Ctrl-C, raise with the best so far."""
    if order.method is None or order.method.iterations:
        announce_kernels()
    latest = []
    try:
        for now in order.search(seed):
            latest = [now]
    except KeyboardInterrupt:
        raise Unfinished(*map(order.record, latest)) from None
    return order.record(*latest)


def generate(
    size: Size = "5",
    objective: ObjectiveName = "length",
    length: Length = None,
    method: Annotated[Methods | None, typer.Option(help="How to search.  [default: best]")] = None,
    iterations: Annotated[
        int | None, setting("iterations", "N", "In each descent.", min=0, max=10**15)
    ] = None,
    settings: Settings = Settings(),
    policy: Annotated[
        str | None, typer.Option(metavar="FILE", help="A restart policy from `learn sarsa`.")
    ] = None,
    variant: Variant = Variant(),
    walls: Walls = 0,
    blocked: Blocked = 0,
    count: Annotated[int, typer.Option(metavar="K", min=1, max=10**9, help="How many mazes.")] = 1,
    output: Annotated[
        Path | None,
        output("--output", "-o", help="Save as .json, .jsonl, .txt, .svg, .png or .pdf."),
    ] = None,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Make mazes: the longest, a good puzzle, or by one of the assignment's methods.

    The time limit is for each maze.
    """
    board = variant.board(size)
    chosen = method_named(method, iterations=iterations, **settings._asdict())
    learned = read_input(policy, parse_policy) if policy else None
    order = Order(board, walls, blocked, objective, length, chosen, learned, time_limit)
    format = file_format(output, count) if output else ""
    seed = chosen_seed(seed, batch.results)
    made: list[Maze] = []
    seeds, whole = Series(partial(seed_at, seed), count), False
    records = run_batch(partial(make, order), seeds, **batch._asdict())
    remark = "the last maze is the best that its search had met"
    shown = with_unfinished(tracked(records, "Searching", count), remark)
    try:
        for number, record in enumerate(shown, 1):
            maze = maze_from_json(record)
            made += [maze] if output else []
            if as_json:
                print_json(record)
            else:
                print("\n" * (number > 1) + describe(maze, record, order, seed))
            if record.get("design_met") is False and "interrupted" not in record:
                notice(f"Maze {number} falls short: {SHORTFALL}")
        whole = True
    finally:  # Ctrl-C keeps the mazes so far.
        if output and made:
            save(output, file_content(made, format), whole=whole)


def describe(maze: Maze, record: dict[str, Any], order: Order, seed: int) -> str:
    """Write a generated maze with its solution, and the iterations and seed that found it."""
    by_objective = f", with energy {record['energy']:,g} by the objective"
    energy = "" if order.objective == "length" else by_objective
    effort = f"Found in {record['iterations']:,} iterations from seed {seed}{energy}."
    return f"{report(maze, solution_from_json(maze, record))}\n{effort}"


def file_format(path: Path, count: int) -> str:
    """Return the format that an output's name asks for, or refuse the name."""
    ending = extension(path)
    if ending not in ("json", "jsonl", "txt", *PICTURE_FORMATS):
        cause = "the name must end in .json, .jsonl, .txt, .svg, .png or .pdf"
        raise InputError(cause, file=str(path))
    if count > 1 and ending != "jsonl":
        raise InputError("holds one maze: save several as .jsonl", file=str(path))
    return ending


def file_content(mazes: list[Maze], format: str) -> str | bytes:
    """Render mazes for a file: the first as a picture or as text, or else all as JSON lines."""
    if format in PICTURE_FORMATS:
        return picture(mazes[0], format)
    if format == "txt":
        return maze_to_text(mazes[0]) + "\n"
    return "".join(json.dumps(maze_to_json(maze)) + "\n" for maze in mazes)
