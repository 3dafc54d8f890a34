"""The player of games for one role."""

from collections.abc import Sequence

from gofai.errors import InputError
from gofai.games.game import Game, State
from gofai.games.players.player import Decision, Megabytes, Meter, MoveValue, Player, Threads
from gofai.games.players.puzzles.plans import MEGABYTES
from gofai.games.players.puzzles.portfolio import Portfolio
from gofai.logic.terms import Term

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
        self.portfolio = Portfolio(game, game.initial, self.rng, self.megabytes, self.threads)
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
        self.portfolio.solve(meter.limit)

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.portfolio.move_on(state)
        puzzle = self.portfolio.puzzle
        move = moves[0] if puzzle.is_solved else self.stalling_move(state, moves, meter)
        values = {}
        self.portfolio.solve(meter.limit)
        if (plan := puzzle.plan) and plan.moves and (plan.score > 0 or puzzle.is_solved):
            move = plan.moves[0]
            values[move] = MoveValue(plan.score, proven=puzzle.is_solved, steps=len(plan.moves))
        self.last_move = state, move
        return Decision(move, values, meter.effort)

    def stalling_move(self, state: State, moves: Sequence[Term], meter: Meter) -> Term:
        """Pick a move that does not end the game, to gain time while no plan scores."""
        puzzle = self.portfolio.puzzle
        for move in self.rng.sample(list(moves), min(MAX_TRIES, len(moves))):
            if meter.late or puzzle.moves(puzzle.after(state, move)):
                break
        return move
