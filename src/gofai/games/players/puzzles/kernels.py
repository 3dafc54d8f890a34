"""The kernels of search in lanes. A *packed* state is a row of words, with a bit for each fact."""

from typing import Any, TypeAlias

import numpy as np

from gofai.compiling import kernel

Table: TypeAlias = Any  # A numpy array.

ONE = np.uint64(1)
MIXER = np.uint64(0x9E3779B97F4A7C15)


@kernel
def insert(
    states: Table, places: Table, index: Table, count: int, mask: Table, new: Table, fresh: Table
) -> int:
    """Append the states that are not yet known, mark them as fresh, and return the count.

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
    gates: Table, prices: Table, facts: Table, costs: Table, goal: int, out: Table
) -> None:
    """Compute for each state the cost of making a wire true by changing facts, each at its price.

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
