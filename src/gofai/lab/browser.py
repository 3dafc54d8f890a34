"""Run the operations under Pyodide, in a web worker. Only here can a page supply Python code."""

import io
import sys
from collections.abc import Callable
from typing import NoReturn

from gofai.lab import own_code
from gofai.lab.api import answer
from gofai.lab.work import Job, Options, Query, operation
from gofai.plugins import carrying

# Inference recovers from a RecursionError, but at Python's usual limit the worker's own stack would
# overflow first, which is fatal. A user's code runs on pages without inference, at the usual limit.
REASONING_DEPTH = 400


class NoKeyboard(io.StringIO):
    """Standard input for the user's code. Reading from it says why that cannot work."""

    def read(self, *_: object) -> NoReturn:
        """Raise `EOFError`, since `input()` cannot work in a web worker."""
        raise EOFError("this page has no keyboard for input(): write the value in the code")

    readline = read


@operation("code/load")
def load_code(query: Query, job: Job) -> list[str]:
    """Run the user's code, and list the names that it defines."""
    job.progress("Running your code")
    return list(own_code.load(job.options.code)) if job.options.code else []


def respond(name: str, request: str, code: str, send: Callable[[str], object]) -> None:
    """Answer a request. `code` is the code that the user has chosen to run, if any."""
    usual_depth, usual_input = sys.getrecursionlimit(), sys.stdin
    sys.setrecursionlimit(usual_depth if code else REASONING_DEPTH)
    sys.stdin = NoKeyboard()
    try:
        with carrying({own_code.FILE: code}):
            answer(name, request, Job(send, Options(code=code, in_browser=True)))
    finally:
        sys.setrecursionlimit(usual_depth)
        sys.stdin = usual_input
