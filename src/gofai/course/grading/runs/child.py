"""The process in which a submission runs.

It reads its order from standard input, and reports to the events file, a line of JSON at a time.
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
from time import monotonic, process_time, sleep
from types import ModuleType
from typing import Any, ClassVar, NoReturn

from gofai.course.grading.runs.borrowing import Watch
from gofai.course.grading.runs.confinement import Confinement
from gofai.course.grading.runs.failures import (
    DISK_FULL,
    DISK_FULL_STATUS,
    Failure,
    WrongAnswer,
    explain,
    is_own,
    place,
)

LOOK_SECONDS = 0.05
IDLE_SHARE = 0.02  # A process that uses less of a processor than this is waiting.


class Child:
    """What a trial uses to load the submission, to time it and to report."""

    current: ClassVar["Child"]

    def __init__(self, order: dict[str, Any]) -> None:
        self.order, self.home, self.main = order, Path(order["home"]), Path(order["main"])
        Path(order["register"], str(os.getpid())).touch()
        self.events = Path(order["events"]).open("a", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.ends = math.inf  # The processor time at which this lap is over.
        self.waited = 0.0  # Seconds of this lap in which the processor was not used.
        self.modules: set[str] = set()  # Those that were there before the submission.
        self.last_words: Callable[[], dict[str, object]] = dict  # An event for any end.
        self.ending = threading.RLock()
        self.confinement = Confinement(Path(order["writable"]))
        self.watch = Watch(lambda file: is_own(file, self.home), self.borrows)
        Child.current = self

    def report(self, **event: object) -> None:
        try:
            self.events.write(f"{json.dumps(event)}\n")
        except OSError as error:
            if error.errno in DISK_FULL:
                os._exit(DISK_FULL_STATUS)
            raise

    def end(self, failure: Failure | None = None) -> NoReturn:
        """Stop at once, in a way that no `except` in the submission can catch."""
        with self.ending:
            try:
                with suppress(Exception):
                    sys.stdout.flush()
                self.report(**self.last_words())
                self.report(end=failure and failure._replace(text=failure.text[:300]))
                self.confinement.end_descendants()
            finally:
                os._exit(0)

    def where(self) -> str:
        """Name the line that the submission has reached."""
        frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        return place(((frame.f_code.co_filename, line) for frame, line in frames), self.home)

    def load(
        self, name: str, *, lap: bool = True, namespace: dict[str, Any] | None = None
    ) -> dict[str, Any]:
        """Run the main file afresh under this module name. With `lap`, restart its time limit.

        `namespace` gets what the file has defined, even if it does not run to its end. A module
        has no problem to solve while it is imported, so it may try out gofai's solvers then.
        """
        if lap or not self.modules:
            self.lap()
        if not self.modules:
            self.prepare()
        for own in self.own_modules():
            del sys.modules[own.__name__]
        random.seed(0)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.main)
        source = self.order.get("source") or self.main.read_bytes()
        self.watch.paused[0] = name != "__main__"
        try:
            exec(compile(source, self.main, "exec", dont_inherit=True), vars(module))
        finally:
            self.watch.paused[0] = False
            if namespace is not None:
                namespace.update(vars(module))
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
        os.chdir(self.order["cwd"])
        sys.path.insert(0, str(self.main.parent))
        sys.argv = [str(self.main)]
        builtins.input = self.refuse_input
        if self.order["is_graded"]:
            self.watch.start()
            self.confinement.start()
        threading.Thread(target=self.keep_time, daemon=True).start()
        set_limits(AS=self.order["megabytes"] * 2**20, FSIZE=self.order["max_written"], CORE=0)
        self.report(prepared=True)

    def lap(self) -> None:
        """Give the submission its whole time limit again."""
        self.ends, self.waited = process_time() + self.order["seconds"], 0
        set_limits(CPU=math.ceil(self.ends) + 1)

    def keep_time(self) -> None:
        """End the run when it passes its limit of processor time, or is idle for too long.

        Waiting for a busy processor counts as neither.
        """
        with suppress(MemoryError):
            while (used := process_time()) <= self.ends and self.waited < self.order["patience"]:
                began = monotonic()
                sleep(LOOK_SECONDS)
                is_starved = monotonic() - began > 3 * LOOK_SECONDS
                if process_time() - used < IDLE_SHARE * LOOK_SECONDS and not is_starved:
                    self.waited += LOOK_SECONDS
            late = f"ran past the time limit of {self.order['seconds']:g} s"
            self.end(Failure("time", late + self.where()))

    def refuse_input(self, prompt: object = "") -> NoReturn:
        self.end(Failure("input", f"waits for the keyboard{self.where()}: remove input()"))

    def borrows(self, name: str) -> NoReturn:
        self.end(Failure("borrowed", f"uses {name}{self.where()}: write that part yourself"))

    def run(self, trial: Callable[..., None]) -> NoReturn:
        reserve = bytes(16 * 2**20)  # Room in which to explain that memory ran out.
        try:
            trial(self, **self.order["given"])
        except BaseException as error:
            del reserve
            self.end(explain(error, self.home))
        self.end()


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
    if Child.current.order["is_graded"]:
        Child.current.watch.check_answer(module[name])
    return module[name]
