"""The MCTS player: UCT with proven values, on a tree that is kept from move to move."""

from collections.abc import Sequence
from functools import cached_property
from inspect import get_annotations
from math import inf

from gofai.games.game import State
from gofai.games.players.mcts.evaluators import Evaluator
from gofai.games.players.mcts.evaluators.plain import PlainEvaluator
from gofai.games.players.mcts.params import Params
from gofai.games.players.mcts.tree.search import Tree
from gofai.games.players.player import LOSS, Decision, Meter, MoveValue, Player
from gofai.games.walk import is_end
from gofai.logic.terms import Term

HOOKS = "estimate", "evaluate", "scores", "slow_playout"


class MCTSPlayer(Params, Player):
    """Monte Carlo tree search. On a circuit it is compiled, unless it must call a user's code.

    With an evaluation, playouts stop after `playout_steps`, two by default, and it judges them.
    """

    settings = ("evaluation", *get_annotations(Params))

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.tree.search(state, meter)
        values = self.tree.values()
        return Decision((self.ranked(values) or [self.rng.choice(moves)])[0], values, meter.effort)

    def ranked(self, values: dict[Term, MoveValue]) -> list[Term]:
        """Sort the root's moves, best first. In a simultaneous step, the first may be sampled.

        Among proven moves, win soon and lose late.
        """
        tree, preferences = self.tree, self.tree.preferences()
        optimal = [
            move
            for move, worth in values.items()
            if worth.proven and tree.is_opposed and worth.value == tree.proven_value
        ]
        if not optimal and tree.is_joint and preferences:
            least = self.rare_move * max(preferences.values())
            weights = [share if share >= least else 0 for share in preferences.values()]
            preferences[self.rng.choices(list(preferences), weights)[0]] = inf
        preferences |= dict.fromkeys(optimal, inf)

        def rank(move: Term) -> tuple[bool, float, int]:
            """Return a sort key: proven losses last, then by preference, then by length."""
            worth, steps = values[move], values[move].steps or 0
            is_lost = worth.proven and worth.value <= LOSS and not tree.is_joint
            is_hopeful = move in optimal or not is_lost
            return is_hopeful, preferences[move], steps if worth.value <= LOSS else -steps

        return sorted(values, key=rank, reverse=True)

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.new_evaluators(), self)

    @property
    def is_compiled(self) -> bool:
        """Whether the search can use kernels: the game is a circuit, and no user's hook is set."""
        return self.game.engine == "circuit" and not self.has_hooks()

    def new_evaluators(self) -> Sequence[Evaluator]:
        """Make an evaluator for each thread."""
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
        """Tell whether a user's evaluation or overridden method values the leaves."""
        return self.evaluation is not None or any(map(self.overrides, HOOKS))

    def overrides(self, name: str) -> bool:
        """Tell whether a subclass or this instance has replaced the method of this name."""
        return name in vars(self) or getattr(type(self), name) is not getattr(MCTSPlayer, name)

    def estimate(self, states: Sequence[State], count: int, meter: Meter) -> list[list[float]]:
        steps = self.playout_steps
        if steps is None and (self.evaluation is not None or self.overrides("evaluate")):
            steps = self.short_playout
        if steps is None:
            return super().estimate(states, count, meter)
        return [self.slow_playout(state, meter, steps) for state in states]
