"""Reading a spreadsheet of edges or estimates, whose header names the columns."""

import re
from collections.abc import Collection

from gofai.delimited import SPACES, delimiter_of, split_line
from gofai.errors import InputError, excerpt, warn
from gofai.search.graphs.draft import NUMBER, Draft, Line, number_of

NUMBER_START = re.compile(r"[-+$€£]? ?[.,]?\d")  # How a cell begins if it is meant as a number.
# The titles of each column, in order of preference.
TITLES = {
    "from": ("from", "source", "src", "origin", "node1", "node", "name", "city", "state"),
    "to": ("to", "target", "dst", "dest", "destination", "node2", "neighbor", "neighbour"),
    "h": ("h", "h(n)", "heuristic", "estimate"),
    "direction": ("type", "directed", "direction", "oneway", "one-way", "one way"),
}
COSTS = "cost", "weight", "distance", "length", "km"
LABELS = "id", "label", "index", "no", ""  # Columns of numbers that are never costs.
SECOND_TITLES = {*TITLES["to"], *TITLES["h"], *COSTS}
SECOND_TITLE = re.compile(rf"\b(?:{'|'.join(SECOND_TITLES)})(?![a-z])")
UNIT = re.compile(r" +[(\[].*[)\]]$|(?<=\w\w)[ _](node|city|vertex|state|id)$")
ONE_WAY = dict.fromkeys(["directed", "one-way", "yes", "y", "true", "1"], True)
ONE_WAY |= dict.fromkeys(["undirected", "mutual", "two-way", "no", "n", "false", "0"], False)


def is_header(line: str, second: Collection[str] = SECOND_TITLES) -> bool:
    """Tell whether a line has a title for nodes, and one for neighbours, estimates or costs."""
    if not SECOND_TITLE.search(line.lower()):  # A fast test, which nearly all rows fail.
        return False
    cells = split_line(line.replace('"', ""), delimiter_of(line) or SPACES)
    titles = {UNIT.sub("", cell.lower()) for cell in cells}
    is_titled = titles.intersection(TITLES["from"]) and titles.intersection(second)
    return bool(is_titled) and not any(map(NUMBER.fullmatch, titles))


class Columns:
    """The index of each column of a table, found from its header.

    The cost is in the column with a title such as "cost", or else in the only other numeric one.
    """

    def __init__(self, header: Line, rows: list[Line], draft: Draft) -> None:
        self.delimiter = delimiter_of(header[1]) or SPACES
        table: list[list[str]] = []
        draft.read([header, *rows[:1000]], lambda line: table.append(self.split(line)), header[1])
        written, titles = table[0], [UNIT.sub("", cell.lower()) for cell in table[0]]
        cells = [[r[at] for r in table[1:] if r[at:] and r[at]] for at in range(len(titles))]
        source, self.target, self.h, direction = (
            next((titles.index(name) for name in names if name in titles), None)
            for names in TITLES.values()
        )
        if direction is not None and not any(cell.lower() in ONE_WAY for cell in cells[direction]):
            direction = None
        self.source, self.direction, self.width = source or 0, direction, len(titles)
        self.estimated = (
            titles.index("node") if self.h is not None and "node" in titles else self.source
        )
        known = source, self.target, self.h, self.estimated, direction
        others = [at for at in range(self.width) if at not in known]
        titled = [at for at in others if titles[at] in COSTS]
        possible = [at for at in others if titles[at] not in LABELS]
        numeric = [at for at in possible if any(map(NUMBER_START.match, cells[at]))]
        costs = [] if self.target is None else titled or numeric
        if costs[1:]:
            both = " or ".join(excerpt(written[at]) for at in costs[:2])
            cause = f"the cost could be {both}: call just one column 'cost'"
            raise draft.misfit(header, cause, "from,to,cost")
        self.cost = costs[0] if costs else None
        for at in others:
            if at == self.cost and not titled:
                warn(f"the cost is taken to be the column {excerpt(written[at])}", line=header[0])
            elif at != self.cost and cells[at]:
                warn(f"the column {excerpt(written[at])} is passed over", line=header[0])
        sample = {self.source: "A", self.target: "B", self.cost: "3", self.h: "2", direction: "yes"}
        self.example = self.delimiter.join(sample.get(at, "") for at in range(self.width))

    def split(self, line: str) -> list[str]:
        """Split a row of the table into its cells."""
        return split_line(line.strip("|"), self.delimiter)

    def read_row(self, line: str, draft: Draft) -> None:
        """Add a row's edge, its estimate, or both."""
        cells = self.split(line)
        if any(cells[self.width :]):
            raise InputError("it has more cells than its header: quote one that holds a comma")
        cells += [""] * (self.width - len(cells))
        a, b = cells[self.source], "" if self.target is None else cells[self.target]
        if self.h is not None and cells[self.estimated] and cells[self.h]:
            draft.estimate(cells[self.estimated], cells[self.h], self.delimiter)
            if not b:
                return
        if not (a and b):
            raise InputError("a row needs two nodes, or a node and its h")
        if self.cost is not None and not cells[self.cost]:
            raise InputError("this edge has no cost")
        direction = "" if self.direction is None else cells[self.direction].lower()
        if direction and direction not in ONE_WAY:
            raise InputError("an edge is Directed or Undirected")
        cost = None if self.cost is None else number_of(cells[self.cost], delimiter=self.delimiter)
        draft.connect(a, b, cost, ONE_WAY.get(direction, bool(draft.directed)))
