"""What the commands of `gofai grade` share: finding submissions, and showing and saving grades."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple, TypeAlias

import typer

from gofai.cli.batches import UntilStopped
from gofai.cli.grade import options
from gofai.cli.options import Csv, Jobs, Json, Results, Scheduler
from gofai.cli.terminal import print_json, print_table, read_input, tracked
from gofai.course.grading import reports
from gofai.course.grading.classes import Class, LatePolicy
from gofai.course.grading.downloads.corrections import UnclearOwner, parse_table, table_text
from gofai.course.grading.downloads.people import Handin, find_handins
from gofai.course.grading.downloads.submissions import PACKED, PYTHON, RULES, Expected
from gofai.course.grading.gradebook import Gradebook
from gofai.course.grading.marks import Assignment, Grade, printable, with_practice
from gofai.course.grading.reports import out_of, points
from gofai.course.grading.roster import Roster, RosterRow, read_roster
from gofai.course.grading.runs.process import Limits
from gofai.errors import InputError, warn
from gofai.files import write_file
from gofai.text import counted

Row: TypeAlias = tuple[Grade, Sequence[RosterRow]]

MAX_NAMED = 5  # Files named in one line on the terminal.


class Marking(NamedTuple):
    """The options of every grader: whose work it is, how it is run, and where the grades go."""

    paths: options.Paths = None
    single: options.Single = False
    roster: options.Roster = None
    people: options.People = None
    seconds: options.Seconds = Limits.seconds
    megabytes: options.Memory = Limits.megabytes
    points: options.Points = None
    due: options.Due = None
    late_penalty: options.LatePenalty = 0
    csv: Csv = None
    gradebook: options.Gradebook = None
    column: options.Column = None
    gradescope: options.Gradescope = None
    reports: options.Reports = None
    jobs: Jobs = 1
    scheduler: Scheduler = None
    results: Results = None
    as_json: Json = False

    @property
    def limits(self) -> Limits:
        """The time and memory limits for a submission, from the options."""
        return Limits(self.seconds, self.megabytes)

    def gather(self, expected: Expected, *examples: str) -> Class:
        """Find the submissions at the paths, or on standard input for `-`, or take the example."""
        roster = read_input(self.roster, read_roster) if self.roster else Roster()
        unclear: list[UnclearOwner] = []
        if self.paths and self.paths != [Path("-")]:
            table = self.people if self.people and self.people.exists() else None
            corrections = read_input(table, parse_table) if table else {}
            handins, unclear = find_handins(
                self.paths,
                expected,
                single=self.single,
                is_enrolled=roster.has_name,
                corrections=corrections,
            )
        else:
            texts = (read_input("-", str),) if self.paths else examples
            files = dict(zip((part.name for part in expected.parts), texts, strict=False))
            handins = [Handin.of_texts("stdin" if self.paths else "example", files)]
        people = Class(handins, roster, LatePolicy(self.due, self.late_penalty))
        self.check_outputs(people)
        people.late.check(handins)
        listed = {entry.path.rpartition("/")[0] for entry in unclear}
        unmatched = [entry for entry in people.unclear if entry.path not in listed]
        self.report_unclear(unclear + unmatched)
        return people

    def check_outputs(self, people: Class) -> None:
        """Refuse a mistake in where to save now, and not after the whole class is graded."""
        if self.gradescope and len(people) > 1:
            raise InputError(
                f"--gradescope is for one submission, and here are {len(people)}: use"
                " --reports for a class, or --single if these files are all one student's"
            )
        for file in filter(None, [self.csv, self.gradebook, self.gradescope]):
            if file.suffix.lower() in PYTHON + RULES + PACKED and file.exists():
                raise InputError("looks like a submission: save grades elsewhere", file=str(file))
        has_file = self.roster not in (None, Path("-"))
        if (self.gradebook or self.column) and not (self.gradebook and self.column and has_file):
            raise InputError("--gradebook OUT needs --column NAME, and its export as --roster FILE")

    def report_unclear(self, unclear: Sequence[UnclearOwner]) -> None:
        """Warn of uploads whose owner is unsure, and write a table of people if none exists."""
        if not self.paths or not (unclear or self.people):
            return
        for reason in dict.fromkeys(entry.reason for entry in unclear):
            paths = [printable(entry.path) for entry in unclear if entry.reason == reason]
            warn(f"{printable(reason.removeprefix('is '))}: {some_of(paths, ', ')}")
        first = self.paths[0].resolve()
        table = self.people or first.parent / f"{first.name.removesuffix('.zip')}.people.csv"
        if table.exists() or not (self.people or len(self.paths) == 1):
            if unclear:
                warn("to say whose these are, add them to a table of people: see --people FILE")
            return
        try:
            write_file(table, table_text(unclear))
            warn(f"if a name in {table} is wrong, correct it and add --people {table}")
        except InputError as error:
            warn(f"the table of people {error.cause}: name another place with --people FILE")

    def run(
        self, assignment: Assignment, people: Class, kit: Callable[[], Assignment] | None = None
    ) -> None:
        """Grade the class, show and save the grades, and end the command.

        Gradescope hides the graded problems, so there it adds feedback on the `kit`'s own.
        """
        if kit and self.gradescope:
            assignment = with_practice(assignment, kit(), self.limits)
        book = None
        if self.roster and self.column:
            book = Gradebook(self.roster, people.roster, self.column)
        total = self.points or (book.points_possible() if book else None)
        batch = people.grades(
            assignment, self.limits, jobs=self.jobs, scheduler=self.scheduler, results=self.results
        )
        each = self.reported(tracked(batch, "Grading", len(people)), total)
        with closing(batch), UntilStopped(each) as finished:
            rows = list(finished)
            grades = [grade for grade, _ in rows]
            if grades and not self.as_json:
                show_class(grades) if grades[1:] else show_one(grades[0])
            if grades and self.csv:
                finished.save(self.csv, reports.grades_csv(grades))
            if grades and self.gradebook and book:
                scores = {row.line: g.score for g, theirs in rows if g.marks for row in theirs}
                finished.save(self.gradebook, book.filled(scores, {r.line for r in people.absent}))
            if grades and self.gradescope and grades[0].marks:
                finished.save(self.gradescope, reports.gradescope_json(grades[0]))
        if failed := [grade for grade in grades if grade.fault == "grader"]:
            count = counted(len(failed), "row")
            raise InputError(f"{count} {failed[0].summary}. Fix that, and run the command again")
        raise typer.Exit(any(grade.fault for grade in grades))

    def reported(self, rows: Iterable[Row], total: float | None) -> Iterator[Row]:
        """Print or write each grade in full, and yield it without its details, which are large.

        It is yielded first, so that a Ctrl-C during its report does not cost its row.
        """
        folders: set[str] = set()
        for raw, theirs in rows:
            grade = raw.out_of(total) if total and raw.marks else raw
            if grade.max_score != raw.max_score and not self.points:
                warn(f"scores are scaled to the gradebook's {points(grade.max_score)} points")
            yield replace(grade, marks=[replace(mark, details={}) for mark in grade.marks]), theirs
            if self.as_json:
                print_json(reports.record_of(grade))
            folder = reports.folder_name(grade.student, folders)
            if self.reports and grade.marks:
                reports.write_report(grade, self.reports / folder)


def show_one(grade: Grade) -> None:
    """Print one student's grade in full: the marks, notes, unused files and tracebacks."""
    reasons = {mark.reason for mark in grade.marks}
    if len(reasons) > 1:
        rows = [[mark.name, out_of(mark), mark.reason] for mark in grade.marks]
        print_table(["Part", "Score", "Why"], rows, left=3)
        print()
    print(f"{grade.student}: {out_of(grade)}, {grade.summary}")
    for note in [*grade.notes, *reports.lateness(grade)]:
        print(f"Note: {note}")
    if grade.unused:
        print(f"Not used: {some_of(reports.unused_files(grade))}")
    for text in reports.fault_texts(grade):
        if "\n" in text:  # It has a traceback.
            print(f"\n{text}")


def show_class(grades: Sequence[Grade]) -> None:
    """Print the class's scores, the mean and median of its programs, the faults and the notes."""
    rows = [[grade.student, out_of(grade), grade.summary] for grade in grades]
    print_table(["Student", "Score", "Result"], rows, left=3)
    if scores := [grade.score for grade in grades if grade.marks and grade.file]:
        mean, middle = points(fmean(scores)), points(median(scores))
        print(f"\n{counted(len(scores), 'submission')}: mean {mean:,}, median {middle:,}")
    kinds = Counter(k for g in grades for k in {g.fault, *(f.kind for f in g.faults)} if k)
    if kinds:
        print("Faults:", ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items())))
    for grade in grades:
        for note in [*grade.notes, *reports.lateness(grade) * bool(grade.late_penalty)]:
            print(f"Note on {grade.student}: {note}")
        if grade.unused:
            print(f"Not used from {grade.student}: {some_of(reports.unused_files(grade))}")


def some_of(texts: Sequence[str], separator: str = "; ") -> str:
    """Join the first few texts, and say how many more there are."""
    rest = [f"and {len(texts) - MAX_NAMED} more"] if texts[MAX_NAMED:] else []
    return separator.join([*texts[:MAX_NAMED], *rest])
