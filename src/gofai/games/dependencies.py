"""Find which relations of a game's rules depend on which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from gofai.logic.rules import Rule, body_atoms
from gofai.logic.terms import Atom, Signature, signature

T = TypeVar("T")

# The relations that an engine supplies to the rules, and those that it asks them for.
INPUTS = ("true", 1), ("does", 2)
OUTPUTS = ("init", 1), ("next", 1), ("legal", 2), ("goal", 2), ("terminal", 0), ("sees", 2)

# How outputs become the inputs of a later step. An analysis of all states adds these rules.
LINKS = (
    Rule(("true", "?f"), (("init", "?f"),)),
    Rule(("true", "?f"), (("next", "?f"),)),
    Rule(("does", "?r", "?m"), (("legal", "?r", "?m"),)),
)


def premises(rule: Rule) -> list[Atom]:
    """List the atoms of a rule's body, negated or not."""
    return body_atoms(rule.body)


def dependents(rules: Sequence[Rule], *sources: Signature) -> set[Signature]:
    """Find the relations that depend on any of the sources, and the sources themselves."""
    users = defaultdict(set)
    for rule in rules:
        for atom in premises(rule):
            users[signature(atom)].add(signature(rule.head))
    return reachable(users, sources)


def relevant(rules: Sequence[Rule]) -> list[Rule]:
    """Keep the rules that the outputs depend on. That usually drops `base` and `input`."""
    uses: dict[Signature, set[Signature]] = defaultdict(set)
    for rule in rules:
        uses[signature(rule.head)].update(map(signature, premises(rule)))
    needed = reachable(uses, OUTPUTS)
    return [rule for rule in rules if signature(rule.head) in needed]


def reachable(links: Mapping[T, set[T]], sources: Iterable[T]) -> set[T]:
    """Find the sources and all that a chain of links leads to from them."""
    found = set(sources)
    waiting = list(found)
    while waiting:
        waiting += (new := links.get(waiting.pop(), set()) - found)
        found |= new
    return found
