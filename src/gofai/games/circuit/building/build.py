"""Compile a graph of gates to a blueprint: schedule its five programs, and pack their tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import gt
from typing import NamedTuple, TypeAlias

from gofai.games.circuit import layout
from gofai.games.circuit.building.graph import FALSE, Graph, Wire, negation, node_of
from gofai.games.circuit.building.schedule import Program, schedule
from gofai.games.circuit.layout import Blueprint, bounds
from gofai.games.terms import counted_goal, is_bad_goal
from gofai.logic.terms import Term

ByProgram: TypeAlias = Mapping[int, list[int]]
ByRole: TypeAlias = Sequence[Mapping[Term, Wire]]


class Outputs(NamedTuple):
    """A game as wires of a graph. `initial` and `following` have one for each of the facts."""

    facts: Mapping[Term, Wire]
    initial: list[Wire]
    following: list[Wire]
    legal: ByRole
    terminal: Wire
    goals: ByRole
    percepts: ByRole


def assemble(
    graph: Graph,
    game: Outputs,
    move_sets: Iterable[Wire],
    moves_in: Callable[[Wire], Iterable[int]],
    chance: int | None,
) -> Blueprint:
    """Compile a graph of gates into a `Blueprint`, the programs and tables that run the game."""

    def in_a_row(by_role: ByRole) -> list[Wire]:
        """Concatenate all the roles' wires, in role order."""
        return [wire for own in by_role for wire in own.values()]

    bad = [bad_goal(graph, own) for role, own in enumerate(game.goals) if role != chance]
    outputs = {
        layout.LEGAL: [*in_a_row(game.legal), game.terminal],
        layout.NEXT: game.following,
        layout.GOAL: [*in_a_row(game.goals), graph.any_of(bad)],
        layout.SEES: in_a_row(game.percepts),
        layout.INIT: game.initial,
    }
    moves, goals, percepts = ([*map(list, x)] for x in (game.legal, game.goals, game.percepts))
    uses = {key: graph.uses(wires) for key, wires in outputs.items()}
    for_next, for_sees = uses[layout.NEXT], uses[layout.SEES]
    used_sets = [wire for wire in move_sets if for_next[wire >> 1] or for_sees[wire >> 1]]
    inputs = [FALSE, *game.facts.values(), *used_sets]
    slots = {node_of(wire): slot for slot, wire in enumerate(inputs)}
    triggers: list[list[int]] = [[] for _ in chain(*moves)]
    for wire in used_sets:
        for move in moves_in(wire):
            triggers[move].append(slots[node_of(wire)])
    programs = schedule_all(graph, outputs, uses, slots)
    all_slots = max(program.slots for program in programs.values())
    tables = {
        layout.MOVE_BOUNDS: bounds(moves),
        layout.GOAL_BOUNDS: bounds(goals),
        layout.SCORES: [counted_goal([value]) for value in chain(*goals)],
        layout.TRIGGER_BOUNDS: bounds(triggers),
        layout.TRIGGERS: [*chain(*triggers)],
        layout.SLOTS: [layout.FIRST_FACT + len(game.facts), len(slots), all_slots],
    }
    for key, program in programs.items():
        tables |= program_tables(key, program)
    return Blueprint(layout.pack(tables), list(game.facts), moves, goals, percepts)


def bad_goal(graph: Graph, reached: Mapping[Term, Wire]) -> Wire:
    """Build the wire that is true unless a role has exactly one goal value, from 0 to 100."""
    sound = [wire for value, wire in reached.items() if not is_bad_goal([value])]
    return negation(graph.both(graph.any_of(sound), graph.at_most_one(reached.values())))


def schedule_all(
    graph: Graph, outputs: ByProgram, uses: ByProgram, slots: Mapping[int, int]
) -> dict[int, Program]:
    """Order the gates of each program, such as the one that computes the legal moves.

    If the goals need nearly the same gates as the legal moves, one program computes both.
    """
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
    """Flatten a program into the tables that `layout` describes."""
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
    """Yield the places of the bits that are set, highest first."""
    digits = f"{bits:b}"
    return (len(digits) - one.end() for one in re.finditer("1", digits))
