"""Filling one column of a gradebook's export with scores, so that its platform can import it.

Everything else stays as it came: the other cells, the delimiter, the line ends and the encoding.
"""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from gofai.course.grading.reports import points
from gofai.course.grading.roster import Roster, column_kind
from gofai.delimited import split_table
from gofai.errors import InputError, blaming, excerpt, warn
from gofai.text import LINE_ENDS, read_text

ENCODINGS = "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252"
NUMBER = r"\d+(?:[.,\s]\d+)*"
THOUSANDS = re.compile(r"[.,\s](?=\d{3}(?!\d))")
STATED_POINTS = re.compile(rf"(?:Total Pts: |MaxPoints:)({NUMBER})")  # Blackboard's, Brightspace's.
MAXIMUM = re.compile("maximum grade", re.IGNORECASE)  # In Moodle's grading worksheet.
EXCUSED = "ex", "excused", "exempt"
EMPTY = "", "-"


class Gradebook:
    """The exported file that a roster was read from, and the column to fill, named by `column`."""

    def __init__(self, path: Path, roster: Roster, column: str) -> None:
        self.path, self.roster = path, roster
        with blaming(path):
            if roster.header is None:
                raise InputError("has no header, so it has no column to fill")
            self.index = find_column(column, roster.header.cells)
            self.title = roster.header.cells[self.index].strip()
            self.text = read_text(path, verbatim=True).removeprefix("\ufeff")
            self.mark, self.encoding = encoding_of(path.read_bytes(), self.text)
            rows = split_table(LINE_ENDS.sub("\n", self.text), roster.delimiter).rows
        self.cells = {line: cells + [""] * (self.index + 1 - len(cells)) for line, cells in rows}

    def points_possible(self) -> float | None:
        """Return what the column is out of, if its name, Canvas's row or Moodle's column says."""
        rows = [row.line for row in self.roster.rows if row.person.name == "Points Possible"]
        stated = STATED_POINTS.findall(self.title) + [self.cell(line) for line in rows]
        first = self.cells[self.roster.students[0].line]
        titles = self.roster.header.cells if self.roster.header else []
        stated += [cell for title, cell in zip(titles, first, strict=False) if MAXIMUM.match(title)]
        texts = (text for text in stated if re.fullmatch(NUMBER, text))
        return next((float(THOUSANDS.sub("", t).replace(",", ".")) for t in texts), None) or None

    def decimal_mark(self) -> str:
        """Return the decimal mark of the file's scores, or else the usual one for its delimiter."""
        cells = (cell.strip() for row in self.cells.values() for cell in row)
        marks = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))}
        return marks.pop() if len(marks) == 1 else "," if self.roster.delimiter == ";" else "."

    def cell(self, line: int) -> str:
        """Return the text on this line of the file, in the column to fill."""
        return self.cells[line][self.index].strip()

    def filled(self, scores: Mapping[int, float], absent: set[int]) -> bytes:
        """Return the file with these scores, by line. An `absent` line keeps its old score."""
        lines = re.split(f"({LINE_ENDS.pattern}|\n)", self.text)  # Lines and their ends in turn.
        decimal = self.decimal_mark()
        for line, score in scores.items():
            old, cells = self.cell(line), list(self.cells[line])
            if old.casefold() in EXCUSED or (line in absent and old not in EMPTY):
                warn(f"{excerpt(old)} is kept in the gradebook", file=str(self.path), line=line)
                continue
            cells[self.index] = str(points(score)).replace(".", decimal)
            first = 2 * (line - 1)
            last = first + 2 * sum(cell.count("\n") for cell in cells)
            row = self.row_text(cells, "".join(lines[first : last + 1]))
            lines[first : last + 1] = [row, *[""] * (last - first)]
        return (self.mark + "".join(lines)).encode(self.encoding)

    def row_text(self, cells: list[str], old: str) -> str:
        """Write a row, with every cell in quotes if the old one had them so."""
        out = io.StringIO()
        is_quoted = old.count('"') >= 2 * len(cells)
        dialect = csv.unix_dialect if is_quoted else csv.excel  # The first quotes every cell.
        csv.writer(out, dialect, delimiter=self.roster.delimiter).writerow(cells)
        return out.getvalue().rstrip("\r\n")


def find_column(column: str, header: list[str]) -> int:
    """Find a column by its whole name, or else its first words, or else its first letters."""
    titles = {n: title.strip() for n, title in enumerate(header) if not column_kind(title)}
    for rest in "$", r"(?!\w)", "":
        pattern = re.compile(re.escape(column.strip()) + rest, re.IGNORECASE)
        if found := [index for index, title in titles.items() if pattern.match(title)]:
            break
    if len(found) != 1:
        names = ", ".join(excerpt(titles[index]) for index in (found or [*titles])[:12])
        count = "several columns" if found else "no column for scores"
        raise InputError(
            f"has {count} beginning with {excerpt(column)}: choose from {names or 'none'}"
        )
    return found[0]


def encoding_of(data: bytes, text: str) -> tuple[str, str]:
    """Find the byte order mark and the encoding that give these bytes for this text."""
    for encoding in ENCODINGS:
        for mark in "", "\ufeff":
            if (mark + text).encode(encoding, errors="replace") == data:
                return mark, encoding
    raise InputError("cannot be written again in its own encoding: save it as UTF-8")
