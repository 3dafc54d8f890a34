"""`Stepper`: the lanes of `parallel`, for Python to drive with numpy's arrays."""

import random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gofai.compiling import kernel
from gofai.compiling.structs import Ints, Longs, Struct
from gofai.compiling.vectors import how_many
from gofai.games.circuit.choice import random_step
from gofai.games.circuit.lanes import LANES, Rows, transpose, word_of
from gofai.games.circuit.layout import FIRST_FACT
from gofai.games.circuit.machine import Code, Program
from gofai.games.circuit.parallel import Block, make_moves, read, run

Words: TypeAlias = NDArray[np.uint64]


def bits(rows: Words, count: int | None = None) -> NDArray[np.uint8]:
    """Unpack the first `count` bits of each row, or else all, into a byte for each bit."""
    return np.unpackbits(rows.view(np.uint8), axis=-1, count=count, bitorder="little")


class Ports(Struct):
    """The arrays that pass states and moves into a circuit, and its outputs back to Python."""

    words: int
    states: Longs
    bits: Rows  # The same, with a row for each bit.
    moves: Ints
    outputs: Rows


class Stepper:
    """Runs programs on up to 1,024 states. Each thread needs its own.

    `facts`, which the caller sets, and the outputs have a row each, with a bit for each lane. A
    packed state is a row of words that hold so many `bits`: by default, one for each fact.
    """

    def __init__(self, code: Code, bits: int | None = None) -> None:
        self.code, self.block, self.bits = (
            code,
            Block.of(code),
            code.facts if bits is None else bits,
        )
        words, programs = self.bits // 64 + 1, (code.next, code.legal, code.goal, code.sees)
        self.ports = Ports(
            words=words,
            states=(LANES, words),
            bits=64 * words,
            moves=(LANES, code.roles),
            outputs=max(len(program.outputs) for program in programs),
        )
        arrays = self.block.slots, self.ports.states, self.ports.bits, self.ports.outputs
        slots, self._states, self._bits, self._outputs = (np.asarray(a).view("u8") for a in arrays)
        self.facts: Words = slots[FIRST_FACT:][: code.facts]
        self._moves = np.asarray(self.ports.moves)

    def unpack(self, states: Words) -> Words:
        """Turn packed states into a row for each bit. The next call overwrites those."""
        self._states[: len(states)], self._states[len(states) :] = states, 0
        unpack(self.ports)
        return self._bits[: self.bits]

    def pack(self, bits: Words, count: int) -> Words:
        """Transpose rows of bits, with a column for each game, into `count` packed states."""
        self._bits[: self.bits], self._bits[self.bits :] = bits, 0
        pack(self.ports, count)
        return self._states[:count].copy()

    def run(self, program: Program, moves: NDArray[np.integer] | None = None) -> Words:
        """Return a program's outputs, with a joint move in each of the first lanes if it needs one.

        The next call overwrites them.
        """
        count = 0 if moves is None else len(moves)
        if moves is not None:
            self._moves[:count] = moves.reshape(count, self.code.roles)
        outputs_of(self.block, self.ports, program, count)
        return self._outputs[: len(program.outputs)]

    def move_at_random(self, rng: random.Random) -> tuple[Words, int]:
        """Make a random joint move in each state that can go on. Return their mask and count."""
        self.block.seed(rng)
        return self._outputs[0], move_at_random(self.block, self.ports)


@kernel
def unpack(ports: Ports) -> None:
    """Transpose `ports.states`, a row for each state, into `ports.bits`, a row for each bit."""
    for word in range(ports.words):
        for lane in range(LANES):
            ports.bits[64 * word + (lane & 63), lane >> 6] = ports.states[lane, word]
    transpose(ports.bits, ports.words)


@kernel
def pack(ports: Ports, count: int) -> None:
    """Transpose `ports.bits` back into the first `count` rows of `ports.states`."""
    transpose(ports.bits, ports.words)
    for lane in range(count):
        for word in range(ports.words):
            ports.states[lane, word] = word_of(ports.bits, lane, word)


@kernel
def outputs_of(block: Block, ports: Ports, program: Program, count: int) -> None:
    """Run a program with the joint moves in `ports.moves`, and fill `ports.outputs`."""
    make_moves(block, ports.moves, 0, count, 1)
    run(program, block.slots)
    for number in range(len(program.outputs)):
        ports.outputs[number] = read(block.slots, program.outputs[number])


@kernel
def move_at_random(block: Block, ports: Ports) -> int:
    """Make a random joint move in each state that can go on. Flag and count those states."""
    legal = block.code.legal
    run(legal, block.slots)
    ports.outputs[0] = random_step(block, ~read(block.slots, legal.outputs[block.code.moves]))
    count: int = how_many(ports.outputs[0])
    return count
