"""General game playing: games written in the Game Description Language, and their players.

Start with `game`, the state machine that everything else uses.

    terms           terms that print as KIF
    languages/      the readers and writers of rules
    description     a game's roles and rules
    dependencies    which relations depend on which
    validation      what makes a description valid, and what breaks GDL's conventions
    lint            warnings about likely mistakes, given whenever rules are loaded
    game            `Game`: legal moves, next states, goals, playouts
    interpreter     the engine that runs any valid description
    plans           the interpreter's query plans, and the relations that Python computes
    circuit/        the engine that grounds the rules into a propositional net, 1,024 games wide
    engines         choosing between the two
    bench           how fast an engine is
    process         starting a child process for work that cannot be interrupted

    library/        the built-in games
    walk            playing step by step with undo, visiting all states, and `perft`
    lookahead       the next steps of a game as a tree of MAX, MIN and chance nodes
    tools/          for authors: check a game, compare two, draw a board
    values          the exact values of states: minimax, with chance and mixed moves
    parts           the parts of a game that do not affect one another
    bounds          exact bounds on a value, from smaller games without the irrelevant facts
    solver          `solve`: the goal that each role can guarantee
    pictures        a state as a figure
    puzzle          a game for one role as a search problem
    players/        minimax and UCT as in the textbook, their tuned forms, and puzzle solvers
    matches/        the GGP protocol, hosting matches, their records, tournaments and duels
    batch           thousands of games stepped at once, as numpy arrays
    environment     any game as a PettingZoo environment

The public names are in `__all__`: here, and in `players`, `players.mcts`, `matches`, `solver`,
`tools.diff` and `environment`.
"""

from typing import TYPE_CHECKING, Any

from gofai.games import pictures  # noqa: F401  Importing it lets notebooks draw states.
from gofai.games.description import Description
from gofai.games.engines import ground_rules, run_soonest
from gofai.games.game import Game
from gofai.games.interpreter import Interpreter

if TYPE_CHECKING:
    from gofai.games.batch import Batch

__all__ = [
    "Batch",
    "Description",
    "Game",
    "Interpreter",
    "ground_rules",
    "run_soonest",
]


def __getattr__(name: str) -> Any:
    """Import `Batch` only when it is asked for, since it needs numba."""
    if name != "Batch":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gofai.games.batch import Batch

    return Batch
