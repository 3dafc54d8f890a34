"""Expectimax over beliefs: the value of each option, once no safe square is left.

An option (`Venture`) is a shot, a tossed rock or a risky step. Its value is the mean, over the
percepts that may follow, of the best that can be done from there. The tree is cut off at a depth,
the horizon, and estimated there. With the walls hidden, there is a tree for each likely size.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from gofai.deadline import checkpoint
from gofai.wumpus.agent.belief import Belief
from gofai.wumpus.agent.regions import Region, beside, each, first, line, squares_in
from gofai.wumpus.cave import Facing

BEAM = 3  # Only so many options of each kind are evaluated: the likeliest to succeed.
EFFORT = 1000  # The horizon moves out until the tree's beliefs have this many frontier squares,
MAX_HORIZON = 12  # or until it is this many steps, shots and tosses away.
SPREAD = 0.7  # Past the horizon, each ring of squares is so much less likely to be reached.
WALK = 3  # The actions that one more square takes on average, with its share of the way home.
HOPELESS = 0.12  # Ventures that all lose this share of the gold are not looked at more deeply.
UNLIKELY = 0.02  # A size, or a ring of squares, with a lower chance is left out.


class Stakes(NamedTuple):
    """The points still to be won or lost. `death` is None for an agent that takes no risk."""

    gold: int
    kill: int
    death: int | None
    action: int = 0  # The costs of an action, and of the arrow.
    arrow: int = 0


class Kind(StrEnum):
    """The kinds of action that the agent weighs: shoot, toss a rock, or step into a square."""

    SHOT = "shot"
    TOSS = "toss"
    STEP = "step"


class Venture(NamedTuple):
    """A shot, a toss or a step, and its target."""

    kind: Kind
    target: Region  # One square, or those on a shot's line that may hold the wumpus.


def shots(belief: Belief) -> list[Venture]:
    """Return the shots from visited squares that cross the most squares the wumpus may be in."""
    positions = squares_in(belief.visited & beside(belief.frontier))
    targets = {line(square, facing) & belief.lairs for square in positions for facing in Facing}
    best = sorted(targets - {0}, key=lambda target: (-target.bit_count(), target))
    return [Venture(Kind.SHOT, target) for target in best[:BEAM]]


def tosses(belief: Belief) -> list[Venture]:
    """List the rock tosses into the doubtful frontier squares that are likeliest to have no pit."""
    suspects = each(belief.frontier & belief.maybe_pit & ~belief.pits)
    best = sorted(suspects, key=belief.solid_chance, reverse=True)
    return [Venture(Kind.TOSS, square) for square in best[:BEAM]]


def risky_steps(belief: Belief, prize: int, penalty: int) -> list[Venture]:
    """List the least risky steps whose expected prize outweighs their expected penalty."""
    best = sorted((belief.risk(square), square) for square in each(belief.frontier))[:BEAM]
    return [Venture(Kind.STEP, to) for risk, to in best if (1 - risk) * prize > risk * penalty]


def ventures(belief: Belief, stakes: Stakes) -> Iterator[Venture]:
    """Yield the rock tosses, shots and risky steps to evaluate. Steps come only with no tosses."""
    throws = tosses(belief) if belief.rocks else []
    yield from throws
    if belief.arrows and belief.lairs & belief.frontier:
        yield from shots(belief)
    if stakes.death is not None and not throws:
        yield from risky_steps(belief, stakes.gold + stakes.kill, stakes.death)


class Expectimax:
    """One tree of beliefs. Values are expected points, given that the gold has not turned up."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self.values: dict[tuple[Belief, int], float] = {}
        self.effort = 0
        self.was_cut = False

    def value(self, belief: Belief, horizon: int) -> float:
        """Return the expected points of the best option, `horizon` choices deep (choice node)."""
        if not belief.unvisited:
            return 0.0
        if not horizon:
            self.was_cut = True
            return self.estimate(belief)
        if (belief, horizon) not in self.values:
            self.effort += belief.frontier.bit_count()
            safe = belief.safe
            options = [Venture(Kind.STEP, first(safe))] if safe else ventures(belief, self.stakes)
            walk = WALK * self.stakes.action
            worths = [self.worth(belief, option, horizon) - walk for option in options]
            self.values[belief, horizon] = max([0.0, *worths])
        return self.values[belief, horizon]

    def estimate(self, belief: Belief) -> float:
        """Estimate the points from exploring safely, and from one shot into the next square."""
        each_square = self.stakes.gold / belief.unvisited.bit_count() - WALK * self.stakes.action
        gold = max(0.0, each_square) * safely_reachable(belief)
        if self.stakes.kill and belief.arrows and belief.lairs & belief.frontier:
            return gold + self.stakes.kill / belief.lairs.bit_count()
        return gold

    def worth(self, belief: Belief, venture: Venture, horizon: int) -> float:
        """Return the expected points of a shot, toss or risky step, and of what follows."""
        target = venture.target
        if not target & belief.cave:  # In a cave of this size, it is a wall.
            return 0.0
        if venture.kind is Kind.SHOT:
            hit = belief.wumpus_chance(target)
            points = hit * self.stakes.kill - self.stakes.arrow
            outcomes = [(hit, belief.shot(target, scream=True))]
            outcomes += [(1 - hit, belief.shot(target, scream=False))]
        elif venture.kind is Kind.TOSS:
            points, solid = 0, belief.solid_chance(target)
            outcomes = [(solid, belief.tossed(target, clink=True))]
            outcomes += [(1 - solid, belief.tossed(target, clink=False))]
        else:
            risk = belief.risk(target)
            glitter = 1 / belief.unvisited.bit_count() if self.stakes.gold else 0
            points = (1 - risk) * glitter * self.stakes.gold - risk * (self.stakes.death or 0)
            outcomes = [(p * (1 - glitter), after) for p, after in arrivals(belief, target)]
        return points + sum(p * self.value(after, horizon - 1) for p, after in outcomes if p)


def safely_reachable(belief: Belief) -> float:
    """Estimate how many new squares can be visited safely. None is proven safe past a pit."""
    reached = ring = belief.safe
    count, chance, breezy = 0.0, 1.0, beside(belief.pits)
    while ring and chance > UNLIKELY:
        count += chance * ring.bit_count()
        ring = beside(ring & ~breezy) & belief.unvisited & ~reached
        reached, chance = reached | ring, chance * SPREAD
    return count


def arrivals(belief: Belief, square: Region) -> Iterator[tuple[float, Belief]]:
    """Yield each belief that a survived step may lead to, with its probability."""
    near = beside(square)
    solid, calm = belief.solid_chance(square), belief.solid_chance(square | near)
    nasty, clean = belief.wumpus_chance(near), 1 - belief.wumpus_chance(square | near)
    for breeze, air in (False, calm), (True, solid - calm):
        for stench, smell in (False, clean), (True, nasty):
            if air and smell:
                yield air * smell, belief.entered(square, breeze=breeze, stench=stench)


def appraise(
    belief: Belief, stakes: Stakes, caves: Sequence[tuple[float, Belief]] = ()
) -> list[tuple[Venture, float]]:
    """Return each option with its expected points, averaged over the beliefs for each size."""
    options = tuple(ventures(belief, stakes))
    likely = [(chance, each) for chance, each in caves if chance > UNLIKELY] or [(1.0, belief)]
    chances = [chance for chance, _ in likely]
    table = [deepened(each, stakes, options, EFFORT // len(likely)) for _, each in likely]
    return [(option, fmean(row, chances)) for option, *row in zip(options, *table, strict=True)]


@lru_cache(maxsize=2**14)
def deepened(
    belief: Belief, stakes: Stakes, options: tuple[Venture, ...], effort: int
) -> list[float]:
    """Evaluate each option by iterative deepening. The effort is counted, never timed."""
    tree = Expectimax(stakes)
    for horizon in range(1, MAX_HORIZON + 1):
        checkpoint()
        tree.was_cut = False
        worths = [tree.worth(belief, option, horizon) for option in options]
        if tree.effort >= effort or not tree.was_cut or max(worths) < -HOPELESS * stakes.gold:
            break
    return worths
