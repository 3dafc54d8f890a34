"""The MCTS player: UCT with proven values, on a tree that is kept from move to move."""

from collections.abc import Sequence
from functools import cached_property
from inspect import get_annotations

from gofai.games.game import State
from gofai.games.players.mcts.evaluators import Evaluator
from gofai.games.players.mcts.evaluators.plain import PlainEvaluator
from gofai.games.players.mcts.params import Params
from gofai.games.players.mcts.tree.search import Tree
from gofai.games.players.player import LOSS, Decision, Meter, MoveValue, Player
from gofai.games.walk import is_end
from gofai.logic.terms import Term

SHORT_PLAYOUT = 2
HOOKS = "estimate", "evaluate", "scores", "slow_playout"


class MCTSPlayer(Params, Player):
    """On a circuit the search is compiled, unless it has an evaluation or `estimate` to call.

    With an evaluation, playouts stop after `playout_steps`, two by default, and it judges them.
    """

    settings = ("evaluation", *get_annotations(Params))

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.tree.search(state, meter)
        values = self.tree.values()
        return Decision((self.ranked(values) or [self.rng.choice(moves)])[0], values, meter.effort)

    def ranked(self, values: dict[Term, MoveValue]) -> list[Term]:
        """Order the moves at the root, best first. Where roles move at once, draw the first.

        Among proven moves, win soon and lose late.
        """
        tree, liking = self.tree, self.tree.preferences()
        sure = [move for move, worth in values.items() if worth.proven]
        if best := [
            move for move in sure if tree.is_opposed and values[move].value == tree.proven_value
        ]:
            liking = {move: liking[move] if move not in best else 1000.0 for move in liking}
        elif tree.is_joint and liking:
            least = self.rare_move * max(liking.values())
            weights = [share if share >= least else 0 for share in liking.values()]
            liking[self.rng.choices(list(liking), weights)[0]] = 1000.0

        def rank(move: Term) -> tuple[bool, float, int]:
            worth, steps = values[move], values[move].steps or 0
            is_lost = (
                worth.proven and worth.value <= LOSS and move not in best and not tree.is_joint
            )
            return not is_lost, liking[move], steps if worth.value <= LOSS else -steps

        return sorted(values, key=rank, reverse=True)

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.new_evaluators(), self)

    @property
    def is_compiled(self) -> bool:
        return self.game.engine == "circuit" and not self.has_hooks()

    def new_evaluators(self) -> Sequence[Evaluator]:
        """Make one for each thread."""
        if not self.is_compiled:
            return [PlainEvaluator(self, self)]
        from gofai.games.players.mcts.evaluators.playouts import PlayoutEvaluator

        seeds = [self.rng.getrandbits(64) for _ in range(self.threads)]
        return [PlayoutEvaluator(self.game, self.index, self, seed) for seed in seeds]

    def warm_up(self) -> None:
        if not self.is_compiled:
            super().warm_up()
        elif not is_end(self.game, self.game.initial):
            self.tree.compile()

    def has_hooks(self) -> bool:
        """Tell whether a user's own code has a say in the values."""
        return self.evaluation is not None or any(map(self.overrides, HOOKS))

    def overrides(self, name: str) -> bool:
        return name in vars(self) or getattr(type(self), name) is not getattr(MCTSPlayer, name)

    def estimate(self, states: Sequence[State], count: int, meter: Meter) -> list[list[float]]:
        steps = self.playout_steps
        if steps is None and (self.evaluation is not None or self.overrides("evaluate")):
            steps = SHORT_PLAYOUT
        if steps is None:
            return super().estimate(states, count, meter)
        return [self.slow_playout(state, meter, steps) for state in states]
