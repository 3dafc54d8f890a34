"""Ground facts, with an index for each way in which rules look them up."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from gofai.logic.engine.joins import Compiled, Function, Join, Values, View
from gofai.logic.terms import Atom, Signature, signature

# Dictionaries serve as sets throughout: they keep their order, so that answers are repeatable.
Index: TypeAlias = dict[Values, dict[Values, None]]
NOTHING: Mapping[Atom, int] = {}


@lru_cache(maxsize=2**16)
def scanner(view: View) -> Compiled:
    """Make a function that yields the inputs and outputs of those facts that fit a view."""
    function = Function("facts")
    join = Join(function)
    join.loop(("?relation", *view.pattern[1:]), "facts")
    join.finish([], (view.inputs, view.outputs))
    return function.compile()


def add_to_index(index: Index, view: View, facts: Iterable[Atom]) -> Index:
    for key, values in scanner(view)(facts):
        if key in index:
            index[key][values] = None
        else:
            index[key] = {values: None}
    return index


class Store:
    """Facts by relation, each with the time at which it arrived."""

    def __init__(self, facts: Iterable[Atom] = ()) -> None:
        self.clock = 0
        self.size = 0
        self._facts: dict[Signature, dict[Atom, int]] = {}
        self._indexes: dict[Signature, dict[View, Index]] = {}
        self._owned: set[Signature] = set()  # The other relations may be shared with a copy.
        for relation, group in by_relation(facts).items():
            self.add(relation, dict.fromkeys(group, 0))

    def __contains__(self, fact: Atom) -> bool:
        return fact in self._facts.get((fact[0], len(fact) - 1), NOTHING)

    def relations(self) -> Iterator[Signature]:
        return iter(self._facts)

    def facts(self, relation: Signature) -> Mapping[Atom, int]:
        """Return the stored facts of one relation, as the keys of a mapping."""
        return self._facts.get(relation, NOTHING)

    def index(self, view: View) -> Index:
        """Map each input of a view to its outputs. It is built once, then kept up to date."""
        indexes = self._indexes.get(view.relation)
        if indexes is None:
            return {}
        if view not in indexes:
            indexes[view] = add_to_index({}, view, self._facts[view.relation])
        return indexes[view]

    def add(self, relation: Signature, facts: Mapping[Atom, int]) -> None:
        """Add facts that are not here yet."""
        if relation not in self._owned:
            self._unshare(relation)
        self._facts[relation].update(facts)
        self.size += len(facts)
        for view, index in self._indexes[relation].items():
            add_to_index(index, view, facts)

    def remove(self, relation: Signature, facts: list[Atom]) -> None:
        """Remove facts that are here."""
        if relation not in self._owned:
            self._unshare(relation)
        for fact in facts:
            del self._facts[relation][fact]
        self.size -= len(facts)
        for view, index in self._indexes[relation].items():
            for key, values in scanner(view)(facts):
                del index[key][values]
                if not index[key]:
                    del index[key]

    def copy(self) -> "Store":
        """Copy the store. The two share each relation until one of them changes it."""
        clone = Store()
        clone.clock, clone.size = self.clock, self.size
        clone._facts, clone._indexes = dict(self._facts), dict(self._indexes)
        self._owned = set()
        return clone

    def _unshare(self, relation: Signature) -> None:
        """Take a private copy of a relation's facts before changing them (copy on write)."""
        self._facts[relation] = dict(self.facts(relation))
        self._indexes[relation] = {}
        self._owned.add(relation)


def by_relation(facts: Iterable[Atom]) -> dict[Signature, list[Atom]]:
    groups: dict[Signature, list[Atom]] = {}
    for fact in facts:
        groups.setdefault(signature(fact), []).append(fact)
    return groups
