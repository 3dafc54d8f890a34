"""`gofai game check`."""

from functools import partial
from typing import Annotated

import typer

from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Engine,
    EngineName,
    GameFile,
    build_game,
    file_name,
    print_terms,
    read_game,
    texts,
)
from gofai.cli.options import Json, Seed, TimeLimit
from gofai.cli.terminal import print_json, progress
from gofai.games.game import MAX_STEPS
from gofai.games.tools import check as tool
from gofai.games.tools.check import Report

MAX_SHOWN_STEPS = 100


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
    examine = partial(
        tool.check, games=games, seed=seed, time_limit=time_limit, max_steps=max_steps
    )
    with progress("Checking"):
        report = read_game(file, partial(examine, engine=engine, build=build_game))
    if as_json:
        findings = [
            {**vars(found), "moves": found.moves and list(map(texts, found.moves))}
            for found in report.findings
        ]
        effort = {"games": report.games, "states": report.states}
        print_json({"sound": report.sound, "findings": findings, **effort})
    else:
        print_report(file_name(file), report)
    if report.interrupted:
        raise KeyboardInterrupt
    raise typer.Exit(0 if report.sound else 1)


def print_report(name: str, report: Report) -> None:
    for found in report.findings:
        place = f"{name}, line {found.line}" if found.line else name
        print(f"{place}: {'warning' if found.warning else 'fault'}: {found.cause}")
        if found.moves is not None and report.description:
            steps = [
                " ".join(report.description.spelled(moves))
                for moves in found.moves[:MAX_SHOWN_STEPS]
            ]
            rest = ["..."] if len(found.moves) > MAX_SHOWN_STEPS else []
            print_terms("after", [f"[{step}]" for step in steps] + rest or ["no moves"])
    count = sum(not found.warning for found in report.findings)
    verdict = {0: "No faults", 1: "1 fault"}.get(count, f"{count} faults")
    games = f"{report.games:,} random game{'s' * (report.games != 1)}"
    played = f" and in {games if report.games else 'part of a game'} ({report.states:,} states)"
    print(f"{verdict} found in the rules{played if report.states else ''}.")
