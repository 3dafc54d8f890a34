"""Estimate, before grounding, the values that each variable might take."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import prod
from typing import TypeAlias

from gofai.games.dependencies import INPUTS, LINKS, dependents
from gofai.logic.rules import Literal, Rule, positives
from gofai.logic.terms import Atom, Signature, Term, is_variable, signature

Path: TypeAlias = tuple[object, ...]  # The way down into a term: each step is a name and a place.

MAX_PATHS, MAX_PATH_LENGTH = 200_000, 20


class UnboundedError(Exception):
    """Raised if terms might nest without end, so that their values cannot be listed."""


class Domains:
    """A superset of each argument's values, found by taking every argument by itself.

    A value is kept as the paths to its constants, each with the constant at its end.

    >>> facts = [Rule(("p", "a", "b")), Rule(("p", "b", "c"))]
    >>> Domains(facts).constants([("p", "?x", "?y"), ("p", "?y", "?z")])
    {'?x': ['a', 'b'], '?y': ['b'], '?z': ['b', 'c']}
    """

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.changing = dependents(rules, *INPUTS)
        self.definitions: dict[Signature, list[Rule]] = defaultdict(list)
        for rule in rules:
            self.definitions[signature(rule.head)].append(rule)
        self.table = cache(self._table)

    def constants(self, body: Sequence[Literal]) -> dict[str, list[str]]:
        """List the possible values of those variables of a body that can only be constants."""
        return {
            name: sorted(str(constant) for (constant,) in paths)
            for name, paths in possible_values(body, self._below).items()
            if all(len(path) == 1 for path in paths)
        }

    def size(self, relation: Signature) -> int:
        """Estimate how many atoms a relation has, as if its arguments were independent."""
        return prod(len(self._below[(relation, place),]) for place in range(relation[1]))

    def _table(self, relation: Signature) -> set[Atom]:
        """List the atoms of a static relation."""
        from gofai.games.description import Description
        from gofai.games.interpreter import Interpreter

        rules = self.definitions[relation]
        if not any(rule.body for rule in rules):
            return {rule.head for rule in rules}
        game = Interpreter(Description(tuple(self.rules)))
        return set(game.static_atoms(str(relation[0]), relation[1]))

    @cached_property
    def _below(self) -> dict[Path, set[Path]]:
        """Map each path into a relation's arguments to the paths that may continue it."""
        below: dict[Path, set[Path]] = defaultdict(set)
        rules, users = [*self.rules, *LINKS], defaultdict(list)
        for number, rule in enumerate(rules):
            for atom in positives(rule.body):
                users[signature(atom)].append(number)
        waiting, count = set(range(len(rules))), 0
        while waiting:
            due, waiting = sorted(waiting), set()
            for rule in map(rules.__getitem__, due):
                values, before = possible_values(rule.body, below), count
                for path, leaf in leaves(rule.head):
                    for rest in values.get(leaf, {(leaf,)}) - below[path]:
                        whole, count = path + rest, count + 1
                        if count > MAX_PATHS or len(whole) > MAX_PATH_LENGTH:
                            raise UnboundedError
                        for cut in range(1, len(whole)):
                            below[whole[:cut]].add(whole[cut:])
                if count > before:
                    waiting.update(users[signature(rule.head)])
        return below


def possible_values(body: Sequence[Literal], below: dict[Path, set[Path]]) -> dict[str, set[Path]]:
    """Intersect, for each variable, the values of the arguments in which it occurs."""
    values: dict[str, set[Path]] = {}
    for atom in positives(body):
        for path, leaf in leaves(atom):
            if is_variable(leaf):
                values[leaf] = values[leaf] & below[path] if leaf in values else below[path]
    return values


def leaves(term: Term, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Yield the constants and variables among the arguments, each with the way down to it."""
    if isinstance(term, str):
        yield path, term
    else:
        for place, part in enumerate(term[1:]):
            yield from leaves(part, (*path, (signature(term), place)))
