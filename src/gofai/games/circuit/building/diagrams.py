"""Replace static relations that are too large to list by decision diagrams.

"These nine digits all differ" has millions of atoms. But read the digits one at a time, and all
that matters of the earlier ones is what is left to check. Each such remainder is a *node*, and
there are few. The rule that asks the question then becomes a chain of short ones:

    stage2(Row,Next) :- stage1(Row,Node), true(cell(Row,2,Digit)), edge2(Node,Digit,Next)
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product
from math import prod
from typing import TypeAlias

from gofai.games.circuit.building.domains import Domains
from gofai.games.circuit.building.splitting import names
from gofai.games.dependencies import premises
from gofai.logic.rules import Compare, Literal, Not, Rule, positives, substitute, variables_in
from gofai.logic.terms import Atom, Signature, signature

Cases: TypeAlias = frozenset[frozenset[Literal]]  # It holds if all the literals of some case do.
Node: TypeAlias = frozenset[tuple[Cases, bool]]  # What is left to check, and the outcome wanted.

MIN_ARITY, MIN_SIZE = 4, 100_000
MAX_CASES, MAX_EDGES = 1000, 200_000
FROM, TO = "? from", "? to"


class TooLargeError(Exception):
    """Raised if the diagram would be no smaller than the list of atoms."""


def unfold_rules(rules: Sequence[Rule]) -> list[Rule]:
    """Rewrite rules to do without the huge static relations, where they can."""
    diagrams, made = Diagrams(rules), []
    for number, rule in enumerate(rules):
        try:
            made += list(diagrams.stages(rule, number))
        except TooLargeError:
            made.append(rule)
    return made


class Diagrams:
    """The huge static relations of some rules, and the means to make diagrams of them."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.domains = Domains(rules)
        self.restricted = cache(self._restricted)
        self.huge: set[Signature] = set()
        formulas = {r: own for r, own in self.domains.definitions.items() if self.is_formula(r)}
        while (
            found := {r for r, own in formulas.items() if any(map(self.is_huge, own))} - self.huge
        ):
            self.huge |= found

    def is_formula(self, relation: Signature) -> bool:
        """Tell whether a relation is static, and its rules only test their arguments."""
        is_static = relation not in self.domains.changing
        return (
            is_static
            and relation[1] >= MIN_ARITY
            and all(
                len(names(rule.head)) == relation[1]
                and names(rule.head, *rule.body) == {*rule.head[1:]}
                for rule in self.domains.definitions[relation]
            )
        )

    def is_huge(self, rule: Rule) -> bool:
        """Tell whether a rule uses a huge relation, or has too many unrelated variables."""
        atoms = positives(rule.body)
        if any(signature(atom) in self.huge for atom in premises(rule)):
            return True
        loose = names(rule.head) - names(*(atom for atom in atoms if len(names(atom)) > 1))
        values = self.domains.constants(atoms) if len(loose) >= MIN_ARITY else {}
        return prod(len(values[name]) for name in loose if name in values) >= MIN_SIZE

    def stages(self, rule: Rule, number: int) -> Iterator[Rule]:
        """Rewrite a rule as a chain of rules that walk a decision diagram of its huge premises.

        Yield the diagram's edges as facts, and the rules of the stages. Each other premise joins as
        early as it can.
        """
        asked = dict.fromkeys(positives(rule.body), True) | {
            literal.atom: False for literal in rule.body if isinstance(literal, Not)
        }
        asked = {atom: wanted for atom, wanted in asked.items() if signature(atom) in self.huge}
        order = list(dict.fromkeys(variables_in(*asked)))
        if not order or signature(rule.head) in self.huge:
            yield rule
            return
        used = [atom if wanted else Not(atom) for atom, wanted in asked.items()]
        rest = [literal for literal in rule.body if literal not in used]
        values = self.domains.constants(rule.body)
        if not values.keys() >= set(order) or any(
            signature(a) in self.huge for a in positives(rest)
        ):
            raise TooLargeError
        nodes = {frozenset((self.cases(atom), wanted) for atom, wanted in asked.items()): "0"}
        stage: Atom = f"stage {number} 0", FROM
        yield Rule((stage[0], "0"))
        for level, name in enumerate(order, 1):
            edge = f"edge {number} {level}"
            edges, nodes = self.edges(nodes, name, values[name])
            yield from (Rule((edge, *arguments)) for arguments in edges)
            body: list[Literal] = [stage, (edge, FROM, name, TO)]
            body += [atom for atom in positives(rest) if names(atom).isdisjoint(order[level:])]
            body += [x for x in rest if x not in body and names(x) <= names(*body)]
            rest = [literal for literal in rest if literal not in body]
            carried = sorted(names(*body) & names(rule.head, *rest))
            yield Rule((f"stage {number} {level}", *carried, TO), tuple(body), rule.line)
            stage = f"stage {number} {level}", *carried, FROM
        yield Rule(rule.head, (stage, *rest), rule.line)

    def edges(
        self, nodes: dict[Node, str], name: str, values: Sequence[str]
    ) -> tuple[list[Atom], dict[Node, str]]:
        """Build a level of the diagram: return the edges for a variable, and the next nodes."""
        if len(nodes) * len(values) > MAX_EDGES:
            raise TooLargeError
        edges: list[Atom] = []
        following: dict[Node, str] = {}
        for node, value in product(nodes, values):
            after = frozenset((self.restricted(c, name, value), wanted) for c, wanted in node)
            if all(bool(cases) if wanted else frozenset() not in cases for cases, wanted in after):
                edges.append((nodes[node], value, following.setdefault(after, str(len(following)))))
        return edges, following

    def cases(self, atom: Atom, within: tuple[Signature, ...] = ()) -> Cases:
        """Unfold an atom into a disjunction of conjunctions over relations that are not huge."""
        relation = signature(atom)
        if relation in within:
            raise TooLargeError
        found: set[frozenset[Literal]] = set()
        for rule in self.domains.definitions[relation]:
            renaming = dict(zip(map(str, rule.head[1:]), atom[1:], strict=True))
            choices = [
                self.cases(x, (*within, relation))
                if isinstance(x, tuple) and signature(x) in self.huge
                else frozenset([frozenset([x])])
                for x in (substitute(literal, renaming) for literal in rule.body)
            ]
            if len(found) + prod(map(len, choices)) > MAX_CASES:
                raise TooLargeError
            found.update(frozenset(chain(*choice)) for choice in product(*choices))
        return frozenset(found)

    def _restricted(self, cases: Cases, name: str, value: str) -> Cases:
        """Simplify a disjunction of conjunctions, given the value of one variable."""
        left = set()
        for case in cases:
            literals = {substitute(literal, {name: value}) for literal in case}
            settled = {literal for literal in literals if not names(literal)}
            if all(map(self.holds, settled)):
                left.add(frozenset(literals - settled))
        return frozenset(left)

    def holds(self, literal: Literal) -> bool:
        """Evaluate a ground literal of a static relation."""
        if isinstance(literal, Compare):
            return (literal.left == literal.right) == literal.equal
        if isinstance(literal, Not):
            return not self.holds(literal.atom)
        if signature(literal) in self.huge:
            return any(all(map(self.holds, case)) for case in self.cases(literal))
        return literal in self.domains.table(signature(literal))
