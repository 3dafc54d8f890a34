"""The results file of a batch: JSON Lines that only ever grow, so that a batch can resume.

{"format": "gofai-batch", "version": 1, "batch": "<fingerprint>", "items": 1000}
{"index": 0, "result": {...}}
"""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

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
        """Take the file for this batch alone, and give the results that it already holds.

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
        first, *lines = data.split(b"\n")
        self.check_header(first, in_full)
        unfinished = lines.pop() if lines else b""
        done = dict(
            self.entry(line, number) for number, line in enumerate(lines, 2) if line.strip()
        )
        self.stream.truncate(len(data) - len(unfinished))
        return done

    def check_header(self, line: bytes, in_full: Callable[[], str | None]) -> None:
        try:
            header = json.loads(line)
            name, batch = header["format"], header["batch"]
        except (ValueError, KeyError, TypeError, RecursionError):
            name = batch = None
        if name != FORMAT:
            raise InputError("exists and is not a results file: name another")
        check_format(header, FORMAT, VERSION)
        if header.get("items") != self.items or (
            batch != self.header["batch"] and batch != in_full()
        ):
            raise InputError("holds the results of other input, options or code: name another file")

    def entry(self, line: bytes, number: int) -> tuple[int, Record]:
        try:
            match json.loads(line):
                case {"index": int(index), "result": dict(result)} if 0 <= index < self.items:
                    return index, result
        except (ValueError, RecursionError):
            pass
        raise InputError("is damaged: delete this line to compute it again", line=number)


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
