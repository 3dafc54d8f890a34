"""Whose files are whose, and which of them to run.

Where a folder could be one student's or a class's, it is taken for a class: a row too many is
seen at once, and a student left out is not.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from gofai.course.grading.downloads.exports import Label, label_of, labels_in
from gofai.course.grading.downloads.folders import Entry, Folder, read_tree, walk

# Students often hand in the course's own files too. Ours are used instead.
COURSE_FILES = {"blockworld.py", "eval.py", "updatewumpus.py", "updatewumpusNowWithRocks.py"}
HELPERS = {*COURSE_FILES, "FOPC.py", "__init__.py", "setup.py", "conftest.py"}
MISPACKED = (".py", ".zip", ".ipynb", ".rar", ".7z", ".gz", ".tgz", ".tar")
IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


@dataclass(frozen=True)
class Expected:
    """How to know the main file of an assignment."""

    name: str
    marker: bytes  # A pattern that its text holds.
    is_script: bool = False  # It is run, and not imported.

    def is_in(self, source: bytes) -> bool:
        return re.search(self.marker, source) is not None


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One student's files. They travel with it, so a worker needs no shared disk."""

    student: str
    student_id: str = ""
    files: tuple[tuple[str, bytes], ...] = field(repr=False)
    main: str | None  # The file to run.
    lacking: str = ""  # Why there is none.


def find_submissions(
    paths: Iterable[Path], expected: Expected, *, single: bool = False
) -> list[Submission]:
    """The submissions at these paths. With `single`, each path is one, whatever it holds."""
    found = []
    for path in paths:
        tree, place = read_tree(path), path.resolve()
        name = place.parent.name if place.name == expected.name else stem(place.name)
        label = label_of(path.name) or Label(name or stem(place.name))
        folder: Folder = tree if isinstance(tree, dict) else {label.file or path.name: tree}
        shares = (
            [(label, folder)] if single or tree is not folder else split(label, folder, expected)
        )
        found += [submission(*share, expected) for share in shares]
    return list(told_apart(found))


def split(label: Label, folder: Folder, expected: Expected) -> list[tuple[Label, Folder]]:
    """The students in a folder, each with what they handed in."""
    labels = labels_in(folder)
    if any(is_work(name, folder[name]) for name in labels):
        rest = {name: entry for name, entry in folder.items() if name not in labels}
        return [*latest_attempts(folder, labels), *one_each(rest)]
    work = [entry for name, entry in folder.items() if is_work(name, entry)]
    if len(work) == 1 and isinstance(work[0], dict):
        return split(label, work[0], expected)
    return list(one_each(folder)) if is_class(folder, expected) else [(label, folder)]


def is_work(name: str, entry: Entry) -> bool:
    return isinstance(entry, dict) or (name.lower().endswith(MISPACKED) and name not in HELPERS)


def latest_attempts(folder: Folder, labels: dict[str, Label]) -> Iterator[tuple[Label, Folder]]:
    """Gather each student's files under their own names, and take the last attempt with code."""
    students: dict[Label, dict[str, Folder]] = {}
    for name, label in labels.items():
        attempts = students.setdefault(Label(label.student, label.student_id), {})
        files, entry = attempts.setdefault(label.attempt, {}), folder[name]
        files.update(entry if isinstance(entry, dict) else {label.file or name: entry})
    for student, attempts in sorted(students.items()):
        _, last = max((bool(sources(files)), attempt) for attempt, files in attempts.items())
        yield student, attempts[last]


def one_each(folder: Folder) -> Iterator[tuple[Label, Folder]]:
    """A student for each folder and each program. All programs get the files that are neither."""
    own = independent(folder)
    shared = {name: entry for name, entry in folder.items() if name not in own}
    for name, entry in own.items():
        is_program = isinstance(entry, bytes)
        files = (
            entry if isinstance(entry, dict) else {name: entry, **(shared if is_program else {})}
        )
        yield Label(stem(name)), files


def independent(folder: Folder) -> Folder:
    """The programs and folders that no program beside them imports."""
    beside = sources({name: entry for name, entry in folder.items() if isinstance(entry, bytes)})
    used = {module for name, source in beside.items() for module in imports(source) - {stem(name)}}
    return {n: e for n, e in sorted(folder.items()) if is_work(n, e) and stem(n) not in used}


def is_class(folder: Folder, expected: Expected) -> bool:
    own = independent(folder)
    code = [sources({name: entry}) for name, entry in own.items()]
    solutions = sum(any(map(expected.is_in, files.values())) for files in code)
    if expected.name in folder:
        return solutions > 1
    has_programs = any(isinstance(entry, bytes) for entry in own.values())
    return sum(map(bool, code)) > 1 if has_programs else len(own) > 1


def submission(label: Label, folder: Folder, expected: Expected) -> Submission:
    files = [(p, c) for p, c in walk(folder) if PurePosixPath(p).name not in COURSE_FILES]
    main = main_file(sources(folder), expected)
    unread = [(not p.endswith(MISPACKED), f"{p} {c}") for p, c in files if isinstance(c, str)]
    return Submission(
        student=label.student,
        student_id=label.student_id,
        files=tuple((path, content) for path, content in files if isinstance(content, bytes)),
        main=main,
        lacking="" if main else min(unread)[1] if unread else "there is no Python file",
    )


def main_file(code: dict[str, bytes], expected: Expected) -> str | None:
    """The file that is most likely the solution, whatever the student called it."""
    marked = {stem(path) for path, source in code.items() if expected.is_in(source)}
    used = {module for source in code.values() for module in imports(source)}

    def doubts(path: str) -> tuple[object, ...]:
        name, source = PurePosixPath(path).name, code[path]
        solves = expected.is_in(source) or (expected.is_script and imports(source) & marked)
        is_library = expected.is_script and stem(path) in used and b"__main__" not in source
        is_test = name.startswith("test")
        return not solves, is_test, is_library, name != expected.name, path.count("/"), path

    return min(code, key=doubts, default=None)


def sources(folder: Folder) -> dict[str, bytes]:
    """The student's own Python files."""
    return {
        path: content
        for path, content in walk(folder)
        if path.lower().endswith(".py") and isinstance(content, bytes)
        if PurePosixPath(path).name not in HELPERS
    }


def imports(source: bytes) -> set[str]:
    """The names in import statements, found by pattern since the source may not parse."""
    lines = (b"".join(groups).decode() for groups in IMPORT.findall(source))
    return {name for line in lines for name in re.findall(r"\w+", line)}


def stem(path: str) -> str:
    name = PurePosixPath(path)
    return name.stem if name.suffix.lower() in MISPACKED else name.name


def told_apart(submissions: list[Submission]) -> Iterator[Submission]:
    """Number the second and later of the same name."""
    seen: Counter[str] = Counter()
    for each in submissions:
        seen[each.student] += 1
        count = seen[each.student]
        yield each if count == 1 else replace(each, student=f"{each.student} ({count})")
