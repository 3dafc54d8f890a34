"""A folder or a zip file read into memory. A zip file inside it is one more folder.

Nothing is unpacked on disk under a name that an archive chose: only names without a leading dot
are kept, and links are left out.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

from gofai.errors import InputError

# A file is its bytes, or else a sentence on why it was not read.
Entry: TypeAlias = "bytes | str | Folder"
Folder: TypeAlias = dict[str, Entry]

MB = 2**20
MAX_FILE = 2 * MB
MAX_ARCHIVE = 200 * MB  # For a zip file inside the export, both packed and unpacked.
MAX_TOTAL = 1000 * MB
MAX_FILES = 100_000
MAX_DEPTH = 20

CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|WumpusWorldDataFolder|.*[:\0].*|"
)
NOT_CODE = re.compile(r".*\.(pdf|docx?|pptx?|png|jpe?g|mp4|mov|rar|7z|gz|tgz|tar|ipynb)", re.I)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def read_tree(path: Path) -> Entry:
    """What is at a path that the user named, so a failure to read it is bad input."""
    try:
        if path.suffix.lower() == ".zip" and path.is_file():
            with zipfile.ZipFile(path) as archive:
                return Reader(path).archive(archive, 0)
        if path.is_dir():
            return Reader(path).folder(path, 0)
        return Reader(path).file(path.name, path.stat().st_size, path.read_bytes, 0)
    except InputError:
        raise
    except OSError as error:
        cause = f"cannot be read: {(error.strerror or str(error)).lower()}"
    except DAMAGE:
        cause = "is a damaged zip file"
    raise InputError(cause, file=str(path))


class Reader:
    """Reads within one budget. What is wrong with one student's file is kept as its entry."""

    def __init__(self, root: Path) -> None:
        self.root, self.files, self.size = root, 0, 0

    def folder(self, path: Path, depth: int) -> Folder:
        found: Folder = {}
        for child in sorted(path.iterdir()):
            if CLUTTER.fullmatch(child.name) or (child.is_symlink() and depth > 0):
                continue
            try:
                if child.is_file():
                    size = child.stat().st_size
                    found[child.name] = self.file(child.name, size, child.read_bytes, depth)
                elif child.is_dir() and depth < MAX_DEPTH:
                    found[child.name] = self.folder(child, depth + 1)
            except OSError:
                found[child.name] = "cannot be read"
        return found

    def archive(self, archive: zipfile.ZipFile, depth: int) -> Folder:
        found: Folder = {}
        for member in archive.infolist():
            *parents, name = parts = re.split(r"[/\\]", member.filename.removeprefix("./"))
            if len(parts) + depth <= MAX_DEPTH and not any(map(CLUTTER.fullmatch, parts)):
                read = partial(archive.read, member)
                folder_at(found, parents)[name] = self.file(name, member.file_size, read, depth)
        return found

    def file(self, name: str, size: int, read: Callable[[], bytes], depth: int) -> Entry:
        is_archive = name.lower().endswith(".zip")
        limit = MAX_ARCHIVE if is_archive else MAX_FILE
        self.spend(files=1)
        if NOT_CODE.fullmatch(name):
            return "is not a .py or .zip file"
        if size > limit:
            return f"is larger than the limit of {limit // MB} MB"
        self.spend(size=size)
        try:
            return self.inner_archive(read(), depth + 1) if is_archive else read()
        except InputError:
            raise
        except DAMAGE:
            return "is damaged or locked, and cannot be read"

    def inner_archive(self, data: bytes, depth: int) -> Entry:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.size -= len(data)  # Only what it holds stays in memory.
            if sum(member.file_size for member in archive.infolist()) > MAX_ARCHIVE:
                return f"unpacks to more than the limit of {MAX_ARCHIVE // MB} MB"
            return self.archive(archive, depth)

    def spend(self, *, files: int = 0, size: int = 0) -> None:
        self.files, self.size = self.files + files, self.size + size
        if self.files > MAX_FILES or self.size > MAX_TOTAL:
            cause = f"holds more than the limit of {MAX_FILES:,} files or {MAX_TOTAL // MB:,} MB"
            raise InputError(cause, file=str(self.root))


def folder_at(folder: Folder, names: list[str]) -> Folder:
    """The folder down this path, made if it is not there."""
    for name in names:
        inner = folder.get(name)
        if not isinstance(inner, dict):
            inner = folder[name] = {}
        folder = inner
    return folder


def walk(folder: Folder) -> Iterator[tuple[str, bytes | str]]:
    """Every file at any depth, with its path."""
    for name, entry in sorted(folder.items()):
        if isinstance(entry, dict):
            yield from ((f"{name}/{path}", content) for path, content in walk(entry))
        else:
            yield name, entry
