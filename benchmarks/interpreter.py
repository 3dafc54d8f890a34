"""The GDL interpreter, against clingo evaluating the same rules bottom up in each state."""

import json
import random
from functools import partial

from benchmarks.measure import Table, cpu_seconds
from gofai.games import Description, Game, library
from gofai.logic import Compare, Not, Rule
from gofai.logic.terms import is_variable

GAMES = "tictactoe", "connect4", "breakthrough", "reversi", "eightpuzzle", "goofspiel"
OUR_STEPS, PEER_STEPS = 1000, 30


def asp(thing) -> str:
    """A rule, literal or atom in clingo's language."""
    match thing:
        case Rule(head, body):
            return f"{asp(head)} :- {', '.join(map(asp, body))}." if body else f"{asp(head)}."
        case Not(atom):
            return f"not {asp(atom)}"
        case Compare(left, right, equal):
            return f"{asp_term(left)} {'=' if equal else '!='} {asp_term(right)}"
    return f"r{thing[0].encode().hex()}({','.join(map(asp_term, thing[1:]))})"


def asp_term(term) -> str:
    if isinstance(term, tuple):
        return f"({','.join(map(asp_term, term))})"
    return f"V{term.encode().hex()}" if is_variable(term) else json.dumps(term)


def random_steps(game: Game, count: int) -> list:
    """States of random matches, each with its joint move."""
    rng, state, steps = random.Random(0), game.initial, []
    while len(steps) < count:
        moves = [rng.choice(game.legal(state, role)) for role in game.roles]
        steps.append((state, moves))
        state = game.next(state, moves)
        state = game.initial if game.is_terminal(state) else state
    return steps


def ours(game: Game, steps: list) -> list[int]:
    sizes = []
    for state, moves in steps:
        assert not game.is_terminal(state)
        choices = sum(len(game.legal(state, role)) for role in game.roles)
        sizes.append(choices + len(game.next(state, moves)))
    return sizes


def theirs(programs: list[str]) -> list[int]:
    import clingo

    sizes = []
    for program in programs:
        control = clingo.Control(["--warn=none"])
        control.add(program)
        control.ground([("base", [])])
        control.solve(on_model=lambda model: sizes.append(len(model.symbols(shown=True))))
    return sizes


def race(name: str) -> list[str]:
    description = Description.parse(library.source(name))
    start = cpu_seconds(lambda: random_steps(Game.of(description, engine="interpreter"), 2))
    game = Game.of(description, engine="interpreter")
    steps = random_steps(game, OUR_STEPS)
    sample = random.Random(0).sample(steps, PEER_STEPS)

    needed = [rule for rule in description.rules if rule.head[0] not in ("base", "input", "init")]
    shown = f"#show r{b'legal'.hex()}/2. #show r{b'next'.hex()}/1."
    programs = []
    for state, moves in sample:
        given = [("true", fact) for fact in state]
        given += [("does", role, move) for role, move in zip(game.roles, moves, strict=True)]
        programs.append("\n".join([*map(asp, needed + list(map(Rule, given))), shown]))
    assert theirs(programs) == ours(game, sample)

    mine = OUR_STEPS / cpu_seconds(partial(ours, game, steps), repeats=2)
    peer = PEER_STEPS / cpu_seconds(partial(theirs, programs), repeats=2)
    return [name, f"{mine:,.0f}", f"{peer:,.0f}", f"{mine / peer:.1f}x", f"{1000 * start:.0f} ms"]


def run() -> list[Table]:
    return [
        Table(
            "The interpreter",
            "States a processor second along random matches: whether the game is over, all legal "
            "moves, and the next state. clingo, in C++, reads, grounds and solves the same rules "
            "anew in each state, and must find as many moves and facts. Start-up is planning and "
            "compiling the rules, and playing the first two moves.",
            ["Game", "gofai", "clingo", "Ratio", "Start-up"],
            [race(name) for name in GAMES],
        )
    ]
