"""The machine that runs a circuit's programs on a single state.

A state is a row of integers, which Python holds as bytes:

    whether it is terminal | where each part starts and ends | each role's legal moves | its facts

Only the facts are needed. The rest follows from them, and is found in the same call as they are.
"""

import numpy as np

from gofai.games.circuit.compiling import Table, kernel, routine
from gofai.games.circuit.layout import (
    BLOCKS,
    FIRST_FACT,
    INSTRUCTIONS,
    LEGAL,
    MOVE_BOUNDS,
    OUTPUTS,
    SLOTS,
    TRIGGER_BOUNDS,
    TRIGGERS,
)

# A slot is two bytes, its value and its negation, so that a wire can be read with no decoding.
OFF, ON = np.array([[0, 1], [1, 0]], np.uint8).view(np.uint16).ravel()


@routine
def table(code: Table, number: int) -> Table:
    """A table, unsigned: numba then need not check whether an index counts from the end."""
    return code[code[number] : code[number + 1]].view(np.uint32)


@routine
def triggers(code: Table, move: int) -> range:
    """The places in the code of the move sets that hold a move."""
    bounds = code[TRIGGER_BOUNDS] + move
    return range(code[TRIGGERS] + code[bounds], code[TRIGGERS] + code[bounds + 1])


@routine
def facts_of(code: Table, state: Table) -> Table:
    """The facts of the state that starts a row of integers."""
    roles = len(table(code, MOVE_BOUNDS)) - 1
    return state[state[roles + 1] : state[roles + 2]]


@routine
def run(code: Table, program: int, facts: Table, moves: Table) -> Table:
    """Run a program, and give the value of every wire."""
    slots = np.full(table(code, SLOTS)[-1], OFF)
    for fact in facts:
        slots[FIRST_FACT + fact] = ON
    for move in moves:
        for at in triggers(code, move):
            slots[code[at]] = ON
    wires, blocks = slots.view(np.uint8), table(code, program + BLOCKS)
    instructions = table(code, program + INSTRUCTIONS).reshape(-1, 4)
    for at in range(0, len(blocks), 3):
        start, body, stop = blocks[at], blocks[at + 1], blocks[at + 2]
        for n in range(start, body):
            slots[instructions[n, 0] >> 1] = OFF
        changed = True
        while changed:
            for n in range(body, stop):
                target, a = instructions[n, 0], instructions[n, 1]
                b, c = instructions[n, 2], instructions[n, 3]
                value = ((wires[a] & wires[b]) ^ (target & 1)) & wires[c]
                slots[np.uint32(target >> 1)] = OFF + value * (np.int64(ON) - OFF)
            changed = False
            for n in range(start, body):  # On a loop, values only ever rise.
                target, source = instructions[n, 0], instructions[n, 1]
                if wires[source] and not wires[target]:
                    slots[target >> 1], changed = ON, True
    return wires


@routine
def list_true(wires: Table, outputs: Table, start: int, stop: int, found: Table, end: int) -> int:
    """Append the numbers of those outputs that are true, and give the new end."""
    for number in range(np.uint32(start), np.uint32(stop)):
        found[np.uint32(end)] = number
        end += wires[outputs[number]]
    return end


@kernel
def true_outputs(code: Table, program: int, state: bytes, moves: bytes) -> Table:
    """The numbers of a program's outputs that are true for a state and some moves."""
    facts = facts_of(code, np.frombuffer(state, np.int32))
    wires = run(code, program, facts, np.frombuffer(moves, np.int32))
    outputs = table(code, program + OUTPUTS)
    found = np.empty(len(outputs), np.int32)
    return found[: list_true(wires, outputs, 0, len(outputs), found, 0)]


@kernel
def state_of(code: Table, facts: Table) -> Table:
    """The state with some facts, which come in rising order."""
    wires = run(code, LEGAL, facts, facts[:0])
    legal, bounds = table(code, LEGAL + OUTPUTS), table(code, MOVE_BOUNDS)
    roles = len(bounds) - 1
    state = np.empty(roles + 3 + len(legal) + len(facts), np.int32)
    state[0] = wires[legal[-1]]
    state[1] = end = roles + 3
    for role in range(roles):
        state[role + 2] = end = list_true(wires, legal, bounds[role], bounds[role + 1], state, end)
    for fact in facts:
        state[end] = fact
        end += 1
    state[roles + 2] = end
    return state[:end]


@kernel
def successor(code: Table, program: int, state: bytes, moves: bytes) -> Table:
    """The state whose facts a program gives."""
    return state_of(code, true_outputs(code, program, state, moves))
