"""Load a batch's states into the circuit's lanes, and read their features out again.

A *feature matrix* is a matrix of bits. It has a column for each lane, and a row for each feature:
each fact, then each move that is legal in some lane, then any more that an evaluator adds. Once it
is transposed, each lane's features are whole words.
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

# The rows of `flags`. Each marks the lanes:
USED = 0  # that hold a state;
TERMINAL = 1  # whose state is terminal;
ENDED = 2  # whose state is terminal, or leaves some role with no move;
WON = 3  # whose state has a win in one;
MARKED = 4  # that the present loop visits;
PLAYING = 5  # whose playout has not ended;
UNDONE = 6  # whose playout has just taken a step back;
CHOOSING = 7  # where the first role has more than one move;
WINNING = 8  # where it has a move that seems to win;
FREE = 9  # where its last move was neither a win, a block nor its only one.
ROLE_ROWS = 3  # Each further role has its own copy of the last three rows.


class FeatureMatrix(Struct):
    """A matrix of bits with a row for each feature and a column for each of 1,024 states."""

    block: Block
    chance: int
    rows: Rows
    numbers: Ints  # Each row's feature. Facts are numbered first, then moves, then threats.
    role_rows: Ints  # Where the rows of each role's moves start, and where the last one's end.
    flags: Rows


class States(Struct):
    """A table of packed states, wrapped so that a kernel can take it."""

    states: Longs


@kernel
def hash_root(batch: Batch, words: int) -> None:
    """Hash the state of the batch's first position, for the transposition table."""
    set_key(batch, 0, words)


def set_key(batch: Batch, position: int, words: int) -> None:
    """Hash a position's state, for the transposition table."""
    key = np.uint64(1)
    for word in range(words):
        key = (key ^ np.uint64(batch.states[position, word])) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    batch.keys[position] = int(key >> np.uint64(1))


@kernel
def make_positions(matrix: FeatureMatrix, batch: Batch, parents: States) -> None:
    """Append a position to the batch for each leaf: its state, its hash and its legal moves."""
    block, count = matrix.block, batch.leaves.count
    load_successors(matrix, parents.states, batch.leaves, 0, count, 1)
    squares = transpose_features(matrix, write_features(matrix))
    for lane in range(count):
        position, listed, role = batch.positions + lane, 0, 0
        for word in range(block.words):
            batch.states[position, word] = word_of(matrix.rows, lane, word)
        set_key(batch, position, block.words)
        for other in range(batch.roles):
            batch.widths[position, other] = 0
        for square in range(block.words, squares):
            bits = word_of(matrix.rows, lane, square)
            while bits:
                row, bits = 64 * square + lowest_bit(bits), other_bits(bits)
                while row >= matrix.role_rows[role + 1]:
                    role += 1
                batch.legal[position, listed] = matrix.numbers[row] - block.code.facts
                batch.widths[position, role] += 1
                listed += 1
    batch.positions += count


def load_successors(
    matrix: FeatureMatrix, states: Longs, steps: Steps, first: int, count: int, copies: int
) -> None:
    """Load `copies` copies of the state after each of `count` steps, from the `first` on."""
    put_states(matrix.block, states, steps.parents, first, count, copies)
    make_moves(matrix.block, steps.moves, first, count, copies)
    advance(matrix.block, every(1))
    for word in range(WORDS):
        lanes = min(max(count * copies - 64 * word, 0), 64)
        matrix.flags[USED, word] = ~(-1 << lanes) if lanes < 64 else -1


def write_features(matrix: FeatureMatrix) -> int:
    """Write the loaded states' facts and legal moves, and set their flags. Return the next row."""
    block, code, flags, used = matrix.block, matrix.block.code, matrix.flags, matrix.flags[USED]
    copy_facts(block, matrix.rows)
    run(code.legal, block.slots)
    ended = read(block.slots, code.legal.outputs[code.moves]) & used
    flags[TERMINAL], row = ended, 64 * block.words
    for role in range(code.roles):
        matrix.role_rows[role], once, twice = row, every(0), every(0)
        for move in range(code.move_bounds[role], code.move_bounds[role + 1]):
            able = read(block.slots, code.legal.outputs[move]) & used
            twice |= once & able
            once |= able
            matrix.rows[row], matrix.numbers[row] = able, code.facts + move
            row += some(able)
        ended |= used & ~once
        flags[CHOOSING + ROLE_ROWS * role] = twice
    matrix.role_rows[code.roles], flags[ENDED], flags[WON] = row, ended, every(0)
    clear(matrix.rows, row, (row + 63) & -64)
    return (row + 63) & -64


def transpose_features(matrix: FeatureMatrix, rows: int) -> int:
    """Transpose the matrix's first rows, and return how many 64-bit words each state has."""
    squares = (rows + 63) >> 6
    clear(matrix.rows, rows, 64 * squares)
    transpose(matrix.rows, squares)
    return squares


def chooser_in(matrix: FeatureMatrix, lane: int) -> int:
    """Return the only role that has a choice of moves in one loaded state, or else JOINT."""
    chooser, count = JOINT, 0
    for role in range(matrix.block.code.roles):
        bit = bit_of(matrix.flags, CHOOSING + ROLE_ROWS * role, lane)
        chooser, count = role if bit else chooser, count + bit
    return chooser if count == 1 else JOINT


def record_children(
    matrix: FeatureMatrix, batch: Batch, first: int, count: int, copies: int
) -> None:
    """Record for each child whether its result is certain, who moves there, and their choices.

    The matrix must have been transposed. The values are left at 0.
    """
    flags, squares = matrix.flags, (matrix.role_rows[batch.roles] + 63) >> 6
    batch.stuck |= some(flags[ENDED] & ~flags[TERMINAL])
    for at in range(count):
        child, lane, choices = first + at, at * copies, 1 - batch.roles
        for square in range(matrix.block.words, squares):
            choices += how_many(word_of(matrix.rows, lane, square))
        batch.steps[child] = bit_of(flags, ENDED, lane) + 2 * bit_of(flags, WON, lane)
        batch.choosers[child], batch.choices[child] = chooser_in(matrix, lane), choices
        for role in range(batch.roles):
            batch.values[child, role] = 0.0


def add_goals(matrix: FeatureMatrix, batch: Batch, first: int, copies: int, lanes: Lanes) -> None:
    """Add each finished playout's goal values to the totals of the child that it began at.

    `lanes` has a bit for each of these playouts. The circuit must have computed the goals.
    """
    block, code = matrix.block, matrix.block.code
    for role in range(code.roles):
        scored = single_goal(block, role) & lanes
        for goal in range(code.goal_bounds[role], code.goal_bounds[role + 1]):
            reached = read(block.slots, code.goal.outputs[goal]) & scored
            add_in_lanes(matrix, batch, first, copies, reached, role, code.scores[goal])


def add_in_lanes(
    matrix: FeatureMatrix,
    batch: Batch,
    first: int,
    copies: int,
    lanes: Lanes,
    role: int,
    worth: int,
) -> None:
    """Add `worth` to a role's total, for the child that each of these playouts began at."""
    matrix.flags[MARKED] = lanes
    for word in range(WORDS if worth and some(lanes) else 0):
        bits = matrix.flags[MARKED, word]
        while bits:
            batch.values[first + (64 * word + lowest_bit(bits)) // copies, role] += worth
            bits = other_bits(bits)


class LaneEvaluator(Evaluator, ABC):
    """The base of the evaluators that run on a circuit."""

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
        self.step_cost = survey(game).step_cost
        rows = 64 * (2 * block.words + code.moves // 64 + 2)
        numbers, roles = np.arange(rows, dtype=np.int32), code.roles
        shapes = {"rows": rows, "role_rows": roles + 1, "flags": CHOOSING + ROLE_ROWS * roles}
        self.matrix = FeatureMatrix(block=block, chance=self.chance, numbers=numbers, **shapes)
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
            make_positions(self.matrix, self.batch, self.table_of(states))

    def table_of(self, states: Longs) -> States:
        """Wrap an array of states for compiled code, reusing the last wrapper if it fits."""
        if (table := vars(self).get("table")) is None or table.states is not states:
            table = self.table = States(states=states)
        return table

    def warn_of_bad_goals(self) -> None:
        self.game.warn_of_bad_goal(self.block)
