"""The results file of a batch: JSON Lines that only ever grow, so that a batch can resume.

{"format": "gofai-batch", "version": 1, "batch": "<fingerprint>", "items": 1000}
{"index": 0, "result": {...}}
"""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from gofai.batch.workers import Record
from gofai.errors import InputError, blaming
from gofai.files import writing
from gofai.text import check_format

FORMAT, VERSION = "gofai-batch", 1


class Journal:
    """One batch's results file. `batch` is its fingerprint, and `items` its length."""

    stream: BinaryIO  # Only while it is `opened`.

    def __init__(self, path: Path, batch: str, items: int) -> None:
        self.path, self.items = path, items
        self.header = {"format": FORMAT, "version": VERSION, "batch": batch, "items": items}

    @contextmanager
    def opened(self, in_full: Callable[[], str | None]) -> Iterator[dict[int, Record]]:
        """Lock the results file for this batch, and yield the results that it already holds.

        A file may also name the batch by the fingerprint of all its items, which is slow to find.
        """
        with writing(self.path):
            self.stream = self.path.open("a+b")
        with self.stream:
            with blaming(self.path):
                lock(self.stream)
                done = self.recover(in_full)
            yield done

    def append(self, records: Mapping[int, Record]) -> None:
        self.write(b"".join(line_of({"index": i, "result": r}) for i, r in records.items()))

    def write(self, data: bytes) -> None:
        with writing(self.path):
            self.stream.write(data)
            self.stream.flush()

    def recover(self, in_full: Callable[[], str | None]) -> dict[int, Record]:
        """Read the finished results. Only a last line that was cut short is dropped."""
        self.stream.seek(0)
        data, header = self.stream.read(), line_of(self.header)
        if header.startswith(data):  # New, or cut short within its header.
            self.write(header[len(data) :])
            return {}
        found = header_of(data)
        if found["items"] != self.items or (
            found["batch"] != self.header["batch"] and found["batch"] != in_full()
        ):
            raise InputError("holds the results of other input, options or code: name another file")
        done = results_in(data, self.items)
        self.stream.truncate(data.rfind(b"\n") + 1 or len(data))
        return done


def read_results(path: Path) -> tuple[dict[str, Any], list[Record]]:
    """Return a file's header and its results in order, whatever batch they are of.

    The file is not changed. One that is missing, or has only begun, gives neither.
    """
    with writing(path):
        data = path.read_bytes() if path.is_file() else b""
    if b"\n" not in data:
        return {}, []
    with blaming(path):
        header = header_of(data)
        return header, [result for _, result in sorted(results_in(data, header["items"]).items())]


def header_of(data: bytes) -> dict[str, Any]:
    match header := parsed(data.partition(b"\n")[0]):
        case {"format": name, "batch": _, "items": int()} if name == FORMAT:
            check_format(header, FORMAT, VERSION)
            return dict(header)
    raise InputError("exists and is not a results file: name another")


def results_in(data: bytes, items: int) -> dict[int, Record]:
    """Parse a results file into its results by item number. Skip an unfinished last line."""
    lines = enumerate(data.split(b"\n")[1:-1], 2)
    return dict(entry(line, number, items) for number, line in lines if line.strip())


def entry(line: bytes, number: int, items: int) -> tuple[int, Record]:
    match parsed(line):
        case {"index": int(index), "result": dict(result)} if 0 <= index < items:
            return index, result
    raise InputError("is damaged: delete this line to compute it again", line=number)


def parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def line_of(value: object) -> bytes:
    return f"{json.dumps(value)}\n".encode()


def lock(stream: BinaryIO) -> None:
    """Lock the file until this process ends, since two runs on it would double its results."""
    try:
        if sys.platform == "win32":
            import msvcrt

            stream.seek(2**31 - 2)  # A locked byte cannot be read, so it lies past the results.
            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError("is in use by another run") from None
