"""`gofai game diff`."""

from typing import Annotated

import typer

from gofai.cli.game import shared
from gofai.cli.game.shared import DEFAULT_GAME, Engine, EngineName
from gofai.cli.options import Json, Seed, TimeLimit
from gofai.cli.terminal import file_name, print_json, progress
from gofai.deadline import Deadline
from gofai.errors import InputError, blaming
from gofai.games import Description, Game
from gofai.games.engines import build_within
from gofai.games.library import source
from gofai.games.tools import diff as tool
from gofai.games.tools.diff import Diff


def diff(
    reference: Annotated[
        str | None,
        typer.Argument(metavar="REFERENCE", help="The rules to trust: a file or a built-in game."),
    ] = None,
    other: Annotated[
        str | None, typer.Argument(metavar="OTHER", help="The rules to compare with them.")
    ] = None,
    max_states: Annotated[
        int, typer.Option(metavar="N", min=1, help="States to compare before playouts take over.")
    ] = tool.MAX_STATES,
    playouts: Annotated[
        int, typer.Option(metavar="N", min=0, help="Random games, where the states are too many.")
    ] = tool.PLAYOUTS,
    seed: Seed = 0,
    time_limit: TimeLimit = 30.0,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Find a short line of play on which two descriptions differ. Exits with 1 if there is one."""
    if reference is None:
        print_example(as_json)
        return
    if other is None:
        raise InputError("there is nothing to compare it with: name two games", file=reference)
    if reference == other == "-":
        raise InputError("only one of the two games can come from standard input")
    rules, other_rules = shared.read_rules(reference), shared.read_rules(other)
    results: list[Diff] = []  # One for each engine that is tried.

    def compare(game: Game, seconds: float) -> Diff:
        """Build the other game and compare it with this one, within so many seconds."""
        deadline = Deadline(seconds)
        with blaming(file_name(other)):
            same_engine = game.engine if game.engine == EngineName.INTERPRETER else engine
            other_game = build_within(seconds / 2, other_rules, same_engine, shared.build_game)
        with progress("Comparing"):
            found = tool.diff(
                game,
                other_game,
                max_states=max_states,
                playouts=playouts,
                seed=seed,
                time_limit=deadline.remaining,
            )
        results.append(found)
        return found

    def finished(found: Diff) -> bool:
        """Tell whether a comparison was exhaustive, or used up its states and playouts."""
        return found.exhaustive or (found.states > max_states and found.playouts == playouts)

    with blaming(file_name(reference)):
        shared.run_soonest(rules, engine, compare, finished, time_limit)
    found = max(results, key=completeness)  # The circuit may have had little time left.
    print_diff(found, as_json, rules)
    raise typer.Exit(0 if found.same else 1)


def completeness(found: Diff) -> tuple[bool, bool, int, int, int]:
    """Rank a comparison by how much it establishes, to choose between the engines' results."""
    return found.exhaustive, not found.same, -len(found.moves or ()), found.states, found.playouts


def print_example(as_json: bool) -> None:
    """Compare the default game with a copy that lacks one rule, and print the difference."""
    text = source(DEFAULT_GAME)
    rule = next(line for line in text.splitlines() if line.startswith("(<= (diagonal"))
    if not as_json:
        print(f"An example: {DEFAULT_GAME}, against a copy that lacks\n  {rule}")
    games = (Game.parse(rules, engine="interpreter") for rules in (text, text.replace(rule, "")))
    print_diff(tool.diff(*games), as_json)


def print_diff(found: Diff, as_json: bool, rules: Description | None = None) -> None:
    if as_json:
        moves = None if found.moves is None else list(map(shared.texts, found.moves))
        print_json({"same": found.same, **vars(found), "moves": moves})
    else:
        print(found.describe(rules))
