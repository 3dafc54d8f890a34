"""The grader's side of a run: it starts the child process, watches it, and collects its events."""

import errno
import io
import json
import os
import shutil
import signal
import site
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped]

import gofai
from gofai.course.grading.downloads.sources import as_utf8, text_of
from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.runs.child import IDLE_SHARE, POLL_SECONDS
from gofai.course.grading.runs.failures import DISK_FULL_STATUS, Failure, GraderError, WrongAnswer
from gofai.course.grading.runs.scratch import (
    REGISTER,
    disk_usage,
    kill_tree,
    scratch_folder,
    tree_of,
)

MB = 2**20
MAX_OUTPUT = 16 * MB
MAX_WRITTEN = 64 * MB  # In all the files of a run together.
MAX_NEW_FILES = 10_000
KEPT_OUTPUT = 1500  # Bytes, from the end.
START_UP_SECONDS = 20
START_UP_CPU = 3
RETRY_SECONDS = 1  # Time for the grader to stop and remove another run that has filled the disk.
BAD_NAME = errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL, errno.EILSEQ

# The child sees no other variables, so it cannot print a grader's secrets by accident.
INHERITED = (
    *("PATH", "LANG", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "USER", "USERNAME"),
    *("SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT"),
)
PRIVATE_FOLDERS = {
    "home": ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
    "tmp": ("TMPDIR", "TEMP", "TMP"),
    "matplotlib": ("MPLCONFIGDIR",),
}
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # Or each thread reserves 64 MB of the memory limit.
    "MPLBACKEND": "Agg",
}


@dataclass(frozen=True)
class Limits:
    """The limits for each problem. They count processor time, so a busy machine changes nothing."""

    seconds: float = 10
    megabytes: int = 1024
    folder: str | None = field(default=None, compare=False)  # A `shared_folder` to run in.

    @property
    def idle_seconds(self) -> float:
        """The seconds for which a submission may wait without using the processor."""
        return 3 * self.seconds + 5


@dataclass(frozen=True)
class Run:
    """The events that a child reported. The submission can forge them, so a rubric checks them."""

    events: list[dict[str, Any]]
    failure: Failure | None
    output: str = ""

    def all(self, key: str) -> list[Any]:
        """List the values of this key in all the events."""
        return [event[key] for event in self.events if key in event]

    def last(self, key: str) -> Any:
        """Return the last value of this key, or None."""
        return [None, *self.all(key)][-1]

    def answer(self, key: str) -> Any:
        """Return the last value of this key, or raise `WrongAnswer` if the run failed."""
        if self.failure:
            raise WrongAnswer(self.failure.text)
        return self.last(key)

    @property
    def timed_out(self) -> bool:
        return self.failure is not None and self.failure.kind == "time"

    def failure_or(self, otherwise: str) -> str:
        """Return the text of the run's failure, or `otherwise` if it had none."""
        return self.failure.text if self.failure else otherwise


def run(
    submission: Submission, trial: str, limits: Limits, /, *, timed_parts: int = 1, **given: object
) -> Run:
    """Run one of the `trials` on a submission, with the `given` arguments.

    Each of a trial's `timed_parts` gets the whole time limit. If the machine fails twice, this
    raises `GraderError` or `OSError`.
    """
    if submission.main is None:
        return Run([], Failure("missing", submission.lacking))

    def attempt(main: str) -> Run:
        """Unpack the submission in a temporary folder, and run the trial with this main file."""
        with scratch_folder(limits.folder) as scratch:
            home = scratch / "own" / "work"
            if main not in unpack(submission, home):
                return Run([], Failure("missing", f"{main} is not a name that a file can have"))
            if any(b"matplotlib" in content for _, content in submission.files):
                copy_font_list(scratch / "own" / "matplotlib")
            places = {"home": home, "main": home / main, "cwd": (home / main).parent}
            request = {"trial": trial, "given": given, "is_graded": True}
            return run_request(request | places, scratch, limits, timed_parts=timed_parts)

    try:
        return attempt(submission.main)
    except (GraderError, OSError):
        time.sleep(RETRY_SECONDS)
        return attempt(submission.main)


def unpack(submission: Submission, folder: Path) -> set[str]:
    """Write a submission's files, and return the names that the file system has accepted."""
    written = set()
    for name, content in submission.files:
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(as_utf8(content) if name.endswith(".py") else content)
            written.add(name)
        except OSError as error:
            if error.errno not in BAD_NAME:
                raise
    return written


def copy_font_list(folder: Path) -> None:
    """Copy matplotlib's font cache to a run's folder, which saves a long search for fonts."""
    import matplotlib.font_manager

    folder.mkdir()
    for path in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
        shutil.copy(path, folder)


def run_request(
    request: dict[str, Any],
    scratch: Path,
    limits: Limits,
    *,
    timed_parts: int = 1,
    kept: int = KEPT_OUTPUT,
) -> Run:
    """Run a trial in a child process. Return its events, failure and last `kept` bytes printed."""
    events, output = scratch / "events", scratch / "output"
    register = Path(limits.folder, REGISTER) if limits.folder else scratch
    request = {
        "events": events,
        "register": register,
        "writable": scratch / "own",
        "idle_seconds": limits.idle_seconds,
        "max_written": MAX_WRITTEN,
        **vars(limits),
        "is_graded": False,
        **request,
    }
    (scratch / "request").write_text(json.dumps(request, default=str), encoding="utf-8")
    for name in PRIVATE_FOLDERS:
        (scratch / "own" / name).mkdir(parents=True, exist_ok=True)
    # These stay open here, so they can be read even if the submission deletes them.
    with events.open("w+b") as reported, output.open("w+b") as printed:
        stopped = supervise(scratch, register, printed, limits, timed_parts)
        found = parse_events(reported.read())
        printed.seek(max(0, size_of(printed) - kept))
        tail = printed.read(kept)
        if size_of(printed) > kept:
            tail = tail.partition(b"\n")[2] or tail  # The first line is only the end of one.
    shown = text_of(tail).replace("\r\n", "\n").replace(f"{request['home']}{os.sep}", "")
    failure = final_failure(found, stopped)
    if failure and failure.kind in ("disk", "killed"):
        raise GraderError(failure.text)
    if failure and {"prepared": True} not in found:
        cause = shown.strip().rpartition("\n")[2] or failure.text
        raise GraderError(f"its process failed before the submission was loaded: {cause}")
    return Run(found, failure, shown)


def supervise(
    scratch: Path, register: Path, printed: io.BufferedRandom, limits: Limits, timed_parts: int
) -> Failure:
    """Run the child to its end. Return the failure to report if it reports no end itself.

    The child enforces its own limits, and can name the line. These checks are the fallback.
    """
    late = Failure("time", f"ran past the time limit of {limits.seconds:g} s")
    began, unpacked = time.monotonic(), disk_usage(scratch / "own")
    with (scratch / "request").open("rb") as stdin:
        child = psutil.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=stdin,
            stdout=printed,
            stderr=printed,
            cwd=scratch,
            env=environment(scratch / "own"),
            start_new_session=True,  # Ctrl-C is for the grader, and is not the student's crash.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    processes, used, idle = {child}, 0.0, 0.0
    try:
        for poll in count(1):
            status = exit_status(child)
            if excess := output_excess(printed, disk_usage(scratch / "own", processes), unpacked):
                return Failure("output", excess)
            if status is not None:
                break
            if poll % 4 == 0:  # Finding the descendants is slow.
                processes |= tree_of(child)
            seconds, megabytes = usage(processes)
            if megabytes > limits.megabytes:
                return Failure("memory", "ran out of memory")
            if seconds - used < IDLE_SHARE * POLL_SECONDS and not is_runnable(child):
                idle += POLL_SECONDS
            used = seconds
            seconds = min(seconds, time.monotonic() - began)  # Wine adds the grader's own.
            is_stuck = idle > timed_parts * limits.idle_seconds + START_UP_SECONDS
            if is_stuck or seconds > timed_parts * limits.seconds + START_UP_CPU:
                return late
    finally:
        kill_tree(child.pid, processes | tree_of(child))
        child.wait()
        for process in processes:
            (register / str(process.pid)).unlink(missing_ok=True)
    is_late = sys.platform != "win32" and status == -signal.SIGXCPU
    return late if is_late else exit_failure(status or 0)


def output_excess(printed: io.BufferedRandom, now: tuple[int, int], before: tuple[int, int]) -> str:
    """Name the limit on output that is exceeded, given the files and bytes now and before."""
    if size_of(printed) > MAX_OUTPUT:
        return f"prints without end: stopped after {MAX_OUTPUT // MB} MB"
    if now[0] - before[0] > MAX_NEW_FILES:
        return f"writes without end: stopped after {MAX_NEW_FILES:,} files"
    if now[1] - before[1] >= MAX_WRITTEN:
        return f"writes without end: stopped after {MAX_WRITTEN // MB} MB"
    return ""


def exit_failure(status: int) -> Failure:
    """Explain an exit status. A submission cannot signal itself, so a kill came from outside."""
    if status == DISK_FULL_STATUS:
        return Failure("disk", "the disk is full")
    if sys.platform != "win32" and -status in (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP):
        return Failure("killed", "its process was killed: the machine may be out of memory")
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return Failure("crash", f"stopped abruptly ({how})")


def exit_status(child: psutil.Popen) -> int | None:
    """Return the child's exit status, if it ends soon."""
    with suppress(psutil.TimeoutExpired):
        return int(child.wait(POLL_SECONDS))
    return None


def is_runnable(child: psutil.Popen) -> bool:
    """Tell whether the child is only waiting for a processor, which Linux alone shows."""
    with suppress(psutil.Error):
        return sys.platform == "linux" and bool(child.status() == psutil.STATUS_RUNNING)
    return False


def usage(processes: set[psutil.Process]) -> tuple[float, float]:
    """Add up the processor seconds and the megabytes of these processes."""
    seconds = megabytes = 0.0
    for process in processes:
        with suppress(psutil.Error, OSError):
            seconds += sum(process.cpu_times()[:2])
            megabytes += process.memory_info().rss / MB
    return seconds, megabytes


def environment(own: Path) -> dict[str, str]:
    """Give the child private home and temporary folders, and the grader's installed packages."""
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    private = {name: str(own / each) for each, names in PRIVATE_FOLDERS.items() for name in names}
    library = str(Path(gofai.__file__).parents[1])
    packages = {"PYTHONPATH": library, "PYTHONUSERBASE": site.getuserbase()}
    return inherited | SETTINGS | private | packages


def size_of(stream: io.BufferedRandom) -> int:
    return os.fstat(stream.fileno()).st_size


def parse_events(data: bytes) -> list[dict[str, Any]]:
    """Parse the child's events, one JSON object a line. Skip any other line."""
    events = []
    for line in data.splitlines():
        with suppress(ValueError, RecursionError):  # A killed child may leave half a line.
            events.append(json.loads(line))
    return [event for event in events if isinstance(event, dict)]


def final_failure(events: list[dict[str, Any]], stopped: Failure) -> Failure | None:
    """Choose between the end that the child reported and the one that the grader saw."""
    for event in events:
        match event:
            case {"end": ["borrowed", str(text), _]}:  # Even in a process that it started.
                return Failure("borrowed", text)
    if stopped.kind != "output":
        match events:
            case [*_, {"end": None}]:
                return None
            case [*_, {"end": [str(kind), str(text), str(traceback)]}]:
                return Failure(kind, text, traceback)
    return stopped
