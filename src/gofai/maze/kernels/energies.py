"""The two built-in objectives, compiled."""

from typing import Any

import numpy as np
from numba.cpython.unsafe import numbers

from gofai.compiling import kernel
from gofai.maze.kernels.solving import route, survey
from gofai.maze.kernels.tables import NONE, Array, Table, inlined, jump
from gofai.maze.maze import UNSOLVABLE

trailing_zeros: Any = numbers.trailing_zeros  # One machine instruction.


@kernel
def length_energy(
    table: Table, jumps: Array, start: int, goal: int, queue: Array, seen: Array
) -> float:
    """Return minus the length of a shortest solution, or UNSOLVABLE, by breadth-first search.

    `queue` and `seen` are scratch space.
    """
    seen[:] = False
    queue[0], seen[start] = start, True
    head, tail, layer_end, moves = 0, 1, 1, 0
    while head < tail:
        if head == layer_end:
            layer_end, moves = tail, moves + 1
        here, head = np.uint32(queue[head]), head + 1  # Unsigned, an index needs no test for < 0.
        cell = np.uint32(table.cell[here])
        if cell == goal:
            return -moves
        length, allowed = np.uint32(jumps[cell]), ~table.barred[here]
        for slot in range(table.to.shape[2]):
            there = table.to[cell, length, slot]
            if there == NONE:
                break
            if not seen[np.uint32(there)] and table.by[cell, length, slot] & allowed:
                seen[np.uint32(there)], queue[tail] = True, there
                tail += 1
    return UNSOLVABLE


@inlined
def length_energy_by_bits(targets: Array, jumps: Array, start: int, goal: int) -> float:
    """Compute `length_energy` on a bitboard, where a set of cells is two words."""
    low, high = bit(start), bit(start - 64)
    unseen_low, unseen_high, goal_low, goal_high = ~low, ~high, bit(goal), bit(goal - 64)
    moves = 0
    while not (low & goal_low) | (high & goal_high):
        if not low | high:
            return UNSOLVABLE
        next_low = next_high = np.uint64(0)
        while low | high:
            if low:
                cell, low = np.uint32(trailing_zeros(low)), low & (low - np.uint64(1))
            else:
                cell, high = np.uint32(64 + trailing_zeros(high)), high & (high - np.uint64(1))
            next_low |= targets[cell, np.uint32(jumps[cell]), 0]
            next_high |= targets[cell, np.uint32(jumps[cell]), 1]
        low, high = next_low & unseen_low, next_high & unseen_high
        unseen_low, unseen_high, moves = unseen_low ^ low, unseen_high ^ high, moves + 1
    return -moves


@inlined
def bit(place: int) -> np.uint64:
    """Return a 64-bit word with only this bit set, or 0 if the place is out of range."""
    return np.uint64(1) << np.uint64(place) if 0 <= place < 64 else np.uint64(0)


@kernel
def design_energy(
    table: Table, cells: Array, jumps: Array, start: int, goal: int, wanted: int
) -> float:
    """Compute the energy `Design(wanted)`. `wanted` is a solution's length, or 0 for any."""
    order, distance, parent, taken = survey(table, jumps, start)
    end, solutions = shortest_solutions(table, jumps, order, distance, goal)
    non_reaching, white = holes(table, cells, jumps, order, goal)
    size, moves = len(cells), 0 if end == NONE else distance[end]
    energy = float(size**3 * (solutions != 1) + size**2 * non_reaching + white)
    energy += clustering(table, cells, jumps) + (size * abs(moves - wanted) if wanted else 0)
    if end != NONE:
        energy += dullness(table, cells, jumps, route(parent, distance, end), taken)
    return energy


@kernel
def shortest_solutions(
    table: Table, jumps: Array, order: Array, distance: Array, goal: int
) -> tuple[int, int]:
    """Return the last position of a shortest solution, and a count: 0, 1, or more for several."""
    routes = np.zeros(len(table.cell), np.int32)
    routes[order[0]], end, solutions = 1, NONE, 0
    for here in order:
        if table.cell[here] == goal and (end == NONE or distance[here] == distance[end]):
            end, solutions = here if end == NONE else end, solutions + routes[here]
        for slot in range(table.to.shape[2]):
            there = jump(table, here, jumps[table.cell[here]], slot)
            if there != NONE and distance[there] == distance[here] + 1:
                routes[there] = min(2, routes[there] + routes[here])
    return end, solutions


@kernel
def holes(table: Table, cells: Array, jumps: Array, reachable: Array, goal: int) -> tuple[int, int]:
    """Count the cells that do not lead to the goal, and the white holes."""
    reaches = positions_reaching_goal(table, jumps, goal)
    is_reached, is_black = np.zeros((2, len(jumps)), np.bool_)
    for position in reachable:
        is_reached[table.cell[position]] = True
        is_black[table.cell[position]] |= not reaches[position]
    non_reaching = white = 0
    for cell in cells:
        non_reaching += is_black[cell] or not reaches[cell]
        white += reaches[cell] and not is_reached[cell]
    return non_reaching, white


@kernel
def positions_reaching_goal(table: Table, jumps: Array, goal: int) -> Array:
    """Tell for each position whether the goal can be reached, by searching back from the goal."""
    # The jumps into each position form a linked list: `latest` is its head, `earlier` its links.
    positions, slots = len(table.cell), table.to.shape[2]
    latest, earlier = np.full(positions, NONE, np.int32), np.empty((positions * slots, 2), np.int32)
    reaches, queue = np.zeros(positions, np.bool_), np.empty(positions, np.int32)
    head = tail = links = 0
    for here in range(positions):
        if table.cell[here] == goal:
            reaches[here], queue[tail], tail = True, here, tail + 1
        for slot in range(slots):
            there = jump(table, here, jumps[table.cell[here]], slot)
            if there != NONE:
                earlier[links, 0], earlier[links, 1] = here, latest[there]
                latest[there], links = links, links + 1
    while head < tail:
        link, head = latest[queue[head]], head + 1
        while link != NONE:
            source, link = earlier[link, 0], earlier[link, 1]
            if not reaches[source]:
                reaches[source], queue[tail], tail = True, source, tail + 1
    return reaches


@kernel
def clustering(table: Table, cells: Array, jumps: Array) -> int:
    """Return the sum of (size - 1) squared over the same-jump clusters."""
    placed, cluster, total = np.zeros(len(jumps), np.bool_), np.empty(len(jumps), np.int32), 0
    for first in cells:
        head, size, cluster[0] = 0, 1, first
        if not placed[first]:
            placed[first] = True
            while head < size:
                cell, head = cluster[head], head + 1
                for slot in range(table.to.shape[2]):
                    there = table.to[cell, jumps[cell], slot]
                    end = table.cell[there]
                    if there != NONE and jumps[end] == jumps[cell] and not placed[end]:
                        placed[end], cluster[size], size = True, end, size + 1
        total += (size - 1) ** 2
    return total


@kernel
def dullness(table: Table, cells: Array, jumps: Array, solution: Array, taken: Array) -> float:
    """Score how dull a solution is: forced opening moves add, and decisions and turns subtract."""
    entrances = np.zeros(len(jumps), np.int32)
    for cell in cells:
        for slot in range(table.to.shape[2]):
            if table.to[cell, jumps[cell], slot] != NONE:
                entrances[table.cell[table.to[cell, jumps[cell], slot]]] += 1
    forced = forward = backward = turns = line = 0
    for move in range(1, len(solution)):
        here, there, choices = solution[move - 1], solution[move], 0
        for slot in range(table.to.shape[2]):
            choices += jump(table, here, jumps[table.cell[here]], slot) != NONE
        forward += choices > 1
        forced += forward == 0
        backward += entrances[table.cell[there]] > 1
        turns += move > 1 and not taken[there] & line
        for direction, opposite in enumerate(table.opposite):
            if taken[there] == 1 << direction:
                line = taken[there] | opposite
    return forced**2 - min(forward, backward) - turns / 2
