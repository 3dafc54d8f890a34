"""The graph that a file has described so far, and the checks that every format shares."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeAlias

from gofai.errors import InputError, excerpt, misfit, warn
from gofai.search.graph import Graph
from gofai.text import counted

Line: TypeAlias = tuple[int, str]  # With its number.

MAX_COST = 1e15
MAX_LINE = 2_000
MAX_LINES = 1_000_000
NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
INFINITY = re.compile(r"\+?(?:∞|inf|infinity)", re.IGNORECASE)
COMMENT = re.compile(r"(?:^|\s)#.*")
END = re.compile(r"^[ \t]*END OF INPUT$", re.MULTILINE | re.IGNORECASE)

NO_NEIGHBOUR = "mean no neighbour: leave it out"
PLACEHOLDERS = dict.fromkeys(["none", "None", "null", "nil"], NO_NEIGHBOUR)
PLACEHOLDERS |= dict.fromkeys(["h", "heuristic"], "give estimates: write them apart")


def lines_of(text: str) -> Iterator[Line]:
    """Yield the lines down to `END OF INPUT`, without comments, empty rows and rulers."""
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


def number_of(text: str, what: str = "a cost", delimiter: str | None = None) -> float:
    """Read a number with a decimal point or comma. Refuse an ambiguous one, such as `1,500`."""
    if text.isdecimal() and len(text) <= 15:
        return int(text)
    grouping = ".," if delimiter == ";" else ","  # What may be a thousands separator.
    if text[-4:-3] in grouping and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        whole, rest = text[:-4], text[-3:]
        decimals = (rest.rstrip("0") or "0") if rest[-1] == "0" else f"{rest}0"
        raise InputError(f"{excerpt(text)} is ambiguous: write {whole}{rest} or {whole}.{decimals}")
    value = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else -1.0
    if not 0 <= value <= MAX_COST:
        raise InputError(f"{what} must be a number from 0 to {MAX_COST:g}, not {excerpt(text)}")
    return int(value) if value.is_integer() else value


class Draft:
    """A graph that is being read, with the line of each edge and name for error messages."""

    def __init__(self, *ends: str | None) -> None:
        self.costs: dict[str, dict[str, float]] = {}
        self.estimates: dict[str, float] = {}
        self.start: str | None = None
        self.goals: list[str] = []
        self.directed: bool | None = None
        self.line: int | None = None  # The one that is being read.
        self.edges: list[tuple[str, str, int | None]] = []  # As written, each with its line.
        self.costless: list[tuple[str, str, int | None]] = []
        self.parallel: list[tuple[str, str]] = []  # Edges that were given two costs.
        self.mentions: dict[str, int | None] = {}  # The names outside edges, with their lines.
        self.certain = set(filter(None, ends))  # Names that are surely nodes, however they look.

    def read(self, lines: Iterable[Line], read_line: Callable[[str], None], example: str) -> None:
        """Call `read_line` on each line, adding the line, its context and `example` to an error."""
        for self.line, text in lines:
            try:
                read_line(text)
            except InputError as error:
                raise self.misfit((self.line, text), error.cause, example) from None

    def misfit(self, line: Line, cause: str, example: str) -> InputError:
        """Make the error for a line, with a summary of the edges above it."""
        above = [(a, b) for a, b, number in self.edges if (number or 0) < line[0]]
        last = "".join(f", the last from {excerpt(a)} to {excerpt(b)}" for a, b in above[-1:])
        understood = last and counted(len(above), "edge") + last
        return misfit(line[1], cause, example=example, understood=understood, line=line[0])

    def connect(self, a: str, b: str, cost: float | None, one_way: bool) -> None:
        """Add an edge, of cost 1 if it has none. Of parallel edges, the cheapest counts."""
        self.edges.append((a, b, self.line))
        if cost is None:
            self.costless.append(self.edges[-1])
            cost = 1
        from_a, from_b = self.costs.setdefault(a, {}), self.costs.setdefault(b, {})
        if (known := from_a.setdefault(b, cost)) != cost:
            from_a[b] = min(known, cost)
            self.parallel.append((a, b))
        if not one_way and from_b.setdefault(a, cost) > cost:
            from_b[a] = cost

    def mention(self, node: str) -> str:
        """Record a node that is named outside the edges. It must also occur in an edge."""
        self.mentions.setdefault(node, self.line)
        self.certain.add(node)
        return node

    def estimate(self, node: str, text: str, delimiter: str | None = None) -> None:
        """Give a node its h, which may be infinite."""
        what = f"h of {excerpt(node)}"
        h = math.inf if INFINITY.fullmatch(text) else number_of(text, what, delimiter)
        if self.estimates.setdefault(self.mention(node), h) != h:
            raise InputError(f"{what} was already given as {self.estimates[node]}")

    def replace_estimates(self, estimates: Mapping[str, float], goal: str | None) -> None:
        """Replace the file's h values by those given separately, and its goal by theirs."""
        if unknown := [node for node in estimates if node not in self.costs]:
            raise InputError(f"the estimates name {excerpt(unknown[0])}, which no edge touches")
        if self.estimates:
            warn("its own h values are passed over, for the estimates that were given apart")
        if goal and estimates.get(goal):
            warn(f"h is not 0 at the goal {excerpt(goal)}, so it is not admissible")
        self.estimates, self.goals = dict(estimates), [goal] if goal else self.goals

    def graph(self, start: str | None, goal: str | None) -> Graph:
        """Build the graph, with this start and goal if given, and warn of each assumption."""
        if not self.edges:
            raise InputError("has no edges: write one a line, as FROM TO COST")
        for name, line in self.mentions.items():
            if name not in self.costs:
                raise InputError(f"no edge touches {excerpt(name)}", line=line)
        self.refuse_placeholders()
        first = self.start or next(iter(self.costs))
        goals = self.goals or [self.default_goal(start or first)]
        graph = Graph(self.costs, first, frozenset(goals), self.estimates).between(start, goal)
        if not (start or self.start):
            warn(f"the start is taken to be {excerpt(first)}: name it with start: or --start")
        if not (goal or self.goals):
            warn(f"the goal is taken to be {excerpt(goals[0])}: name it with goal: or --goal")
        for a, b, line in self.costless[:1]:
            edges = f"{counted(len(self.costless), 'edge')} with none"
            warn(f"the cost is taken to be 1 for {edges}, first {between(a, b)}", line=line)
        for a, b in self.parallel[:1]:
            more = f" (and so for {len(self.parallel) - 1:,} more)" if self.parallel[1:] else ""
            warn(f"the edge {between(a, b)} has two costs, and the lower one counts{more}")
        if graph.estimates and (lacking := self.costs.keys() - {*self.estimates, *graph.goals}):
            nodes = counted(len(lacking), "node")
            warn(f"h is taken to be 0 for {nodes}, such as {excerpt(min(lacking))}")
        folded = {name.casefold(): name for name in self.costs}
        if one := next((name for name in self.costs if folded[name.casefold()] != name), None):
            warn(f"{excerpt(one)} and {excerpt(folded[one.casefold()])} are taken to be two nodes")
        return graph

    def refuse_placeholders(self) -> None:
        """Refuse a dead end that may not be a node: `none`, or an `h` that every node lists."""
        for name in sorted(PLACEHOLDERS.keys() & self.costs.keys() - self.certain):
            is_everywhere = all(name in out for out in self.costs.values() if out)
            if not self.costs[name] and (is_everywhere or PLACEHOLDERS[name] == NO_NEIGHBOUR):
                line = next((line for _, target, line in self.edges if target == name), None)
                cause = f"{excerpt(name)} may be a node, or {PLACEHOLDERS[name]}"
                raise InputError(f"{cause}. If it is the goal, name it so", line=line)

    def default_goal(self, start: str) -> str:
        """Return the only node with h = 0, or else the last node named other than the start."""
        zeros = [node for node, h in self.estimates.items() if h == 0]
        source, target, _ = self.edges[-1]
        return zeros[0] if len(zeros) == 1 else source if target == start else target


def between(a: str, b: str) -> str:
    """Write "from A to B", to name an edge in a message."""
    return f"from {excerpt(a)} to {excerpt(b)}"
