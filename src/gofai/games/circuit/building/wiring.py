"""Turn a ground program into a graph: an atom is the OR of its bodies, and a body is an AND."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from gofai.games.circuit.building.build import Outputs, assemble, members
from gofai.games.circuit.building.graph import FALSE, TRUE, Bodies, Graph, Wire, negation
from gofai.games.circuit.building.grounding import FACT, MOVE, OPEN, GroundProgram
from gofai.games.circuit.layout import Blueprint, bounds
from gofai.games.dependencies import OUTPUTS
from gofai.games.terms import sort_key
from gofai.logic.strata import components
from gofai.logic.terms import Term

MoveSet: TypeAlias = tuple[int, int]  # The number of a role, and a bit for each of some moves.

UNKNOWN = -1
ALWAYS = frozenset([TRUE])


class MoveSets:
    """The circuit's inputs for the joint move. Each asks: did this role make one of these moves?

    A role makes exactly one move. So AND, OR and NOT of such questions are the intersection, union
    and complement of their sets, and cost no gates. That makes most of a frame rule vanish.
    """

    def __init__(self, graph: Graph, counts: Sequence[int]) -> None:
        self.graph = graph
        self.everything = [2**count - 1 for count in counts]
        self.inputs: list[Wire] = []
        self.wires: dict[tuple[int, int, int], Wire] = {}
        self.sets: dict[Wire, tuple[int, int, int]] = {}  # The role, the lowest move, the bits on.
        self.anyone: dict[Wire, list[Wire]] = {}  # ORs of questions to several roles, and those.

    def wire(self, role: int, moves: int) -> Wire:
        """Make the wire for a set of a role's moves. A large set negates its complement's wire."""
        if not moves:
            return FALSE
        others = self.everything[role] ^ moves
        if (others.bit_count(), others) < (moves.bit_count(), moves):
            return negation(self.wire(role, others))
        lowest = (moves & -moves).bit_length() - 1
        return self.input(role, lowest, moves >> lowest)

    def single(self, role: int, move: int) -> Wire:
        """Return the wire that is true when a role makes this one move."""
        is_few = self.everything[role].bit_length() <= 2
        return self.wire(role, 1 << move) if is_few else self.input(role, move, 1)

    def input(self, role: int, lowest: int, bits: int) -> Wire:
        """Make a move set's input. Its bits are shifted down, so that one move takes one bit."""
        if (key := (role, lowest, bits)) not in self.wires:
            wire = self.wires[key] = self.graph.input()
            self.sets[wire] = self.sets[negation(wire)] = key
            self.inputs.append(wire)
        return self.wires[key]

    def meaning(self, wire: Wire) -> MoveSet:
        """Return the role and the set of moves that a wire stands for."""
        role, lowest, bits = self.sets[wire]
        return role, (bits << lowest) ^ self.everything[role] if wire % 2 else bits << lowest

    def merge(self, bodies: Bodies) -> Bodies:
        """Merge the bodies that differ only in their condition on one role's move."""
        sets = self.sets.keys()
        if sets.isdisjoint(chain.from_iterable(bodies)):
            return bodies
        merged = set()
        unions: dict[tuple[frozenset[Wire], int], int] = defaultdict(int)
        for body in bodies:
            if not (questions := sets & body):
                merged.add(body)
                continue
            asked: dict[int, int] = {}
            for role, moves in map(self.meaning, questions):
                asked[role] = asked[role] & moves if role in asked else moves
            role = max(asked)
            moves = asked.pop(role)
            rest = body.difference(questions).union(map(self.wire, asked, asked.values()))
            unions[rest, role] |= moves
        merged.update(rest | {self.wire(role, moves)} for (rest, role), moves in unions.items())
        return {body - ALWAYS for body in merged if FALSE not in body}

    def unions(self, questions: Iterable[Wire]) -> list[Wire]:
        """Merge conditions on moves into one wire for each role, which is their OR."""
        moves: dict[int, int] = defaultdict(int)
        singles = [bytearray(own.bit_length() // 8 + 1) for own in self.everything]
        for question in questions:
            role, lowest, bits = self.sets[question]
            if bits == 1 and question % 2 == 0:  # Setting a bit of a long integer would copy it.
                singles[role][lowest // 8] |= 1 << lowest % 8
            else:
                moves[role] |= self.meaning(question)[1]
        for role, own in enumerate(singles):
            moves[role] |= int.from_bytes(own, "little")
        return [self.wire(role, own) for role, own in moves.items() if own]

    def any_question(self, questions: Iterable[Wire]) -> Wire:
        """Make the wire for the OR of some conditions on moves. Remember it if it spans roles."""
        wire = self.graph.any_of(own := self.unions(questions))
        if len(own) > 1 and wire != TRUE:
            self.anyone[wire] = own
        return wire

    def gather(self, bodies: Iterable[frozenset[Wire]]) -> Iterator[frozenset[Wire]]:
        """Merge the bodies that differ only in a condition of the form "some role did this"."""
        asked: dict[frozenset[Wire], list[Wire]] = defaultdict(list)
        for body in bodies:
            if len(own := self.anyone.keys() & body) == 1:
                asked[body - own] += self.anyone[min(own)]
            else:
                yield body
        for rest, questions in asked.items():
            yield (rest | {self.any_question(questions)}) - ALWAYS


class Wiring:
    """A map from each atom to the wire that is true exactly when the atom is."""

    def __init__(
        self, program: GroundProgram, facts: Sequence[int], moves: Sequence[Sequence[int]]
    ) -> None:
        self.definitions = program.definitions
        self.graph = Graph()
        self.move_sets = MoveSets(self.graph, [len(own) for own in moves])
        atoms = self.definitions.atoms  # A negated atom counts from the end of the wires.
        self.wires = [FALSE] * atoms + [TRUE] * atoms
        for atom in self.definitions.texts:
            self.wires[atom] = self.wires[-atom] = UNKNOWN
        for atom in program.externals:
            self.assign(atom, TRUE)
        self.facts = [self.graph.input() for _ in facts]
        for atom, wire in zip(facts, self.facts, strict=True):
            self.assign(atom, wire)
        for role, own in enumerate(moves):
            for number, atom in enumerate(own):
                self.assign(atom, self.move_sets.single(role, number))

    def assign(self, atom: int, wire: Wire) -> None:
        """Record the wire of a ground atom, and that of its negation."""
        self.wires[atom], self.wires[-atom] = wire, wire ^ 1

    def connect(self, outputs: Sequence[int]) -> None:
        """Build the gates for the output atoms and for every atom that they depend on."""
        wires, waiting = self.wires, set[int]()
        path: list[tuple[int, list[list[int]], Iterator[int]]] = [(0, [], iter(outputs))]
        while path:
            atom, bodies, needs = path[-1]
            for other in needs:
                if wires[other] != UNKNOWN:
                    continue
                if other in waiting:
                    self.connect_with_cycles(other)
                    continue
                own = self.definitions.of(other)
                if missing := self.needs(own):
                    waiting.add(other)
                    path.append((other, own, iter(missing)))
                    break
                self.assign(other, self.any_of(own))
            else:
                path.pop()
                waiting.discard(atom)
                if wires[atom] == UNKNOWN:
                    self.assign(atom, self.any_of(bodies))

    def needs(self, bodies: list[list[int]]) -> list[int]:
        """List the atoms in some bodies that have no wire yet."""
        wires = self.wires
        return sorted({abs(literal) for body in bodies for literal in body if wires[literal] < 0})

    def connect_with_cycles(self, root: int) -> None:
        """Wire an atom that needs itself. That is slower, as all the cycles must be found."""
        needs, waiting = {}, [root]
        while waiting:
            if (atom := waiting.pop()) not in needs:
                needs[atom] = self.needs(self.definitions.of(atom))
                waiting += needs[atom]
        atoms, numbers = list(needs), {atom: number for number, atom in enumerate(needs)}
        for component in components([[numbers[other] for other in own] for own in needs.values()]):
            cycle = sorted(atoms[number] for number in component)
            if len(cycle) > 1 or cycle[0] in needs[cycle[0]]:
                self.connect_cycle(cycle, needs)
            else:
                self.assign(cycle[0], self.any_of(self.definitions.of(cycle[0])))

    def connect_cycle(self, cycle: list[int], needs: dict[int, list[int]]) -> None:
        """Wire a cycle as a loop, which feeds back each atom that is used before it is defined.

        Starting from false, it reaches the least fixed point, since no negation is on a cycle.
        """
        early = {other for atom in cycle for other in needs[atom] if other >= atom} & set(cycle)
        with self.graph.loop():
            feedback = {atom: self.graph.input() for atom in sorted(early)}
            for atom, wire in feedback.items():
                self.assign(atom, wire)
            for atom in cycle:
                self.assign(atom, self.any_of(self.definitions.of(atom)))
            for atom, wire in feedback.items():
                self.graph.feed_back(wire, self.wires[atom])

    def any_of(self, bodies: list[list[int]]) -> Wire:
        """Make the wire that is true when all the literals of some ground rule body are."""
        wire_of, graph, sets = self.wires.__getitem__, self.graph, self.move_sets.sets.keys()
        if len(bodies) == 1 and sets.isdisjoint(only := {*map(wire_of, bodies[0])}):
            return graph.all_of(only)
        singles, longer = set(), set()
        for body in bodies:
            open_wires = {*map(wire_of, body)}
            open_wires.discard(TRUE)
            if len(open_wires) == 1:
                singles |= open_wires
            elif FALSE not in open_wires:
                longer.add(frozenset(open_wires))
        possible = list(filter(singles.isdisjoint, longer))
        if anyone := self.move_sets.anyone:
            for wire in anyone.keys() & singles:
                singles.remove(wire)
                singles.update(anyone[wire])
            possible = list(self.move_sets.gather(possible))
        if singles and not possible and sets >= singles:
            return self.move_sets.any_question(singles)
        if singles and (questions := sets & singles):
            singles -= questions
            possible += [frozenset([wire]) - ALWAYS for wire in self.move_sets.unions(questions)]
        if possible:
            singles.update(graph.factored(self.move_sets.merge(possible)))
        return graph.any_of(singles)


def build(program: GroundProgram, roles: Sequence[Term], chance: Term | None) -> Blueprint:
    """Turn a ground program into logic gates, and compile those into a `Blueprint`."""
    atoms = {name: program.atoms[name, arity] for name, arity in (*OUTPUTS, *OPEN.values())}

    def by_role(relation: str) -> list[dict[Term, int]]:
        """Map, for each role, the terms of a relation such as `goal` to their atoms' numbers."""
        pairs = atoms[relation]
        terms = [in_order([term for owner, term in pairs if owner == role]) for role in roles]
        return [{t: pairs[role, t] for t in own} for role, own in zip(roles, terms, strict=True)]

    def wired(numbered: list[dict[Term, int]]) -> list[dict[Term, Wire]]:
        """Replace the atoms' numbers by their wires, in each role's mapping."""
        return [{term: wiring.wires[atom] for term, atom in own.items()} for own in numbered]

    def moves_in(move_set: Wire) -> Iterator[int]:
        """Yield the numbers of the moves that an input wire stands for."""
        role, lowest, bits = wiring.move_sets.sets[move_set]
        return (firsts[role] + lowest + move for move in members(bits))

    facts, moves = in_order([fact for (fact,) in atoms[FACT]]), by_role(MOVE)
    firsts = bounds(map(list, moves))
    legal = [{m: atoms["legal"][r, m] for m in own} for r, own in zip(roles, moves, strict=True)]
    goals, percepts = by_role("goal"), by_role("sees")
    terminal = atoms["terminal"].get((), 0)  # No atom has the number 0, so that one never holds.
    following, initial = ([atoms[name].get((f,), 0) for f in facts] for name in ("next", "init"))
    wiring = Wiring(program, [atoms[FACT][f,] for f in facts], [[*own.values()] for own in moves])
    for (role, _), atom in atoms[MOVE].items():
        if role not in roles:
            wiring.assign(atom, FALSE)
    wiring.connect([*(atom for own in legal for atom in own.values()), terminal, *following])
    wiring.connect([*(atom for own in goals + percepts for atom in own.values()), *initial])
    game = Outputs(
        facts=dict(zip(facts, wiring.facts, strict=True)),
        initial=[wiring.wires[atom] for atom in initial],
        following=[wiring.wires[atom] for atom in following],
        legal=wired(legal),
        terminal=wiring.wires[terminal],
        goals=wired(goals),
        percepts=wired(percepts),
    )
    dice = None if chance is None else roles.index(chance)
    return assemble(wiring.graph, game, wiring.move_sets.inputs, moves_in, dice)


def in_order(terms: list[Term]) -> list[Term]:
    """Sort by `sort_key`, but more quickly."""
    texts = list(map(Padded().__getitem__, terms))
    if len(set(texts)) < len(texts):  # As with 7 and 07.
        return sorted(terms, key=sort_key)
    return [terms[n] for n in sorted(range(len(terms)), key=texts.__getitem__)]


class Padded(dict[Term, str]):
    """A cache of the text that `sort_key` compares first, built up from each symbol's."""

    def __missing__(self, term: Term) -> str:
        if isinstance(term, str):
            return self.setdefault(term, sort_key(term)[0])
        return f"({' '.join(map(self.__getitem__, term))})"
