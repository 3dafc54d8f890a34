"""A circuit read back as a graph of gates, to reason about it and to cut smaller ones out of it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_
from typing import TypeAlias, cast

from gofai.deadline import checkpoint
from gofai.games.circuit import layout
from gofai.games.circuit.building.build import Outputs, assemble, members
from gofai.games.circuit.building.graph import FALSE, TRUE, Graph, Wire, node_of
from gofai.games.circuit.layout import Blueprint
from gofai.logic.terms import Term

FactSet: TypeAlias = int  # A bit for each of a blueprint's facts.

PROGRAMS = layout.LEGAL, layout.NEXT, layout.GOAL
MAX_INSTRUCTIONS = 150_000  # A larger circuit takes too long to read.


def numbers(blueprint: Blueprint, table: int) -> Sequence[int]:
    """Read one of a blueprint's tables, with no need of numpy."""
    return cast(Sequence[int], layout.table(memoryview(blueprint.code).cast("i"), table))


def size(blueprint: Blueprint, *programs: int) -> int:
    """Count the instructions of some programs, or else of one whole step."""
    return sum(len(numbers(blueprint, program)) // 4 for program in programs or PROGRAMS)


def union(sets: Iterable[int]) -> int:
    """Return the union of some sets that are stored as bit masks."""
    return reduce(or_, sets, 0)


def run(blueprint: Blueprint, graph: Graph, program: int, inputs: Sequence[Wire]) -> list[Wire]:
    """Rebuild a compiled program as gates in `graph`, on these inputs. Return its output wires."""
    checkpoint()
    slots = dict(enumerate([FALSE, *inputs]))
    instructions = list(zip(*[iter(numbers(blueprint, program))] * 4, strict=True))
    blocks = zip(*[iter(numbers(blueprint, program + layout.BLOCKS))] * 3, strict=True)

    def read(wire: int) -> Wire:
        """Return the graph's wire for an instruction's operand."""
        return slots[wire >> 1] ^ (wire & 1)

    for start, body, stop in blocks:
        with graph.loop() if start < body else nullcontext():
            for target, *_ in instructions[start:body]:
                slots[target >> 1] = graph.input()
            for target, a, b, c in instructions[body:stop]:
                pair = graph.both(read(a), read(b)) ^ (target & 1)
                slots[target >> 1] = graph.both(pair, read(c))
            for target, source, *_ in instructions[start:body]:
                graph.feed_back(read(target), read(source))
    return list(map(read, numbers(blueprint, program + layout.OUTPUTS)))


class Netlist:
    """The gates of one step of a game. Moves and goal values are numbered through all the roles.

    A fact that is `fixed` has that truth value in place of an input.
    """

    def __init__(self, blueprint: Blueprint, fixed: Mapping[int, bool] | None = None) -> None:
        self.blueprint, self.graph, fixed = blueprint, (graph := Graph()), fixed or {}
        facts_end, inputs_end, _ = numbers(blueprint, layout.SLOTS)
        facts = range(len(blueprint.facts))
        self.facts = [int(fixed[fact]) if fact in fixed else graph.input() for fact in facts]
        inputs = [graph.input() for _ in range(facts_end, inputs_end)]
        self.move_sets: dict[Wire, list[int]] = {wire: [] for wire in inputs}  # And their moves.
        triggers = numbers(blueprint, layout.TRIGGERS)
        for move, (first, last) in enumerate(pairwise(numbers(blueprint, layout.TRIGGER_BOUNDS))):
            for slot in triggers[first:last]:
                self.move_sets[inputs[slot - facts_end]].append(move)
        *self.legal, self.terminal = run(blueprint, graph, layout.LEGAL, self.facts)
        *self.goals, _ = run(blueprint, graph, layout.GOAL, self.facts)
        self.following = run(blueprint, graph, layout.NEXT, self.facts + inputs)
        self.all_facts: FactSet = 2 ** len(facts) - 1
        self.scores = numbers(blueprint, layout.SCORES)

    def goals_of(self, role: int) -> dict[Term, Wire]:
        """Map each of a role's goal values to the wire that is true when the role has it."""
        first = layout.bounds(self.blueprint.goals)[role]
        return dict(zip(self.blueprint.goals[role], self.goals[first:], strict=False))

    @cached_property
    def supports(self) -> list[int]:
        """For each node, the inputs that it reads: a bit for each fact, and then each move set."""
        operands, supports = self.graph.operands, [0] * len(self.graph.operands)
        for bit, wire in enumerate([*self.facts, *self.move_sets]):
            supports[node_of(wire)] = 1 << bit if wire > TRUE else 0
        before: list[int] = []
        while supports != before:  # One pass is enough unless there are loops.
            before = supports.copy() if self.graph.loops else supports
            for node, wires in enumerate(operands):
                if wires:
                    supports[node] = supports[wires[0] >> 1] | supports[wires[-1] >> 1]
        return supports

    def facts_read(self, *wires: Wire) -> FactSet:
        """Return the facts on which any of these wires depends."""
        return union(self.supports[node_of(wire)] for wire in wires) & self.all_facts

    def sets_read(self, *wires: Wire) -> list[Wire]:
        """List the inputs, each standing for a set of moves, that these wires depend on."""
        inputs = self.set_inputs
        read = union(self.supports[node_of(wire)] for wire in wires) >> len(self.facts)
        return [inputs[bit] for bit in members(read)]

    @cached_property
    def set_inputs(self) -> list[Wire]:
        """The input wires that each stand for a set of moves."""
        return list(self.move_sets)

    def causes(self, join: Callable[[int, int], int] = or_) -> list[FactSet]:
        """Find the facts that each fact's next value depends on, directly or by legal moves.

        `join` combines the needs of the moves in one move set.
        """
        needs = [self.facts_read(wire) for wire in self.legal]
        by_set = {w: reduce(join, [needs[m] for m in moves]) for w, moves in self.move_sets.items()}
        return [
            self.facts_read(wire) | union(by_set[read] for read in self.sets_read(wire))
            for wire in self.following
        ]

    @cached_property
    def needed(self) -> FactSet:
        """The facts that can ever affect a legal move, the end or a goal."""
        return closure(self.facts_read(*self.legal, self.terminal, *self.goals), self.causes())

    def clock(self, ticks: Container[int] = ()) -> FactSet:
        """Find the step counter: the facts that moves affect only through the nodes in `ticks`."""
        steered = {node_of(wire) for wire in self.move_sets if node_of(wire) not in ticks}
        for node, wires in [*enumerate(self.graph.operands)] * (1 + bool(self.graph.loops)):
            if node not in ticks and not steered.isdisjoint(map(node_of, wires)):
                steered.add(node)
        readers, moved = [0] * len(self.facts), 0
        for fact, wire in enumerate(self.following):
            moved |= (node_of(wire) in steered) << fact
            for other in members(self.facts_read(wire)):
                readers[other] |= 1 << fact
        return self.all_facts & ~closure(moved, readers)

    def ending(self, graph: Graph, terminal: Wire, goals: Sequence[Wire], score: int) -> Wire:
        """Make the wire that says: the game is over, with a goal of at least this score."""
        enough = (wire for wire, worth in zip(goals, self.scores, strict=True) if worth >= score)
        return graph.both(terminal, graph.any_of(enough) if score > 0 else TRUE)

    def move_classes(self, kept: FactSet, chance: int | None) -> list[dict[Term, "MoveClass"]]:
        """Group each role's moves by their effect on some facts. Chance's moves are not grouped."""
        turned_on: dict[int, list[Wire]] = defaultdict(list)
        for wire in self.sets_read(*(self.following[fact] for fact in members(kept))):
            for number in self.move_sets[wire]:
                turned_on[number].append(wire)
        classes, first = [], 0
        for role, moves in enumerate(self.blueprint.moves):
            alike: dict[object, MoveClass] = {}
            own = {}
            for number, move in enumerate(moves, first):
                sets = tuple(turned_on[number])
                own[move] = alike.setdefault(
                    number if role == chance else sets, MoveClass(move, sets)
                )
                own[move].legal.append(self.legal[number])
            classes.append(own)
            first += len(moves)
        return classes

    def stalls(self, kept: FactSet) -> Wire:
        """Make the wire that is true if the `kept` facts stay the same when every role idles."""
        graph, idle = self.graph, self.facts + [FALSE] * len(self.move_sets)
        after = run(self.blueprint, graph, layout.NEXT, idle)
        return graph.all_of(graph.same(self.facts[fact], after[fact]) for fact in members(kept))

    def cut_out(
        self,
        kept: FactSet,
        legal: Sequence[Mapping["MoveClass", Wire]],
        terminal: Wire,
        goals: Sequence[Mapping[Term, Wire]],
        initial: Container[Term],
    ) -> Blueprint:
        """Build the circuit that has only some facts, and one move for each class of moves."""
        facts, names = sorted(members(kept)), self.blueprint.facts
        holding = defaultdict(list)
        for number, move in enumerate(move for own in legal for move in own):
            for wire in move.sets:
                holding[wire].append(number)
        outputs = Outputs(
            facts={names[fact]: self.facts[fact] for fact in facts},
            initial=[int(names[fact] in initial) for fact in facts],
            following=[self.following[fact] for fact in facts],
            legal=[{move.name: wire for move, wire in own.items()} for own in legal],
            terminal=terminal,
            goals=goals,
            percepts=[{} for _ in goals],
        )
        built = assemble(self.graph, outputs, self.move_sets, holding.__getitem__, chance=None)
        return replace(built, builder=self.blueprint.builder)


class MoveClass:
    """Moves of one role that turn on the same move sets. If that is none, they are *idle*."""

    def __init__(self, name: Term, sets: Sequence[Wire]) -> None:
        self.name, self.sets = name, sets  # The first of the moves stands for them all.
        self.legal: list[Wire] = []  # For each of them.


def closure(start: FactSet, links: Sequence[FactSet]) -> FactSet:
    """Add to some facts all that a chain of links leads to.

    >>> bin(closure(0b0001, [0b0010, 0b0100, 0b0000, 0b0001]))
    '0b111'
    """
    found = new = start
    while new := union(links[fact] for fact in members(new)) & ~found:
        found |= new
    return found
