"""Grades for a gradebook, for Gradescope, and for each student to read."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gofai.course.grading.marks import Grade, Mark
from gofai.files import csv_text, write_file, writing
from gofai.text import counted
from gofai.wumpus import World, draw_cave
from gofai.wumpus.notation import cave_from_record
from gofai.wumpus.trace import trace_text


def points(score: float) -> int | float:
    """A score as it is shown: to two decimals, and whole if it is whole."""
    rounded = round(float(score), 2)
    return int(rounded) if rounded.is_integer() else rounded


def grades_csv(grades: Sequence[Grade]) -> str:
    """A row a student. The byte order mark makes a spreadsheet read accents rightly."""
    parts = list(dict.fromkeys(mark.name for grade in grades for mark in grade.marks))

    def row(grade: Grade) -> list[object]:
        scores = {mark.name: points(mark.score) for mark in grade.marks}
        return [
            *(grade.student, grade.student_id),
            *(points(grade.score), points(grade.max_score), *map(scores.get, parts)),
            *(grade.file, grade.fault, grade.summary),
            *map("; ".join, (grade.notes, grade.partners, unused_files(grade))),
        ]

    header = ["student", "student_id", "score", "max_score", *parts]
    header += ["file", "fault", "summary", "notes", "partners", "unused"]
    return "\ufeff" + csv_text(header, map(row, grades))


def unused_files(grade: Grade) -> list[str]:
    return [f"{each['file']} {each['reason']}" for each in grade.unused]


def fault_texts(grade: Grade) -> Iterator[str]:
    for fault in grade.faults:
        runs = counted(fault.count, "run")
        yield f"In {runs}: {fault.text}\n{fault.traceback}".rstrip()


def remarks(grade: Grade) -> list[str]:
    """What there is to tell the student beyond the marks. No classmate is named."""
    notes = [note for note in grade.notes if note not in grade.private_notes]
    unused = ["\n  ".join(["Not used:", *unused_files(grade)])] if grade.unused else []
    output = grade.output.removesuffix("".join(f.traceback for f in grade.faults[:1]))
    printed = [f"The end of what it printed:\n{output}"] if output.strip() else []
    return [f"\n{remark}" for remark in [*notes, *fault_texts(grade), *unused, *printed]]


def gradescope_json(grade: Grade) -> str:
    """The text of results.json. Every output is declared plain text, so none is taken for HTML."""
    tests = [
        {
            "name": mark.name,
            "score": round(mark.score, 4),
            "max_score": round(mark.max_score, 4),
            "status": "passed" if mark.score >= mark.max_score else "failed",
            "output": mark.reason,
        }
        for mark in grade.marks
    ]
    results = {
        "score": grade.score,
        "output": "\n".join([grade.summary, *remarks(grade)]),
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "tests": tests,
    }
    return json.dumps(results, indent=2) + "\n"


def out_of(scored: Grade | Mark) -> str:
    return f"{points(scored.score):,}/{points(scored.max_score):,}"


def feedback(grade: Grade) -> str:
    marks = [f"{mark.name}: {out_of(mark)}, {mark.reason}" for mark in grade.marks]
    head = f"{grade.student}: {out_of(grade)}, {grade.summary}"
    return "\n".join([head, "", *marks, *remarks(grade)]).rstrip() + "\n"


def traces(grade: Grade) -> Iterator[tuple[str, str]]:
    """A file for each game: the cave, and the course's trace of the actions that were scored."""
    for mark in grade.marks:
        if (game := mark.details).get("actions"):
            world = World(cave_from_record(game["cave"]), game["rules"])
            text = f"{draw_cave(world.cave)}\n{trace_text(world, game['actions'])}"
            if unsafe := game.get("unsafe"):
                allowed = draw_cave(cave_from_record(unsafe["cave"]))
                text += f"\nThe first unsafe step: {unsafe['text']}\n{allowed}\n"
            yield f"{mark.name.replace(' ', '-')}.txt", text


def folder_name(student: str, taken: set[str]) -> str:
    """A name that every system allows, and that is not yet taken. It is then taken."""
    name = re.sub(r"[^\w-]+", "_", student)[:60].strip("_") or "student"
    while name.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name, re.I):
        name += "_"
    taken.add(name.casefold())
    return name


def write_report(grade: Grade, folder: Path) -> None:
    """One student's feedback.txt, results.json and any traces."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    texts = [("feedback.txt", feedback(grade)), ("results.json", gradescope_json(grade))]
    for file, text in [*texts, *traces(grade)]:
        write_file(folder / file, text)
