"""A duel: two players meet in pairs of games until a sequential test tells which is stronger.

Both games of a pair begin with the same random opening, and the players change sides between them,
so that the luck of the opening cancels out. A pair's score is the first player's share of its two
points. The test is the generalised sequential probability ratio test (SPRT) on those scores.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from statistics import fmean
from typing import Any

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.errors import InputError
from gofai.games.game import Game, as_game
from gofai.games.matches.match import Match
from gofai.games.matches.ratings import ELO, Z95
from gofai.games.matches.seats import Clocks, check_players
from gofai.games.matches.tournament import loaded
from gofai.games.walk import JointMove, random_moves, walk
from gofai.text import FilePath

MAX_PAIRS = 100_000
FALSE_ALARM = 0.025  # For each player, the chance of calling it stronger when it is not.
MISS = 0.05  # The chance of calling the players close when one is stronger by the margin.
ACCEPT, REJECT = math.log((1 - MISS) / FALSE_ALARM), math.log(MISS / (1 - FALSE_ALARM))
OPENING_TRIES = 100


class Verdict(StrEnum):
    """Which player is stronger, if that is known."""

    FIRST = "first"  # It is the stronger.
    SECOND = "second"
    CLOSE = "close"  # Neither is stronger by the margin.
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Duel:
    """The results so far, from the first player's side. `margin` is in Elo points."""

    margin: float
    scores: Counter[float] = field(default_factory=Counter)  # The pairs with each score.
    points: Counter[float] = field(default_factory=Counter)  # The games with 1, 0.5 and 0.
    faults: int = 0

    def after(self, pair: Mapping[str, Any]) -> "Duel":
        """Return the results with one more pair added."""
        scores = self.scores + Counter([fmean(pair["points"])])
        points = self.points + Counter(pair["points"])
        return Duel(self.margin, scores, points, self.faults + pair["faults"])

    def evidence(self, elo: float) -> float:
        """Compute the log-likelihood ratio of a difference in strength, against none."""
        return likelihood_loss(self.scores, 0.5) - likelihood_loss(
            self.scores, 1 / (1 + math.exp(-elo / ELO))
        )

    @property
    def verdict(self) -> Verdict:
        """The sequential test's outcome: one player is stronger, they are close, or undecided."""
        first, second = self.evidence(self.margin), self.evidence(-self.margin)
        if max(first, second) >= ACCEPT:
            return Verdict.FIRST if first > second else Verdict.SECOND
        return Verdict.CLOSE if max(first, second) <= REJECT else Verdict.UNDECIDED

    @property
    def score(self) -> float:
        """The first player's mean score from 0 to 1, or 0.5 before any game."""
        return fmean(self.scores.elements()) if self.scores else 0.5

    @property
    def elo(self) -> float:
        """How much stronger the first player is. After only wins, that is infinite."""
        return elo_of(self.score)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for `elo`: the values that a likelihood ratio test does not reject."""

        def fits(mean: float) -> bool:
            """Tell whether the likelihood ratio test accepts this mean score, at the 95% level."""
            return 2 * likelihood_loss(self.scores, mean) < Z95**2

        return elo_of(boundary(fits, self.score, 0)), elo_of(boundary(fits, self.score, 1))


def elo_of(score: float) -> float:
    """Convert an expected score to a difference in Elo.

    >>> round(elo_of(0.75)), elo_of(1)
    (191, inf)
    """
    if min(score, 1 - score) < 1e-6:
        return math.copysign(math.inf, score - 0.5)
    return ELO * math.log(score / (1 - score))


def likelihood_loss(scores: Mapping[float, int], mean: float) -> float:
    """Compute how much log-likelihood the scores lose if their distribution must have this mean.

    The best such distribution divides each score's frequency by `1 + tilt * (score - mean)`.
    """

    def is_too_low(tilt: float) -> bool:
        """Tell whether `tilt` is below the Lagrange multiplier that gives the scores this mean."""
        return sum(n * (x - mean) / (1 + tilt * (x - mean)) for x, n in scores.items()) > 0

    tilt = boundary(is_too_low, -0.999999 / (1 - mean), 0.999999 / mean)
    return sum(n * math.log(1 + tilt * (x - mean)) for x, n in scores.items())


def boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Find by bisection where a test stops holding."""
    for _ in range(40):
        if abs(inside - outside) < 1e-9:
            break
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def duel(
    game: Game | FilePath,
    first: str,
    second: str,
    *,
    clocks: Clocks | None = None,
    margin: float = 50,
    opening: int = 2,
    max_pairs: int = 1000,
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
    results: FilePath | None = None,
) -> Iterator[Duel]:
    """Yield the duel after each pair, until it has a verdict. `opening` is a number of steps.

    A results file also resumes with another margin or another number of pairs.
    """
    if not (1 <= margin <= 1000 and 1 <= max_pairs <= MAX_PAIRS):
        raise InputError(f"a duel takes a margin of 1 to 1,000 Elo, and 1 to {MAX_PAIRS:,} pairs")
    game, clocks = as_game(game), clocks or Clocks.for_many()
    check_players([first, second], in_parallel=jobs > 1 or scheduler is not None)
    work = partial(play_pair, game.description.text, game.engine, clocks, (first, second), opening)
    seeds = Series(partial(seed_at, seed), MAX_PAIRS)
    so_far = Duel(margin)
    with closing(run_batch(work, seeds, jobs=jobs, scheduler=scheduler, results=results)) as pairs:
        while so_far.verdict == Verdict.UNDECIDED and so_far.scores.total() < max_pairs:
            yield (so_far := so_far.after(next(pairs)))


@stable_name("play_pair")
def play_pair(
    rules: str, engine: str, clocks: Clocks, players: Sequence[str], steps: int, seed: int
) -> dict[str, Any]:
    """Play both games. The players take the roles alternately; in a puzzle, a game each."""
    game = loaded(rules, engine)
    roles = game.description.seated_roles
    opening = random_opening(game, steps, random.Random(seed))
    goals, faults = [], 0
    for shift in 0, 1:
        seating = [players[(seat + shift) % 2] for seat in range(len(roles))]
        match = Match(game, seating, clocks=clocks, seed=seed, opening=opening)
        faults += len(match.run().faults)
        goals.append([game.payoff(match.position.state, role) for role in roles])
    one, other = goals
    sides = [(one[::2], one[1::2]), (other[1::2], other[::2])] if roles[1:] else [(one, other)]
    points = [(fmean(a) > fmean(b)) + (fmean(a) == fmean(b)) / 2 for a, b in sides]
    return {"seed": seed, "goals": goals, "points": points, "faults": faults}


def random_opening(game: Game, steps: int, rng: random.Random) -> list[JointMove]:
    """Draw joint moves after which the game goes on. If that is too rare, draw fewer."""
    for length in range(steps, 0, -1):
        for _ in range(OPENING_TRIES):
            *positions, last = walk(game, random_moves(rng), max_steps=length)
            if last.playable:
                return [position.moves or () for position in positions]
    return []
