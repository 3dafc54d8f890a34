"""Narrow relations with many arguments, by leaving out those that a rule ignores.

Here the second rule holds whatever square `S` is ignored, so it has an instance for every square:

    clear(X,Z,Y) :- beside(X,Y), clear(Y,Z,Y)
    clear(X,Y,S) :- beside(X,Y), square(S)

Such an argument is *free*: only a *guard*, a static test of it alone, speaks of it. The relation
becomes a union of *variants*, one for each way of leaving out free arguments. A rule that uses it
is copied for each variant, which may free an argument of that rule's own head in turn.

    clear1(X,Y) :- beside(X,Y)
    clear0(X,Z,Y) :- beside(X,Y), clear1(Y,Z), square(Y)
    clear0(X,Z,Y) :- beside(X,Y), clear0(Y,Z,Y)
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import prod
from typing import TypeAlias

from gofai.games.circuit.building.domains import Domains
from gofai.games.circuit.building.splitting import names
from gofai.logic.rules import Literal, Not, Rule, positives
from gofai.logic.terms import Atom, Signature, Term, instantiate, is_variable, signature, variables

Variant: TypeAlias = tuple[frozenset[Term], ...]  # The guards of each argument; none if it is kept.

MIN_ARITY = 3  # No keyword has so many arguments.
MIN_SIZE = 20_000
MAX_COPIES = 16


def narrow_rules(rules: Sequence[Rule]) -> list[Rule]:
    """Rewrite rules to use the variants of each wide relation. Their union defines it."""
    return Narrowing(rules).rules()


class Narrowing:
    """Rewrites relations that have many arguments as unions of variants that have fewer."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.given, self.domains = rules, Domains(rules)
        self.variants: dict[Signature, list[Variant]] = {}
        heads = [rule for rule in rules if len(rule.head) > MIN_ARITY]
        seeds = [rule.head for rule in heads if any(self.free(rule.head, rule.body)[0])]
        if any(self.is_wide(signature(head)) for head in seeds):
            self.find_variants()

    def is_wide(self, relation: Signature) -> bool:
        """Tell whether a relation has many arguments and many possible instances."""
        return relation[1] >= MIN_ARITY and self.domains.size(relation) >= MIN_SIZE

    def find_variants(self) -> None:
        """Find the sets of arguments that each relation can drop, until no rule gives a new one.

        Forget the relations that can drop none.
        """
        self.variants = {r: [] for r in self.domains.definitions if self.is_wide(r)}
        rules = [rule for rule in self.given if signature(rule.head) in self.variants]
        growing = True
        while growing:
            growing = False
            for rule in rules:
                known = self.variants[signature(rule.head)]
                for body in self.copies(rule.body):
                    if (variant := self.free(rule.head, body)[0]) not in known:
                        known.append(variant)
                        growing = True
        self.variants = {
            relation: known
            for relation, known in self.variants.items()
            if known != [(frozenset(),) * relation[1]]
        }

    def rules(self) -> list[Rule]:
        """List the rules rewritten to use variants, and those that define each wide relation."""
        made = []
        for rule in self.given:
            for body in self.copies(rule.body):
                head = rule.head
                if signature(head) in self.variants:
                    variant, body = self.free(head, body)
                    head = self.spelled_out(head, variant)[0]
                literals = chain.from_iterable(self.negations(x, rule.body) for x in body)
                made.append(Rule(head, tuple(literals), rule.line))
        for relation, variants in self.variants.items():
            whole = relation[0], *(f"?{place}" for place in range(relation[1]))
            line = self.domains.definitions[relation][0].line
            made += [Rule(whole, self.spelled_out(whole, variant), line) for variant in variants]
        return made

    def spelled_out(self, atom: Atom, variant: Variant) -> tuple[Atom, ...]:
        """Rewrite an atom as its narrower variant, plus guards on the dropped arguments."""
        number = self.variants[signature(atom)].index(variant)
        pairs = list(zip(atom[1:], variant, strict=True))
        name = f"variant {number} of {atom[0]} {len(variant)}"
        narrow = name, *(term for term, free in pairs if not free)
        return narrow, *((guard, term) for term, free in pairs for guard in sorted(free, key=str))

    def copies(self, body: Sequence[Literal]) -> list[list[Literal]]:
        """Copy a body for each choice of variants of its positive premises."""
        choices: list[Sequence[Sequence[Literal]]] = [
            [self.spelled_out(literal, variant) for variant in self.variants[signature(literal)]]
            if isinstance(literal, tuple) and signature(literal) in self.variants
            else [[literal]]
            for literal in body
        ]
        if prod(map(len, choices)) > MAX_COPIES:
            return [list(body)]
        return [list(dict.fromkeys(chain(*choice))) for choice in product(*choices)]

    def free(self, head: Atom, body: Sequence[Literal]) -> tuple[Variant, list[Literal]]:
        """Find the variant that a rule concludes, and its body without that variant's guards."""
        tests = {literal: self.as_guards(literal) for literal in body}
        occurrences: list[Term] = list(variables(head))
        loose = {term for term in head[1:] if occurrences.count(term) == 1}
        while True:
            kept = [x for x in body if not (tests[x] and names(x) <= loose)]
            if loose.isdisjoint(names(*kept)):
                break
            loose -= names(*kept)
        guards = [guard for literal in body if literal not in kept for guard in tests[literal]]
        return tuple(frozenset(g[0] for g in guards if g[1] == term) for term in head[1:]), kept

    def as_guards(self, literal: Literal) -> list[Atom]:
        """List the guards that a premise amounts to, as `square(X,Y)` may to `file(X), rank(Y)`."""
        if not isinstance(literal, tuple) or not all(map(is_variable, literal[1:])):
            return []
        rules = self.domains.definitions.get(signature(literal))
        if not rules or signature(literal) in self.domains.changing:
            return []
        if len(literal) == 2:
            return [literal]
        rule, *others = rules
        guards = [atom for atom in positives(rule.body) if len(atom) == 2 and is_variable(atom[1])]
        if others or len(guards) < len(rule.body) or names(*guards) != set(rule.head[1:]):
            return []
        renaming = dict(zip(map(str, rule.head[1:]), literal[1:], strict=True))
        is_plain = len(renaming) == len(literal) - 1
        return [instantiate(guard, renaming) for guard in guards] if is_plain else []

    def negations(self, literal: Literal, body: Sequence[Literal]) -> Iterator[Literal]:
        """Replace a negated wide atom by its negated variants if that is safe, or else keep it."""
        if isinstance(literal, Not) and signature(literal.atom) in self.variants:
            union = [
                self.spelled_out(literal.atom, v) for v in self.variants[signature(literal.atom)]
            ]
            values = self.domains.constants(body)
            if all(self.always_holds(guard, values) for _, *guards in union for guard in guards):
                yield from (Not(narrow) for narrow, *_ in union)
                return
        yield literal

    def always_holds(self, guard: Atom, values: dict[str, list[str]]) -> bool:
        """Tell whether a unary static atom is true for every possible value of its argument."""
        name, term = guard
        possible = values.get(str(term), [term])
        return all((name, value) in self.domains.table((name, 1)) for value in possible)
