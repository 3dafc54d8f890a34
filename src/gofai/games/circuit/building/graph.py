"""An and-inverter graph: a circuit in which every gate is an AND and any wire may be negated."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import TypeAlias

Wire: TypeAlias = int  # Twice the number of a node, plus one if it is negated.

FALSE, TRUE = 0, 1


def negation(wire: Wire) -> Wire:
    return wire ^ 1


def node_of(wire: Wire) -> int:
    return wire >> 1


class Graph:
    """Equal gates are made once, and a gate always comes after the nodes that it reads.

    The one way back is a feedback node, which closes a loop: see `loop`.

    >>> graph = Graph()
    >>> p, q = graph.input(), graph.input()
    >>> graph.all_of([p, q, TRUE]) == graph.all_of([q, p]), graph.any_of([p, negation(p)]) == TRUE
    (True, True)
    """

    def __init__(self) -> None:
        self.operands: list[tuple[Wire, ...]] = [()]  # An input has none, feedback one, a gate two.
        self.gates: dict[tuple[Wire, Wire], Wire] = {}
        self.loops: list[range] = []

    def input(self) -> Wire:
        self.operands.append(())
        return 2 * (len(self.operands) - 1)

    @contextmanager
    def loop(self) -> Iterator[None]:
        """The nodes made in here are evaluated over and over, until their feedback settles."""
        first = len(self.operands)
        yield
        self.loops.append(range(first, len(self.operands)))

    def feed_back(self, node: Wire, source: Wire) -> None:
        """Make an input of the current loop start false, and then follow a later wire."""
        self.operands[node_of(node)] = (source,)

    def both(self, a: Wire, b: Wire) -> Wire:
        if a > b:
            a, b = b, a
        if a in (TRUE, b):
            return b
        if a in (FALSE, negation(b)):
            return FALSE
        if (a, b) not in self.gates:
            self.gates[a, b] = 2 * len(self.operands)
            self.operands.append((a, b))
        return self.gates[a, b]

    def either(self, a: Wire, b: Wire) -> Wire:
        return negation(self.both(negation(a), negation(b)))

    def all_of(self, wires: Iterable[Wire]) -> Wire:
        result = TRUE
        for wire in sorted(set(wires)):  # In one order, so that equal beginnings are shared.
            result = self.both(result, wire)
        return result

    def any_of(self, wires: Iterable[Wire]) -> Wire:
        return negation(self.all_of(map(negation, wires)))

    def any_body(self, bodies: Sequence[Collection[Wire]], depth: int = 50) -> Wire:
        """Whether all the wires of some body hold. Common wires come out: ab + ac = a(b + c)."""
        if len(bodies) == 1 or depth == 0 or not all(bodies):
            return self.any_of(map(self.all_of, bodies))
        uses = Counter(chain.from_iterable(bodies))
        rests = defaultdict(list)
        for body in bodies:
            _, commonest = max((uses[wire], wire) for wire in body)
            rests[commonest].append([wire for wire in body if wire != commonest])
        return self.any_of(
            self.all_of([wire, *rest[0]])
            if len(rest) == 1
            else self.both(wire, self.any_body(rest, depth - 1))
            for wire, rest in rests.items()
        )

    def cone(self, wires: Iterable[Wire]) -> set[int]:
        """The nodes that the wires depend on, their own among them."""
        found: set[int] = set()
        waiting = list(wires)
        while waiting:
            node = node_of(waiting.pop())
            if node not in found:
                found.add(node)
                waiting += self.operands[node]
        return found
