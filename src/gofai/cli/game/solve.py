"""`gofai game solve`."""

from typing import Annotated

import typer

from gofai.cli.game import shared
from gofai.cli.game.shared import DEFAULT_GAME, Engine, EngineName, GameFile
from gofai.cli.options import Json, Seed, TimeLimit
from gofai.cli.root import is_interrupt
from gofai.cli.terminal import file_name, notice, print_json, progress
from gofai.deadline import Deadline
from gofai.errors import blaming
from gofai.games import Description, Game, walk
from gofai.games.solver import Solution, Solver, Status
from gofai.games.terms import BEST, WORST
from gofai.games.values import Guarantee, Value
from gofai.logic.terms import Term
from gofai.text import counted

VERDICTS = {
    Status.SOLVED: "Solved",
    Status.LIMIT: "Not solved within the limit of time or of states",
    Status.ENDLESS: "Not solved: states come back, and the game need not end",
    Status.FAULT: "Not solved: the rules have a fault, and a state with no move was counted as 0",
}


def solve(
    file: GameFile = DEFAULT_GAME,
    moves: Annotated[
        str, typer.Option("--moves", metavar="MOVES", help="Solve the state after these moves.")
    ] = "",
    seed: Seed = 0,
    time_limit: TimeLimit = 60.0,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Find the goal that each role can guarantee, and the moves that do."""
    rules, interrupted = shared.read_rules(file), False
    solvers: list[Solver] = []  # One for each engine that is tried.

    def search(game: Game, seconds: float) -> Solver:
        """Solve the state after the given moves for so many seconds, and return the solver."""
        deadline = Deadline(seconds)
        *_, last = walk.walk(game, walk.scripted(game, moves, then=lambda position: None))
        solvers.append(Solver.of(game, last.state, seed))
        with progress("Solving"):
            solvers[-1].run(deadline)
        return solvers[-1]

    try:
        with blaming(file_name(file)):
            shared.run_soonest(rules, engine, search, is_finished, time_limit)
    except (KeyboardInterrupt, SystemError) as error:
        if not (solvers and is_interrupt(error)):
            raise
        interrupted = True
        notice("Interrupted: this is what is known.")
    best = max(reversed(solvers), key=completeness)
    if as_json:
        print_json(solution_json(best.solution))
    else:
        print_solution(best, interrupted)
    if interrupted:
        raise KeyboardInterrupt


def is_finished(solver: Solver) -> bool:
    """Tell whether solving is complete: every move has a value, and any plan is shortest."""
    found = solver.solution
    has_all_moves = not any(open_moves(solver, role) for role in found.roles)
    return found.status != Status.LIMIT and has_all_moves and (found.shortest or not found.plan)


def completeness(solver: Solver) -> tuple[bool, Value, int]:
    """Rank a solver by how much it has proven, to choose between the engines' results."""
    found = solver.solution
    least = sum(low for low, _ in found.bounds.values())
    return found.status != Status.LIMIT, least, len(found.roles) + (found.plan is not None)


def open_moves(solver: Solver, role: Term) -> list[Term]:
    """List the role's moves whose value is not known."""
    game, known = solver.game, solver.solution.roles[role].move_values
    moves = () if walk.is_end(game, solver.start) else game.legal(solver.start, role)
    return [move for move in moves if move not in known]


def solution_json(found: Solution) -> dict[str, object]:
    return {
        "status": found.status,
        "roles": {str(role): guarantee_json(own) for role, own in found.roles.items()},
        "plan": shared.texts(found.plan),
        "shortest": found.shortest,
        "bounds": {str(role): list(map(number, own)) for role, own in found.bounds.items()},
        "states": found.states,
    }


def print_solution(solver: Solver, interrupted: bool) -> None:
    found, rules = solver.solution, solver.game.description
    shared.print_state(solver.game, solver.start)
    for role, (least, most) in found.bounds.items():
        if role in found.roles:
            print_guarantee(rules, role, found.roles[role], len(open_moves(solver, role)))
        elif found.status == Status.LIMIT and (found.plan or (least, most) != (WORST, BEST)):
            print(f"{role} can guarantee at least {least}, and at most {most}")
    if found.plan:
        way = "A shortest way" if found.shortest else "The best way found"
        print(f"{way} takes {counted(len(found.plan), 'move')}:")
        shared.print_terms("plan", rules.spelled(found.plan))
    stopped = interrupted and found.status == Status.LIMIT
    verdict = "Not solved before Ctrl-C" if stopped else VERDICTS[found.status]
    print(f"{verdict} ({found.states:,} states).")


def number(value: Value) -> float:
    """Convert a game value to an int if it is whole, and otherwise to a float."""
    return int(value) if value == int(value) else float(value)


def guarantee_json(found: Guarantee) -> dict[str, object]:
    return {
        "value": number(found.value),
        "best_moves": shared.texts(found.best_moves),
        "move_values": {str(move): number(value) for move, value in found.move_values.items()},
        "strategy": {str(move): number(share) for move, share in found.strategy.items()},
    }


def print_guarantee(rules: Description, role: Term, found: Guarantee, unknown: int) -> None:
    """Print the score that a role can guarantee, and its mixed strategy or its moves' values."""
    print(f"{role} can guarantee {number(found.value):.4g}")
    if len(found.move_values) + unknown < 2:
        return
    if len(found.strategy) > 1 and found.value not in found.move_values.values():
        shares = [f"{rules.spell(move)} {float(p):.1%}" for move, p in found.strategy.items()]
        shared.print_terms("by mixing", shares)
        return
    for value in sorted(set(found.move_values.values()), reverse=True):
        moves = [move for move, worth in found.move_values.items() if worth == value]
        shared.print_terms(f"{number(value):.4g} after", rules.spelled(moves))
    if unknown:
        shared.print_terms("not known", [counted(unknown, "other move")])
