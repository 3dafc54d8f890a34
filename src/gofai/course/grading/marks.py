"""What a grade is made of."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from math import fsum
from typing import Any, TypeAlias

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.runs.process import Run

Grade: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Mark:
    """The score for one part of the rubric, and the reason for it."""

    name: str
    score: float
    max_score: float
    reason: str
    details: dict[str, Any] = field(default_factory=dict)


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
    failed = next((run for run in runs if run.failure), Run([], None))
    noticed = dict.fromkeys(str(note) for run in runs for note in run.all("note"))
    return {
        "student": printable(submission.student),
        "student_id": printable(submission.student_id),
        "file": submission.main and printable(submission.main),
        "score": round(fsum(mark.score for mark in marks), 2),
        "max_score": round(fsum(mark.max_score for mark in marks), 2),
        "fault": printable(failed.failure.kind) if failed.failure else flaw,
        "summary": printable(summary),
        "notes": [printable(note) for note in [*notes, *noticed]],
        "marks": [asdict(mark) | {"reason": printable(mark.reason)} for mark in marks],
        "output": "\n".join(map(printable, failed.output.splitlines())),
    }


def rescaled(grade: Grade, points: float) -> Grade:
    """The same grade out of another total."""
    factor = points / grade["max_score"]
    marks = [
        mark | {"score": mark["score"] * factor, "max_score": mark["max_score"] * factor}
        for mark in grade["marks"]
    ]
    score = round(grade["score"] * factor, 2)
    return grade | {"score": score, "max_score": points, "marks": marks}


def printable(text: str) -> str:
    """A student's text on one line, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def estimates_in(run: Run, count: int) -> list[float] | None:
    """The heuristic's values, if the run gave one for each question."""
    values = run.last("estimates")
    is_whole = isinstance(values, list) and len(values) == count
    return values if is_whole and all(type(h) is float and h >= 0 for h in values) else None
