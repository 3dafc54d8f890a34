"""Split a maze's file into lines of cells. A file has one layout, chosen from all of its text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from html import unescape
from itertools import islice, pairwise

from gofai.delimited import split_line
from gofai.errors import InputError
from gofai.maze.board import MAX_SIDE

NUMBER = re.compile(r"[-+\u2212\u2013]?\d+([.,]\d*)?(e[-+]?\d+)?", re.IGNORECASE)
START = re.compile(r"[\u2460-\u2473]|\((\d{1,6}|G)\)")  # Circled, or in brackets.
MARKS = dict.fromkeys(["g", "**g**", "f", "goal", "none", "null"], "goal")
MARKS |= {"#": "blocked", "###": "blocked", ".": "outside", "e": "exit"}
QUOTES = "'\"\u201c\u201d\u2018\u2019`"

BARS = "|" + "".join(map(chr, range(0x2500, 0x2580)))
RULE = re.compile(rf"[-+=:_~*\s\u2013\u2014/\\,;'\"\u2588{BARS}]*")  # A line with nothing in it.
MARKUP = re.compile(r"</?[a-z]\w*+(\s[^<>]{0,200}+)?/?>|^[>\s]*>|\\hline", re.IGNORECASE)
ROW_END = re.compile(r"<br\s*/?>|\\\\", re.IGNORECASE)  # Of HTML, and of LaTeX.
COMMENT = re.compile(  # A # before cells is a blocked tile, and #N/A is a spreadsheet's error.
    r"""//.* | (?<!['"\#]) \#++ (?! N/A | [A-Z/0]++[!?] )
        (?= \W*+ (?![gfe]\b|none|null) [^\W\d]
          | [^\#\n]*? (?<![^\W\d]) (?!none|null) [^\W\d]{3} ) .*""",
    re.VERBOSE | re.IGNORECASE,
)
CODE = re.compile(
    r"""^\ *+ [A-Za-z] [^=\n]{0,80}+ = \ *+ (?= [\w.]*+ \ *+ [\[{(] )   # maze =
      | [\w.]{1,40}+ (?= \( \ *+ [\[(\n] )                              # np.array
      | dtype= [^)\n]*+
      | np\.[a-z]++\d*+ \( ([^()]*+) \)                                 # np.int64(3)""",
    re.MULTILINE | re.VERBOSE,
)
INNERMOST = re.compile(r"[\[{(]([^][{}()]*+)[]})]")
HTML_ROW = re.compile(r"<tr\b((?:(?!</?tr\b).)*+)(?:</tr>)?", re.IGNORECASE | re.DOTALL)
HTML_CELL = re.compile(r"<t[dh]\b[^>]{0,200}+>", re.IGNORECASE)

MAX_LINES = 3 * MAX_SIDE  # Rows, distances and words together.
SAMPLE = 60_000  # So many characters choose the layout.


@dataclass(frozen=True)
class Line:
    """A row of cells, or a line of words. One line of a file may hold several."""

    number: int
    text: str
    cells: list[str]

    @cached_property
    def is_row(self) -> bool:
        """Whether the line could be a row of a maze: it holds cells and nothing else."""
        return are_cells(self.cells)


def is_cell(token: str) -> bool:
    """Tell whether a token is a number, a mark, a table's empty cell or a distance of `--`."""
    is_mark = token.lower() in MARKS or token in ("", "--")
    return is_mark or bool(NUMBER.fullmatch(token) or START.fullmatch(token))


def are_cells(tokens: list[str]) -> bool:
    """Tell whether every token could be a maze's cell, and not all are empty."""
    return any(tokens) and all(map(is_cell, set(tokens)))


def by_lines(cut: Callable[[str], list[str]], text: str, first: int = 1) -> Iterator[Line]:
    """Yield the lines of a text, without markup, comments, and the rules of a box or a table."""
    for number, line in enumerate(text.split("\n"), first):
        for piece in ROW_END.split(line) if line else ():
            bare = unescape(MARKUP.sub("", piece)).replace("\xa0", " ")
            bare = COMMENT.sub("", bare) if "#" in bare or "//" in bare else bare
            if not RULE.fullmatch(bare):
                yield Line(number, bare.strip(), [cell.strip(QUOTES + " \t") for cell in cut(bare)])


def by_spans(row: re.Pattern[str], cut: Callable[[str], list[str]], text: str) -> Iterator[Line]:
    """Yield the rows that a pattern finds wherever the lines break, and the words between them."""
    number = 1
    for index, part in enumerate(parts := row.split(text)):
        if index % 2:
            yield Line(number, " ".join(part.split()), [c.strip(QUOTES + " ") for c in cut(part)])
        else:
            words = re.sub(r"[][{}()]", " ", part)
            yield from by_lines(lambda line: [line.strip(",; ")], words, number)
            if 0 < index < len(parts) - 1 and re.search(r"[]})][^][{}()]*+[\[{(]", part):
                yield Line(number + part.count("\n"), "[", ["["])  # A second list of rows opens.
        number += part.count("\n")


def delimited(delimiter: str, line: str) -> list[str]:
    """Split a line at a delimiter, and drop the empty cells at its end."""
    try:
        cells = split_line(line, delimiter)
    except InputError:  # With an unclosed quote, it is words.
        return [line]
    while cells and not cells[-1].strip(QUOTES):
        cells.pop()
    return cells


def barred(line: str) -> list[str]:
    """Split a line at vertical bars or box-drawing characters."""
    return re.split(f"[{BARS}]", re.sub(f"^[{BARS}]|[{BARS}]$", "", line.strip()))


def spaced(line: str, strokes: str = BARS) -> list[str]:
    """Split a line at spaces, and at the strokes of a drawing."""
    return re.sub(f"[{strokes}]", " ", line).rstrip(",; ").split()


def characters(line: str) -> list[str]:
    """Split a line into single characters, unless it has spaces."""
    word = line.strip(f"{QUOTES}{BARS}[](), \t")
    return line.split() if len(word.split()) > 1 else list(word)


def digits(text: str) -> Iterator[Line]:
    """Split a text into rows of one-character cells. A slash may end a row: 211/122/11G."""
    return by_lines(characters, re.sub(r"(?<=[\dGFgf]{3})/(?=\s*+[\dGFgf]{3})", "<br>", text))


def lists(text: str) -> Iterator[Line]:
    """Read the innermost lists of Python, numpy, C or JSON as rows."""
    bare = CODE.sub(r"\1", COMMENT.sub("", text))
    return by_spans(INNERMOST, lambda row: row.replace(",", " ").split(), bare)


def html_cells(row: str) -> list[str]:
    """Extract the text of each cell in a row of an HTML table."""
    return [unescape(MARKUP.sub("", cell)).strip() for cell in HTML_CELL.split(row)[1:]]


# Of two that fit a text equally, the earlier is taken.
LAYOUTS: dict[str, Callable[[str], Iterator[Line]]] = {
    "tsv": partial(by_lines, partial(delimited, "\t")),
    "semicolons": partial(by_lines, partial(delimited, ";")),
    "csv": partial(by_lines, partial(delimited, ",")),
    "table": partial(by_lines, barred),
    "latex": partial(by_lines, partial(delimited, "&")),
    "rows": partial(by_lines, spaced),
    "list": lists,
    "html": partial(by_spans, HTML_ROW, html_cells),
    "digits": digits,
    "drawing": partial(by_lines, partial(spaced, strokes=r"|/\\\u2588")),
}


def layout_of(text: str, columns: int | None) -> str:
    """Choose the layout that gives the columns that the file declares, if it does.

    Then prefer the one that finds two rows together soonest, and then the one with most cells.
    """

    def fit(layout: str) -> tuple[bool, int, int]:
        """Score a layout: by the declared width, then earliest rows, then most cells read."""
        lines = list(islice(LAYOUTS[layout](text[:SAMPLE]), 200))
        widths = [width(line) for line in lines]
        pairs = zip(lines, pairwise(widths), strict=False)
        first = next((line.number for line, pair in pairs if min(pair) > 1), SAMPLE)
        is_as_declared = next((len(line.cells) for line in lines if line.is_row), 0) == columns
        return is_as_declared, -first, sum(widths)

    def width(line: Line) -> int:
        """Count the cells of a row, which may begin with its name."""
        named = line.cells[1:] if line.cells[2:] and are_cells(line.cells[1:]) else []
        return sum(map(bool, line.cells if line.is_row else named))

    # A drawing needs its heading, and in a maze of one column 12 is one jump.
    unfit = "drawing" if columns is None else "digits" if columns == 1 else None
    return max((name for name in LAYOUTS if name != unfit), key=fit)


def lines_of(text: str, layout: str) -> list[Line]:
    """Cut a text into lines of cells, within the limits of a maze."""
    lines = list(islice(LAYOUTS[layout](text), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"a maze has at most {MAX_SIDE:,} rows", line=lines[-1].number)
    for line in lines:
        if len(line.cells) > MAX_SIDE and line.is_row:
            raise InputError(f"a maze has at most {MAX_SIDE:,} columns", line=line.number)
    return lines
