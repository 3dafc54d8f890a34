"""Lines as rows of cells, and what the columns under a header mean."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from gofai.errors import InputError, excerpt, warn
from gofai.search.graphs.draft import NUMBER

Line: TypeAlias = tuple[int, str]

MAX_LINE = 2_000
MAX_LINES = 1_000_000
COMMENT = re.compile(r"(?:^|\s)#.*")
END = re.compile(r"^[ \t]*END OF INPUT$", re.MULTILINE | re.IGNORECASE)
FIGURE = re.compile(r"[-+$€£]? ?[.,]?\d")  # How a cell begins if it is meant as a number.
# The names of each column, the most telling first.
NAMES = {
    "from": ("from", "source", "src", "origin", "node1", "node", "name", "city", "state"),
    "to": ("to", "target", "dst", "dest", "destination", "node2", "neighbor", "neighbour"),
    "h": ("h", "h(n)", "heuristic", "estimate"),
    "direction": ("type", "directed", "direction", "oneway", "one-way", "one way"),
}
COSTS = "cost", "weight", "distance", "length", "km"
LABELS = "id", "label", "index", "no", ""  # Figures that are never costs.
SECOND_COLUMN = re.compile(rf"(?:{'|'.join(NAMES['to'] + NAMES['h'] + COSTS)})\b")
ONE_WAY = dict.fromkeys(["directed", "one-way", "yes", "y", "true", "1"], True) | dict.fromkeys(
    ["undirected", "mutual", "two-way", "no", "n", "false", "0"], False
)
PAIRS = ("start", "end"), ("parent", "child"), ("u", "v")  # Headers, unless they are nodes.


class Columns(NamedTuple):
    """Where each thing stands in a row of `width` cells."""

    source: int = 0
    target: int | None = 1
    cost: int | None = 2
    h: int | None = None
    estimated: int = 0  # The node whose h it is.
    direction: int | None = None
    width: int = 3


def lines_of(text: str) -> Iterator[Line]:
    """The numbered lines down to `END OF INPUT`, without comments, empty rows and rulers."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has more than the limit of {MAX_LINES:,} lines")
    if "END" in text.upper() and (end := END.search(text)):
        if text[end.end() :].strip():
            warn("all below END OF INPUT is passed over", line=text.count("\n", 0, end.end()) + 1)
        text = text[: end.start()]
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"is longer than the limit of {MAX_LINE:,} characters", line=number)
        if "#" in line:
            line = COMMENT.sub("", line)
        if line.strip(' \t,;|-:"'):
            yield number, line.strip(" ")


def delimiter_of(text: str) -> str:
    """Tabs, semicolons, bars or commas, so that names may hold spaces; failing those, spaces.

    A comma parts no cells inside quotes, or in the cost of a row such as `A B 1,5`.
    """
    if "," in text or '"' in text:
        text = re.sub(r'"[^"\n]*"|^[^ ,\t;|\n]+ +[^ ,\t;|\n]+ +\d+,\d+$', "", text, flags=re.M)
    return next((mark for mark in "\t;|," if mark in text), " ")


def cells_of(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        line = line.strip("|")
    if '"' in line:
        [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    elif delimiter == " ":
        return line.split()
    else:
        cells = line.split(delimiter)
    return [cell.strip() for cell in cells] if " " in line or "\t" in line else cells


def titles_of(header: str) -> list[str]:
    """A header's words, without their units, and with `from` for `From city` and `from_id`."""
    cells = cells_of(header, delimiter_of(header))
    extra = r" +[(\[].*[)\]]$|(?<=\w\w)[ _](node|city|vertex|state|id)$"
    return [re.sub(extra, "", cell.lower()) for cell in cells]


def place_of(column: str, titles: Sequence[str]) -> int | None:
    return next((titles.index(name) for name in NAMES[column] if name in titles), None)


def is_header(line: str) -> bool:
    """Whether a line names a column of nodes, and one of their neighbours, estimates or costs."""
    if not SECOND_COLUMN.search(line.lower()):  # This spares nearly all rows the work below.
        return False
    titles = titles_of(line)
    source, target, h = (place_of(column, titles) for column in ("from", "to", "h"))
    named = source is not None and ((target, h) != (None, None) or {*titles} & {*COSTS})
    return bool(named) and not any(map(NUMBER.fullmatch, titles))


def is_unknown_header(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has words that name no node, above figures or as a pair of titles."""
    if len(rows) < 2 or len(rows[0]) != len(rows[1]) or any({*rows[0]} & {*r} for r in rows[1:]):
        return False
    titles = tuple(title.lower() for title in rows[0])
    if len(titles) == 3:
        return titles[2][:1].isalpha() and bool(FIGURE.match(rows[1][2]))
    numbered = re.fullmatch(r"(node|city|vertex)[ _]?[1a] \1[ _]?[2b]", " ".join(titles))
    return titles in PAIRS or (bool(numbered) and not rows[1][0].lower().startswith(titles[0][:4]))


def is_matrix(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows end in a square of figures with zeros on its diagonal."""
    body = [row for row in rows if NUMBER.fullmatch(row[-1])]
    is_square = len(body) > 2 and all(len(row) - len(body) in (0, 1) for row in body)
    return is_square and all(row[at - len(body)] == "0" for at, row in enumerate(body))


def columns_of(header: str, rows: Sequence[Sequence[str]]) -> Columns:
    """The cost is in the column that is called so, or else in the one other column of figures."""
    titles, written = titles_of(header), cells_of(header, delimiter_of(header))
    source, target, h, direction = (place_of(column, titles) for column in NAMES)

    def cells(place: int) -> Iterator[str]:
        return (row[place] for row in rows if place < len(row) and row[place])

    if direction is not None and not any(cell.lower() in ONE_WAY for cell in cells(direction)):
        direction = None
    estimated = titles.index("node") if h is not None and "node" in titles else source
    known = source, target, h, estimated, direction
    others = [place for place in range(len(titles)) if place not in known]
    called = [place for place in others if titles[place] in COSTS]
    costs = called or [
        place
        for place in others
        if titles[place] not in LABELS and any(map(FIGURE.match, cells(place)))
    ]
    cost = costs[0] if costs and target is not None else None
    if cost is not None and costs[1:]:
        both = " or ".join(excerpt(written[place]) for place in costs[:2])
        raise InputError(f"the cost could be {both}: call just one column 'cost'")
    if cost is not None and not called:
        warn(f"the cost is taken to be the column {excerpt(written[cost])}")
    if cost is None and target is not None:
        warn("no column holds costs, so each edge costs 1")
    for place in others:
        if place != cost and any(cells(place)):
            warn(f"the column {excerpt(written[place])} is passed over")
    return Columns(source or 0, target, cost, h, estimated or 0, direction, len(titles))
