"""The files in a folder or a zip file. A zip file inside it is one more folder.

Only names are held in memory: a file is read each time that it is wanted. Nothing is unpacked on
disk under a name that an archive chose, and links are not followed.
"""

import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile, ZipInfo

from gofai.errors import InputError

Entry: TypeAlias = "File | Folder"
Folder: TypeAlias = dict[str, Entry]

MB = 2**20
MAX_FILE = 2 * MB
MAX_ARCHIVE = 200 * MB  # For a zip file inside the download, both packed and unpacked.
LARGER_LIMITS = {".zip": MAX_ARCHIVE, ".ipynb": 50 * MB, "submission_metadata.yml": MAX_ARCHIVE}
MAX_TOTAL = 10_000 * MB
MAX_FILES = 100_000
MAX_DEPTH = 20

CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|WumpusWorldDataFolder"
)
NOT_CODE = re.compile(r".*\.(pdf|docx?|pptx?|png|jpe?g|mp4|mov)", re.I)
OTHER_ARCHIVES = (".rar", ".7z", ".gz", ".tgz", ".tar")
DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
IS_CLUTTER = "is hidden, or was made by a tool"
IS_DAMAGED = "is damaged or locked, and cannot be read"
IS_TOO_DEEP = f"lies deeper than the limit of {MAX_DEPTH} folders"


@dataclass(frozen=True, eq=False)
class File:
    origin: str  # Its path in the download.
    source: Callable[[], bytes] | str  # How to read it, or else why it is not read.

    def content(self) -> bytes | str:
        """Its bytes, or else why there are none."""
        try:
            return self.source if isinstance(self.source, str) else self.source()
        except DAMAGE:
            return IS_DAMAGED


def read_tree(path: Path) -> Entry:
    """What is at a path that the user named, so a failure to read it is bad input."""
    try:
        if path.is_dir():
            return Lister(path).folder(path, "", 0)
        path.open("rb").close()
        if path.suffix.lower() == ".zip":
            return Lister(path).archive(lambda: path, "", 0)
        return Lister(path).file(path.name, path.stat().st_size, path.read_bytes, 0)
    except InputError:
        raise
    except OSError as error:
        cause = f"cannot be read: {(error.strerror or str(error)).lower()}"
    except DAMAGE:
        cause = "is a damaged zip file"
    raise InputError(cause, file=str(path))


@lru_cache(maxsize=4)
def opened(source: Callable[[], Path | io.BytesIO]) -> ZipFile:
    """Finder writes names in UTF-8, and does not set the flag that says so."""
    try:
        return ZipFile(source(), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(source())


def read_member(source: Callable[[], Path | io.BytesIO], member: ZipInfo) -> bytes:
    return opened(source).read(member)


class Lister:
    """Lists within one budget. What is wrong with one student's file is kept in its entry."""

    def __init__(self, root: Path) -> None:
        self.root, self.files, self.size = root, 0, 0

    def folder(self, path: Path, prefix: str, depth: int) -> Folder:
        found: Folder = {}
        for child in sorted(path.iterdir()):
            name = unicodedata.normalize("NFC", child.name)
            try:
                found[name] = self.child(child, prefix + name, depth)
            except OSError:
                found[name] = File(prefix + name, "cannot be read")
        return found

    def child(self, path: Path, origin: str, depth: int) -> Entry:
        if CLUTTER.fullmatch(path.name):
            return File(origin, IS_CLUTTER)
        if (path.is_symlink() and depth > 0) or not (path.is_file() or path.is_dir()):
            return File(origin, "is a link or a device")
        if path.is_file():
            return self.file(origin, path.stat().st_size, path.read_bytes, depth)
        if depth >= MAX_DEPTH:
            return File(origin, IS_TOO_DEEP)
        return self.folder(path, f"{origin}/", depth + 1)

    def archive(self, source: Callable[[], Path | io.BytesIO], prefix: str, depth: int) -> Folder:
        found: Folder = {}
        for member in opened(source).infolist():
            path = unicodedata.normalize("NFC", member.filename).replace("\\", "/")
            parts = [part for part in path.split("/") if part not in ("", ".")]
            clutter = [count for count, part in enumerate(parts, 1) if CLUTTER.fullmatch(part)]
            origin = prefix + "/".join(parts[: min(clutter, default=len(parts))])
            if clutter:
                place(found, parts[: clutter[0]], File(origin, IS_CLUTTER))
            elif len(parts) + depth > MAX_DEPTH:
                place(found, parts[:MAX_DEPTH], File(origin, IS_TOO_DEEP))
            elif path.endswith("/"):  # It may be all that a student handed in.
                folder_at(found, parts)
            elif parts:
                read = partial(read_member, source, member)
                place(found, parts, self.file(origin, member.file_size, read, depth + len(parts)))
        return found

    def file(self, origin: str, size: int, read: Callable[[], bytes], depth: int) -> Entry:
        name = origin.lower()
        limit = next((most for end, most in LARGER_LIMITS.items() if name.endswith(end)), MAX_FILE)
        self.spend(files=1)
        if NOT_CODE.fullmatch(name):
            return File(origin, "is not code")
        if name.endswith(OTHER_ARCHIVES):
            return File(origin, "is an archive, but not a zip file")
        if size > limit:
            return File(origin, f"is larger than the limit of {limit // MB} MB")
        self.spend(size=size)
        return self.inner(origin, read, depth) if name.endswith(".zip") else File(origin, read)

    def inner(self, origin: str, read: Callable[[], bytes], depth: int) -> Entry:
        def source() -> io.BytesIO:
            return io.BytesIO(read())

        try:
            if sum(member.file_size for member in opened(source).infolist()) > MAX_ARCHIVE:
                return File(origin, f"unpacks to more than the limit of {MAX_ARCHIVE // MB} MB")
            return self.archive(source, f"{origin}/", depth + 1)
        except InputError:
            raise
        except DAMAGE:
            return File(origin, IS_DAMAGED)

    def spend(self, *, files: int = 0, size: int = 0) -> None:
        self.files, self.size = self.files + files, self.size + size
        if self.files > MAX_FILES or self.size > MAX_TOTAL:
            cause = f"holds more than the limit of {MAX_FILES:,} files or {MAX_TOTAL // MB:,} MB"
            raise InputError(cause, file=str(self.root))


def place(folder: Folder, path: list[str], entry: Entry) -> None:
    folder_at(folder, path[:-1])[path[-1]] = entry


def folder_at(folder: Folder, names: list[str]) -> Folder:
    """The folder down this path, made if it is not there."""
    for name in names:
        inner = folder.get(name)
        if not isinstance(inner, dict):
            inner = folder[name] = {}
        folder = inner
    return folder


def as_folder(name: str, entry: Entry) -> Folder:
    return entry if isinstance(entry, dict) else {name: entry}


def walk(folder: Folder) -> Iterator[tuple[str, File]]:
    """Every file at any depth, with its path."""
    for name, entry in sorted(folder.items()):
        if isinstance(entry, dict):
            yield from ((f"{name}/{path}", file) for path, file in walk(entry))
        else:
            yield name, entry


def origins(folder: Folder) -> set[str]:
    return {file.origin for _, file in walk(folder)}
