"""Find lower bounds on a feedback vertex set, by core-guided MaxSAT.

Variable v + 1 says that vertex v is taken. Each cycle is a hard clause, and each vertex has the
soft clause that it is not taken. There are too many cycles to list, so the solver gets the short
ones, and then those that its answers miss. With any subset of them, its cost is a lower bound.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from gofai.blocks.graph import Bits, Graph, bits, members
from gofai.blocks.reductions import dominators

SLICE = 3000  # Conflicts in one call of the SAT solver.
TRIAL = 1000  # Conflicts spent on trying to drop one literal from a core.
MAX_LISTED = 300_000  # Cycles of one length.


class CycleSolver(RC2):  # type: ignore[misc]
    """python-sat's RC2, which calls `pause(conflicts so far)` often. That may raise to stop it."""

    def __init__(self, graph: Graph, pause: Callable[[int], None]) -> None:
        self.graph = graph
        self.pause = pause
        self.minimizing = False
        formula = WCNF()
        for v in graph.out:
            formula.append([-(v + 1)], weight=1)
        super().__init__(formula, solver="glucose3", adapt=True, exhaust=True, minz=True)
        for u in graph.out:
            for v in members(dominators(graph, u)):
                self.oracle.add_clause([-(u + 1), v + 1])

    def add_cycles(self, cycles: Iterable[Iterable[int]]) -> None:
        """Add a clause for each cycle, up to MAX_LISTED: one of its vertices must be in the set."""
        for count, cycle in enumerate(islice(cycles, MAX_LISTED)):
            self.oracle.add_clause([v + 1 for v in cycle])
            if count % 1000 == 0:
                self.pause(0)

    def least_set(self) -> Bits:
        """Return a minimum set of vertices that hits all the cycles added so far."""
        model = self.compute()
        self.adapt = False  # Grouping two-way neighbours into cliques is done once.
        return bits(literal - 1 for literal in model if literal > 0) & self.graph.vertices

    # The rest override methods of RC2.

    def create_sum(self, bound: int = 1) -> Any:
        """Sort a core's literals before RC2 builds the counter over them."""
        self.rels.sort(key=abs)  # Neighbours in a stack then share the nodes of a counter.
        return super().create_sum(bound)

    def minimize_core(self) -> None:
        """Shrink the unsatisfiable core as RC2 does, letting the SAT calls give up meanwhile."""
        self.minimizing = True
        super().minimize_core()
        self.minimizing = False

    def _call_oracle(self, assumptions: Sequence[int] = (), **_: Any) -> bool | None:
        """Run the SAT solver a slice at a time. Only while minimising a core may it give up.

        This method is private to RC2. Should it go, answers stay right, but come with no pauses.
        `expect_interrupt` leaves Ctrl-C to Python, which raises it between two slices.
        """
        while True:
            self.pause(self.oracle.accum_stats()["conflicts"])
            self.oracle.conf_budget(TRIAL if self.minimizing else SLICE)
            answer: bool | None = self.oracle.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None or self.minimizing:
                return answer
