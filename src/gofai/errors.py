"""The one exception for bad input. Every other outcome, failure included, is a value."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input, with its cause and as much of its place as is known.

    >>> print(InputError("a jump cannot be negative", file="maze.txt", line=2, column=3))
    maze.txt, line 2, column 3: a jump cannot be negative
    """

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        parts = [
            self.file,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        ]
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause


@contextmanager
def blaming(file: object) -> Iterator[None]:
    """Name the file in any InputError that names none, so that parsers need only know text."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(file)
        raise


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Place any InputError on this line, for a parser that sees only a piece of the text."""
    try:
        yield
    except InputError as error:
        error.line = number
        raise


def excerpt(value: object, width: int = 60) -> str:
    """Quote a piece of the user's input for a message: short, and with no control characters.

    >>> print(excerpt("x" * 100, width=8))
    'xxxxx...'
    """
    text = str(value)
    return repr(text if len(text) <= width else text[: width - 3] + "...")
