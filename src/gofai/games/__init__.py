"""General game playing: games written in the Game Description Language, and their players.

Start with `game`, the state machine that everything else uses.

    terms           terms that print as KIF
    languages/      the readers and writers of rules
    description     a game's roles and rules
    validation      what makes a description valid, and what breaks GDL's conventions
    slips           likely slips, of which every reader of the rules is warned
    game            `Game`: legal moves, next states, goals, playouts
    interpreter     the engine that runs any valid description
    plans           its rules made ready to ask, with the relations that Python computes
    circuit/        the engine that grounds the rules into a propositional net, 1,024 games wide
    engines         choosing between the two
    bench           how fast an engine is

    library/        the built-in games
    walk            a game that steps and undoes, and `perft`
    tools/          for authors: check a game, compare two, draw a board
    values          the exact values of states: minimax, with chance and mixed moves
    parts           the parts of a game that do not affect one another
    bounds          exact bounds on a value, without the facts that do not bear on it
    solver          what each role can guarantee, by those or by the players' searches
    pictures        a state as a figure
    puzzle          a game for one role as a search problem
    players/        minimax and UCT as in the textbook, their tuned forms, and puzzle solvers
    matches/        the GGP protocol, hosting matches, their records, tournaments and duels
    batch           thousands of games stepped at once, as numpy arrays
    environment     any game as a PettingZoo environment

Beside the names here, those in the `__all__` of `library`, `players`, `matches`, `solver`,
`tools.diff` and `environment` are public.
"""

from typing import TYPE_CHECKING, Any

from gofai.games import pictures  # noqa: F401  It registers the figures.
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
