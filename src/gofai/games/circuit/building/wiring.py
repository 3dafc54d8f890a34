"""From a ground program to a graph: an atom is the OR of its bodies, and a body is an AND."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias

from gofai.games.circuit.building.graph import FALSE, TRUE, Graph, Wire, negation
from gofai.games.circuit.building.grounding import GroundProgram
from gofai.logic.strata import components

MoveSet: TypeAlias = tuple[int, int]  # The number of a role, and a bit for each of some moves.


class MoveSets:
    """The circuit's inputs for the joint move. Each asks: did this role make one of these moves?

    A role makes exactly one move. So AND, OR and NOT of such questions are the intersection, union
    and complement of their sets, and cost no gates. That makes most of a frame rule vanish.
    """

    def __init__(self, graph: Graph, counts: Sequence[int]) -> None:
        self.graph = graph
        self.everything = [2**count - 1 for count in counts]
        self.inputs: dict[tuple[int, int, int], Wire] = {}
        self.meanings: dict[Wire, MoveSet] = {}

    def wire(self, role: int, moves: int) -> Wire:
        if not moves:
            return FALSE
        others = self.everything[role] ^ moves
        if (others.bit_count(), others) < (moves.bit_count(), moves):
            return negation(self.wire(role, others))
        key = role, moves, moves.bit_length()  # Powers of two have only 61 hashes among them.
        if key not in self.inputs:
            wire = self.inputs[key] = self.graph.input()
            self.meanings[wire] = role, moves
            self.meanings[negation(wire)] = role, others
        return self.inputs[key]

    def merge(self, bodies: Iterable[frozenset[Wire]]) -> set[frozenset[Wire]]:
        """Make one body of those that differ only in what they ask of one role's move."""
        merged = set()
        unions: dict[tuple[frozenset[Wire], int], int] = defaultdict(int)
        for body in bodies:
            questions = self.meanings.keys() & body
            if not questions:
                merged.add(body)
                continue
            asked: dict[int, int] = {}
            for role, moves in map(self.meanings.__getitem__, questions):
                asked[role] = asked[role] & moves if role in asked else moves
            role = max(asked)
            moves = asked.pop(role)
            rest = body.difference(questions).union(map(self.wire, asked, asked.values()))
            unions[rest, role] |= moves
        merged.update(rest | {self.wire(role, moves)} for (rest, role), moves in unions.items())
        return {body - {TRUE} for body in merged if FALSE not in body}


class Wiring:
    """Gives each atom the wire that is true just when the atom is."""

    def __init__(
        self, program: GroundProgram, facts: Sequence[int], moves: Sequence[Sequence[int]]
    ) -> None:
        self.bodies = program.bodies
        self.graph = Graph()
        self.move_sets = MoveSets(self.graph, [len(own) for own in moves])
        self.wires: dict[int, Wire] = {}
        for atom in program.externals:  # What is neither a fact nor a move is a domain.
            self.assign(atom, TRUE)
        self.facts = [self.graph.input() for _ in facts]
        for atom, wire in zip(facts, self.facts, strict=True):
            self.assign(atom, wire)
        for role, own in enumerate(moves):
            for number, atom in enumerate(own):
                self.assign(atom, self.move_sets.wire(role, 1 << number))

    def assign(self, atom: int, wire: Wire) -> None:
        self.wires[atom], self.wires[-atom] = wire, negation(wire)

    def connect(self, outputs: Sequence[int]) -> None:
        """Wire the outputs, and before each atom all that it needs."""
        used = {atom: {*map(abs, chain(*bodies))} for atom, bodies in self.bodies.items()}
        atoms = range(1, max(chain([0], outputs, used, *used.values())) + 1)
        needs = [outputs, *(sorted(used.get(atom, ())) for atom in atoms)]  # 0 is the root.
        for component in components(needs):
            atom = component[0]
            if atom == 0:
                break
            if len(component) > 1 or atom in needs[atom]:
                self.connect_cycle(component, needs)
            elif atom not in self.wires:
                self.assign(atom, self.definition(atom))

    def connect_cycle(self, cycle: list[int], needs: Sequence[Sequence[int]]) -> None:
        """An atom that is used before it is defined is fed back. From false, that gives the
        least fixed point, since no negation is on a cycle."""
        early = {other for atom in cycle for other in needs[atom] if other >= atom} & set(cycle)
        with self.graph.loop():
            feedback = {atom: self.graph.input() for atom in sorted(early)}
            for atom, wire in feedback.items():
                self.assign(atom, wire)
            for atom in cycle:
                self.assign(atom, self.definition(atom))
            for atom, wire in feedback.items():
                self.graph.feed_back(wire, self.wires[atom])

    def definition(self, atom: int) -> Wire:
        wire_of = self.wires.__getitem__
        bodies = {frozenset(map(wire_of, body)) for body in self.bodies.get(atom, ())}
        possible = (body - {TRUE} for body in bodies if FALSE not in body)
        return self.graph.any_body(list(self.move_sets.merge(possible)))
