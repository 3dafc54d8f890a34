"""Starter kits: a handout, a file to start from, and seeded problems with reference answers.

Each folder here holds a handout and a starter, whose name ends in .txt so that no tool takes it
for part of gofai. `problems` makes the rest.
"""

from importlib.resources import files
from pathlib import Path

from gofai.errors import InputError, excerpt
from gofai.files import write_file, writing

STARTERS = {
    "wumpus": "agent.py",
    "blocks": "student.py",
    "search": "heuristic.py",
    "maze": "maze.py",
}


def template(kind: str, name: str) -> str:
    return files(__name__).joinpath(kind, name).read_text(encoding="utf-8")


def starter(kind: str) -> str:
    return template(kind, f"{STARTERS[kind]}.txt")


def kit_files(kind: str, *, seed: int = 0, count: int | None = None) -> dict[str, str]:
    """The text of each file in a kit, by its path. `count` is the number of problems in a set."""
    from gofai.course.kits.problems import PROBLEMS

    if kind not in STARTERS:
        raise InputError(f"there is no kit called {excerpt(kind)}: use {', '.join(STARTERS)}")
    problems = PROBLEMS[kind](seed) if count is None else PROBLEMS[kind](seed, count)
    return {"README.md": template(kind, "README.md"), STARTERS[kind]: starter(kind), **problems}


def write_kit(kit: dict[str, str], folder: Path) -> None:
    """Write all of a kit or, if any of its files is already there, none of it."""
    with writing(folder):
        for name in kit:
            if (folder / name).exists() or (folder / name).is_symlink():
                cause = "is already there, so nothing was written: name a new folder"
                raise InputError(cause, file=str(folder / name))
        for name in kit:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in kit.items():
        write_file(folder / name, text)
