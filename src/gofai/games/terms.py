"""Print and sort a game's terms, and read its goal values."""

import re
from collections.abc import Iterable, Sequence

from gofai.logic.terms import Term

WORST, BEST = 0, 100  # The range of goals.
DIGITS = re.compile("([0-9]+)")


class Compound(tuple[Term, ...]):
    """A compound term that prints as KIF. It equals the plain tuple, and hashes like it.

    >>> move = Compound(("mark", "1", "1"))
    >>> str(move), move == ("mark", "1", "1")
    ('(mark 1 1)', True)
    """

    __slots__ = ()

    def __str__(self) -> str:
        return kif(self)


def kif(term: Term) -> str:
    """Write a term or an atom in KIF."""
    if isinstance(term, str):
        return term
    return kif(term[0]) if len(term) == 1 else f"({' '.join(map(kif, term))})"


def printable(term: Term) -> Term:
    """Copy a term so that it prints as KIF at every depth."""
    return term if isinstance(term, str) else Compound(map(printable, term))


def sort_key(term: Term) -> tuple[str, str]:
    """Return a key for alphabetical order, but with 9 before 10."""
    text = kif(term)
    return DIGITS.sub(lambda number: number[0].zfill(12), text), text


def score(value: Term) -> int | None:
    """Read the number that a goal value names, if it names one."""
    if isinstance(value, str) and value.isascii() and len(value) < 10:
        return int(value) if value.removeprefix("-").isdigit() else None
    return None


def counted_goal(values: Sequence[Term]) -> int:
    """Turn a role's goal values into a score from 0 to 100. It is 0 unless they are one integer.

    >>> [counted_goal(values) for values in (["70"], ["150"], ["62.5"], ["50", "100"], [])]
    [70, 100, 0, 0, 0]
    """
    number = score(values[0]) if len(values) == 1 else None
    return min(max(number or WORST, WORST), BEST)


def is_bad_goal(values: Sequence[Term]) -> bool:
    """Tell whether a role's goal values are anything but one whole number from 0 to 100."""
    return len(values) != 1 or score(values[0]) != counted_goal(values)


class Catalogue(dict[Term, tuple[tuple[str, str], Term]]):
    """A cache of each term's sort key and printable form."""

    def __missing__(self, term: Term) -> tuple[tuple[str, str], Term]:
        entry = self[term] = sort_key(term), printable(term)
        return entry

    def in_order(self, terms: Iterable[Term]) -> tuple[Term, ...]:
        """Sort terms alphabetically, with 9 before 10, and return their printable forms."""
        return tuple([term for _, term in sorted(map(self.__getitem__, terms))])
