"""Finding slips: likely mistakes, such as a misspelt name, that silently change an answer.

>>> from gofai.logic.notation import parse_sentences
>>> [slip] = find_slips(parse_sentences("Calm(a)\\nClam(?x) => Solid(?x)"))
>>> slip.line, slip.cause
(2, "nothing tells or concludes 'Clam(?x)': did you mean Calm?")
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import Any

from gofai.deadline import checkpoint
from gofai.errors import excerpt, warn
from gofai.logic.limits import TICKS
from gofai.logic.printing import show
from gofai.logic.rules import Literal, Rule, body_atoms, positives, variables_in
from gofai.logic.spelling import Spelling
from gofai.logic.terms import Atom, Signature, Term, constants_in, signature
from gofai.text import counted

MAX_WARNINGS = 20
LIKE_A_VARIABLE = re.compile(r"[^\W\d]\d?|[$@]\w+")


class Kind(StrEnum):
    """The kinds of likely mistake that a knowledge base warns of."""

    UNSUPPLIED = "unsupplied"  # A premise of a relation that nothing tells or concludes.
    ARITY = "arity"  # A name with another number of arguments than elsewhere.
    SPELLING = "spelling"  # A name that is one typing error from another.
    VARIABLE = "variable"  # `x` for `?x`.
    NEGATION = "negation"  # `not(A)` for `~A`.


@dataclass(frozen=True)
class Finding:
    """An error or a warning about rules, with its line or the moves of a game that show it."""

    kind: str
    cause: str
    line: int | None = None
    moves: tuple[tuple[Term, ...], ...] | None = None
    warning: bool = True  # If False, it is certainly an error.
    fatal: bool = False  # Whether it leaves the rules without a meaning.


def find_slips(
    rules: Sequence[Rule],
    *,
    given: Iterable[Atom] = (),
    asked: Iterable[Signature] = (),
    show: Callable[[Literal], str] = show,
) -> list[Finding]:
    """Find the likely mistakes in some rules and facts.

    `given` has patterns for the facts that come from outside, and `asked` the relations that are
    read from outside. `show` writes an atom in the author's notation.
    """
    vocabulary = Vocabulary(given, show)
    vocabulary.learn(rules)
    return list(vocabulary.slips(rules, list(asked)))


def warn_of(slips: Iterable[Finding]) -> None:
    """Issue a warning for each of the first `MAX_WARNINGS` likely mistakes."""
    for slip in islice(slips, MAX_WARNINGS):
        warn(slip.cause, line=slip.line)


class Vocabulary:
    """The relations and constants that occur in facts and in the heads of rules."""

    def __init__(self, given: Iterable[Atom] = (), show: Callable[[Literal], str] = show) -> None:
        self.show = show
        self.suppliers: dict[Term, dict[int, Rule]] = {}  # The first, for each name and arity.
        self.names, self.constants = Spelling(), Spelling()
        self.learn(map(Rule, given))

    def learn(self, rules: Iterable[Rule]) -> None:
        """Record the predicates, arities and constants that these rules' heads supply."""
        for rule in rules:
            if next(TICKS):
                checkpoint()
            name, arity = signature(rule.head)
            self.suppliers.setdefault(name, {}).setdefault(arity, rule)
            self.names.add(str(name))
            copied = set(constants_in(positives(rule.body))) if rule.body else ()
            for constant in constants_in([rule.head]):
                if constant not in copied:
                    self.constants.add(constant)

    def supplies(self, relation: Signature) -> bool:
        """Tell whether some fact or rule concludes this relation, with this arity."""
        return relation[1] in self.suppliers.get(relation[0], ())

    def slips(
        self, rules: Iterable[Rule], asked: Collection[Signature], query: Sequence[Literal] = ()
    ) -> Iterator[Finding]:
        """Yield likely typos: first in premises, then in facts and heads that nothing uses."""
        read, reported = dict.fromkeys([*asked, *map(signature, body_atoms(query))]), set()
        for rule in rules:
            read |= dict.fromkeys(map(signature, body_atoms(rule.body)))
            for slip in self.in_body(rule.body, rule.head):
                if slip not in reported:
                    reported.add(slip)
                    yield replace(slip, line=rule.line)
        yield from self.in_unread(read, asked)

    def in_body(self, body: Sequence[Literal], head: Atom = ("",)) -> Iterator[Finding]:
        """Yield the likely mistakes in a rule's body, or in a query."""
        for atom in body_atoms(body):
            if not self.supplies(signature(atom)):
                slip = self.unsupplied(atom)
                if atom in body or slip.kind is not Kind.UNSUPPLIED:  # ~Visited(?x), before any is.
                    yield slip
        atoms = [atom for atom in body_atoms(body) if not is_negation(atom)]
        names = {name[1:] for name in variables_in(*body)}
        leaves = Counter(constants_in([*atoms, head], functions=False))
        for constant in dict.fromkeys(constants_in(atoms)):
            if constant in self.constants:
                continue
            if meant := self.constants.meant(constant):
                cause = f"no fact mentions {excerpt(constant)}: did you mean {excerpt(meant)}?"
                yield Finding(Kind.SPELLING, cause)
            elif leaves[constant] and (bare := re.sub("^[$@]", "", constant)).isidentifier():
                is_repeated = leaves[constant] > 1 and not names
                if is_repeated or constant in names or LIKE_A_VARIABLE.fullmatch(constant):
                    cause = f"{excerpt(constant)} is a constant that no fact mentions"
                    yield Finding(Kind.VARIABLE, f"{cause}: for a variable, write ?{bare[:60]}")

    def unsupplied(self, atom: Atom) -> Finding:
        """Describe a premise that no fact or rule can match, with its likely cause."""
        cause = f"nothing tells or concludes {excerpt(self.show(atom))}"
        if is_negation(atom):
            return Finding(Kind.NEGATION, f'{cause}: write "not" as ~')
        if atom[0] in self.suppliers:
            return Finding(Kind.ARITY, f"{cause}: {self.usage(atom[0])}")
        if meant := self.names.meant(str(atom[0])):
            return Finding(Kind.SPELLING, f"{cause}: did you mean {meant}?")
        return Finding(Kind.UNSUPPLIED, f"{cause}, so it never holds")

    def usage(self, name: Term, arity: int | None = None) -> str:
        """Say how many arguments a relation takes, with an example."""
        arity = next(iter(self.suppliers[name])) if arity is None else arity
        example = excerpt(self.show(self.suppliers[name][arity].head))
        return f"{name} takes {counted(arity, 'argument')}, as in {example}"

    def in_unread(
        self, read: Collection[Signature], asked: Iterable[Signature]
    ) -> Iterator[Finding]:
        """Report each unused relation that differs from a used one by a typo or by arity."""
        arities = {str(name): arity for name, arity in read if self.supplies((name, arity))}
        meanings = {str(name): arity for name, arity in asked} | arities
        wanted = Spelling(meanings)
        for name, suppliers in self.suppliers.items():
            for arity, rule in suppliers.items():
                if (name, arity) in read:
                    continue
                cause = f"nothing reads {excerpt(self.show(rule.head))}"
                if name in arities:
                    usage = self.usage(name, arities[str(name)])
                    yield Finding(Kind.ARITY, f"{cause}: elsewhere {usage}", rule.line)
                elif (meant := wanted.meant(str(name), shortest=4)) and meanings[meant] == arity:
                    yield Finding(Kind.SPELLING, f"{cause}: did you mean {meant}?", rule.line)


class Proofreader:
    """Finds the mistakes in a growing knowledge base, reading each fact and rule only once."""

    def __init__(self, expected: tuple[Atom, ...]) -> None:
        self.expected = expected
        self.rules: Collection[Rule] | None = None  # The rules when they were last checked.
        self.deferred = set[
            Kind
        ]()  # The kinds of mistake in those rules that are not reported yet.
        self.count = 0  # How many of the told facts have been learned.

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.expected)

    def forget(self, facts: int) -> None:
        """Count this many fewer facts as read, after they are retracted."""
        self.count = max(0, self.count - facts)

    def new_slips(
        self,
        rules: Collection[Rule],
        told: dict[Atom, Any],
        query: Sequence[Literal],
        asked: Iterable[Signature] = (),
        *,
        answered: bool = False,
    ) -> list[Finding]:
        """Find the mistakes in the rules that are not reported yet, and then those in a query.

        A premise's facts may be told later, so their absence is reported only if not `answered`.
        """
        latest = list(islice(reversed(told), max(0, len(told) - self.count)))
        self.vocabulary.learn(map(Rule, reversed(latest)))
        self.count, kinds = len(told), set() if answered else self.deferred
        if rules is not self.rules:
            self.vocabulary.learn(rules)
            self.rules, self.deferred = rules, {Kind.UNSUPPLIED}
            kinds = set(Kind) - self.deferred if answered else set(Kind)
        self.deferred = self.deferred - kinds
        found = self.vocabulary.slips(rules, list(asked), query) if kinds else ()
        in_rules = (slip for slip in found if slip.kind in kinds)
        return [*islice(in_rules, MAX_WARNINGS), *self.vocabulary.in_body(query)]


def is_negation(atom: Atom) -> bool:
    """Tell whether an atom is `not(P)`: a negation that is written as a relation."""
    return len(atom) == 2 and str(atom[0]).lower() == "not"
