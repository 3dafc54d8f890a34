"""Exact weighted model counting, for what breezes say about pits.

A breeze is a clause: at least one of these squares holds a pit. Before any percept, each square
holds one independently, with the chance PIT_CHANCE.
"""

from functools import lru_cache
from typing import TypeAlias

from gofai.wumpus.agent.regions import Region, first
from gofai.wumpus.generate import PIT_CHANCE

Clauses: TypeAlias = frozenset[Region]


def given_solid(clauses: Clauses, squares: Region) -> Clauses:
    """Return what the clauses say once these squares are known to hold no pit."""
    return frozenset([clause & ~squares for clause in clauses])


def given_pit(clauses: Clauses, square: Region) -> Clauses:
    """Return the clauses that a pit in this square leaves unexplained."""
    return frozenset([clause for clause in clauses if not clause & square])


def linked(clauses: Clauses, squares: Region) -> Clauses:
    """Return the clauses that bear on these squares, directly or through one another."""
    found: set[Region] = set()
    while more := [clause for clause in clauses - found if clause & squares]:
        for clause in more:
            found.add(clause)
            squares |= clause
    return frozenset(found)


@lru_cache(maxsize=4096)
def weight(clauses: Clauses) -> float:
    """Return the chance, before any percept, that the pits fall so that every clause holds.

    >>> round(weight(frozenset({0b011, 0b110})), 3)  # 0.2 + 0.8 * 0.2 * 0.2
    0.232
    """
    if not clauses:
        return 1.0
    if 0 in clauses:
        return 0.0
    middle = first(sorted(clauses)[len(clauses) // 2])  # Branching here tends to halve a chain.
    near = linked(clauses, middle)
    if near != clauses:  # Parts that share no square are independent.
        return weight(near) * weight(clauses - near)
    if_pit, if_solid = weight(given_pit(clauses, middle)), weight(given_solid(clauses, middle))
    return PIT_CHANCE * if_pit + (1 - PIT_CHANCE) * if_solid


def chance_of_no_pit(squares: Region, clauses: Clauses) -> float:
    """Return the chance that none of these squares holds a pit, given that every clause holds."""
    prior = (1 - PIT_CHANCE) ** squares.bit_count()
    return prior * weight(given_solid(clauses, squares)) / weight(clauses)
