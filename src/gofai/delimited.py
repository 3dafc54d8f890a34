"""Splitting delimited text into cells, for graphs, mazes, caves and rosters."""

import csv
import re
from typing import NamedTuple

from gofai.errors import InputError, misfit

DELIMITERS = "\t;|,"
SPACES = " "  # As a delimiter, it stands for any run of spaces and tabs.
QUOTED = re.compile(r'"[^"\n]*"')
DECLARATION = re.compile(r'"?sep=(.)"?[\t;,]*\r?$', re.IGNORECASE | re.MULTILINE)  # Excel's.
UNCLOSED = "a quote opens a cell, but none closes it at the cell's end"


class Row(NamedTuple):
    line: int  # Where the row begins, from 1.
    cells: list[str]


class Table(NamedTuple):
    delimiter: str
    rows: list[Row]


def split_table(text: str, delimiter: str | None = None) -> Table:
    r"""Split a whole CSV file, in which a quoted cell may span lines. Blank lines give no row.

    A cell keeps its spaces, so that `csv.writer` with this delimiter writes the table as it came.

    >>> split_table('name;id\n\n"Lee; Ann";007')
    Table(delimiter=';', rows=[Row(line=1, cells=['name', 'id']), Row(line=3, cells=['Lee; Ann', '007'])])
    """  # noqa: E501
    delimiter = delimiter or delimiter_of(text) or ","
    lines = without_padding(text, delimiter).split("\n")
    if DECLARATION.match(text):
        lines[0] = ""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True)
    rows, number = [], 1
    try:
        for cells in reader:
            if len(cells) > 1 or "".join(cells).strip():
                rows.append(Row(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        example = f'"two words"{delimiter}3'
        raise misfit(lines[number - 1], UNCLOSED, example=example, line=number) from None
    return Table(delimiter, rows)


def split_line(line: str, delimiter: str) -> list[str]:
    """Split one line into cells, without the spaces around them. Quotes must close on the line.

    >>> split_line('"New Town"  B 3', SPACES), split_line("A, B, 3,", ",")
    (['New Town', 'B', '3'], ['A', 'B', '3', ''])
    """
    if '"' not in line:
        return line.split() if delimiter == SPACES else [*map(str.strip, line.split(delimiter))]
    bare = " ".join(line.split()) if delimiter == SPACES else without_padding(line, delimiter)
    try:
        [cells] = csv.reader([bare], delimiter=delimiter, strict=True)
    except csv.Error:
        raise InputError(UNCLOSED) from None
    return [cell.strip() for cell in cells]


def delimiter_of(text: str, among: str = DELIMITERS) -> str | None:
    r"""Return the delimiter that most lines have outside quotes. The earlier in `among` wins a tie.

    >>> delimiter_of("Roads, in km\nA;B;1,5\nB;C;2"), delimiter_of("A B 3")
    (';', None)
    """
    if declared := DECLARATION.match(text):
        return declared[1]
    lines = QUOTED.sub("x", text).split("\n")
    counts = {mark: sum(mark in line for line in lines) for mark in among if mark in text}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def without_padding(text: str, delimiter: str) -> str:
    """Remove the spaces around quoted cells, which people type and `csv` does not allow."""
    mark = re.escape(delimiter)
    padded = rf'(?<![^{mark}\n]) *+("(?:[^"]|"")*+") *+(?![^{mark}\r\n])'
    opening = rf'(?<![^{mark}\n]) ++(?=")'  # Of a cell that is never closed, which `csv` refuses.
    return re.sub(f"{padded}|{opening}", r"\1", text)
