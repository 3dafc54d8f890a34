"""Directed graphs on the vertices 0, 1, 2, ..., whose sets of vertices are the bits of an int.

So `a & b` is an intersection, `a | b` a union, and `not a & ~b` says that a is a subset of b.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

Bits: TypeAlias = int


def bits(vertices: Iterable[int]) -> Bits:
    """Make a bit set of these vertices."""
    return sum(1 << vertex for vertex in set(vertices))


def members(vertices: Bits) -> Iterator[int]:
    """Yield the vertices of a set in order.

    >>> list(members(bits([5, 2])))
    [2, 5]
    """
    while vertices:
        lowest = vertices & -vertices
        yield lowest.bit_length() - 1
        vertices ^= lowest


class Graph:
    """The successors (`out`) and predecessors (`into`) of each vertex."""

    def __init__(self, out: Mapping[int, Bits], into: Mapping[int, Bits]) -> None:
        self.out = dict(out)
        self.into = dict(into)

    @property
    def vertices(self) -> Bits:
        return bits(self.out)

    def restricted(self, vertices: Bits) -> "Graph":
        """Return a new graph of these vertices and the arcs among them."""
        kept = list(members(vertices))
        out = {v: self.out[v] & vertices for v in kept}
        return Graph(out, {v: self.into[v] & vertices for v in kept})

    def two_way(self, v: int) -> Bits:
        """Return the vertices that have arcs both to and from v."""
        return self.out[v] & self.into[v]

    def one_way_out(self, v: int) -> Bits:
        """Return the vertices that have an arc from v, but none to v."""
        return self.out[v] & ~self.into[v]

    def one_way_into(self, v: int) -> Bits:
        """Return the vertices that have an arc to v, but none from v."""
        return self.into[v] & ~self.out[v]

    def remove_arc(self, u: int, v: int) -> None:
        self.out[u] &= ~(1 << v)
        self.into[v] &= ~(1 << u)

    def remove(self, v: int) -> None:
        others = ~(1 << v)
        for u in members(self.into.pop(v) & others):
            self.out[u] &= others
        for w in members(self.out.pop(v) & others):
            self.into[w] &= others

    def bypass(self, v: int) -> None:
        """Remove a vertex that has no loop, but keep every path that ran through it."""
        for u in members(self.into[v]):
            self.out[u] |= self.out[v]
        for w in members(self.out[v]):
            self.into[w] |= self.into[v]
        self.remove(v)

    def components(self) -> Iterator[Bits]:
        """Yield the strongly connected components. Every cycle lies within one."""
        rest = self.vertices
        while rest:
            v = next(members(rest))
            component = reach(self.into, v, reach(self.out, v, rest))
            yield component
            rest &= ~component

    def shortest_cycle(self, v: int, within: Bits) -> list[int] | None:
        """Find a shortest cycle from v through the vertices `within`, or return None."""
        if self.out[v] >> v & 1:
            return [v]
        trail = []
        for layer in layers(self.out, v, within):
            trail.append(layer)
            if layer & self.into[v]:
                cycle = [v]
                for earlier in reversed(trail):
                    cycle.append(next(members(earlier & self.into[cycle[-1]])))
                return cycle[:0:-1]
        return None

    def chordless_cycles(self, length: int) -> Iterator[list[int]]:
        """Yield, once each, the cycles of this length (2 or more) with no shorter cycle inside."""
        later = self.vertices
        for v in self.out:
            later &= ~(1 << v)
            if length == 2:
                yield from ([v, w] for w in members(self.two_way(v) & later))
                continue
            for w in members(self.one_way_out(v) & later):
                yield from self._closings([v, w], length, later & ~self.out[v])

    def _closings(self, path: list[int], length: int, allowed: Bits) -> Iterator[list[int]]:
        """Extend a path to cycles, through the vertices `allowed`: those that make no chord."""
        ahead, home = self.one_way_out(path[-1]) & allowed, self.into[path[0]]
        if len(path) == length - 1:
            yield from ([*path, w] for w in members(ahead & home))
            return
        allowed &= ~(self.out[path[-1]] | self.into[path[-1]])
        for w in members(ahead & ~home):
            yield from self._closings([*path, w], length, allowed)


def layers(arcs: Mapping[int, Bits], v: int, within: Bits) -> Iterator[Bits]:
    """Search breadth first: yield the sets of vertices at distance 0, 1, 2, ... from v."""
    layer = 1 << v
    while layer:
        yield layer
        within &= ~layer
        ahead = 0
        for u in members(layer):
            ahead |= arcs[u]
        layer = ahead & within


def reach(arcs: Mapping[int, Bits], v: int, within: Bits) -> Bits:
    """Return the vertices that v can reach, using only those `within` a set."""
    return sum(layers(arcs, v, within))
