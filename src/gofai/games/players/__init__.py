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
by_parts    a search for each independent part of a game
auto        the strongest: it looks at the game and picks its method
belief      the states that fit what a role has been told, and determinization
"""

from collections.abc import Sequence

from gofai.errors import InputError, blaming, excerpt
from gofai.games.description import Description
from gofai.games.game import Game
from gofai.games.players.alphabeta import AlphaBetaPlayer
from gofai.games.players.auto import AutoPlayer
from gofai.games.players.evaluation import has_long_playouts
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
PLAIN = PLAYERS.keys() - {"mcts", "auto"}
SMALL_GAME = 200  # The facts and legal moves in all the states of a random game.


def engine_for(rules: Description, players: Sequence[str]) -> str:
    """Name the engine to use: "interpreter" for plain players of a small game, else "auto"."""
    if players and all(player.partition(":")[0] in PLAIN for player in players):
        is_small = not has_long_playouts(Game.of(rules, engine="interpreter"), SMALL_GAME)
        return "interpreter" if is_small else "auto"
    return "auto"


def built_in_player(text: str) -> tuple[type[Player], int | None]:
    """Find the class and the effort for `mcts`, `mcts:500` or `minimax:depth=3,prune=no`."""
    name, _, options = text.partition(":")
    if name not in PLAYERS:
        choices = f"{', '.join(PLAYERS)}, an http:// address or file.py:name"
        raise InputError(f"{excerpt(text)} is no player: choose from {choices}")
    with blaming(text):
        return with_options(PLAYERS[name], options)


def with_options(kind: type[Player], options: str) -> tuple[type[Player], int | None]:
    """Apply options such as `500,depth=3` to a kind of player. Return it, and the effort."""
    parts = options.split(",") if options else []
    settings = dict(part.split("=", 1) for part in parts if "=" in part)
    efforts = [part for part in parts if "=" not in part]
    if not all(part.isdecimal() and len(part) < 10 and int(part) for part in efforts):
        raise InputError("the effort must be a positive whole number")
    return kind.configured(**settings) if settings else kind, int(efforts[-1]) if efforts else None


__all__ = [
    "PLAYERS",
    "Budget",
    "Decision",
    "Meter",
    "MoveValue",
    "Player",
    "PuzzlePlayer",
]
