"""The machine that runs a circuit's programs on a single state.

A state is a row of integers, which Python holds as bytes:

    whether it is terminal | where each part starts and ends | each role's legal moves | its facts

Only the facts are needed. The rest follows from them, and is found in the same call as they are.
"""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from gofai.compiling import kernel
from gofai.compiling.records import as_ints
from gofai.compiling.structs import Bytes, Ints, Shorts, Struct
from gofai.games.circuit import layout
from gofai.games.circuit.layout import FIRST_FACT, table

# A slot is two bytes, its value and its negation, so that a wire can be read with no decoding.
OFF, ON = np.array([[0, 1], [1, 0]], np.uint8).view(np.uint16).ravel().tolist()


class Program(Struct):
    """A list of gates to run in order. A *slot* stores one value, and a *wire* refers to a slot.

    A wire is twice a slot's number, plus 1 to negate it. A gate is four wires: its result and three
    operands. It computes `a & b & c`, or `~(a & b) & c` if the first wire is odd.
    """

    gates: Ints
    blocks: Ints  # For each: where its gates start, where those of feedback end, and its end.
    outputs: Ints

    @classmethod
    def of(cls, code: NDArray[np.int32], number: int) -> Self:
        """Read a program's gates, blocks and outputs from the tables that start at `number`."""
        gates, blocks, outputs = (table(code, number + part) for part in range(3))
        return cls(gates=gates, blocks=blocks.reshape(-1, 3), outputs=outputs)


class Code(Struct):
    """A circuit's programs and tables, as `layout` lists them, in a form that kernels can take."""

    init: Program
    next: Program
    legal: Program
    goal: Program
    sees: Program
    move_bounds: Ints
    goal_bounds: Ints
    scores: Ints
    trigger_bounds: Ints
    triggers: Ints
    roles: int
    facts: int
    moves: int
    sets_end: int  # Where the slots of the move sets end.
    slots: int

    @classmethod
    def of(cls, code: NDArray[np.int32]) -> Self:
        """Split a compiled circuit's array of integers into its programs, tables and sizes."""
        fields: dict[str, object] = {
            name: (Program.of if kind is Program else table)(code, getattr(layout, name.upper()))
            for name, kind in cls.fields.items()
            if kind is not int
        }
        facts_end, sets_end, slots = table(code, layout.SLOTS).tolist()
        bounds = table(code, layout.MOVE_BOUNDS).tolist()
        sizes = {"roles": len(bounds) - 1, "facts": facts_end - FIRST_FACT, "moves": bounds[-1]}
        return cls(**fields, **sizes, sets_end=sets_end, slots=slots)


class Machine(Struct):
    """What one thread needs to work on single states."""

    code: Code
    slots: Shorts
    wires: Bytes  # The same memory.
    found: Ints  # The outputs that are true.
    state: Ints

    @classmethod
    def of(cls, code: Code) -> Self:
        """Allocate the working memory for running a circuit on one state at a time."""
        slots = np.zeros(code.slots, np.uint16)
        found = 1 + max(code.facts, len(code.goal.outputs), len(code.sees.outputs))
        state = code.roles + 5 + code.moves + code.facts
        return cls(code=code, slots=slots, wires=slots.view(np.uint8), found=found, state=state)


def run(
    machine: Machine, program: Program, facts: Ints, start: int, stop: int, moves: Ints
) -> None:
    """Run a program on the facts from `start` to `stop` of a list, and on some moves."""
    code, slots, wires, gates = machine.code, machine.slots, machine.wires, program.gates
    for slot in range(code.sets_end):
        slots[slot] = OFF
    for at in range(start, stop):
        slots[FIRST_FACT + facts[at]] = ON
    for role in range(len(moves)):
        for at in range(code.trigger_bounds[moves[role]], code.trigger_bounds[moves[role] + 1]):
            slots[code.triggers[at]] = ON
    for block in range(len(program.blocks)):
        first, body = 4 * program.blocks[block, 0], 4 * program.blocks[block, 1]
        for at in range(first, body, 4):
            slots[gates[at] >> 1] = OFF
        changed = True
        while changed:
            for at in range(body, 4 * program.blocks[block, 2], 4):
                target, pair = gates[at], wires[gates[at + 1]] & wires[gates[at + 2]]
                slots[target >> 1] = OFF + ((pair ^ target) & wires[gates[at + 3]]) * (ON - OFF)
            changed = False
            for at in range(first, body, 4):  # On a loop, values only ever rise.
                if wires[gates[at + 1]] and not wires[gates[at]]:
                    slots[gates[at] >> 1], changed = ON, True


def list_true(wires: Bytes, outputs: Ints, start: int, stop: int, found: Ints, end: int) -> int:
    """Write the indices of the true outputs into `found` from `end` on. Return the new end."""
    for number in range(start, stop):
        found[end] = number
        end += wires[outputs[number]]
    return end


@kernel
def true_outputs(machine: Machine, program: Program, state: bytes, moves: bytes) -> int:
    """Run a program on a state and moves, and list its true outputs in `found`. Count them."""
    numbers, roles = as_ints(state), machine.code.roles
    run(machine, program, numbers, numbers[roles + 1], numbers[roles + 2], as_ints(moves))
    return list_true(machine.wires, program.outputs, 0, len(program.outputs), machine.found, 0)


@kernel
def make_state(machine: Machine, facts: int, no_moves: bytes) -> int:
    """Build a state from the first `facts` sorted entries of `found`. Return its length."""
    code, state, wires = machine.code, machine.state, machine.wires
    legal, bounds = code.legal.outputs, code.move_bounds
    run(machine, code.legal, machine.found, 0, facts, as_ints(no_moves))
    state[0] = wires[legal[code.moves]]
    state[1] = end = code.roles + 3
    for role in range(code.roles):
        state[role + 2] = end = list_true(wires, legal, bounds[role], bounds[role + 1], state, end)
    for at in range(facts):
        state[end + at] = machine.found[at]
    state[code.roles + 2] = end + facts
    return end + facts
