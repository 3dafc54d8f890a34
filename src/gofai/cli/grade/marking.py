"""What the graders share: their options, and showing and saving the grades."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from statistics import fmean, median
from typing import Any

import typer

from gofai.cli.batches import SoFar
from gofai.cli.grade.options import (
    Gradescope,
    Memory,
    Paths,
    Points,
    Reports,
    Roster,
    Seconds,
    Single,
)
from gofai.cli.options import Csv, Jobs, Json, Results, Scheduler
from gofai.cli.terminal import print_json, print_table, read_input, tracked
from gofai.course.grading.classes import Class
from gofai.course.grading.downloads.finding import find_shares
from gofai.course.grading.downloads.roster import parse_roster
from gofai.course.grading.downloads.shares import share_of_text
from gofai.course.grading.downloads.submissions import PACKED, PYTHON, RULES, Expected
from gofai.course.grading.marks import Assignment, Grade
from gofai.course.grading.reports import (
    fault_texts,
    folder_name,
    grades_csv,
    gradescope_json,
    out_of,
    points,
    unused_files,
    write_report,
)
from gofai.course.grading.runs.process import Limits
from gofai.errors import InputError

MAX_UNUSED = 5  # Files named on the terminal for one student.


@dataclass(frozen=True)
class Marking:
    """The options of every grader: whose work it is, how it is run, and where the grades go."""

    paths: Paths = None
    single: Single = False
    roster: Roster = None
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

    def gather(self, expected: Expected, *examples: str) -> Class:
        """The submissions at the paths, or on standard input for `-`, or else the example."""
        roster = read_input(self.roster, parse_roster) if self.roster else []
        if self.paths and self.paths != [Path("-")]:
            shares = find_shares(self.paths, expected, single=self.single)
        else:
            name, texts = (
                ("stdin", (read_input("-", str),)) if self.paths else ("example", examples)
            )
            files = zip((part.name for part in expected.parts), texts, strict=False)
            shares = [share_of_text(name, dict(files))]
        self.refuse_early(people := Class(shares, roster))
        return people

    def refuse_early(self, people: Class) -> None:
        """A mistake in where to save should not come to light after the whole class is graded."""
        if self.gradescope and len(people) > 1:
            raise InputError(
                f"--gradescope is for one submission, and here are {len(people)}: use"
                " --reports for a class, or --single if these files are all one student's"
            )
        for file in filter(None, [self.csv, self.gradescope]):
            if file.suffix.lower() in PYTHON + RULES + PACKED and file.exists():
                raise InputError("looks like a submission: save grades elsewhere", file=str(file))

    def run(self, assignment: Assignment, people: Class) -> None:
        batch = people.grades(
            assignment, self.limits, jobs=self.jobs, scheduler=self.scheduler, results=self.results
        )
        each = self.reported(tracked(batch, "Grading", len(people)))
        with closing(batch), SoFar(each) as finished:
            grades = list(finished)
            if grades and not self.as_json:
                show(grades)
            if grades and self.csv:
                finished.save(self.csv, grades_csv(grades))
            if grades and self.gradescope:
                finished.save(self.gradescope, gradescope_json(grades[0]))
        raise typer.Exit(any(grade.fault for grade in grades))

    def reported(self, grades: Iterable[Grade]) -> Iterator[Grade]:
        """Print or write each grade in full, and pass it on without its details, which are large.

        It is passed on first, so that a Ctrl-C during its report does not cost its row.
        """
        folders: set[str] = set()
        for raw in grades:
            grade = raw.out_of(self.points) if self.points else raw
            yield replace(grade, marks=[replace(mark, details={}) for mark in grade.marks])
            if self.as_json:
                print_json(grade.record())
            if self.reports:
                write_report(grade, self.reports / folder_name(grade.student, folders))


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
    reasons = {mark.reason for mark in grade.marks}
    if len(reasons) > 1:
        rows = [[mark.name, out_of(mark), mark.reason] for mark in grade.marks]
        print_table(["Part", "Score", "Why"], rows, left=3)
        print()
    print(f"{grade.student}: {out_of(grade)}, {grade.summary}")
    for note in grade.notes:
        print(f"Note: {note}")
    if grade.unused:
        print(f"Not used: {some_unused(grade)}")
    for text in fault_texts(grade):
        if "\n" in text:  # It has a traceback.
            print(f"\n{text}")


def show_class(grades: Sequence[Grade]) -> None:
    rows = [[grade.student, out_of(grade), grade.summary] for grade in grades]
    print_table(["Student", "Score", "Result"], rows, left=3)
    scores = [grade.score for grade in grades]
    mean, middle = points(fmean(scores)), points(median(scores))
    print(f"\n{len(grades)} submissions: mean {mean:,}, median {middle:,}")
    kinds = Counter(k for g in grades for k in {g.fault, *(f.kind for f in g.faults)} if k)
    if kinds:
        print("Faults:", ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items())))
    for grade in grades:
        for note in grade.notes:
            print(f"Note on {grade.student}: {note}")
        if grade.unused:
            print(f"Not used from {grade.student}: {some_unused(grade)}")


def some_unused(grade: Grade) -> str:
    files = unused_files(grade)
    rest = [f"{len(files) - MAX_UNUSED} more, which --csv lists"] if files[MAX_UNUSED:] else []
    return "; ".join([*files[:MAX_UNUSED], *rest])
