"""Terms, and the three basic operations on them: MATCH, INSTANTIATE and UNIFY.

Terms are plain data. A constant is a string, a variable is a string that starts with `?`, and a
compound is a tuple with its name first. An atom is always a tuple, even with no arguments.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeAlias, overload

Term: TypeAlias = str | tuple["Term", ...]
Atom: TypeAlias = tuple[Term, ...]
Bindings: TypeAlias = dict[str, Term]
Signature: TypeAlias = tuple[Term, int]


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("?")


def variables(term: Term) -> Iterator[str]:
    """Yield each occurrence of a variable, from left to right."""
    if isinstance(term, tuple):
        for part in term:
            yield from variables(part)
    elif is_variable(term):
        yield term


def symbols(term: Term) -> list[str]:
    """List each occurrence of a constant, function or relation, from left to right."""
    if isinstance(term, tuple):
        return [name for part in term for name in symbols(part)]
    return [] if is_variable(term) else [term]


def subterms(atom: Atom) -> Iterator[Term]:
    """Yield the arguments of an atom, at every depth."""
    for term in atom[1:]:
        yield term
        if isinstance(term, tuple):
            yield from subterms(term)


def constants_in(atoms: Iterable[Atom], *, functions: bool = True) -> Iterator[str]:
    """Yield the constants among the arguments and, unless told not to, the names of functions."""
    for term in chain.from_iterable(map(subterms, atoms)):
        if not is_variable(term) and (functions or isinstance(term, str)):
            yield str(term if isinstance(term, str) else term[0])


def size(term: Term) -> int:
    """Count the symbols and variables in a term."""
    return 1 if isinstance(term, str) else sum(map(size, term))


def is_ground(term: Term) -> bool:
    return not any(variables(term))


def match(pattern: Term, fact: Term, bindings: Mapping[str, Term] | None = None) -> Bindings | None:
    """Extend the bindings so that the pattern becomes the fact. Return None if none can.

    >>> match(("Adjacent", "?x", "?y"), ("Adjacent", "Cell 11", "Cell 12"))
    {'?x': 'Cell 11', '?y': 'Cell 12'}
    """
    found = dict(bindings or {})

    def fits(pattern: Term, fact: Term) -> bool:
        """Tell whether the pattern matches the fact, adding new bindings to `found`."""
        if isinstance(pattern, str):
            return (found.setdefault(pattern, fact) if is_variable(pattern) else pattern) == fact
        same_shape = isinstance(fact, tuple) and len(fact) == len(pattern)
        return same_shape and all(map(fits, pattern, fact))

    return found if fits(pattern, fact) else None


@overload
def instantiate(pattern: Atom, bindings: Mapping[str, Term]) -> Atom: ...
@overload
def instantiate(pattern: Term, bindings: Mapping[str, Term]) -> Term: ...
def instantiate(pattern: Term, bindings: Mapping[str, Term]) -> Term:
    """Replace each bound variable of the pattern with its value.

    >>> instantiate(("Solid", "?y"), {"?y": "Cell 12"})
    ('Solid', 'Cell 12')
    """
    if isinstance(pattern, str):
        return bindings.get(pattern, pattern)
    return tuple(instantiate(part, bindings) for part in pattern)


def unify(left: Term, right: Term, bindings: Mapping[str, Term] | None = None) -> Bindings | None:
    """Find the most general bindings that make two terms the same, or return None.

    The result is fully resolved: no value holds a variable that is itself bound.

    >>> unify(("Knows", "?x", ("Mother", "?x")), ("Knows", "John", "?y"))
    {'?x': 'John', '?y': ('Mother', 'John')}
    >>> print(unify("?x", ("Mother", "?x")))
    None
    """
    found: Bindings = {}
    pairs: list[tuple[Term, Term]] = [(left, right), *(bindings or {}).items()]
    while pairs:
        one, other = (instantiate(term, found) for term in pairs.pop())
        if one == other:
            continue
        if is_variable(other) and not is_variable(one):
            one, other = other, one
        if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
            pairs += reversed(list(zip(one, other, strict=True)))
        elif isinstance(one, str) and is_variable(one) and one not in variables(other):
            found = {name: instantiate(value, {one: other}) for name, value in found.items()}
            found[one] = other
        else:
            return None
    return found


def renamed(atom: Atom, prefix: str) -> Atom:
    """Number an atom's variables in order, after a prefix that keeps them apart from others.

    >>> renamed(("Between", "?y", "?x", "?y"), "?v")
    ('Between', '?v0', '?v1', '?v0')
    """
    names = dict.fromkeys(variables(atom))
    return instantiate(atom, {name: f"{prefix}{n}" for n, name in enumerate(names)})


def renaming_apart(names: Iterable[str], others: Iterable[str]) -> Bindings:
    """Make a renaming that adds primes to each of `names` that is also among `others`."""
    mine, theirs = set(names), set(others)
    taken, new_names = mine | theirs, Bindings()
    for name in sorted(mine & theirs):
        primed = name
        while primed in taken:
            primed += "'"
        taken.add(primed)
        new_names[name] = primed
    return new_names


def signature(atom: Atom) -> Signature:
    """Return an atom's name and number of arguments, which together identify its relation."""
    return atom[0], len(atom) - 1


def nests_deeper(term: Term, limit: int) -> bool:
    """Tell whether a term nests more than `limit` deep. Safe on a term of any depth."""
    level = [term] if isinstance(term, tuple) else []
    for _ in range(limit):
        if not level:
            break
        inner = {id(part): part for whole in level for part in whole if isinstance(part, tuple)}
        level = list(inner.values())
    return bool(level)
