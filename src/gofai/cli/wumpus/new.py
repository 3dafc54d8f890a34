"""`gofai wumpus new`"""

from functools import partial
from typing import Annotated, Any

import typer

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.cli.batches import chosen_seed, until_time_limit
from gofai.cli.options import BatchOptions, Json, OptionalSeed, OptionalTimeLimit
from gofai.cli.terminal import notice, print_json, tracked
from gofai.cli.wumpus.options import SizeText, parse_size
from gofai.wumpus import random_cave
from gofai.wumpus.generate import PIT_CHANCE
from gofai.wumpus.notation import cave_from_record, cave_record
from gofai.wumpus.pictures import KEY, draw_cave

MAX_CAVES = 1_000_000


def new(
    size: SizeText = None,
    count: Annotated[
        int, typer.Option(metavar="K", min=1, max=MAX_CAVES, help="Make this many.")
    ] = 1,
    solvable: Annotated[
        bool, typer.Option("--solvable", help="Only caves whose gold can be reached.")
    ] = False,
    needs_kill: Annotated[
        bool, typer.Option("--needs-kill", help="Only caves where the wumpus must die first.")
    ] = False,
    pit_chance: Annotated[
        float, typer.Option(metavar="P", help="The chance of a pit in a square.")
    ] = PIT_CHANCE,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Make random caves. Save one as it is drawn, or many with --json as a .jsonl batch."""
    first = chosen_seed(seed, batch.results)
    kind: Any = {"pit_chance": pit_chance, "solvable": solvable, "needs_kill": needs_kill}
    work = partial(new_cave, size=parse_size(size), **kind)
    # Each cave's seed, given alone, makes it again.
    items = Series(lambda index: seed_at(first, index - 1) if index else first, count)
    records = tracked(run_batch(work, items, **batch._asdict()), "Making caves", count)
    made = 0
    for made, record in enumerate(until_time_limit(time_limit, records), 1):
        if as_json:
            print_json(record)
        else:
            gap = "\n" * (made > 1)
            print(f"{gap}# seed {record['seed']}\n{draw_cave(cave_from_record(record))}\n{KEY}")
    if made < count:
        notice(f"The time limit came after {made:,} of {count:,} caves.")


@stable_name("made")
def new_cave(seed: int, **kind: Any) -> dict[str, object]:
    """Draw a random cave, and return it with its seed as JSON values."""
    return {**cave_record(random_cave(seed=seed, **kind)), "seed": seed}
