"""A batch's way into lanes and out again.

A *sheet* has a row of lanes for each *feature* of a state: each fact, then each move that is legal
in some lane, then any more that an evaluator adds. Once it is transposed, each lane's features can
be read together.
"""

from abc import ABC

import numpy as np

from gofai.compiling import kernel
from gofai.compiling.structs import Ints, Longs, Struct
from gofai.compiling.vectors import how_many, lowest_bit, other_bits, some
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import (
    LANES,
    WORDS,
    Lanes,
    Rows,
    bit_of,
    clear,
    every,
    transpose,
    word_of,
)
from gofai.games.circuit.layout import bounds
from gofai.games.circuit.parallel import (
    Block,
    advance,
    copy_facts,
    make_moves,
    put_states,
    read,
    run,
    single_goal,
)
from gofai.games.game import Game, State
from gofai.games.players.mcts.batch import JOINT, Batch, Steps, new_batch
from gofai.games.players.mcts.evaluators import Evaluator
from gofai.games.players.mcts.evaluators.survey import survey
from gofai.games.players.mcts.params import Params
from gofai.games.terms import printable
from gofai.logic.terms import Term

MOST_CHILDREN = 32 * LANES  # Of a batch, besides those of its widest position.
MOST_LEGAL = 2**23  # The room for the legal moves of a batch's positions.

# The rows of flags, with the lanes:
USED = 0  # that hold a state,
TERMINAL = 1  # whose state is terminal,
ENDED = 2  # or else leaves some role with no move,
WON = 3  # or else has a win in one,
MARKED = 4  # that a loop goes through,
PLAYING = 5  # whose playout goes on,
UNDONE = 6  # and has just taken a step back,
CHOOSING = 7  # where the first role has a choice,
WINNING = 8  # has a move that seems to win,
FREE = 9  # and made its last move freely.
ROLE_ROWS = 3  # Each next role's three rows are so many further on.


class Sheet(Struct):
    block: Block
    chance: int
    rows: Rows
    features: Ints  # For each row: a fact's number, or a move's after all of those, and so on.
    role_rows: Ints  # Where the rows of each role's moves start, and where the last one's end.
    flags: Rows


class States(Struct):
    states: Longs


@kernel
def hash_root(batch: Batch, words: int) -> None:
    set_key(batch, 0, words)


def set_key(batch: Batch, position: int, words: int) -> None:
    key = np.uint64(1)
    for word in range(words):
        key = (key ^ np.uint64(batch.states[position, word])) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    batch.keys[position] = int(key >> np.uint64(1))


@kernel
def make_positions(sheet: Sheet, batch: Batch, parents: States) -> None:
    block, count = sheet.block, batch.leaves.count
    follow(sheet, parents.states, batch.leaves, 0, count, 1)
    squares = turn_over(sheet, describe(sheet))
    for lane in range(count):
        position, listed, role = batch.positions + lane, 0, 0
        for word in range(block.words):
            batch.states[position, word] = word_of(sheet.rows, lane, word)
        set_key(batch, position, block.words)
        for other in range(batch.roles):
            batch.widths[position, other] = 0
        for square in range(block.words, squares):
            bits = word_of(sheet.rows, lane, square)
            while bits:
                row, bits = 64 * square + lowest_bit(bits), other_bits(bits)
                while row >= sheet.role_rows[role + 1]:
                    role += 1
                batch.legal[position, listed] = sheet.features[row] - block.code.facts
                batch.widths[position, role] += 1
                listed += 1
    batch.positions += count


def follow(sheet: Sheet, states: Longs, steps: Steps, first: int, count: int, copies: int) -> None:
    """Load the states after `count` steps, from the `first` on, each into `copies` lanes."""
    put_states(sheet.block, states, steps.parents, first, count, copies)
    make_moves(sheet.block, steps.moves, first, count, copies)
    advance(sheet.block, every(1))
    for word in range(WORDS):
        lanes = min(max(count * copies - 64 * word, 0), 64)
        sheet.flags[USED, word] = ~(-1 << lanes) if lanes < 64 else -1


def describe(sheet: Sheet) -> int:
    """Write the facts and the legal moves of the lanes, and set their flags. Give the next row."""
    block, code, flags, used = sheet.block, sheet.block.code, sheet.flags, sheet.flags[USED]
    copy_facts(block, sheet.rows)
    run(code.legal, block.slots)
    ended = read(block.slots, code.legal.outputs[code.moves]) & used
    flags[TERMINAL], row = ended, 64 * block.words
    for role in range(code.roles):
        sheet.role_rows[role], once, twice = row, every(0), every(0)
        for move in range(code.move_bounds[role], code.move_bounds[role + 1]):
            able = read(block.slots, code.legal.outputs[move]) & used
            twice |= once & able
            once |= able
            sheet.rows[row], sheet.features[row] = able, code.facts + move
            row += some(able)
        ended |= used & ~once
        flags[CHOOSING + ROLE_ROWS * role] = twice
    sheet.role_rows[code.roles], flags[ENDED], flags[WON] = row, ended, every(0)
    clear(sheet.rows, row, (row + 63) & -64)
    return (row + 63) & -64


def turn_over(sheet: Sheet, rows: int) -> int:
    """Transpose the sheet's first rows, and give the number of squares that they fill."""
    squares = (rows + 63) >> 6
    clear(sheet.rows, rows, 64 * squares)
    transpose(sheet.rows, squares)
    return squares


def chooser_in(sheet: Sheet, lane: int) -> int:
    """Give the only role that has a choice in a lane, or else JOINT."""
    chooser, count = JOINT, 0
    for role in range(sheet.block.code.roles):
        bit = bit_of(sheet.flags, CHOOSING + ROLE_ROWS * role, lane)
        chooser, count = role if bit else chooser, count + bit
    return chooser if count == 1 else JOINT


def note_children(sheet: Sheet, batch: Batch, first: int, count: int, copies: int) -> None:
    """Say of each child whether it is certain, and who chooses among how many moves.

    The sheet must have been turned over. The values are left at 0.
    """
    flags, squares = sheet.flags, (sheet.role_rows[batch.roles] + 63) >> 6
    batch.stuck |= some(flags[ENDED] & ~flags[TERMINAL])
    for at in range(count):
        child, lane, choices = first + at, at * copies, 1 - batch.roles
        for square in range(sheet.block.words, squares):
            choices += how_many(word_of(sheet.rows, lane, square))
        batch.steps[child] = bit_of(flags, ENDED, lane) + 2 * bit_of(flags, WON, lane)
        batch.choosers[child], batch.choices[child] = chooser_in(sheet, lane), choices
        for role in range(batch.roles):
            batch.values[child, role] = 0.0


def add_goals(sheet: Sheet, batch: Batch, first: int, copies: int, lanes: Lanes) -> None:
    """Add the goals in some lanes to their children's values, once the goals have been run."""
    block, code = sheet.block, sheet.block.code
    for role in range(code.roles):
        scored = single_goal(block, role) & lanes
        for goal in range(code.goal_bounds[role], code.goal_bounds[role + 1]):
            reached = read(block.slots, code.goal.outputs[goal]) & scored
            add_in_lanes(sheet, batch, first, copies, reached, role, code.scores[goal])


def add_in_lanes(
    sheet: Sheet, batch: Batch, first: int, copies: int, lanes: Lanes, role: int, worth: int
) -> None:
    sheet.flags[MARKED] = lanes
    for word in range(WORDS if worth and some(lanes) else 0):
        bits = sheet.flags[MARKED, word]
        while bits:
            batch.values[first + (64 * word + lowest_bit(bits)) // copies, role] += worth
            bits = other_bits(bits)


class LaneEvaluator(Evaluator, ABC):
    """What the evaluators on a circuit share."""

    is_compiled = True
    game: Circuit

    def __init__(self, game: Game, role: int, params: Params, seed: int, slots: int = 0) -> None:
        assert isinstance(game, Circuit)
        super().__init__(game)
        self.kernels = hash_root, make_positions
        code, scores = game.tables, np.asarray(game.tables.scores)
        self.block = block = Block.of(code, seed, more_slots=slots)
        self.terms = [move for own in game.blueprint.moves for move in own]
        self.most_moves, self.words = max(map(len, game.blueprint.moves)), block.words
        goals = np.split(scores, bounds(game.blueprint.goals)[1:-1])
        self.best_goals = [float(own.max(initial=0)) for own in goals]
        self.width, self.length = min(survey(game).width, params.joint_moves), survey(game).length
        gates = (len(code.next.gates) + len(code.legal.gates)) // 4
        self.step_cost = gates + 2 * code.facts + code.moves  # For all lanes, in gates.
        rows = 64 * (2 * block.words + code.moves // 64 + 2)
        features, roles = np.arange(rows, dtype=np.int32), code.roles
        shapes = {"rows": rows, "role_rows": roles + 1, "flags": CHOOSING + ROLE_ROWS * roles}
        self.sheet = Sheet(block=block, chance=self.chance, features=features, **shapes)
        positions = max(2, min(LANES, MOST_LEGAL // (code.moves + 1)))
        arrays = {"states": (positions, block.words), "legal": (positions, code.moves + 1)}
        size = MOST_CHILDREN + max(self.most_moves, params.joint_moves)
        self.batch = new_batch(roles, role, params.joint_moves, size, keys=positions, **arrays)

    def move(self, number: int) -> Term:
        return printable(self.terms[number])

    def put_root(self, state: State) -> None:
        batch, numbers = self.batch, np.frombuffer(state, np.int32)
        starts = numbers[1 : batch.roles + 3]
        bits = np.zeros(64 * self.words, np.uint8)
        bits[numbers[starts[-2] : starts[-1]]] = 1
        np.asarray(batch.states)[0] = np.packbits(bits, bitorder="little").view("<i8")
        np.asarray(batch.widths)[0] = np.diff(starts[:-1])
        np.asarray(batch.legal)[0, : starts[-2] - starts[0]] = numbers[starts[0] : starts[-2]]
        batch.positions = 1
        hash_root(batch, self.words)

    def make_positions(self, states: Longs) -> None:
        if self.batch.leaves.count:
            make_positions(self.sheet, self.batch, self.table_of(states))

    def table_of(self, states: Longs) -> States:
        if (table := vars(self).get("table")) is None or table.states is not states:
            table = self.table = States(states=states)
        return table

    def tell_of_odd_goals(self) -> None:
        self.game.tell_of_odd_goal(self.block)
