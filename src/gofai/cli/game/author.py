"""The commands for a game's author: list, check, perft, solve and convert."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Engine,
    EngineName,
    GameFile,
    file_name,
    print_state,
    print_terms,
    read_game,
    read_rules,
    run_soonest,
    texts,
)
from gofai.cli.options import Json, OptionalTimeLimit, Seed, TimeLimit
from gofai.cli.terminal import print_json, print_table, progress, tracked
from gofai.errors import blaming
from gofai.files import write_file
from gofai.games import Description, Game, conversion, faults, library, solver, walk
from gofai.games.game import MAX_STEPS, State
from gofai.games.infix import is_infix
from gofai.games.solver import Guarantee, Status, Value
from gofai.logic.terms import Term

MAX_SHOWN_STEPS = 100


class Syntax(StrEnum):
    KIF = "kif"
    INFIX = "infix"


def list_games(as_json: Json = False) -> None:
    """Name the built-in games. Any command takes such a name in place of a file."""
    rows = [(name, len(read_rules(name).roles), library.summary(name)) for name in library.NAMES]
    if not as_json:
        print_table(["game", "roles", "about"], rows, left=3)
        return
    for name, roles, summary in rows:
        print_json({"name": name, "roles": roles, "summary": summary})


def check(
    file: GameFile = DEFAULT_GAME,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Random games to play.")] = 200,
    max_steps: Annotated[
        int, typer.Option(metavar="N", min=1, help="A longer game is taken to be endless.")
    ] = MAX_STEPS,
    seed: Seed = 0,
    time_limit: TimeLimit = 10.0,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Find faults in the rules, and then in random games. Exits with 1 if there is any."""

    def play(game: Game, seconds: float) -> faults.Report:
        with progress("Playing"):
            return faults.check_play(
                game, games=games, seed=seed, max_steps=max_steps, time_limit=seconds
            )

    def examine(rules: Description) -> faults.Report:
        return run_soonest(rules, engine, play, lambda done: done.games == games, time_limit)[1]

    report = read_game(file, lambda text: faults.check_rules(text, then=examine))
    if as_json:
        findings = [
            {**vars(found), "moves": found.moves and list(map(texts, found.moves))}
            for found in report.findings
        ]
        print_json({"sound": report.sound, **vars(report), "findings": findings})
    else:
        print_report(file_name(file), report)
    raise typer.Exit(0 if report.sound else 1)


def print_report(name: str, report: faults.Report) -> None:
    for found in report.findings:
        place = f"{name}, line {found.line}" if found.line else name
        print(f"{place}: {'warning' if found.warning else 'fault'}: {found.cause}")
        if found.moves is not None:
            steps = [" ".join(map(str, moves)) for moves in found.moves[:MAX_SHOWN_STEPS]]
            rest = ["..."] if len(found.moves) > MAX_SHOWN_STEPS else []
            print_terms("after", [f"[{step}]" for step in steps] + rest or ["no moves"])
    count = sum(not found.warning for found in report.findings)
    verdict = {0: "No faults", 1: "1 fault"}.get(count, f"{count} faults")
    games = f"{report.games:,} random game{'s' * (report.games != 1)}"
    played = f" and in {games if report.games else 'part of a game'} ({report.states:,} states)"
    print(f"{verdict} found in the rules{played if report.states else ''}.")


def perft(
    file: GameFile = DEFAULT_GAME,
    depth: Annotated[int, typer.Option(metavar="D", min=1, max=MAX_STEPS, help="Steps.")] = 4,
    time_limit: OptionalTimeLimit = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Count the ways to play each number of steps, to compare with another reasoner."""
    rules, limit = read_rules(file), time_limit or math.inf
    with blaming(file_name(file)):
        game, (counts, seconds, _) = run_soonest(
            rules, engine, partial(count_ways, depth), lambda done: done.final, limit
        )
    complete = len(counts) == depth
    if as_json:
        effort = {"engine": game.engine, "seconds": round(seconds, 3)}
        print_json({"counts": counts, "complete": complete, **effort})
        return
    print_table(["depth", "count"], enumerate(counts, 1), left=0)
    if not complete:
        print(f"Depth {len(counts) + 1} was stopped, or is beyond the limit of time or of states.")
    print(f"Counted in {seconds:.2f} s on the {game.engine}.")


class Count(NamedTuple):
    counts: list[int]
    seconds: float
    final: bool  # Complete, or else stopped by Ctrl-C: either way, not to be tried again.


def count_ways(depth: int, game: Game, seconds: float) -> Count:
    counts: list[int] = []
    began = time.perf_counter()
    with suppress(KeyboardInterrupt):  # The depths that are finished are still shown.
        counts += tracked(walk.perft(game, depth, time_limit=seconds), "Counting", depth)
        return Count(counts, time.perf_counter() - began, final=len(counts) == depth)
    return Count(counts, time.perf_counter() - began, final=True)


def solve(
    file: GameFile = DEFAULT_GAME,
    moves: Annotated[
        str, typer.Option("--moves", metavar="MOVES", help="Solve the state after these moves.")
    ] = "",
    time_limit: TimeLimit = 60.0,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Find the goal that each role can guarantee, and the moves that do."""
    rules = read_rules(file)

    def start(game: Game) -> State:
        *_, last = walk.walk(game, walk.scripted(game, moves, then=lambda position: None))
        return last.state

    def search(game: Game, seconds: float) -> solver.Solution:
        with progress("Solving"):
            return solver.solve(game, start(game), time_limit=seconds)

    def lacks_plan(found: solver.Solution) -> bool:
        return len(rules.roles) == 1 and bool(found.roles) and found.plan is None

    def finished(found: solver.Solution) -> bool:
        return found.status != Status.LIMIT and not lacks_plan(found)

    with blaming(file_name(file)):
        game, solution = run_soonest(rules, engine, search, finished, time_limit)
    if as_json:
        roles = {str(role): guarantee_json(found) for role, found in solution.roles.items()}
        plan = {"plan": texts(solution.plan)}
        print_json({"status": solution.status, "roles": roles, **plan, "states": solution.states})
        return
    print_state(game, start(game))
    for role, found in solution.roles.items():
        print_guarantee(role, found)
    if solution.plan:
        print(f"A shortest way takes {len(solution.plan)} moves:")
        print_terms("plan", solution.plan)
    if lacks_plan(solution):
        print("A shortest way was not found within the limit of time or of states.")
    verdicts = {
        Status.SOLVED: "Solved",
        Status.LIMIT: "Not solved within the limit of time or of states",
        Status.ENDLESS: "Not solved: a state can come back, so the game need not end",
    }
    print(f"{verdicts[solution.status]} ({solution.states:,} states).")


def number(value: Value) -> float:
    return int(value) if value == int(value) else float(value)


def guarantee_json(found: Guarantee) -> dict[str, object]:
    return {
        "value": number(found.value),
        "best_moves": texts(found.best_moves),
        "move_values": {str(move): number(value) for move, value in found.move_values.items()},
        "strategy": {str(move): number(share) for move, share in found.strategy.items()},
    }


def print_guarantee(role: Term, found: Guarantee) -> None:
    print(f"{role} can guarantee {number(found.value):.4g}")
    if len(found.move_values) < 2:
        return
    if found.value not in found.move_values.values():
        print_terms("by mixing", [f"{m} {float(p):.1%}" for m, p in found.strategy.items()])
        return
    for value in sorted(set(found.move_values.values()), reverse=True):
        moves: Sequence[Term] = [move for move, v in found.move_values.items() if v == value]
        print_terms(f"{number(value):.4g} after", moves)


def convert(
    file: GameFile = DEFAULT_GAME,
    to: Annotated[
        Syntax | None, typer.Option(help="The syntax to write; by default, the other one.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here instead of printing."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Rewrite KIF as infix GDL, or infix as KIF. Names with no infix spelling are renamed."""

    def rewrite(text: str) -> tuple[Syntax, str]:
        syntax = to or (Syntax.KIF if is_infix(text) else Syntax.INFIX)
        return syntax, (conversion.to_kif if syntax == Syntax.KIF else conversion.to_infix)(text)

    syntax, rules = read_game(file, rewrite)
    if output:
        write_file(output, rules)
    if as_json:
        print_json({"syntax": syntax, "rules": rules})
    elif not output:
        print(rules, end="")
