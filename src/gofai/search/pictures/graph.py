"""A graph with its costs and estimates."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from gofai.drawing import markup
from gofai.drawing.graphs import Link, Size, corner_radius, lay_out
from gofai.drawing.markup import SMALL, Markup, Svg, arrow, box, label, number, text_size
from gofai.drawing.pieces import HEAVY
from gofai.search.graph import Graph
from gofai.search.problem import Heuristic

MAX_NODES, MAX_EDGES = 40, 100
NAME_WIDTH, NAME_LINES = 120, 4
COST_SIZE = 15


@markup.svg_of.register(Graph)
def graph_svg(
    graph: Graph,
    path: Sequence[str] = (),
    *,
    marked: Collection[str] = (),
    notes: Mapping[str, str] | None = None,
    caption: Sequence[str] = (),
) -> Svg:
    """Draw a graph with its costs. An arrow points at the start, and a goal has two outlines.

    The `path`, from its first node on, and the `marked` nodes are heavy. Under each name is its
    note, which by default is its estimate.
    """
    costs = {(a, b): cost for a, out in graph.edges.items() for b, cost in out.items()}
    names = list(
        dict.fromkeys([graph.initial, *graph.edges, *(b for _, b in costs), *sorted(graph.goals)])
    )
    markup.check_size(len(names), MAX_NODES, "nodes")
    index = {name: position for position, name in enumerate(names)}
    is_directed = any(costs.get((b, a)) != cost for (a, b), cost in costs.items())
    two_way = {(a, b) for (a, b), cost in costs.items() if a != b and costs.get((b, a)) == cost}
    edges = [(a, b) for a, b in costs if (a, b) not in two_way or index[a] < index[b]]
    markup.check_size(len(edges), MAX_EDGES, "edges")
    if notes is None:
        notes = {name: f"h={number(graph.estimate(name))}" for name in names if graph.estimates}
    texts = [
        (markup.wrapped(str(name), NAME_WIDTH, limit=NAME_LINES), notes.get(name, ""))
        for name in names
    ]
    sizes = [node_size(*text) for text in texts]
    links = [Link(index[a], index[b], cost_size(number(costs[a, b]))) for a, b in edges]
    layout = lay_out(tuple(sizes), (*links, Link(None, 0, (0, 0))))

    steps = set(pairwise(path))
    lines, labels = [arrow(layout.routes[-1].points, width=2.5)], []
    for (a, b), link, (points, place) in zip(edges, links, layout.routes, strict=False):
        is_heavy = (a, b) in steps or ((a, b) in two_way and (b, a) in steps)
        colour, width = (markup.BLUE, 4.5) if is_heavy else (markup.INK, 1.5)
        thinned = [*points[:-1:3], points[-1]]
        if not is_directed:
            lines.append(markup.line(thinned, stroke=colour, stroke_width=width))
        elif (a, b) in two_way:
            middle = len(points) // 2
            lines += [arrow(half, colour, width) for half in (points[middle:], points[middle::-1])]
        else:
            lines.append(arrow(thinned, colour, width))
        labels += [
            box(place, *link.label, rx=6, stroke=None),
            label(number(costs[a, b]), place, COST_SIZE),
        ]
    nodes = [
        markup.tag(
            "g",
            node(centre, *text, is_goal=name in graph.goals, is_heavy=name in {*path, *marked}),
            data_id=name,
        )
        for name, text, centre in zip(names, texts, layout.centres, strict=True)
    ]
    return markup.svg(layout.width, layout.height, *lines, *labels, *nodes, caption=caption)


@markup.problem_svg.register
def graph_plan_svg(graph: Graph, plan: Sequence[str] | None, caption: Sequence[str]) -> Svg:
    """Draw a graph with the path of a plan marked on it."""
    return graph_svg(graph, [] if plan is None else [graph.initial, *plan], caption=caption)


def with_estimates(problem: Any, name: str | None, h: Heuristic[Any]) -> Any:
    """Return a graph whose estimates are those of the named heuristic, for drawing."""
    if not isinstance(problem, Graph) or name in (None, "given"):
        return problem
    return replace(problem, estimates={node: h(node) for node in problem.edges if name != "zero"})


def cost_size(cost: str) -> Size:
    """Measure the width and height of an edge's cost label."""
    return text_size([cost], COST_SIZE)[0] + 6, COST_SIZE + 3


def node_size(name: Sequence[str], note: str) -> Size:
    """Measure the width and height that a node needs for its name and its note."""
    width, height = text_size(name)
    note_width, note_height = text_size([note] if note else [], SMALL)
    height = max(42, height + note_height + 20)
    return max(height, width + 26, note_width + 26), height


def node(
    centre: complex, name: Sequence[str], note: str, *, is_goal: bool, is_heavy: bool
) -> Markup:
    """Draw a node with its name over its note."""
    width, height = size = node_size(name, note)
    radius = corner_radius(size)
    look = HEAVY if is_heavy else {}
    parts = [
        box(centre, width, height, rx=radius, **look),
        box(centre, width - 9, height - 9, rx=radius - 4.5, fill="none") if is_goal else "",
        label(name, centre - (0.5j * SMALL * markup.LEADING if note else 0)),
        label(note, centre + 0.5j * len(name) * markup.SIZE * markup.LEADING - 1j, SMALL),
    ]
    return Markup("".join(parts))
