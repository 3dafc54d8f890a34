"""Statistics of a game from a few random playouts, and the kinds of its features."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice
from statistics import fmean, pstdev
from weakref import WeakKeyDictionary

from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.machine import Program
from gofai.games.game import State
from gofai.games.walk import legal_moves
from gofai.logic.terms import Term

GAMES, STEPS = 12, 200  # The most random games that it plays, and the most steps in each.
WORK = 5 * 10**8  # It begins no game after so many steps times the length of the code.
WIDEST = 10**6
MOST_PARTS = 4  # A term with more arguments keeps one fewer of them in a pattern.


class Survey:
    """A game's mean branching and length, and some states near its ends."""

    def __init__(self, game: Circuit) -> None:
        self.blueprint, rng = game.blueprint, random.Random(0)
        self.endings: list[State] = []  # The states two steps before the ends of random games.
        self.traced: dict[tuple[int, float], tuple[Program, Program] | None] = {}  # By `Params`.
        code = game.tables
        gates = (len(code.next.gates) + len(code.legal.gates)) // 4
        self.step_cost = gates + 2 * code.facts + code.moves  # Of one step of all lanes, in gates.
        widths, lengths = [1], list[int]()
        while len(lengths) < GAMES and len(widths) * len(game.code) < WORK:
            steps = islice(game.random_steps(game.initial, rng), STEPS)
            states = [game.initial, *(state for _, state in steps)]
            widths += (min(math.prod(map(len, legal_moves(game, s))), WIDEST) for s in states[:-1])
            lengths.append(len(states))
            self.endings += map(bytes, states[-3:-2])
        self.width = fmean(widths)  # The mean number of joint moves.
        self.length, self.length_deviation = fmean(lengths or [1]), pstdev(lengths or [1])

    @cached_property
    def kinds(self) -> list[list[int]]:
        """List for each feature (fact, move or threat) the groups of like features it is in."""
        facts = self.blueprint.facts
        features: list[tuple[object, Term]] = [("true", fact) for fact in facts]
        features += [(role, move) for role, own in enumerate(self.blueprint.moves) for move in own]
        features += [("threat", fact) for fact in facts]
        kinds: list[list[int]] = [[] for _ in features]
        for kind, members in enumerate(group_by_kind(features, kept=2)):
            for feature in members:
                kinds[feature].append(kind)
        return kinds


SURVEYS: WeakKeyDictionary[Circuit, Survey] = WeakKeyDictionary()


def survey(game: Circuit) -> Survey:
    """Return a game's survey, which is made once and shared by all its players."""
    if game not in SURVEYS:
        SURVEYS[game] = Survey(game)
    return SURVEYS[game]


def group_by_kind(features: Sequence[tuple[object, Term]], kept: int) -> list[list[int]]:
    """List the members of each *kind*: the features with one label whose terms fit one pattern.

    >>> cells = [("true", ("cell", x, piece)) for x in "ab" for piece in ("king", "pawn")]
    >>> group_by_kind(cells, kept=1)  # (cell ? ?), (cell a ?), (cell ? king), and so on.
    [[0, 1, 2, 3], [0, 1], [0, 2], [1, 3], [2, 3]]
    """
    members: dict[object, list[int]] = {}
    for number, (label, term) in enumerate(features):
        for pattern in patterns(term, kept):
            members.setdefault((label, pattern), []).append(number)
    return [list(own) for own in dict.fromkeys(map(tuple, members.values())) if len(own) > 1]


def patterns(term: Term, most: int) -> Iterator[object]:
    """Yield the ways to keep a term's name and at most so many of the symbols in it."""
    name, *parts = enumerate(symbols(term))
    for count in range(most + 1 if len(parts) <= MOST_PARTS else most):
        for kept in combinations(parts, count):
            yield name, len(parts), kept


def symbols(term: Term) -> list[Term]:
    """Flatten a nested term into its symbols."""
    return [s for part in term for s in symbols(part)] if isinstance(term, tuple) else [term]
