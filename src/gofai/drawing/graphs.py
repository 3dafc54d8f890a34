"""Laying out a graph: first the nodes, by their distances, then the edges and their labels.

A grid of small cells records the space in use. If something does not fit, the nodes move apart and
the drawing starts again, so a label never covers a node, another label or another edge.
"""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import ceil, inf, pi
from random import Random
from typing import NamedTuple, TypeAlias

from gofai.drawing.markup import TooLarge

EFFORT = 60_000  # Bounds the moves that untangle a layout, so that small graphs get the most.
CROSSING = 3  # The clutter that one crossing adds.
FARTHEST = 10  # Nodes that are more edges apart are placed as if at this, so a long chain curls.
CELL = 4  # Pixels.
SPACINGS = [round(105 * 1.1**step) for step in range(19)]  # Lengths of an edge, tried in turn.
BENDS = 0, 0.12, -0.12, 0.24, -0.24, 0.4, -0.4
LABEL_PLACES = 0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82  # Shares of an edge's length.

Size: TypeAlias = tuple[float, float]
Cells: TypeAlias = set[tuple[int, int]]


class Link(NamedTuple):
    """An edge, by its nodes' numbers. With no source, it is the arrow that marks the start."""

    source: int | None
    target: int
    label: Size


class Route(NamedTuple):
    """The curve of a drawn edge, and where its label goes."""

    points: list[complex]  # From the rim of one node to the rim of the other.
    label: complex


class Layout(NamedTuple):
    width: float
    height: float
    centres: list[complex]
    routes: list[Route]


@lru_cache(maxsize=256)
def lay_out(sizes: tuple[Size, ...], links: tuple[Link, ...]) -> Layout:
    """Place nodes of these sizes, with node 0 on the left, and the edges between them."""
    pairs = sorted({(min(a, b), max(a, b)) for a, b, _ in links if a is not None and a != b})
    apart, random = graph_distances(len(sizes), pairs), Random(0)
    tries = [stress_layout(apart, random) for _ in range(12)]
    tries.sort(key=lambda points: clutter(points, pairs))
    tidied = []
    for points in tries[:8]:
        tidied.append(untangle(points, pairs, random))
        if clutter(tidied[-1], pairs) < CROSSING:
            break
    tidiest = min(tidied, key=lambda points: clutter(points, pairs))
    best = rotate_to_wide(tidiest), rotate_to_wide(tries[1])
    for spacing, points in [*product(SPACINGS[:6], best[:1]), *product(SPACINGS[6:], best)]:
        centres = [complex(p.real * spacing * 1.15, p.imag * spacing * 0.9) for p in points]
        if layout := fit_edges(centres, sizes, links):
            return layout
    raise TooLarge("the graph has too many crossing edges for a figure that can be read")


def graph_distances(count: int, pairs: Sequence[tuple[int, int]]) -> dict[tuple[int, int], float]:
    """Count the edges between each two nodes, by Floyd and Warshall's algorithm."""
    far = [[inf] * count for _ in range(count)]
    for a, b in [*pairs, *((node, node) for node in range(count))]:
        far[a][b] = far[b][a] = float(a != b)
    for via, a, b in product(range(count), repeat=3):
        far[a][b] = min(far[a][b], far[a][via] + far[via][b])
    unconnected = 1 + max(d for row in far for d in row if d < inf) / 2
    return {
        (a, b): unconnected if far[a][b] == inf else min(far[a][b], FARTHEST)
        for a, b in combinations(range(count), 2)
    }


def stress_layout(apart: dict[tuple[int, int], float], random: Random) -> list[complex]:
    """Place nodes at about these distances, by stochastic gradient descent on the stress.

    The distances are varied a little, so that each call gives another layout to choose from.
    """
    count = 1 + max((b for _, b in apart), default=0)
    points = [complex(random.random(), random.random()) for _ in range(count)]
    springs = [(a, b, far * random.uniform(0.85, 1.2)) for (a, b), far in apart.items()]
    rate = max(apart.values(), default=1) ** 2
    while rate > 0.05:
        random.shuffle(springs)
        for a, b, far in springs:
            gap = points[a] - points[b]
            pull = gap * (1 - far / (abs(gap) or far)) * min(1, rate / far**2) / 2
            points[a] -= pull
            points[b] += pull
        rate *= 0.75
    return points


def untangle(
    points: list[complex], pairs: Sequence[tuple[int, int]], random: Random
) -> list[complex]:
    """Reduce the clutter by hill climbing, moving one node at a time next to a neighbour."""
    least = clutter(points, pairs)
    for _ in range(EFFORT // (len(pairs) + len(points)) ** 2 if pairs else 0):
        if least < 2:  # Nothing crosses, and there is room.
            break
        node, neighbour = random.sample(random.choice(pairs), 2)
        trial = points.copy()
        trial[node] = points[neighbour] + cmath.rect(
            random.uniform(0.8, 2.2), random.uniform(0, 2 * pi)
        )
        if (score := clutter(trial, pairs)) < least:
            points, least = trial, score
    return points


def rotate_to_wide(points: list[complex]) -> list[complex]:
    """Rotate a layout so that it is wider than high, with the first node on the left."""
    centre = sum(points) / len(points)
    axis = cmath.rect(1, cmath.phase(sum((point - centre) ** 2 for point in points)) / 2)
    turned = [(point - centre) / axis for point in points]
    return [-point for point in turned] if turned[0].real > 0 else turned


def clutter(points: list[complex], pairs: Sequence[tuple[int, int]]) -> float:
    """Score a layout by its crossings, its long edges, and nodes close to edges or one another."""
    gaps = [abs(p - q) / 2 for p, q in combinations(points, 2)]
    sides, stretch = [], 0.0
    for a, b in pairs:
        edge = points[b] - points[a]
        places = [(point - points[a]) / edge for point in points]  # The edge runs from 0 to 1.
        gaps += [abs(p.imag * edge) for n, p in enumerate(places) if 0 < p.real < 1 and n != b]
        sides.append([0 if n == b else p.imag for n, p in enumerate(places)])
        stretch += (abs(edge) - 1) ** 2
    crossings = sum(
        first[c] * first[d] < 0 and second[a] * second[b] < 0
        for ((a, b), first), ((c, d), second) in combinations(zip(pairs, sides, strict=True), 2)
    )
    crowding = sum(20 * (0.5 - gap) ** 2 for gap in gaps if gap < 0.5)
    return CROSSING * crossings + stretch / 8 + crowding


def fit_edges(
    centres: list[complex], sizes: Sequence[Size], links: Sequence[Link]
) -> Layout | None:
    """Route the edges and place their labels among these nodes. Return None if they do not fit."""
    nodes = [box_cells(centre, size, 5) for centre, size in zip(centres, sizes, strict=True)]
    taken: Cells = set().union(*nodes)
    if len(taken) < sum(map(len, nodes)):
        return None
    curves: dict[Link, list[complex]] = {}
    edge_cells: dict[Link, Cells] = {}
    for link in sorted(links, key=lambda link: link.source in (None, link.target)):
        ends = {link.target, link.target if link.source is None else link.source}
        obstacles = taken.difference(*(nodes[end] for end in ends))
        if len(ends) == 1:  # A loop, or the arrow at the start, can keep clear of the edges too.
            obstacles = obstacles.union(*edge_cells.values())
        if link.source is None:  # Inside a loop, the arrow would seem to have the loop's label.
            loops = (points for (a, b, _), points in curves.items() if a == b == link.target)
            obstacles = obstacles.union(*(box_cells(sum(p) / len(p), (16, 16)) for p in loops))
        is_paired = any((b, a) == link[:2] for a, b, _ in links)
        for curve in candidate_curves(link, centres, sizes, is_paired):
            points = [p for p in curve if all(is_outside(p - centres[e], sizes[e]) for e in ends)]
            if len(points) > 8 and curve_cells(points, len(ends) == 1).isdisjoint(obstacles):
                curves[link], edge_cells[link] = points, curve_cells(points)
                break
        else:
            return None
    arrowheads = (box_cells(points[-3], (12, 12)) for points in curves.values())
    taken = taken.union(*arrowheads)
    routes: dict[Link, Route] = {}
    for link, points in sorted(curves.items(), key=lambda item: len(item[1])):
        crossing = [cells for other, cells in edge_cells.items() if other != link]
        for place in (points[int(share * len(points))] for share in LABEL_PLACES):
            cells = box_cells(place, link.label, 2) if link.label[0] else set()
            if all(map(cells.isdisjoint, [taken, *crossing])):
                routes[link] = Route(points, place)
                taken |= cells
                break
        else:
            return None
    used = taken.union(*edge_cells.values())
    return move_to_origin(used, centres, [routes[link] for link in links])


def candidate_curves(
    link: Link, centres: Sequence[complex], sizes: Sequence[Size], is_paired: bool
) -> Iterator[list[complex]]:
    """Yield the curves that an edge may take, best first. Two opposite edges bend apart."""
    end = centres[link.target]
    if link.source is not None and link.source != link.target:
        start = centres[link.source]
        for bend in [bend for bend in BENDS if bend > 0] if is_paired else BENDS:
            third, aside = (end - start) / 3, (end - start) * bend * 1.2j
            yield bezier(start, start + third + aside, end - third + aside, end)
        return
    width, height = sizes[link.target]
    for turn in sorted(range(-7, 9), key=abs):
        way = -cmath.rect(1, turn * pi / 8)
        rim = abs(complex(way.real * width, way.imag * height)) / 2
        if link.source is None:
            yield bezier(*(end + way * (rim + 36) * share / 3 for share in (3, 2, 1, 0)))
        else:
            reach = way * (rim + 44 + link.label[0] / 2) * 4 / 3
            yield bezier(end, end + reach * (1 + 0.6j), end + reach * (1 - 0.6j), end)


def bezier(*controls: complex) -> list[complex]:
    """Return points along a cubic curve, about one to a cell."""
    a, b, c, d = controls
    count = ceil((abs(b - a) + abs(c - b) + abs(d - c)) / CELL * 1.5) + 1
    shares = ((step / count, 1 - step / count) for step in range(count + 1))
    return [s**3 * a + 3 * s * t * (s * b + t * c) + t**3 * d for t, s in shares]


def corner_radius(size: Size) -> float:
    """Choose how round a node is: a circle or a pill, unless its text has many lines."""
    return min(*size, 56) / 2


def is_outside(offset: complex, size: Size) -> bool:
    """Tell whether a point, measured from a node's centre, is beyond its rounded outline."""
    radius = corner_radius(size)
    x, y = abs(offset.real) - size[0] / 2 + radius, abs(offset.imag) - size[1] / 2 + radius
    return abs(complex(max(x, 0), max(y, 0))) >= radius


def box_cells(centre: complex, size: Size, margin: float = 0) -> Cells:
    """Return the cells of the collision grid that a rectangle and its margin cover."""

    def along(middle: float, span: float) -> range:
        """Return the indexes of the cells covered on one axis."""
        first, last = middle - span / 2 - margin, middle + span / 2 + margin
        return range(int(first // CELL), int(last // CELL) + 1)

    return set(product(along(centre.real, size[0]), along(centre.imag, size[1])))


def curve_cells(points: Iterable[complex], is_wide: bool = False) -> Cells:
    """Return the cells of the collision grid under a curve's points, or near them if `is_wide`."""
    if is_wide:
        return set().union(*(box_cells(point, (12, 12)) for point in points))
    return {(int(point.real // CELL), int(point.imag // CELL)) for point in points}


def move_to_origin(used: Cells, centres: list[complex], routes: list[Route]) -> Layout:
    """Move a drawing so that its top left corner is at the origin."""
    xs, ys = zip(*used, strict=True)
    corner = complex(min(xs), min(ys)) * CELL
    size = complex(max(xs) + 1, max(ys) + 1) * CELL - corner
    routes = [Route([p - corner for p in points], label - corner) for points, label in routes]
    return Layout(size.real, size.imag, [centre - corner for centre in centres], routes)
