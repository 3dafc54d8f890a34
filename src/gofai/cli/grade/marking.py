"""What the three graders share: finding the submissions, and showing and saving the grades."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from statistics import fmean, median
from typing import Any

import typer

from gofai.batch import run_batch
from gofai.cli.grade.options import Gradescope, Memory, Paths, Points, Reports, Seconds, Single
from gofai.cli.options import Csv, Jobs, Json, Results, Scheduler
from gofai.cli.terminal import notice, print_json, print_table, read_input, tracked
from gofai.course.grading.downloads.submissions import Expected, Submission, find_submissions
from gofai.course.grading.marks import Grade, rescaled
from gofai.course.grading.reports import (
    grades_csv,
    gradescope_json,
    out_of,
    points,
    write_reports,
)
from gofai.course.grading.runs.process import Limits
from gofai.errors import InputError
from gofai.files import write_file, writing


@dataclass(frozen=True)
class Marking:
    """The options of every grader: whose work it is, how it is run, and where the grades go."""

    paths: Paths = None
    single: Single = False
    seconds: Seconds = Limits.seconds
    megabytes: Memory = Limits.megabytes
    points: Points = None
    csv: Csv = None
    gradescope: Gradescope = None
    reports: Reports = None
    jobs: Jobs = 1
    scheduler: Scheduler = None
    results: Results = None
    as_json: Json = False

    @property
    def limits(self) -> Limits:
        return Limits(self.seconds, self.megabytes)

    def gather(self, expected: Expected, *, example: str) -> list[Submission]:
        """The submissions at the paths, or on standard input for `-`, or else the example."""
        if self.paths and self.paths != [Path("-")]:
            return find_submissions(self.paths, expected, single=self.single)
        name, text = ("stdin", read_input("-", str)) if self.paths else ("example", example)
        files = ((expected.name, text.encode()),)
        return [Submission(student=name, files=files, main=expected.name)]

    def run(self, work: Callable[[Submission], Grade], submissions: Sequence[Submission]) -> None:
        self.refuse_early(submissions)
        batch = run_batch(
            work, submissions, jobs=self.jobs, scheduler=self.scheduler, results=self.results
        )
        grades: list[Grade] = []
        try:
            for grade in tracked(batch, "Grading", len(submissions)):
                grades.append(rescaled(grade, self.points) if self.points else grade)
                if self.as_json:
                    print_json(grades[-1])
        except KeyboardInterrupt:
            notice(f"Stopped after {len(grades)} of {len(submissions)} submissions.")
            self.finish(grades)
            raise
        self.finish(grades)
        raise typer.Exit(any(grade["fault"] for grade in grades))

    def refuse_early(self, submissions: Sequence[Submission]) -> None:
        """A mistake in where to save should not come to light after the whole class is graded."""
        if self.gradescope and len(submissions) > 1:
            raise InputError(
                f"--gradescope is for one submission, and here are {len(submissions)}: use"
                " --reports for a class, or --single if these files are all one student's"
            )
        for file in filter(None, [self.csv, self.gradescope]):
            if file.is_dir() or not file.parent.is_dir():
                cause = "is a folder" if file.is_dir() else "is in a folder that does not exist"
                raise InputError(cause, file=str(file))
            if file.suffix.lower() in (".py", ".zip") and file.exists():
                raise InputError("looks like a submission: save grades elsewhere", file=str(file))
        if self.reports:
            with writing(self.reports):
                self.reports.mkdir(parents=True, exist_ok=True)

    def finish(self, grades: Sequence[Grade]) -> None:
        if not grades:
            return
        if not self.as_json:
            show(grades)
        if self.csv:
            write_file(self.csv, grades_csv(grades))
        if self.gradescope:
            write_file(self.gradescope, gradescope_json(grades[0]))
        if self.reports:
            write_reports(grades, self.reports)


def with_marking(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of `Marking` as options. They come as its first argument."""
    _, *own = signature(command).parameters.values()
    shared = signature(Marking).parameters

    @wraps(command)
    def extended(**options: Any) -> None:
        marking = Marking(**{name: options.pop(name) for name in shared})
        command(marking, **options)

    vars(extended)["__signature__"] = Signature([*own, *shared.values()])  # Typer reads this.
    return extended


def show(grades: Sequence[Grade]) -> None:
    if len(grades) > 1:
        show_class(grades)
    else:
        show_one(grades[0])


def show_one(grade: Grade) -> None:
    reasons = {mark["reason"] for mark in grade["marks"]}
    if len(reasons) > 1:
        rows = [[mark["name"], out_of(mark), mark["reason"]] for mark in grade["marks"]]
        print_table(["Part", "Score", "Why"], rows, left=3)
        print()
    print(f"{grade['student']}: {out_of(grade)}, {grade['summary']}")
    for note in grade["notes"]:
        print(f"Note: {note}")


def show_class(grades: Sequence[Grade]) -> None:
    rows = [[grade["student"], out_of(grade), grade["summary"]] for grade in grades]
    print_table(["Student", "Score", "Result"], rows, left=3)
    scores = [grade["score"] for grade in grades]
    mean, middle = points(fmean(scores)), points(median(scores))
    print(f"\n{len(grades)} submissions: mean {mean:,}, median {middle:,}")
    for grade in grades:
        for note in grade["notes"]:
            print(f"Note on {grade['student']}: {note}")
