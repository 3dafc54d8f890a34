"""An and-inverter graph: a circuit in which every gate is an AND and any wire may be negated."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import chain, compress, count
from typing import TypeAlias

Wire: TypeAlias = int  # Twice the number of a node, plus one if it is negated.
Bodies: TypeAlias = Collection[frozenset[Wire]]

FALSE, TRUE = 0, 1
SPREAD = 2_654_435_761  # More than any wire, and odd so that keys spread over a table.


def negation(wire: Wire) -> Wire:
    """Return the wire for NOT `wire`. A wire's lowest bit says whether it is negated."""
    return wire ^ 1


def node_of(wire: Wire) -> int:
    """Return the index of the node that a wire reads, negated or not."""
    return wire >> 1


def marked(marks: Sequence[int], nodes: range) -> Iterator[int]:
    """Yield the marked nodes from last to first, also those that get their mark on the way."""
    return compress(reversed(nodes), map(marks.__getitem__, reversed(nodes)))


def are_disjoint(bodies: Bodies) -> bool:
    """Tell whether no two of these rule bodies share a wire."""
    return len(frozenset().union(*bodies)) == sum(map(len, bodies))


class Graph:
    """A graph of AND gates. Equal gates are shared, and each comes after the nodes that it reads.

    The exception is a feedback node, which closes a loop: see `loop`.

    >>> graph = Graph()
    >>> p, q = graph.input(), graph.input()
    >>> graph.all_of([p, q, TRUE]) == graph.all_of([q, p]), graph.any_of([p, negation(p)]) == TRUE
    (True, True)
    """

    def __init__(self) -> None:
        self.operands: list[tuple[Wire, ...]] = [()]  # An input has none, feedback one, a gate two.
        self.gates: dict[int, Wire] = {}  # By both operands in one number, which is quicker.
        self.loops: list[range] = []

    def input(self) -> Wire:
        """Add an input node, and return its wire."""
        self.operands.append(())
        return 2 * (len(self.operands) - 1)

    @contextmanager
    def loop(self) -> Iterator[None]:
        """Mark the nodes made in the block as a loop, which runs until its feedback settles."""
        first = len(self.operands)
        yield
        self.loops.append(range(first, len(self.operands)))

    def feed_back(self, node: Wire, source: Wire) -> None:
        """Make an input of the current loop start false, and then follow a later wire."""
        self.operands[node_of(node)] = (source,)

    def both(self, a: Wire, b: Wire) -> Wire:
        """Return the wire for `a` AND `b`, adding a gate only if a new one is needed."""
        if a > b:
            a, b = b, a
        if a == TRUE or a == b:  # noqa: SIM109
            return b
        if a == FALSE or a == b ^ 1:
            return FALSE
        gate = self.gates.setdefault(a * SPREAD + b, new := 2 * len(self.operands))
        if gate == new:
            self.operands.append((a, b))
        return gate

    def either(self, a: Wire, b: Wire) -> Wire:
        """Return the wire for `a` OR `b`."""
        return negation(self.both(negation(a), negation(b)))

    def same(self, a: Wire, b: Wire) -> Wire:
        """Return the wire that is true when `a` and `b` have the same value."""
        return self.either(self.both(a, b), self.both(negation(a), negation(b)))

    def at_most_one(self, wires: Iterable[Wire]) -> Wire:
        """Return the wire that is true when at most one of these wires is."""
        once = twice = FALSE
        for wire in wires:
            twice = self.either(twice, self.both(once, wire))
            once = self.either(once, wire)
        return negation(twice)

    def all_of(self, wires: Iterable[Wire]) -> Wire:
        """Make an AND. The wires are joined in one order, so that equal beginnings are shared."""
        return reduce(self.both, sorted({*wires}) or [TRUE])

    def any_of(self, wires: Iterable[Wire]) -> Wire:
        """Return the wire for the OR of some wires."""
        return reduce(self.both, sorted({wire ^ 1 for wire in wires}) or [TRUE]) ^ 1

    def any_body(self, bodies: Bodies, depth: int = 50) -> Wire:
        """Make the wire that says: all the wires of some body hold."""
        return self.any_of(self.factored(bodies, depth))

    def factored(self, bodies: Bodies, depth: int = 50) -> list[Wire]:
        """Make wires whose OR is that of the bodies, and factor them: ab + ac = a(b + c)."""
        if not all(bodies):
            return [TRUE]
        both = self.both
        if len(bodies) < 2 or depth <= 0 or are_disjoint(bodies):
            return [reduce(both, sorted(body)) for body in bodies]
        if common := frozenset.intersection(*bodies):
            rest = self.any_body([body - common for body in bodies], depth - len(common))
            return [reduce(both, sorted(common), rest)]
        uses = Counter(sorted(chain.from_iterable(bodies)))
        rank = dict(zip(sorted(uses, key=uses.__getitem__), count())).__getitem__
        groups = defaultdict(list)
        for body in bodies:  # Each goes with the most used of its wires.
            groups[max(body, key=rank)].append(body)
        return [
            reduce(both, sorted(group[0]))
            if len(group) == 1
            else both(wire, self.any_body([body - {wire} for body in group], depth - 1))
            for wire, group in groups.items()
        ]

    def uses(self, wires: Iterable[Wire]) -> list[int]:
        """Count, for each node, how often it is read in computing these output wires."""
        operands, uses, stop = self.operands, [0] * len(self.operands), len(self.operands)
        for wire in wires:
            uses[node_of(wire)] += 1
        for loop in [*reversed(self.loops), range(0)]:
            for node in marked(uses, range(loop.stop, stop)):
                for wire in operands[node]:
                    uses[wire >> 1] += 1
            for wire in self.fed_back(loop) if any(marked(uses, loop)) else ():
                uses[node_of(wire)] += 1
            stop = loop.stop
        return uses

    def fed_back(self, nodes: Iterable[int]) -> list[Wire]:
        """List the input wire of each of these nodes that closes a cycle of recursive rules."""
        return [self.operands[node][0] for node in nodes if len(self.operands[node]) == 1]
