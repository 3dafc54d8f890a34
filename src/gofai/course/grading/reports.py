"""Grades as CSV and JSON, for Gradescope, and for each student to read."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gofai.batch.workers import Record
from gofai.course.grading.marks import Grade, Mark
from gofai.files import csv_text, write_file, writing
from gofai.text import counted
from gofai.wumpus import World
from gofai.wumpus.notation import cave_from_record
from gofai.wumpus.pictures import draw_cave
from gofai.wumpus.trace import trace_text


def points(score: float) -> int | float:
    """Round a score to two decimals, and drop them if it is whole."""
    rounded = round(float(score), 2)
    return int(rounded) if rounded.is_integer() else rounded


def record_of(grade: Grade) -> Record:
    """Return a grade as plain values. One with no marks is not graded, and has no score."""
    return grade.record() | ({} if grade.marks else {"score": None, "max_score": None})


def grades_csv(grades: Sequence[Grade]) -> str:
    """Write a row for each student. The byte order mark lets a spreadsheet read accents."""
    parts = list(dict.fromkeys(mark.name for grade in grades for mark in grade.marks))

    def row(grade: Grade) -> list[object]:
        scores = {mark.name: points(mark.score) for mark in grade.marks}
        return [
            *(grade.student, grade.student_id),
            *(points(n) if grade.marks else None for n in (grade.score, grade.max_score)),
            *map(scores.get, parts),
            *(grade.file, grade.fault, grade.summary),
            *map("; ".join, (grade.notes, grade.partners, unused_files(grade))),
            *("yes" if grade.late else "no", grade.handed_in, round(grade.late_penalty, 4)),
        ]

    header = ["student", "student_id", "score", "max_score", *parts]
    header += ["file", "fault", "summary", "notes", "partners", "unused"]
    header += ["late", "handed_in", "late_penalty"]
    return "\ufeff" + csv_text(header, map(row, grades))


def unused_files(grade: Grade) -> list[str]:
    """List each file that was not graded, with the reason."""
    return [f"{each['file']} {each['reason']}" for each in grade.unused]


def fault_texts(grade: Grade) -> Iterator[str]:
    """Yield a message for each fault: how many runs it ended, its cause and its traceback."""
    for fault in grade.faults:
        runs = counted(fault.count, "run")
        yield f"In {runs}: {fault.text}\n{fault.traceback}".rstrip()


def lateness(grade: Grade) -> list[str]:
    """Return a list of one remark on a late hand-in and its penalty, or [] if it was on time."""
    when = f", at {grade.handed_in.replace('T', ' ')[:16]}" if grade.handed_in else ""
    penalty = f": {points(100 * grade.late_penalty)}% is taken off" if grade.late_penalty else ""
    return [f"Handed in late{when}{penalty}"] if grade.late else []


def file_remarks(grade: Grade) -> list[str]:
    """List the remarks on unused files and lateness. These never reveal a secret problem."""
    unused = ["\n  ".join(["Not used:", *unused_files(grade)])] if grade.unused else []
    return [*lateness(grade), *unused]


def run_remarks(grade: Grade) -> list[str]:
    """List the remarks on how the program ran, without the notes that name a classmate."""
    notes = [note for note in grade.notes if note not in grade.private_notes]
    output = grade.output.removesuffix("".join(f.traceback for f in grade.faults[:1]))
    printed = [f"The end of what it printed:\n{output}"] if output.strip() else []
    return [*notes, *fault_texts(grade), *printed]


def gradescope_json(grade: Grade) -> str:
    """Write results.json. Whatever could reveal a secret problem is hidden until published.

    That includes the summary, the tracebacks and what the program printed. Every output is
    declared plain text, so that none is taken for HTML.
    """

    def test(mark: Mark, *, counts: bool) -> Record:
        """Convert a mark to one of Gradescope's tests. Unless it `counts`, it has no score."""
        scores = {"score": round(mark.score, 4), "max_score": round(mark.max_score, 4)}
        return {
            "name": mark.name if counts else f"Practice, for no points: {mark.name}",
            **(scores if counts else {}),
            "status": "passed" if mark.is_full else "failed",
            "output": mark.reason,
            "visibility": "after_published" if mark.secret and counts else "visible",
        }

    tests = [test(mark, counts=False) for mark in grade.practice]
    tests += [test(mark, counts=True) for mark in grade.marks]
    shown = "\n\n".join([grade.summary, *run_remarks(grade)])
    if grade.file and any(mark.secret for mark in grade.marks):
        tests.append({"name": "Summary", "output": shown, "visibility": "after_published"})
        shown = f"{grade.file} was graded. The marks on unseen problems come with the grades."
    results = {
        "score": grade.score,
        "output": "\n\n".join([shown, *file_remarks(grade)]),
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(results, indent=2) + "\n"


def out_of(scored: Grade | Mark) -> str:
    """Format a score and its maximum, as in `7/10`."""
    if isinstance(scored, Grade) and not scored.marks:
        return "none"
    return f"{points(scored.score):,}/{points(scored.max_score):,}"


def feedback(grade: Grade) -> str:
    """Write a student's feedback.txt: the total, each mark with its reason, and the remarks."""
    marks = [f"{mark.name}: {out_of(mark)}, {mark.reason}" for mark in grade.marks]
    head = f"{grade.student}: {out_of(grade)}, {grade.summary}"
    paragraphs = [head, "\n".join(marks), *run_remarks(grade), *file_remarks(grade)]
    return "\n\n".join(paragraphs).rstrip() + "\n"


def traces(grade: Grade) -> Iterator[tuple[str, str]]:
    """Yield a file for each Wumpus game: the cave, and the trace of the scored actions."""
    for mark in grade.marks:
        if (game := mark.details).get("actions"):
            world = World(cave_from_record(game["cave"]), game["rules"])
            text = f"{draw_cave(world.cave)}\n{trace_text(world, game['actions'])}"
            if unsafe := game.get("unsafe"):
                allowed = draw_cave(cave_from_record(unsafe["cave"]))
                text += f"\nThe first unsafe step: {unsafe['text']}\n{allowed}\n"
            yield f"{mark.name.replace(' ', '-')}.txt", text


def folder_name(student: str, taken: set[str]) -> str:
    """Make a folder name that every system allows and is not yet in `taken`, and add it there."""
    name = re.sub(r"[^\w-]+", "_", student)[:60].strip("_") or "student"
    while name.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name, re.I):
        name += "_"
    taken.add(name.casefold())
    return name


def write_report(grade: Grade, folder: Path) -> None:
    """Write one student's feedback.txt, results.json and any traces."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    texts = [("feedback.txt", feedback(grade)), ("results.json", gradescope_json(grade))]
    for file, text in [*texts, *traces(grade)]:
        write_file(folder / file, text)
