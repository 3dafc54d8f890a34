"""What is said about input: an `InputError` refuses it, and an `InputWarning` goes with its answer.

Every other outcome, failure included, is a value.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar


class Remark(Exception):
    """A cause, and as much of its place as is known."""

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
    """What was supposed or passed over in the input, or what looks like a slip."""


def to_python(warning: InputWarning) -> None:
    warnings.warn_explicit(warning, InputWarning, filename="gofai", lineno=0, module="gofai")


LISTENER: ContextVar[Callable[[InputWarning], object]] = ContextVar("listener", default=to_python)


def warn(
    cause: str, *, file: str | None = None, line: int | None = None, column: int | None = None
) -> None:
    """Tell whoever listens: a command, a page of the lab, or else Python's `warnings`."""
    LISTENER.get()(InputWarning(cause, file=file, line=line, column=column))


@contextmanager
def listening(listener: Callable[[InputWarning], object]) -> Iterator[None]:
    """Give the block's warnings to this function alone. Other threads have listeners of their own.

    >>> heard = []
    >>> with listening(heard.append), blaming("roads.csv"):
    ...     warn("the title is passed over", line=1)
    >>> print(*heard)
    roads.csv, line 1: the title is passed over
    """
    token = LISTENER.set(listener)
    try:
        yield
    finally:
        LISTENER.reset(token)


@contextmanager
def amending(amend: Callable[[Remark], None]) -> Iterator[None]:
    """Change each of the block's errors and warnings on its way out."""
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
    """Name the file in errors and warnings that name none, so that parsers need only know text."""
    return amending(lambda remark: setattr(remark, "file", remark.file or str(file)))


def at_line(number: int) -> AbstractContextManager[None]:
    """Place errors and warnings on this line, for a parser that sees only a piece of the text."""
    return amending(lambda remark: setattr(remark, "line", number))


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
