"""The player of games for one role."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from gofai.errors import InputError
from gofai.games.game import Game, State
from gofai.games.players.player import Decision, Megabytes, Meter, MoveValue, Player, Threads
from gofai.games.players.puzzles.plans import MEGABYTES
from gofai.games.players.puzzles.portfolio import SLICE, Portfolio
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.players.puzzles.helpers import Helper

MAX_TRIES = 20  # Moves that are tried, to find one that does not end the game.


class PuzzlePlayer(Player):
    """Follows the best plan that it has seen, and looks for a better one while there may be one."""

    settings = ("megabytes", "threads")
    megabytes: Megabytes = MEGABYTES
    threads: Threads = 1

    def __init__(self, game: Game, role: Term, *, seed: int | None = None) -> None:
        super().__init__(game, role, seed=seed)
        if len(game.roles) != 1:
            raise InputError(f"a puzzle has one role, but this game has {len(game.roles)}")
        self.portfolio = Portfolio(game, game.initial, self.rng, self.megabytes)
        self.last_move: tuple[State, Term] | None = None

    def warm_up(self) -> None:
        super().warm_up()
        if self.portfolio.compiled:
            self.portfolio.compiled.warm_up()

    def ponder(self, state: State, meter: Meter) -> None:
        """Search for a better plan while no move is due, from after the move that was last sent."""
        if self.last_move and self.last_move[0] == state:  # It is too late for another move there.
            state = self.game.next(state, [self.last_move[1]])
        self.portfolio.move_on(state)
        self.search(meter)

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.portfolio.move_on(state)
        puzzle = self.portfolio.puzzle
        move = moves[0] if puzzle.is_solved else self.stalling_move(state, moves, meter)
        values = {}
        self.search(meter)
        if (plan := puzzle.plan) and plan.moves and (plan.score > 0 or puzzle.is_solved):
            move = plan.moves[0]
            values[move] = MoveValue(plan.score, proven=puzzle.is_solved, steps=len(plan.moves))
        self.last_move = state, move
        return Decision(move, values, meter.effort)

    def search(self, meter: Meter) -> None:
        """Run the portfolio, on several cores if it may. With a limit of effort, it uses one."""
        portfolio = self.portfolio
        if self.threads == 1 or not portfolio.compiled or meter.limit.effort < inf:
            portfolio.delegated.clear()
            portfolio.solve(meter.limit)
            return
        while True:
            part = meter.limit.part(1)
            part.effort = SLICE
            portfolio.solve(part)
            if portfolio.puzzle.is_solved or meter.spent:
                return
            for helper in self.helpers:
                helper.exchange()

    @cached_property
    def helpers(self) -> "list[Helper]":
        """The processes for the other cores, which start when they are first needed."""
        from gofai.games.players.puzzles.helpers import start_helpers

        return start_helpers(self.portfolio, self.threads)

    def stalling_move(self, state: State, moves: Sequence[Term], meter: Meter) -> Term:
        """Pick a move that does not end the game, to gain time while no plan scores."""
        puzzle = self.portfolio.puzzle
        for move in self.rng.sample(list(moves), min(MAX_TRIES, len(moves))):
            if meter.late or puzzle.moves(puzzle.after(state, move)):
                break
        return move
