"""Players for any game. Each chooses a move within a budget, and says what every move is worth.

player      `Player`, its `Budget` and its `Decision`
hooks       checks on what a player's own methods return
simple      the first legal move, a random one, and flat Monte Carlo
minimax     the textbook's minimax, with or without pruning
alphabeta   the same, tuned: iterative deepening with a transposition table
evaluation  goal, mobility and focus
uct         the textbook's Monte Carlo tree search
mcts/       the same, tuned
puzzles/    a portfolio of searches, for games with one role
auto        the strongest: it looks at the game and picks its method
belief      the states that fit what a role has been told, and determinization
"""

from gofai.errors import InputError, blaming, excerpt
from gofai.games.players.alphabeta import AlphaBetaPlayer
from gofai.games.players.auto import AutoPlayer
from gofai.games.players.evaluation import EVALUATIONS
from gofai.games.players.mcts import MCTSPlayer
from gofai.games.players.minimax import MinimaxPlayer
from gofai.games.players.player import Budget, Decision, Meter, MoveValue, Player
from gofai.games.players.puzzles import PuzzlePlayer
from gofai.games.players.simple import FlatPlayer, LegalPlayer, RandomPlayer
from gofai.games.players.uct import UCTPlayer

PLAYERS: dict[str, type[Player]] = {
    "legal": LegalPlayer,
    "random": RandomPlayer,
    "flat": FlatPlayer,
    "minimax": MinimaxPlayer,
    "alphabeta": AlphaBetaPlayer,
    "uct": UCTPlayer,
    "mcts": MCTSPlayer,
    "auto": AutoPlayer,
}


def built_in_player(text: str) -> tuple[type[Player], int | None]:
    """The class and the effort that `mcts`, `mcts:500` or `minimax:depth=3,prune=no` stands for."""
    name, colon, rest = text.partition(":")
    if name not in PLAYERS:
        choices = f"{', '.join(PLAYERS)}, an http:// address or file.py:name"
        raise InputError(f"{excerpt(text)} is no player: choose from {choices}")
    parts = rest.split(",") if colon else []
    settings = dict(part.split("=", 1) for part in parts if "=" in part)
    effort = None
    for part in parts:
        if "=" not in part:
            if not (part.isdecimal() and len(part) < 10 and int(part)):
                raise InputError(f"in {excerpt(text)}, the effort must be a positive whole number")
            effort = int(part)
    with blaming(text):
        return PLAYERS[name].configured(**settings) if settings else PLAYERS[name], effort


__all__ = [
    "EVALUATIONS",
    "PLAYERS",
    "Budget",
    "Decision",
    "Meter",
    "MoveValue",
    "Player",
    "PuzzlePlayer",
]
