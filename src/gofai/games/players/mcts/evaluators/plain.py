"""The evaluator in Python: it asks the game for states, and the player's `estimate` for values."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from statistics import fmean
from typing import Any

from gofai.compiling.structs import Longs
from gofai.games.game import State
from gofai.games.players.mcts.batch import new_batch
from gofai.games.players.mcts.evaluators import Evaluator, Tuning
from gofai.games.players.mcts.params import Params
from gofai.games.players.player import LOSS, WIN, Meter, Player
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

MOST_MOVES, JOINT_MOVES = 4096, 256  # With more, a node has only a sample.
CIRCUIT_BATCH = 128  # A circuit plays a thousand random games for the price of a few.


@dataclass(slots=True)
class Record:
    """A move's history: for each role, its mean advantage over the other moves."""

    advantages: list[float]
    trials: int = 0


class PlainEvaluator(Evaluator):
    """An evaluator for any engine. Its batch holds the game's own states, not packed bits."""

    is_compiled = False
    most_moves, words, width, least_size = MOST_MOVES, 1, 16.0, 0

    def __init__(self, player: Player, params: Params) -> None:
        super().__init__(game := player.game)
        self.player, self.params = player, params
        is_slow, roles = game.engine == "interpreter", len(game.roles)
        exploration = params.exploration * (params.lone_playout if is_slow else 1)
        self.tuning = Tuning(exploration, params.minimax_weight, params.proof_bias)
        self.batch_size = 1 if is_slow else CIRCUIT_BATCH
        self.best_goals = [WIN] * roles
        joint = min(params.joint_moves, JOINT_MOVES)
        self.batch = new_batch(
            roles, player.index, joint, MOST_MOVES, keys=self.batch_size, states={}, legal={}
        )
        self.moves: list[Term] = []
        self.numbers: dict[tuple[int, Term], int] = {}  # By role and move.
        self.records: dict[int, Record] = defaultdict(lambda: Record([0.0] * roles))

    def move(self, number: int) -> Term:
        return self.moves[number]

    def number(self, role: int, move: Term) -> int:
        """Return the number of a role's move, assigning one if the move is new."""
        if (number := self.numbers.setdefault((role, move), len(self.moves))) == len(self.moves):
            self.moves.append(move)
        return number

    def put_root(self, state: State) -> None:
        for record in self.records.values():  # Let new trials soon outweigh the old.
            record.trials = min(record.trials, self.params.history_kept)
        self.add_position(state)

    def make_positions(self, states: Longs) -> None:
        for leaf in range(self.batch.leaves.count):
            self.add_position(self.after(states, self.batch.leaves, leaf))

    def after(self, states: Longs, steps: Any, at: int) -> State:
        """Compute the state that one of a batch's steps leads to."""
        moves = [self.moves[steps.moves[at, role]] for role in range(self.batch.roles)]
        return self.game.next(states[steps.parents[at], 0], moves)

    def add_position(self, state: State) -> None:
        """Append a state to the batch, with its hash and each role's legal moves, shuffled."""
        batch, position, legal = self.batch, self.batch.positions, legal_moves(self.game, state)
        batch.states[position, 0], batch.keys[position] = state, hash(state)
        numbers = [[self.number(role, move) for move in own] for role, own in enumerate(legal)]
        for role, own in enumerate(numbers):
            self.player.rng.shuffle(own)  # Or ties, and the clock, would favour the first moves.
            batch.widths[position, role] = len(own)
        for at, number in enumerate(chain(*numbers)):
            batch.legal[position, at] = number
        batch.positions += 1

    def evaluate(self, meter: Meter) -> bool:
        batch, leaves, values = self.batch, {}, {}
        for child in range(batch.children.count):
            if meter.late:
                return False
            state = self.after(batch.states, batch.children, child)
            batch.steps[child] = is_end(self.game, state)
            batch.choosers[child], batch.choices[child] = 0, 1
            if batch.steps[child]:
                values[child] = self.player.scores(state)
                batch.stuck |= not self.game.is_terminal(state)
            else:
                leaves[child] = state
        if leaves:
            estimates = self.player.estimate(list(leaves.values()), self.params.playouts, meter)
            values.update(zip(leaves, estimates, strict=True))
        for position, children in groupby(leaves, batch.children.parents.__getitem__):
            movers = [role for role in range(batch.roles) if batch.widths[position, role] > 1]
            if len(movers) == 1 and movers[0] != self.chance:
                self.apply_history(
                    [(batch.children.moves[c, movers[0]], values[c]) for c in children]
                )
        for child, row in values.items():
            for role, value in enumerate(row):
                batch.values[child, role] = value
        return True

    def apply_history(self, siblings: Sequence[tuple[int, list[float]]]) -> None:
        """Blend new siblings' values with their moves' histories, and update those.

        This is a history heuristic. A few playouts say little, but a move that beats its
        alternatives in one state tends to do so in the hundreds of others where it is tried.
        """
        params, records = self.params, [self.records[move] for move, _ in siblings]
        for record in records:
            record.trials = min(record.trials + 1, params.history_trials)
        for role in range(self.batch.roles if len(siblings) > 1 else 0):
            mean = fmean(values[role] for _, values in siblings)
            usual = fmean(record.advantages[role] for record in records)
            for record, (_, values) in zip(records, siblings, strict=True):
                advantage, known = values[role] - mean, record.advantages[role]
                value = mean + advantage + params.history_weight * (known - usual - advantage)
                values[role] = min(max(value, LOSS), WIN)
                record.advantages[role] += (advantage - known) / (
                    record.trials + params.history_prior
                )
