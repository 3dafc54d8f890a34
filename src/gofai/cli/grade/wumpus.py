"""`gofai grade wumpus`."""

from enum import StrEnum
from typing import Annotated

import typer

from gofai.cli.grade.marking import Marking, with_marking
from gofai.cli.grade.options import Caves, Count, Rules, Size, read_caves, refuse_both
from gofai.cli.options import Seed
from gofai.cli.terminal import progress
from gofai.course.grading.rubrics import fairness, wumpus
from gofai.course.handouts import starter


class Rubric(StrEnum):
    HANDOUT = "handout"
    SCORE = "score"


@with_marking
def grade_wumpus(
    marking: Marking,
    rules: Annotated[
        Rules | None, typer.Option(help="Without it, the module that an agent imports decides.")
    ] = None,
    rubric: Annotated[
        Rubric,
        typer.Option(help="The handout marks safety and leaving alive; score is the game's."),
    ] = Rubric.HANDOUT,
    needs_kill: Annotated[
        bool, typer.Option("--needs-kill", help="Only caves where the wumpus is in the way.")
    ] = False,
    count: Count = 10,
    size: Size = 4,
    seed: Seed = 0,
    cave_file: Caves = None,
) -> None:
    """Grade agents written against updatewumpus, over seeded caves, out of 1,100."""
    refuse_both("--caves", cave_file, seeded=bool(seed) or needs_kill)
    people = marking.gather(wumpus.EXPECTED, starter("wumpus"))
    name = rules.value if rules else None
    with progress("Choosing fair caves"):
        caves = read_caves(cave_file, wumpus.check_caves) or fairness.seeded_caves(
            count, seed=seed, size=size, rules=name or "course", needs_kill=needs_kill
        )
    marking.run(wumpus.assignment(caves, name, marking.limits, rubric=rubric), people)
