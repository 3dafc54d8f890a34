"""One program on any number of games, whose facts and moves the caller holds."""

import numpy as np

from gofai.games.circuit.compiling import Table, kernel
from gofai.games.circuit.lanes import LANES, Rows, clear, load, new_rows, store
from gofai.games.circuit.layout import FIRST_FACT, OUTPUTS, SLOTS
from gofai.games.circuit.machine import table, triggers
from gofai.games.circuit.parallel import read, run


@kernel
def outputs_of(code: Table, program: int, facts: Rows, moves: Table) -> Rows:
    """A program's outputs. They and the facts have a row each, with a bit for each game.

    The length of a row is a whole number of lanes. `moves` has a row of numbers for each game.
    """
    _, sets_end, size = table(code, SLOTS)
    slots, blocks = new_rows(size), facts.shape[1] * 64 // LANES
    found = np.empty((len(table(code, program + OUTPUTS)), facts.shape[1]), np.uint64)
    for block in range(blocks):
        clear(slots, 0, sets_end)
        for fact in range(len(facts)):
            store(slots, FIRST_FACT + fact, load(facts, fact * blocks + block))
        for lane in range(min(LANES, len(moves) - block * LANES)):
            bit = np.uint64(1) << np.uint64(lane % 64)
            for role in range(moves.shape[1]):
                for at in triggers(code, moves[block * LANES + lane, role]):
                    slots[code[at], lane // 64] |= bit
        outputs = run(code, program, slots)
        for number in range(len(outputs)):
            store(found, number * blocks + block, read(slots, outputs[number]))
    return found
