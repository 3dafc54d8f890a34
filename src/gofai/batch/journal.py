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
    """A batch's results file. `batch` is the batch's fingerprint, and `items` its length."""

    stream: BinaryIO  # Only while it is `opened`.

    def __init__(self, path: Path, batch: str, items: int) -> None:
        self.path, self.items = path, items
        self.header = {"format": FORMAT, "version": VERSION, "batch": batch, "items": items}

    @contextmanager
    def opened(self, in_full: Callable[[], str | None]) -> Iterator[dict[int, Record]]:
        """Lock the results file for this batch, and yield the results that it already holds.

        `in_full` computes the fingerprint that older files have. It is slow, so it is tried last.
        """
        with writing(self.path):
            self.stream = self.path.open("a+b")
        with self.stream:
            with blaming(self.path):
                lock(self.stream)
                done = self.recover(in_full)
            yield done

    def append(self, records: Mapping[int, Record]) -> None:
        """Add finished results to the file, one JSON line each, by item number."""
        self.write(b"".join(json_line({"index": i, "result": r}) for i, r in records.items()))

    def write(self, data: bytes) -> None:
        with writing(self.path):
            self.stream.write(data)
            self.stream.flush()

    def recover(self, in_full: Callable[[], str | None]) -> dict[int, Record]:
        """Read the finished results, dropping a last line that was cut short.

        `in_full` computes the fingerprint in the form that older results files have.
        """
        self.stream.seek(0)
        data, header = self.stream.read(), json_line(self.header)
        if header.startswith(data):  # New, or cut short within its header.
            self.write(header[len(data) :])
            return {}
        found = parse_header(data)
        if found["items"] != self.items or (
            found["batch"] != self.header["batch"] and found["batch"] != in_full()
        ):
            raise InputError("holds the results of other input, options or code: name another file")
        done = parse_results(data, self.items)
        self.stream.truncate(data.rfind(b"\n") + 1 or len(data))
        return done


def read_results(path: Path) -> tuple[dict[str, Any], list[Record]]:
    """Return the header and the ordered results of any batch's results file.

    The file is not changed. If it is missing or has no complete line, both are empty.
    """
    with writing(path):
        data = path.read_bytes() if path.is_file() else b""
    if b"\n" not in data:
        return {}, []
    with blaming(path):
        header = parse_header(data)
        results = parse_results(data, header["items"])
    return header, [results[index] for index in sorted(results)]


def parse_header(data: bytes) -> dict[str, Any]:
    """Parse the first line of a results file, or refuse a file that is not one."""
    match header := json_or_none(data.partition(b"\n")[0]):
        case {"format": name, "batch": _, "items": int()} if name == FORMAT:
            check_format(header, FORMAT, VERSION)
            return dict(header)
    raise InputError("exists and is not a results file: name another")


def parse_results(data: bytes, items: int) -> dict[int, Record]:
    """Parse a results file into its results by item number. Skip an unfinished last line."""
    lines = enumerate(data.split(b"\n")[1:-1], 2)
    return dict(parse_result(line, number, items) for number, line in lines if line.strip())


def parse_result(line: bytes, number: int, items: int) -> tuple[int, Record]:
    """Parse one line of a results file into the item's number and its result."""
    match json_or_none(line):
        case {"index": int(index), "result": dict(result)} if 0 <= index < items:
            return index, result
    raise InputError("is damaged: delete this line to compute it again", line=number)


def json_or_none(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def json_line(value: object) -> bytes:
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
