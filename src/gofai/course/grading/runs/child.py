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
from functools import partial
from pathlib import Path
from time import process_time, sleep
from types import ModuleType
from typing import Any, NoReturn

from gofai.course.grading.runs.failures import Failure, WrongAnswer, explain, place
from gofai.deadline import Deadline

MAX_FILE_SIZE = 64 * 2**20
LOOK_SECONDS = 0.05


class Child:
    def __init__(self, order: dict[str, Any]) -> None:
        self.order, self.home, self.main = order, Path(order["home"]), Path(order["main"])
        Path(order["register"], str(os.getpid())).touch()
        self.events = Path(order["events"]).open("a", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.deadline = Deadline()
        self.modules: set[str] = set()  # Those that were there before the submission.
        self.has_borrowed = False
        self.last_words: Callable[[], dict[str, object]] = dict  # An event for any end.
        self.ending = threading.RLock()

    def report(self, **event: object) -> None:
        self.events.write(f"{json.dumps(event)}\n")

    def end(self, failure: Failure | None = None) -> NoReturn:
        """Stop at once, in a way that no `except` in the submission can catch."""
        with self.ending:
            with suppress(Exception):
                sys.stdout.flush()
            self.report(**self.last_words())
            self.report(end=failure and failure._replace(text=failure.text[:300]))
            os._exit(0)

    def where(self) -> str:
        """The line that the submission has reached."""
        frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        return place(((frame.f_code.co_filename, line) for frame, line in frames), self.home)

    def load(
        self, name: str, *, lap: bool = True, namespace: dict[str, Any] | None = None
    ) -> dict[str, Any]:
        """Run the main file afresh under this module name, and as a rule begin a new lap.

        `namespace` gets what the file has defined, even if it does not run to its end.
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
        try:
            exec(compile(source, self.main, "exec", dont_inherit=True), vars(module))
        finally:
            if namespace is not None:
                namespace.update(vars(module))
        self.report(loaded=True)
        return vars(module)

    def own_modules(self) -> list[ModuleType]:
        """The submission's modules that are loaded."""
        new = [sys.modules[name] for name in sys.modules.keys() - self.modules]
        files = [str(getattr(module, "__dict__", {}).get("__file__")) for module in new]
        return [m for m, file in zip(new, files, strict=True) if place([(file, 0)], self.home)]

    def prepare(self) -> None:
        self.modules = set(sys.modules)
        os.chdir(self.order["cwd"])
        sys.path.insert(0, str(self.main.parent))
        sys.argv = [str(self.main)]
        builtins.input = self.refuse_input
        builtins.__import__ = partial(self.watch_import, builtins.__import__)
        threading.Thread(target=self.keep_time, daemon=True).start()
        set_limits(AS=self.order["megabytes"] * 2**20, FSIZE=MAX_FILE_SIZE, CORE=0)

    def lap(self) -> None:
        """Give the submission its whole time limit again."""
        ends = process_time() + self.order["seconds"]
        self.deadline = Deadline(self.order["patience"], stop=lambda: process_time() > ends)
        set_limits(CPU=math.ceil(ends) + 1)

    def keep_time(self) -> None:
        """A student's code does not poll a deadline, so a thread must do it."""
        with suppress(MemoryError):
            while not self.deadline.is_due():
                sleep(LOOK_SECONDS)
            late = f"ran past the time limit of {self.order['seconds']:g} s"
            self.end(Failure("time", late + self.where()))

    def refuse_input(self, prompt: object = "") -> NoReturn:
        self.end(Failure("input", f"waits for the keyboard{self.where()}: remove input()"))

    def watch_import(self, load: Callable[..., Any], name: str, *rest: Any, **named: Any) -> Any:
        """Report where the submission itself imports gofai, which can solve every assignment."""
        if name.partition(".")[0] == "gofai" and not self.has_borrowed:
            caller = sys._getframe(1)
            if at := place([(caller.f_code.co_filename, caller.f_lineno)], self.home):
                self.has_borrowed = True
                self.report(note=f"imports {name}{at}: check that the work is the student's")
        return load(name, *rest, **named)

    def run(self, trial: Callable[..., None]) -> NoReturn:
        reserve = bytes(16 * 2**20)  # Room in which to explain that memory ran out.
        try:
            trial(self, **self.order["given"])
        except BaseException as error:
            del reserve
            self.end(explain(error, self.home))
        self.end()


def set_limits(**limits: int) -> None:
    """Where the system has limits of its own, they act sooner than the grader's watch."""
    if sys.platform != "win32":
        import resource

        for name, most in limits.items():
            with suppress(ValueError, OSError):  # The system may have a lower limit, or none.
                kind = getattr(resource, f"RLIMIT_{name}")
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def defined(module: dict[str, Any], name: str) -> Any:
    if not callable(module.get(name)):
        raise WrongAnswer(f"does not define {name}")
    return module[name]
