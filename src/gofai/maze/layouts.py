"""Cutting a maze's file into lines of cells. A file has one layout, chosen from all of its text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from html import unescape
from itertools import islice, pairwise

from gofai.errors import InputError
from gofai.maze.board import MAX_SIDE

NUMBER = re.compile(r"[-+\u2212\u2013]?\d+([.,]\d*)?(e[-+]?\d+)?", re.IGNORECASE)
START = re.compile(r"[\u2460-\u2473]|\((\d{1,6}|G)\)")  # Circled, or in brackets.
GOALS, OUTSIDE = ("g", "f", "goal", "none", "null"), "."
MARKED = dict.fromkeys(GOALS, "goal") | {"#": "blocked", "###": "blocked"}
MARKED |= {OUTSIDE: "outside", "e": "exit"}
MARKS = {*MARKED, "--", ""}  # Distances have "--", and tables empty cells.
QUOTES = "'\"\u201c\u201d\u2018\u2019`*"

BARS = "|" + "".join(map(chr, range(0x2500, 0x2580)))
RULE = re.compile(rf"[-+=:_~*\s\u2013\u2014/\\,;'\"\u2588{BARS}]*")  # A line with nothing in it.
MARKUP = re.compile(r"</?[a-z]\w*+(\s[^<>]{0,200}+)?/?>|^[>\s]*>|\\hline", re.IGNORECASE)
ROW_END = re.compile(r"<br\s*/?>|\\\\", re.IGNORECASE)  # Of HTML, and of LaTeX.
REMARK = re.compile(  # Neither a quoted '#' nor a spreadsheet's #N/A.
    r"(?:(?<!['\"&#])#++(?!N/A|[A-Z/0]++[!?])|//)([^#]*+)"
)
AFTER_A_TILE = re.compile(r"[\d\u2460-\u2473gfe]+|none|null", re.IGNORECASE)
CODE = re.compile(
    r"""^\ *+ [A-Za-z] [^=\n]{0,80}+ = \ *+ (?= [\w.]*+ \ *+ [\[{(] )   # maze =
      | [\w.]{1,40}+ (?= \( \ *+ [\[(\n] )                              # np.array
      | dtype= [^)\n]*+""",
    re.MULTILINE | re.VERBOSE,
)
NUMPY_SCALAR = re.compile(r"np\.[a-z]++\d*+\(([^()]*+)\)")  # np.int64(3)
INNERMOST = re.compile(r"[\[{(]([^][{}()]*+)[]})]")
HTML_ROW = re.compile(r"<tr\b((?:(?!</?tr\b).)*+)(?:</tr>)?", re.IGNORECASE | re.DOTALL)
HTML_CELL = re.compile(r"<t[dh]\b[^>]{0,200}+>", re.IGNORECASE)

MAX_LINES = 3 * MAX_SIDE  # Rows, distances and words together.
SAMPLE = 60_000  # So many characters choose the layout.


@dataclass(frozen=True)
class Line:
    """A row or a line of words. One line of a file may hold several."""

    number: int
    text: str
    cells: list[str]

    @cached_property
    def is_row(self) -> bool:
        return are_cells(self.cells)


def is_cell(token: str) -> bool:
    return token.lower() in MARKS or bool(NUMBER.fullmatch(token) or START.fullmatch(token))


def are_cells(tokens: list[str]) -> bool:
    return any(tokens) and all(map(is_cell, set(tokens)))


def comment_at(text: str) -> int:
    """Where a line's comment begins: at `//`, or at a `#` before words, and so no blocked tile."""
    for remark in REMARK.finditer(text):
        words = re.findall(r"\w+", unescape(MARKUP.sub(" ", remark[1])))
        if remark[0].startswith("//") or not all(map(AFTER_A_TILE.fullmatch, words)):
            return remark.start()
    return len(text)


def by_lines(cut: Callable[[str], list[str]], text: str, first: int = 1) -> Iterator[Line]:
    """The lines of a text, without their markup, and without the rules of a box or a table."""
    for number, line in enumerate(text.split("\n"), first):
        for piece in ROW_END.split(line) if line else ():
            bare = unescape(MARKUP.sub("", piece)).replace("\xa0", " ")
            if not RULE.fullmatch(bare):
                yield Line(number, bare.strip(), unquoted(cut(bare)))


def unquoted(cells: Iterable[str]) -> list[str]:
    return [cell.strip(QUOTES + " \t") for cell in cells]


def parted(separator: str, line: str) -> list[str]:
    cells = re.sub(r'"(\d+),(\d\d?)"', r"\1.\2", line).split(separator)  # A decimal comma, quoted.
    while cells and not cells[-1].strip(QUOTES + " "):
        cells.pop()
    return cells


def barred(line: str) -> list[str]:
    return re.split(f"[{BARS}]", re.sub(f"^[{BARS}]|[{BARS}]$", "", line.strip()))


def spaced(line: str, strokes: str = BARS) -> list[str]:
    return re.sub(f"[{strokes}]", " ", line).rstrip(",; ").split()


def digits(line: str) -> list[str]:
    word = line.strip(f"{QUOTES}{BARS}[](), \t")
    return line.split() if len(word.split()) > 1 else list(word)


def unspaced(text: str) -> Iterator[Line]:
    """A character is a cell, and a slash may end a row, as in 211/122/11G."""
    return by_lines(digits, re.sub(r"(?<=[\dGFgf]{3})/(?=\s*+[\dGFgf]{3})", "<br>", text))


def words_in(text: str, first: int) -> Iterator[Line]:
    return by_lines(lambda line: [line.strip(",; ")], re.sub(r"[][{}()]", " ", text), first)


def by_spans(
    pattern: re.Pattern[str], cut: Callable[[str], list[str]], text: str
) -> Iterator[Line]:
    """Rows that the pattern finds wherever the lines break, and the lines between them."""
    number, end = 1, 0
    for row in pattern.finditer(text):
        between = text[end : row.start()]
        yield from words_in(between, number)
        number += between.count("\n")
        if end and re.search(r"[]})][^][{}()]*+[\[{(]", between):  # One list ends, and one begins.
            yield Line(number, "[", ["["])
        yield Line(number, " ".join(row[1].split()), unquoted(cut(row[1])))
        number, end = number + row[0].count("\n"), row.end()
    yield from words_in(text[end:], number)


def listed(text: str) -> Iterator[Line]:
    """A list of lists, as Python, numpy, C or JSON writes one. Its innermost lists are the rows."""
    bare = CODE.sub("", NUMPY_SCALAR.sub(r"\1", text))
    return by_spans(INNERMOST, lambda row: row.replace(",", " ").split(), bare)


def html_cells(row: str) -> list[str]:
    cells = HTML_CELL.split(row)[1:]
    return [unescape(MARKUP.sub("", cell)).strip() for cell in cells]


# Of two that fit a text equally, the earlier is taken.
LAYOUTS: dict[str, Callable[[str], Iterator[Line]]] = {
    "tsv": partial(by_lines, partial(parted, "\t")),
    "semicolons": partial(by_lines, partial(parted, ";")),
    "csv": partial(by_lines, partial(parted, ",")),
    "table": partial(by_lines, barred),
    "latex": partial(by_lines, partial(parted, "&")),
    "rows": partial(by_lines, spaced),
    "list": listed,
    "html": partial(by_spans, HTML_ROW, html_cells),
    "digits": unspaced,
    "drawing": partial(by_lines, partial(spaced, strokes=r"|/\\\u2588")),
}


def fitting_layout(text: str, columns: int | None) -> str:
    """The layout whose first row has the columns that the file declares, if it does.

    Then the one that finds two rows together soonest, and then the one that finds most cells.
    """

    def fit(layout: str) -> tuple[bool, int, int]:
        lines = list(islice(LAYOUTS[layout](text[:SAMPLE]), 200))
        widths = [width(line) for line in lines]
        pairs = zip(lines, pairwise(widths), strict=False)
        first = next((line.number for line, pair in pairs if min(pair) > 1), SAMPLE)
        is_as_declared = next((len(line.cells) for line in lines if line.is_row), 0) == columns
        return is_as_declared, -first, sum(widths)

    def width(line: Line) -> int:
        """The cells of a row, which may begin with its name."""
        named = line.cells[1:] if len(line.cells) > 2 and are_cells(line.cells[1:]) else []
        return sum(map(bool, line.cells if line.is_row else named))

    # A drawing needs its heading, and in a maze of one column 12 is one jump.
    unfit = "drawing" if columns is None else "digits" if columns == 1 else None
    return max((name for name in LAYOUTS if name != unfit), key=fit)


def lines_of(text: str, layout: str) -> list[Line]:
    lines = list(islice(LAYOUTS[layout](text), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"a maze has at most {MAX_SIDE:,} rows", line=lines[-1].number)
    for line in lines:
        if len(line.cells) > MAX_SIDE and line.is_row:
            raise InputError(f"a maze has at most {MAX_SIDE:,} columns", line=line.number)
    return lines
