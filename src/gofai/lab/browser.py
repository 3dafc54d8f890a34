"""The operations in a page's own worker, run by Pyodide. Only here may a page bring code."""

import io
import sys
from collections.abc import Callable
from typing import NoReturn

from gofai.lab import own_code
from gofai.lab.api import answer
from gofai.lab.work import Job, Options, Query, operation
from gofai.plugins import carrying

# The reasoner recovers when Python's stack runs out, but a worker's own stack would run out first,
# and that is fatal. The reader's code, on pages that do not reason, keeps the usual depth.
REASONING_DEPTH = 400


class NoKeyboard(io.StringIO):
    """Standard input for the reader's code. Reading from it says why that cannot work."""

    def read(self, *_: object) -> NoReturn:
        raise EOFError("this page has no keyboard for input(): write the value in the code")

    readline = read


@operation("code/load")
def load_code(query: Query, job: Job) -> list[str]:
    """Run the reader's code, and list the names that it defines."""
    job.progress("Running your code")
    return list(own_code.load(job.options.code)) if job.options.code else []


def respond(name: str, request: str, code: str, send: Callable[[str], object]) -> None:
    """Answer a request. `code` is what the reader has chosen to run, if anything."""
    usual_depth, usual_input = sys.getrecursionlimit(), sys.stdin
    sys.setrecursionlimit(usual_depth if code else REASONING_DEPTH)
    sys.stdin = NoKeyboard()
    try:
        with carrying({own_code.FILE: code}):
            answer(name, request, Job(send, Options(code=code, in_browser=True)))
    finally:
        sys.setrecursionlimit(usual_depth)
        sys.stdin = usual_input
