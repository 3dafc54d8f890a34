"""A student's code as text, from a file in any usual encoding or from a notebook."""

import ast
import re
import sys
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from gofai.errors import InputError, listening
from gofai.text import decode, parse_json, validated

CODING = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding)[:=]")
IMPORT = re.compile(
    r"(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., \t]+))", re.MULTILINE
)
NOT_PYTHON = re.compile(
    r"^([ \t]*)(?:(?:(?:\w+ *= *)?[!%?]|(?:pip|conda|cd|ls) +(?![ =(,]))(?:.*\\\n)*.*|[\w.]+\?+)$",
    re.MULTILINE,
)
FUTURE = re.compile(r"^from __future__ import [\w, ]+$", re.MULTILINE)
# Modules that Colab or Jupyter provides are replaced by mocks.
HOST_MODULES = "google", "google.colab", "IPython", "IPython.display"
MOCK_HOST = f"""import sys, unittest.mock
get_ipython = unittest.mock.MagicMock()
sys.modules.update(dict.fromkeys({HOST_MODULES}, get_ipython))
"""
CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
PYTHON_MAGICS = ("time", "timeit", "capture", "prun")


def text_of(content: bytes) -> str:
    """Decode a file. In an unknown code page, the letters beyond ASCII become question marks."""
    if content.isascii() and b"\0" not in content:
        return content.decode()
    with listening(lambda warning: None):
        for attempt in content, re.sub(rb"[^\t\n\r -~]", b"?", content):
            with suppress(InputError):
                return decode(attempt)
    return ""


def parsed(source: str | bytes) -> ast.Module | None:
    """Parse Python source without warnings. Return None if that fails."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def as_utf8(content: bytes) -> bytes:
    """Re-encode source from UTF-16 or Windows-1252, which Python would refuse, as UTF-8."""
    is_ascii = content.isascii() and b"\0" not in content
    if is_ascii or (re.search(rb"\A(.*\n)?.*#.*coding[:=]", content) and parsed(content)):
        return content
    return CODING.sub(r"\1 ", text_of(content)).encode(errors="replace")


def imports(source: str) -> set[str]:
    """Find the names in import statements, by a pattern since the source may not parse."""
    return {name for line in IMPORT.findall(source) for name in re.findall(r"\w+", "".join(line))}


def own_imports(source: str) -> set[str]:
    """Find the imported names that are not modules of the standard library."""
    return imports(source) - sys.stdlib_module_names


def imported_files(first: str, sources: Mapping[str, str]) -> list[str]:
    """List a file and the Python files that it imports, directly or not."""
    found = [first]
    for path in found:
        names = imports(sources[path])
        for other in map(PurePosixPath, sources):
            module = other.parent.name if other.stem == "__init__" else other.stem
            if other.suffix == ".py" and module in names and str(other) not in found:
                found.append(str(other))
    return found


@dataclass
class Cell:
    cell_type: str
    source: str | list[str] = ""


@dataclass
class Notebook:
    cells: list[Cell]


def notebook_files(path: str, content: bytes) -> dict[str, str]:
    """Join a notebook's code cells into one program, and add the files that %%writefile makes.

    What only IPython understands is left out.
    """
    files = {path: "display = print\n"}
    for number, cell in enumerate(validated(Notebook, parse_json(text_of(content))).cells, 1):
        code, target = "".join(cell.source), path
        if cell.cell_type != "code":
            continue
        if magic := CELL_MAGIC.match(code):
            code, named = code[magic.end() :], re.search(r"\w+\.\w+\s*$", magic[2])
            if magic[1] in ("writefile", "file") and named:
                target = str(PurePosixPath(path).with_name(named[0].strip()))
                files[target] = (files.get(target, "") if " -a" in magic[2] else "") + f"{code}\n"
            if magic[1] not in PYTHON_MAGICS:
                continue
        python = code if parsed(code) else NOT_PYTHON.sub(r"\1pass", code)
        files[target] += f"# Cell {number}\n{python}\n"
    program = files[path]
    if re.search(r"google\.colab|IPython|get_ipython", program):
        program = MOCK_HOST + program
    return files | {path: "\n".join([*FUTURE.findall(program), FUTURE.sub("", program)])}
