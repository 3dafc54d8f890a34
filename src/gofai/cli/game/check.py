"""`gofai game check`."""

from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from gofai.cli.game import shared
from gofai.cli.game.shared import DEFAULT_GAME, Engine, EngineName, GameFile
from gofai.cli.options import Json, Seed, TimeLimit
from gofai.cli.terminal import file_name, print_json, progress
from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.games.game import MAX_STEPS, Caps
from gofai.games.tools import check as tool
from gofai.games.tools.check import Report
from gofai.text import counted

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
    from gofai.games.circuit.building.apart import build_apart
    from gofai.games.parts import Division, divide, name_facts

    examine = partial(
        tool.check, games=games, seed=seed, time_limit=time_limit, max_steps=max_steps
    )
    deadline, division = Deadline(time_limit), Division()
    with progress("Checking"):
        report = shared.read_game(file, partial(examine, engine=engine, build=shared.build_game))
        if report.game and report.sound and not report.interrupted and engine != "interpreter":
            with deadline, suppress(InputError):  # A game that has no circuit shows no parts.
                division = divide(report.game, build_apart(report.game.description, Caps()))
    parts = [name_facts(part.facts) for part in division.parts]
    irrelevant = name_facts(division.irrelevant)
    if as_json:
        findings = [
            {**vars(found), "moves": found.moves and list(map(shared.texts, found.moves))}
            for found in report.findings
        ]
        effort = {"games": report.games, "states": report.states}
        structure = {"parts": parts, "irrelevant": irrelevant}
        print_json({"sound": report.sound, "findings": findings, **structure, **effort})
    else:
        if len(parts) > 1:
            print(f"The game has {len(parts)} independent parts:")
            for number, patterns in enumerate(parts, 1):
                shared.print_terms(f"part {number}", patterns)
        if irrelevant:
            facts = counted(len(division.irrelevant), "fact")
            print(f"Neither the end nor a goal depends on {facts}:")
            shared.print_terms("among", irrelevant)
        print_report(file_name(file), report)
    if report.interrupted:
        raise KeyboardInterrupt
    raise typer.Exit(0 if report.sound else 1)


def print_report(name: str, report: Report) -> None:
    for found in report.findings:
        place = f"{name}, line {found.line}" if found.line else name
        print(f"{place}: {'warning' if found.warning else 'fault'}: {found.cause}")
        if found.moves is not None and report.game:
            steps = [
                " ".join(report.game.description.spelled(moves))
                for moves in found.moves[:MAX_SHOWN_STEPS]
            ]
            rest = ["..."] if len(found.moves) > MAX_SHOWN_STEPS else []
            shared.print_terms("after", [f"[{step}]" for step in steps] + rest or ["no moves"])
    count = sum(not found.warning for found in report.findings)
    verdict = counted(count, "fault") if count else "No faults"
    games = counted(report.games, "random game") if report.games else "part of a game"
    played = f" and in {games} ({report.states:,} states)"
    print(f"{verdict} found in the rules{played if report.states else ''}.")
