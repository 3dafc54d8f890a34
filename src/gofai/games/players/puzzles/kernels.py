"""The kernels of search in lanes. A *packed* state is a row of words, with a bit for each fact."""

from pathlib import Path

import numpy as np

from gofai.compiling import compiled
from gofai.games import circuit
from gofai.games.circuit.choice import new_space
from gofai.games.circuit.compiling import F, Table
from gofai.games.circuit.lanes import Rows, how_many, new_rows, store
from gofai.games.circuit.layout import LEGAL, SLOTS
from gofai.games.circuit.machine import table, triggers
from gofai.games.circuit.parallel import read, run
from gofai.games.circuit.playouts import step

ONE = np.uint64(1)
MIXER = np.uint64(0x9E3779B97F4A7C15)
HALVES = np.array([(2**64 - 1) // (2**shift + 1) for shift in (32, 16, 8, 4, 2, 1)], np.uint64)


def kernel(function: F) -> F:
    return compiled(function, copies_from=[Path(circuit.__file__).parent])


@kernel
def transpose(bits: Table, flipped: Table) -> None:
    """Turn a matrix of bits about its diagonal: packed states into lanes, or lanes into states.

    It goes by squares of 64 by 64, and swaps two quarters of each, then two of each quarter, ...
    """
    square = np.empty(64, np.uint64)
    for top in range(0, len(bits), 64):
        for word in range(bits.shape[1]):
            for row in range(64):
                square[row] = bits[top + row, word] if top + row < len(bits) else np.uint64(0)
            for level in range(6):
                half = 32 >> level
                for pair in range(32):
                    upper, shift = np.uint64(pair + (pair & -half)), np.uint64(half)
                    swap = ((square[upper] >> shift) ^ square[upper + shift]) & HALVES[level]
                    square[upper] ^= swap << shift
                    square[upper + shift] ^= swap
            for row in range(min(64, len(flipped) - 64 * word)):
                flipped[64 * word + row, top // 64] = square[row]


@kernel
def evaluate(code: Table, program: int, slots: Rows, moves: Table, outputs: Rows) -> None:
    """Run a program with a move in each of the first lanes, and copy out what it gives."""
    for slot in range(table(code, SLOTS)[0], table(code, SLOTS)[1]):
        for word in range(slots.shape[1]):
            slots[slot, word] = 0
    for lane in range(len(moves)):
        for at in triggers(code, moves[lane]):
            slots[code[at], lane // 64] |= ONE << np.uint64(lane % 64)
    wires = run(code, program, slots)
    for output in range(len(wires)):
        store(outputs, output, read(slots, wires[output]))


@kernel
def move_at_random(code: Table, slots: Rows, seed: bytes, moved: Rows) -> int:
    """Make a random move in each lane that has one. Note those lanes in a row, and count them."""
    legal = run(code, LEGAL, slots)
    spare, space = new_rows(table(code, SLOTS)[0]), new_space(len(legal), seed)
    lanes = step(code, slots, legal, ~read(slots, legal[-1]), spare, space)
    store(moved, 0, lanes)
    return int(how_many(lanes))


@kernel
def insert(
    states: Table, places: Table, index: Table, count: int, mask: Table, new: Table, fresh: Table
) -> int:
    """Append those new states that are not yet known, mark them as fresh, and give the count.

    The index is a hash table of the states' numbers plus one, and `places` says where each is in
    it. States are the same if they agree on the facts of the mask.
    """
    for row in range(len(new)):
        code = ONE
        for word in range(len(mask)):
            code = (code ^ (new[row, word] & mask[word])) * MIXER
            code ^= code >> np.uint64(32)
        place = np.int64((code * MIXER) >> np.uint64(33)) & (len(index) - 1)
        while index[place]:
            difference = np.uint64(0)
            for word in range(len(mask)):
                difference |= (states[index[place] - 1, word] ^ new[row, word]) & mask[word]
            if not difference:
                break
            place = (place + 1) & (len(index) - 1)
        fresh[row] = not index[place]
        if fresh[row]:
            for word in range(len(mask)):
                states[count, word] = new[row, word]
            index[place], places[count] = count + 1, place
            count += 1
    return count


@kernel
def distances(
    gates: Table, prices: Table, facts: Rows, costs: Table, goal: int, out: Table
) -> None:
    """For each lane, the cost of making a wire true by changing facts, each at its price.

    An AND costs the sum of its operands to make true, and the cheaper one to make false. A gate
    is three wires: its own and its operands'. `costs` has a row for each wire, for 64 lanes.
    """
    for word in range(len(out) // 64):
        for fact in range(len(facts)):
            bits, price = facts[fact, word], prices[fact]
            for lane in range(64):
                holds = np.float32((bits >> np.uint64(lane)) & ONE)
                costs[2 * fact + 2, lane] = price - price * holds
                costs[2 * fact + 3, lane] = price * holds
        for gate in range(len(gates)):
            own, a, b = gates[gate, 0], gates[gate, 1], gates[gate, 2]
            result, left, right = costs[own], costs[a], costs[b]
            for lane in range(len(result)):
                result[lane] = left[lane] + right[lane]
            result, left, right = costs[own ^ 1], costs[a ^ 1], costs[b ^ 1]
            for lane in range(len(result)):
                result[lane] = left[lane] if left[lane] < right[lane] else right[lane]
        for lane in range(64):
            out[64 * word + lane] = costs[goal, lane]
