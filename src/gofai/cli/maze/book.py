"""`gofai maze book`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch, seeds, stable_name
from gofai.cli.batches import UntilStopped, chosen_seed
from gofai.cli.maze.options import Blocked, Format, Variant, Walls, announce_kernels, read_mazes
from gofai.cli.options import BatchOptions, Json, OptionalSeed, OptionalTimeLimit, output
from gofai.cli.terminal import is_batch, print_json, tracked
from gofai.errors import InputError, blaming
from gofai.files import extension
from gofai.maze import Maze, features, solve
from gofai.maze.book import MAX_PUZZLES, check_cover, check_puzzle, difficulty
from gofai.maze.book import book as typeset
from gofai.maze.orders import Order
from gofai.maze.progression import book_orders, example_like
from gofai.maze.records import maze_from_json, solution_to_json
from gofai.text import counted


@stable_name("make_puzzle")
def make_puzzle(item: tuple[Order, int]) -> dict[str, Any]:
    """Generate one maze of the book from its `Order` and seed, and return its record."""
    announce_kernels()
    return Order.fill(*item)


def book(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...", help="Your own mazes, in place of designed ones.", show_default=False
        ),
    ] = None,
    output: Annotated[Path, output("--output", "-o", help="The PDF.")] = Path("mazes.pdf"),
    count: Annotated[
        int | None,
        typer.Option(
            metavar="K",
            min=1,
            max=MAX_PUZZLES,
            help="How many puzzles to design.  [default: 12, or none beside your own]",
        ),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option(metavar="N|RxC", help="One size for all, in place of growing boards."),
    ] = None,
    title: Annotated[str, typer.Option(help="For the cover.")] = "Jumping Mazes",
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The page size.")] = "a4",
    format: Format = None,
    variant: Variant = Variant(),
    walls: Walls = 0,
    blocked: Blocked = 0,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Make a printable PDF of puzzles from easy to hard, with the answers at the back.

    The time limit is for each puzzle.
    """
    check_cover(title, paper)
    if extension(output) != "pdf":
        raise InputError("a book's name must end in .pdf", file=str(output))
    own = [named for file in files or [] for named in own_puzzles(file, format, variant)]
    if own and not count:
        if size or walls or blocked:
            raise InputError("--size, --walls and --blocked are for designed puzzles: add --count")
        orders = [example_like(own[0][0])]
    else:
        shape = Variant().board(size) if size else None
        orders = book_orders(
            count or 12, shape, walls=walls, blocked=blocked, time_limit=time_limit, **variant.rules
        )
    if len(own) + len(orders) - 1 > MAX_PUZZLES:
        raise InputError(f"a book has at most {MAX_PUZZLES} puzzles")
    seed = chosen_seed(seed, batch.results)
    items = list(zip(orders, seeds(seed, len(orders)), strict=True))
    records = run_batch(make_puzzle, items, **batch._asdict())
    with UntilStopped(tracked(records, "Designing", len(items))) as finished:
        designed = [maze_from_json(record) for record in finished]
        if not all(features(maze).is_sound for maze in designed):
            raise InputError(
                "found no fair puzzle: try another --size, fewer obstacles or more time"
            )
        puzzles = own + [(maze, "") for maze in designed[1:]]
        if designed and puzzles:
            pdf = typeset([maze for maze, _ in puzzles], designed[0], title=title, paper=paper)
            saved = f"Saved {finished.save(output, pdf)}: {counted(len(puzzles), 'puzzle')}"
            if not as_json:
                print(saved + (f" from seed {seed}." if designed[1:] else "."))
            list_puzzles(puzzles, as_json)


def own_puzzles(file: str, format: str | None, variant: Variant) -> Iterator[tuple[Maze, str]]:
    """Yield the mazes of a file, checked, each with a name that says where it is from."""
    for number, maze in enumerate(read_mazes(file, format, variant), 1):
        name = f"{file}, maze {number}" if is_batch(file) else file
        with blaming(name):
            check_puzzle(maze)
        yield maze, name


def list_puzzles(puzzles: list[tuple[Maze, str]], as_json: bool) -> None:
    """Say which number each of the user's mazes has in the book, which sorts by difficulty."""
    for number, (maze, name) in enumerate(sorted(puzzles, key=lambda p: difficulty(p[0])), 1):
        if as_json:
            print_json(
                solution_to_json(maze, solve(maze)) | {"puzzle": number, "source": name or None}
            )
        elif name:
            print(f"Puzzle {number} is {name}.")
