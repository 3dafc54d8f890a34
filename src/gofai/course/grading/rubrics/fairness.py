"""Choosing fair caves to grade a Wumpus agent in: those that deduction alone wins in full.

A seed must give an instructor the same caves in every release. So fairness is a property of the
cave, defined here in full, and does not depend on how well gofai's own agent plays.
"""

import random
from functools import cache, partial
from typing import NamedTuple

from gofai.errors import InputError
from gofai.wumpus.cave import HOME, Cave, Square, distance
from gofai.wumpus.generate import PIT_CHANCE, random_cave
from gofai.wumpus.rules import rule_set

TRIES_PER_CAVE = 5000


class Deduction(NamedTuple):
    """The outcome of exploring a cave by deduction."""

    wins: bool  # It has the gold, and has killed the wumpus.
    possible_pits: set[Square]  # The squares next to visited ones that may hold a pit.


def seeded_caves(
    count: int, *, seed: int = 0, size: int = 4, rules: str = "course", needs_kill: bool = False
) -> list[Cave]:
    """Draw distinct caves that deduction can win. A larger count gives the same ones first."""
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
    """Tell whether deduction wins, whichever possible pit the agent tosses a rock at when stuck."""
    rocks = rule_set(rules).rocks

    @cache
    def must_win(tossed_at: frozenset[Square]) -> bool:
        """Tell whether deduction wins after these tosses, wherever the other rocks are tossed."""
        wins, possible_pits = deduce(cave, tossed_at)
        choices = possible_pits - tossed_at if len(tossed_at) < rocks else set()
        return wins or (bool(choices) and all(must_win(tossed_at | {each}) for each in choices))

    return must_win(frozenset())


def deduce(cave: Cave, tossed_at: frozenset[Square]) -> Deduction:
    """Visit every square that can be proven safe, given rocks tossed into these squares.

    The wumpus is shot once it has been smelled, and only one square fits the smells.
    """
    visited: set[Square] = set()
    frontier, pit_free = {HOME}, {HOME, *(tossed_at - cave.pits)}
    wumpus_at = set(cave.squares()) - {HOME}  # The squares where the wumpus may be.
    while safe := (frontier & pit_free) - wumpus_at:
        here = safe.pop()
        near = set(cave.neighbours(here))
        visited.add(here)
        frontier = (frontier | near) - visited
        if not cave.is_breezy(here):
            pit_free |= near
        wumpus_at = wumpus_at & near if distance(here, cave.wumpus) == 1 else wumpus_at - near
        if len(wumpus_at) == 1 and wumpus_at <= frontier:
            wumpus_at = set()
    return Deduction(cave.gold in visited and not wumpus_at, frontier - pit_free)
