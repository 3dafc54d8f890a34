"""`gofai maze book`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch, seeds, stable_name
from gofai.cli.batches import chosen_seed
from gofai.cli.maze.options import (
    Blocked,
    NoUTurn,
    Queen,
    Tiling,
    Torus,
    Walls,
    announce_kernels,
    rules_of,
    sides,
)
from gofai.cli.options import (
    Jobs,
    Json,
    OptionalSeed,
    OptionalTimeLimit,
    Results,
    Scheduler,
    output,
)
from gofai.cli.terminal import print_json, tracked
from gofai.errors import InputError
from gofai.files import write_file
from gofai.maze import features, maze_from_json, solve
from gofai.maze.book import book as typeset
from gofai.maze.book import check_cover, difficulty
from gofai.maze.orders import Order
from gofai.maze.progression import book_orders
from gofai.maze.records import solution_to_json


@stable_name("make_puzzle")
def make_puzzle(item: tuple[Order, int]) -> dict[str, Any]:
    announce_kernels()
    return Order.fill(*item)


def book(
    output: Annotated[Path, output("--output", "-o", help="The PDF.")] = Path("mazes.pdf"),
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
    if output.suffix.lower() != ".pdf":
        raise InputError("a book's name must end in .pdf", file=str(output))
    orders = book_orders(
        count,
        sides(size) if size else None,
        walls=walls,
        blocked=blocked,
        time_limit=time_limit,
        **rules_of(tiling, torus, queen, no_u_turn),
    )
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
