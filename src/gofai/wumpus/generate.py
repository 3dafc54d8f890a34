"""Seeded random caves, drawn as the textbook draws them."""

import random
from dataclasses import replace
from itertools import product

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.seeding import seeded
from gofai.wumpus.cave import HOME, Cave, Size, Square, dimensions

PIT_CHANCE = 0.2
MAX_SQUARES_DRAWN = 3_000_000  # In all the caves tried for one request.
MAX_LAIRS_TRIED = 30
PATIENCE = 3000  # After so many squares are drawn, a wumpus on the gold is accepted.


def reachable(cave: Cave, *, wumpus_alive: bool) -> dict[Square, Square]:
    """Map each square in reach of home to the one before it on a shortest way."""
    checkpoint()
    came_from, queue = {HOME: HOME}, [HOME]
    for here in queue:
        for there in cave.neighbours(here):
            if there not in came_from and not cave.is_deadly(there, wumpus_alive=wumpus_alive):
                came_from[there] = here
                queue.append(there)
    return came_from


def is_solvable(cave: Cave) -> bool:
    """Tell whether the gold can be reached, if need be by shooting a wumpus in the way."""
    return cave.gold in reachable(cave, wumpus_alive=False)


def requires_kill(cave: Cave) -> bool:
    """Tell whether the gold can be had, but only once the wumpus is dead."""
    return is_solvable(cave) and cave.gold not in reachable(cave, wumpus_alive=True)


def with_wumpus_in_the_way(cave: Cave, rng: random.Random) -> Cave:
    """Move a solvable cave's wumpus to a square that every way to the gold must cross.

    If there is no other such square, it goes on the gold.
    """
    came_from = reachable(cave, wumpus_alive=False)
    way = [cave.gold]
    while came_from[way[-1]] != HOME:
        way.append(came_from[way[-1]])
    lairs = rng.sample(way[1:], min(len(way) - 1, MAX_LAIRS_TRIED))
    caves = (replace(cave, wumpus=lair) for lair in [*lairs, cave.gold])
    return next(filter(requires_kill, caves))


def random_cave(
    size: Size = 4,
    *,
    seed: int | random.Random | None = None,
    pit_chance: float = PIT_CHANCE,
    solvable: bool = False,
    needs_kill: bool = False,
) -> Cave:
    """Draw a cave in which any square but home may hold a pit, the wumpus and the gold.

    >>> requires_kill(random_cave((5, 3), seed=1, needs_kill=True))
    True
    """
    width, height = dimensions(size)
    if not 0 <= pit_chance <= 1:
        raise InputError("the chance of a pit must be between 0 and 1")
    rng = seed if isinstance(seed, random.Random) else seeded(seed)
    squares = list(product(range(1, width + 1), range(1, height + 1)))[1:]
    for tries in range(MAX_SQUARES_DRAWN // (len(squares) + 50)):
        checkpoint()
        pits = frozenset(square for square in squares if rng.random() < pit_chance)
        wumpus, gold = rng.choice(squares), rng.choice(squares)
        cave = Cave(width=width, height=height, pits=pits, wumpus=wumpus, gold=gold)
        if (solvable or needs_kill) and not is_solvable(cave):
            continue
        if not needs_kill:
            return cave
        cave = with_wumpus_in_the_way(cave, rng)
        if cave.wumpus != cave.gold or (tries + 1) * len(squares) > PATIENCE:
            return cave
    raise InputError("no solvable cave turned up: try a lower chance of a pit")
