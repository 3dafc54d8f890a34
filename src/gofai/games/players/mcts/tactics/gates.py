"""The gates of `terminal` and `next`, laid out so that all their values can be read afterwards."""

from typing import NamedTuple

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import Rows, new_rows
from gofai.games.circuit.layout import BLOCKS, INSTRUCTIONS, LEGAL, NEXT, OUTPUTS, SLOTS
from gofai.games.circuit.machine import table

MAX_GATES = 30_000

# Rows of flags, with the lanes in which:
UNDONE = 0  # the last step was taken back,
FREE = 1  # the first role's last move was neither forced, a win nor a block,
WINNING = 2  # it has a decisive move,
CLAIMED = 3  # and its last move was one.
ROLE_ROWS = 3  # Each next role's rows are so many further on.


class Tactics(NamedTuple):
    """For one thread."""

    gates: Table  # Those of `terminal` and then those of `next`, each with a slot of its own.
    split: int  # Where those of `next` start.
    terminal: int  # A wire,
    following: Table  # and one for each fact.
    twins: Table  # For each move, the same one of the next role, which it blocks; or else itself.
    wires: Table  # For each move, the wire of a slot for the lanes in which it may be chosen.
    slots: Rows
    critical: Rows  # For each slot.
    decisive: Rows  # For each move,
    made: Rows  # the lanes that last made it,
    tried: Rows  # and those that have taken it back.
    before: Rows  # The facts one step ago.
    flags: Rows
    claims: Table  # One number: how many decisive moves have been made.


def can_be_traced(game: Circuit) -> bool:
    """Not if the circuit is large, or has loops."""
    blocks = [table(game.code, program + BLOCKS).reshape(-1, 3) for program in (LEGAL, NEXT)]
    starts, bodies, stops = np.concatenate(blocks).T
    return bool((starts == bodies).all() and (stops - starts).sum() <= MAX_GATES)


def new_tactics(game: Circuit) -> Tactics:
    code, roles = game.code, len(game.roles)
    size = int(table(code, SLOTS)[-1])
    first, [terminal] = unshared(code, LEGAL, table(code, LEGAL + OUTPUTS)[-1:].tolist(), size)
    size += len(first)
    second, following = unshared(code, NEXT, table(code, NEXT + OUTPUTS).tolist(), size)
    size += len(second)
    pairs = [(role, move) for role, own in enumerate(game.blueprint.moves) for move in own]
    numbers, moves = {pair: number for number, pair in enumerate(pairs)}, len(pairs)
    twins = [numbers.get(((role + 1) % roles, move), numbers[role, move]) for role, move in pairs]
    counts = size + moves, size, moves, moves, moves, len(following), 1 + ROLE_ROWS * roles
    slots, critical, decisive, made, tried, before, flags = map(new_rows, counts)
    return Tactics(
        gates=np.array(first + second, np.uint32).reshape(-1, 4),
        split=len(first),
        terminal=terminal,
        following=np.array(following, np.uint32),
        twins=np.array(twins, np.int64),
        wires=2 * np.arange(size, size + moves, dtype=np.uint32),
        slots=slots,
        critical=critical,
        decisive=decisive,
        made=made,
        tried=tried,
        before=before,
        flags=flags,
        claims=np.zeros(1, np.int64),
    )


def unshared(
    code: Table, program: int, outputs: list[int], first: int
) -> tuple[list[list[int]], list[int]]:
    """The gates that some outputs of a program need, in slots from `first` on; and the outputs."""
    needed, kept = {wire >> 1 for wire in outputs}, []
    for target, *operands in reversed(table(code, program + INSTRUCTIONS).reshape(-1, 4).tolist()):
        if target >> 1 in needed:
            needed.remove(target >> 1)
            needed.update(wire >> 1 for wire in operands)
            kept.append((target, operands))
    slots: dict[int, int] = {}

    def moved(wire: int) -> int:
        return 2 * slots.get(wire >> 1, wire >> 1) + wire % 2

    gates = []
    for slot, (target, operands) in enumerate(reversed(kept), first):
        gates.append([2 * slot + target % 2, *map(moved, operands)])
        slots[target >> 1] = slot
    return gates, list(map(moved, outputs))
