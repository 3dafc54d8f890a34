"""Solve a game: find what each role can guarantee, or what is known of it when time runs out.

A puzzle goes to the portfolio of `players.puzzles`. Any other game goes to the exact minimax of
`values`, and if it is too large for that, to Monte Carlo tree search as a prover.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING

from gofai.deadline import Deadline
from gofai.errors import InputError, warn
from gofai.games.game import Game, State
from gofai.games.players.mcts.proof import Proof, prove
from gofai.games.players.puzzles.portfolio import Portfolio
from gofai.games.terms import BEST, WORST, is_bad_goal
from gofai.games.values import Guarantee, Minimax, TooManyStatesError, Value
from gofai.games.walk import JointMove, deadlock, legal_moves, look, reachable_states
from gofai.logic.terms import Term, signature
from gofai.seeding import seeded

if TYPE_CHECKING:
    from gofai.games.bounds import Reduction

__all__ = ["Guarantee", "Solution", "Status", "solve"]

TRIAL_STATES, TRIAL_SECONDS = 20_000, 0.5  # Minimax's limits, before the prover is tried.
PROVING_SECONDS = 60  # If there is no time limit.
ODD_GOAL_STATES = 1000  # The states that are checked for invalid goal values.
MAX_SHOWN_STEPS = 20
GOAL = "goal", 2

# The effort that is spent, once the value is proven, on a shortest plan and on the other moves.
PUZZLE_EXTRA = {"circuit": 50_000, "interpreter": 10_000}
PROOF_EXTRA = {"circuit": 1_000_000, "interpreter": 10_000}


class Status(StrEnum):
    """How a search ended."""

    SOLVED = "solved"
    LIMIT = "limit"
    ENDLESS = "endless"  # No play ends, or chance can keep it going and the values do not settle.
    FAULT = "fault"  # A state has no legal move though the game is not over, and that may matter.


@dataclass(frozen=True)
class Solution:
    """What `solve` found out."""

    status: Status
    roles: Mapping[Term, Guarantee]  # Those whose value is known.
    states: int
    plan: Sequence[Term] | None = None  # For a puzzle, the best that was found.
    shortest: bool = False  # Whether it is proven that no shorter plan scores as much.
    bounds: Mapping[Term, tuple[Value, Value]] = field(default_factory=dict)  # Lower and upper.


def solve(
    game: Game,
    state: State | None = None,
    *,
    time_limit: float | None = None,
    stop: Callable[[], bool] | None = None,
    seed: int | None = 0,
) -> Solution:
    """Solve a game for each role but chance, from its initial state unless another is given.

    With no time limit, it gives up when its table of states is full.
    """
    return Solver.of(game, state, seed).run(Deadline(time_limit, stop=stop))


class Solver(ABC):
    """A search whose `solution` can be read at any time, and so also after Ctrl-C."""

    def __init__(self, game: Game, start: State) -> None:
        self.game, self.start = game, start

    @staticmethod
    def of(game: Game, state: State | None = None, seed: int | None = 0) -> "Solver":
        """Choose the solver for a game. Refuse one with hidden information."""
        if not isinstance(game, Game):
            raise TypeError("this needs a game, as Game.load and Game.parse give one")
        if game.description.hides_information:
            raise InputError(
                "this game hides information with 'sees', so its states have no values"
            )
        start = game.initial if state is None else state
        if len(game.roles) == 1 and game.description.chance is None:
            return PuzzleSolver(game, start, seed)
        return GameSolver(game, start)

    def run(self, deadline: Deadline) -> Solution:
        """Search until the game is solved or the deadline passes, and return what is known."""
        self.game.bad_goals.clear()
        with deadline:
            self.search(deadline)
            self.look_for_bad_goals()
        return self.solution

    def look_for_bad_goals(self) -> None:
        """Warn of invalid goal values in states that the search pruned, if the rules allow any."""
        game = self.game
        heads = [rule.head for rule in game.description.rules if signature(rule.head) == GOAL]
        if any(is_bad_goal([value]) for _, _, value in heads):
            for state in islice(reachable_states(game, self.start), ODD_GOAL_STATES):
                game.payoffs(state)

    @abstractmethod
    def search(self, deadline: Deadline) -> None:
        """Solve the game. This runs under the deadline, which may end it at any checkpoint."""

    @property
    @abstractmethod
    def solution(self) -> Solution:
        """What the search has established so far."""

    def warn_of_fault(self, line: Sequence[JointMove]) -> None:
        """Warn of the deadlock that a line of play leads to."""
        cause = deadlock(self.game, look(self.game, reduce(self.game.next, line, self.start)))
        steps = [f"[{' '.join(self.game.description.spelled(moves))}]" for moves in line]
        steps[MAX_SHOWN_STEPS:] = ["..."] * (len(steps) > MAX_SHOWN_STEPS)
        warn(f"the rules have a fault: {cause}{', after ' * bool(steps)}{' '.join(steps)}")


class PuzzleSolver(Solver):
    """The solver for a game with one role and no chance."""

    def __init__(self, game: Game, start: State, seed: int | None) -> None:
        super().__init__(game, start)
        self.portfolio = Portfolio(game, start, seeded(seed))
        self.puzzle = self.portfolio.puzzle
        self.move_values: dict[Term, Value] = {}

    def run(self, deadline: Deadline) -> Solution:
        super().run(deadline)
        if self.puzzle.stuck is not None:
            self.warn_of_fault([(move,) for move in self.puzzle.stuck])
        return self.solution

    def search(self, deadline: Deadline) -> None:
        """Find and prove the best score. Then shorten the plan, and value the other first moves."""
        portfolio, puzzle = self.portfolio, self.puzzle
        if not puzzle.is_solved and portfolio.compiled:
            with deadline.paused():
                portfolio.compiled.warm_up()
        until_full = math.isinf(deadline.remaining)
        portfolio.solve(Deadline(effort=PUZZLE_EXTRA[self.game.engine]), until_full=until_full)
        if not puzzle.is_solved and (reduction := reduction_for(self.game, puzzle.role)):
            game = reduction.bounding_game(better=True)
            relaxed = Portfolio(game, reduction.project(self.start, game), portfolio.rng)
            relaxed.solve(deadline.part(0.5), until_full=True)
            puzzle.bound = min(puzzle.bound, relaxed.puzzle.bound)
        portfolio.solve(deadline, until_full=until_full)
        if not (puzzle.is_solved and puzzle.plan):
            return
        extra = PUZZLE_EXTRA[self.game.engine] + deadline.spent
        portfolio.shorten(Deadline(effort=extra))
        moves, rest = puzzle.moves(self.start), Deadline(effort=extra)
        for number, move in enumerate(moves):
            if rest.is_due():
                break
            portfolio.begin(puzzle.after(self.start, move))
            child = portfolio.puzzle
            child.bound = puzzle.bound
            if move != puzzle.plan.moves[0]:
                portfolio.solve(rest.part(min(1, 2 / (len(moves) - number))))
            if child.is_solved:
                self.move_values[move] = child.plan.score if child.plan else WORST
            if puzzle.stuck is None and child.stuck is not None:
                puzzle.stuck = (move, *child.stuck)

    @property
    def solution(self) -> Solution:
        puzzle, plan = self.puzzle, self.puzzle.plan
        score = plan.score if plan else WORST
        roles = {}
        if not puzzle.is_solved:
            status = Status.LIMIT
        elif puzzle.stuck is not None and not (plan and score >= self.portfolio.highest):
            status = Status.FAULT
        else:
            status = Status.SOLVED if plan else Status.ENDLESS
        if puzzle.is_solved and plan:
            known = self.move_values | dict.fromkeys(plan.moves[:1], score)
            values = {move: known[move] for move in puzzle.moves(self.start) if move in known}
            roles[puzzle.role] = Guarantee(
                score, values, dict.fromkeys(plan.moves[:1], Fraction(1))
            )
        bounds = {puzzle.role: (score, score if puzzle.is_solved else puzzle.bound)}
        moves = list(plan.moves) if plan else None
        return Solution(status, roles, puzzle.states, moves, puzzle.is_shortest, bounds)


class GameSolver(Solver):
    """The solver for a game with several roles or with chance.

    With `only`, it solves a smaller game for another solver: for that one role, with no warnings.
    """

    def __init__(self, game: Game, start: State, only: Term | None = None) -> None:
        super().__init__(game, start)
        self.is_whole, roles = only is None, [only] if only else game.description.seated_roles
        self.searches = {role: Minimax(game, role) for role in roles}
        self.exact: dict[Term, Guarantee | None] = {}
        self.proven: dict[Term, Guarantee] = {}
        self.nodes = 0

    def run(self, deadline: Deadline) -> Solution:
        solution, searches = super().run(deadline), self.searches.values()
        if lines := [search.stuck for search in searches if search.stuck is not None]:
            self.warn_of_fault(min(lines, key=len))
        if solution.roles and any(search.recurring for search in searches):
            warn("a state can come back, and play that never ends is counted as 0")
        return solution

    def search(self, deadline: Deadline) -> None:
        """Try minimax briefly, then the smaller games, then the prover, and then minimax again."""

        def is_large() -> bool:
            """Tell whether minimax has stored more than `TRIAL_STATES` states for some role."""
            return any(len(search.values) > TRIAL_STATES for search in self.searches.values())

        with Deadline(max(TRIAL_SECONDS, deadline.remaining / 20), stop=is_large):
            return self.minimax()
        for role in self.searches if self.is_whole else ():
            self.bound(role, deadline.part(0.5))
        if len(self.proven) == len(self.searches):
            return None
        if self.game.engine == "circuit":
            with deadline.paused():
                prove(self.game, self.start, next(iter(self.searches)), Deadline(effort=1))
        # The prover is fast only on a circuit, and fails with mixed strategies or repeated states.
        share = 0.9 if self.game.engine == "circuit" and self.takes_turns() else 0.3
        seconds = deadline.remaining if math.isfinite(deadline.remaining) else PROVING_SECONDS
        self.prove_roles(Deadline(share * seconds))
        if len(self.proven) < len(self.searches):
            return self.minimax()
        return self.prove_moves(Deadline(effort=PROOF_EXTRA[self.game.engine] + self.nodes))

    def bound(self, role: Term, deadline: Deadline) -> None:
        """Try to solve for a role without the facts that do not affect its goal."""
        if not (reduction := reduction_for(self.game, role)):
            return
        found = []
        for better in False, True:
            game = reduction.bounding_game(better=better)
            solver = GameSolver(game, reduction.project(self.start, game), role)
            with deadline:
                solver.search(deadline)
            self.nodes += (solution := solver.solution).states
            if solution.status != Status.SOLVED:
                return
            found.append(solution.roles[role])
        if found[0].value == found[1].value:
            self.proven[role] = reduction.lift(self.start, *found)

    def takes_turns(self) -> bool:
        """Tell whether minimax has so far met no simultaneous choices and no repeated state."""
        searches = self.searches.values()
        return not any(search.recurring or search.has_mixed for search in searches)

    def minimax(self) -> None:
        """Run minimax for each role that is not yet solved, giving up at too many states."""
        with suppress(TooManyStatesError):
            for role, search in self.searches.items():
                if role not in self.exact:
                    self.exact[role] = search.guarantee(self.start)

    def prove_roles(self, deadline: Deadline) -> None:
        """Prove each role's value by tree search. In a zero-sum game, one proof serves both."""
        game, legal = self.game, {r: self.game.legal(self.start, r) for r in self.searches}
        for role in sorted(legal, key=lambda role: -len(legal[role])):
            if role in self.proven:
                continue
            if not (proof := self.proof(self.start, role, deadline)):
                return
            proven = {move: worth.value for move, worth in proof.values.items() if worth.proven}
            values = {move: int(value) for move, value in proven.items() if self.is_exact(value)}
            self.proven[role] = guarantee(int(proof.value), values, legal[role])
            for other in legal if proof.zero_sum and len(game.roles) == 2 else ():
                if other not in self.proven and len(legal[other]) == 1:
                    self.proven[other] = guarantee(BEST - int(proof.value), {}, legal[other])

    def prove_moves(self, deadline: Deadline) -> None:
        """Prove the values of as many moves as can be, if just one role has a choice."""
        legal = legal_moves(self.game, self.start)
        choosers = [role for role, own in zip(self.game.roles, legal, strict=True) if len(own) > 1]
        for role in choosers if len(choosers) == 1 and choosers[0] in self.proven else ():
            found, moves = self.proven[role], self.game.legal(self.start, role)
            values = dict(found.move_values)
            waiting = [move for move in moves if move not in values]
            while waiting and not deadline.is_due():
                part, move = deadline.part(min(1, 2 / len(waiting))), waiting.pop()
                joint = [move if len(own) > 1 else own[0] for own in legal]
                if proof := self.proof(self.game.next(self.start, joint), role, part):
                    values[move] = int(proof.value)
                    self.proven[role] = guarantee(found.value, values, moves)

    def proof(self, state: State, role: Term, deadline: Deadline) -> Proof | None:
        """Prove a state's exact value. Return None if that fails, or depends on a deadlock."""
        part = deadline.part(1)
        try:
            proof = prove(self.game, state, role, part)
        finally:
            self.nodes += part.spent
        if proof:
            if proof.stuck and self.is_whole:
                warn(
                    "the rules have a fault: some state has no legal move, but the game is not over"
                )
            elif not proof.stuck and self.is_exact(proof.value):
                return proof
        return None

    def is_exact(self, value: float) -> bool:
        """Tell whether the prover's value is exact, since it rounds its averages over chance."""
        return self.game.description.chance is None or value in (WORST, BEST)

    @property
    def solution(self) -> Solution:
        searches = self.searches.values()
        known = {role: self.exact.get(role) or self.proven.get(role) for role in self.searches}
        roles = {role: found for role, found in known.items() if found}
        if len(roles) < len(known) and None not in self.exact.values():
            status = Status.LIMIT
        elif any(search.stuck is not None for search in searches):
            status = Status.FAULT
        elif len(roles) < len(known) or not (self.proven or any(s.has_end for s in searches)):
            status, roles = Status.ENDLESS, {}
        else:
            status = Status.SOLVED
        bounds = {r: (f.value, f.value) if f else (WORST, BEST) for r, f in known.items()}
        states = self.nodes + max((len(search.values) for search in searches), default=0)
        return Solution(status, roles, states, bounds=bounds)


def reduction_for(game: Game, role: Term) -> "Reduction | None":
    """Return `Reduction.of(game, role)`, importing its module only for a game on a circuit."""
    if game.engine != "circuit":
        return None
    from gofai.games.bounds import Reduction

    return Reduction.of(game, role)


def guarantee(value: Value, known: Mapping[Term, Value], moves: Sequence[Term]) -> Guarantee:
    """Make a guarantee from a proven value and those values of moves that are known."""
    values = {m: known.get(m, value) for m in moves if m in known or len(moves) == 1}
    best = [move for move in values if values[move] == value]
    return Guarantee(value, values, dict.fromkeys(best[:1], Fraction(1)))
