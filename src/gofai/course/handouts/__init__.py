"""A folder for each assignment, with its handout and the files that a student starts from.

A starter's name ends in .txt, so that no tool takes it for part of gofai.
"""

import re
from functools import cache
from pathlib import Path

# Each kit, and its first starter.
STARTERS = {
    "wumpus": "agent.py",
    "blocks": "student.py",
    "search": "heuristic.py",
    "maze": "maze.py",
    "game": "game.kif",
}


def template(kind: str, name: str) -> str:
    """Read a file of a kit's folder."""
    return Path(__file__).with_name(kind).joinpath(name).read_text(encoding="utf-8")


def starter(kind: str, name: str | None = None) -> str:
    """Read a kit's starter file of this name, or else its main one."""
    return template(kind, f"{name or STARTERS[kind]}.txt")


def starters(kind: str) -> dict[str, str]:
    """Return the text of each file that a student starts from, by its name."""
    files = sorted(Path(__file__).with_name(kind).glob("*.txt"))
    return {file.stem: file.read_text(encoding="utf-8") for file in files}


def is_starter(source: str) -> bool:
    """Tell whether a source is one of the starters, unchanged except for its spacing."""
    return normalized(source) in normalized_starters()


@cache
def normalized_starters() -> set[str]:
    """Return the `normalized` text of every kit's starter files."""
    return {normalized(file.read_text("utf-8")) for file in Path(__file__).parent.glob("*/*.txt")}


def normalized(source: str) -> str:
    """Remove the spacing, and the line that differs from student to student."""
    return re.sub(r"(?m)^VARIANT = .*|\s", "", source)
