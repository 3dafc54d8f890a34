"""Reading graphs in standard formats: JSON, DIMACS and Graphviz."""

import re
from functools import cache
from itertools import pairwise, product
from typing import Any

from gofai.errors import InputError, excerpt, warn
from gofai.search.graphs.draft import MAX_LINES, NUMBER, Draft, between, lines_of, number_of
from gofai.search.graphs.handwritten import KEYWORD
from gofai.text import MAX_NESTING, counted, parse_json, validated

MAX_DOT = 200_000  # Characters.
DOT_GRAMMAR = r"""
    start: "strict"i? (GRAPH | DIGRAPH) [ID] body
    body: "{" (statement ";"?)* "}"
    statement: end (("->" | "--") end)* attributes -> chain
             | (GRAPH | NODE | EDGE) attributes -> defaults
             | ID "=" ID -> setting
    ?end: nodes | subgraph
    subgraph: ("subgraph"i ID?)? body
    nodes: node ("," node)*
    node: ID (":" ID)~0..2
    attributes: ("[" (ID "=" ID (";" | ",")?)* "]")*

    GRAPH: "graph"i
    DIGRAPH: "digraph"i
    NODE: "node"i
    EDGE: "edge"i
    ID: /-?(\d+\.\d*|\.\d+)|-\d+|\w+|"(\\.|[^"\\])*"|<([^<>]|<[^<>]*>)*>/is
    %ignore /\s+|\/\/.*|#.*/
    %ignore /\/\*.*?\*\//s
"""


def read_json(text: str, draft: Draft) -> None:
    """Read `{"S": {"A": 2}}`, `{"S": [["A", 2]]}` or `{"S": ["A"]}`. Each edge leads one way."""
    lists = validated(dict[str, Any], parse_json(text))
    are_numbered = any(map(NUMBER.fullmatch, lists))
    cost: float | None
    for source, out in lists.items():
        draft.costs.setdefault(source, {})
        if not isinstance(out, dict | list):
            raise InputError(f'{excerpt(source)} needs its neighbours, such as {{"A": 2, "B": 1}}')
        for edge in out.items() if isinstance(out, dict) else out:
            match edge:
                case [str() | int() as target, {"weight": given} | {"cost": given} | given]:
                    cost = number_of(str(given), f"the cost from {excerpt(source)}")
                case str() | int() as target if are_numbered or isinstance(target, str):
                    cost = None
                case _:
                    raise InputError(f'{excerpt(edge)} is not a neighbour: write "A", or ["A", 2]')
            draft.connect(source, str(target), cost, one_way=True)
    for name in lists.keys() - {target for _, target, _ in draft.edges} - draft.certain:
        if lists[name] and KEYWORD.fullmatch(name):
            cause = "may be a node that nothing leads to, or a heading: list only neighbours"
            raise InputError(f"{excerpt(name)} {cause}, or name it with --start")


def read_dimacs(text: str, draft: Draft) -> None:
    """Read comments `c`, one line `p sp NODES ARCS`, and one-way arcs `a FROM TO COST`."""
    promised: list[float] = []

    def read_line(line: str) -> None:
        match line.split():
            case ["a", source, target, cost] if promised:
                draft.connect(source, target, number_of(cost), one_way=True)
            case ["p", "sp", _, arcs] if not promised:
                promised.append(number_of(arcs, "the number of arcs"))
            case words if words[0] != "c":
                raise InputError("DIMACS has one `p sp NODES ARCS`, then `a FROM TO COST`")

    draft.read(lines_of(text), read_line, "a 1 2 5")
    if promised and promised != [len(draft.edges)]:
        arcs = counted(len(draft.edges), "arc")
        raise InputError(f"has {arcs}, but its `p sp` line promises {promised[0]}")


def read_dot(text: str, draft: Draft) -> None:
    """Read a graph or digraph. The cost is an edge's `label` or `weight`. A node may have `h`."""
    from lark import UnexpectedInput

    if len(text) > MAX_DOT:
        raise InputError(f"is beyond the limit of {MAX_DOT:,} characters: use an edge list")
    lines = text.split("\n")
    try:
        kind, _, body = dot_parser().parse(text).children
    except UnexpectedInput as error:
        cause = f"Graphviz's grammar ends at column {error.column}"
        raise draft.misfit((error.line, lines[error.line - 1]), cause, "A -> B [label=3]") from None
    labels: list[str] = []
    try:
        read_body(body, {"dir": "forward" if kind.type == "DIGRAPH" else "both"}, draft, labels)
    except InputError as error:
        number = draft.line or 1
        raise draft.misfit((number, lines[number - 1]), error.cause, "A -> B [label=3]") from None
    if labels:
        warn("the labels of nodes are passed over: an estimate is given as S [h=3]")


@cache
def dot_parser() -> Any:
    from lark import Lark

    return Lark(DOT_GRAMMAR, parser="lalr", propagate_positions=True)


def read_body(
    body: Any, defaults: dict[str, str], draft: Draft, labels: list[str], depth: int = 0
) -> list[str]:
    """Read the statements between two braces, and return the nodes that they name."""
    if depth > MAX_NESTING:
        raise InputError(f"its braces nest deeper than the limit of {MAX_NESTING}")
    named = []
    for statement in (each for each in body.children if each.data != "setting"):
        *ends, attributes = statement.children
        words = list(map(unquoted, attributes.children))
        own, draft.line = dict(zip(words[::2], words[1::2], strict=True)), statement.meta.line
        if statement.data == "defaults":
            if ends[0].type == "NODE" and "h" in own:
                raise InputError("node [h=...] gives no node its h: write S [h=3] for each")
            defaults = defaults | own if ends[0].type == "EDGE" else defaults
            continue
        groups = []
        for end in ends:
            if end.data == "subgraph":
                groups.append(read_body(end.children[-1], defaults, draft, labels, depth + 1))
            else:
                groups.append([unquoted(node.children[0]) for node in end.children])
            named += groups[-1]
            draft.costs |= {node: {} for node in groups[-1] if node not in draft.costs}
        for node in groups[0] if len(groups) == 1 else []:
            labels += [node] * (own.get("label", node) != node)
            if "h" in own:
                draft.estimate(node, own["h"])
        for sources, targets in pairwise(groups):
            if len(draft.edges) + len(sources) * len(targets) > MAX_LINES:
                raise InputError(f"a graph has at most {MAX_LINES:,} edges")
            for a, b in product(sources, targets):
                add_edge(a, b, defaults | own, draft)
    return named


def add_edge(a: str, b: str, attributes: dict[str, str], draft: Draft) -> None:
    """Add a Graphviz edge, with the cost and direction that its attributes give."""
    given = [attributes[key] for key in ("label", "weight", "cost") if key in attributes]
    numbers = list(filter(NUMBER.fullmatch, given)) or [g for g in given if re.search(r"\d", g)]
    costs = sorted(set(map(number_of, numbers)))
    if costs[1:]:
        raise InputError(f"the cost {between(a, b)} could be {costs[0]} or {costs[1]}: keep one")
    a, b = (b, a) if attributes["dir"] == "back" else (a, b)
    draft.connect(a, b, min(costs, default=None), attributes["dir"] in ("forward", "back"))


def unquoted(word: str) -> str:
    """Strip the quotes or angle brackets from a DOT identifier."""
    return (word[1:-1].replace('\\"', '"') if word[0] in '"<' else str(word)).strip()
