"""A uniformly random legal move in every lane, with no loop over the lanes.

Each lane has a number of its own, *bit-sliced*: row k holds bit k of all of them, so that a few
operations on rows do the arithmetic of all lanes. Count each lane's options; draw a number below
that count; then go through the options again, and take the one at which the draw runs out.
"""

from typing import TypeAlias

import numpy as np

from gofai.games.circuit.compiling import Table, routine
from gofai.games.circuit.lanes import WORDS, Lanes, Rows, clear, every, load, new_rows, some, store
from gofai.games.circuit.parallel import make_move, read

BITS = 32  # The rows of a bit-sliced number.
LOW_BITS = 4  # Those that a tally keeps in registers.
SEED_BYTES = 4 * WORDS * 8

Space: TypeAlias = tuple[Table, Rows, Rows, Rows, Rows]


@routine
def new_space(moves: int, seed: bytes) -> Space:
    """Room to choose among so many moves, and a random generator."""
    generator, words = new_rows(4), np.frombuffer(seed, np.uint64)
    for at in range(len(words)):
        generator[at // WORDS, at % WORDS] = words[at]
    return np.empty(moves, np.int32), new_rows(moves), new_rows(BITS), new_rows(BITS), generator


@routine
def bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@routine
def choose(
    code: Table, slots: Rows, legal: Table, first: int, last: int, lanes: Lanes, space: Space
) -> Lanes:
    """Make one of the moves `first` to `last` in each of some lanes. Gives those that had one."""
    moves, options, counts, draws, generator = space
    size, able = 0, every(0)
    for move in range(first, last):  # Keep only the moves that are legal in some lane.
        option = read(slots, legal[move]) & lanes
        moves[np.uint64(size)] = move
        store(options, size, option)
        size += some(option)
        able |= option
    if size > 1:
        width = max(LOW_BITS, bit_length(size))
        clear(counts, 0, width)
        tally(options, size, counts, width, False)
        draw_below(counts, width, draws, generator)
        for bit in range(width):  # The complement of n overflows at the (n + 1)th increment.
            store(draws, bit, ~load(draws, bit))
        tally(options, size, draws, width, True)
    for option in range(size):
        make_move(code, slots, moves[option], load(options, option))
    return able


@routine
def tally(options: Rows, size: int, number: Rows, width: int, select: bool) -> None:
    """Add the options to a number. With `select`, keep of each the lanes that it made overflow.

    In a run of 16 options the low bits carry at most once, so the high bits can wait for its end.
    """
    ones, twos, fours, eights = load(number, 0), load(number, 1), load(number, 2), load(number, 3)
    for start in range(0, size, 2**LOW_BITS):
        full, carried = every(1), every(0)
        for bit in range(LOW_BITS, width):
            full &= load(number, bit)
        for option in range(start, min(start + 2**LOW_BITS, size)):
            carry = load(options, option)
            ones, carry = ones ^ carry, ones & carry
            twos, carry = twos ^ carry, twos & carry
            fours, carry = fours ^ carry, fours & carry
            eights, carry = eights ^ carry, eights & carry
            carried |= carry
            if select:
                store(options, option, carry & full)
        increment(number, LOW_BITS, width, carried)
    store(number, 0, ones)
    store(number, 1, twos)
    store(number, 2, fours)
    store(number, 3, eights)


@routine
def increment(number: Rows, lowest: int, width: int, carry: Lanes) -> Lanes:
    """Add one, at some bit, in some lanes. Gives the lanes that overflow."""
    for bit in range(lowest, width):
        old = load(number, bit)
        store(number, bit, old ^ carry)
        carry &= old
    return carry


@routine
def draw_below(limits: Rows, width: int, draws: Rows, generator: Rows) -> None:
    """Draw as many random bits as a lane's limit has, again and again until they are below it.

    That is exactly uniform, and each try succeeds in at least half of the lanes.
    """
    clear(draws, 0, width)
    while width > 1 and not some(load(limits, width - 1)):
        width -= 1
    waiting = every(0)
    for bit in range(1, width):  # Below a limit of 1 there is nothing to draw.
        waiting |= load(limits, bit)
    state = load(generator, 0), load(generator, 1), load(generator, 2), load(generator, 3)
    while some(waiting):
        begun, below, equal = every(0), every(0), every(1)
        for bit in range(width - 1, -1, -1):
            limit = load(limits, bit)
            begun |= limit
            noise, state = xoshiro(state)
            draw = noise & begun
            below |= equal & limit & ~draw
            equal &= ~(limit ^ draw)
            store(draws, bit, (draw & waiting) | (load(draws, bit) & ~waiting))
        waiting &= ~below
    for row in range(4):
        store(generator, row, state[row])


@routine
def xoshiro(state: tuple[Lanes, ...]) -> tuple[Lanes, tuple[Lanes, ...]]:
    """Random bits, and the next state: Blackman and Vigna's xoshiro256++, once for each word."""
    a, b, c, d = state
    total, e, f = a + d, c ^ a, d ^ b
    return ((total << 23) | (total >> 41)) + a, (a ^ f, b ^ e, e ^ (b << 17), (f << 45) | (f >> 19))
