"""The code that a user writes in the page's editor, on an exported site.

It is loaded as a plugin called your_code.py, so that its errors have line numbers.
"""

import ast
import io
import random
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from gofai.errors import InputError, warn
from gofai.plugins import load_module

FILE = "your_code.py"
WANTED = {"h": "`def h(state)`", "problem": "`problem = ...`", "objective": "`def objective(maze)`"}
SUCCESSOR_METHODS = "successors", "actions", "getSuccessors"


def load(code: str) -> dict[str, Any]:
    """Run the code, unless this worker has already, and return its top-level names.

    `random` is seeded before and after, so that a link gives everyone the same result.
    """
    random.seed(0)
    names = vars(load_module(Path(FILE), as_script=defines_under_if(code)))
    random.seed(0)
    return names


def defines_under_if(code: str) -> bool:
    """Tell whether a block such as `if __name__ == "__main__":` defines what a page looks for."""
    with suppress(SyntaxError, ValueError):  # Loading the code reports these.
        blocks = [part for part in ast.parse(code).body if isinstance(part, ast.If)]
        nodes = [node for block in blocks for node in ast.walk(block)]
        names = [n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)]
        names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        return any(name in names for name in WANTED)
    return False


def load_quietly(code: str) -> dict[str, Any]:
    """Load the code with its output hidden, since the Run button has already shown that."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return load(code)


def reference_to(name: str, code: str) -> str:
    """Return "your_code.py:NAME". If the code lacks that name, raise an error with advice."""
    names = load_quietly(code)
    unused = "" if "problem" in names or name == "objective" else problem_class(names)
    advice = f"to search {unused}, add the line `problem = {unused}(...)`"
    if name not in names:
        lacks_both = name != "objective" and not names.keys() & {"h", "problem"}
        wanted = f"{WANTED['h']} or {WANTED['problem']}" if lacks_both else WANTED[name]
        raise InputError(advice if unused else f"there is no {wanted} at the top level", file=FILE)
    if unused:
        warn(f"your h is tried on the page's problem: {advice}")
    return f"{FILE}:{name}"


def problem_class(names: dict[str, Any]) -> str:
    """Return the name of the code's last class that looks like a search problem, or ""."""
    classes = [
        name
        for name, value in names.items()
        if isinstance(value, type) and value.__module__ == names["__name__"]
        if any(hasattr(value, method) for method in SUCCESSOR_METHODS)
    ]
    return classes[-1] if classes else ""
