"""Comparing a student's rules with the reference, and playing their player against gofai's."""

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
    """Load a game on the interpreter, with the results of its methods cached."""
    game = Game.parse(rules, engine="interpreter")
    step = cache(game.next)
    vars(game).update({n: cache(getattr(game, n)) for n in ("legal", "is_terminal", "goal_values")})
    vars(game)["next"] = lambda state, moves: step(state, tuple(moves))
    return game


def watched_ends(game: Game) -> set[State]:
    """Return a set that collects the terminal states, as `is_terminal` finds them."""
    ends, is_terminal = set(), game.is_terminal

    def watched(state: State) -> bool:
        if is_over := is_terminal(state):
            ends.add(state)
        return is_over

    vars(game)["is_terminal"] = watched
    return ends


def rules(child: Child, reference: str, seconds: float | None, seed: int) -> None:
    """Compare the student's GDL with the reference: as a whole and, if they differ, by `KINDS`."""
    with listening(lambda warning: None):
        right = memoized(reference)
        child.prepare()
        child.restart_clock()
        try:
            with blaming(child.main.name):
                theirs = memoized(read_text(child.main.name))
            ends = watched_ends(theirs)
            child.report(begins=all(theirs.legal(theirs.initial, role) for role in theirs.roles))
            for kinds in KINDS, *([kind] for kind in KINDS):
                child.restart_clock()
                limits: dict[str, Any] = {"max_states": MAX_STATES, "time_limit": seconds}
                found = diff(right, theirs, kinds=kinds, seed=seed, **limits)
                child.report(diff={"kind": found.kind, "states": found.states, "text": str(found)})
                child.report(ends=len(ends))
                if found.kind == "roles" or (found.same and kinds == KINDS):
                    break
        except InputError as error:
            child.end(Failure("syntax", str(error)))


def matches(
    child: Child, reference: str, opponents: list[tuple[str, list[Any]]], seed: int
) -> None:
    """Play the student's player against each opponent, and report each match's move indexes.

    Each opponent has its own time limit. No player is asked for a forced move, on which one that
    thinks for a fixed time would waste it.
    """
    game = memoized(reference)
    for opponent, starts in opponents:
        kind, effort = built_in_player(opponent)
        choose = defined(child.load("player"), "choose")
        for seat, line in starts:
            players = [partial(move_of, kind(game, role, seed=seed), effort) for role in game.roles]
            players[seat] = partial(students_move, choose, game, game.roles[seat])
            state, steps = game.initial, iter(list(line))
            while not game.is_terminal(state):
                legal = [game.legal(state, role) for role in game.roles]
                if (indexes := next(steps, None)) is None:
                    moves = [
                        some[0] if len(some) == 1 else think(state)
                        for some, think in zip(legal, players, strict=True)
                    ]
                    indexes = list(map(index_of, moves, legal))
                    line = [*line, indexes]
                state = game.next(state, [some[n] for some, n in zip(legal, indexes, strict=True)])
            child.report(match=line)


def move_of(player: Player, effort: int | None, state: State) -> object:
    """Ask one of gofai's players for its move, within a budget of effort."""
    return player.choose(state, Budget(effort=effort or 10**6)).move


def students_move(choose: Any, game: Game, role: object, state: State) -> object:
    """Ask the student's `choose` function for its move."""
    return choose(game, state, role)


def index_of(move: object, legal: Any) -> int:
    """Return a move's index among the legal ones, or raise `WrongAnswer`."""
    for index, each in enumerate(legal):
        if move in (each, str(each)):
            return index
    choices = " ".join(map(str, legal))
    raise WrongAnswer(f"choose() gave {excerpt(move)}, not one of {excerpt(choices)}")
