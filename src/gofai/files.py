"""Writing files in one step, and CSV in which a spreadsheet takes no text for a formula."""

import csv
import io
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from gofai.errors import InputError, os_cause

FORMULA_STARTS = ("=", "+", "-", "@")


@contextmanager
def writing(path: str | PathLike[str]) -> Iterator[None]:
    """Turn an `OSError` in the block into an `InputError` that names this path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be written: {os_cause(error)}", file=str(path)) from None


def extension(path: str | PathLike[str]) -> str:
    """Return a file name's extension, in lower case and without the dot."""
    return Path(path).suffix.lower().removeprefix(".")


def check_writable(path: Path | None, *, folder: bool = False) -> None:
    """Raise `InputError` if a file or folder could not be written. Nothing on disk is changed."""
    if path is None:
        return
    with writing(path):
        if path.exists() and path.is_dir() != folder:
            raise OSError("it is not a folder" if folder else "it is a folder")
        if path.is_file():
            path.open("ab").close()  # On Windows, a spreadsheet that has it open refuses this.
        elif path.exists() and not folder:
            return  # A device or a pipe.
        home = path.resolve()
        home = next(filter(Path.exists, [home, *home.parents])) if folder else home.parent
        if not home.is_dir():
            raise OSError("its folder does not exist")
        temporary = temporary_name(home)
        temporary.touch()
        temporary.unlink()


def temporary_name(folder: Path) -> Path:
    """Return a random hidden path in a folder, for a file that is still being written."""
    return folder / f".gofai-{os.urandom(8).hex()}.part"


def write_file(path: str | PathLike[str], content: str | bytes) -> None:
    """Replace a file in one step: a reader sees the old content or the new, never a part."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with writing(path):
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or a pipe cannot be replaced.
            return
        target = Path(path).resolve()
        temporary = temporary_name(target.parent)
        try:
            temporary.write_bytes(data)
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write a table as CSV, in which no text can be taken for a formula.

    >>> csv_text(["name", "score"], [["=1+1", -5]]).split()
    ['name,score', "'=1+1,-5"]
    """
    out = io.StringIO()
    csv.writer(out).writerows([escape_formula(cell) for cell in row] for row in [header, *rows])
    return out.getvalue()


def escape_formula(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
