"""`gofai maze book`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch, seeds
from gofai.cli.batches import chosen_seed
from gofai.cli.maze.generating import Order, make
from gofai.cli.maze.options import (
    Blocked,
    NoUTurn,
    Queen,
    Tiling,
    Tilings,
    Torus,
    Walls,
    sized,
    varied,
)
from gofai.cli.options import Jobs, Json, OptionalSeed, OptionalTimeLimit, Results, Scheduler
from gofai.cli.terminal import print_json, tracked
from gofai.errors import InputError
from gofai.files import check_writable, write_file
from gofai.maze import features, maze_from_json, solve
from gofai.maze.book import book as typeset
from gofai.maze.book import check_cover, difficulty, wanted_length
from gofai.maze.records import solution_to_json

MAX_SIDE = 16  # Beyond it, the numbers on a page are too small to work with.
MAX_EXAMPLE_CELLS = 36


def make_puzzle(item: tuple[Order, int]) -> dict[str, Any]:
    return make(*item)


def book(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF.")] = Path(
        "mazes.pdf"
    ),
    count: Annotated[
        int, typer.Option("--count", metavar="K", min=1, max=300, help="How many puzzles.")
    ] = 12,
    size: Annotated[
        str | None,
        typer.Option(
            "--size", metavar="N|RxC", help="One size for all, in place of growing boards."
        ),
    ] = None,
    title: Annotated[str, typer.Option("--title", help="For the cover.")] = "Jumping Mazes",
    paper: Annotated[
        str, typer.Option("--paper", metavar="a4|letter", help="The page size.")
    ] = "a4",
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    walls: Walls = 0,
    blocked: Blocked = 0,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    as_json: Json = False,
) -> None:
    """Make a printable PDF of puzzles from easy to hard, with the answers at the back.

    The time limit is for each puzzle.
    """
    check_cover(title, paper)
    check_writable(output)
    if output.suffix.lower() != ".pdf":
        raise InputError("a book's name must end in .pdf", file=str(output))
    sizes = [size] if size else growing_sizes(tiling, torus)
    boards = [varied(sized(each), tiling, torus, queen, no_u_turn) for each in sizes]
    if max(boards[0].rows, boards[0].columns) > MAX_SIDE:
        raise InputError(f"a book's mazes have at most {MAX_SIDE} rows and columns")
    first = Order(boards[0], walls, blocked, "design", time_limit=time_limit)
    orders = [example_for(first)]
    for index in range(count):
        board = boards[index * len(boards) // count]
        length = wanted_length(board, index / max(1, count - 1))
        orders.append(replace(first, board=board, length=length))
    seed = chosen_seed(seed, results)
    items = list(zip(orders, seeds(seed, len(orders)), strict=True))
    records = run_batch(make_puzzle, items, jobs=jobs, scheduler=scheduler, results=results)
    example, *puzzles = mazes = [
        maze_from_json(r) for r in tracked(records, "Designing", len(items))
    ]
    if not all(features(maze).is_sound for maze in mazes):
        raise InputError("found no fair puzzle: try another --size, fewer obstacles or more time")
    write_file(output, typeset(puzzles, example, title=title, paper=paper))
    if as_json:
        for number, maze in enumerate(sorted(puzzles, key=difficulty), 1):
            print_json(solution_to_json(maze, solve(maze)) | {"puzzle": number})
    else:
        print(f"Saved {output}: {count} puzzle{'s' * (count != 1)} from seed {seed}.")


def example_for(order: Order) -> Order:
    """For the cover: a short maze under the same rules, small enough to read at half a page."""
    board = order.board
    if len(board.cells) > MAX_EXAMPLE_CELLS:
        small = sized(growing_sizes(Tilings(board.tiling), board.torus)[0])
        board = replace(board, rows=small.rows, columns=small.columns)
        order = replace(order, walls=min(order.walls, 2), blocked=min(order.blocked, 1))
    return replace(order, board=board, length=min(4, wanted_length(board, 0)))


def growing_sizes(tiling: Tilings | None, torus: bool) -> list[str]:
    """Triangles are narrow, and their torus, like that of hexagons, needs even sides."""
    if tiling is Tilings.triangle:
        return ["4x6", "4x8", "6x8"] if torus else ["4x7", "4x9", "5x9"]
    return ["4x6", "6", "6x8"] if torus and tiling is Tilings.hex else ["5", "6", "7"]
