"""Inline a costly relation in the one rule that uses it, so that the two are split as one.

The first rule has an instance for each two pieces on each square. The second never asks which the
attacker is, so once they are one rule, `splitting` can sum over the attackers by themselves.

    attacks(Attacker,Piece) :- covers(Attacker,X,Y), true(at(Piece,X,Y))
    threatened(Piece) :- attacks(Attacker,Piece), enemy(Attacker)
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod

from gofai.games.circuit.building.domains import Domains
from gofai.games.circuit.building.splitting import names, smallest_part
from gofai.games.dependencies import premises
from gofai.logic.rules import Rule, positives, substitute
from gofai.logic.terms import Atom, instantiate, signature, unify

MIN_ARITY, MIN_SIZE = 3, 100_000  # No keyword has so many arguments.


def inline_rules(rules: Sequence[Rule]) -> list[Rule]:
    """Inline each costly relation in the one rule that uses it, and keep its definition."""
    domains = Domains(rules)
    uses = Counter(signature(atom) for rule in rules for atom in premises(rule))

    def is_costly(rule: Rule) -> bool:
        """Tell whether a rule cannot be split, and no static relation ties its many variables."""
        ties = [atom for atom in positives(rule.body) if len(names(atom)) > 1]
        if len(ties) < 2 or any(signature(atom) not in domains.changing for atom in ties):
            return False
        sizes = (len(values) for values in domains.constants(rule.body).values())
        return not smallest_part(rule) and prod(sizes) >= MIN_SIZE

    def inlined(rule: Rule) -> list[Rule]:
        """Unfold a rule's first premise that is worth inlining, and return the resulting rules."""
        for atom in positives(rule.body):
            relation = signature(atom)
            if uses[relation] == 1 and relation[1] >= MIN_ARITY and names(atom) - names(rule.head):
                definitions = domains.definitions.get(relation, [])
                if rule not in definitions and any(map(is_costly, definitions)):
                    return list(resolvents(rule, atom, definitions))
        return [rule]

    return [made for rule in rules for made in inlined(rule)]


def resolvents(rule: Rule, atom: Atom, definitions: Sequence[Rule]) -> Iterator[Rule]:
    """Yield the rule with each body that concludes an atom in that atom's place."""
    rest = [literal for literal in rule.body if literal != atom]
    for definition in definitions:
        apart = {name: f"{name} inner" for name in names(*definition.body)}
        if (bindings := unify(instantiate(definition.head, apart), atom)) is not None:
            body = [*(substitute(literal, apart) for literal in definition.body), *rest]
            head = instantiate(rule.head, bindings)
            yield Rule(head, tuple(substitute(x, bindings) for x in body), definition.line)
