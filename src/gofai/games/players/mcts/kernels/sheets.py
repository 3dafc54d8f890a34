"""Moving states into lanes, and out again.

The circuit wants a row for each fact, with a bit for each lane. The tree and the network want each
lane's bits together. A *sheet* is rows that go from one form to the other, 64 at a time.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types

from gofai.games.circuit.choice import Space, new_space
from gofai.games.circuit.compiling import Table
from gofai.games.circuit.compiling import routine as circuit_routine
from gofai.games.circuit.lanes import (
    LANES,
    Rows,
    clear,
    every,
    intrinsic,
    load,
    new_rows,
    some,
    store,
)
from gofai.games.circuit.layout import FIRST_FACT, LEGAL, MOVE_BOUNDS, NEXT, SLOTS
from gofai.games.circuit.machine import table
from gofai.games.circuit.parallel import make_move, read, run
from gofai.games.players.mcts.kernels.compiling import int64, routine
from gofai.games.players.mcts.kernels.store import Store, words_for

# Rows of flags, with the lanes in which:
TERMINAL = 0  # the state is terminal,
ENDED = 1  # it is terminal or some role has no move,
STARTED = 2  # a playout was started,
PLAYING = 3  # that playout goes on,
SCORED = 4  # the goal that is being scored holds,
CHOOSING = 5  # and the first role has a choice. The other roles' rows follow.


class Workspace(NamedTuple):
    """What one thread needs to work on 1,024 states."""

    slots: Rows
    sheet: Rows  # The facts, and then the moves that are legal in some lane.
    features: Table  # For each row of the sheet: a fact's number, or a move's after those.
    flags: Rows
    made: Rows  # For each move, the lanes that make it. All clear between uses.
    listed: Table  # Room for a list of features.
    is_listed: Table  # For each move. All false between uses.
    state: Table  # Room for one state's bits.
    drawn: Table  # Room for a number for each lane.
    space: Space


def new_workspace(code: Table, seed: bytes) -> Workspace:
    bounds, (facts_end, _, size) = table(code, MOVE_BOUNDS).tolist(), table(code, SLOTS).tolist()
    rows = 64 * (words_for(facts_end - FIRST_FACT) + words_for(bounds[-1]))
    slots, sheet, flags, made = map(new_rows, (size, rows, CHOOSING + len(bounds), bounds[-1]))
    slots[:] = made[:] = flags[:] = 0
    features, listed = np.arange(rows, dtype=np.int32), np.zeros(rows + 1, np.int32)
    is_listed, space = np.zeros(bounds[-1], np.bool_), new_space(bounds[-1], seed)
    state, drawn = np.zeros(words_for(facts_end - FIRST_FACT), np.uint64), np.zeros(LANES, np.int64)
    return Workspace(slots, sheet, features, flags, made, listed, is_listed, state, drawn, space)


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The place of the lowest bit that is set in a word."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.uint64), emit


@routine
def is_set(rows: Rows, row: int, lane: int) -> bool:
    return bool(rows[row, lane >> 6] >> np.uint64(lane & 63) & np.uint64(1))


@routine
def word_of(sheet: Rows, lane: int, word: int) -> Any:
    """A lane's bits for 64 rows, once the sheet is transposed."""
    return sheet[np.uint64(64 * word + (lane & 63)), np.uint64(lane >> 6)]


@routine
def transpose(sheet: Rows, words: int) -> None:
    """Flip each square of 64 by 64 bits, by swapping its quarters, then theirs, and so on."""
    for top in range(0, 64 * words, 64):
        side, mask = 32, 2**32 - 1
        while side:
            low = every(-mask)  # The mask in every word.
            for start in range(top, top + 64, 2 * side):
                for row in range(start, start + side):
                    upper, lower = load(sheet, row), load(sheet, row + side)
                    swap = ((upper >> side) ^ lower) & low
                    store(sheet, row, upper ^ (swap << side))
                    store(sheet, row + side, lower ^ swap)
            side >>= 1
            mask ^= mask << side


@routine
def put_state(sheet: Rows, lane: int, states: Table, state: int) -> None:
    for word in range(states.shape[1]):
        sheet[64 * word + (lane & 63), lane >> 6] = states[state, word]


@circuit_routine
def take_states(code: Table, work: Workspace, words: int) -> None:
    """Make the states that were put on the sheet the facts of the lanes."""
    transpose(work.sheet, words)
    for fact in range(table(code, SLOTS)[0] - FIRST_FACT):
        store(work.slots, FIRST_FACT + fact, load(work.sheet, fact))


@circuit_routine
def follow(code: Table, tree: Store, work: Workspace, pairs: Table, copies: int) -> None:
    """Put the state after each of some edges in `copies` lanes. A pair is a node and its edge."""
    slots, sheet, made, listed, count = work.slots, work.sheet, work.made, work.listed, 0
    clear(sheet, int64(0), 64 * tree.states.shape[1])
    lane, is_listed = 0, work.is_listed
    for pair in range(len(pairs)):
        for _ in range(copies):
            put_state(sheet, lane, tree.states, pairs[pair, 0])
            for role in range(tree.roles):
                move = tree.moves[pairs[pair, 1], role]
                listed[count] = move
                count += not is_listed[move]
                is_listed[move] = True
                made[move, lane >> 6] |= np.uint64(1) << np.uint64(lane & 63)
            lane += 1
    take_states(code, work, tree.states.shape[1])
    sizes = table(code, SLOTS)
    clear(slots, sizes[0], sizes[1])
    for move in listed[:count]:
        make_move(code, slots, move, load(made, move))
        store(made, move, every(0))
        is_listed[move] = False
    following = run(code, NEXT, slots)
    for fact in range(len(following)):  # By way of the sheet, as an output may be an old fact.
        store(sheet, fact, read(slots, following[fact]))
    for fact in range(len(following)):
        store(slots, FIRST_FACT + fact, load(sheet, fact))


@circuit_routine
def describe(code: Table, work: Workspace, words: int) -> int:
    """Put each lane's facts and legal moves on the sheet, and set its flags. Gives the words used.

    The facts take up the first `words`.
    """
    slots, sheet, bounds = work.slots, work.sheet, table(code, MOVE_BOUNDS)
    facts, row = table(code, SLOTS)[0] - FIRST_FACT, 64 * words
    for fact in range(facts):
        store(sheet, fact, load(slots, FIRST_FACT + fact))
    clear(sheet, facts, row)
    legal = run(code, LEGAL, slots)
    ended = read(slots, legal[-1])
    store(work.flags, TERMINAL, ended)
    for role in range(len(bounds) - 1):
        once = twice = every(0)
        for move in range(bounds[role], bounds[role + 1]):
            able = read(slots, legal[move])
            twice |= once & able
            once |= able
            store(sheet, row, able)
            work.features[row] = facts + move
            row += some(able)
        ended |= ~once
        store(work.flags, CHOOSING + role, twice)
    store(work.flags, ENDED, ended)
    words = (row + 63) // 64
    clear(sheet, row, 64 * words)
    transpose(sheet, words)
    return words


@routine
def list_features(work: Workspace, lane: int, first: int, last: int) -> int:
    """List a lane's features in the words from `first` to before `last`. Gives their number."""
    count = 0
    for word in range(first, last):
        bits = word_of(work.sheet, lane, word)
        while bits:
            work.listed[count] = work.features[64 * word + lowest_bit(bits)]
            bits &= bits - np.uint64(1)
            count += 1
    return count
