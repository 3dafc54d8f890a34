"""One run of a submission: in its own process and scratch folder, under limits."""

import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import tokenize
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gofai.course.grading.downloads.folders import MB
from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.runs.failures import Failure
from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.text import decode

MAX_OUTPUT = 16 * MB
KEPT_OUTPUT = 1500  # Bytes, from the end.
START_UP_SECONDS = 20

# The child sees no other variables, so it cannot print a grader's secrets by accident.
INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "APPDATA")
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
}


@dataclass(frozen=True)
class Limits:
    """Processor time is what counts, so that a busy machine gives the same grades."""

    seconds: float = 10
    megabytes: int = 1024

    @property
    def patience(self) -> float:
        """Seconds by the clock, for a submission that waits and so uses no processor."""
        return 3 * self.seconds + 5


@dataclass(frozen=True)
class Run:
    """What a child reported. None of it is to be believed until it has been checked."""

    events: list[dict[str, Any]]
    failure: Failure | None
    output: str = ""

    def all(self, key: str) -> list[Any]:
        return [event[key] for event in self.events if key in event]

    def last(self, key: str) -> Any:
        return [None, *self.all(key)][-1]


def run(submission: Submission, trial: str, limits: Limits, **given: object) -> Run:
    """Put a submission through one of the `trials`, with these arguments."""
    if submission.main is None:
        return Run([], Failure("missing", submission.lacking))
    with tempfile.TemporaryDirectory(prefix="gofai-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        home, events, output = scratch / "work", scratch / "events", scratch / "output"
        try:
            unpack(submission, home)
        except OSError as error:
            return Run([], Failure("missing", f"its files cannot be unpacked: {error.strerror}"))
        order = {"trial": trial, "given": given, "home": home, "main": home / submission.main}
        order |= {"events": events, "patience": limits.patience, **vars(limits)}
        # These stay open here, so they can be read even if the submission deletes them.
        with events.open("w+b") as reported, output.open("w+b") as printed:
            stopped = supervise(json.dumps(order, default=str), scratch, printed, limits)
            found = parse_events(reported.read())
            printed.seek(max(0, size_of(printed) - KEPT_OUTPUT))
            tail = printed.read(KEPT_OUTPUT).decode(errors="replace")
            if size_of(printed) > KEPT_OUTPUT:
                tail = tail.partition("\n")[2] or tail  # The first line is only the end of one.
    return Run(found, verdict(found, stopped), tail.replace(f"{home}{os.sep}", ""))


def unpack(submission: Submission, home: Path) -> None:
    for name, content in submission.files:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(as_source(content) if name.endswith(".py") else content)


def as_source(content: bytes) -> bytes:
    """Python refuses a file that Notepad saved as UTF-16 or Windows-1252; a grader need not."""
    with suppress(SyntaxError, ValueError, LookupError):
        content.decode(tokenize.detect_encoding(io.BytesIO(content).readline)[0])
        return content
    with suppress(InputError):
        return decode(content).encode()
    return content


def supervise(order: str, scratch: Path, printed: io.BufferedRandom, limits: Limits) -> Failure:
    """Run the child to its end. The fault is what to say if it has said nothing itself."""
    deadline = Deadline(limits.patience + START_UP_SECONDS)
    with tempfile.TemporaryFile(dir=scratch) as stdin:
        stdin.write(order.encode())
        stdin.seek(0)
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "gofai.course.grading.runs"],
            stdin=stdin,
            stdout=printed,
            stderr=printed,
            cwd=scratch,
            env=environment(scratch),
            start_new_session=True,
        )
    try:
        while child.poll() is None and not deadline.is_due():
            if size_of(printed) > MAX_OUTPUT:
                break
            time.sleep(0.01)
        status = child.poll()
    finally:
        stop(child)
    if size_of(printed) > MAX_OUTPUT:
        return Failure("output", f"prints without end: stopped after {MAX_OUTPUT // MB} MB")
    if status is None or (os.name == "posix" and status == -signal.SIGXCPU):
        return Failure("time", f"ran past the time limit of {limits.seconds:g} s")
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return Failure("crash", f"stopped abruptly ({how})")


def environment(scratch: Path) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    package_root = str(Path(__file__).parents[4])
    return {**inherited, **SETTINGS, "PYTHONPATH": package_root, "TMPDIR": str(scratch)}


def stop(child: subprocess.Popen[bytes]) -> None:
    """End the child, and whatever it has started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()


def size_of(stream: io.BufferedRandom) -> int:
    return os.fstat(stream.fileno()).st_size


def parse_events(data: bytes) -> list[dict[str, Any]]:
    events = []
    for line in data.splitlines():
        with suppress(ValueError, RecursionError):  # A killed child may leave half a line.
            events.append(json.loads(line))
    return [event for event in events if isinstance(event, dict)]


def verdict(events: list[dict[str, Any]], stopped: Failure) -> Failure | None:
    match events:
        case [*_, {"end": None}]:
            return None
        case [*_, {"end": [str(kind), str(text)]}] if stopped.kind != "output":
            return Failure(kind, text)
    return stopped
