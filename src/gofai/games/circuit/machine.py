"""The machine that runs a circuit's programs, and its use on a single state.

A state is a row of integers, which Python holds as bytes:

    whether it is terminal | where each part starts and ends | each role's legal moves | its facts

Only the facts are needed. The rest follows from them, and is found in the same call as they are.
"""

import numpy as np

from gofai.games.circuit.lanes import (
    Lanes,
    Rows,
    Table,
    clear,
    every,
    kernel,
    load,
    new_rows,
    routine,
    some,
    store,
)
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


@routine
def table(code: Table, number: int) -> Table:
    return code[code[number] : code[number + 1]]


@routine
def read(slots: Rows, wire: int) -> Lanes:
    return load(slots, wire >> 1) ^ every(wire & 1)


@routine
def evaluate(slots: Rows, instructions: Table, number: int) -> tuple[int, Lanes]:
    """The slot that an instruction writes, and the value."""
    at = np.uint64(4 * number)  # Unsigned, or numba would check each index for counting backwards.
    target, a = instructions[at], instructions[at + np.uint64(1)]
    b, c = instructions[at + np.uint64(2)], instructions[at + np.uint64(3)]
    return target >> 1, ((read(slots, a) & read(slots, b)) ^ every(target & 1)) & read(slots, c)


@routine
def run(code: Table, program: int, slots: Rows) -> Table:
    """Run a program, and give the wires of its outputs."""
    instructions, blocks = table(code, program + INSTRUCTIONS), table(code, program + BLOCKS)
    for at in range(0, len(blocks), 3):
        start, body, stop = blocks[at], blocks[at + 1], blocks[at + 2]
        for number in range(start, body):
            store(slots, instructions[4 * number] >> 1, every(0))
        changed = every(1)
        while some(changed):
            for number in range(body, stop):
                slot, value = evaluate(slots, instructions, number)
                store(slots, slot, value)
            changed = every(0)
            for number in range(start, body):
                slot, value = evaluate(slots, instructions, number)
                changed |= value ^ load(slots, slot)
                store(slots, slot, value)
    return table(code, program + OUTPUTS)


@routine
def make_move(code: Table, slots: Rows, move: int, lanes: Lanes) -> None:
    """In some lanes, turn on each move set that holds a move."""
    bounds = code[TRIGGER_BOUNDS] + move
    for at in range(code[TRIGGERS] + code[bounds], code[TRIGGERS] + code[bounds + 1]):
        slot = code[np.uint64(at)]
        store(slots, slot, load(slots, slot) | lanes)


@routine
def add_facts(slots: Rows, facts: Table, lanes: Lanes) -> None:
    for fact in facts:
        store(slots, FIRST_FACT + fact, load(slots, FIRST_FACT + fact) | lanes)


@routine
def facts_of(code: Table, state: Table) -> Table:
    """The facts of the state that starts a row of integers."""
    roles = len(table(code, MOVE_BOUNDS)) - 1
    return state[state[roles + 1] : state[roles + 2]]


@routine
def list_true(slots: Rows, wires: Table, start: int, stop: int, found: Table, end: int) -> int:
    """Append the numbers of those wires that are true, and give the new end."""
    for number in range(start, stop):
        found[np.uint64(end)] = number
        end += some(read(slots, wires[np.uint64(number)]))
    return end


@kernel
def outputs(code: Table, program: int, state: bytes, moves: bytes) -> Table:
    """The numbers of a program's outputs that are true for a state and some moves."""
    _, inputs, size = table(code, SLOTS)
    slots = new_rows(size)
    clear(slots, 0, inputs)
    add_facts(slots, facts_of(code, np.frombuffer(state, np.int32)), every(1))
    for move in np.frombuffer(moves, np.int32):
        make_move(code, slots, move, every(1))
    wires = run(code, program, slots)
    found = np.empty(len(wires), np.int32)
    return found[: list_true(slots, wires, 0, len(wires), found, 0)]


@kernel
def state_of(code: Table, facts: Table) -> Table:
    """The state with some facts, which come in rising order."""
    _, inputs, size = table(code, SLOTS)
    slots = new_rows(size)
    clear(slots, 0, inputs)
    add_facts(slots, facts, every(1))
    legal, bounds = run(code, LEGAL, slots), table(code, MOVE_BOUNDS)
    roles = len(bounds) - 1
    state = np.empty(roles + 3 + len(legal) + len(facts), np.int32)
    state[0] = some(read(slots, legal[-1]))
    state[1] = end = roles + 3
    for role in range(roles):
        state[role + 2] = end = list_true(slots, legal, bounds[role], bounds[role + 1], state, end)
    for fact in facts:
        state[end] = fact
        end += 1
    state[roles + 2] = end
    return state[:end]


@kernel
def successor(code: Table, program: int, state: bytes, moves: bytes) -> Table:
    """The state whose facts a program gives."""
    return state_of(code, outputs(code, program, state, moves))
