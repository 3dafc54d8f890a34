"""The child process, in which a submission runs.

It reads a request from standard input, and appends events to a file, as a line of JSON each.
The last event is {"end": null}, or {"end": [kind, text, traceback]} for a failure.
"""

import builtins
import json
import math
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from time import monotonic, process_time, sleep
from types import ModuleType
from typing import Any, ClassVar, NoReturn

from gofai.course.grading.runs import failures
from gofai.course.grading.runs.borrowing import SolverGuard
from gofai.course.grading.runs.confinement import Confinement
from gofai.course.grading.runs.failures import Failure, WrongAnswer, explain, is_own, place

POLL_SECONDS = 0.05
SERIES = "series"  # The name of the trial that runs several others in one process.
IDLE_SHARE = 0.02  # A process that uses less of a processor than this is waiting.


class TrialEnded(BaseException):
    """Ends one trial of a series from inside the submission's own code."""


class Child:
    """The process that runs a submission. Tests use it to load the code, time it and report."""

    current: ClassVar["Child"]

    def __init__(self, request: dict[str, Any]) -> None:
        self.request, self.home, self.main = request, Path(request["home"]), Path(request["main"])
        Path(request["register"], str(os.getpid())).touch()
        self.events = Path(request["events"]).open("a", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.ends = math.inf  # The processor time at which the time limit is reached.
        self.waited = 0.0  # Seconds spent idle since the clock was restarted.
        self.modules: set[str] = set()  # Those that were loaded before the submission.
        self.final_event: Callable[[], dict[str, object]] = dict  # Reported however it ends.
        self.ending = threading.RLock()
        self.confinement = Confinement(Path(request["writable"]))
        self.guard = SolverGuard(lambda file: is_own(file, self.home), self.refuse_solver)
        Child.current = self

    def report(self, **event: object) -> None:
        """Send an event to the grader."""
        try:
            self.events.write(f"{json.dumps(event)}\n")
        except OSError as error:
            if error.errno in failures.DISK_FULL:
                os._exit(failures.DISK_FULL_STATUS)
            raise

    def end(self, failure: Failure | None = None) -> NoReturn:
        """Stop at once, in a way that no `except` in the submission can catch."""
        with self.ending:
            try:
                with suppress(Exception):
                    sys.stdout.flush()
                self.report(**self.final_event())
                self.report(end=failure and failure._replace(text=failure.text[:300]))
                self.confinement.end_descendants()
            finally:
                os._exit(0)

    def where(self) -> str:
        """Name the line that the submission has reached."""
        frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        return place(((frame.f_code.co_filename, line) for frame, line in frames), self.home)

    def load(self, name: str, *, new_time_limit: bool = True) -> dict[str, Any]:
        """Run the main file afresh under this module name, and return its globals.

        A module has no problem to solve while it is imported, so it may call gofai's solvers then.
        """
        if new_time_limit or not self.modules:
            self.restart_clock()
        if not self.modules:
            self.prepare()
        for own in self.own_modules():
            del sys.modules[own.__name__]
        random.seed(0)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.main)
        source = self.request.get("source") or self.main.read_bytes()
        self.guard.paused[0] = name != "__main__"
        try:
            exec(compile(source, self.main, "exec", dont_inherit=True), vars(module))
        finally:
            self.guard.paused[0] = False
        self.report(loaded=True)
        return vars(module)

    def own_modules(self) -> list[ModuleType]:
        """List the submission's modules that are loaded."""
        new = [sys.modules[name] for name in sys.modules.keys() - self.modules]
        files = [str(getattr(module, "__dict__", {}).get("__file__")) for module in new]
        return [m for m, file in zip(new, files, strict=True) if is_own(file, self.home)]

    def prepare(self) -> None:
        """Put the limits and the guards in place. Any failure from now on is the submission's."""
        self.modules = set(sys.modules)
        os.chdir(self.request["cwd"])
        sys.path.insert(0, str(self.main.parent))
        sys.argv = [str(self.main)]
        builtins.input = self.refuse_input
        if self.request["is_graded"]:
            self.guard.start()
            self.confinement.start()
        threading.Thread(target=self.enforce_time_limit, daemon=True).start()
        set_limits(AS=self.request["megabytes"] * 2**20, FSIZE=self.request["max_written"], CORE=0)
        self.report(prepared=True)

    def restart_clock(self) -> None:
        """Give the submission its whole time limit again."""
        self.ends, self.waited = process_time() + self.request["seconds"], 0
        set_limits(CPU=math.ceil(self.ends) + 1)

    def enforce_time_limit(self) -> None:
        """End the run when it passes its limit of processor time, or is idle for too long.

        Waiting for a busy processor counts as neither.
        """
        with suppress(MemoryError):
            max_idle = self.request["idle_seconds"]
            while (used := process_time()) <= self.ends and self.waited < max_idle:
                began = monotonic()
                sleep(POLL_SECONDS)
                is_starved = monotonic() - began > 3 * POLL_SECONDS
                if process_time() - used < IDLE_SHARE * POLL_SECONDS and not is_starved:
                    self.waited += POLL_SECONDS
            late = f"ran past the time limit of {self.request['seconds']:g} s"
            self.end(Failure("time", late + self.where()))

    def refuse_input(self, prompt: object = "") -> NoReturn:
        """Stand in for `input`, and end the run with a failure that says to remove the call."""
        self.end(Failure("input", f"waits for the keyboard{self.where()}: remove input()"))

    def refuse_solver(self, name: str) -> NoReturn:
        """End the run with a failure, because the submission used this solver of gofai's."""
        self.end(Failure("borrowed", f"uses {name}{self.where()}: write that part yourself"))

    def run(self) -> NoReturn:
        """Run the requested trial, report how it ended, and exit."""
        name = self.request["trial"]
        trial = Child.run_series if name == SERIES else trial_named(name)
        reserve = bytes(16 * 2**20)  # Freed to make room for explaining that memory ran out.
        try:
            trial(self, **self.request["given"])
        except BaseException as error:
            del reserve
            self.end(explain(error, self.home))
        self.end()

    def run_series(self, trials: list[tuple[str, dict[str, Any]]]) -> None:
        """Run several trials in turn, since starting a process costs more than most trials do."""
        for trial, given in [(trial_named(name), given) for name, given in trials]:
            with suppress(TrialEnded):
                trial(self, **given)
            self.report(trial_ended=True)

    def end_trial(self) -> NoReturn:
        """End the current trial without a failure, and the process too unless this is a series."""
        if self.request["trial"] == SERIES:
            raise TrialEnded
        self.end()


def trial_named(name: str) -> Any:
    """Import a function of the `trials` package, named as "module:function"."""
    return resolve_name(f"gofai.course.grading.trials.{name}")


def set_limits(**limits: int) -> None:
    """Set the system's own limits where it has them. They act sooner than the grader's checks."""
    if sys.platform != "win32":
        import resource

        for name, most in limits.items():
            with suppress(ValueError, OSError):  # The system may have a lower limit, or none.
                kind = getattr(resource, f"RLIMIT_{name}")
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def defined(module: dict[str, Any], name: str) -> Any:
    """Return the function or class that the submission must define under this name."""
    if not callable(module.get(name)):
        raise WrongAnswer(f"does not define {name}")
    if Child.current.request["is_graded"]:
        Child.current.guard.check_answer(module[name])
    return module[name]
