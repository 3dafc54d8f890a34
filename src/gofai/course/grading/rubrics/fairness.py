"""The caves that a Wumpus agent is graded in: those where reasoning wins all, with no luck.

A seed must give an instructor the same caves in every release. So fairness is a property of the
cave, defined here in full, and owes nothing to how well gofai's own agent plays.
"""

import random
from functools import cache, partial
from typing import NamedTuple

from gofai.errors import InputError
from gofai.wumpus.cave import HOME, Cave, Square, distance
from gofai.wumpus.generate import PIT_CHANCE, random_cave
from gofai.wumpus.rules import rule_set

TRIES_PER_CAVE = 5000


class Reach(NamedTuple):
    """How far deduction gets."""

    wins: bool  # It has the gold, and has killed the wumpus.
    doubtful: set[Square]  # The squares next to visited ones that may hold a pit.


def seeded_caves(
    count: int, *, seed: int = 0, size: int = 4, rules: str = "course", needs_kill: bool = False
) -> list[Cave]:
    """Draw different fair caves. A larger count gives the same ones first."""
    rng, pit_chance = random.Random(seed), PIT_CHANCE * min(1, 4 / size)
    caves: list[Cave] = []
    draw = partial(random_cave, size, pit_chance=pit_chance, solvable=True, needs_kill=needs_kill)
    while len(caves) < count:
        drawn = (draw(seed=rng) for _ in range(TRIES_PER_CAVE))
        found = next((cave for cave in drawn if cave not in caves and is_fair(cave, rules)), None)
        if found is None:
            raise InputError(f"only {len(caves)} fair caves of that kind turned up: ask for fewer")
        caves.append(found)
    return caves


def is_fair(cave: Cave, rules: str) -> bool:
    """Tell whether deduction wins, whichever doubtful square gets a rock when it is stuck."""
    rocks = rule_set(rules).rocks

    @cache
    def must_win(tossed_at: frozenset[Square]) -> bool:
        wins, doubtful = deduce(cave, tossed_at)
        choices = doubtful - tossed_at if len(tossed_at) < rocks else set()
        return wins or (bool(choices) and all(must_win(tossed_at | {each}) for each in choices))

    return must_win(frozenset())


def deduce(cave: Cave, tossed_at: frozenset[Square]) -> Reach:
    """Visit every square that can be proven safe, given rocks tossed into these squares.

    The wumpus is shot once it has been smelled, and only one square fits the smells.
    """
    visited: set[Square] = set()
    frontier, solid, lairs = {HOME}, {HOME, *(tossed_at - cave.pits)}, set(cave.squares()) - {HOME}
    while safe := (frontier & solid) - lairs:
        here = safe.pop()
        near = set(cave.neighbours(here))
        visited.add(here)
        frontier = (frontier | near) - visited
        if not cave.is_breezy(here):
            solid |= near
        lairs = lairs & near if distance(here, cave.wumpus) == 1 else lairs - near
        if len(lairs) == 1 and lairs <= frontier:
            lairs = set()
    return Reach(cave.gold in visited and not lairs, frontier - solid)
