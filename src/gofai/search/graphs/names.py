"""Names that are not what they seem. What no rule of the grammar took has ended up in a name."""

import re
from collections.abc import Container, Mapping
from typing import TypeAlias

from gofai.errors import InputError, excerpt, warn
from gofai.search.graphs.draft import NUMBER
from gofai.search.graphs.table import Line

Edges: TypeAlias = Mapping[str, Mapping[str, float]]

NOT_A_NAME = re.compile(
    r"""^[=<>:~-]+$ | :$ | :\  | \ =\  | -> | →          # a sign of the grammar
      | ^[^(]*\) | \([^)]*$ | ^[^[]*] | \[[^]]*$         # half a pair of brackets
      | ^[^{]*} | {[^}]*$
      | \ (//|%|--) | ^\(\d+\)$ | ^h\(.*\)$              # a comment, a cost or an estimate""",
    re.VERBOSE,
)
# These head a part of a file, such as `nodes: S A G`. A true node of this name can be reached.
HEADINGS = {
    *("end", "goal", "goals", "target", "destination", "directed", "undirected"),
    *("nodes", "vertices", "edges", "links", "heuristic", "heuristics", "estimates"),
}
HOW = "write an edge as FROM TO COST, and h as h(S) = 3"


def check_names(edges: Edges, lines: list[Line], unquoted: Container[str]) -> None:
    """Refuse what is no name. The `unquoted` ones had nothing to show where they end."""

    def line_of(name: str) -> int | None:
        return next((number for number, line in lines if name in line), None)

    several: list[str] = []
    odd = [name for name in edges if not name.isalnum()]
    reached = {node for out in edges.values() for node in out} if odd else set()
    for name in odd:
        if NOT_A_NAME.search(name):
            raise InputError(f"{excerpt(name)} is no name: {HOW}", line=line_of(name))
    for name in odd:
        words = re.findall(r"[^\s(){}\[\],;=]+", name.removesuffix("."))
        nodes = [word for word in words if word in edges and word != name]
        if not nodes or name in edges[nodes[0]] or nodes[0] in edges[name]:
            continue
        is_leaf = len(edges[name]) == 1 and name in edges[min(edges[name])]
        is_loose_end = is_leaf or not edges[name] or name not in reached
        is_plain = all(len(word) > 1 and word.strip("()").isalpha() for word in name.split())
        if name in unquoted and is_loose_end and (nodes == words or not is_plain):
            cause = f"{excerpt(name)} may be one name, or {excerpt(nodes[0])} and more"
            raise InputError(f"{cause}: put a name in quotes, or {HOW}", line=line_of(name))
        if nodes == words:
            several.append(name)
    for name in several[:1]:
        warn(f"{excerpt(name)} is taken to be one node: part several by commas", line=line_of(name))
    if len({name.casefold() for name in edges}) < len(edges):
        first: dict[str, str] = {}
        name = next(name for name in edges if first.setdefault(name.casefold(), name) != name)
        both = f"{excerpt(first[name.casefold()])} and {excerpt(name)}"
        warn(f"{both} are taken to be two nodes", line=line_of(name))


def check_neighbours(edges: Edges, line_of: Mapping[str, int]) -> None:
    """In lists of neighbours, refuse a heading that passes for a node, and a cost that does."""
    reached = {node for out in edges.values() for node in out}
    has_numbered_nodes = any(out and NUMBER.fullmatch(node) for node, out in edges.items())
    for node, out in edges.items():
        if node.lower() in HEADINGS and out and node not in reached:
            cause = "is taken for no node, since nothing leads to it: list only nodes' neighbours"
            raise InputError(f"{excerpt(node)} {cause}", line=line_of.get(node))
        for other in out:
            is_figure = not has_numbered_nodes and NUMBER.fullmatch(other)
            ends_in_cost = re.sub(r"-\d+$", "", other) in line_of
            if (is_figure or ends_in_cost or other == "h") and other not in line_of:
                cause = f"{excerpt(other)} may be a node, or give a cost or an estimate"
                raise InputError(f"{cause}: give a node a list of its own", line=line_of.get(node))
