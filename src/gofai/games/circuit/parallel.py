"""Run a circuit on 1,024 states at once. Each state is a *lane*: one bit of every slot.

This is the toolkit of every search in lanes. A *packed* state is a row of words with a bit for each
fact. The circuit wants the opposite, a row for each fact, so states go in and out by transposing.
"""

import random
from typing import Self, cast

from gofai.compiling.structs import Bytes, Ints, Longs, Struct
from gofai.compiling.vectors import some
from gofai.games.circuit.lanes import WORDS, Lanes, Rows, bit_of, clear, every, transpose
from gofai.games.circuit.layout import FIRST_FACT
from gofai.games.circuit.machine import Code, Program

BITS = 32  # The rows of a bit-sliced number.


class Block(Struct):
    """One thread's memory for running a circuit on 1,024 states."""

    code: Code
    slots: Rows
    words: int  # Of a packed state.
    spare: Rows  # A row for each bit of a packed state.
    moves: Ints  # A list of moves,
    options: Rows  # and the lanes of each.
    places: Ints  # For each move, its place in that list plus 1. All 0 between uses.
    counts: Rows  # Two bit-sliced numbers, and the random generator, for `choice`.
    draws: Rows
    generator: Rows
    bad_end: Bytes  # A byte for each fact of an end that has a bad goal,
    has_bad_end: int  # if one has been met.

    @classmethod
    def of(cls, code: Code, seed: int = 0, *, more_slots: int = 0) -> Self:
        """Allocate the working memory for running a circuit on 1,024 states at once."""
        words, moves = code.facts // 64 + 1, code.moves + 1
        sizes = {"spare": 64 * words, "counts": BITS, "draws": BITS, "generator": 4}
        sizes["bad_end"] = code.facts
        lists = dict.fromkeys(["moves", "options", "places"], moves)
        block = cls(code=code, slots=code.slots + more_slots, words=words, **sizes, **lists)
        block.seed(random.Random(seed))
        return block

    def seed(self, rng: random.Random) -> None:
        """Seed the block's random number generator from `rng`."""
        cast(memoryview, self.generator).cast("B")[:] = rng.randbytes(4 * WORDS * 8)


def read(slots: Rows, wire: int) -> Lanes:
    """Return a wire's value in each of the 1,024 states."""
    return slots[wire >> 1] ^ every(wire & 1)


def run(program: Program, slots: Rows) -> None:
    """Evaluate a program's gates in all 1,024 states. A loop repeats until it is stable."""
    gates = program.gates
    for block in range(len(program.blocks)):
        first, body = 4 * program.blocks[block, 0], 4 * program.blocks[block, 1]
        for at in range(first, body, 4):
            slots[gates[at] >> 1] = every(0)
        changed = every(1)
        while some(changed):
            for at in range(body, 4 * program.blocks[block, 2], 4):
                target, pair = gates[at], read(slots, gates[at + 1]) & read(slots, gates[at + 2])
                slots[target >> 1] = (pair ^ every(target & 1)) & read(slots, gates[at + 3])
            changed = every(0)
            for at in range(first, body, 4):
                value = read(slots, gates[at + 1])
                changed |= value ^ read(slots, gates[at])
                slots[gates[at] >> 1] = value


def clear_moves(block: Block) -> None:
    """Set all the circuit's move inputs to false, in every state."""
    clear(block.slots, FIRST_FACT + block.code.facts, block.code.sets_end)


def make_options(block: Block, count: int) -> None:
    """Turn on the inputs of the first `count` listed moves, in the states that `options` flags."""
    code, slots = block.code, block.slots
    for option in range(count):
        move, lanes = block.moves[option], block.options[option]
        for at in range(code.trigger_bounds[move], code.trigger_bounds[move + 1]):
            slots[code.triggers[at]] |= lanes


def make_moves(block: Block, moves: Ints, first: int, count: int, copies: int) -> None:
    """Load `count` joint moves from row `first` on as the only moves, each into `copies` states."""
    listed, places, options = 0, block.places, block.options
    for role in range(block.code.roles):
        lane = 0
        for row in range(first, first + count):
            move = moves[row, role]
            if not places[move]:
                block.moves[listed], options[listed] = move, every(0)
                places[move] = listed = listed + 1
            for _ in range(copies):
                options[places[move] - 1, lane >> 6] |= 1 << (lane & 63)
                lane += 1
    for option in range(listed):
        places[block.moves[option]] = 0
    clear_moves(block)
    make_options(block, listed)


def advance(block: Block, lanes: Lanes) -> None:
    """Replace each of the given states with its successor, by the moves that have been made."""
    slots, spare, following = block.slots, block.spare, block.code.next.outputs
    run(block.code.next, slots)
    for fact in range(len(following)):  # By way of spare rows, as an output may be an old fact.
        spare[fact] = (slots[FIRST_FACT + fact] & ~lanes) | (read(slots, following[fact]) & lanes)
    for fact in range(len(following)):
        slots[FIRST_FACT + fact] = spare[fact]


def put_states(
    block: Block, states: Longs, rows: Ints, first: int, count: int, copies: int
) -> None:
    """Load the packed states that `rows[first : first + count]` index, each in `copies` lanes."""
    spare = block.spare
    for word in range(block.words):
        lane = 0
        for row in range(first, first + count):
            for _ in range(copies):
                spare[64 * word + (lane & 63), lane >> 6] = states[rows[row], word]
                lane += 1
    transpose(spare, block.words)
    for fact in range(block.code.facts):
        block.slots[FIRST_FACT + fact] = spare[fact]


def copy_facts(block: Block, rows: Rows) -> None:
    """Copy the facts to some rows. Once those are transposed, `word_of` reads packed states."""
    for fact in range(block.code.facts):
        rows[fact] = block.slots[FIRST_FACT + fact]
    clear(rows, block.code.facts, 64 * block.words)


def run_goals(block: Block, terminal: Lanes) -> None:
    """Compute the goals, and keep one terminal state whose goal is invalid, to warn of it.

    A role's goal is invalid unless it has exactly one value, from 0 to 100.
    """
    code = block.code
    run(code.goal, block.slots)
    bad = read(block.slots, code.goal.outputs[len(code.scores)]) & terminal
    if not block.has_bad_end and some(bad):
        block.spare[0], block.has_bad_end, lane = bad, 1, 0
        while not bit_of(block.spare, 0, lane):
            lane += 1
        for fact in range(code.facts):
            block.bad_end[fact] = bit_of(block.slots, FIRST_FACT + fact, lane)


def single_goal(block: Block, role: int) -> Lanes:
    """Flag the states in which a role has exactly one goal. Call `run_goals` first."""
    code, once, twice = block.code, every(0), every(0)
    for goal in range(code.goal_bounds[role], code.goal_bounds[role + 1]):
        holds = read(block.slots, code.goal.outputs[goal])
        twice |= once & holds
        once |= holds
    return once & ~twice
