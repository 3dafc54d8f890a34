"""`gofai grade blocks`."""

from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.grade.marking import Marking, with_marking
from gofai.cli.grade.options import refuse_both
from gofai.cli.options import Seed
from gofai.course.grading.rubrics import blocks
from gofai.text import read_text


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
    people = marking.gather(blocks.EXPECTED, read_text(WORKED_STUDENT))
    tasks = blocks.read_problems(problems) if problems else blocks.seeded_problems(count, seed=seed)
    marking.run(blocks.assignment(tasks, with_traps=not problems), people)
