"""The whole way from rules to a blueprint: ground, wire, schedule, pack."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import gt
from typing import TypeAlias

from gofai.games.circuit import layout
from gofai.games.circuit.building.graph import FALSE, Graph, Wire, negation, node_of
from gofai.games.circuit.building.grounding import FACT, MOVE, OPEN, OUTPUTS, GroundProgram
from gofai.games.circuit.building.schedule import Program, schedule
from gofai.games.circuit.building.wiring import Wiring
from gofai.games.circuit.layout import Blueprint, bounds
from gofai.games.terms import counted_goal, is_odd_goal, sort_key
from gofai.logic.terms import Term

ByProgram: TypeAlias = Mapping[int, list[int]]


def build(program: GroundProgram, roles: Sequence[Term], chance: Term | None) -> Blueprint:
    atoms = {name: program.atoms[name, arity] for name, arity in (*OUTPUTS, *OPEN.values())}

    def in_order(terms: list[Term]) -> list[Term]:
        texts = list(map(Padded().__getitem__, terms))
        if len(set(texts)) < len(texts):  # As with 7 and 07.
            return sorted(terms, key=sort_key)
        return [terms[n] for n in sorted(range(len(terms)), key=texts.__getitem__)]

    def by_role(relation: str) -> list[list[Term]]:
        pairs = atoms[relation]
        return [in_order([term for owner, term in pairs if owner == role]) for role in roles]

    def numbers(relation: str, terms: list[list[Term]]) -> list[list[int]]:
        owned = zip(roles, terms, strict=True)
        return [[atoms[relation][role, term] for term in own] for role, own in owned]

    facts = in_order([fact for (fact,) in atoms[FACT]])
    moves, goals, percepts = by_role(MOVE), by_role("goal"), by_role("sees")
    outputs: dict[int, list[int]] = {  # No atom has the number 0: that is one that never holds.
        layout.LEGAL: [*chain(*numbers("legal", moves)), atoms["terminal"].get((), 0)],
        layout.NEXT: [atoms["next"].get((fact,), 0) for fact in facts],
        layout.GOAL: [*chain(*numbers("goal", goals))],
        layout.SEES: [*chain(*numbers("sees", percepts))],
        layout.INIT: [atoms["init"].get((fact,), 0) for fact in facts],
    }
    wiring = Wiring(program, [atoms[FACT][fact,] for fact in facts], numbers(MOVE, moves))
    for (role, _), atom in atoms[MOVE].items():
        if role not in roles:
            wiring.assign(atom, FALSE)
    wiring.connect([*chain(*outputs.values())])
    wires = {key: [wiring.wires[atom] for atom in own] for key, own in outputs.items()}
    goal_wires = iter(wires[layout.GOAL])
    reached = [{value: next(goal_wires) for value in own} for own in goals]
    seated = [own for role, own in zip(roles, reached, strict=True) if role != chance]
    wires[layout.GOAL].append(wiring.graph.any_of(odd_goal(wiring.graph, own) for own in seated))
    tables = circuit_tables(wiring, wires, bounds(moves))
    tables[layout.GOAL_BOUNDS] = bounds(goals)
    tables[layout.SCORES] = [counted_goal([value]) for value in chain(*goals)]
    return Blueprint(layout.pack(tables), facts, moves, goals, percepts)


def odd_goal(graph: Graph, reached: Mapping[Term, Wire]) -> Wire:
    """Wire `is_odd_goal` for one role, given the wire of each of its goal values."""
    some = odd = FALSE
    for value, wire in reached.items():
        odd = graph.either(odd, wire if is_odd_goal([value]) else graph.both(some, wire))
        some = graph.either(some, wire)
    return graph.either(odd, negation(some))


class Padded(dict[Term, str]):
    """The text that `sort_key` compares first, made from each symbol's, which is quicker."""

    def __missing__(self, term: Term) -> str:
        if isinstance(term, str):
            return self.setdefault(term, sort_key(term)[0])
        return f"({' '.join(map(self.__getitem__, term))})"


def circuit_tables(
    wiring: Wiring, outputs: ByProgram, move_bounds: list[int]
) -> dict[int, list[int]]:
    uses = {key: wiring.graph.uses(wires) for key, wires in outputs.items()}
    for_next, for_sees = uses[layout.NEXT], uses[layout.SEES]
    move_sets = [w for w in wiring.move_sets.inputs if for_next[w >> 1] or for_sees[w >> 1]]
    slots = {node_of(wire): slot for slot, wire in enumerate([FALSE, *wiring.facts, *move_sets])}
    triggers: list[list[int]] = [[] for _ in range(move_bounds[-1])]
    for wire in move_sets:
        role, lowest, bits = wiring.move_sets.sets[wire]
        first, slot = move_bounds[role] + lowest, slots[node_of(wire)]
        for move in members(bits):
            triggers[first + move].append(slot)
    programs = schedule_all(wiring.graph, outputs, uses, slots)
    all_slots = max(program.slots for program in programs.values())
    tables = {
        layout.MOVE_BOUNDS: move_bounds,
        layout.TRIGGER_BOUNDS: bounds(triggers),
        layout.TRIGGERS: [*chain(*triggers)],
        layout.SLOTS: [layout.FIRST_FACT + len(wiring.facts), len(slots), all_slots],
    }
    for key, program in programs.items():
        tables |= program_tables(key, program)
    return tables


def schedule_all(
    graph: Graph, outputs: ByProgram, uses: ByProgram, slots: Mapping[int, int]
) -> dict[int, Program]:
    """Goals may need all the gates that legal moves do, as in a mate. One program then serves."""
    legal, goal = outputs[layout.LEGAL], outputs[layout.GOAL]
    for_legal, for_goal = (bytes(map(bool, uses[key])) for key in (layout.LEGAL, layout.GOAL))
    only_for_goal, programs = sum(map(gt, for_goal, for_legal)), {}
    if for_goal.count(1) > 0.9 * for_legal.count(1) > 1000 * only_for_goal:
        program = schedule(graph, legal + goal, graph.uses(legal + goal), slots)
        programs[layout.LEGAL] = program._replace(outputs=program.outputs[: len(legal)])
        programs[layout.GOAL] = program._replace(outputs=program.outputs[len(legal) :])
    return {
        key: programs.get(key) or schedule(graph, own, uses[key], slots)
        for key, own in outputs.items()
    }


def program_tables(key: int, program: Program) -> dict[int, list[int]]:
    numbers: list[int] = []
    blocks: list[int] = []
    for feedback, own in program.blocks:
        start = len(numbers) // 4
        blocks += start, start + feedback, start + len(own) // 4
        numbers += own
    return {
        key + layout.INSTRUCTIONS: numbers,
        key + layout.BLOCKS: blocks,
        key + layout.OUTPUTS: program.outputs,
    }


def members(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"
    return (len(digits) - one.end() for one in re.finditer("1", digits))
