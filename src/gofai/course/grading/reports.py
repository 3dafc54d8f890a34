"""Grades for a gradebook, for Gradescope, and for each student to read."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gofai.course.grading.marks import Grade
from gofai.files import csv_text, write_file, writing
from gofai.wumpus import World, draw_cave
from gofai.wumpus.notation import cave_from_record
from gofai.wumpus.trace import trace_text


def points(score: float) -> int | float:
    """A score as it is shown: to two decimals, and whole if it is whole."""
    rounded = round(float(score), 2)
    return int(rounded) if rounded.is_integer() else rounded


def grades_csv(grades: Sequence[Grade]) -> str:
    """A row a student. The byte order mark makes a spreadsheet read accents rightly."""
    parts = [mark["name"] for mark in grades[0]["marks"]] if grades else []
    header = ["student", "student_id", "score", "max_score", *parts]
    rows = [
        [
            *(grade["student"], grade["student_id"]),
            *(points(grade["score"]), points(grade["max_score"])),
            *(points(mark["score"]) for mark in grade["marks"]),
            *(grade["file"], grade["fault"], grade["summary"], "; ".join(grade["notes"])),
        ]
        for grade in grades
    ]
    return "\ufeff" + csv_text([*header, "file", "fault", "summary", "notes"], rows)


def remarks(grade: Grade) -> list[str]:
    """What there is to say beyond the marks."""
    printed = [f"The end of what it printed:\n{grade['output']}"] if grade["output"] else []
    return [f"\n{remark}" for remark in [*grade["notes"], *printed]]


def gradescope_json(grade: Grade) -> str:
    """The text of results.json. Every output is declared plain text, so none is taken for HTML."""
    tests = [
        {
            "name": mark["name"],
            "score": round(mark["score"], 4),
            "max_score": round(mark["max_score"], 4),
            "status": "passed" if mark["score"] >= mark["max_score"] else "failed",
            "output": mark["reason"],
        }
        for mark in grade["marks"]
    ]
    results = {
        "score": grade["score"],
        "output": "\n".join([grade["summary"], *remarks(grade)]),
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "tests": tests,
    }
    return json.dumps(results, indent=2) + "\n"


def out_of(scored: Grade) -> str:
    return f"{points(scored['score']):,}/{points(scored['max_score']):,}"


def feedback(grade: Grade) -> str:
    marks = [f"{mark['name']}: {out_of(mark)}, {mark['reason']}" for mark in grade["marks"]]
    head = f"{grade['student']}: {out_of(grade)}, {grade['summary']}"
    return "\n".join([head, "", *marks, *remarks(grade)]).rstrip() + "\n"


def traces(grade: Grade) -> Iterator[tuple[str, str]]:
    """A file for each game: the cave, and the course's trace of the actions that were scored."""
    for mark in grade["marks"]:
        if (game := mark["details"]).get("actions"):
            world = World(cave_from_record(game["cave"]), game["rules"])
            text = f"{draw_cave(world.cave)}\n{trace_text(world, game['actions'])}"
            yield f"{mark['name'].replace(' ', '-')}.txt", text


def write_reports(grades: Sequence[Grade], folder: Path) -> None:
    """A folder for each student, with feedback.txt, results.json and any traces."""
    taken: set[str] = set()
    for grade in grades:
        name = re.sub(r"[^\w-]+", "_", grade["student"])[:60].strip("_") or "student"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        with writing(folder / name):
            (folder / name).mkdir(parents=True, exist_ok=True)
        texts = [("feedback.txt", feedback(grade)), ("results.json", gradescope_json(grade))]
        for file, text in [*texts, *traces(grade)]:
            write_file(folder / name / file, text)
