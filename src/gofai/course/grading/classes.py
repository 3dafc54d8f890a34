"""Grading a class: from what was handed in to exactly one row for each person."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from gofai.batch import Series, run_batch
from gofai.course.grading.copies import Copies
from gofai.course.grading.downloads.exports import Person
from gofai.course.grading.downloads.roster import Enrolled, matched
from gofai.course.grading.downloads.shares import Share
from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import VERSION, Assignment, Grade, printable
from gofai.course.grading.runs.process import Limits
from gofai.course.grading.runs.scratch import shared_folder
from gofai.errors import warn

OLD_RESULTS = "holds grades from an earlier release, with fewer checks"


class Class:
    """The people who handed something in, and those on the roster who did not."""

    def __init__(self, shares: Sequence[Share], roster: Sequence[Enrolled] = ()) -> None:
        self.shares, self.roster = shares, roster
        self.people = [person for share in shares for person in share.people]
        self.enrolled = matched(roster, self.people)
        self.absent = [entry for entry in roster if entry not in self.enrolled.values()]

    def __len__(self) -> int:
        return len(self.people) + len(self.absent)

    def grades(
        self,
        assignment: Assignment,
        limits: Limits,
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        results: Path | None = None,
    ) -> Generator[Grade, None, None]:
        """Yield a grade for each person. Only the submissions in hand are held in memory.

        Once this has ended or is closed, no submission's process or scratch folder is left.
        """
        shares = self.shares
        submissions = Series(lambda n: shares[n].submission(assignment.expected), len(shares))
        names = [" & ".join(person.name for person in share.people) for share in shares]
        code = (submission.code() for submission in submissions)
        copies = Copies(names, code, assignment.starters, assignment.shipped)
        with ExitStack() as stack:
            if scheduler is None:  # A cluster's workers may not see this disk.
                limits = replace(limits, folder=str(stack.enter_context(shared_folder())))
            work = partial(assignment.grade, limits)
            batch = run_batch(work, submissions, jobs=jobs, scheduler=scheduler, results=results)
            stack.enter_context(closing(batch))  # Its workers end before the sweep.
            for index, record in enumerate(batch):
                if (grade := Grade.from_record(record)).version < VERSION:
                    warn(OLD_RESULTS, file=str(results))
                submission = submissions[index]
                grade = assignment.finish(grade, submission)
                for fault in grade.faults:
                    if fault.kind == "borrowed":
                        grade = replace(grade.without(fault.text), fault=fault.kind)
                grade = replace(grade, notes=[*grade.notes, *copies.of_gofai(index)])
                people, copied = shares[index].people, list(copies.of_classmates(index))
                for person in people:
                    private = [*copied, *self.roster_notes(person, grade)]
                    yield self.row(grade, submission, person, people, private)
        for entry in self.absent:
            nothing = Submission(student=entry.person.name, main=None, lacking="handed in nothing")
            grade = assignment.finish(Grade.from_record(assignment.grade(limits, nothing)), nothing)
            yield self.row(grade, nothing, entry.person, [], [])

    def roster_notes(self, person: Person, grade: Grade) -> list[str]:
        if (entry := self.enrolled.get(person)) is None:
            return ["is not on the roster"] if self.roster else []
        if entry.variant and grade.variant not in (None, entry.variant):
            return [f"solved the variant {grade.variant}, but was given {entry.variant}"]
        return []

    def row(
        self,
        grade: Grade,
        submission: Submission,
        person: Person,
        group: Sequence[Person],
        private: Sequence[str],
    ) -> Grade:
        """The `private_notes` are those of the `notes` that a student's feedback leaves out."""
        known = self.enrolled[person].person.id if person in self.enrolled else ""
        private = list(map(printable, private))
        return replace(
            grade,
            student=printable(person.name),
            student_id=printable(known or person.id),
            partners=[printable(other.name) for other in group if other != person],
            notes=[*grade.notes, *private],
            private_notes=private,
            unused=[
                {"file": printable(file), "reason": printable(reason)}
                for file, reason in submission.unused.items()
            ],
        )
