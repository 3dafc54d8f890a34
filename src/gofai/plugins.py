"""Loading a user's own problem, heuristic or objective, named as `path/to/file.py:name`."""

import builtins
import hashlib
import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from os.path import isfile
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from gofai.errors import InputError, blaming, excerpt
from gofai.text import clean, read_text

REFERENCE = re.compile(r"(.+\.py):\w+")
# Source code by path, used in place of the files, since a worker may not see the user's disk.
SOURCES: ContextVar[Mapping[str, str]] = ContextVar("carried")


def is_plugin(reference: str) -> bool:
    """Tell whether a word on the command line names a Python file, and not a built-in."""
    return ".py:" in reference or reference.endswith(".py")


def load_plugin(reference: str) -> Any:
    """Return the object that `file.py:name` names. The file runs again only if it was edited."""
    path, found, name = reference.rpartition(".py:")
    if not found:
        raise InputError("say which name to use, as in file.py:name", file=reference)
    module = load_module(Path(f"{path}.py"))
    if not hasattr(module, name):
        raise InputError(f"defines nothing called {excerpt(name)}", file=f"{path}.py")
    return getattr(module, name)


def load_module(path: Path, *, as_script: bool = False) -> ModuleType:
    """Import a file by its path. Like a script, it can import the modules in its folder.

    What it prints goes to standard error, since standard output is for the answer.
    """
    home = path.resolve()
    source = SOURCES.get({}).get(str(path)) or read_text(path, verbatim=True)
    name = f"gofai_plugin_{hashlib.sha256(bytes(home) + source.encode()).hexdigest()[:32]}"
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__file__=str(home), print=print_to_stderr)
        importer = partial(import_from_folder, str(home.parent))
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
        module.__name__ = "__main__" if as_script else name
        try:
            with blaming_plugins(f"{path}:"), blaming(path), on_path(str(home.parent)):
                exec(compile_source(source, home), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def on_path(folder: str) -> Iterator[None]:
    """Add a folder to the end of `sys.path`, and remove it again when the block ends."""
    is_new = folder not in sys.path
    sys.path += [folder] * is_new
    try:
        yield
    finally:
        if is_new and folder in sys.path:
            sys.path.remove(folder)


def import_from_folder(folder: str, *arguments: Any, **options: Any) -> ModuleType:
    """Run an `import` statement of a plugin, with the plugin's folder on `sys.path`."""
    with on_path(folder):
        return __import__(*arguments, **options)


def compile_source(source: str, home: Path) -> CodeType:
    """Compile Python source as it is or, if that fails, after `clean`, which may alter strings."""
    try:
        return compile(source, home, "exec")
    except (SyntaxError, ValueError):
        return compile(clean(source), home, "exec")


def print_to_stderr(*values: object, file: Any = None, **options: Any) -> None:
    """Stand in for `print` in a plugin, with standard error as the default file."""
    print(*values, file=file or sys.stderr, **options)


def sources_named(words: Iterable[str]) -> dict[str, str]:
    """Read the source of each file that one of these words names as `file.py:name`."""
    paths = {Path(found[1]) for word in words if (found := REFERENCE.fullmatch(word))}
    files = sorted(filter(isfile, paths))  # Unlike `Path.is_file`, this takes words of any length.
    return {str(path): read_text(path, verbatim=True) for path in files}


@contextmanager
def carrying(sources: Mapping[str, str]) -> Iterator[None]:
    """Load plugins from these sources, and not from the disk, inside the block."""
    token = SOURCES.set(sources)
    try:
        yield
    finally:
        SOURCES.reset(token)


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
