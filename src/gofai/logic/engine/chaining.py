"""Forward chaining with truth maintenance: bring a store up to date after a change.

The invariant is that *each fact in the store was told, or has a support*: an instance of a rule
whose positive premises are older than the fact and whose negated ones are absent. So facts on a
cycle cannot support one another, and following supports always ends in told facts.

- When a support breaks, its conclusion is checked. With no other support it is removed, and its
  own consequences are checked in turn.
- Then the layers are updated from the lowest. A removed fact may be derived again from newer
  premises ("delete and rederive"), and rules fire only on what has changed ("semi-naive").
"""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.logic.engine.program import NO_SEED, NO_TRIGGERS, Layer, Program, Trigger, Triggers
from gofai.logic.engine.store import Store, by_relation
from gofai.logic.limits import MAX_FACTS, TermBudget, refuse
from gofai.logic.rules import Rule
from gofai.logic.terms import Atom, Signature, signature

Groups: TypeAlias = dict[Signature, list[Atom]]


def support(program: Program, store: Store, fact: Atom) -> tuple[Rule, tuple[Atom, ...]] | None:
    """Find a rule that concludes the fact from older ones, and its positive premises.

    For a fact that is not in the store, premises of any age will do.
    """
    relation = signature(fact)
    arrival = store.facts(relation).get(fact, store.clock + 1)
    for supporter, _ in program.supporters.get(relation, NO_TRIGGERS).matching([fact]):
        for premises in supporter.run(store, [fact]):
            if all(store.facts(signature(each))[each] < arrival for each in premises):
                return supporter.rule, premises
    return None


class Revision:
    """Applies one change of the told facts or the rules to a store, with its consequences."""

    def __init__(self, program: Program, store: Store, told: Container[Atom]) -> None:
        self.program, self.store, self.told = program, store, told
        self.flips: Groups = {}  # Each fact, once for each time it was added or removed.
        self.order: dict[Signature, int] = {}  # The order in which relations first changed.
        self.budget = TermBudget()

    def apply(
        self, before: Program, *, told: Iterable[Atom], retracted: Iterable[Atom] = ()
    ) -> None:
        """Update a store that was complete for the earlier rules and the earlier told facts."""
        to_check, new_rules = list(retracted), set()
        self.negates = before.whole.negates  # A new rule fires after what it negates is settled.
        if before is not self.program:
            new_rules = set(self.program.rules).difference(before.rules)
            if dropped := set(before.rules).difference(self.program.rules):
                for rule in filter(dropped.__contains__, before.rules):
                    to_check += Trigger(rule).run(self.store, [NO_SEED])
        self._remove_unsupported(to_check)
        for relation, facts in by_relation(told).items():
            self._add(relation, facts)
        self._propagate(new_rules)

    def changed(self) -> Iterator[Atom]:
        """Yield the facts that were added or removed, except those that are back as they were."""
        for facts in self.flips.values():
            yield from (fact for fact, times in Counter(facts).items() if times % 2)

    def _remove_unsupported(self, to_check: list[Atom]) -> None:
        """Remove those of these facts that have no support, and then their consequences."""
        while to_check:
            unsupported = by_relation(filter(self._is_unsupported, dict.fromkeys(to_check)))
            to_check = self._consequences(self.program.whole.uses, unsupported)
            for relation, facts in unsupported.items():
                self.store.remove(relation, facts)
                self._record_change(relation, facts)

    def _propagate(self, new_rules: set[Rule]) -> None:
        """Conclude everything that now follows, a layer at a time."""
        for layer in self.program.layers:
            fresh = [rule for rule in layer.rules if rule in new_rules] if new_rules else []
            concluded: Groups = {}
            for rule in fresh:
                new = self._fire(Trigger(rule), [NO_SEED])
                concluded.setdefault(signature(rule.head), []).extend(new)
            if len(fresh) == len(layer.rules):  # Each has just seen all the earlier changes.
                self._saturate(layer, concluded, list(filter(layer.uses.__contains__, concluded)))
                continue
            for relation in self._changed_among(layer.concludes, layer.negates):
                self._reconsider(layer, relation)
            self._saturate(layer, self.flips, self._changed_among(layer.uses))

    def _reconsider(self, layer: Layer, relation: Signature) -> None:
        """Derive a removed fact again if it still follows, or fire the rules that negate it."""
        if removed := self._removed(relation):
            if relation in layer.concludes:
                self._add(relation, [f for f in removed if support(self.program, self.store, f)])
            for trigger in layer.negates.get(relation, ()):
                self._fire(trigger, self._removed(relation))

    def _saturate(self, layer: Layer, changes: Groups, relations: list[Signature]) -> None:
        """Fire the rules on each new fact, and on each that they conclude, until none is left."""
        agenda: Groups = {}
        for relation in relations:
            present = self.store.facts(relation)
            agenda[relation] = list(filter(present.__contains__, changes[relation]))
        while agenda:
            relation = next(iter(agenda))
            for trigger, seeds in layer.uses[relation].matching(agenda.pop(relation)):
                new = self._fire(trigger, seeds)
                if new and trigger.concludes in layer.uses:
                    agenda.setdefault(trigger.concludes, []).extend(new)

    def _fire(self, trigger: Trigger, seeds: Collection[Atom]) -> Mapping[Atom, int]:
        """Apply a rule with one premise matched against the `seeds`, and add its conclusions."""
        checkpoint()
        conclusions = trigger.run(self.store, seeds)
        if trigger.builds_terms:
            conclusions = self.budget.checked(conclusions, trigger.rule)
        return self._add(trigger.concludes, conclusions, trigger.rule)

    def _add(
        self, relation: Signature, facts: Iterable[Atom], rule: Rule | None = None
    ) -> Mapping[Atom, int]:
        """Add the facts that are new, and recheck what was derived from their absence."""
        store = self.store
        known, now, room, new = store.facts(relation), store.clock + 1, MAX_FACTS - store.size, {}
        for fact in facts:
            if fact not in known:
                new[fact] = now
                if len(new) > room and rule:
                    refuse(rule, f"takes the knowledge base past its limit of {MAX_FACTS:,} facts")
        if new:
            negates = self.negates
            to_check = self._consequences(negates, {relation: new}) if relation in negates else []
            store.clock = now
            store.add(relation, new)
            self._record_change(relation, new)
            if to_check:
                self._remove_unsupported(to_check)
        return new

    def _consequences(
        self, triggers: Triggers, seeds: Mapping[Signature, Collection[Atom]]
    ) -> list[Atom]:
        """List what the triggers conclude from these facts."""
        found: dict[Atom, None] = {}
        for relation, facts in seeds.items():
            for trigger, some in triggers.get(relation, NO_TRIGGERS).matching(facts):
                found.update(dict.fromkeys(trigger.run(self.store, some)))
        return list(found)

    def _record_change(self, relation: Signature, facts: Iterable[Atom]) -> None:
        """Note that these facts of a relation were added or removed in this revision."""
        self.order.setdefault(relation, len(self.order))
        self.flips.setdefault(relation, []).extend(facts)

    def _changed_among(self, *groups: Mapping[Signature, object]) -> list[Signature]:
        """List the changed relations that are in these groups, without walking a large group."""
        found: set[Signature] = set()
        for group in groups:
            found |= self.flips.keys() & group.keys()
        return sorted(found, key=self.order.__getitem__)

    def _removed(self, relation: Signature) -> list[Atom]:
        """List the facts of a relation that this revision changed and that no longer hold."""
        present = self.store.facts(relation)
        return [fact for fact in self.flips[relation] if fact not in present]

    def _is_unsupported(self, fact: Atom) -> bool:
        """Tell whether a stored fact was not told, and no rule derives it from older facts."""
        derived = fact not in self.told and fact in self.store
        return derived and support(self.program, self.store, fact) is None
