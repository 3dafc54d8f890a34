"""Find small feedback sets by simulated annealing (Galinier, Lemamou and Bouzidi, 2013).

The vertices that are kept stand in a row in which all arcs point forward, so they hold no cycle.
A step puts another vertex in the row, and evicts those whose arcs would then point backward.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, chain, islice, repeat
from math import exp
from operator import or_
from random import Random

from gofai.blocks.graph import Bits, Graph, members

HOT, COLD = 0.7, 0.15
SLIDES = 0.4  # The share of steps that first move a kept vertex.
COOLINGS = (4, 16, 64, 128)  # Their lengths, in steps a vertex. The last one repeats for ever.


def temperatures(vertices: int) -> Iterator[float]:
    """Yield each step's temperature, in endless coolings: quick ones first, then slower."""
    for length in chain(COOLINGS, repeat(COOLINGS[-1])):
        steps = length * vertices
        yield from (HOT * (COLD / HOT) ** (step / steps) for step in range(steps))


class Annealing:
    """A search on a graph with no loops. `best` is the smallest feedback set so far."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.best: Bits = graph.vertices
        self.random = Random(0)
        self.temperatures = temperatures(len(graph.out))
        self.steps = 0
        self.row: list[Bits] = []  # Each vertex as a set of one.
        self.outside = list(graph.out)
        self.first: list[Bits] = [0]  # first[i] is the set of the row's first i vertices.

    def run(self, steps: int) -> None:
        """Run more steps of annealing, each accepted or rejected by the Metropolis rule."""
        self.steps += steps
        chance = self.random.random
        for temperature in islice(self.temperatures, steps):
            if self.row and chance() < SLIDES:
                self.slide(self.row[int(chance() * len(self.row))].bit_length() - 1)
            v = self.outside[int(chance() * len(self.outside))]
            locate = self.after_predecessors if chance() < 0.5 else self.before_successors
            place, evicted = locate(v)
            loss = evicted.bit_count() - 1
            if loss <= 0 or chance() < exp(-loss / temperature):
                self.insert(v, place, evicted)

    def slide(self, v: int) -> None:
        """Move a vertex to a random valid place in the topological order, to get unstuck."""
        place = self.random.randint(self.after_predecessors(v)[0], self.before_successors(v)[0] - 1)
        self.row.remove(1 << v)
        self.row.insert(place, 1 << v)
        self.first = list(accumulate(self.row, or_, initial=0))

    def after_predecessors(self, v: int) -> tuple[int, Bits]:
        """Return the first place after all v's predecessors, and v's successors before it."""
        into = self.graph.into[v] & self.first[-1]
        # The sets of `first` only grow, so their overlaps with any set are sorted as numbers.
        place = bisect_left(self.first, into, key=into.__and__)
        return place, self.graph.out[v] & self.first[place]

    def before_successors(self, v: int) -> tuple[int, Bits]:
        """Return the last place before all v's successors, and v's predecessors after it."""
        place = bisect_left(self.first, 1, key=self.graph.out[v].__and__) - 1
        return place, self.graph.into[v] & self.first[-1] & ~self.first[place]

    def insert(self, v: int, place: int, evicted: Bits) -> None:
        """Insert v in the topological order, drop the evicted vertices, and update the best set."""
        self.row.insert(place, 1 << v)
        self.outside.remove(v)
        for u in members(evicted):
            self.row.remove(1 << u)
            self.outside.append(u)
        self.first = list(accumulate(self.row, or_, initial=0))
        if len(self.outside) < self.best.bit_count():
            self.best = self.graph.vertices & ~self.first[-1]
