"""A game for one role, as a search problem."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from gofai.errors import InputError
from gofai.games.game import Game, State, as_game
from gofai.games.tools.board import Board, draw_state
from gofai.logic.terms import Term
from gofai.text import FilePath


class PuzzleProblem:
    """The problem of ending the game with a goal of at least `score`. Each move costs 1."""

    def __init__(self, game: Game | FilePath, *, score: int = 100) -> None:
        game = as_game(game)
        if len(game.roles) != 1:
            raise InputError(f"a puzzle has one role, but this game has {len(game.roles)}")
        self.game = game
        self.score = score
        self.role = game.roles[0]
        self.initial: State = game.initial
        # The rules say nothing of distance, except that an unsolved state needs another move.
        self.heuristics: Mapping[str, Callable[[State], float]] = {"unsolved": self.unsolved}

    def is_goal(self, state: State) -> bool:
        """Tell whether the game is over with at least the target score."""
        if not self.game.is_terminal(state):
            return False
        return self.game.payoff(state, self.role) >= self.score

    def successors(self, state: State) -> Iterator[tuple[Term, State, int]]:
        """Yield each legal move, the state after it, and a cost of 1."""
        if not self.game.is_terminal(state):
            for move in self.game.legal(state, self.role):
                yield move, self.game.next(state, [move]), 1

    def unsolved(self, state: State) -> int:
        """Estimate the moves left as 0 at a goal, and 1 elsewhere."""
        return 0 if self.is_goal(state) else 1

    def describe(self, state: State) -> str:
        """Write a state on one line, as a board if the game has one."""
        board, facts = Board.of(self.game), self.game.facts(state)
        return board.one_line(facts) if board else " ".join(map(str, facts))

    def picture(self, plan: Sequence[Term] | None = None) -> str:
        """Draw the initial state, and the state that the plan leads to."""
        start = draw_state(self.game, self.initial)
        if not plan:
            return start
        state = self.initial
        for move in plan:
            state = self.game.next(state, [move])
        return f"{start}\n\nbecomes\n\n{draw_state(self.game, state)}"
