"""The table of people, in which the instructor names the owner of a file where it is unclear.

>>> text = table_text([UnclearOwner("late/hw3.py", "", "has no owner")])
>>> parse_table(text.replace(",,", ",Ann Lee,").lstrip("\\ufeff"))
{'late/hw3.py': ('Ann Lee',)}
"""

from collections.abc import Iterable
from typing import NamedTuple

from gofai.delimited import split_table
from gofai.errors import InputError, misfit
from gofai.files import FORMULA_STARTS, csv_text
from gofai.text import check_format

FORMAT, VERSION = "gofai-people", 1


class UnclearOwner(NamedTuple):
    """A row of the table: a path in the download, its assumed owner, and why that is unclear."""

    path: str
    student: str
    reason: str


def table_text(unclear: Iterable[UnclearOwner]) -> str:
    """Write the CSV table in which an instructor corrects the owners of unclear uploads."""
    return "\ufeff" + csv_text([FORMAT, str(VERSION), ""], [UnclearOwner._fields, *unclear])


def parse_table(text: str) -> dict[str, tuple[str, ...]]:
    """Read the names for each path. Partners have a line each, and a blank name means nobody."""
    rows = [(line, [*map(unescaped, cells), ""]) for line, cells in split_table(text).rows]
    rows = [(line, cells) for line, cells in rows if any(cells)]
    if [cells[0] for _, cells in rows[:2]] != [FORMAT, "path"]:
        raise InputError(
            f"is no table of people: it must begin {FORMAT},{VERSION} and path,student"
        )
    check_format({"version": rows[0][1][1]}, FORMAT, VERSION)
    owners: dict[str, tuple[str, ...]] = {}
    for line, (path, student, *rest) in rows[2:]:
        if not path or any(rest[1:]):
            cause = "a line has a path, a name and perhaps a reason"
            raise misfit(",".join([path, student]), cause, example='a.py,"Lee, Ann"', line=line)
        owners[path] = tuple(dict.fromkeys(filter(None, [*owners.get(path, ()), student])))
    return owners


def unescaped(cell: str) -> str:
    """Remove the apostrophe that keeps a spreadsheet from taking a name for a formula."""
    return cell.strip().removeprefix("'") if cell[1:].startswith(FORMULA_STARTS) else cell.strip()
