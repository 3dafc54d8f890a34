"""What the game commands share: their options, opening a game, and showing its positions."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from textwrap import fill, indent
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from gofai.cli.options import positive_seconds
from gofai.cli.terminal import announce_compiling, file_name, progress, read_input
from gofai.deadline import Deadline
from gofai.errors import InputError, blaming
from gofai.games import Description, Game, engines
from gofai.games.game import State
from gofai.games.library import NAMES, locate
from gofai.games.players import engine_for
from gofai.games.tools.board import Board, draw_state
from gofai.games.walk import Position, deadlock
from gofai.logic.terms import Term

T = TypeVar("T")

DEFAULT_GAME = "tictactoe"
WIDTH = 100


class EngineName(StrEnum):
    AUTO = "auto"
    INTERPRETER = "interpreter"
    CIRCUIT = "circuit"


GameFile = Annotated[
    str,
    typer.Argument(metavar="FILE", help="Rules in KIF, infix GDL or Epilog, or a built-in game."),
]
Engine = Annotated[EngineName, typer.Option("--engine", help="What runs the rules.")]
Effort = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="Positions that a built-in player examines for a move."),
]
PlayClock = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", callback=positive_seconds, help="Time for a move."),
]
StartClock = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", callback=positive_seconds, help="Time to prepare for a match."),
]
PlayerThreads = Annotated[
    int, typer.Option("--threads", metavar="N", min=1, max=256, help="Cores for each player.")
]


class ClockOptions(NamedTuple):
    """The arguments of `Clocks.chosen`."""

    start_clock: StartClock = None
    play_clock: PlayClock = None
    effort: Effort = None


def read_game(file: str, parse: Callable[[str], T]) -> T:
    """Parse a file, standard input or a built-in game."""
    if file.isalnum() and not locate(file).exists():
        raise InputError(f"is neither a file nor a built-in game ({', '.join(NAMES)})", file=file)
    return read_input(locate(file), parse)


def read_rules(file: str) -> Description:
    """Parse the GDL rules in a file, standard input or a built-in game."""
    return read_game(file, Description.parse)


def build_game(
    description: Description, engine: str, *, stop: Callable[[], bool] | None = None
) -> Game:
    """Make a playable game from rules, on this engine, while showing a spinner."""
    if engine != EngineName.INTERPRETER:
        announce_compiling()
    with progress("Preparing the game"):
        return Game.of(description, engine=str(engine), stop=stop)


def open_game(file: str, engine: str = "auto") -> Game:
    """Read a game's rules and build the game on this engine."""
    with blaming(file_name(file)):
        return build_game(read_rules(file), engine)


run_soonest = partial(engines.run_soonest, build=build_game)


def open_in_time(file: str, engine: str, deadline: Deadline, players: Sequence[str] = ()) -> Game:
    """Open a game. If the time is up before its circuit is built, use the interpreter."""
    rules = read_rules(file)
    with deadline, blaming(file_name(file)):
        return build_game(rules, engine_for(rules, players) if engine == "auto" else engine)
    return Game.of(rules, engine="interpreter")


def print_terms(label: str, terms: Sequence[object]) -> None:
    """Print a label and some terms, wrapped between the terms."""
    words = " ".join(str(term).replace(" ", "\0") for term in terms) or "-"
    first = f"  {label:<13} "
    lines = fill(
        words,
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_long_words=False,
        break_on_hyphens=False,
    )
    print(lines.replace("\0", " "))


def print_state(game: Game, state: State) -> None:
    if Board.of(game):
        print(indent(draw_state(game, state), "  "))
    else:
        print_terms("true", game.description.spelled(game.facts(state)))


def by_role(game: Game, values: Sequence[object]) -> str:
    """Format a value for each role, as in `white 100, black 0`."""
    pairs = zip(game.roles, values, strict=True)
    return ", ".join(f"{role} {'none' if value is None else value}" for role, value in pairs)


def chosen_moves(game: Game, position: Position) -> str:
    """Format a step's moves, leaving out the roles that had no choice, unless nobody had."""
    made = list(zip(game.roles, position.moves or (), position.legal, strict=True))
    chosen = [entry for entry in made if len(entry[2]) > 1] or made
    spelled = game.description.spelled
    return ", ".join(f"{role} {text}" for role, move, _ in chosen for text in spelled([move]))


def ending(game: Game, position: Position) -> str:
    """Describe how a game stands at its last position: its goals, a fault, or not yet over."""
    if position.terminal:
        return f"Goals: {by_role(game, position.goals)}"
    if cause := deadlock(game, position):
        return f"The rules have a fault: {cause}."
    return "Stopped before the end of the game."


def texts(terms: Sequence[Term] | None) -> list[str] | None:
    """Convert each term to a string, for JSON. None stays None."""
    return None if terms is None else list(map(str, terms))


def position_json(game: Game, step: int, position: Position) -> dict[str, Any]:
    roles = list(map(str, game.roles))
    return {
        "step": step,
        "state": texts(game.facts(position.state)),
        "terminal": position.terminal,
        "goals": dict(zip(roles, position.goals, strict=True)),
        "legal": dict(zip(roles, map(texts, position.legal), strict=True)),
        "moves": texts(position.moves),
    }
