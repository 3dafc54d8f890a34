"""Reading a weighted graph. Its format is chosen once, and that format's grammar reads it whole.

handwritten  an edge or a list of neighbours on each line, and files of estimates
table        a spreadsheet with a header
standard     JSON, DIMACS and Graphviz
draft        the graph that has been read so far, and the checks that every format shares
"""

import re
from collections.abc import Callable, Mapping
from importlib.resources import files

from gofai.errors import InputError, excerpt
from gofai.search.graph import Graph
from gofai.search.graphs import handwritten, standard
from gofai.search.graphs.draft import Draft
from gofai.search.graphs.handwritten import parse_estimates
from gofai.text import clean

__all__ = ["FORMATS", "parse_estimates", "parse_graph", "romania", "romania_text"]

FORMATS: Mapping[str, Callable[[str, Draft], None]] = {
    "edges": handwritten.read_edges,
    "adjacency": handwritten.read_adjacency,
    "json": standard.read_json,
    "dimacs": standard.read_dimacs,
    "dot": standard.read_dot,
}
DIMACS = re.compile(r"(?:c\b.*\n|\s)*+p\s+sp\s+\d+\s+\d+$", re.MULTILINE)
DOT = re.compile(r"(?:\s|//.*|#.*|/\*(?s:.*?)\*/)*+(strict\s+)?(di)?graph\b(?! *=)", re.I)


def parse_graph(
    text: str,
    *,
    format: str | None = None,
    estimates: Mapping[str, float] | str | None = None,
    start: str | int | None = None,
    goal: str | int | None = None,
) -> Graph:
    r"""Read a graph. `estimates`, `start` and `goal` add to what the text says, or overrule it.

    Where nothing says, the start is the first node named, and the goal is the only node with
    h = 0, or else the last other node named. A warning reports each such default.

    >>> parse_graph("S A 1\nA -> G 3", start="S", goal="G").edges
    {'S': {'A': 1}, 'A': {'S': 1, 'G': 3}, 'G': {}}
    """
    start, goal = (None if end is None else clean(str(end)) for end in (start, goal))
    text, draft = clean(text), Draft(start, goal)
    if (format := format or format_of(text)) not in FORMATS:
        raise InputError(f"a graph has no format {excerpt(format)}: use {', '.join(FORMATS)}")
    FORMATS[format](text, draft)
    if estimates is not None:
        given = estimates if isinstance(estimates, Mapping) else parse_estimates(estimates)
        draft.replace_estimates({clean(str(node)): h for node, h in given.items()}, goal)
    return draft.graph(start, goal)


def format_of(text: str) -> str:
    """Detect a graph's format from its text: dimacs, dot, json, adjacency or edges."""
    if DIMACS.match(text):
        return "dimacs"
    if DOT.match(text) and "{" in text:
        return "dot"
    if re.search(r"(?m)\A\s*(\w+ *= *)?{|^{", text):
        return "json"
    return "adjacency" if handwritten.is_adjacency(text) else "edges"


def romania() -> Graph:
    """Return the textbook's road map, with straight-line distances to Bucharest."""
    return parse_graph(romania_text())


def romania_text() -> str:
    """Read the graph file of the textbook's road map."""
    return files("gofai.search").joinpath("romania.txt").read_text(encoding="utf-8")
