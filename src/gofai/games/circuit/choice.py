"""A uniformly random legal move in every lane, with no loop over the lanes.

Each lane has a number of its own, *bit-sliced*: row k holds bit k of all of them, so that a few
operations on rows do the arithmetic of all lanes. Count each lane's options; draw a number below
that count; then go through the options again, and take the one at which the draw runs out.
"""

from gofai.compiling.vectors import some
from gofai.games.circuit.lanes import Lanes, Rows, clear, every
from gofai.games.circuit.parallel import Block, advance, clear_moves, make_options, read

LOW_BITS = 4  # The bits of a tally that it keeps in registers.


def random_step(block: Block, lanes: Lanes) -> Lanes:
    """Make a random joint move in each of the given states that has one. Return those states.

    The program of legal moves must have been run.
    """
    clear_moves(block)
    for role in range(block.code.roles):
        lanes = choose(block, role, lanes)
    if some(lanes):
        advance(block, lanes)
    return lanes


def choose(block: Block, role: int, lanes: Lanes) -> Lanes:
    """Make a random legal move of a role in each of the given states. Return those that had one."""
    code, size, able = block.code, 0, every(0)
    for move in range(code.move_bounds[role], code.move_bounds[role + 1]):
        option = read(block.slots, code.legal.outputs[move]) & lanes
        block.moves[size], block.options[size] = move, option
        size += some(option)  # Keep only the moves that are legal in some lane.
        able |= option
    make_one(block, size)
    return able


def make_one(block: Block, size: int) -> None:
    """Make a uniformly random legal move in each state, from the first `size` moves listed."""
    if size > 1:
        width = LOW_BITS
        while size >> width:
            width += 1
        clear(block.counts, 0, width)
        tally(block.options, size, block.counts, width, False)
        draw_below(block.counts, width, block.draws, block.generator)
        for bit in range(width):  # The complement of n overflows at the (n + 1)th increment.
            block.draws[bit] = ~block.draws[bit]
        tally(block.options, size, block.draws, width, True)
    make_options(block, size)


def tally(options: Rows, size: int, number: Rows, width: int, select: bool) -> None:
    """Count the moves available in each state, adding to the binary counters in `number`.

    With `select`, keep each option only in the lanes where it made the counter overflow. In a run
    of 16 options the low bits carry at most once, so the high bits can wait for its end.
    """
    ones, twos, fours, eights = number[0], number[1], number[2], number[3]
    for start in range(0, size, 1 << LOW_BITS):
        full, carried = every(1), every(0)
        for bit in range(LOW_BITS, width):
            full &= number[bit]
        for option in range(start, min(start + (1 << LOW_BITS), size)):
            carry = options[option]
            ones, carry = ones ^ carry, ones & carry
            twos, carry = twos ^ carry, twos & carry
            fours, carry = fours ^ carry, fours & carry
            eights, carry = eights ^ carry, eights & carry
            carried |= carry
            if select:
                options[option] = carry & full
        increment(number, LOW_BITS, width, carried)
    number[0], number[1], number[2], number[3] = ones, twos, fours, eights


def increment(number: Rows, lowest: int, width: int, carry: Lanes) -> Lanes:
    """Add 2**lowest to the counter of each game that `carry` flags. Flag those that overflow."""
    for bit in range(lowest, width):
        number[bit], carry = number[bit] ^ carry, number[bit] & carry
    return carry


def draw_below(limits: Rows, width: int, draws: Rows, generator: Rows) -> None:
    """Fill `draws` with a random integer below each state's limit, by rejection sampling.

    That is exactly uniform, and each try succeeds in at least half of the lanes.
    """
    clear(draws, 0, width)
    while width > 1 and not some(limits[width - 1]):
        width -= 1
    waiting = every(0)
    for bit in range(1, width):  # Below a limit of 1 there is nothing to draw.
        waiting |= limits[bit]
    while some(waiting):
        begun, below, equal = every(0), every(0), every(1)
        for bit in range(width - 1, -1, -1):
            limit = limits[bit]
            begun |= limit
            draw = random_lanes(generator) & begun
            below |= equal & limit & ~draw
            equal &= ~(limit ^ draw)
            draws[bit] = (draw & waiting) | (draws[bit] & ~waiting)
        waiting &= ~below


def random_lanes(state: Rows) -> Lanes:
    """Draw random bits by Blackman and Vigna's xoshiro256++, once for each word."""
    a, b, c, d = state[0], state[1], state[2], state[3]
    total, e, f = a + d, c ^ a, d ^ b
    state[0], state[1], state[2], state[3] = a ^ f, b ^ e, e ^ (b << 17), (f << 45) | (f >> 19)
    return ((total << 23) | (total >> 41)) + a
