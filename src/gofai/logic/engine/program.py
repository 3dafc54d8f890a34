"""Rules and queries compiled for forward chaining. A program is immutable, and can be shared."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice, repeat
from typing import TypeAlias

from gofai.errors import InputError
from gofai.logic.engine.joins import Compiled, Function, Join, Values, access
from gofai.logic.engine.ordering import order
from gofai.logic.engine.store import Store
from gofai.logic.limits import MAX_ANSWERS
from gofai.logic.rules import Literal, Not, Rule, builds_terms, negatives, positives, variables_in
from gofai.logic.sentences import is_flat_fact
from gofai.logic.strata import Heads, stratify
from gofai.logic.terms import Atom, Bindings, Signature, Term, is_ground, signature, variables

NO_SEED: Atom = ("",)
FEW_TRIGGERS = 16


@lru_cache(maxsize=2**14)
def compile_join(seed: Atom, body: tuple[Literal, ...], result: Values) -> Compiled:
    """Compile `join(store, seeds)`, which yields the result wherever a seed and the body hold."""
    function = Function("store", "seeds")
    join = Join(function)
    join.loop(("?", *seed[1:]), "seeds")
    join.finish(order(body, variables(seed))[0], result)
    return function.compile()


class Trigger:
    """A compiled rule that fires on new facts ("seeds") for one literal, or with none on all."""

    def __init__(self, rule: Rule, literal: Atom | Not | None = None) -> None:
        self.rule = rule
        self.literal = literal
        self.seed = literal.atom if isinstance(literal, Not) else literal or NO_SEED
        self.concludes = signature(rule.head)
        self.builds_terms = builds_terms(rule.head)

    @cached_property
    def run(self) -> Compiled:
        """The compiled join that derives the rule's head, given facts that match this literal."""
        rest = tuple(literal for literal in self.rule.body if literal != self.literal)
        return compile_join(self.seed, rest, self.rule.head)


class Supporter(Trigger):
    """A rule run backwards: given a fact, it yields the positive premises that conclude it."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule, rule.head)

    @cached_property
    def run(self) -> Compiled:
        """The compiled join that finds the positive premises from which the rule derives a fact."""
        return compile_join(self.rule.head, self.rule.body, tuple(positives(self.rule.body)))


class TriggerList(list[Trigger]):
    """The triggers of one relation. If they are many, they are indexed by a constant."""

    def matching(self, facts: Collection[Atom]) -> Iterable[tuple[Trigger, Collection[Atom]]]:
        """Find the triggers that these facts might fire, each with those that might fire it."""
        if len(self) <= FEW_TRIGGERS:
            return zip(self, repeat(facts))
        found = dict.fromkeys(self.by_constant.get(None, ()), facts)
        some: dict[Trigger, list[Atom]] = {}
        for fact in facts:
            for key in enumerate(fact):
                for trigger in self.by_constant.get(key, ()):
                    some.setdefault(trigger, []).append(fact)
        return (found | some).items()

    @cached_property
    def by_constant(self) -> dict[tuple[int, Term] | None, list[Trigger]]:
        """The triggers, indexed by the place and value of their first ground argument, if any."""
        index: dict[tuple[int, Term] | None, list[Trigger]] = {}
        for trigger in self:
            keys = (key for key in enumerate(trigger.seed) if key[0] and is_ground(key[1]))
            index.setdefault(next(keys, None), []).append(trigger)
        return index


NO_TRIGGERS = TriggerList()
Triggers: TypeAlias = dict[Signature, TriggerList]


@dataclass
class Layer:
    """Rules that can fire together, as none negates what another concludes."""

    rules: list[Rule] = field(default_factory=list)
    concludes: dict[Signature, None] = field(default_factory=dict)
    uses: Triggers = field(default_factory=dict)
    negates: Triggers = field(default_factory=dict)

    def add(self, rule: Rule) -> None:
        """Add a rule, and index it under the relation of each premise that can trigger it."""
        self.rules.append(rule)
        self.concludes[signature(rule.head)] = None
        for atom in positives(rule.body):
            self.uses.setdefault(signature(atom), TriggerList()).append(Trigger(rule, atom))
        for atom in negatives(rule.body):
            self.negates.setdefault(signature(atom), TriggerList()).append(Trigger(rule, Not(atom)))

    def copy(self) -> "Layer":
        return Layer(
            self.rules[:],
            dict(self.concludes),
            copy_triggers(self.uses),
            copy_triggers(self.negates),
        )


def copy_triggers(lists: Triggers) -> Triggers:
    return {relation: TriggerList(items) for relation, items in lists.items()}


class Program:
    """Rules in layers, which fire from the lowest, and indexed by the relation they conclude."""

    def __init__(self, rules: tuple[Rule, ...]) -> None:
        self.rules: dict[Rule, None] = {}
        self.layers: list[Layer] = []
        self.whole = Layer()
        self.supporters: Triggers = {}
        self.builds_terms = False
        found = dict(layer_numbers(rules))
        for rule in rules:
            self._add(rule, found[rule])

    def extended(self, rules: Iterable[Rule]) -> "Program":
        """Return the program with more rules. Where it can, it keeps the old layers."""
        new = [rule for rule in rules if rule not in self.rules]
        if not new:
            return self
        height = self._layer_for(new[0]) if len(new) == 1 else None
        if height is None:
            return compile_program(self.rules | dict.fromkeys(new))
        larger = Program(())
        larger.rules, larger.supporters = self.rules.copy(), copy_triggers(self.supporters)
        larger.layers, larger.whole = [layer.copy() for layer in self.layers], self.whole.copy()
        larger.builds_terms = self.builds_terms
        larger._add(new[0], height)
        return larger

    def _layer_for(self, rule: Rule) -> int | None:
        """Find a new rule's layer, or return None if all the rules must be stratified again."""
        uses, negates = ({*map(signature, atoms(rule.body))} for atoms in (positives, negatives))
        if not negates and not self.whole.negates:
            return 0
        readers = uses, negates, self.whole.uses, self.whole.negates
        if any(signature(rule.head) in relations for relations in readers):
            return None
        layers = list(enumerate(layer.concludes.keys() for layer in self.layers))
        above = [height + 1 for height, layer in layers if layer & negates]
        return max([0, *above, *(height for height, layer in layers if layer & uses)])

    def _add(self, rule: Rule, height: int) -> None:
        """Add a rule to the layer numbered `height`, and to the program's indexes."""
        self.rules[rule] = None
        self.layers += [Layer() for _ in range(len(self.layers), height + 1)]
        self.layers[height].add(rule)
        self.whole.add(rule)
        self.supporters.setdefault(signature(rule.head), TriggerList()).append(Supporter(rule))
        self.builds_terms |= builds_terms(rule.head)


def compile_program(rules: Iterable[Rule]) -> Program:
    """Compile rules for forward chaining. The same rules on the same lines give one object."""
    return program_of(tuple([(rule, rule.line) for rule in rules]))


@lru_cache(maxsize=16)
def program_of(placed: tuple[tuple[Rule, int | None], ...]) -> Program:
    """Compile rules, with a cache. Their line numbers are given only to be part of its key."""
    return Program(tuple(rule for rule, _ in placed))


def layer_numbers(rules: tuple[Rule, ...]) -> Iterator[tuple[Rule, int]]:
    """Yield each rule with its layer: the most negations on any chain of rules below it."""
    if not any(negatives(rule.body) for rule in rules):
        yield from ((rule, 0) for rule in rules)
        return
    heads = Heads(rules)
    found: dict[Rule, int] = {}

    def below(atoms: list[Atom]) -> list[int]:
        """List the layers of the rules that can conclude these atoms."""
        return [found.get(rules[place], 0) for atom in atoms for place in heads.concluding(atom)]

    for stratum in stratify(rules):
        body = [literal for rule in stratum.rules for literal in rule.body]
        height = max([0, *below(positives(body)), *(1 + n for n in below(negatives(body)))])
        for rule in stratum.rules:
            found[rule] = height
            yield rule, height


def answer(query: tuple[Literal, ...], store: Store) -> list[Bindings]:
    """Find a query's answers in a complete store. A conjunction is compiled like a rule's body."""
    first = query[0]
    if len(query) > 1 or not isinstance(first, tuple):
        names, join = compile_query(query)
        rows: Collection[Values] = list(islice(join(store, [NO_SEED]), MAX_ANSWERS + 1))
        if len(rows) > MAX_ANSWERS:
            raise InputError(f"the query has more answers than the limit of {MAX_ANSWERS:,}")
    elif is_flat_fact(first):
        return [{}] if first in store else []
    else:
        view, key, names = cached_access(first, ())
        if not names:
            return [{}] if first in store else []
        rows = store.index(view).get(key, ())
    return [dict(zip(names, row, strict=True)) for row in rows]


cached_access = lru_cache(maxsize=4096)(access)


@lru_cache(maxsize=1024)
def compile_query(query: tuple[Literal, ...]) -> tuple[tuple[str, ...], Compiled]:
    """Return a query's variables, and a compiled join that yields their values."""
    names = tuple(dict.fromkeys(variables_in(*query)))
    return names, compile_join(NO_SEED, query, names)
