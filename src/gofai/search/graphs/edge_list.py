"""Graphs that are typed, or saved from a spreadsheet. Each line is just one of these:

setting     start: S      goal: G      directed: yes      version: 1
estimate    h(A) = 2
link        A -> B 3      A --> B (3)      A -> B, C      A -- B: 3      A-B 3
header      from,to,cost,h      node,h
row         A B 3         A,B,3      or whatever the header above it says
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gofai.errors import InputError, at_line, excerpt, warn
from gofai.search.graphs.draft import NUMBER, Draft, number_of
from gofai.search.graphs.names import check_names
from gofai.search.graphs.table import (
    ONE_WAY,
    Columns,
    Line,
    cells_of,
    columns_of,
    delimiter_of,
    is_header,
    is_matrix,
    is_unknown_header,
    lines_of,
)
from gofai.text import counted

VERSION = 1

SETTING = re.compile(r'"?(start|goal|directed|version|sep) *[:=](.*)', re.IGNORECASE)
ESTIMATE = re.compile(r'"?h *\((.+)\) *= *([^\s"]+)"?', re.IGNORECASE)
ARROW = re.compile(r"<-+>|↔|-+>|→|--+")
LINK = re.compile(rf'("[^"]*" *|[^,;|"]+?)({ARROW.pattern})([^;|]+)')
HYPHEN = re.compile(r"(\w+) *(-) *(\w+[:= ]+[\d.]+)")  # Names may hold hyphens, so only this.
COST = r"-?[\d.,]*\d\.?(?:e[-+]?\d+)?"
NAMED_COST = rf"(?:(?:cost|weight) *[:= ] *)?({COST})"
TARGET = re.compile(rf"(.+?)(?:\s*[(\[] *{NAMED_COST} *[)\]]|\s*[:=]\s*({COST})|\s+{NAMED_COST})?")
COMMA = re.compile(r"(?<!\d),|,(?!\d)")  # One that is no decimal comma.
MARK = re.compile("[-:=→↔]")  # A line without one can only be a row or a header.


class Costless(NamedTuple):
    """An edge that has no cost. A link is surely an edge, but a row of two words may not be."""

    line: int
    source: str
    target: str
    is_row: bool


def read_edges(text: str, draft: Draft) -> None:
    EdgeList(draft).read(text)


class EdgeList:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.directed: bool | None = None
        self.edges = 0
        self.costless: list[Costless] = []
        self.unquoted: set[str] = set()  # Names that may have swallowed a cost or a mark.

    def read(self, text: str) -> None:
        lines = self.without_settings(lines_of(text))
        headers = [index for index, (_, line) in enumerate(lines) if is_header(line)]
        if headers:
            for begin, end in pairwise([*headers, len(lines)]):
                self.read_table(lines[begin], lines[begin + 1 : end])
            pass_over_titles(lines[: headers[0]], self.draft)
        else:
            self.read_bare(lines)
        check_names(self.draft.costs, lines, self.unquoted - self.draft.mentions.keys())

    def without_settings(self, lines: Iterable[Line]) -> list[Line]:
        """Read the settings and estimates, which hold wherever they stand, and give the rest."""
        rest = []
        for number, line in lines:
            if ":" in line or "=" in line:
                with at_line(number):
                    if found := SETTING.fullmatch(line.strip(" \t,;")):
                        self.setting(found[1].lower(), found[2].strip(' \t,;"'), number)
                        continue
                    if found := ESTIMATE.fullmatch(line.strip(" \t,;")):
                        self.draft.estimate(found[1].strip(), number_of(found[2], "h"), number)
                        continue
            rest.append((number, line))
        return rest

    def setting(self, key: str, value: str, number: int) -> None:
        if key in ("start", "goal"):
            self.draft.mentions.setdefault(value, number)
        if key == "start":
            if self.draft.start not in (None, value):
                raise InputError("a graph has only one start")
            self.draft.start = value
        elif key == "goal":
            self.draft.goals.append(value)
        elif key == "directed":
            if value.lower() not in ("yes", "no", "true", "false"):
                raise InputError(f"directed must be yes or no, not {excerpt(value)}")
            self.directed = ONE_WAY[value.lower()]
        elif key == "version" and value != str(VERSION):
            raise InputError(f"this gofai reads version {VERSION} of graphs, not {excerpt(value)}")

    def read_table(self, header: Line, lines: list[Line]) -> None:
        delimiter = delimiter_of(header[1])
        with at_line(header[0]):
            sample = [cells_of(line, delimiter) for _, line in lines[:1000]]
            columns = columns_of(header[1], sample)
        self.read_rows(lines, delimiter, columns)

    def read_bare(self, lines: list[Line]) -> None:
        """Rows under no header that we know: FROM TO COST, where the cost may be left out."""
        rows = [line for _, line in lines if not (MARK.search(line) and link_in(line))]
        delimiter = delimiter_of("\n".join(rows))
        cells = [cells_of(row, delimiter) for row in rows[:50]]
        if is_matrix(cells):
            cause = "this looks like a matrix of costs: write an edge a line, under from,to,cost"
            raise InputError(cause, line=lines[0][0])
        if is_unknown_header(cells):
            number, header = lines.pop([line for _, line in lines].index(rows[0]))
            warn(f"{excerpt(header)} is taken to be a header", line=number)
        self.read_rows(lines, delimiter, None)
        self.check_estimates_as_edges()
        self.check_costless(lines)
        for word in self.draft.costs.keys() & ("h", "H", "heuristic", "estimate", "node"):
            self.check_keyword(word, lines)

    def read_rows(self, lines: list[Line], delimiter: str, header: Columns | None) -> None:
        """Under a header a row has just its cells. With none, spaces may stand in for commas."""
        source, target, cost, h, estimated, direction, width = header or Columns()
        marks = ".," if delimiter == ";" else ","  # Where commas are decimal, points are not.
        connect, one_way, number = self.draft.connect, bool(self.directed), 0
        try:
            for number, line in lines:
                is_parted = delimiter in line
                if (
                    not (header and is_parted and delimiter != " ")
                    and MARK.search(line)
                    and (found := link_in(line))
                ):
                    self.link(found[1].strip(), found[2], found[3], number)
                    continue
                cells = cells_of(line, delimiter if is_parted or header else delimiter_of(line))
                if len(cells) != width:
                    cells = fitted(cells, width, header)
                a, b = cells[source], "" if target is None else cells[target]
                if h is not None and cells[estimated] and cells[h]:
                    self.draft.estimate(cells[estimated], number_of(cells[h], "h", marks), number)
                    if not b:
                        continue
                if not (a and b):
                    raise InputError("a row needs two nodes, or a node and its h")
                if direction is not None:
                    one_way = is_one_way(cells[direction], bool(self.directed))
                if cost is not None and cells[cost]:
                    connect(a, b, number_of(cells[cost], "a cost", marks), one_way)
                elif header and cost is not None:
                    raise InputError("this edge has no cost")
                else:
                    connect(a, b, 1, one_way)
                    self.costless.append(Costless(number, a, b, is_row=True))
                    if not (header or b.isalnum() or '"' in line):
                        self.unquoted.add(b)
                self.edges += 1
        except InputError as error:
            error.line = number
            raise

    def link(self, source: str, arrow: str, targets: str, number: int) -> None:
        one_way = arrow[0] != "<" and arrow[-1] in ">→"
        for written, cost in targets_of(source, targets):
            self.unquoted |= {source, written}
            a, b = source.strip('"'), written.strip('"')
            self.draft.connect(a, b, number_of(cost or "1", "a cost"), one_way)
            self.edges += 1
            if not cost:
                self.costless.append(Costless(number, a, b, is_row=False))

    def check_estimates_as_edges(self) -> None:
        """Rows such as `S 3` are estimates if they give each node one figure, and nothing else."""
        figures = set(filter(NUMBER.fullmatch, {edge.target for edge in self.costless}))
        if not figures.isdisjoint([*self.draft.mentions, *(e.source for e in self.costless)]):
            return
        rows = [edge for edge in self.costless if edge.is_row and edge.target in figures]
        named = {edge.source for edge in rows if not NUMBER.fullmatch(edge.source)}
        has_header = len(rows) > 1 and rows[0] is not self.costless[0]
        if named and len(named) == len(rows) == self.edges - has_header:
            cause = "these may be estimates and no edges: give them with --estimates"
            raise InputError(cause, line=rows[0].line)
        joined = [node for node in named if len(self.draft.costs[node]) > 1]
        if len(joined) == len(rows) > 1:
            cause = "this may be an estimate, h(S) = 3, or an edge, S -- 3 1: write which"
            raise InputError(cause, line=rows[0].line)

    def check_costless(self, lines: list[Line]) -> None:
        """Two words on a line are an edge of cost 1, unless they can as well be something else."""
        rows = [edge for edge in self.costless if edge.is_row]
        if len(self.costless) in (0, self.edges):
            self.note_doubtful_rows(rows)
            return
        for number, a, b, _ in rows:
            if a.lower() in ("start", "goal") or NUMBER.fullmatch(b):
                cause = "give this edge a cost, or if it is no edge, write start: S or h(S) = 3"
                raise InputError(cause, line=number)
        number, a, b, is_row = self.costless[0]
        if is_row and number == lines[0][0] and len(self.costless) == 1:
            words = Counter(word for _, line in lines for word in re.split(r'[\s,;|"]+', line))
            joined = sum(len(self.draft.costs[node]) > 1 or words[node] > 1 for node in (a, b))
            if joined == 0 or (joined == 2 and not self.draft.goals):
                other = "the start and the goal" if joined else "a title"
                cause = f"this may be an edge, or {other}: give it a cost, or put # before it"
                raise InputError(cause, line=number)
        edges = counted(len(self.costless), "edge")
        warn(f"the cost is taken to be 1 for {edges} with none", line=number)

    def note_doubtful_rows(self, rows: list[Costless]) -> None:
        """Among edges with no costs, a title, a count or `start S` has the shape of an edge."""
        nodes = self.draft.costs
        ends = {end for end in ("start", "goal", "Start", "Goal") if len(nodes.get(end, ())) == 1}
        doubtful = {row for row in rows if row.source in ends} if ends else set()
        for row in rows[:1] if len(rows) > 2 else []:
            pair = {row.source, row.target}
            is_apart = pair >= {*nodes[row.source], *nodes[row.target]}
            is_count = row.target == str(len(rows) - 1)
            if (is_apart or is_count) and pair.isdisjoint(self.draft.mentions):
                doubtful.add(row)
        for number, a, b, _ in sorted(doubtful):
            edge = f"an edge between {excerpt(a)} and {excerpt(b)}"
            warn(f"this is taken to be {edge}: if it is none, put # before it", line=number)

    def check_keyword(self, word: str, lines: list[Line]) -> None:
        """`h S 3` is an edge only where h can be a node: among such letters, or as a target."""
        nodes = self.draft.costs
        rows = [(number, cells_of(line, delimiter_of(line))) for number, line in lines]
        is_letter = word == "h" and any(len(n) == 1 and n.islower() for n in nodes.keys() - {"h"})
        is_target = any(word in cells[1:] for _, cells in rows) or word in self.draft.mentions
        own = [(number, cells) for number, cells in rows if cells[0] == word and len(cells) == 3]
        named = {name for _, cells in rows if cells[0] != word for name in cells[:2]}
        has_zero = 0 in nodes[word].values()
        is_likely = has_zero or not (is_letter or word in ("H", "node"))
        if own and is_likely and not is_target and all(cells[1] in named for _, cells in own):
            cause = f"this may be an estimate, h(S) = 3, or an edge, {word} -- S 3: write which"
            raise InputError(cause, line=own[0][0])


def link_in(line: str) -> re.Match[str] | None:
    bare = line.strip(" \t,;")
    return LINK.fullmatch(bare) or HYPHEN.fullmatch(bare)


def fitted(cells: list[str], width: int, header: Columns | None) -> list[str]:
    if header and any(cells[width:]):
        raise InputError("has more cells than its header: put quotes round one that holds a comma")
    if not header and (len(cells) < 2 or any(cells[width:])):
        raise InputError("an edge is FROM TO COST; use commas if names hold spaces")
    return cells + [""] * (width - len(cells))


def is_one_way(cell: str, default: bool) -> bool:
    if cell and cell.lower() not in ONE_WAY:
        raise InputError(f"an edge is Directed or Undirected, not {excerpt(cell)}")
    return ONE_WAY.get(cell.lower(), default)


def targets_of(source: str, text: str) -> Iterator[tuple[str, str | None]]:
    """Each name and its cost in `A`, `A 3`, `A (3)`, `A, 3` or `A 1, B 2`."""
    items = [item.strip() for item in COMMA.split(text) if item.strip()]
    if len(items) == 2 and re.fullmatch(NAMED_COST, items[1]):
        if NUMBER.fullmatch(items[0]):
            raise InputError(f"{excerpt(items[1])} may be a cost or a node: write a cost as (3)")
        items = [f"{items[0]} ({items[1]})"]
    for item in items:
        found = TARGET.fullmatch(item)
        assert found  # Any text is a name.
        name, cost = found[1], found[2] or found[3] or found[4]
        if found[4] and re.fullmatch(rf"{re.escape(name)} \d+", source):
            raise InputError(f"{excerpt(item)} may be a name, or end in a cost: put it in quotes")
        if "," in name and '"' not in item:
            raise InputError(f"{excerpt(name)} may be one name or two: put a space after the comma")
        yield name, cost


def pass_over_titles(lines: list[Line], draft: Draft) -> None:
    for number, line in lines:
        cells = [cell for cell in cells_of(line, delimiter_of(line)) if cell]
        is_row = len(cells) in (2, 3) and NUMBER.fullmatch([*cells, "1"][2])
        if link_in(line) or (is_row and draft.costs.keys() & cells[:2]):
            cause = "this may be an edge or a title: move it below the header, or put # before it"
            raise InputError(cause, line=number)
        warn(f"{excerpt(line.strip(',; '))} is taken to be a title", line=number)
