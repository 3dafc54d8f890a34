"""The exact value of a matrix game, in which both sides choose at once."""

from collections.abc import Sequence
from fractions import Fraction


def solve_matrix(payoffs: Sequence[Sequence[Fraction]]) -> tuple[Fraction, list[Fraction]]:
    """What the side that picks a row can guarantee, and the probabilities of the rows that do.

    >>> value, mix = solve_matrix([[Fraction(100), Fraction(0)], [Fraction(0), Fraction(50)]])
    >>> print(value, *mix)
    100/3 1/3 2/3
    """
    rows, columns = len(payoffs), len(payoffs[0])
    floors = [min(row) for row in payoffs]
    if max(floors) == min(map(max, zip(*payoffs, strict=True))):  # A saddle point: no need to mix.
        best = floors.index(max(floors))
        return floors[best], [Fraction(i == best) for i in range(rows)]
    # With all payoffs positive, 1 / value is the most that sum(y) can be while payoffs @ y <= 1.
    shift = 1 - min(floors)
    tableau = [
        [*(cell + shift for cell in row), *(Fraction(i == j) for j in range(rows)), Fraction(1)]
        for i, row in enumerate(payoffs)
    ]
    tableau.append([Fraction(-1)] * columns + [Fraction(0)] * (rows + 1))
    simplex(tableau, basis=list(range(columns, columns + rows)))
    *prices, total = tableau[-1][columns:]
    return 1 / total - shift, [price / total for price in prices]


def simplex(tableau: list[list[Fraction]], basis: list[int]) -> None:
    """Pivot until the last row has no negative cost. Bland's rule keeps it from cycling."""
    while improving := [j for j, cost in enumerate(tableau[-1][:-1]) if cost < 0]:
        column = improving[0]
        limits = [(r[-1] / r[column], basis[i], i) for i, r in enumerate(tableau) if r[column] > 0]
        *_, leaving = min(limits)
        pivot = [cell / tableau[leaving][column] for cell in tableau[leaving]]
        for row in tableau:
            row[:] = [cell - row[column] * unit for cell, unit in zip(row, pivot, strict=True)]
        tableau[leaving], basis[leaving] = pivot, column
