"""Holding a student's rules against the reference, and a student's player against ours."""

from functools import cache, partial
from typing import Any

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import Failure, WrongAnswer
from gofai.errors import InputError, blaming, excerpt, listening
from gofai.games.game import Game, State
from gofai.games.players import Budget, Player, built_in_player
from gofai.games.tools.diff import diff
from gofai.text import read_text

MAX_STATES = 6000
KINDS = "legal", "terminal", "goal"  # Of difference, in the order of their marks.


def memoized(rules: str) -> Game:
    """Load a game on the interpreter, which is then asked each question only once."""
    game = Game.parse(rules, engine="interpreter")
    step = cache(game.next)
    vars(game).update({n: cache(getattr(game, n)) for n in ("legal", "is_terminal", "goal_values")})
    vars(game)["next"] = lambda state, moves: step(state, tuple(moves))
    return game


def watched_ends(game: Game) -> set[State]:
    """Return a set that gains each state in which the game says that it is over."""
    ends, is_terminal = set(), game.is_terminal

    def watched(state: State) -> bool:
        if is_over := is_terminal(state):
            ends.add(state)
        return is_over

    vars(game)["is_terminal"] = watched
    return ends


def rules(child: Child, reference: str, seconds: float | None, seed: int) -> None:
    """Report the comparison as a whole, and if it fails, that of each kind of difference."""
    with listening(lambda warning: None):
        right = memoized(reference)
        child.prepare()
        child.lap()
        try:
            with blaming(child.main.name):
                theirs = memoized(read_text(child.main.name))
            ends = watched_ends(theirs)
            child.report(begins=all(theirs.legal(theirs.initial, role) for role in theirs.roles))
            for kinds in KINDS, *([kind] for kind in KINDS):
                child.lap()
                limits: dict[str, Any] = {"max_states": MAX_STATES, "time_limit": seconds}
                found = diff(right, theirs, kinds=kinds, seed=seed, **limits)
                child.report(diff={"kind": found.kind, "states": found.states, "text": str(found)})
                child.report(ends=len(ends))
                if found.kind == "roles" or (found.same and kinds == KINDS):
                    break
        except InputError as error:
            child.end(Failure("syntax", str(error)))


def matches(child: Child, reference: str, rungs: list[tuple[str, list[Any]]], seed: int) -> None:
    """Play the student's player against each opponent, and report each match's move indexes.

    Each opponent (a rung) has its own time limit. Nobody is asked for a forced move, on which a
    player that thinks by the clock would waste time.
    """
    game = memoized(reference)
    for opponent, starts in rungs:
        kind, effort = built_in_player(opponent)
        choose = defined(child.load("player"), "choose")
        for seat, line in starts:
            players = [partial(move_of, kind(game, role, seed=seed), effort) for role in game.roles]
            players[seat] = partial(students_move, choose, game, game.roles[seat])
            state, steps = game.initial, iter(list(line))
            while not game.is_terminal(state):
                legal = [game.legal(state, role) for role in game.roles]
                if (places := next(steps, None)) is None:
                    moves = [
                        some[0] if len(some) == 1 else think(state)
                        for some, think in zip(legal, players, strict=True)
                    ]
                    places = list(map(place_of, moves, legal))
                    line = [*line, places]
                state = game.next(state, [some[n] for some, n in zip(legal, places, strict=True)])
            child.report(match=line)


def move_of(player: Player, effort: int | None, state: State) -> object:
    return player.choose(state, Budget(effort=effort or 10**6)).move


def students_move(choose: Any, game: Game, role: object, state: State) -> object:
    return choose(game, state, role)


def place_of(move: object, legal: Any) -> int:
    for place, each in enumerate(legal):
        if move in (each, str(each)):
            return place
    choices = " ".join(map(str, legal))
    raise WrongAnswer(f"choose() gave {excerpt(move)}, not one of {excerpt(choices)}")
