"""The operations in a page's own worker, run by Pyodide. Only here may a page bring code."""

from collections.abc import Callable

from gofai.lab.api import answer
from gofai.lab.work import Job, Options
from gofai.plugins import carrying

FILE = "your_code.py"
OWN_CODE = Options(f"{FILE}:h", f"{FILE}:problem", f"{FILE}:objective", in_browser=True)


def respond(name: str, request: str, code: str, send: Callable[[str], object]) -> None:
    """Answer a request. `code` is what the reader has chosen to run, if anything."""
    with carrying({FILE: code}):
        answer(name, request, Job(send, OWN_CODE if code.strip() else Options(in_browser=True)))
