"""Whose files are whose in plain folders, where only their names and contents can tell.

Where a folder could be one student's or a class's, it is taken for a class: a row too many is
seen at once, and a student left out is not.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from gofai.course.grading.downloads.exports import Person
from gofai.course.grading.downloads.folders import CLUTTER, File, Folder, as_folder, walk
from gofai.course.grading.downloads.shares import Share
from gofai.course.grading.downloads.sources import own_imports, text_of
from gofai.course.grading.downloads.submissions import (
    HELPERS,
    PACKED,
    PYTHON,
    Expected,
    name_of,
    own,
    stem,
)
from gofai.errors import warn

SECTION = re.compile(r"(?i)sec(t|tion)?([ _-]*\d+[a-z]?|[ _-][a-z])|late([ _-]?submissions)?")
NOT_A_NAME = re.compile(  # A word for the work, for a part or a draft of it, or for course matter.
    r"(hw|homework|assignment|lab|project|part|q|v|version|draft|try|attempt|old|new|final|copy"
    r"|backup|src|code|main|my|mine|work|test|solution|submission|agent|wumpus|rock|heur|heuristic"
    r"|astar|block|maze|game|pawn|player|readme|index|note|report|handout|instruction|rubric|roster"
    r"|grade|requirement|license|makefile|data|problem|cave|input|output|result)"
    r"(s|\d+[a-z]?)?|student|\d"
)
DATA = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".yml", ".yaml", ".toml", ".ini", ".db", ".log")


def work_in(folder: Folder, expected: Expected) -> Folder:
    """The folders, programs and archives: all that may hold a solution."""
    files = own(folder, expected.code_suffixes + PACKED)
    programs = {name for name in files if not CLUTTER.fullmatch(name_of(name))}
    return {n: e for n, e in sorted(folder.items()) if isinstance(e, dict) or n in programs}


def independent(folder: Folder, expected: Expected) -> Folder:
    """The work that no program beside it imports."""
    used = {m for name, text in texts(loose(folder)) for m in own_imports(text) - {stem(name)}}
    return {n: e for n, e in work_in(folder, expected).items() if stem(n) not in used}


def is_class(folder: Folder, expected: Expected) -> bool:
    theirs = independent(folder, expected)
    if expected.name in folder:
        return sum(not name.endswith(".ipynb") for name in solving(theirs, expected)) > 1
    if not any(isinstance(entry, File) and callable(entry.source) for entry in theirs.values()):
        return len(theirs) > 1
    return any(
        len({stem(n) for n, e in theirs.items() if own(dict(walk({n: e})), part.suffixes + PACKED)})
        > 1
        for part in expected.parts
    )


def sections_in(folder: Folder, expected: Expected) -> dict[str, Folder]:
    """The folders in a class that are no student's, but hold students.

    Such a folder is named like a section, or else half of the class is folders with solutions
    under several names. Names that recur from folder to folder are parts of the assignment.
    """
    theirs = independent(folder, expected)
    folders = {name: entry for name, entry in theirs.items() if isinstance(entry, dict)}
    solved = {name: solvers(entry, expected) for name, entry in folders.items()}
    groups = [name for name in folders if len(solved[name]) > 1]
    people = [person for name in groups for person in solved[name]]
    is_grouped = 2 * len(groups) >= len(theirs) and 2 * len(set(people)) > len(people)
    found = {}
    for name, entry in folders.items():
        work = work_in(entry, expected)
        may_be = name in groups or (expected.name not in work and any(map(personal, work)))
        is_like_the_rest = is_grouped and (name in groups or not loose(work))
        if may_be and (is_like_the_rest or SECTION.fullmatch(stem(name))):
            found[name] = entry
        elif name in groups:
            listed = ", ".join(sorted(solved[name]))
            warn(f"{name} is taken for one person's, though it has several solutions: {listed}")
    if found:
        warn(f"taken for sections, with a row for each person in them: {', '.join(found)}")
    return found


def solvers(folder: Folder, expected: Expected) -> set[str]:
    """Those who would have a solution here, if this were a section or the wrapper of one."""
    theirs = independent(folder, expected)
    if len(theirs) == 1 and isinstance(only := next(iter(theirs.values())), dict):
        return solvers(only, expected)
    names = solving(theirs, expected)
    return set() if expected.name in names else {personal(name) for name in names} - {""}


def personal(name: str) -> str:
    """The part of a name that may say whose it is.

    >>> personal("Ann_Lee-hw3 (1).py"), personal("part2_old")
    ('ann lee', '')
    """
    words = re.findall(r"[^\W_]+", stem(name).casefold())
    return " ".join(word for word in words if not NOT_A_NAME.fullmatch(word))


def one_each(folder: Folder, expected: Expected) -> list[Share]:
    """A student for each folder, each program, and each document that is named after neither.

    All programs get the files that are left.
    """
    theirs, borrowed = independent(folder, expected), dict(folder)
    shares, programs = [], dict[str, Share]()
    for name in theirs:
        entry, owner = borrowed.pop(name), [Person(stem(name))]
        if isinstance(entry, dict) or isinstance(entry.source, str):
            shares.append(Share(owner, dict(as_folder(name, entry))))
        elif stem(name) in programs:  # Such as ann.py and ann.ipynb.
            programs[stem(name)].files[name] = entry
        else:
            programs[stem(name)] = Share(owner, {name: entry}, borrowed)
            shares.append(programs[stem(name)])
    whose = {personal(share.people[0].name): share for share in shares}
    for name in documents(folder, expected):
        title = PurePosixPath(name).stem
        own_name = personal(title)
        person = max((p for p in whose if f" {p} " in f" {own_name} "), key=len, default=own_name)
        if person not in whose:
            shares.append(whose.setdefault(person, Share([Person(title)], {})))
        whose[person].files[name_of(name)] = borrowed.pop(name)
    return shares


def documents(folder: Folder, expected: Expected) -> list[str]:
    """The loose files that may be somebody's, though they are neither programs nor their data."""
    names = {
        name
        for name in loose(folder).keys() - work_in(folder, expected).keys()
        if personal(PurePosixPath(name).stem) and not name.lower().endswith(DATA)
        if name_of(name) not in HELPERS and not CLUTTER.fullmatch(name_of(name))
    }
    for _, text in texts(loose(folder)):
        names -= {name for name in names if re.search(rf"[\"'/]{re.escape(name)}[\"']", text)}
    return sorted(names, key=lambda name: PurePosixPath(name).stem)


def solving(folder: Folder, expected: Expected) -> list[str]:
    """The names of the entries that hold a solution."""
    code = {name: texts({name: entry}, expected.suffixes) for name, entry in folder.items()}
    return [name for name in code if any(expected.is_in(text) for _, text in code[name])]


def loose(folder: Folder) -> Folder:
    return {name: entry for name, entry in folder.items() if isinstance(entry, File)}


def texts(folder: Folder, suffixes: tuple[str, ...] = PYTHON) -> Iterator[tuple[str, str]]:
    files = dict(walk(folder))
    for path in own(files, suffixes):
        if isinstance(content := files[path].content(), bytes):
            yield path, text_of(content)
