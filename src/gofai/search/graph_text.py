"""Reading a weighted graph, typed as an edge list or saved from a spreadsheet.

start: S
goal: G
S A 1          # An edge both ways. Without a cost it costs 1.
A -> G 3       # An edge one way.
h(A) = 2
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from typing import NamedTuple

from gofai.errors import InputError, at_line, excerpt
from gofai.search.graph import Graph
from gofai.text import clean

VERSION = 1
MAX_LINE = 2_000
MAX_LINES = 1_000_000
MAX_COST = 1e15

SETTING = re.compile(r"(start|goal|directed|version|sep) *[:=](.*)", re.IGNORECASE)
ESTIMATE = re.compile(r"h *\((.+)\) *= *(\S+)", re.IGNORECASE)
ARROW = re.compile(r"(.+?)(<->|->|→|--)(.+?)(?:[:= ]+(-?[\d.,]+(?:e[-+]?\d+)?))?")
HYPHEN = re.compile(r"(\w+) *(-) *(\w+)[:= ]+([\d.]+)")  # Names may hold hyphens, so only this.
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
COLUMNS = {
    "from": ("from", "source", "src", "origin", "node", "name", "state", "city", "node1"),
    "to": ("to", "target", "dst", "dest", "destination", "neighbor", "neighbour", "node2"),
    "cost": ("cost", "weight", "distance", "length", "km"),
    "h": ("h", "h(n)", "heuristic", "estimate"),
}
COLUMN_CALLED = {name: column for column, names in COLUMNS.items() for name in names}


def parse_graph(text: str) -> Graph:
    r"""Read a graph.

    Where nothing says, the start is the first node named, and the goal is the only node with
    h = 0, or else the last other node named.

    >>> parse_graph("S A 1\nA -> G 3").edges
    {'S': {'A': 1}, 'A': {'S': 1, 'G': 3}, 'G': {}}
    """
    draft = Draft()
    for number, line in meaningful_lines(clean(text)):
        with at_line(number):
            draft.read(line, number)
    return draft.finish()


def romania() -> Graph:
    """The textbook's road map, with straight-line distances to Bucharest."""
    return parse_graph(files(__package__).joinpath("romania.txt").read_text(encoding="utf-8"))


def meaningful_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, without comments, empty rows, or titles above a table's header."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has more than the limit of {MAX_LINES:,} lines")
    lines = []
    for number, whole in enumerate(text.split("\n"), 1):
        if len(whole) > MAX_LINE:
            raise InputError(f"is longer than the limit of {MAX_LINE:,} characters", line=number)
        line = re.sub(r"(^|\s)#.*", "", whole).strip(" ")
        if line.strip(' \t,;|-:"'):
            lines.append((number, line))
    header = next((number for number, line in lines[:10] if "to" in header_of(line)), 0)
    return (
        (number, line)
        for number, line in lines
        if number >= header or SETTING.match(line) or ESTIMATE.match(line)
    )


def delimiter_of(line: str) -> str:
    """Tabs, semicolons, bars or commas, so that names may hold spaces; failing those, spaces."""
    unquoted = re.sub(r'"[^"]*"', "", line)
    return next((mark for mark in "\t;|," if mark in unquoted), " ")


def cells_of(line: str, delimiter: str) -> list[str]:
    [cells] = csv.reader([line.strip("|")], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def header_of(line: str) -> dict[str, int]:
    """Where each known column stands, if the line is a header."""
    names = [re.sub(r" +\(.*\)$", "", cell.lower()) for cell in cells_of(line, delimiter_of(line))]
    columns = {COLUMN_CALLED[name]: i for i, name in enumerate(names) if name in COLUMN_CALLED}
    return columns if "from" in columns and len(columns) > 1 else {}


def number_of(text: str, what: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"{excerpt(text)} is ambiguous: write it with no comma, or with a point")
    digits = text.replace(",", ".")
    if not NUMBER.fullmatch(digits) or not 0 <= float(digits) <= MAX_COST:
        raise InputError(f"{what} must be a number from 0 to {MAX_COST:g}, not {excerpt(text)}")
    return int(value) if (value := float(digits)).is_integer() else value


class Edge(NamedTuple):
    source: str
    target: str
    cost: float
    one_way: bool | None  # None leaves it to the `directed` setting, which may come later.


@dataclass
class Draft:
    """What the lines have said so far."""

    edges: list[Edge] = field(default_factory=list)
    estimates: dict[str, float] = field(default_factory=dict)
    starts: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)
    mentions: dict[str, int] = field(default_factory=dict)  # Names outside edges, by line.
    directed: bool = False
    columns: dict[str, int] = field(default_factory=dict)  # Of the latest header.
    delimiter: str | None = None
    weighted: bool = False  # Has any edge been given a cost?
    # Lines such as `start S` and `S 3`: edges if no edge has a cost, and otherwise likely slips.
    doubtful: list[int] = field(default_factory=list)

    def read(self, line: str, number: int) -> None:
        bare = line.strip(" \t,;")
        if found := SETTING.fullmatch(bare):
            self.setting(found[1].lower(), found[2].strip(' \t,;"'), number)
        elif found := ESTIMATE.fullmatch(bare):
            self.estimate(found[1].strip(), found[2], number)
        elif columns := header_of(line):
            self.columns, self.delimiter = columns, delimiter_of(line)
        elif not re.search(r"[\t;|]|,.*,", line) and (
            found := ARROW.fullmatch(bare) or HYPHEN.fullmatch(bare)
        ):
            one_way = found[2] in ("->", "→")
            self.connect(found[1].strip(), found[3].strip(" ,"), found[4], one_way)
        else:
            self.row(cells_of(line, self.delimiter or delimiter_of(line)), number)

    def setting(self, key: str, value: str, number: int) -> None:
        if key in ("start", "goal"):
            (self.starts if key == "start" else self.goals).append(value)
            self.mentions.setdefault(value, number)
            if len(set(self.starts)) > 1:
                raise InputError("a graph has only one start")
        elif key == "directed":
            if value.lower() not in ("yes", "no", "true", "false"):
                raise InputError(f"directed must be yes or no, not {excerpt(value)}")
            self.directed = value.lower() in ("yes", "true")
        elif key == "version" and value != str(VERSION):
            raise InputError(f"this gofai reads version {VERSION} of graphs, not {excerpt(value)}")

    def row(self, cells: list[str], number: int) -> None:
        if not self.columns and (len(cells) < 2 or any(cells[3:])):
            raise InputError("an edge is FROM TO COST; use commas if names hold spaces")
        columns = self.columns or {"from": 0, "to": 1, "cost": 2}
        row = {name: cells[i] for name, i in columns.items() if i < len(cells) and cells[i]}
        if "from" not in row or not row.keys() & {"to", "h"}:
            raise InputError("a row needs two nodes, or a node and its h")
        for figure in row.get("cost", ""), row.get("h", ""):
            if self.delimiter == ";" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figure):
                raise InputError(f"{excerpt(figure)} is ambiguous: write no thousands separator")
        if "to" in row:
            if "cost" in self.columns and "cost" not in row:
                raise InputError("this edge has no cost")
            is_odd = row["from"].lower() in ("start", "goal") or NUMBER.fullmatch(row["to"])
            if is_odd and "cost" not in row:
                self.doubtful.append(number)
            self.connect(row["from"], row["to"], row.get("cost"), None)
        if "h" in row:
            self.estimate(row["from"], row["h"], number)

    def connect(self, a: str, b: str, cost: str | None, one_way: bool | None) -> None:
        for name in a, b:
            if name.endswith(":") or ": " in name:
                raise InputError(f"{excerpt(name)} is no name: write one edge a line, FROM TO COST")
        self.weighted |= cost is not None
        self.edges.append(Edge(a, b, 1 if cost is None else number_of(cost, "a cost"), one_way))

    def estimate(self, node: str, text: str, number: int) -> None:
        h = number_of(text, "h")
        self.mentions.setdefault(node, number)
        if self.estimates.setdefault(node, h) != h:
            raise InputError(f"h of {excerpt(node)} was already given as {self.estimates[node]}")

    def finish(self) -> Graph:
        if not self.edges:
            raise InputError("has no edges: write one a line, as FROM TO COST")
        if self.weighted and self.doubtful:
            cause = "give this edge a cost, or if it is no edge, write start: S or h(S) = 3"
            raise InputError(cause, line=self.doubtful[0])
        neighbours = self.neighbours()
        for name, line in self.mentions.items():
            if name not in neighbours:
                raise InputError(f"no edge touches {excerpt(name)}", line=line)
        start = self.starts[0] if self.starts else self.edges[0].source
        goals = frozenset(self.goals or [self.likely_goal(start)])
        return Graph(neighbours, start, goals, self.estimates)

    def neighbours(self) -> dict[str, dict[str, float]]:
        """The cost from each node to each neighbour. Of parallel edges, the cheapest counts."""
        costs: dict[str, dict[str, float]] = {}
        for a, b, cost, one_way in self.edges:
            from_a, from_b = costs.setdefault(a, {}), costs.setdefault(b, {})
            from_a[b] = min(cost, from_a.get(b, cost))
            if not (self.directed if one_way is None else one_way):
                from_b[a] = min(cost, from_b.get(a, cost))
        return costs

    def likely_goal(self, start: str) -> str:
        zeros = [node for node, h in self.estimates.items() if h == 0]
        if len(zeros) == 1:
            return zeros[0]
        last = self.edges[-1]
        return last.source if last.target == start else last.target
