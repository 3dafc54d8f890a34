"""Where tasks come from: a file, standard input, an argument, or `gofai blocks generate`."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.blocks import EXAMPLE, Task, random_task
from gofai.blocks.domain import parse_domain
from gofai.blocks.notation import parse_tasks
from gofai.blocks.picture import draw
from gofai.blocks.world import MAX_BLOCKS
from gofai.cli.batches import chosen_seed
from gofai.cli.options import BatchOptions, Json, OptionalSeed
from gofai.cli.terminal import print_json, read_input
from gofai.errors import InputError, blaming

T = TypeVar("T")

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="TASK",
        help='A file (arrow notation, JSON, PDDL or a .jsonl batch), "-" for standard input,'
        ' or a text such as "[[B, A], [C]] -> [[B, A, C]]". Stacks are written top first.',
    ),
]
DomainFile = Annotated[
    Path | None,
    typer.Option("--domain", metavar="FILE", help="The PDDL domain that names the actions."),
]


def is_inline(source: str) -> bool:
    """Tell whether an argument is the input itself. `Path.exists` would raise on a long one."""
    return source.lstrip().startswith(("[", "(", "{")) and not os.path.lexists(source)


def read_argument(source: str, parse: Callable[[str], T]) -> T:
    """Parse an argument that is either the input itself, a file's name or `-`."""
    if not is_inline(source):
        return read_input(source, parse)
    with blaming("the argument"):
        return parse(source)


def read_tasks(
    source: str | None, domain_file: Path | None = None, format: str | None = None
) -> list[Task]:
    """Read the tasks that an argument gives, with any PDDL domain, or else the example."""
    domain = None if domain_file is None else read_input(domain_file, parse_domain)
    if source is None:
        if domain is not None:
            raise InputError("--domain needs a PDDL problem to go with it")
        return [EXAMPLE]
    return read_argument(source, partial(parse_tasks, domain=domain, format=format))


def read_task(source: str | None, domain_file: Path | None = None) -> Task:
    """Read one task as `read_tasks` does, and refuse an input that holds several."""
    first, *more = read_tasks(source, domain_file)
    if more:
        raise InputError("holds several tasks, and this command takes one", file=source)
    return first


def generate(
    size: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_BLOCKS, help="How many blocks.")
    ] = 7,
    count: Annotated[int, typer.Option(metavar="K", min=1, max=10**9, help="How many tasks.")] = 1,
    seed: OptionalSeed = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Draw tasks uniformly at random. `solve` reads them as they are printed."""
    items = Series(partial(seed_at, chosen_seed(seed, batch.results)), count)
    work = partial(record_of, size)
    for record in run_batch(work, items, **batch._asdict()):
        if as_json:
            print_json(record)
            continue
        task = Task(record["start"], record["goal"])
        if count == 1:  # The picture is a comment, so that the output is a task's file.
            for line in draw(task.start, task.goal).split("\n"):
                print(f"# {line}".rstrip())
        print(task)


@stable_name("record_of")
def record_of(size: int, seed: int) -> dict[str, object]:
    """Make a random task, and return it as JSON values."""
    task = random_task(size, seed=seed)
    return {"start": list(task.start), "goal": list(task.goal)}
