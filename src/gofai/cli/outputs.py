"""Checking the files that a command will write, before its work begins."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from gofai.errors import InputError
from gofai.files import check_writable


def declare(context: typer.Context, parameter: typer.CallbackParam, value: Any) -> Any:
    """Record that an option names an output, for `check_outputs`."""
    if value is not None and str(value) != "-":
        context.meta.setdefault("outputs", {})[parameter] = Path(value)
    return value


def check_outputs(context: Any) -> None:
    """Refuse an output that cannot be written, or is also an input or another output."""
    outputs: dict[Any, Path] = context.meta.get("outputs", {})
    if not outputs:
        return
    taken = {identity(file): "an input of this command" for file in inputs(context, outputs)}
    for option, path in outputs.items():
        check_writable(path, folder=option.metavar == "DIR")
        if path.exists() and not (path.is_file() or path.is_dir()):
            continue  # A device loses nothing.
        if (key := identity(path)) in taken:
            raise InputError(f"is {taken[key]}: give {option.opts[0]} another name", file=str(path))
        taken[key] = f"written by {option.opts[0]}"


def inputs(context: Any, outputs: dict[Any, Path]) -> Iterator[Path | int]:
    """Yield the files that arguments, FILE options and plugins name. 0 is standard input."""
    for parameter in context.command.params:
        given = context.params.get(parameter.name)
        if given is None or parameter in outputs:
            continue
        names_files = parameter.param_type_name == "argument" or "FILE" in str(parameter.metavar)
        for word in map(str, given if isinstance(given, list | tuple) else [given]):
            file = word.rpartition(":")[0] if ".py:" in word else word
            if word == "-" and sys.stdin is sys.__stdin__:
                yield 0
            elif (names_files or file != word) and os.path.exists(file):  # noqa: PTH110
                yield Path(file)


def identity(file: Path | int) -> object:
    """Return a key that is equal for all names of one file, whatever their links or capitals."""
    if isinstance(file, Path) and not file.exists():
        return os.path.normcase(file.resolve())
    found = os.stat(file)  # noqa: PTH116
    return found.st_dev, found.st_ino
