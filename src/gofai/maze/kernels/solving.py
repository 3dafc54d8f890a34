"""`solve`, compiled."""

import numpy as np

from gofai.compiling import kernel
from gofai.maze.kernels.tables import NONE, Array, Table, flat, jump, jump_table, number
from gofai.maze.maze import Maze, Solution


def solve_compiled(maze: Maze) -> Solution:
    board, cells = maze.board, maze.board.rows * maze.board.columns
    start, goals = number(board, maze.start), [number(board, goal) for goal in maze.goals]
    table, jumps = jump_table(board, flat(maze).reshape(-1, 1)), np.zeros(cells, np.int32)
    order, distance, parent, taken = survey(table, jumps, start)
    least = np.full(cells, NONE)
    least[table.cell[order[::-1]]] = distance[order[::-1]]  # The least comes last.
    rows = np.where(least == NONE, None, least).reshape(board.rows, -1).tolist()  # type: ignore[call-overload]
    arrivals = order[np.isin(table.cell[order], goals)]
    if not len(arrivals):
        return Solution(None, 0, rows)
    ends = arrivals[distance[arrivals] == distance[arrivals[0]]]
    ways = taken[route(parent, distance, ends[0])[1:]].tolist()
    path = [board.directions[way.bit_length() - 1] for way in ways]
    routes = {start: 1}  # Counted in Python, whose integers do not overflow.
    for here, there in shortest_jumps(table, jumps, order, distance, ends).tolist():
        routes[there] = routes.get(there, 0) + routes[here]
    return Solution(path, sum(routes[end] for end in ends.tolist()), rows)


@kernel
def survey(table: Table, jumps: Array, start: int) -> tuple[Array, Array, Array, Array]:
    """Search a maze breadth first. Return the positions in order, and three arrays by position.

    These hold the distance, the parent, and the direction of the jump from the parent.
    """
    order, distance, parent, taken = np.full((4, len(table.cell)), NONE, np.int32)
    order[0], distance[start] = start, 0
    head, tail = 0, 1
    while head < tail:
        here, head = order[head], head + 1
        cell = table.cell[here]
        for slot in range(table.to.shape[2]):
            there = jump(table, here, jumps[cell], slot)
            if there != NONE and distance[there] == NONE:
                ways = table.by[cell, jumps[cell], slot] & ~table.barred[here]
                distance[there], parent[there] = distance[here] + 1, here
                taken[there] = ways & -ways  # The lowest bit.
                order[tail], tail = there, tail + 1
    return order[:tail], distance, parent, taken


@kernel
def route(parent: Array, distance: Array, end: int) -> Array:
    """Follow the parents back from `end`, and return the path from the start."""
    positions = np.full(distance[end] + 1, end, np.int32)
    for move in range(distance[end], 0, -1):
        positions[move - 1] = parent[positions[move]]
    return positions


@kernel
def shortest_jumps(table: Table, jumps: Array, order: Array, distance: Array, ends: Array) -> Array:
    """List the jumps on shortest routes to the ends, nearest the start first."""
    is_on_route = np.zeros(len(table.cell), np.bool_)
    for end in ends:
        is_on_route[end] = True
    found, count = np.empty((len(order) * table.to.shape[2], 2), np.int32), 0
    for here in order[::-1]:
        for slot in range(table.to.shape[2]):
            there = jump(table, here, jumps[table.cell[here]], slot)
            if there != NONE and is_on_route[there] and distance[there] == distance[here] + 1:
                found[count, 0], found[count, 1] = here, there
                is_on_route[here], count = True, count + 1
    return found[:count][::-1]
