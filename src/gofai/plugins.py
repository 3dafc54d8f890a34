"""A user's own problem, heuristic or objective, named as `path/to/file.py:name`."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.text import read_text


def is_plugin(reference: str) -> bool:
    """Whether a word on the command line points into a Python file, rather than at a built-in."""
    return ".py:" in reference or reference.endswith(".py")


def load_plugin(reference: str) -> Any:
    """Run the file, once, and return what it calls `name`."""
    path, found, name = reference.rpartition(".py:")
    if not found:
        raise InputError("say which name to use, as in file.py:name", file=reference)
    module = load_module(Path(f"{path}.py"))
    if not hasattr(module, name):
        raise InputError(f"defines nothing called {excerpt(name)}", file=f"{path}.py")
    return getattr(module, name)


def load_module(path: Path) -> ModuleType:
    """Import a file by its path. Like a script, it can import its neighbours."""
    home = path.resolve()
    name = f"gofai_plugin_{bytes(home).hex()}"
    if name not in sys.modules:
        source = read_text(path)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(home)
        sys.path.append(str(home.parent))
        try:
            with blaming_plugins(f"{path}:"):
                exec(compile(source, home, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def blaming_plugins(*references: str | None) -> Iterator[None]:
    """Report an exception in one of these plugins as bad input, at its line in the user's file."""
    paths = [f"{text.rpartition('.py:')[0]}.py" for text in references if text and is_plugin(text)]
    given = {str(Path(path).resolve()): path for path in paths}
    try:
        yield
    except (Exception, SystemExit) as error:
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        for file, line in reversed(places):
            if file in given:
                detail = error.msg if isinstance(error, SyntaxError) else str(error)
                cause = f"{type(error).__name__}: {detail[:300]}"
                raise InputError(cause, file=given[file], line=line) from None
        raise
