"""The parts of a rubric, the mark for each part, and the grade that the marks add up to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import partial
from math import fsum
from typing import Any, Self

from gofai.batch.workers import Record
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.runs.failures import Failure, WrongAnswer
from gofai.course.grading.runs.process import Limits, Run

VERSION = 2  # Of a grade's record. The records of version 1 state no version.


@dataclass(frozen=True)
class Mark:
    """The score for one part of a rubric, and the reason for it."""

    name: str
    score: float
    max_score: float
    reason: str
    details: dict[str, Any] = field(default_factory=dict)
    secret: bool = True  # Whether the reason may reveal a problem that is not in the kit.

    @property
    def is_full(self) -> bool:
        """Whether the mark has all the points of its part."""
        return self.score >= self.max_score

    def scaled(self, factor: float) -> Self:
        """Return a copy with the score and its maximum multiplied by a factor."""
        return replace(self, score=self.score * factor, max_score=self.max_score * factor)


@dataclass(frozen=True)
class Part:
    """One line of a rubric. It is `secret` if its feedback may reveal a problem not in the kit."""

    name: str
    points: float
    secret: bool = True

    def mark(self, share: float, reason: str, **details: object) -> Mark:
        """Give this share of the part's points."""
        score = share * self.points
        return Mark(self.name, score, self.points, printable(reason), details, self.secret)

    def judged(self, judge: Callable[..., str], *evidence: object) -> Mark:
        """Call `judge`. Give full points with its comment, or 0 if it raises `WrongAnswer`."""
        try:
            return self.mark(1, judge(*evidence))
        except WrongAnswer as wrong:
            return self.mark(0, str(wrong))


@dataclass(frozen=True)
class Fault:
    """A failure that ended `count` runs, with the traceback of the first."""

    kind: str
    text: str
    count: int
    traceback: str


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One person's result. docs/formats.md describes each field of its `record`."""

    student: str
    student_id: str = ""
    file: str | None = None
    marks: Sequence[Mark]
    practice: Sequence[Mark] = ()  # Marks on the kit's own problems, which do not count.
    summary: str
    fault: str | None = None
    faults: Sequence[Fault] = ()
    notes: Sequence[str] = ()
    output: str = ""
    variant: str | None = None
    version: int = VERSION
    # The remaining fields come from the download and the roster, and not from the program.
    partners: Sequence[str] = ()
    private_notes: Sequence[str] = ()
    unused: Sequence[Mapping[str, str]] = ()
    late: bool = False
    handed_in: str | None = None  # In ISO 8601.
    late_penalty: float = 0  # The share of the marks that is taken off.

    @property
    def score(self) -> float:
        """The sum of the marks, less any late penalty, to two decimals."""
        return round(fsum(mark.score for mark in self.marks) * (1 - self.late_penalty), 2)

    @property
    def max_score(self) -> float:
        return round(fsum(mark.max_score for mark in self.marks), 2)

    def out_of(self, points: float) -> Self:
        """Scale the grade to another total."""
        factor = points / self.max_score
        return replace(self, marks=[mark.scaled(factor) for mark in self.marks])

    def without(self, reason: str, *names: str) -> Self:
        """Take away the points of the parts with these names, or of all parts if none is named."""
        marks = [
            replace(mark, score=0, reason=reason) if mark.name in names or not names else mark
            for mark in self.marks
        ]
        return replace(self, marks=marks, summary=first_loss(marks, self.summary))

    def record(self) -> Record:
        """Return the grade as plain values, for JSON."""
        who = {"student": self.student, "student_id": self.student_id, "file": self.file}
        return {**who, "score": self.score, "max_score": self.max_score, **asdict(self)}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Read a `record` of this release or of an earlier one."""
        known = {each.name: record[each.name] for each in fields(cls) if each.name in record}
        for name, kind in ("marks", Mark), ("practice", Mark), ("faults", Fault):
            known[name] = [kind(**each) for each in record.get(name, [])]
        if knowledge := record.get("knowledge"):  # Version 1 kept a Wumpus agent's KB apart.
            known["marks"] += cls.from_record(knowledge).marks
            known["faults"] = merge_faults([*known["faults"], *cls.from_record(knowledge).faults])
        return cls(**{"version": 1, **known})


@dataclass(frozen=True)
class Assignment:
    """A rubric with its problems.

    `grade` runs on a worker, and gives a grade's record. `finish` then runs in this process.
    """

    expected: Expected
    grade: Callable[[Limits, Submission], Record]
    starters: tuple[str, ...]  # The code that every student was given.
    shipped: tuple[str, ...]  # Patterns for the files of gofai that a student might copy.
    finish: Callable[[Grade, Submission], Grade] = lambda grade, submission: grade


def with_practice(assignment: Assignment, kit: Assignment, limits: Limits) -> Assignment:
    """Repeat an assignment's secret parts on the kit's own problems, for feedback only."""

    def finish(grade: Grade, submission: Submission) -> Grade:
        """Finish the real grade, and attach the practice marks from the kit's problems."""
        tried = kit.finish(Grade.from_record(kit.grade(limits, submission)), submission)
        practice = [replace(mark, secret=False) for mark in tried.marks if mark.secret]
        return replace(assignment.finish(grade, submission), practice=practice)

    return replace(assignment, finish=finish)


class Job:
    """A rubric's grading function, wrapped as a batch's work so that it returns a grade's record.

    A results file's fingerprint covers this `name` and the arguments of the call. It leaves out
    the `options`, so that files from releases without those options still open.
    """

    def __init__(self, name: str, grade: Callable[..., Grade], **options: object) -> None:
        self.__qualname__, self.grade = name, partial(grade, **options)

    def __call__(self, *arguments: object, **named: object) -> Record:
        return self.grade(*arguments, **named).record()


def grade_of(
    submission: Submission,
    marks: Sequence[Mark],
    runs: Sequence[Run],
    summary: str,
    *,
    flaw: str | None = None,
    notes: Sequence[str] = (),
) -> Grade:
    """Make a grade from the marks, with the faults and notes of the runs that they came from.

    The grade's `fault` is the first that kept a run from finishing, or else the `flaw` in the
    answers. A low score alone is no fault.
    """
    faults = merge_faults(fault_of(run.failure) for run in runs if run.failure)
    noticed = dict.fromkeys(str(note) for run in runs for note in run.all("note"))
    output = next((run.output + run.failure.traceback for run in runs if run.failure), "")
    return Grade(
        student=printable(submission.student),
        student_id=printable(submission.student_id),
        file=submission.main and printable(submission.main),
        marks=marks,
        summary=printable(summary),
        fault=faults[0].kind if faults else flaw,
        faults=faults,
        notes=[printable(note) for note in [*notes, *noticed]],
        output=printable_lines(output),
    )


def fault_of(failure: Failure) -> Fault:
    """Convert one run's failure to a `Fault`, without control characters."""
    kind, text, traceback = failure
    return Fault(printable(kind), printable(text), 1, printable_lines(traceback))


def merge_faults(faults: Iterable[Fault]) -> list[Fault]:
    """Merge the faults that have the same kind and text, adding up their counts."""
    distinct: dict[tuple[str, str], Fault] = {}
    for fault in faults:
        first = distinct.get((fault.kind, fault.text), replace(fault, count=0))
        distinct[fault.kind, fault.text] = replace(first, count=first.count + fault.count)
    return list(distinct.values())


def first_loss(marks: Sequence[Mark], if_full: str) -> str:
    """Summarise marks by the first part that lost points, or return `if_full` if none did."""
    lost = [mark for mark in marks if not mark.is_full]
    if not lost:
        return if_full
    if len({mark.reason for mark in lost}) == 1 and len(lost) == len(marks):
        return lost[0].reason
    others = f" (and {len(lost) - 1} more of {len(marks)} parts)" if lost[1:] else ""
    return f"{lost[0].name}: {lost[0].reason}{others}"


def printable(text: str) -> str:
    """Put a student's text on one line, with spaces in place of control characters."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def printable_lines(text: str) -> str:
    """Replace the control characters in a student's text, but keep its line breaks."""
    return "\n".join(map(printable, text.splitlines()))
