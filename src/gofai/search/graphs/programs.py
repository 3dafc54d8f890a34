"""Graphs as programs write them: JSON, DIMACS and Graphviz."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from gofai.errors import InputError, excerpt, warn
from gofai.search.graphs.draft import NUMBER, Draft, number_of
from gofai.search.graphs.names import check_neighbours
from gofai.search.graphs.table import lines_of
from gofai.text import counted, parse_json, validated

MAX_DOT = 200_000  # Characters. Its parser is slow.
MAX_BRACES = 5  # And slower with each level of braces.


def read_json(text: str, draft: Draft) -> None:
    """`{"S": {"A": 2}}`, `{"S": [["A", 2]]}` or `{"S": ["A"]}`. Each edge leads one way."""
    lists = validated(dict[str, Any], parse_json(text))
    for source, out in lists.items():
        draft.costs.setdefault(source, {})
        if not isinstance(out, dict | list):
            raise InputError(f'{excerpt(source)} needs its neighbours, such as {{"A": 2, "B": 1}}')
        for edge in out.items() if isinstance(out, dict) else out:
            match edge:
                case [str() | int() as target, {"weight": given} | {"cost": given} | given]:
                    cost = number_of(str(given), f"the cost from {excerpt(source)}")
                case str() | int() as target:
                    cost = 1
                case _:
                    raise InputError(f"{excerpt(edge)} is no neighbour: write a name and a cost")
            draft.connect(source, str(target), cost, one_way=True)
    check_neighbours(draft.costs, dict.fromkeys(lists, 0))


def read_dimacs(text: str, draft: Draft) -> None:
    """Comments `c`, one problem line `p sp NODES ARCS`, and one-way arcs `a FROM TO COST`."""
    promised, arcs, number = None, 0, 0
    try:
        for number, line in lines_of(text):  # noqa: B007
            match line.split():
                case ["a", source, target, cost] if promised is not None:
                    draft.connect(source, target, number_of(cost, "a cost"), one_way=True)
                    arcs += 1
                case ["p", "sp", _, count] if promised is None:
                    promised = number_of(count, "the number of arcs")
                case ["c", *_]:
                    pass
                case _:
                    raise InputError("DIMACS has one `p sp NODES ARCS`, then `a FROM TO COST`")
    except InputError as error:
        error.line = error.line or number
        raise
    if arcs != promised:
        raise InputError(f"has {counted(arcs, 'arc')}, but its `p sp` line promises {promised}")


def read_dot(text: str, draft: Draft) -> None:
    """A graph or digraph. The cost is an edge's `label` or `weight`, and a node may have an `h`."""
    graph = parse_dot(text)
    costless = relabelled = 0
    for ends, attributes in statements(graph, {}):
        if len(ends) == 1:
            draft.costs.setdefault(ends[0], {})
            relabelled += attributes.get("label", ends[0]) != ends[0]
            if "h" in attributes:
                draft.estimate(ends[0], number_of(attributes["h"], f"h of {excerpt(ends[0])}"))
            continue
        edge = f"the edge from {excerpt(ends[0])} to {excerpt(ends[1])}"
        figures = [attributes[key] for key in ("label", "weight", "cost") if key in attributes]
        numbers = list(filter(NUMBER.fullmatch, figures)) or figures
        costs = {
            number_of(figure, f"the cost of {edge}")
            for figure in numbers
            if re.search(r"\d", figure)
        }
        if len(costs) > 1:
            raise InputError(f"the cost of {edge} could be {min(costs)} or {max(costs)}: keep one")
        costless += not costs
        way = attributes.get("dir", "forward" if graph.get_type() == "digraph" else "both")
        a, b = reversed(ends) if way == "back" else ends
        draft.connect(a, b, min(costs, default=1), one_way=way in ("forward", "back"))
    if relabelled:
        warn("the labels of nodes are passed over: an estimate is given as S [h=3]")
    if costless:
        warn(f"the cost is taken to be 1 for {counted(costless, 'edge')} with no label or weight")


def parse_dot(text: str) -> Any:
    from pydot.dot_parser import graphparser
    from pyparsing import ParseBaseException

    if len(text) > MAX_DOT:
        raise InputError(f"is beyond the limit of {MAX_DOT:,} characters: use an edge list")
    depth = 0
    for brace in re.findall("[{}]", re.sub(r'"[^"]*"', "", text)):
        if (depth := depth + (1 if brace == "{" else -1)) > MAX_BRACES:
            raise InputError(f"its braces nest deeper than the limit of {MAX_BRACES}")
    try:
        graph, *more = graphparser.parse_string(text, parse_all=True)
    except ParseBaseException as error:
        cause = f"is not Graphviz at {excerpt(error.line[error.column - 1 :], 20)}"
        raise InputError(cause, line=error.lineno, column=error.column) from None
    if more:
        raise InputError("holds several graphs: keep one")
    return graph


def statements(
    graph: Any, defaults: dict[str, str]
) -> Iterator[tuple[tuple[str, ...], dict[str, str]]]:
    """The nodes and edges in order, each with its attributes. `edge [...]` sets later defaults."""
    parts = [*graph.get_nodes(), *graph.get_edges(), *graph.get_subgraphs()]
    for part in sorted(parts, key=lambda part: part.get_sequence()):
        own = {unquoted(key): unquoted(value) for key, value in part.get_attributes().items()}
        if hasattr(part, "get_edges"):
            yield from statements(part, defaults)
        elif hasattr(part, "get_source"):
            for ends in product(names_in(part.get_source()), names_in(part.get_destination())):
                yield ends, defaults | own
        elif part.get_name() == "edge":
            defaults = defaults | own
        elif part.get_name() == "node" and "h" in own:
            raise InputError("node [h=...] gives no node its h: write S [h=3] for each")
        elif part.get_name() not in ("node", "graph"):
            yield (unquoted(part.get_name()),), own


def names_in(end: Any) -> list[str]:
    """An end of an edge: a node without its port, or the nodes in braces."""
    if isinstance(end, str):
        return [unquoted(re.sub(r'("[^"]*"|[^:]*):.*', r"\1", end) if end[-1] != '"' else end)]
    if end["edges"] or end["subgraphs"]:
        raise InputError("braces at the end of an edge may hold only nodes")
    return list(map(unquoted, end["nodes"]))


def unquoted(word: object) -> str:
    return str(word).strip('"').strip()
