"""Explaining why a query holds, or which premise it lacks, for knowledge bases and games."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gofai.logic import terms
from gofai.logic.engine.ordering import order
from gofai.logic.proofs import Justification, Proof, prove
from gofai.logic.rules import Compare, Literal, Not, Rule, substitute, variables_in
from gofai.logic.terms import Atom, Bindings, instantiate, unify, variables

# How much of a failure is explained: how many rules down, and how many rules in all.
MAX_DEPTH, MAX_ATTEMPTS = 3, 30
MAX_PARTIAL_MATCHES = 1000


class Explainer(ABC):
    """Builds explanations. A reasoner subclasses it, and supplies the four abstract methods."""

    attempts = 0

    @abstractmethod
    def matches(self, atom: Atom) -> Iterable[Bindings]:
        """Find the values of its variables with which an atom holds."""

    @abstractmethod
    def justifications(self, fact: Atom) -> Iterable[Justification]:
        """Yield reasons for a true fact. At least one must not depend on the fact itself."""

    @abstractmethod
    def rules_for(self, atom: Atom) -> Iterable[Rule]:
        """Return at least those rules whose heads unify with the atom."""

    @abstractmethod
    def show(self, thing: Literal | Rule) -> str:
        """Write a literal or rule in the reasoner's notation."""

    def explain(self, literal: Literal, trail: tuple[Atom, ...] = ()) -> Proof:
        """Prove a literal's first instance, or show what is missing for any to hold."""
        for bindings in self._extend({}, literal):
            return prove(substitute(literal, bindings), self.justifications, self.show)
        if isinstance(literal, Compare):
            return self._failure(literal, "fails by comparison")
        if isinstance(literal, Not):
            return self._failure(literal, "fails: the opposite holds", [self.explain(literal.atom)])
        goal = terms.renamed(literal, "? ")  # The same for each variant, and apart from any rule.
        candidates = [rule for rule in self.rules_for(goal) if unify(rule.head, goal) is not None]
        if not candidates:
            return self._failure(literal, "missing: it is not given, and no rule concludes it")
        if goal in trail or len(trail) >= MAX_DEPTH or self.attempts >= MAX_ATTEMPTS:
            return self._failure(literal, "missing")
        self.attempts += len(candidates)
        tried = [self._attempt(rule, literal, (*trail, goal)) for rule in candidates[:MAX_ATTEMPTS]]
        if len(candidates) == 1:
            return tried[0]
        return self._failure(literal, f"missing: none of its {len(candidates)} rules fits", tried)

    def explain_all(self, body: Sequence[Literal], trail: tuple[Atom, ...] = ()) -> list[Proof]:
        """Explain each literal of a conjunction, for values under which most of it holds."""
        partial: list[Bindings] = [{}]
        for literal in order(body)[0]:
            if isinstance(literal, tuple) or set(variables_in(literal)) <= partial[0].keys():
                extended = (more for each in partial for more in self._extend(each, literal))
                partial = list(islice(extended, MAX_PARTIAL_MATCHES)) or partial
        literals = [substitute(literal, partial[0]) for literal in body]
        # A negation or comparison says nothing while a missing atom leaves its variable open.
        judged = (
            each for each in literals if isinstance(each, tuple) or not any(variables_in(each))
        )
        return [self.explain(literal, trail) for literal in judged]

    def _attempt(self, rule: Rule, goal: Atom, trail: tuple[Atom, ...]) -> Proof:
        """Explain why one rule does not conclude a goal."""
        apart = terms.renaming_apart(variables_in(rule.head, *rule.body), variables(goal))
        head = instantiate(rule.head, apart)
        bindings = unify(head, goal) or {}
        head = instantiate(head, bindings)
        body = [substitute(substitute(literal, apart), bindings) for literal in rule.body]
        premises = self.explain_all(body, trail)
        reason = f"does not follow by {self.show(rule)}"
        return Proof(self.show(head), reason, tuple(premises), head, rule, holds=False)

    def _failure(self, literal: Literal, reason: str, premises: Iterable[Proof] = ()) -> Proof:
        """Make the proof node that says why a literal does not hold."""
        return Proof(self.show(literal), reason, tuple(premises), literal, holds=False)

    def _extend(self, bindings: Bindings, literal: Literal) -> Iterator[Bindings]:
        """Yield each extension of the bindings under which a literal holds."""
        match substitute(literal, bindings):
            case Compare(left, right, equal):
                yield from [bindings] if (left == right) == equal else []
            case Not(atom):
                yield from [] if any(True for _ in self.matches(atom)) else [bindings]
            case atom:
                yield from (bindings | more for more in self.matches(atom))
