"""The process in which a submission runs.

It reads its order from standard input, and reports to the events file, a line of JSON at a time.
The last event is {"end": null}, or {"end": [kind, text]} for a fault.
"""

import builtins
import json
import math
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import process_time
from types import ModuleType
from typing import Any, NoReturn

from gofai.course.grading.runs.failures import Failure, WrongAnswer, explain, place

MAX_FILE_SIZE = 64 * 2**20


class Child:
    def __init__(self, order: dict[str, Any]) -> None:
        self.order, self.home, self.main = order, Path(order["home"]), Path(order["main"])
        self.events = Path(order["events"]).open("a", buffering=1)  # noqa: SIM115
        self.has_borrowed = False

    def report(self, **event: object) -> None:
        self.events.write(f"{json.dumps(event)}\n")

    def end(self, fault: Failure | None = None) -> NoReturn:
        """Stop at once, in a way that no `except` in the submission can catch."""
        with suppress(Exception):
            sys.stdout.flush()
        self.report(end=fault and [fault.kind, fault.text[:300]])
        os._exit(0)

    def where(self) -> str:
        """The line that the submission has reached."""
        frames = traceback.walk_stack(sys._getframe())
        return place(((frame.f_code.co_filename, line) for frame, line in frames), self.home)

    def load(self, name: str) -> dict[str, Any]:
        """Start the limits, and run the main file under this module name."""
        os.chdir(self.main.parent)
        sys.path.insert(0, str(self.main.parent))
        sys.argv = [str(self.main)]
        builtins.input = self.refuse_input
        builtins.__import__ = partial(self.watch_import, builtins.__import__)
        random.seed(0)
        self.limit()
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.main)
        exec(compile(self.main.read_bytes(), self.main, "exec", dont_inherit=True), vars(module))
        self.report(loaded=True)
        return vars(module)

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

    def limit(self) -> None:
        """The timers can name the line that was running. The system's limits back them up."""
        if sys.platform == "win32":
            return
        import resource

        seconds, patience = self.order["seconds"], self.order["patience"]
        late = f"ran past the time limit of {seconds:g} s"
        for number in signal.SIGPROF, signal.SIGALRM:
            signal.signal(number, lambda *_: self.end(Failure("time", late + self.where())))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, patience)
        for kind, most in {
            resource.RLIMIT_CPU: math.ceil(process_time() + seconds) + 1,
            resource.RLIMIT_AS: self.order["megabytes"] * 2**20,
            resource.RLIMIT_FSIZE: MAX_FILE_SIZE,
            resource.RLIMIT_CORE: 0,
        }.items():
            with suppress(ValueError, OSError):  # The system may have a lower limit, or none.
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))

    def run(self, trial: Callable[..., None]) -> NoReturn:
        reserve = bytes(16 * 2**20)  # Room in which to explain that memory ran out.
        try:
            trial(self, **self.order["given"])
        except BaseException as error:
            del reserve
            with suppress(Exception):
                sys.stdout.flush()
                self.print_own_frames(error)
            self.end(explain(error, self.home))
        self.end()

    def print_own_frames(self, error: BaseException) -> None:
        """The traceback, for the student's feedback, without the grader's part of it."""
        shown = traceback.TracebackException.from_exception(error)
        shown.stack[:] = [f for f in shown.stack if Path(f.filename).is_relative_to(self.home)]
        if shown.stack or isinstance(error, SyntaxError):
            print(*shown.format(chain=False), sep="", end="", file=sys.stderr)


def defined(module: dict[str, Any], name: str) -> Any:
    if not callable(module.get(name)):
        raise WrongAnswer(f"does not define {name}")
    return module[name]
