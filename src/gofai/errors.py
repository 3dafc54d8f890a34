"""Errors and warnings about input. An `InputError` refuses it; an `InputWarning` lets it through.

Any other outcome, such as a search that finds no solution, is returned and not raised.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar


class Remark(Exception):
    """The base of both kinds of message: a cause, with its file, line and column if known."""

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


class InputError(Remark, ValueError):
    """Bad input.

    >>> print(InputError("a jump cannot be negative", file="maze.txt", line=2, column=3))
    maze.txt, line 2, column 3: a jump cannot be negative
    """


class InputWarning(Remark, UserWarning):
    """An assumption made about the input, a part that was ignored, or a likely mistake."""


def issue(warning: InputWarning) -> None:
    """Issue a warning through Python's `warnings` module. This is the default listener."""
    warnings.warn_explicit(warning, InputWarning, filename="gofai", lineno=0, module="gofai")


LISTENER: ContextVar[Callable[[InputWarning], object]] = ContextVar("listener", default=issue)


def warn(
    cause: str, *, file: str | None = None, line: int | None = None, column: int | None = None
) -> None:
    """Send a warning to the current listener: a command, a page of the lab, or `warnings`."""
    LISTENER.get()(InputWarning(cause, file=file, line=line, column=column))


@contextmanager
def listening(listener: Callable[[InputWarning], object]) -> Iterator[None]:
    """Send the block's warnings to this function only. Each thread has its own listener.

    >>> heard = []
    >>> with listening(heard.append), blaming("roads.csv"):
    ...     warn("the title is ignored", line=1)
    >>> print(*heard)
    roads.csv, line 1: the title is ignored
    """
    token = LISTENER.set(listener)
    try:
        yield
    finally:
        LISTENER.reset(token)


@contextmanager
def amending(amend: Callable[[Remark], None]) -> Iterator[None]:
    """Call `amend` on each error and warning that leaves the block, to add its file or line."""
    outer = LISTENER.get()

    def pass_on(warning: InputWarning) -> None:
        amend(warning)
        outer(warning)

    try:
        with listening(pass_on):
            yield
    except InputError as error:
        amend(error)
        raise


def blaming(file: object) -> AbstractContextManager[None]:
    """Add this file's name to the block's errors and warnings that have none."""
    return amending(lambda remark: setattr(remark, "file", remark.file or str(file)))


def at_line(number: int) -> AbstractContextManager[None]:
    """Set the line of the block's errors and warnings, when it parses only a piece of a text."""
    return amending(lambda remark: setattr(remark, "line", number))


def os_cause(error: OSError) -> str:
    """Return the system's reason for an error, such as "permission denied"."""
    return (error.strerror or str(error)).lower()


def excerpt(value: object, width: int = 60) -> str:
    """Quote a piece of the user's input for a message: short, and with no control characters.

    >>> print(excerpt("x" * 100, width=8))
    'xxxxx...'
    """
    text = str(value)
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def misfit(
    text: str, cause: str, *, example: str, understood: str = "", line: int | None = None
) -> InputError:
    """Make the error for a line that a format's grammar does not accept.

    `understood` says what was read above the line, and `example` is a line that would fit.

    >>> print(misfit("A B", "the cost is missing", example="A B 3", understood="2 edges", line=3))
    line 3: cannot read 'A B': the cost is missing. Read so far: 2 edges. A line that fits: A B 3
    """
    so_far = f" Read so far: {understood}." if understood else ""
    shown = excerpt(text.strip())
    return InputError(
        f"cannot read {shown}: {cause}.{so_far} A line that fits: {example}", line=line
    )
