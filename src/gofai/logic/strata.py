"""Stratification: an order of the rules in which whatever is negated is settled first.

The graph is drawn between rules, not relation names: a premise depends only on the rules whose
heads unify with it. So `~Score(0) => Score(100)` is no cycle.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt
from gofai.logic.notation import parse_sentences
from gofai.logic.rules import Rule, body_atoms, negatives
from gofai.logic.terms import Atom, Signature, is_variable, renamed, signature, unify

Path: TypeAlias = tuple[object, ...]  # A relation's name and arity, then argument places.


@dataclass(frozen=True, slots=True)
class Stratum:
    """Rules that all depend on one another, or a single rule that is on no cycle."""

    rules: tuple[Rule, ...]
    recursive: bool


class Heads:
    """Finds the rules that could conclude an atom, as positions in a sequence of rules."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._heads = [rule.head for rule in rules]
        self._relations: dict[Signature, set[int]] = defaultdict(set)
        self._leaves: dict[tuple[Path, str], set[int]] = defaultdict(set)
        self._found: dict[Atom, tuple[int, ...]] = {}
        for position, head in enumerate(self._heads):
            self._relations[signature(head)].add(position)
            for path, leaf in leaves(head, signature(head)):
                self._leaves[path, "?" if is_variable(leaf) else leaf].add(position)

    def concluding(self, atom: Atom) -> tuple[int, ...]:
        """Return the positions of the rules whose heads unify with an atom."""
        checkpoint()  # All planning calls this, and with thousands of rules it is slow.
        if signature(atom) not in self._relations:
            return ()
        atom = renamed(atom, "? ")  # The space keeps its variables apart from those of a rule.
        if atom not in self._found:
            fitting = (n for n in self._candidates(atom) if unify(atom, self._heads[n]) is not None)
            self._found[atom] = tuple(sorted(fitting))
        return self._found[atom]

    def _candidates(self, atom: Atom) -> set[int]:
        """Select the heads that agree with each constant of the atom, or have a variable there."""
        found = self._relations[signature(atom)]
        for path, leaf in leaves(atom, signature(atom)):
            if len(found) > 1 and not is_variable(leaf):
                keys = [(path, leaf), *((path[:n], "?") for n in range(3, len(path) + 1))]
                found = set().union(*(found & self._leaves[k] for k in keys if k in self._leaves))
        return found


def leaves(term: Atom, path: Path) -> Iterator[tuple[Path, str]]:
    """Yield the constants and variables among the arguments, each with its path."""
    for place, part in enumerate(term[1:]):
        if isinstance(part, tuple):
            yield from leaves(part, (*path, place))
        else:
            yield (*path, place), part


def stratify(rules: Iterable[Rule] | str) -> list[Stratum]:
    """Group the rules so that each group depends only on itself and on earlier ones.

    Facts come first, a stratum each. A cycle through a negation is refused.
    """
    rules = parse_sentences(rules) if isinstance(rules, str) else list(rules)
    strata = [Stratum((rule,), recursive=False) for rule in rules if not rule.body]
    rules = [rule for rule in rules if rule.body]
    heads = Heads(rules)

    def sources(atoms: list[Atom]) -> list[int]:
        """List the positions of the rules that can conclude these atoms."""
        return [position for atom in atoms for position in heads.concluding(atom)]

    graph = [sources(body_atoms(rule.body)) for rule in rules]
    for component in components(graph):
        members = set(component)
        group = tuple(rules[position] for position in component)
        for rule in group:
            for atom in negatives(rule.body):
                if members.intersection(heads.concluding(atom)):
                    raise unstratified(rule, atom)
        strata.append(Stratum(group, recursive=not members.isdisjoint(graph[component[0]])))
    return strata


def unstratified(rule: Rule, negated: Atom) -> InputError:
    """Make the error for a rule that depends on its own negation."""
    head, premise = excerpt(rule.head[0]), excerpt(negated[0])
    cause = "its own negation"
    if head != premise:
        cause = f"the negation of {premise}, which depends on {head} in turn"
    return InputError(f"the rules are not stratified: {head} depends on {cause}", line=rule.line)


def components(graph: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Yield the strongly connected components, each after all that it leads to.

    This is Tarjan's algorithm, with a stack of its own since chains may be very long.

    >>> list(components([[1], [2], [1, 3], []]))
    [[3], [1, 2], [0]]
    """
    finished = len(graph)  # Higher than any place on the trail.
    lowest: dict[int, int] = {}  # The earliest place on the trail that a node is known to reach.
    trail: list[int] = []  # The nodes that have been met but are in no component yet.
    path: list[tuple[int, int, Iterator[int]]] = []

    def enter(node: int) -> None:
        """Start the depth-first visit of a node, by pushing it on both stacks."""
        lowest[node] = len(trail)
        path.append((node, len(trail), iter(graph[node])))
        trail.append(node)

    for root in range(len(graph)):
        if root not in lowest:
            enter(root)
        while path:
            node, place, successors = path[-1]
            unseen = next((other for other in successors if other not in lowest), None)
            if unseen is not None:
                enter(unseen)
                continue
            path.pop()
            lowest[node] = min([place, *(lowest[other] for other in graph[node])])
            if lowest[node] == place:
                component, trail[place:] = trail[place:], []
                lowest.update(dict.fromkeys(component, finished))
                yield sorted(component)
