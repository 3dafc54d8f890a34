"""Turn a graph into a list of instructions that a kernel can run from top to bottom.

An instruction `(target, a, b, c)` works on slots of memory, named as wires name nodes. It stores
`(a & b) & c` in the target; an odd target means `~(a & b) & c`. So it does the work of two gates.
A slot is used again as soon as its value is dead, which keeps the work in the processor's cache.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple, TypeAlias

from gofai.games.circuit.building.graph import TRUE, Graph, Wire, marked, node_of

Instruction: TypeAlias = tuple[Wire, Wire, Wire, Wire]

NOWHERE = -1


class Block(NamedTuple):
    """A run of instructions. It is a loop if its first ones read the results of later ones."""

    feedback: int
    numbers: list[Wire]  # Four for each instruction.


class Program(NamedTuple):
    """Blocks of instructions, the wires that hold the results, and the number of slots used."""

    blocks: list[Block]
    outputs: list[Wire]
    slots: int


def schedule(
    graph: Graph, outputs: Sequence[Wire], uses: Sequence[int], inputs: Mapping[int, int]
) -> Program:
    """Compile the outputs to a program, given their `Graph.uses` and each input's slot.

    Slots are allocated backwards: a value gets one at its last use, and frees it where it is
    computed.
    """
    slots = [NOWHERE] * len(graph.operands)  # By node; doubled, as in a wire.
    for node, slot in inputs.items():
        slots[node] = 2 * slot
    fresh = count(2 * len(inputs), 2)
    free: list[Wire] = []

    def place(wire: Wire) -> Wire:
        """Translate a wire of the graph to its memory slot, allocating one if it has none."""
        if (slot := slots[wire >> 1]) == NOWHERE:
            slot = slots[wire >> 1] = free.pop() if free else next(fresh)
        return slot + (wire & 1)

    placed_outputs, blocks = list(map(place, outputs)), []
    needed = bytearray(len(graph.operands))
    on_loops = (node for loop in graph.loops for node in loop if uses[node])
    for wire in chain(outputs, graph.fed_back(on_loops)):
        needed[node_of(wire)] = True
    for nodes, is_loop in stretches(graph, uses):
        instructions = list(fuse(graph, nodes, uses, needed))
        targets = (node_of(instruction[0]) for instruction in instructions)
        feedback = len(graph.fed_back(targets)) if is_loop else 0
        backwards: list[Wire] = []
        for target, a, b, c in instructions:
            slot = place(target)
            if not feedback:
                free.append(slot & ~1)
            a, b = place(a), place(b)
            backwards += place(c), b, a, slot
        if feedback:  # Whatever a loop touches lives all through it.
            free += [slot & ~1 for slot in backwards[3::4]]
        if backwards:
            blocks.append(Block(feedback, backwards[::-1]))
    return Program(blocks[::-1], placed_outputs, next(fresh) // 2)


def stretches(graph: Graph, uses: Sequence[int]) -> Iterator[tuple[range, bool]]:
    """Split the nodes into ranges, last first, and flag each range that is a loop in use."""
    stop = len(graph.operands)
    for loop in reversed(graph.loops):
        if any(uses[loop.start : loop.stop]):
            yield range(loop.stop, stop), False
            yield loop, True
            stop = loop.start
    yield range(stop), False


def fuse(
    graph: Graph, nodes: range, uses: Sequence[int], needed: bytearray
) -> Iterator[Instruction]:
    """Yield the instructions that compute the needed nodes, last first, marking their operands.

    Where that pays, one instruction computes both a gate and one of its operands.
    """
    operands = graph.operands

    def worth_fusing(node: int) -> bool:
        """Tell whether to fuse a gate: it has one use, or repeating it costs no instruction."""
        if len(operands[node]) != 2:
            return False
        if uses[node] == 1:
            return True
        a, b = operands[node]
        return bool(
            (needed[a >> 1] or not operands[a >> 1]) and (needed[b >> 1] or not operands[b >> 1])
        )

    for node in marked(needed, nodes):
        if own := operands[node]:
            target, c = 2 * node, TRUE
            if len(own) == 1:
                a, b = own[0], TRUE
            else:
                a, b = own
                if not needed[b >> 1] and worth_fusing(b >> 1):
                    target, c, (a, b) = target + b % 2, a, operands[b >> 1]
                elif not needed[a >> 1] and worth_fusing(a >> 1):
                    target, c, (a, b) = target + a % 2, b, operands[a >> 1]
            needed[a >> 1] = needed[b >> 1] = needed[c >> 1] = True
            yield target, a, b, c
