"""Find a short line of play on which two descriptions of a game differ.

The two are played side by side. They agree on a position if both or neither have ended, with the
same goals if they have and the same legal moves if not. What their states hold does not matter.
"""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from gofai.deadline import Deadline, checkpoint
from gofai.errors import InputError, warn
from gofai.games.description import Description
from gofai.games.game import Game, State
from gofai.games.languages.epilog.translation import IDLE
from gofai.games.terms import score
from gofai.games.walk import JointMove, explore
from gofai.logic.terms import Term
from gofai.seeding import seeded

__all__ = ["Diff", "diff"]

KINDS = "terminal", "goal", "legal"
MAX_STATES = 50_000
PLAYOUTS = 1_000
PLAYOUT_STEPS = 1_000
TRIES = 8  # Joint moves that a long playout tries, to find one that does not end the game.
MAX_NAMED = 4  # Moves that a cause names.
MAX_SHOWN_STEPS = 100

Pair: TypeAlias = tuple[State, State]
Line: TypeAlias = tuple[JointMove, ...]


@dataclass(frozen=True)
class Diff:
    """The result of a comparison. The moves are in the reference's spelling and order of roles."""

    moves: Line | None  # The joint moves that lead to a difference, if one was found.
    kind: str | None  # What differs there: "roles", "terminal", "goal" or "legal".
    cause: str | None
    exhaustive: bool  # Whether it is proven that no line is shorter, or that none differs.
    depth: int  # All lines of fewer steps were compared, and agree.
    states: int  # Those of the breadth-first search.
    playouts: int

    @property
    def same(self) -> bool:
        """Whether no difference was found. That is a proof only if the search was `exhaustive`."""
        return self.moves is None

    def __str__(self) -> str:
        return self.describe()

    def describe(self, rules: Description | None = None) -> str:
        """Describe the result, with the moves in KIF or else in the syntax of some rules."""
        searched = f"all lines of fewer than {self.depth} steps agree ({self.states:,} states)"
        played = f"{self.playouts:,} random playouts"
        if self.moves is None and self.exhaustive:
            return f"The games are the same: all {self.states:,} states agree."
        if self.moves is None:
            return f"No difference found, which is no proof: {searched}, and so do {played}."
        if not self.moves:
            return f"The games differ at the start: {self.cause}."
        spelled = (rules.spelled(moves) if rules else map(str, moves) for moves in self.moves)
        steps = [f"  {n}. {' '.join(moves)}" for n, moves in enumerate(spelled, 1)]
        steps[MAX_SHOWN_STEPS:] = ["  ..."] * (len(steps) > MAX_SHOWN_STEPS)
        claim = f"This is the shortest line that {played} found; {searched}."
        verdict = "No shorter line differs." if self.exhaustive else claim
        return "\n".join([f"The games differ: {self.cause}, after", *steps, verdict])


def diff(
    reference: Game,
    other: Game,
    *,
    kinds: Collection[str] = KINDS,
    max_states: int = MAX_STATES,
    playouts: int = PLAYOUTS,
    seed: int | None = 0,
    time_limit: float | None = None,
) -> Diff:
    """Compare two games breadth first, and past `max_states` or half of the time by playouts.

    With only some `kinds` of difference, play follows the moves that both games allow.

    >>> rules = '''(role r) (legal r go) (next late) (<= terminal (true late)) (goal r {})'''
    >>> right, wrong = (Game.parse(rules.format(n), engine="interpreter") for n in (100, 50))
    >>> found = diff(right, wrong)
    >>> found.moves, found.cause
    ((('go',),), 'the goal of r is 100 in the reference, but 50 in the other')
    """
    if not isinstance(reference, Game) or not isinstance(other, Game):
        raise TypeError("diff compares two games, as Game.load and Game.parse give them")
    if not set(kinds) <= set(KINDS):
        raise InputError(f"the kinds of difference are {', '.join(KINDS)}")
    names = Names(reference, other)
    if names.of(reference.roles).keys() != names.of(other.roles).keys():
        roles = contrast("the roles are", names.listed(reference.roles), names.listed(other.roles))
        return Diff((), "roles", roles, True, 0, 0, 0)
    if reference.description.hides_information or other.description.hides_information:
        warn("what the roles see is not compared")
    games, deadline = SideBySide(reference, other, kinds), Deadline(time_limit)
    search = BreadthFirst(games)
    line: Line | None = None
    played, rng = 0, seeded(seed)

    def is_settled() -> bool:
        """Tell whether the search proved the games equal, or the difference found shortest."""
        return search.complete if line is None else len(line) <= search.depth

    def so_far() -> Diff:
        """Build the result of the comparison from what has been found until now."""
        work = is_settled(), search.depth, search.states, played
        if line is None:
            return Diff(None, None, None, *work)
        *_, last = games.replay(line)
        kind, cause = games.difference(last) or (None, None)
        return Diff(line, kind, cause, *work)

    try:
        line = search.run(max_states, deadline.part(0.5))
        while played < playouts and not is_settled() and not deadline.is_due():
            steps = PLAYOUT_STEPS if line is None else len(line) - 1
            if found := playout(games, rng, steps, TRIES if played % 2 else 1, deadline):
                line = shortened(games, found, deadline)
            played += 1
    except KeyboardInterrupt as stop:
        stop.add_note(f"Interrupted. {so_far().describe(reference.description)}")
        raise
    return so_far()


class SideBySide:
    """Two games with the same roles, as one game whose states are pairs."""

    def __init__(self, reference: Game, other: Game, kinds: Collection[str]) -> None:
        self.reference, self.other, self.kinds = reference, other, kinds
        self.initial: Pair = reference.initial, other.initial
        self.names = Names(reference, other)
        own, theirs = self.names.of(reference.roles), self.names.of(other.roles)
        self.roles = [(role, theirs[name]) for name, role in own.items()]
        self.order = [list(own).index(name) for name in theirs]

    def difference(self, pair: Pair) -> tuple[str, str] | None:
        """Find the kind and the cause of a difference in a position."""
        reference, other, (ours, theirs) = self.reference, self.other, pair
        ended = reference.is_terminal(ours)
        if ended != other.is_terminal(theirs):
            words = ("over", "not over") if ended else ("not over", "over")
            cause = contrast("the game is", *words)
            return ("terminal", cause) if "terminal" in self.kinds else None
        if ("goal" if ended else "legal") not in self.kinds:
            return None
        for role, other_role in self.roles:
            if ended:
                a, b = goal_text(reference, ours, role), goal_text(other, theirs, other_role)
                if a != b:
                    return "goal", contrast(f"the goal of {role} is", a, b)
            elif cause := self.names.not_in_both(
                reference.legal(ours, role), other.legal(theirs, other_role)
            ):
                return "legal", f"{role} may play {cause}"
        return None

    def legal(self, pair: Pair) -> list[Sequence[Term]]:
        """List each role's moves that both games allow."""
        if self.reference.is_terminal(pair[0]) or self.other.is_terminal(pair[1]):
            return [()] * len(self.roles)
        return [
            self.names.in_both(
                self.reference.legal(pair[0], role), self.other.legal(pair[1], other_role)
            )
            for role, other_role in self.roles
        ]

    def next(self, pair: Pair, moves: JointMove) -> Pair:
        """Make the same joint move in both games, and return the two new states."""
        respelled = []
        for other_role, index in zip(self.other.roles, self.order, strict=True):
            legal, move = self.other.legal(pair[1], other_role), moves[index]
            respelled.append(move if move in legal else self.names.of(legal)[self.names.key(move)])
        return self.reference.next(pair[0], moves), self.other.next(pair[1], respelled)

    def successors(self, pair: Pair) -> Iterator[tuple[JointMove, Pair]]:
        """Yield each joint move that both games allow, and the two states after it."""
        return ((moves, self.next(pair, moves)) for moves in product(*self.legal(pair)))

    def replay(self, line: Line) -> Iterator[Pair]:
        """Yield the positions along a line, up to a difference or a move that is not legal."""
        yield (pair := self.initial)
        for moves in line:
            checkpoint()
            options = zip(moves, self.legal(pair), strict=True)
            if self.difference(pair) or any(move not in legal for move, legal in options):
                return
            yield (pair := self.next(pair, moves))


class BreadthFirst:
    """A comparison of all the positions of two games, in order of depth."""

    def __init__(self, games: SideBySide) -> None:
        self.games = games
        self.states, self.depth, self.complete = 1, 0, False

    def run(self, max_states: int, deadline: Deadline) -> Line | None:
        """Return a shortest sequence of joint moves to a state in which the two games differ.

        Return None if there is none within the limits.
        """
        games = self.games
        if games.difference(games.initial):
            return ()
        for node, is_new in explore(games.initial, games.successors):
            self.depth = node.depth
            if self.states > max_states or deadline.is_due():
                return None
            self.states += is_new
            if is_new and games.difference(node.state):
                return tuple(step.action for step in node.path()[1:])
        self.depth, self.complete = self.depth + 1, True
        return None


def playout(
    games: SideBySide, rng: random.Random, steps: int, tries: int, deadline: Deadline
) -> Line | None:
    """Play at random, and return the line of play if it meets a difference.

    With several tries it avoids ending the game, and so meets rare ends such as a full board.
    """
    pair = games.initial
    line: list[JointMove] = []
    while len(line) < steps and all(legal := games.legal(pair)):
        for _ in range(tries):
            if deadline.is_due():
                return None
            moves = tuple(map(rng.choice, legal))
            child = games.next(pair, moves)
            if games.difference(child):
                return (*line, moves)
            if not games.reference.is_terminal(child[0]):
                break
        pair = child
        line.append(moves)
    return None


def shortened(games: SideBySide, line: Line, deadline: Deadline) -> Line:
    """Leave out runs of steps, for as long as what is left still leads to a difference."""
    rounds = len(games.roles)  # Where roles take turns, only whole rounds can be left out.
    for size in 8 * rounds, 4 * rounds, 2 * rounds, rounds, 1:
        start = 0
        while start + size <= len(line) and not deadline.is_due():
            trial = line[:start] + line[start + size :]
            *before, last = games.replay(trial)
            if games.difference(last):
                line = trial[: len(before)]
            else:
                start += 1
    return line


class Names:
    """A matcher of two games' roles and moves. It ignores case unless both are in Epilog."""

    def __init__(self, reference: Game, other: Game) -> None:
        self.spell = reference.description.spell
        self.has_case = reference.description.epilog and other.description.epilog
        self.is_mixed = bool(reference.description.epilog) != bool(other.description.epilog)

    def key(self, term: Term) -> str:
        """Return the text by which a term is matched between the two games."""
        if self.is_mixed and term == IDLE:  # How Epilog waits.
            return "noop"
        return str(term) if self.has_case else str(term).lower()

    def of(self, terms: Iterable[Term]) -> dict[str, Term]:
        """Index terms by the key on which the two games' names are matched."""
        return {self.key(term): term for term in terms}

    def in_both(self, ours: Sequence[Term], theirs: Sequence[Term]) -> Sequence[Term]:
        """List our moves that are also among theirs, however the two games spell them."""
        if ours == theirs:
            return ours
        allowed = self.of(theirs)
        return [move for move in ours if self.key(move) in allowed]

    def not_in_both(self, ours: Sequence[Term], theirs: Sequence[Term]) -> str:
        """Describe the moves that only one game allows. The text is empty if there are none."""
        if ours == theirs:
            return ""
        a, b = self.of(ours), self.of(theirs)
        sides = {
            "the reference": [move for key, move in a.items() if key not in b],
            "the other": [move for key, move in b.items() if key not in a],
        }
        return ", and ".join(f"{self.listed(own)} only in {s}" for s, own in sides.items() if own)

    def listed(self, terms: Sequence[Term]) -> str:
        """Write the first few terms, and say how many more there are."""
        rest = f" and {len(terms) - MAX_NAMED} more" if len(terms) > MAX_NAMED else ""
        return " ".join(map(self.spell, terms[:MAX_NAMED])) + rest


def goal_text(game: Game, state: State, role: Term) -> str:
    """Write a role's goal values in a form that can be compared, or `missing` if it has none."""
    values = game.goal_values(state, role)
    texts = {str(value if score(value) is None else score(value)).lower() for value in values}
    return " and ".join(sorted(texts)) or "missing"


def contrast(subject: str, ours: str, theirs: str) -> str:
    """Write a sentence on how the two games differ."""
    return f"{subject} {ours} in the reference, but {theirs} in the other"
