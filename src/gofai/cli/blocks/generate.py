"""`gofai blocks generate`."""

from functools import partial
from typing import Annotated

import typer

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.blocks import Task, random_task
from gofai.blocks.picture import draw
from gofai.blocks.world import MAX_BLOCKS
from gofai.cli.batches import chosen_seed
from gofai.cli.options import BatchOptions, Json, OptionalSeed
from gofai.cli.terminal import print_json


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
    task = random_task(size, seed=seed)
    return {"start": list(task.start), "goal": list(task.goal)}
