"""Listing the files of a folder or a zip file as a tree. A nested zip file counts as a folder.

Only names are held in memory: a file is read each time that it is wanted. Nothing is unpacked on
disk under a name that an archive chose, and links are not followed.
"""

import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile, ZipInfo

from gofai.errors import InputError, os_cause

Entry: TypeAlias = "File | Folder"
Folder: TypeAlias = dict[str, Entry]
Source: TypeAlias = Callable[[], bytes] | str  # How to read a file, or else why it is not read.
ListedFile: TypeAlias = tuple[str, int, Source]  # A path (a folder's ends in /), and its size.
Archive: TypeAlias = Callable[[], Path | io.BytesIO]

MB = 2**20
MAX_FILE = 2 * MB
MAX_ARCHIVE = 200 * MB  # For a zip file inside the download, both packed and unpacked.
LARGER_LIMITS = {".zip": MAX_ARCHIVE, ".ipynb": 50 * MB, "submission_metadata.yml": MAX_ARCHIVE}
MAX_DEPTH = 20
MAX_INNER_FILES = 20_000  # In a zip file inside the download, with the zip files inside it.

CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|WumpusWorldDataFolder"
    r"|Thumbs\.db|desktop\.ini"
)
NOT_CODE = (".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".png", ".jpg", ".jpeg", ".mp4")
OTHER_ARCHIVES = (".rar", ".7z", ".gz", ".tgz", ".tar")
READ_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
IS_CLUTTER = "is hidden, or was made by a tool"
IS_DAMAGED = "is damaged or locked, and cannot be read"


@dataclass(frozen=True, eq=False)
class File:
    origin: str  # Its path in the download.
    source: Source

    def content(self) -> bytes | str:
        """Return its bytes, or else the reason why there are none."""
        try:
            return self.source if isinstance(self.source, str) else self.source()
        except READ_ERRORS:
            return IS_DAMAGED


def read_tree(path: Path, prefix: str = "") -> Entry:
    """List a folder, zip file or file, with `prefix` before each origin. Or raise `InputError`."""
    try:
        if path.is_dir():
            return tree_of(list_folder(path, ""), prefix)
        path.open("rb").close()
        if path.suffix.lower() == ".zip":
            return tree_of(list_archive(lambda: path), prefix)
        return entry_of(path.name, path.stat().st_size, path.read_bytes)
    except OSError as error:
        cause = f"cannot be read: {os_cause(error)}"
    except READ_ERRORS:
        cause = "is a damaged zip file"
    raise InputError(cause, file=str(path))


def list_folder(folder: Path, prefix: str) -> Iterator[ListedFile]:
    """Yield everything below a folder on disk, without entering links or `CLUTTER`."""
    for path in sorted(folder.iterdir()):
        name = prefix + path.name
        try:
            if (path.is_symlink() and prefix) or not (path.is_file() or path.is_dir()):
                yield name, 0, "is a link or a device"
            elif path.is_file():
                yield name, path.stat().st_size, path.read_bytes
            else:
                yield f"{name}/", 0, ""
                if not CLUTTER.fullmatch(path.name) and name.count("/") < MAX_DEPTH:
                    yield from list_folder(path, f"{name}/")
        except OSError:
            yield name, 0, "cannot be read"


def list_archive(archive: Archive) -> list[ListedFile]:
    """List a zip file's members, each as its path, its size and a function that reads it."""

    def read(member: ZipInfo) -> bytes:
        return open_archive(archive).read(member)

    members = open_archive(archive).infolist()
    return [(m.filename.replace("\\", "/"), m.file_size, partial(read, m)) for m in members]


@lru_cache(maxsize=4)
def open_archive(archive: Archive) -> ZipFile:
    """Open a zip file. Finder writes names in UTF-8, and does not set the flag that says so."""
    try:
        return ZipFile(archive(), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(archive())


def tree_of(members: Iterable[ListedFile], prefix: str, room: list[int] | None = None) -> Folder:
    """Arrange paths as a tree of folders. An unusable file is kept, with the reason why.

    `room` is as in `entry_of`.
    """
    tree: Folder = {}
    for path, size, source in members:
        names = [n for n in unicodedata.normalize("NFC", path).split("/") if n not in ("", ".")]
        folder, origin = tree, prefix
        for depth, name in enumerate(names, 1):
            origin += name
            if CLUTTER.fullmatch(name):
                folder[name] = File(origin, IS_CLUTTER)
            elif origin.count("/") >= MAX_DEPTH:
                folder[name] = File(origin, f"lies deeper than the limit of {MAX_DEPTH} folders")
            elif depth == len(names) and not path.endswith("/"):
                folder[name] = entry_of(origin, size, source, room)
            elif not isinstance(folder.get(name), dict):
                folder[name] = {}
            if not isinstance(inner := folder[name], dict):
                break
            folder, origin = inner, f"{origin}/"
    return tree


def entry_of(origin: str, size: int, source: Source, room: list[int] | None = None) -> Entry:
    """Make a file's entry, or a folder for a zip file.

    `room` holds how many more files this zip file and those inside it may have together.
    """
    name = origin.lower()
    limit = next((most for end, most in LARGER_LIMITS.items() if name.endswith(end)), MAX_FILE)
    if name.endswith(NOT_CODE):
        return File(origin, "is not code")
    if name.endswith(OTHER_ARCHIVES):
        return File(origin, "is an archive, but not a zip file")
    if size > limit:
        return File(origin, f"is larger than the limit of {limit // MB} MB")
    if isinstance(source, str) or not name.endswith(".zip"):
        return File(origin, source)
    try:
        members, room = list_archive(lambda: io.BytesIO(source())), room or [MAX_INNER_FILES]
    except READ_ERRORS:
        return File(origin, IS_DAMAGED)
    wanted = [size for path, size, _ in members if not any(map(CLUTTER.fullmatch, path.split("/")))]
    if sum(wanted) > MAX_ARCHIVE or len(wanted) > room[0]:
        limits = f"{MAX_ARCHIVE // MB} MB or {MAX_INNER_FILES:,} files"
        return File(origin, f"unpacks to more than the limit of {limits}")
    room[0] -= len(wanted)
    return tree_of(members, f"{origin}/", room)


def walk(folder: Folder) -> Iterator[tuple[str, File]]:
    """Yield every file at any depth, with its path."""
    for name, entry in sorted(folder.items()):
        if isinstance(entry, dict):
            yield from ((f"{name}/{path}", file) for path, file in walk(entry))
        else:
            yield name, entry
