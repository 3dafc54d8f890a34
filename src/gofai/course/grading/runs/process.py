"""The grader's end of a run: it starts the child, watches it, and collects what it reports."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped]

import gofai
from gofai.course.grading.downloads.folders import MB
from gofai.course.grading.downloads.sources import runnable, text_of
from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.runs.failures import Failure
from gofai.course.grading.runs.scratch import REGISTER, family_of, scratch_folder, stop
from gofai.deadline import Deadline

MAX_OUTPUT = 16 * MB
KEPT_OUTPUT = 1500  # Bytes, from the end.
START_UP_SECONDS = 20
START_UP_CPU = 3
LOOK_SECONDS = 0.2

# The child sees no other variables, so it cannot print a grader's secrets by accident.
INHERITED = (
    *("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX"),
    *("SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT", "APPDATA", "LOCALAPPDATA", "USERPROFILE"),
    *("USER", "USERNAME"),
)
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
}


@dataclass(frozen=True)
class Limits:
    """For each problem. Processor time is what counts, so a busy machine gives the same grades."""

    seconds: float = 10
    megabytes: int = 1024
    folder: str | None = field(default=None, compare=False)  # A `shared_folder` to run in.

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

    def failure_or(self, otherwise: str) -> str:
        """Why an answer is missing."""
        return self.failure.text if self.failure else otherwise


def run(
    submission: Submission, trial: str, limits: Limits, /, *, laps: int = 1, **given: object
) -> Run:
    """Put a submission through one of the `trials`, with these arguments.

    A trial of several `laps` has the whole time limit for each.
    """
    if submission.main is None:
        return Run([], Failure("missing", submission.lacking))
    with scratch_folder(limits.folder) as scratch:
        home = scratch / "work"
        try:
            for name, content in submission.files:
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (home / name).write_bytes(runnable(content) if name.endswith(".py") else content)
        except OSError as error:
            return Run([], Failure("missing", f"its files cannot be unpacked: {error.strerror}"))
        main = home / submission.main
        order = {"trial": trial, "given": given, "home": home, "main": main, "cwd": main.parent}
        return run_order(order, scratch, limits, laps=laps)


def run_order(
    order: dict[str, Any], scratch: Path, limits: Limits, *, laps: int = 1, kept: int = KEPT_OUTPUT
) -> Run:
    """Run a file where it lies, and keep the end of what it prints."""
    events, output = scratch / "events", scratch / "output"
    register = Path(limits.folder, REGISTER) if limits.folder else scratch
    places = {"events": events, "register": register}
    order = {**places, **vars(limits), "patience": limits.patience, **order}
    (scratch / "order").write_text(json.dumps(order, default=str), encoding="utf-8")
    # These stay open here, so they can be read even if the submission deletes them.
    with events.open("w+b") as reported, output.open("w+b") as printed:
        stopped = supervise(scratch, register, printed, limits, laps)
        found = parse_events(reported.read())
        printed.seek(max(0, size_of(printed) - kept))
        tail = printed.read(kept)
        if size_of(printed) > kept:
            tail = tail.partition(b"\n")[2] or tail  # The first line is only the end of one.
    shown = text_of(tail).replace("\r\n", "\n").replace(f"{order['home']}{os.sep}", "")
    return Run(found, verdict(found, stopped), shown)


def supervise(
    scratch: Path, register: Path, printed: io.BufferedRandom, limits: Limits, laps: int
) -> Failure:
    """Run the child to its end. The failure is what to say if it has said nothing itself.

    The child keeps its own limits, and can name the line. These are for when it cannot.
    """
    deadline = Deadline(laps * limits.patience + START_UP_SECONDS)
    late = Failure("time", f"ran past the time limit of {limits.seconds:g} s")
    with (scratch / "order").open("rb") as stdin:
        child = psutil.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=stdin,
            stdout=printed,
            stderr=printed,
            cwd=scratch,
            env=environment(scratch),
            start_new_session=True,  # Ctrl-C is for the grader, and is not the student's crash.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    family = {child}
    try:
        while (status := waited(child)) is None and size_of(printed) <= MAX_OUTPUT:
            family |= family_of(child)
            seconds, megabytes = usage(family)
            if megabytes > limits.megabytes:
                return Failure("memory", "ran out of memory")
            seconds = min(seconds, deadline.elapsed)  # Wine gives the grader's as the child's.
            if deadline.is_due() or seconds > laps * limits.seconds + START_UP_CPU:
                return late
    finally:
        stop(child.pid, family | family_of(child))
        child.wait()
        for process in family:
            (register / str(process.pid)).unlink(missing_ok=True)
    if status is None or size_of(printed) > MAX_OUTPUT:
        return Failure("output", f"prints without end: stopped after {MAX_OUTPUT // MB} MB")
    if sys.platform != "win32" and status == -signal.SIGXCPU:
        return late
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return Failure("crash", f"stopped abruptly ({how})")


def waited(child: psutil.Popen) -> int | None:
    """The child's exit status, if it ends soon."""
    with suppress(psutil.TimeoutExpired):
        return int(child.wait(LOOK_SECONDS))
    return None


def usage(family: set[psutil.Process]) -> tuple[float, float]:
    """Processor seconds and megabytes. On Windows, a venv's Python runs the real one as a child."""
    seconds = megabytes = 0.0
    for process in family:
        with suppress(psutil.Error, OSError):
            seconds += sum(process.cpu_times()[:2])
            megabytes += process.memory_info().rss / MB
    return seconds, megabytes


def environment(scratch: Path) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    temporary = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(scratch))
    library = {"PYTHONPATH": str(Path(gofai.__file__).parents[1])}
    return inherited | SETTINGS | temporary | library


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
        case [*_, {"end": [str(kind), str(text), str(traceback)]}] if stopped.kind != "output":
            return Failure(kind, text, traceback)
    return stopped
