"""Grading a class: from the submissions and the roster to exactly one grade for each person."""

import json
import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from gofai.batch import Series, run_batch
from gofai.batch.journal import read_results
from gofai.batch.workers import Record, error_text
from gofai.course.grading.copies import Copies
from gofai.course.grading.downloads.corrections import UnclearOwner
from gofai.course.grading.downloads.people import Handin
from gofai.course.grading.downloads.platforms import Person
from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import VERSION, Assignment, Grade, printable
from gofai.course.grading.roster import NAME, NUMBER, USER, Match, Roster, RosterRow, id_key
from gofai.course.grading.runs.process import Limits
from gofai.course.grading.runs.scratch import shared_folder
from gofai.errors import InputError, blaming, warn
from gofai.text import counted

OLD_DISK_FULL = "its files cannot be unpacked"  # How version 0.1 recorded a full disk, as a 0.
NOT_EXTENDED = "They are shown as they are, and nothing is graded: name another file to grade anew"


@dataclass(frozen=True)
class LatePolicy:
    """A penalty of `percent` of the score for each day, or part of a day, after `due`."""

    due: datetime | None = None
    percent: float = 0

    def days_late(self, time: datetime | None, is_flagged: bool) -> int:
        """Count the days late. Canvas gives only a late flag, which counts as one day."""
        if time is None or self.due is None:
            return int(is_flagged)
        due = self.due.astimezone() if time.tzinfo else self.due.replace(tzinfo=None)
        if not due.second:  # 23:59:30 is in time for 23:59.
            time = time.replace(second=0)
        return max(0, math.ceil((time.replace(microsecond=0) - due) / timedelta(days=1)))

    def check(self, handins: Sequence[Handin]) -> None:
        """Refuse a penalty that lacks a deadline, and warn if the download has no times."""
        labels = [upload.label for handin in handins for upload in handin.uploads]
        is_timed = any(label.time for label in labels)
        is_canvas = any(label.platform == "Canvas" for label in labels)
        if self.percent and is_timed and not self.due:
            raise InputError("--late-penalty needs the deadline: give --due")
        if (self.percent or self.due) and is_canvas:
            warn("Canvas says who was late but not how late, so each counts as one day")
        elif (self.percent or self.due) and not all(label.time for label in labels):
            warn("where the download does not say when work was handed in, it counts as in time")

    def applied(self, grade: Grade, handin: Handin) -> Grade:
        """Record on a grade when the work was handed in, and any penalty for lateness."""
        labels = [upload.label for upload in handin.uploads]
        time = labels[0].time if labels else None
        days = self.days_late(time, any(label.late for label in labels))
        penalty = min(1, days * self.percent / 100)
        handed_in = time.isoformat() if time else None
        return replace(grade, late=days > 0, handed_in=handed_in, late_penalty=penalty)


@dataclass
class Member:
    """A person who gets a grade, with their rows of the roster and notes for the instructor."""

    person: Person
    rows: Sequence[RosterRow] = ()
    notes: list[str] = field(default_factory=list)


class Class:
    """The submissions matched to the roster: `teams` that handed in, and `absent` students."""

    def __init__(self, handins: Sequence[Handin], roster: Roster, late: LatePolicy) -> None:
        self.handins, self.roster, self.late = handins, roster, late
        self.unclear: list[UnclearOwner] = []
        self.ambiguous: set[RosterRow] = set()  # Rows that share a name with somebody's upload.
        listed = [as_on_rosters(person, h, roster) for h in handins for person in h.people]
        matches = iter(roster.match(listed))
        paired = [[(person, next(matches)) for person in handin.people] for handin in handins]
        self.matched = {row for pairs in paired for _, match in pairs for row in match.rows}
        teams = [(h, self.team(h, pairs)) for h, pairs in zip(handins, paired, strict=True)]
        self.teams = [(handin, team) for handin, team in teams if team]
        self.absent = [row for row in roster.students if row not in self.matched]

    def __len__(self) -> int:
        return sum(len(team) for _, team in self.teams) + len(self.absent)

    def team(self, handin: Handin, pairs: list[tuple[Person, Match]]) -> list[Member]:
        """List who gets this work's grade: those that it names, and the rest of their group."""
        team = []
        for person, match in pairs:
            may_be_a_group = match.weight < NAME or "-" in person.name  # As in "Team 1-Ann Lee".
            group = self.roster.group_of(person.name) if may_be_a_group else []
            rest = [row for row in group if row not in self.matched and not row.is_staff]
            self.matched.update(rest)
            if match.rows and match.rows[0].is_staff:
                warn(f"{person.name} is not a student on the roster, and is not graded")
            elif match.rows:
                team.append(self.member(person, match, handin, is_grouped=bool(group)))
            elif not rest:
                team.append(self.unmatched_member(person, match, handin))
            team += [Member(row.person, [row]) for row in rest]
        return team

    def member(self, person: Person, match: Match, handin: Handin, *, is_grouped: bool) -> Member:
        """Make the `Member` of a person on the roster, with notes if the match is uncertain."""
        row, notes = match.rows[0], []
        is_named = match.weight & NAME or id_key(person.name) in row.users or match.weight < USER
        if match.weight < NAME and not is_grouped:
            notes.append(f"is taken for {row.person.name} on the roster")
        has_id = person.id and platform_of(handin) in ("Canvas", "Gradescope")
        if has_id and row.ids and not match.weight & NUMBER and id_key(person.id) not in row.users:
            notes.append(f"has the id {person.id}, but {row.person.id} on the roster")
        name = person.name if is_named and not is_grouped else row.person.name
        return Member(Person(name, row.person.id or person.id), match.rows, notes)

    def unmatched_member(self, person: Person, match: Match, handin: Handin) -> Member:
        """Make the `Member` of a person whom the roster does not list, or lists ambiguously."""
        if not self.roster.rows:
            return Member(person)
        self.ambiguous.update(match.candidates)
        lines = " or ".join(map(str, sorted(row.line for row in match.candidates)[:5]))
        reason = f"may be line {lines} of the roster" if lines else "is not on the roster"
        if len(handin.people) == 1:
            self.unclear += [UnclearOwner(up.path, person.name, reason) for up in handin.uploads]
        return Member(person, notes=[reason])

    def grades(
        self,
        assignment: Assignment,
        limits: Limits,
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        results: Path | None = None,
    ) -> Generator[tuple[Grade, Sequence[RosterRow]], None, None]:
        """Yield each person's grade, with their rows of the roster.

        If the grader itself fails, that grade has no marks, and grading continues. Once the
        generator ends or is closed, no submission's process or scratch folder is left.
        """
        header, stored = read_results(results) if results else ({}, [])
        if any("version" not in record for record in stored):
            with blaming(results):
                check_rubric(stored, assignment.grade(limits, Submission(student="", main=None)))
                count = f"{len(stored)} of {counted(header['items'], 'submission')}"
                warn(f"holds an earlier release's grades for {count}. {NOT_EXTENDED}")
            earlier, records = self.as_stored(stored)
            yield from earlier.graded(records, assignment, limits)
            return
        del stored
        with ExitStack() as stack:
            if scheduler is None:  # A cluster's workers may not see this disk.
                limits = replace(limits, folder=str(stack.enter_context(shared_folder())))
            work, submissions = partial(assignment.grade, limits), self.submissions(assignment)
            batch = run_batch(
                work, submissions, jobs=jobs, scheduler=scheduler, results=results, catch=True
            )
            stack.enter_context(closing(batch))  # Its workers end before the folder is cleared.
            yield from self.graded(batch, assignment, limits)

    def submissions(self, assignment: Assignment) -> Series[Submission]:
        """Return each team's submission, in a sequence that reads the files only on demand."""
        return Series(lambda n: self.teams[n][0].submission(assignment.expected), len(self.teams))

    def as_stored(self, stored: Sequence[Record]) -> tuple["Class", list[Record]]:
        """Rebuild the class from stored results, and return it with each team's record.

        An earlier release may have found other people in the same download. Whoever has handed
        something in, and has no record, gets no row.
        """
        known = {handin.people[0][:2]: handin for handin in self.handins}
        people = [(record["student"], record.get("student_id", "")) for record in stored]
        handins = [known.get(person) or Handin([Person(*person)]) for person in people]
        earlier = Class(handins, self.roster, self.late)
        records = dict(zip(map(id, handins), stored, strict=True))
        earlier.absent = [row for row in earlier.absent if row not in self.matched]
        return earlier, [records[id(handin)] for handin, _ in earlier.teams]

    def graded(
        self, records: Iterable[Record], assignment: Assignment, limits: Limits
    ) -> Iterator[tuple[Grade, Sequence[RosterRow]]]:
        """Turn each team's record into its members' grades, then add the absent students'."""
        submissions = self.submissions(assignment)
        names = [" & ".join(member.person.name for member in team) for _, team in self.teams]
        code = (submission.code() for submission in submissions)
        copies = Copies(names, code, assignment.starters, assignment.shipped)
        for index, record in enumerate(records):
            (handin, team), submission = self.teams[index], submissions[index]
            grade = self.late.applied(final_grade(assignment, submission, record), handin)
            grade = replace(grade, notes=[*grade.notes, *copies.of_gofai(index)])
            yield from self.rows(grade, submission, team, list(copies.of_classmates(index)))
        for row in self.absent:
            yield self.absent_grade(row, assignment, limits), [row]

    def rows(
        self, grade: Grade, submission: Submission, team: list[Member], copied: list[str]
    ) -> Iterator[tuple[Grade, Sequence[RosterRow]]]:
        """Yield, for each team member, a copy of the grade in their name, and their roster rows."""
        unused = submission.unused.items()
        files = [{"file": printable(file), "reason": printable(why)} for file, why in unused]
        variants = [row.variant for member in team for row in member.rows if row.variant]
        if variants and grade.variant not in (None, *variants):
            reason = f"solved the variant {grade.variant}, but was given {variants[0]}"
            marked = grade.without(reason, "variant") if grade.version == VERSION else grade
            grade = replace(marked, notes=[*grade.notes, printable(reason)])
        for member in team:
            private = [printable(note) for note in [*copied, *member.notes]]
            own = replace(
                grade,
                student=printable(member.person.name),
                student_id=printable(member.person.id),
                partners=[printable(other.person.name) for other in team if other is not member],
                notes=[*grade.notes, *private],
                private_notes=private,
                unused=files,
            )
            yield own, member.rows

    def absent_grade(self, row: RosterRow, assignment: Assignment, limits: Limits) -> Grade:
        """Make the grade of a student on the roster to whom no submission was matched."""
        name, number = map(printable, row.person[:2])
        if row in self.ambiguous:
            cause = "shares a name: give an id in the table of people"
            return ungraded(name, number, "namesake", cause)
        nothing = Submission(
            student=name, student_id=number, main=None, lacking="handed in nothing"
        )
        return final_grade(assignment, nothing, assignment.grade(limits, nothing))


def platform_of(handin: Handin) -> str:
    return handin.uploads[0].label.platform if handin.uploads else ""


def as_on_rosters(person: Person, handin: Handin, roster: Roster) -> Person:
    """Adjust a person's name or id from a download to the form that rosters use.

    Moodle's id is only in the assignment's grading worksheet. Where all of Blackboard's user names
    begin alike, as s_101 and s_102 do, that prefix was parsed as part of the title: restore it.
    """
    if platform_of(handin) == "Moodle":
        return person._replace(id=f"Participant {person.id}")
    if platform_of(handin) == "Blackboard":
        words = f"{handin.uploads[0].label.title}{person.name}".split("_")
        names = ("_".join(words[first:]) for first in range(1, len(words)))
        longer = (name for name in names if name.endswith(person.name))
        users = (name for name in longer if roster.rows_with("user", id_key(name)))
        return person._replace(name=next(users, person.name))
    return person


def check_rubric(stored: Sequence[Record], blank: Record) -> None:
    """Refuse stored grades that share no part with this assignment's `blank` grade."""
    parts = {mark["name"] for record in stored for mark in record.get("marks", [])}
    if parts.isdisjoint(mark["name"] for mark in blank["marks"]):
        raise InputError("holds the results of another assignment: name another file")


def final_grade(assignment: Assignment, submission: Submission, record: Record) -> Grade:
    """Turn a worker's record into the final grade, or into one that says why grading failed."""
    try:
        if OLD_DISK_FULL in record.get("summary", ""):
            record = {"error": record["summary"]}
        if "error" not in record:
            grade = assignment.finish(Grade.from_record(record), submission)
            json.dumps(grade.record(), allow_nan=False)  # It would stop the class when printed.
            for fault in grade.faults:
                if fault.kind == "borrowed":
                    return replace(grade.without(fault.text), fault=fault.kind)
            return grade
        failure = record["error"]
    except Exception as error:
        failure = error_text(error)
    cause = f"the grader failed: {failure}"
    return ungraded(submission.student, submission.student_id, "grader", cause)


def ungraded(name: str, number: str, fault: str, cause: str) -> Grade:
    """Make the grade of a submission that could not be graded, with the cause."""
    summary = printable(f"not graded: {cause}")
    return Grade(student=name, student_id=number, marks=[], summary=summary, fault=fault)
