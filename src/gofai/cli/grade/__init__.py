"""`gofai grade`: one submission or a whole class."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.grade.marking import Marking, gather, read_caves, refuse_both
from gofai.cli.options import Csv, Jobs, Json, Results, Scheduler, Seed, positive_seconds
from gofai.cli.terminal import progress
from gofai.course.grading import blocks, fairness, heuristic, wumpus
from gofai.course.grading.process import Limits
from gofai.course.kits import starter
from gofai.text import read_text

app = typer.Typer(no_args_is_help=True)
WARNING = "Submissions run with your rights: the limits are not a security sandbox."


class Rules(StrEnum):
    COURSE = "course"
    ROCKS = "rocks"


Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[SUBMISSION]...",
        help="A .py file, a folder or a .zip, of one student or a class. Without it, an example.",
    ),
]
Single = Annotated[
    bool, typer.Option("--single", help="Take each SUBMISSION as one student's, whatever it holds.")
]
Count = Annotated[
    int, typer.Option("--count", "--games", metavar="K", min=1, max=200, help="How many caves.")
]
Size = Annotated[int, typer.Option("--size", metavar="N", min=3, max=9, help="The caves' side.")]
Caves = Annotated[
    Path | None, typer.Option("--caves", metavar="FILE", help="Use these caves, not seeded ones.")
]
Seconds = Annotated[
    float,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        max=3600,
        callback=positive_seconds,
        help="Processor time for each run.",
    ),
]
Memory = Annotated[
    int,
    typer.Option("--memory-limit", metavar="MB", min=256, max=2**20, help="Memory for each run."),
]
Points = Annotated[
    int | None,
    typer.Option("--points", metavar="N", min=1, max=10**6, help="Scale grades to this total."),
]
Gradescope = Annotated[
    Path | None,
    typer.Option("--gradescope", metavar="FILE", help="Save one submission's results.json."),
]
Reports = Annotated[
    Path | None,
    typer.Option(
        "--reports", metavar="DIR", help="Save each student's feedback, results.json and traces."
    ),
]


@app.command("wumpus", epilog=WARNING)
def grade_wumpus(
    paths: Paths = None,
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
    single: Single = False,
    seconds: Seconds = Limits.seconds,
    megabytes: Memory = Limits.megabytes,
    points: Points = None,
    csv: Csv = None,
    gradescope: Gradescope = None,
    folder: Reports = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    json: Json = False,
) -> None:
    """Score agents written against updatewumpus over seeded caves, out of 1,100."""
    refuse_both("--caves", cave_file, seeded=bool(seed) or needs_kill)
    submissions = gather(paths, wumpus.EXPECTED, single, starter("wumpus"))
    name = rules.value if rules else None
    with progress("Choosing fair caves"):
        caves = read_caves(cave_file, wumpus.check_caves) or fairness.seeded_caves(
            count, seed=seed, size=size, rules=name or "course", needs_kill=needs_kill
        )
    work = partial(wumpus.grade, caves, name, Limits(seconds, megabytes))
    Marking(jobs, scheduler, results, points, csv, gradescope, folder, json).run(work, submissions)


@app.command("blocks", epilog=WARNING)
def grade_blocks(
    paths: Paths = None,
    count: Annotated[
        int, typer.Option("--count", metavar="K", min=1, max=200, help="Problems of each size.")
    ] = 3,
    seed: Seed = 0,
    problems: Annotated[
        Path | None,
        typer.Option("--problems", metavar="DIR", help="Use these N/PID files, not seeded ones."),
    ] = None,
    single: Single = False,
    seconds: Seconds = Limits.seconds,
    megabytes: Memory = Limits.megabytes,
    points: Points = None,
    csv: Csv = None,
    gradescope: Gradescope = None,
    folder: Reports = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    json: Json = False,
) -> None:
    """Grade student.py: for N = 5 to 9, a point for valid plans and one for optimal ones."""
    from gofai.course.blocks_eval import WORKED_STUDENT

    refuse_both("--problems", problems, seeded=bool(seed))
    submissions = gather(paths, blocks.EXPECTED, single, read_text(WORKED_STUDENT))
    tasks = blocks.read_problems(problems) if problems else blocks.seeded_problems(count, seed=seed)
    work = partial(blocks.grade, tasks, Limits(seconds, megabytes))
    Marking(jobs, scheduler, results, points, csv, gradescope, folder, json).run(work, submissions)


@app.command("heuristic", epilog=WARNING)
def grade_heuristic(
    paths: Paths = None,
    count: Count = 10,
    size: Size = 6,
    seed: Seed = 0,
    cave_file: Caves = None,
    single: Single = False,
    seconds: Seconds = Limits.seconds,
    megabytes: Memory = Limits.megabytes,
    points: Points = None,
    csv: Csv = None,
    gradescope: Gradescope = None,
    folder: Reports = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    json: Json = False,
) -> None:
    """Grade heuristic(state, problem) for the mission: admissible, consistent and informed."""
    refuse_both("--caves", cave_file, seeded=bool(seed))
    submissions = gather(paths, heuristic.EXPECTED, single, starter("search"))
    caves = read_caves(cave_file, heuristic.check_caves)
    caves = caves or heuristic.seeded_caves(count, seed=seed, size=size)
    work = partial(heuristic.grade, caves, Limits(seconds, megabytes))
    Marking(jobs, scheduler, results, points, csv, gradescope, folder, json).run(work, submissions)
