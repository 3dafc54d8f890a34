"""General game playing: games written in the Game Description Language, and their players.

Start with `game`, the state machine that everything else uses.

    terms, kif      terms that print as KIF; the reader and writer of the prefix syntax
    description     a game's roles and rules
    validation      what makes a description valid, and what makes it doubtful
    game            `Game`: legal moves, next states, goals, playouts
    interpreter     the engine that runs any valid description
    circuit/        the engine that grounds the rules, and plays hundreds of playouts at once
    bench           how fast an engine is
"""

from gofai.games.description import Description
from gofai.games.game import Game

__all__ = ["Description", "Game"]
