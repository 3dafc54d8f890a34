"""Reading a command's input, and printing its results, notes and progress."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from gofai.errors import InputWarning, blaming
from gofai.text import FilePath, load, parse_lines, read_stream

T = TypeVar("T")

MAX_NOTES = 50
MAX_TABLE_WIDTH = 10_000  # So that no cell is folded to fit the window.


def file_name(file: FilePath) -> str:
    """Name a file argument for a message."""
    return "standard input" if str(file) == "-" else str(file)


def read_input(file: FilePath, parse: Callable[[str], T]) -> T:
    """Parse a file, or standard input for `-`."""
    if str(file) != "-":
        return load(file, parse)
    with blaming(file_name(file)):
        return parse(read_stream(sys.stdin.buffer))


def is_batch(file: FilePath | None) -> bool:
    """Tell whether a file's name ends in .jsonl, which means one problem a line."""
    return str(file).lower().endswith(".jsonl")


def read_problems(file: FilePath, parse: Callable[[str], T]) -> list[T]:
    """Read the problems of a `.jsonl` batch, one a line, or the one problem of any other file."""
    if is_batch(file):
        return read_input(file, lambda text: parse_lines(text, parse))
    return [read_input(file, parse)]


def print_json(record: Mapping[str, object]) -> None:
    """Print one line of JSON. A value that JSON has no form for appears as its text."""
    print(json.dumps(record, default=str, allow_nan=False), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, left: int = 1) -> None:
    """Print a table. The first `left` columns are aligned left, and the others right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for index, title in enumerate(header):
        table.add_column(Text(title), justify="left" if index < left else "right")
    for row in rows:
        table.add_row(*(Text(cell_text(cell)) for cell in row))
    for line in Console(width=MAX_TABLE_WIDTH, legacy_windows=False).render_lines(table, pad=False):
        print("".join(piece.text for piece in line).rstrip())


def cell_text(cell: object) -> str:
    """Format a table's cell: None as a dash, and an integer with thousands separators."""
    if cell is None:
        return "-"
    return f"{cell:,}" if type(cell) is int else str(cell)


def notice(message: str) -> None:
    """Print a message on standard error."""
    print(message, file=sys.stderr, flush=True)


class Notes:
    """A listener that prints the library's warnings, each once, up to `MAX_NOTES` of them."""

    def __init__(self) -> None:
        self.shown: set[str] = set()

    def __call__(self, warning: InputWarning) -> None:
        if str(warning) not in self.shown and len(self.shown) <= MAX_NOTES:
            self.shown.add(str(warning))
            too_many = len(self.shown) > MAX_NOTES
            notice(f"gofai: note: {'further notes are left out' if too_many else warning}")


def prompt(question: str) -> str | None:
    """Read a line from the user. Give None at the end of input."""
    try:
        return input(question).strip()
    except EOFError:
        print()
        return None


@contextmanager
def progress(doing: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar, or a spinner without a total, on a terminal only. Yields `report(done)`."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(doing), total=total)
        yield lambda done: bar.update(task, completed=done)


@cache
def announce_compiling() -> None:
    """Print a notice the first time that a kernel must be compiled. This imports numba."""
    from numba.core import event

    class Announcer(event.Listener):
        announced = False

        def on_start(self, _: object) -> None:
            if not self.announced:
                notice("Compiling kernels. This can take a minute, on the first run only.")
            self.announced = True

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Announcer())  # type: ignore[no-untyped-call]


def tracked(items: Iterable[T], doing: str, total: int) -> Iterator[T]:
    """Yield the items under a progress bar, or a spinner if there is only one."""
    with progress(doing, total if total > 1 else None) as report:
        for done, item in enumerate(items, 1):
            yield item
            report(done)
