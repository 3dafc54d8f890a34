"""`gofai game solve`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Engine,
    EngineName,
    GameFile,
    file_name,
    print_state,
    print_terms,
    read_rules,
    run_soonest,
    texts,
)
from gofai.cli.options import Json, TimeLimit
from gofai.cli.terminal import print_json, progress
from gofai.errors import blaming
from gofai.games import Game, solver, walk
from gofai.games.game import State
from gofai.games.solver import Guarantee, Status, Value
from gofai.logic.terms import Term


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
