"""What the evaluators work out once for a game, whoever plays it."""

import math
import random
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, combinations
from statistics import fmean
from weakref import WeakKeyDictionary

from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.machine import Program
from gofai.games.game import State
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

GAMES, STEPS = 12, 200  # The most random games that it plays, and the most steps in each.
WORK = 5 * 10**8  # It begins no game after so many steps times the length of the code.
WIDEST = 10**6
MOST_PARTS = 4  # A term with more arguments has kinds by single ones, and not by pairs.


class Survey:
    def __init__(self, game: Circuit) -> None:
        self.blueprint, rng = game.blueprint, random.Random(0)
        self.endings: list[State] = []  # The states two steps before the ends of random games.
        self.traced: dict[tuple[int, float], tuple[Program, Program] | None] = {}  # By `Params`.
        widths, games = [1], 0
        while games < GAMES and len(widths) * len(game.code) < WORK:
            states, games = [game.initial], games + 1
            while len(states) <= STEPS and not is_end(game, states[-1]):
                legal = legal_moves(game, states[-1])
                widths.append(min(math.prod(map(len, legal)), WIDEST))
                states.append(game.next(states[-1], [rng.choice(moves) for moves in legal]))
            self.endings += map(bytes, states[-3:-2])
        self.width = fmean(widths)  # The mean number of joint moves.
        self.length = len(widths) / max(games, 1)

    @cached_property
    def kinds(self) -> list[list[int]]:
        """Number the kinds of each feature: of each fact, each move, and each fact as a threat.

        A kind is the features whose terms fit a pattern, such as `(cell ? ? queen)`.
        """
        facts = self.blueprint.facts
        moves = [(role, move) for role, own in enumerate(self.blueprint.moves) for move in own]
        features = [("true", fact) for fact in facts], moves, [("threat", fact) for fact in facts]
        members: dict[object, list[int]] = {}
        for number, (label, term) in enumerate(chain(*features)):
            for pattern in patterns(term):
                members.setdefault((label, pattern), []).append(number)
        kinds: list[list[int]] = [[] for _ in chain(*features)]
        groups = dict.fromkeys(tuple(group) for group in members.values() if len(group) > 1)
        for kind, group in enumerate(groups):
            for feature in group:
                kinds[feature].append(kind)
        return kinds


SURVEYS: WeakKeyDictionary[Circuit, Survey] = WeakKeyDictionary()


def survey(game: Circuit) -> Survey:
    if game not in SURVEYS:
        SURVEYS[game] = Survey(game)
    return SURVEYS[game]


def patterns(term: Term) -> Iterator[object]:
    """Yield the ways to keep a term's name and at most two of the symbols in it."""
    name, *parts = enumerate(symbols(term))
    for count in range(3 if len(parts) <= MOST_PARTS else 2):
        for kept in combinations(parts, count):
            yield name, len(parts), kept


def symbols(term: Term) -> list[Term]:
    return [s for part in term for s in symbols(part)] if isinstance(term, tuple) else [term]
