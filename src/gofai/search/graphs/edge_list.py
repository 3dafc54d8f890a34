"""Graphs that are typed, or saved from a spreadsheet. Each line is just one of these:

setting     start: S      goal: G      directed: yes      version: 1
estimate    h(A) = 2
link        A -> B 3      A --> B (3)      A -> B, C      A -- B: 3      A-B 3
header      from,to,cost,h      node,h
row         A B 3         A,B,3      or whatever the header above it says

In a list of neighbours, lines such as `S: A B` and `S: A 1, B 2` stand for links, headers and rows.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from gofai.errors import InputError, at_line, excerpt, warn
from gofai.search.graphs.draft import NUMBER, Draft, number_of
from gofai.search.graphs.table import (
    FIGURE,
    ONE_WAY,
    Columns,
    Line,
    cells_of,
    columns_of,
    delimiter_of,
    is_header,
    lines_of,
)
from gofai.text import counted

VERSION = 1

SETTING = re.compile(r'"?(start|goal|directed|version|sep) *[:=](.*)', re.IGNORECASE)
ESTIMATE = re.compile(r'"?h *\((.+)\) *= *([^\s"]+)"?', re.IGNORECASE)
ARROW = re.compile(r"<-+>|↔|-+>|→|--+")
LINK = re.compile(rf'("[^"]*" *|[^,;|"]+?)({ARROW.pattern})([^;|]+)')
HYPHEN = re.compile(r"(\w+) *(-) *(\w+[:= ]+[\d.]+)")  # Names may hold hyphens, so only this.
NEIGHBOURS = re.compile(r"([^:,;|]+):(.*)")
COST = r"-?[\d.,]*\d\.?(?:e[-+]?\d+)?"
TARGET = re.compile(rf"(.+?)(?:\s*[(\[] *({COST}) *[)\]]|\s*[:=]\s*({COST})|\s+({COST}))?")
NOT_A_NAME = re.compile(r"^[=<>:~-]+$|:$|: | = |->|→|^[^(]*\)|\([^)]*$|^[^[]*]|\[[^]]*$")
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
        self.directed = False
        self.edges = 0
        self.costless: list[Costless] = []

    def read(self, text: str) -> None:
        lines = self.without_settings(lines_of(text))
        headers = [index for index, (_, line) in enumerate(lines) if is_header(line)]
        if headers:
            for begin, end in pairwise([*headers, len(lines)]):
                self.read_table(lines[begin], lines[begin + 1 : end])
            pass_over_titles(lines[: headers[0]], self.draft)
        else:
            self.read_bare(lines)
        check_names(self.draft, lines)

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
        costs = [cells[2] for row in rows[:2] if len(cells := cells_of(row, delimiter)) == 3]
        if len(costs) == 2 and costs[0][:1].isalpha() and FIGURE.match(costs[1]):
            number, header = lines.pop([line for _, line in lines].index(rows[0]))
            warn(f"{excerpt(header)} is taken to be a header for FROM, TO and COST", line=number)
        self.read_rows(lines, delimiter, None)
        self.check_costless(lines)
        if "h" in self.draft.costs:
            self.check_node_h(lines)

    def read_rows(self, lines: list[Line], delimiter: str, header: Columns | None) -> None:
        """Under a header a row has just its cells. With none, spaces may stand in for commas."""
        source, target, cost, h, direction, width = header or Columns()
        marks = ".," if delimiter == ";" else ","  # Where commas are decimal, points are not.
        connect, one_way, number = self.draft.connect, self.directed, 0
        try:
            for number, line in lines:
                is_parted = delimiter in line
                if (
                    not (header and is_parted and delimiter != " ")
                    and MARK.search(line)
                    and (found := link_in(line))
                ):
                    self.link(found[1].strip(' \t"'), found[2], found[3], number)
                    continue
                cells = cells_of(line, delimiter if is_parted or header else delimiter_of(line))
                if len(cells) != width:
                    cells = fitted(cells, width, header)
                a, b = cells[source], "" if target is None else cells[target]
                if h is not None and a and cells[h]:
                    self.draft.estimate(a, number_of(cells[h], "h", marks), number)
                    if not b:
                        continue
                if not (a and b):
                    raise InputError("a row needs two nodes, or a node and its h")
                if direction is not None:
                    one_way = is_one_way(cells[direction], self.directed)
                if cost is not None and cells[cost]:
                    connect(a, b, number_of(cells[cost], "a cost", marks), one_way)
                elif header and cost is not None:
                    raise InputError("this edge has no cost")
                else:
                    connect(a, b, 1, one_way)
                    self.costless.append(Costless(number, a, b, is_row=True))
                self.edges += 1
        except InputError as error:
            error.line = number
            raise

    def link(self, source: str, arrow: str, targets: str, number: int) -> None:
        for target, cost in targets_of(source, targets):
            one_way = arrow[0] != "<" and arrow[-1] in ">→"
            self.draft.connect(source, target, number_of(cost or "1", "a cost"), one_way)
            self.edges += 1
            if not cost:
                self.costless.append(Costless(number, source, target, is_row=False))

    def check_costless(self, lines: list[Line]) -> None:
        """Two words on a line are an edge of cost 1, unless they can as well be something else."""
        rows = [(number, a, b) for number, a, b, is_row in self.costless if is_row]
        figures = [(n, a) for n, a, b in rows if NUMBER.fullmatch(b) and not NUMBER.fullmatch(a)]
        if self.edges and len({a for _, a in figures}) == self.edges:
            raise InputError(
                "holds estimates and no edges: name it with --estimates, beside a graph"
            )
        if len(self.costless) in (0, self.edges):
            return
        for number, a, b in rows:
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

    def check_node_h(self, lines: list[Line]) -> None:
        """`h S 3` is an edge only where h can be a node: among small letters, or as a target."""
        nodes = self.draft.costs
        rows = [(number, cells_of(line, delimiter_of(line))) for number, line in lines]
        is_letter = any(len(node) == 1 and node.islower() for node in nodes.keys() - {"h"})
        is_target = any("h" in cells[1:] for _, cells in rows) or "h" in self.draft.mentions
        if not is_target and (0 in nodes["h"].values() or not is_letter):
            for number, cells in rows:
                if cells[0] == "h":
                    cause = "this may be an estimate, h(S) = 3, or an edge, h -- S 3: write which"
                    raise InputError(cause, line=number)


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
    items = [item.strip() for item in re.split(r"(?<!\d),|,(?!\d)", text) if item.strip()]
    if len(items) == 2 and NUMBER.fullmatch(items[1]):
        if NUMBER.fullmatch(items[0]):
            raise InputError(f"{excerpt(items[1])} may be a cost or a node: write a cost as (3)")
        items = [f"{items[0]} ({items[1]})"]
    for item in items:
        found = TARGET.fullmatch(item)
        assert found  # Any text is a name.
        name, cost = found[1].strip('"'), found[2] or found[3] or found[4]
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


def check_names(draft: Draft, lines: list[Line]) -> None:
    """What no rule of the grammar took has ended up in a name, where it is refused."""
    for name in draft.costs:
        if not name.isalnum() and NOT_A_NAME.search(name):
            number = next((number for number, line in lines if name in line), None)
            cause = f"{excerpt(name)} is no name: write an edge as FROM TO COST, and h as h(S) = 3"
            raise InputError(cause, line=number)
        if " " in name and all(word in draft.costs for word in name.split()):
            number = next((number for number, line in lines if name in line), None)
            warn(f"{excerpt(name)} is taken to be one node: part several by commas", line=number)


def is_adjacency(text: str) -> bool:
    """Whether the lines, settings aside, are all of the form `NODE: ...`."""
    bare = (line.strip(" \t,;") for _, line in lines_of(text))
    lines = (line for line in bare if not SETTING.fullmatch(line) and not ESTIMATE.fullmatch(line))
    shaped = (NEIGHBOURS.fullmatch(line) and not link_in(line) for line in lines)
    return any(islice(shaped, 1)) and all(shaped)


def read_adjacency(text: str, draft: Draft) -> None:
    """`S: A B`, `S: A 1 B 2` or `S: New Town (1), B (2)`. Each edge leads one way."""
    reader = EdgeList(draft)
    lines = reader.without_settings(lines_of(text))
    for number, line in lines:
        with at_line(number):
            if not (found := NEIGHBOURS.fullmatch(line.strip(" \t,;"))):
                raise InputError("a list of neighbours has lines such as S: A B")
            source, targets = found[1].strip(), found[2].strip()
            draft.costs.setdefault(source, {})
            if NUMBER.fullmatch(source):  # Among numbered nodes, a cost needs its brackets.
                items = re.findall(r"[^\s,(]+(?: *\(.*?\))?", targets)
            elif NUMBER.fullmatch(targets):
                raise InputError(f"this is no list of neighbours: an estimate is h({source}) = 3")
            elif re.search(r"(?<!\d),|,(?!\d)", targets):
                items = [targets]
            else:
                items = re.findall(rf"[^\s(]+(?: *\(.*?\)|\s+{COST}(?!\S))?", targets)
            for item in items:
                reader.link(source, "->", item, number)
    check_names(draft, lines)
