"""From a graph to a list of instructions that a kernel can run from top to bottom.

An instruction `(target, a, b, c)` works on slots of memory, named as wires name nodes. It stores
`(a & b) & c` in the target; an odd target means `~(a & b) & c`. So it does the work of two gates.
A slot is used again as soon as its value is dead, which keeps the work in the processor's cache.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, count, groupby
from typing import NamedTuple, TypeAlias

from gofai.games.circuit.building.graph import TRUE, Graph, Wire, node_of

Instruction: TypeAlias = tuple[Wire, Wire, Wire, Wire]


class Block(NamedTuple):
    """A run of instructions. If it starts with some that feed back, it is a loop."""

    feedback: int
    instructions: list[Instruction]


class Program(NamedTuple):
    blocks: list[Block]
    outputs: list[Wire]
    slots: int


def schedule(graph: Graph, outputs: Sequence[Wire], inputs: Mapping[int, int]) -> Program:
    """The program that computes the outputs, given the slot of each input node."""
    loop_of = {node: number for number, loop in enumerate(graph.loops) for node in loop}
    blocks = []
    for _, run in groupby(fuse(graph, outputs), key=lambda step: loop_of.get(node_of(step[0]))):
        steps = list(run)
        feedback = sum(len(graph.operands[node_of(step[0])]) == 1 for step in steps)
        blocks.append(Block(feedback, steps))
    return allocate(blocks, outputs, inputs)


def fuse(graph: Graph, outputs: Sequence[Wire]) -> list[Instruction]:
    """Instructions on nodes. From the outputs back, each gate takes in an operand's gate too."""
    operands = graph.operands
    nodes = sorted((node for node in graph.cone(outputs) if operands[node]), reverse=True)
    uses = Counter(map(node_of, chain(outputs, *(operands[node] for node in nodes))))
    fed_back = [operands[node][0] for node in nodes if len(operands[node]) == 1]
    needed = set(map(node_of, chain(outputs, fed_back)))

    def worth_taking_in(node: int) -> bool:
        if len(operands[node]) != 2 or node in needed:
            return False
        stored = (node_of(w) in needed or not operands[node_of(w)] for w in operands[node])
        return uses[node] == 1 or all(stored)

    instructions = []
    for node in nodes:
        if node in needed:
            a, b = (*operands[node], TRUE)[:2]
            step = 2 * node, a, b, TRUE
            for inner, outer in (a, b), (b, a):
                if len(operands[node]) == 2 and worth_taking_in(node_of(inner)):
                    left, right = operands[node_of(inner)]
                    step = 2 * node + inner % 2, left, right, outer
            needed.update(map(node_of, step[1:]))
            instructions.append(step)
    return instructions[::-1]


def allocate(blocks: list[Block], outputs: Sequence[Wire], inputs: Mapping[int, int]) -> Program:
    """Give each node a slot, working backwards: a value lives from its last use to its birth."""
    slots = dict(inputs)
    fresh = count(len(inputs))
    free: list[int] = []

    def place(wire: Wire) -> Wire:
        if node_of(wire) not in slots:
            slots[node_of(wire)] = free.pop() if free else next(fresh)
        return 2 * slots[node_of(wire)] + wire % 2

    placed_outputs = list(map(place, outputs))
    placed_blocks = []
    for feedback, instructions in reversed(blocks):
        placed = []
        for target, a, b, c in reversed(instructions):
            target = place(target)
            if not feedback:
                free.append(node_of(target))
            placed.append((target, place(a), place(b), place(c)))
        if feedback:  # Whatever a loop touches lives all through it.
            free += [node_of(step[0]) for step in placed]
        placed_blocks.append(Block(feedback, placed[::-1]))
    return Program(placed_blocks[::-1], placed_outputs, next(fresh))
