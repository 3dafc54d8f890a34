"""The evaluator that plays random games to the end, in several lanes for each child.

Given threats, its playouts see one step ahead. A role makes a *decisive* move, one that seems to
win, if it has one. Or else it blocks another role's, by making the same move. If a move that was
chosen freely leaves another role a decisive one, the step is taken back and tried again.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gofai.compiling import kernel
from gofai.compiling.vectors import some
from gofai.games.circuit.choice import choose, make_one, random_step
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES, Lanes, clear, every
from gofai.games.circuit.layout import FIRST_FACT
from gofai.games.circuit.machine import Program
from gofai.games.circuit.parallel import advance, read, run, run_goals, single_goal
from gofai.games.game import Game
from gofai.games.players.mcts.batch import Batch
from gofai.games.players.mcts.evaluators import Tuning
from gofai.games.players.mcts.evaluators.features import (
    ENDED,
    FREE,
    PLAYING,
    ROLE_ROWS,
    UNDONE,
    USED,
    WINNING,
    FeatureMatrix,
    LaneEvaluator,
    add_goals,
    add_in_lanes,
    load_successors,
    record_children,
    transpose_features,
    write_features,
)
from gofai.games.players.mcts.evaluators.threats import Threats, decisive, trace_facts, trace_moves
from gofai.games.players.mcts.params import Params
from gofai.games.players.player import PLAYOUT_STEPS, Meter

SLICE = 1_000_000  # Gates between looks at the clock: some milliseconds.
DECISIVE_COST = 4  # Of a step with decisive moves, in random steps.
UNFINISHED = 50  # The value of a playout that was cut off where the rules give no goal.


class PlayoutEvaluator(LaneEvaluator):
    """Values each child by the mean goals of some playouts. `traced` enables decisive moves."""

    def __init__(
        self,
        game: Game,
        role: int,
        params: Params,
        seed: int,
        traced: tuple[Program, Program] | None = None,
    ) -> None:
        assert isinstance(game, Circuit)
        self.threats = Threats.of(game, traced)
        super().__init__(game, role, params, seed, len(self.threats.critical))
        self.kernels = *self.kernels, start_playouts, run_playouts
        self.tuning = Tuning(params.exploration, params.minimax_weight, params.proof_bias)
        self.steps = PLAYOUT_STEPS if params.playout_steps is None else params.playout_steps
        self.step_cost *= DECISIVE_COST if traced else 1
        wanted = params.playouts * (params.decisive_playouts if traced else 1)
        self.playouts = max(1, int(wanted * min(1, SLICE / self.step_cost / 64)))
        self.batch_size = LANES / self.playouts
        self.least_size = self.batch_size / 4

    def values_after(
        self,
        states: NDArray[np.int64],
        parents: NDArray[np.integer],
        moves: NDArray[np.int32],
        meter: Meter,
    ) -> NDArray[np.float32]:
        """Value some joint moves, each from the row of `states` that is its parent."""
        batch = self.batch
        count = batch.children.count = len(parents)
        np.asarray(batch.states)[: len(states)] = states
        np.asarray(batch.children.parents)[:count] = parents
        np.asarray(batch.children.moves)[:count] = moves
        self.evaluate(meter)
        return np.asarray(batch.values)[:count]

    def evaluate(self, meter: Meter) -> bool:
        """Run playouts from every child, 1,024 at a time. Once time is up, cut them off."""
        first, count = 0, self.batch.children.count
        while left := count - first:
            each = self.playouts if meter.limit.remaining else 1
            size = math.ceil(left / max(math.ceil(left / LANES), round(left * each / LANES)))
            start_playouts(self.matrix, self.batch, first, size)
            steps, is_over = self.steps, False
            while not is_over:
                in_time = not meter.late
                now = min(steps, SLICE // self.step_cost or int(in_time))
                steps -= now
                is_over = run_playouts(
                    self.matrix, self.threats, self.batch, first, size, now, not (steps and in_time)
                )
            first += size
        return True


@kernel
def start_playouts(matrix: FeatureMatrix, batch: Batch, first: int, count: int) -> None:
    """Load `count` children, from the `first` on, into the circuit to start their playouts."""
    load_successors(matrix, batch.states, batch.children, first, count, LANES // count)
    transpose_features(matrix, write_features(matrix))
    record_children(matrix, batch, first, count, LANES // count)
    matrix.flags[PLAYING] = matrix.flags[USED] & ~matrix.flags[ENDED]
    clear(matrix.flags, UNDONE, len(matrix.flags))


@kernel
def run_playouts(
    matrix: FeatureMatrix,
    threats: Threats,
    batch: Batch,
    first: int,
    count: int,
    steps: int,
    last: bool,
) -> bool:
    """Play up to so many random steps. Tell whether the playouts are over and the values set.

    They are if all have ended, or if this is the `last` call.
    """
    block, code, flags = matrix.block, matrix.block.code, matrix.flags
    playing: Lanes = flags[PLAYING]
    while some(playing):  # The legal moves have been run.
        playing &= ~read(block.slots, code.legal.outputs[code.moves])
        if not steps:
            break
        playing = (
            decisive_step(matrix, threats, playing)
            if threats.is_on
            else random_step(block, playing)
        )
        steps -= 1
        run(code.legal, block.slots)
    flags[PLAYING] = playing
    if some(playing) and not last:
        return False
    terminal = read(block.slots, code.legal.outputs[code.moves]) & flags[USED]
    run_goals(block, terminal)
    copies = LANES // count
    add_goals(matrix, batch, first, copies, terminal | playing)
    for role in range(code.roles):
        unfinished = playing & ~single_goal(block, role)
        add_in_lanes(matrix, batch, first, copies, unfinished, role, UNFINISHED)
        for child in range(first, first + count):
            batch.values[child, role] /= copies
    return True


def decisive_step(matrix: FeatureMatrix, threats: Threats, playing: Lanes) -> Lanes:
    """Make a step in each playout, or undo a last step that let an opponent win in one move.

    `playing` has a bit for each playout under way. Return the bits of those that did either.
    """
    block, code, flags, slots = matrix.block, matrix.block.code, matrix.flags, matrix.block.slots
    trace_facts(block, threats, playing)
    trace_moves(block, threats)
    undo = every(0)
    for role in range(code.roles):
        winning = every(0)
        for move in range(code.move_bounds[role], code.move_bounds[role + 1]):
            winning |= decisive(code, threats, move) & read(slots, code.legal.outputs[move])
        flags[WINNING + ROLE_ROWS * role] = winning
        for other in range(code.roles):
            undo |= winning & flags[FREE + ROLE_ROWS * other] & every(other != role)
    going, flags[UNDONE] = playing & ~undo, flags[UNDONE] | undo
    for role in range(code.roles):
        if role == matrix.chance:
            going = choose(block, role, going)
        else:
            going = choose_decisively(matrix, threats, role, going)
    for fact in range(code.facts):
        now = slots[FIRST_FACT + fact]
        slots[FIRST_FACT + fact] = (now & ~undo) | (threats.before[fact] & undo)
        threats.before[fact] = now
    advance(block, going)
    flags[UNDONE] = undo
    return going | undo


def choose_decisively(matrix: FeatureMatrix, threats: Threats, role: int, lanes: Lanes) -> Lanes:
    """Make a role's move in each playout: a win, else a block, else an untried move, else any."""
    block, code, flags = matrix.block, matrix.block.code, matrix.flags
    size, able, blocking, untried = 0, every(0), every(0), every(0)
    for move in range(code.move_bounds[role], code.move_bounds[role + 1]):
        option = read(block.slots, code.legal.outputs[move]) & lanes
        threats.tried[move] &= flags[UNDONE]
        if some(option):
            block.moves[size], block.options[size], size = move, option, size + 1
            able |= option
            blocking |= option & decisive(code, threats, threats.same_moves[move])
            untried |= option & ~threats.tried[move]
    winning, once, twice = flags[WINNING + ROLE_ROWS * role], every(0), every(0)
    for at in range(size):
        move = block.moves[at]
        fits = (blocking & decisive(code, threats, threats.same_moves[move])) | (
            ~blocking & ~(untried & threats.tried[move])
        )
        block.options[at] &= decisive(code, threats, move) | (~winning & fits)
        twice |= once & block.options[at]
        once |= block.options[at]
    flags[FREE + ROLE_ROWS * role] = twice & untried & ~winning & ~blocking
    make_one(block, size)
    for at in range(size):
        threats.tried[block.moves[at]] |= block.options[at]
    return able
