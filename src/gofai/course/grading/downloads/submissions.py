"""Reading one student's files, and choosing the one to run."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from gofai.course.grading.downloads.files import (
    IS_CLUTTER,
    MAX_ARCHIVE,
    MB,
    NOT_CODE,
    OTHER_ARCHIVES,
    Folder,
    walk,
)
from gofai.course.grading.downloads.sources import imported_files, imports, notebook_files, text_of
from gofai.course.handouts import is_starter
from gofai.errors import InputError

# Students often hand in the course's own files too. Ours are used instead.
COURSE_FILES = {"blockworld.py", "eval.py", "updatewumpus.py", "updatewumpusNowWithRocks.py"}
NOT_SOLUTIONS = {*COURSE_FILES, "FOPC.py", "__init__.py", "setup.py", "conftest.py"}
IS_COURSE_FILE = "is the course's own file: gofai's is used"
PYTHON = (".py", ".ipynb")
RULES = (".kif", ".gdl", ".hrf")
PACKED = (".zip", *OTHER_ARCHIVES)
CODE = "|".join(map(re.escape, PYTHON + RULES))
UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
COPY_NUMBER = re.compile(rf"(?:-\d+|-{UUID}| ?\(\d+\))+(?=(?:{CODE})$)")
MAX_FILES = 2000
NOT_ON_WINDOWS = re.compile(r'[\0-\x1f<>:"|?*\\]|[ .](?=/|$)')


@dataclass(frozen=True)
class Expected:
    """How to recognise the main file of an assignment."""

    name: str
    marker: str  # A regular expression that a solution's text matches.
    is_script: bool = False  # It is run, and not imported.
    suffixes: tuple[str, ...] = PYTHON
    beside: "Expected | None" = None  # A second file to grade.
    documents: tuple[str, ...] = ()  # Files that the handout asks for, and that a person marks.

    @property
    def parts(self) -> "list[Expected]":
        """This expected file, and the one that is handed in beside it, if any."""
        return [self, self.beside] if self.beside else [self]

    @property
    def code_suffixes(self) -> tuple[str, ...]:
        return tuple(suffix for part in self.parts for suffix in part.suffixes)

    def is_in(self, source: str) -> bool:
        """Tell whether a source is a solution: it has the marker, and is not the bare starter."""
        return re.search(self.marker, source) is not None and not is_starter(source)


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One student's files, with their contents, so that a worker needs no shared disk."""

    student: str
    student_id: str = ""
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    main: str | None  # The file to run.
    lacking: str = ""  # Why there is no main file.
    second: str | None = None  # The file that is expected beside it.
    unused: Mapping[str, str] = field(default_factory=dict, compare=False)  # Reasons, by origin.

    def code(self) -> dict[str, str]:
        """Return the text of the files that are graded, and of those that they import."""
        mains = [main for main in (self.main, self.second) if main]
        sources = {
            path: text_of(content)
            for path, content in self.files
            if path in mains or path.endswith(".py")
        }
        return {path: sources[path] for main in mains for path in imported_files(main, sources)}


def submission_of(
    student: str, number: str, folder: Folder, expected: Expected, shared: Folder
) -> Submission:
    """Read a student's files. Notebooks count only where no other file holds the solution.

    The `shared` files can be imported or opened, but are never taken for the student's work.
    """
    files, origins, unused = read_files(shared | folder)
    not_own = {file.origin for _, file in walk(shared)}
    notebooks = {path: files.pop(path) for path in list(files) if path.lower().endswith(".ipynb")}

    def own_files() -> dict[str, bytes]:
        """Select the files read so far that are the student's own."""
        return {path: content for path, content in files.items() if origins[path] not in not_own}

    python = next((part for part in expected.parts if part.suffixes == PYTHON), None)
    is_solved = not python or any(map(python.is_in, candidates(own_files(), python).values()))
    for path, content in notebooks.items():
        try:
            made = {} if is_solved else notebook_files(path, content)
        except InputError as error:
            made, unused[origins[path]] = {}, f"is not a notebook: {error}"
        for name, text in made.items():
            files.setdefault(name, text.encode(errors="replace"))
            origins.setdefault(name, origins[path])
    main, second = [*(main_file(own_files(), part) for part in expected.parts), None][:2]
    found = Submission(
        student=student,
        student_id=number,
        files=tuple(files.items()),
        main=main,
        lacking="" if main else why_no_main(folder, unused, expected),
        second=second,
    )
    code = found.code()
    named = (path for path in files if not path.lower().endswith(expected.code_suffixes))
    data = [path for path in named if any(name_of(path) in text for text in code.values())]
    used = {origins[path] for path in [*code, *data]}
    for path, origin in origins.items():
        if origin not in used:
            unused.setdefault(origin, why_unused(path, files.get(path), main or second, expected))
    written = (*NOT_CODE, ".md", *expected.documents) if main else ()  # For a person to mark.
    left = {
        o: why for o, why in unused.items() if o not in not_own and not o.lower().endswith(written)
    }
    return replace(found, unused=left)


def read_files(folder: Folder) -> tuple[dict[str, bytes], dict[str, str], dict[str, str]]:
    """Return the bytes and the origin of each file, and the reason for each that is not read."""
    files, origins, unused, size = dict[str, bytes](), {}, {}, 0
    code_first = sorted(walk(folder), key=lambda pair: not student_paths(pair[:1], PYTHON + RULES))
    for path, file in code_first:
        is_full = size > MAX_ARCHIVE or len(files) >= MAX_FILES
        limits = f"is past the limit of {MAX_ARCHIVE // MB} MB or {MAX_FILES:,} files in all"
        content = limits if is_full else file.content()
        if name_of(path) in COURSE_FILES:
            content = IS_COURSE_FILE
        if isinstance(content, str):
            unused[file.origin] = content
        else:
            path = path if without_txt(path) in files else without_txt(path)
            path = NOT_ON_WINDOWS.sub("_", path)
            files[path], origins[path], size = content, file.origin, size + len(content)
    return dict(sorted(files.items(), key=lambda pair: pair[0].split("/"))), origins, unused


def why_unused(path: str, content: bytes | None, main: str | None, expected: Expected) -> str:
    """Say why a submitted file plays no part in the grading."""
    if name_of(path) == "FOPC.py":
        return IS_COURSE_FILE
    if main and path.lower().endswith(expected.code_suffixes):
        if content and is_starter(text_of(content)):
            return "is the starter, unchanged"
        if content and expected.is_in(text_of(content)):
            return f"may be another solution, but {main} is graded"
        return f"is not imported by {name_of(main)}, which is graded"
    return "is not a solution, and no code names it"


def why_no_main(folder: Folder, unused: Mapping[str, str], expected: Expected) -> str:
    """Say why there is no main file: name the likeliest file that could not be read, if any."""
    unread = [
        (not path.lower().endswith(expected.suffixes + PACKED), f"{path} {unused[file.origin]}")
        for path, file in walk(folder)
        if unused.get(file.origin, IS_CLUTTER) != IS_CLUTTER and name_of(path) not in COURSE_FILES
    ]
    kind = "Python" if expected.suffixes == PYTHON else " or ".join(expected.suffixes)
    return min(unread)[1] if unread else f"there is no {kind} file"


def candidates(files: Mapping[str, bytes], expected: Expected) -> dict[str, str]:
    """Return the text of the student's own files of the expected kind."""
    return {path: text_of(files[path]) for path in student_paths(files, expected.suffixes)}


def student_paths(paths: Iterable[str], suffixes: tuple[str, ...]) -> list[str]:
    """Select the paths with one of these suffixes, except course modules and packaging files."""
    matching = (path for path in paths if without_txt(path).lower().endswith(suffixes))
    return [path for path in matching if name_of(path) not in NOT_SOLUTIONS]


def without_txt(path: str) -> str:
    """Remove the .txt from a name such as agent.py.txt, which Notepad or a student has added."""
    return re.sub(rf"(?i)({CODE})\.txt$", r"\1", path)


def main_file(files: Mapping[str, bytes], expected: Expected) -> str | None:
    """Choose the file that is most likely the solution, whatever the student called it."""
    code = candidates(files, expected)
    marked = {stem(path) for path, source in code.items() if expected.is_in(source)}
    used = {module for source in code.values() for module in imports(source)}

    def rank(path: str) -> tuple[object, ...]:
        """Return the sort key that is least for the likeliest main file."""
        name, source = name_of(path), code[path]
        solves = expected.is_in(source) or (expected.is_script and imports(source) & marked)
        is_library = expected.is_script and stem(path) in used and "__main__" not in source
        is_test, is_copy = name.startswith("test"), bool(COPY_NUMBER.search(name))
        is_renamed, depth = name != expected.name, path.count("/")
        return not solves, is_test, is_library, is_renamed, depth, is_copy, path

    return min(code, key=rank, default=None)


def name_of(path: str) -> str:
    """Return the file name at the end of a path."""
    return PurePosixPath(path).name


def stem(path: str) -> str:
    """Return a file's name without the suffix of a program or an archive."""
    name = PurePosixPath(without_txt(path))
    return name.stem if name.suffix.lower() in PYTHON + RULES + PACKED else name.name
