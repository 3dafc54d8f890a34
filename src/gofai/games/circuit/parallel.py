"""The machine of `machine` again, with lanes in its slots: it runs a program on many states."""

import numpy as np

from gofai.games.circuit.compiling import Table, routine
from gofai.games.circuit.lanes import Lanes, Rows, every, load, some, store
from gofai.games.circuit.layout import BLOCKS, FIRST_FACT, INSTRUCTIONS, OUTPUTS
from gofai.games.circuit.machine import table, triggers


@routine
def read(slots: Rows, wire: int) -> Lanes:
    return load(slots, wire >> 1) ^ every(wire & 1)


@routine
def run(code: Table, program: int, slots: Rows) -> Table:
    """Run a program, and give the wires of its outputs."""
    instructions = table(code, program + INSTRUCTIONS).reshape(-1, 4)
    blocks = table(code, program + BLOCKS)
    for at in range(0, len(blocks), 3):
        start, body, stop = blocks[at], blocks[at + 1], blocks[at + 2]
        for n in range(start, body):
            store(slots, instructions[n, 0] >> 1, every(0))
        changed = every(1)
        while some(changed):
            for n in range(body, stop):
                target = instructions[n, 0]
                pair = read(slots, instructions[n, 1]) & read(slots, instructions[n, 2])
                value = (pair ^ every(target & 1)) & read(slots, instructions[n, 3])
                store(slots, target >> 1, value)
            changed = every(0)
            for n in range(start, body):
                target, value = instructions[n, 0], read(slots, instructions[n, 1])
                changed |= value ^ read(slots, target)
                store(slots, target >> 1, value)
    return table(code, program + OUTPUTS)


@routine
def add_facts(slots: Rows, facts: Table, lanes: Lanes) -> None:
    for fact in facts:
        store(slots, FIRST_FACT + fact, load(slots, FIRST_FACT + fact) | lanes)


@routine
def make_move(code: Table, slots: Rows, move: int, lanes: Lanes) -> None:
    """In some lanes, turn on each move set that holds a move."""
    for at in triggers(code, move):
        slot = code[np.uint64(at)]
        store(slots, slot, load(slots, slot) | lanes)
