"""From a graph to a list of instructions that a kernel can run from top to bottom.

An instruction `(target, a, b, c)` works on slots of memory, named as wires name nodes. It stores
`(a & b) & c` in the target; an odd target means `~(a & b) & c`. So it does the work of two gates.
A slot is used again as soon as its value is dead, which keeps the work in the processor's cache.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, count, groupby
from typing import NamedTuple, TypeAlias

from gofai.games.circuit.building.graph import TRUE, Graph, Wire, marked, node_of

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
    for loop, run in groupby(fuse(graph, outputs), key=lambda step: loop_of.get(step[0] >> 1)):
        steps = list(run)
        fed = [] if loop is None else graph.fed_back(node_of(step[0]) for step in steps)
        blocks.append(Block(len(fed), steps))
    return allocate(blocks, outputs, inputs)


def fuse(graph: Graph, outputs: Sequence[Wire]) -> list[Instruction]:
    """Instructions on nodes. From the outputs back, each gate takes in an operand's gate too."""
    operands, uses = graph.operands, graph.uses(outputs)
    on_loops = (node for loop in graph.loops for node in loop if uses[node])
    needed = bytearray(len(operands))
    for wire in chain(outputs, graph.fed_back(on_loops)):
        needed[node_of(wire)] = True

    def worth_taking_in(node: int) -> bool:
        if needed[node] or len(operands[node]) != 2:
            return False
        return uses[node] == 1 or all(
            needed[w >> 1] or not operands[w >> 1] for w in operands[node]
        )

    instructions = []
    for node in marked(needed, range(len(operands))):
        if operands[node]:
            target, c = 2 * node, TRUE
            if len(operands[node]) == 1:
                a, b = operands[node][0], TRUE
            else:
                a, b = operands[node]
                if worth_taking_in(b >> 1):
                    target, c, (a, b) = target + b % 2, a, operands[b >> 1]
                elif worth_taking_in(a >> 1):
                    target, c, (a, b) = target + a % 2, b, operands[a >> 1]
            needed[a >> 1] = needed[b >> 1] = needed[c >> 1] = True
            instructions.append((target, a, b, c))
    return instructions[::-1]


def allocate(blocks: list[Block], outputs: Sequence[Wire], inputs: Mapping[int, int]) -> Program:
    """Give each node a slot, working backwards: a value lives from its last use to its birth."""
    slots = dict(inputs)
    fresh = count(len(inputs))
    free: list[int] = []

    def place(wire: Wire) -> Wire:
        if (slot := slots.get(wire >> 1)) is None:
            slot = slots[wire >> 1] = free.pop() if free else next(fresh)
        return 2 * slot + wire % 2

    placed_outputs = list(map(place, outputs))
    placed_blocks = []
    for feedback, instructions in reversed(blocks):
        placed = []
        for target, a, b, c in reversed(instructions):
            slot = place(target)
            if not feedback:
                free.append(slots.pop(target >> 1))
            placed.append((slot, place(a), place(b), place(c)))
        if feedback:  # Whatever a loop touches lives all through it.
            free += [node_of(step[0]) for step in placed]
        placed_blocks.append(Block(feedback, placed[::-1]))
    return Program(placed_blocks[::-1], placed_outputs, next(fresh))
