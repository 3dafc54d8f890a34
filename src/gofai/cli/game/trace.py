"""`gofai game trace`: a game, step by step, with its facts, legal moves and goals."""

import random
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from gofai.cli.game import shared
from gofai.cli.game.shared import DEFAULT_GAME, Engine, EngineName, GameFile
from gofai.cli.options import Json, OptionalSeed, OptionalTimeLimit
from gofai.cli.terminal import notice, print_json
from gofai.deadline import Deadline, seconds_left
from gofai.games import Game
from gofai.games.engines import build_within
from gofai.games.interpreter import PositionExplainer
from gofai.games.tools.board import Board
from gofai.games.walk import Position, first_moves, random_moves, scripted, walk, warn_of_deadlock
from gofai.logic.proofs import Proof
from gofai.logic.terms import Term

MAX_LISTED = 60
LISTING_SECONDS = 3.0


def trace(
    file: GameFile = DEFAULT_GAME,
    moves: Annotated[
        str,
        typer.Option(
            "--moves", metavar="MOVES", help='Begin with these, as in "(mark 2 2) (mark 1 1)".'
        ),
    ] = "",
    max_steps: Annotated[int, typer.Option(metavar="N", min=0, help="Stop after so many.")] = 1000,
    why: Annotated[bool, typer.Option("--why", help="Show the rule behind each fact.")] = False,
    seed: OptionalSeed = None,
    time_limit: OptionalTimeLimit = None,
    engine: Engine = EngineName.AUTO,
    as_json: Json = False,
) -> None:
    """Walk a game to its end. Each role makes its first legal move, or with --seed a random one."""
    with Deadline(time_limit) as deadline:
        game = open_for_trace(file) if engine == EngineName.AUTO else shared.open_game(file, engine)
        print_trace(game, moves, seed, max_steps, why=why, as_json=as_json)
    if deadline.interrupted:
        notice("The time limit came before the end of the game.")


def print_trace(
    game: Game, moves: str, seed: int | None, max_steps: int, *, why: bool, as_json: bool
) -> None:
    """Play the given moves and then first or random ones, and print each position."""
    policy = first_moves if seed is None else random_moves(random.Random(seed))
    explainer = PositionExplainer(game) if why else None
    if as_json:
        print_json(vocabulary(game, shared.texts))
    else:
        print_vocabulary(vocabulary(game, game.description.spelled))
    for step, position in enumerate(walk(game, scripted(game, moves, policy), max_steps=max_steps)):
        proofs = explainer.proofs(position) if explainer else []
        if explainer and step == 0:
            proofs[:0] = explainer.initial_proofs()
        if as_json:
            reasons = {"why": [proof.steps() for proof in proofs]} if why else {}
            print_json(shared.position_json(game, step, position) | reasons)
            warn_of_deadlock(game, position)
            continue
        print(f"\nState {step}" if step else "\nInitial state")
        print_position(game, position)
        print_reasons(proofs, bool(game.description.epilog))
        if position.moves is None:
            print(f"\n{shared.ending(game, position)}")


def open_for_trace(file: str) -> Game:
    """Open a game on the interpreter, unless only grounding can list its facts and moves."""
    game = shared.open_game(file, EngineName.INTERPRETER)
    if game.propositions and game.actions:
        return game
    seconds = min(LISTING_SECONDS, seconds_left() / 2)
    return build_within(seconds, game.description, EngineName.AUTO, shared.build_game)


def vocabulary(game: Game, write: Callable[[Sequence[Term]], list[str] | None]) -> dict[str, Any]:
    """List the game's roles, propositions and actions, for JSON."""
    actions = {str(role): write(moves) for role, moves in (game.actions or {}).items()} or None
    return {
        "roles": shared.texts(game.roles),
        "propositions": write(game.propositions) if game.propositions else None,
        "actions": actions,
    }


def print_vocabulary(words: dict[str, Any]) -> None:
    """Print a game's roles, its propositions and each role's actions."""
    print("Roles:", ", ".join(words["roles"]))
    if propositions := words["propositions"]:
        print(f"Propositions: {len(propositions):,}")
        shared.print_terms("base", abridged(propositions))
    else:
        print("Propositions: not listed, since there is no base to trust, and no circuit")
    if actions := words["actions"]:
        print(f"Actions: {sum(map(len, actions.values())):,}")
        for role, moves in actions.items():
            shared.print_terms(role, abridged(moves))
    else:
        print("Actions: not listed, since there is no input to trust, and no circuit")


def abridged(terms: list[str]) -> list[str]:
    """Shorten a long list to its first `MAX_LISTED` terms and a count of the rest."""
    rest = len(terms) - MAX_LISTED
    return [*terms[:MAX_LISTED], f"and {rest:,} more (see --json)"] if rest > 0 else terms


def print_position(game: Game, position: Position) -> None:
    spelled = game.description.spelled
    shared.print_state(game, position.state)
    if Board.of(game):
        shared.print_terms("true", spelled(game.facts(position.state)))
    shared.print_terms("terminal", ["yes" if position.terminal else "no"])
    shared.print_terms("goals", [shared.by_role(game, position.goals)])
    for role, legal in zip(game.roles, position.legal, strict=True):
        if not position.terminal and (spelled(legal) or not legal):
            shared.print_terms(f"legal {role}", spelled(legal))
    if position.moves:
        made = zip(game.roles, position.moves, strict=True)
        shared.print_terms(
            "does", [", ".join(f"{r} {text}" for r, m in made for text in spelled([m]))]
        )
        for role in game.roles if game.description.hides_information else ():
            if percepts := game.sees(position.state, position.moves, role):
                shared.print_terms(f"sees {role}", percepts)


def print_reasons(proofs: list[Proof], in_epilog: bool) -> None:
    """Print each rule that the proofs use, once: its line, and its instance that came true."""
    steps = {step.text: step for proof in proofs for step in proof.walk()}
    for step in steps.values():
        if step.rule and step.rule.line and (step.premises or step in proofs):
            neck, between = (" :- ", " & ") if in_epilog else (" <= ", " ")
            body = between.join(premise.text for premise in step.premises)
            print(f"  {f'line {step.rule.line}':<13} {step.text}" + (body and neck + body))
