"""`gofai grade`: one submission or a whole class. Each command chooses problems and a rubric."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.grade.marking import Marking, with_marking
from gofai.cli.grade.options import Caves, Count, Rules, Size
from gofai.cli.options import Seed
from gofai.cli.terminal import progress, read_problems
from gofai.course.grading import blocks, fairness, heuristic, wumpus
from gofai.course.kits import starter
from gofai.errors import InputError, blaming
from gofai.text import read_text
from gofai.wumpus import Cave, parse_cave

app = typer.Typer(no_args_is_help=True)
WARNING = "Submissions run with your rights: the limits are not a security sandbox."


@app.command("wumpus", epilog=WARNING)
@with_marking
def grade_wumpus(
    marking: Marking,
    rules: Annotated[
        Rules | None, typer.Option(help="Without it, the module that an agent imports decides.")
    ] = None,
    needs_kill: Annotated[
        bool, typer.Option("--needs-kill", help="Only caves where the wumpus is in the way.")
    ] = False,
    count: Count = 10,
    size: Size = 4,
    seed: Seed = 0,
    cave_file: Caves = None,
) -> None:
    """Score agents written against updatewumpus over seeded caves, out of 1,100."""
    refuse_both("--caves", cave_file, seeded=bool(seed) or needs_kill)
    submissions = marking.gather(wumpus.EXPECTED, example=starter("wumpus"))
    name = rules.value if rules else None
    with progress("Choosing fair caves"):
        caves = read_caves(cave_file, wumpus.check_caves) or fairness.seeded_caves(
            count, seed=seed, size=size, rules=name or "course", needs_kill=needs_kill
        )
    marking.run(partial(wumpus.grade, caves, name, marking.limits), submissions)


@app.command("blocks", epilog=WARNING)
@with_marking
def grade_blocks(
    marking: Marking,
    count: Annotated[
        int, typer.Option("--count", metavar="K", min=1, max=200, help="Problems of each size.")
    ] = 3,
    seed: Seed = 0,
    problems: Annotated[
        Path | None,
        typer.Option("--problems", metavar="DIR", help="Use these N/PID files, not seeded ones."),
    ] = None,
) -> None:
    """Grade student.py: for N = 5 to 9, a point for valid plans and one for optimal ones."""
    from gofai.course.blocks_eval import WORKED_STUDENT

    refuse_both("--problems", problems, seeded=bool(seed))
    submissions = marking.gather(blocks.EXPECTED, example=read_text(WORKED_STUDENT))
    tasks = blocks.read_problems(problems) if problems else blocks.seeded_problems(count, seed=seed)
    marking.run(partial(blocks.grade, tasks, marking.limits), submissions)


@app.command("heuristic", epilog=WARNING)
@with_marking
def grade_heuristic(
    marking: Marking, count: Count = 10, size: Size = 6, seed: Seed = 0, cave_file: Caves = None
) -> None:
    """Grade heuristic(state, problem) for the mission: admissible, consistent and informed."""
    refuse_both("--caves", cave_file, seeded=bool(seed))
    submissions = marking.gather(heuristic.EXPECTED, example=starter("search"))
    caves = read_caves(cave_file, heuristic.check_caves)
    caves = caves or heuristic.seeded_caves(count, seed=seed, size=size)
    marking.run(partial(heuristic.grade, caves, marking.limits), submissions)


def refuse_both(option: str, given: Path | None, *, seeded: bool) -> None:
    """One who gives a secret seed must not grade on the practice problems unawares."""
    if given and seeded:
        raise InputError(f"{option} gives the problems: leave out the options that draw new ones")


def read_caves(file: Path | None, check: Callable[[Sequence[Cave]], None]) -> list[Cave]:
    if file is None:
        return []
    caves = read_problems(file, parse_cave)
    with blaming(file):
        check(caves)
    return caves
