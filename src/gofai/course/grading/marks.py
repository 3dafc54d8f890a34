"""What a grade is made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from math import fsum
from typing import Any, TypeAlias

from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.runs.failures import Failure
from gofai.course.grading.runs.process import Limits, Run

Grade: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Assignment:
    """A rubric with its problems. `grade` runs on a worker, and then `finish` in this process."""

    expected: Expected
    grade: Callable[[Limits, Submission], Grade]
    starters: tuple[str, ...]  # The code that every student was given.
    shipped: tuple[str, ...]  # Patterns for the files of gofai that a student might copy.
    finish: Callable[[Grade, Submission], Grade] = lambda grade, submission: grade


@dataclass(frozen=True)
class Mark:
    """The score for one part of the rubric, and the reason for it."""

    name: str
    score: float
    max_score: float
    reason: str
    details: dict[str, Any] = field(default_factory=dict)


def all_or_nothing(name: str, points: int, fault: str, praise: str = "right") -> Mark:
    return Mark(name, 0 if fault else points, points, fault or praise)


def grade_of(
    submission: Submission,
    marks: Sequence[Mark],
    runs: Sequence[Run],
    summary: str,
    *,
    flaw: str | None = None,
    notes: Sequence[str] = (),
) -> Grade:
    """A grade as plain values.

    Its `fault` is the first that kept a run from finishing, or else the `flaw` in the answers.
    A low score alone is no fault. The `notes` are followed by those that the runs reported.
    """
    faults = tallied(fault_of(run.failure) for run in runs if run.failure)
    noticed = dict.fromkeys(str(note) for run in runs for note in run.all("note"))
    output = next((run.output + run.failure.traceback for run in runs if run.failure), "")
    return {
        "student": printable(submission.student),
        "student_id": printable(submission.student_id),
        "file": submission.main and printable(submission.main),
        **totals([asdict(mark) | {"reason": printable(mark.reason)} for mark in marks]),
        "fault": faults[0]["kind"] if faults else flaw,
        "faults": faults,
        "summary": printable(summary),
        "notes": [printable(note) for note in [*notes, *noticed]],
        "output": printable_lines(output),
    }


def totals(marks: list[dict[str, Any]]) -> Grade:
    sums = {key: round(fsum(mark[key] for mark in marks), 2) for key in ("score", "max_score")}
    return {**sums, "marks": marks}


def fault_of(failure: Failure) -> dict[str, Any]:
    kind, text, traceback = printable(failure.kind), printable(failure.text), failure.traceback
    return {"kind": kind, "text": text, "count": 1, "traceback": printable_lines(traceback)}


def tallied(faults: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each distinct fault, with the number of runs that it ended and its first traceback."""
    distinct: dict[tuple[str, str], dict[str, Any]] = {}
    for fault in faults:
        first = distinct.setdefault((fault["kind"], fault["text"]), fault | {"count": 0})
        first["count"] += fault["count"]
    return list(distinct.values())


def first_loss(marks: Sequence[Mark], praise: str) -> str:
    """A summary: the first part that lost points, and how many others did."""
    lost = [mark for mark in marks if mark.score < mark.max_score]
    if not lost:
        return praise
    if len({mark.reason for mark in lost}) == 1 and len(lost) == len(marks):
        return lost[0].reason
    others = f" (and {len(lost) - 1} more of {len(marks)} parts)" if lost[1:] else ""
    return f"{lost[0].name}: {lost[0].reason}{others}"


def scaled(marks: list[dict[str, Any]], factor: float) -> list[dict[str, Any]]:
    return [m | {"score": m["score"] * factor, "max_score": m["max_score"] * factor} for m in marks]


def rescaled(grade: Grade, points: float) -> Grade:
    """The same grade out of another total."""
    factor = points / grade["max_score"]
    score = round(grade["score"] * factor, 2)
    return grade | {"score": score, "max_score": points, "marks": scaled(grade["marks"], factor)}


def printable(text: str) -> str:
    """A student's text on one line, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))
