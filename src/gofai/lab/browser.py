"""The operations in a page's own worker, run by Pyodide. Only here may a page bring code."""

import sys
from collections.abc import Callable

from gofai.lab.api import answer
from gofai.lab.work import Job, Options
from gofai.plugins import carrying

# The reasoner recovers when Python's stack runs out, but a worker's own stack would run out first,
# and that is fatal. The reader's code, on pages that do not reason, keeps the usual depth.
REASONING_DEPTH = 400
FILE = "your_code.py"
OWN_CODE = Options(f"{FILE}:h", f"{FILE}:problem", f"{FILE}:objective", in_browser=True)


def respond(name: str, request: str, code: str, send: Callable[[str], object]) -> None:
    """Answer a request. `code` is what the reader has chosen to run, if anything."""
    options, usual = OWN_CODE if code.strip() else Options(in_browser=True), sys.getrecursionlimit()
    sys.setrecursionlimit(usual if options is OWN_CODE else REASONING_DEPTH)
    try:
        with carrying({FILE: code}):
            answer(name, request, Job(send, options))
    finally:
        sys.setrecursionlimit(usual)
