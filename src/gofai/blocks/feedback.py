"""Find a minimum feedback vertex set: reduce the graph, then solve each component that is left.

MaxSAT raises a lower bound and annealing lowers an upper one, until they meet. Their turns are
counted in steps, never in seconds, so the answer does not depend on the machine's speed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from gofai.blocks.annealing import COOLINGS, Annealing
from gofai.blocks.graph import Bits, Graph, bits, members
from gofai.blocks.reductions import reduce

if TYPE_CHECKING:
    from gofai.blocks.maxsat import CycleSolver

BATCH = 100  # Steps of annealing between two checkpoints.
STEPS_PER_CONFLICT = 1  # This gives annealing a small share of the time.
HARD = 2000  # After this many conflicts, it pays to list the cycles of four.


class BoundsMet(Exception):
    """Raised when the lower bound proves that the best set so far is a minimum."""


class FeedbackSearch:
    """A search for a minimum feedback vertex set, whose `bounds` can be read at any checkpoint.

    It calls `checkpoint` often, which may raise to stop it.
    """

    def __init__(self, graph: Graph, checkpoint: Callable[[], None]) -> None:
        self.graph = graph
        self.checkpoint = checkpoint
        self.everything = graph.vertices
        # What the reductions took, and the parts that they left.
        self.settled: tuple[Bits, list[Part]] | None = None

    def run(self) -> None:
        """Reduce the graph, anneal each cyclic component, and then solve each one exactly."""
        loops = bits(v for v, out in self.graph.out.items() if out >> v & 1)
        kernel = self.graph.restricted(self.everything & ~loops)
        taken = loops | bits(reduce(kernel, self.checkpoint))
        cyclic = sorted((c for c in kernel.components() if c.bit_count() > 1), key=int.bit_count)
        parts = [Part(kernel.restricted(c), self.checkpoint) for c in cyclic]
        self.settled = taken, parts
        for part in parts:  # A good answer for every part comes before a proof for any.
            part.anneal(COOLINGS[0] * len(part.graph.out))
        for part in parts:
            with suppress(BoundsMet):
                part.prove()

    def bounds(self) -> tuple[int, Bits]:
        """Return a lower bound on a feedback vertex set's size, and the smallest set so far."""
        if self.settled is None:
            return 0, self.everything
        taken, parts = self.settled
        lower = taken.bit_count() + sum(part.lower for part in parts)
        return lower, taken | sum(part.annealing.best for part in parts)


class Part:
    """One strongly connected component of the reduced graph."""

    solver: CycleSolver  # Only while `prove` runs.

    def __init__(self, graph: Graph, checkpoint: Callable[[], None]) -> None:
        self.graph = graph
        self.checkpoint = checkpoint
        self.annealing = Annealing(graph)
        self.lower = 1  # A part has a cycle.
        self.listed = 0  # The solver has been told the cycles up to this length.

    def anneal(self, until: int) -> None:
        """Run simulated annealing until it has made `until` steps in all."""
        while self.annealing.steps < until:
            self.checkpoint()
            self.annealing.run(BATCH)

    def prove(self) -> None:
        """Find a minimum feedback vertex set by MaxSAT, adding the cycles that each try misses.

        `pause` may end this sooner, by raising BoundsMet.
        """
        try:
            from gofai.blocks.maxsat import CycleSolver
        except ImportError:  # A browser has no python-sat, and its tasks are small.
            self.prove_by_branching()
            return

        with CycleSolver(self.graph, self.pause) as self.solver:
            self.list_cycles(2)
            self.list_cycles(3)
            while missed := self.cycles_outside(taken := self.solver.least_set()):
                self.solver.add_cycles(missed)
        self.lower, self.annealing.best = taken.bit_count(), taken

    def prove_by_branching(self) -> None:
        """Look for a smaller feedback set than the best, until there is none."""
        found: Bits | None = self.annealing.best
        while found is not None:
            self.annealing.best = found
            found = smaller_set(self.graph, found.bit_count(), self.checkpoint)
        self.lower = self.annealing.best.bit_count()

    def pause(self, conflicts: int) -> None:
        """Update the bounds and anneal a little, between two slices of the SAT solver's work."""
        self.checkpoint()
        self.lower = max(self.lower, self.solver.cost)
        self.anneal(STEPS_PER_CONFLICT * conflicts)
        if self.lower == self.annealing.best.bit_count():
            raise BoundsMet
        if conflicts > HARD and self.listed < 4:
            self.list_cycles(4)

    def list_cycles(self, length: int) -> None:
        """Give the MaxSAT solver the chordless cycles of this length, as clauses."""
        self.listed = length
        self.solver.add_cycles(self.graph.chordless_cycles(length))

    def cycles_outside(self, taken: Bits) -> list[list[int]]:
        """List a shortest cycle through each vertex that has one once `taken` is left out."""
        kept = self.graph.vertices & ~taken
        found = (self.graph.shortest_cycle(v, kept) for v in members(kept))
        return list({bits(cycle): cycle for cycle in found if cycle}.values())


def smaller_set(graph: Graph, size: int, checkpoint: Callable[[], None]) -> Bits | None:
    """Find a feedback set of under `size` vertices, branching on a vertex of high degree."""
    graph = graph.restricted(graph.vertices)
    taken = bits(reduce(graph, checkpoint))
    size -= taken.bit_count()
    if size <= 0 or not graph.out:
        return taken if size > 0 else None
    v = max(graph.out, key=lambda v: graph.out[v].bit_count() * graph.into[v].bit_count())
    rest = smaller_set(graph.restricted(graph.vertices & ~(1 << v)), size - 1, checkpoint)
    if rest is not None:
        return taken | 1 << v | rest
    graph.bypass(v)
    rest = smaller_set(graph, size, checkpoint)
    return None if rest is None else taken | rest
