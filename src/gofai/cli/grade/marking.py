"""What the three graders share: finding the submissions, and showing and saving the grades."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

import typer

from gofai.batch import run_batch
from gofai.cli.terminal import notice, print_json, print_table, read_problems, tracked
from gofai.course.grading.marks import Grade, rescaled
from gofai.course.grading.reports import (
    grades_csv,
    gradescope_json,
    out_of,
    points,
    write_reports,
)
from gofai.course.grading.submissions import Expected, Submission, find_submissions
from gofai.errors import InputError, blaming
from gofai.files import write_file, writing
from gofai.text import read_stream
from gofai.wumpus import Cave, parse_cave


def gather(
    paths: list[Path] | None, expected: Expected, single: bool, example: str
) -> list[Submission]:
    """The submissions at the paths, or on standard input for `-`, or else the example's text."""
    if paths and paths != [Path("-")]:
        return find_submissions(paths, expected, single=single)
    with blaming("standard input"):
        name, text = ("stdin", read_stream(sys.stdin.buffer)) if paths else ("example", example)
    return [Submission(student=name, files=((expected.name, text.encode()),), main=expected.name)]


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


@dataclass(frozen=True)
class Marking:
    """Where the work is done, and where the grades go."""

    jobs: int
    scheduler: str | None
    results: Path | None
    points: int | None
    csv: Path | None
    gradescope: Path | None
    reports: Path | None
    json: bool

    def run(self, work: Callable[[Submission], Grade], submissions: Sequence[Submission]) -> None:
        self.refuse_early(submissions)
        batch = run_batch(
            work, submissions, jobs=self.jobs, scheduler=self.scheduler, results=self.results
        )
        grades: list[Grade] = []
        try:
            for grade in tracked(batch, "Grading", len(submissions)):
                grades.append(rescaled(grade, self.points) if self.points else grade)
                if self.json:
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
        if not self.json:
            show_class(grades) if len(grades) > 1 else show_one(grades[0])
        if self.csv:
            write_file(self.csv, grades_csv(grades))
        if self.gradescope:
            write_file(self.gradescope, gradescope_json(grades[0]))
        if self.reports:
            write_reports(grades, self.reports)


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
