"""A puzzle's states in lanes: questions about 1,024 packed states at once, and a set of them."""

import random
from collections.abc import Iterable, Iterator

import numpy as np

from gofai.games.circuit import layout
from gofai.games.circuit.building.build import members
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.netlist import PROGRAMS, Netlist, numbers, size
from gofai.games.circuit.stepping import Stepper, bits
from gofai.games.players.puzzles import kernels
from gofai.games.players.puzzles.kernels import Table
from gofai.games.players.puzzles.plans import Work
from gofai.games.terms import printable

INSTRUCTIONS_PER_EFFORT = 1_500
EXTRA_BYTES = 36  # For a state in a set: its parent, move and place, the index and the layers.


def blocks(count: int, length: int = LANES) -> Iterator[slice]:
    """Split `range(count)` into slices of this length."""
    return (slice(start, start + length) for start in range(0, count, length))


def capacity(words: int, megabytes: float) -> int:
    """Count how many packed states fit in a `StateSet`."""
    return int(megabytes * 2**20) // (8 * words + EXTRA_BYTES)


class Space:
    """Runs a puzzle's circuit on up to 1,024 states: `load` them, then ask about them.

    A packed state holds only the relevant facts, so states that differ in others are one.
    """

    def __init__(self, game: Circuit, netlist: Netlist | None) -> None:
        self.game, self.netlist = game, netlist
        facts = game.blueprint.facts
        relevant, clock = list(range(len(facts))), 0
        if netlist:
            relevant, clock = sorted(members(netlist.needed)), netlist.clock()
        self.relevant = np.array(relevant, np.int64)
        self.numbers = {facts[fact]: bit for bit, fact in enumerate(relevant)}
        self.moves = list(map(printable, game.blueprint.moves[0]))
        self.words = len(relevant) // 64 + 1
        self.everything = self.packed(range(len(relevant)))
        self.without_clock = self.packed(
            bit for bit, n in enumerate(relevant) if not clock >> n & 1
        )
        self.efforts = {p: 2 + size(game.blueprint, p) // INSTRUCTIONS_PER_EFFORT for p in PROGRAMS}
        self.worth = np.array(numbers(game.blueprint, layout.SCORES), np.int32)
        self.stepper, code = Stepper(game.tables, len(relevant)), game.tables
        self.facts = self.stepper.facts
        self.programs = {layout.NEXT: code.next, layout.LEGAL: code.legal, layout.GOAL: code.goal}
        self.count = self.effort = 0

    def packed(self, places: Iterable[int]) -> Table:
        """Make a packed state in which these bits are set."""
        number = sum(1 << bit for bit in places)
        return np.frombuffer(number.to_bytes(8 * self.words, "little"), np.uint64).copy()

    def pack(self, state: bytes) -> Table:
        """Pack a state of the game, as an array of one."""
        facts = self.game.facts(state)
        return self.packed(self.numbers[fact] for fact in facts if fact in self.numbers)[None]

    def take_effort(self) -> int:
        """Return the effort spent since the last call, and reset the count."""
        effort, self.effort = self.effort, 0
        return effort

    def load(self, states: Table) -> None:
        """Load packed states into the circuit, for the other methods to work on."""
        self.facts[self.relevant], self.count = self.stepper.unpack(states), len(states)
        self.effort += 1 + self.words

    def unload(self, facts: Table) -> Table:
        """Turn rows of facts, with a bit for each state, into packed states."""
        self.effort += 1 + self.words
        return self.stepper.pack(facts[self.relevant], self.count)

    def run(self, program: int, moves: Table = None) -> Table:
        """Run one of the circuit's programs on the loaded states, and return its outputs."""
        self.effort += self.efforts[program]
        return self.stepper.run(self.programs[program], moves)

    def legal(self) -> tuple[Table, Table]:
        """List each legal move, as the index of its state and its own number."""
        legal = self.run(layout.LEGAL)
        used = np.flatnonzero(legal[:-1].any(axis=1))
        found = np.flatnonzero(bits(legal[used] & ~legal[-1], self.count).view(bool))
        self.effort += 2 + (len(found) + 10 * len(used)) // LANES
        return found % self.count, used[found // self.count].astype(np.int32)

    def mobility(self) -> Table:
        """Count how many legal moves each state has."""
        self.effort += 1 + len(self.moves) // 50
        return bits(self.run(layout.LEGAL)[:-1], self.count).sum(axis=0, dtype=np.int32)

    def ends(self) -> tuple[Table, Table]:
        """Flag the states that are terminal, and those that are deadlocks."""
        legal = self.run(layout.LEGAL)
        stuck = ~np.bitwise_or.reduce(legal)
        self.effort += 2
        return bits(legal[-1], self.count).view(bool), bits(stuck, self.count).view(bool)

    def scores(self, terminal: Table | None = None) -> Table:
        """Compute each state's goal value. Given `terminal`, warn of an invalid one at an end."""
        outputs = self.run(layout.GOAL)
        goals = outputs[:-1]
        if (
            terminal is not None
            and not self.game.bad_goals
            and (odd := bits(outputs[-1], self.count) & terminal).any()
        ):
            true = np.flatnonzero(bits(self.facts, self.count)[:, odd.argmax()])
            self.game.payoffs(self.game.state(self.game.blueprint.facts[fact] for fact in true))
        used = np.flatnonzero(goals.any(axis=1))
        holds = bits(goals[used], self.count)
        self.effort += 3 + len(used) // 5
        return (holds * self.worth[used, None]).sum(axis=0) * (holds.sum(axis=0) == 1)

    def successors(self, moves: Table) -> Table:
        """Compute the state after a move from each loaded state."""
        return self.unload(self.run(layout.NEXT, moves))

    def move_at_random(self, rng: random.Random) -> Table | None:
        """Make a move in each state that has one, and flag those. Return None if none has."""
        self.effort += self.efforts[layout.LEGAL] + self.efforts[layout.NEXT] - 1
        self.effort += (len(self.moves) + len(self.facts)) // 600
        moved, count = self.stepper.move_at_random(rng)
        return bits(moved, self.count) if count else None


class StateSet:
    """Packed states, numbered as they came, each with the state and the move that led to it."""

    def __init__(self, mask: Table, megabytes: float) -> None:
        self.mask, self.count = mask, 0
        self.capacity = capacity(len(mask), megabytes)
        room = self.capacity + LANES  # Memory is taken only as it is written to.
        self.states = np.empty((room, len(mask)), np.uint64)
        self.parents, self.moves, self.places = (np.empty(room, np.int32) for _ in range(3))
        self.index = np.zeros(16 * LANES, np.int32)

    def make_room(self) -> Work[bool]:
        """Keep the index at most half full, and say whether another block of states fits."""
        if 2 * self.count > len(self.index) and self.count < self.capacity:
            numbers, self.count = np.arange(self.count), 0
            self.index = np.zeros(
                min(8 * len(self.index), 2 << self.capacity.bit_length()), np.int32
            )
            yield from self.add_again(numbers)
        return self.count < self.capacity

    def add(self, states: Table, parents: Table, moves: Table) -> None:
        """Add those of a block of states that are new. Call `make_room` first."""
        first, fresh = self.count, np.empty(len(states), np.bool_)
        self.count = kernels.insert(
            self.states, self.places, self.index, first, self.mask, states, fresh
        )
        self.parents[first : self.count] = parents[fresh]
        self.moves[first : self.count] = moves[fresh]

    def keep_only(self, first: int, numbers: Table) -> Work[None]:
        """Drop the states from number `first` on, except `numbers`, which are renumbered."""
        for block in blocks(self.count - first, 64 * LANES):
            self.index[self.places[first : self.count][block]] = 0
            yield 1 + min(64 * LANES, self.count - first) // LANES
        self.count = first
        yield from self.add_again(numbers)

    def add_again(self, numbers: Table) -> Work[None]:
        """Insert stored states again, after the index or the count has been reset."""
        for block in blocks(len(numbers)):  # In rising order, so none is overwritten too soon.
            kept = numbers[block]
            self.add(self.states[kept], self.parents[kept], self.moves[kept])
            yield 3 + len(kept) // 150

    def line_to(self, number: int) -> list[int]:
        """List the moves that lead from the first state to the state of this number."""
        moves = []
        while number:
            moves.append(int(self.moves[number]))
            number = self.parents[number]
        return moves[::-1]
