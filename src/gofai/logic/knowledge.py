"""The knowledge base: ASSERT, ASK, RETRACT and why."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from gofai.errors import InputError, warn
from gofai.logic import sentences as reader
from gofai.logic.engine.chaining import Revision, support
from gofai.logic.engine.program import Program, answer, compile_program
from gofai.logic.engine.store import Store
from gofai.logic.explain import Explainer
from gofai.logic.formats import AIMA_NOTE, check_format, format_of, has_bare_variables
from gofai.logic.limits import TermBudget
from gofai.logic.printing import show
from gofai.logic.proofs import Justification, Proof, cite
from gofai.logic.rules import Literal, Rule, canonical, positives, substitute
from gofai.logic.sentences import Conjunction, FactsAndRules, Query, Sentences, is_flat_fact
from gofai.logic.slips import Finding, Proofreader, warn_of
from gofai.logic.terms import Atom, Bindings, Signature, match, signature


@dataclass
class Change:
    """The facts that were added and removed, whether told or derived."""

    added: list[Atom] = field(default_factory=list)
    removed: list[Atom] = field(default_factory=list)


class KnowledgeBase:
    """Facts and rules, with everything that follows from them.

    >>> kb = KnowledgeBase("Calm(?x) & Adjacent(?x, ?y) => Solid(?y)")
    >>> kb.tell("Adjacent(Cell 11, Cell 12)")
    >>> kb.tell(("Calm", "Cell 11"))
    >>> kb.ask("Solid(?y)")
    [{'?y': 'Cell 12'}]

    Facts that are told in a row fire the rules together, at the next question. That is faster
    than one at a time, and the answers are the same. A question in text also warns of mistakes.

    `format` is one of `formats`; by default it is detected from the first text. `expected` has
    patterns for facts that will be told later, so that premises which need them get no warning.
    """

    def __init__(
        self, sentences: Sentences = "", *, format: str | None = None, expected: Iterable[Atom] = ()
    ) -> None:
        self.format = format and check_format(format)
        self._told: dict[Atom, str | None] = {}  # Each with the reason given, if any.
        self._program = compile_program(())
        self._store: Store | None = Store()  # None after a failure, until it is rebuilt.
        self._pending: list[Atom] = []  # Told, but not in the store yet.
        self._watchers: list[dict[Atom, None]] = []
        self._proofreader = Proofreader(tuple(expected))
        if sentences:
            self.tell(sentences, format=format)

    def tell(
        self, sentences: Sentences, *, because: str | None = None, format: str | None = None
    ) -> None:
        """ASSERT text, a fact as a tuple, a `Rule`, or a list of these. Proofs quote `because`.

        If any is refused, the knowledge base stays as it was.
        """
        facts, rules = (
            ((sentences,), ()) if is_flat_fact(sentences) else self._read(sentences, format)
        )
        program = self._program.extended(rules) if rules else self._program
        if rules or program.builds_terms:  # This may be refused, so it is done now.
            self._revise(program, told=facts, because=because)
            return
        for fact in facts:
            if fact not in self._told:
                self._told[fact] = because
                self._pending.append(fact)

    def retract(self, sentences: Sentences) -> bool:
        """RETRACT told sentences, and all that depended on them. Return False if none was told."""
        facts, rules = self._read(sentences, None)
        retracted = [fact for fact in dict.fromkeys(facts) if fact in self._told]
        program = self._program
        forms = set(map(canonical, rules))
        if dropped := forms and {rule for rule in program.rules if canonical(rule) in forms}:
            program = compile_program(rule for rule in program.rules if rule not in dropped)
        if retracted or dropped:
            self._revise(program, retracted=retracted)
            self._proofreader.forget(len(retracted))
        return bool(retracted or dropped)

    def ask(self, query: Query) -> list[Bindings]:
        """ASK for all values of the variables that make a conjunction hold.

        `[]` means that it does not follow, which is not to say that it is false.
        """
        asked = self.read_query(query)
        answers = answer(asked.literals, self._current())
        if isinstance(query, str):
            is_plain = answers and len(asked.literals) == 1 and type(asked.literals[0]) is tuple
            if not is_plain or self._proofreader.rules is not self._program.rules:
                self._warn(asked.literals, answered=bool(answers))
        return asked.as_asked(answers)

    def slips(
        self, query: Query | None = None, *, asked: Iterable[Signature] = (), in_rules: bool = True
    ) -> list[Finding]:
        """List the likely mistakes in a query and, with `in_rules`, in the rules.

        `ask` will not warn again of those in the rules. `asked` has the relations that will be
        asked for later.
        """
        literals = () if query is None else self.read_query(query).literals
        self._proofreader.rules = None if in_rules else self._proofreader.rules
        return self._proofreader.new_slips(self._program.rules, self._told, literals, asked)

    def read_query(self, query: Query) -> Conjunction:
        """Parse a query, in our notation or in that of the knowledge base's text."""
        return reader.read_query(query, self.format or "gofai")

    def why(self, query: Query) -> Proof:
        """Prove the first answer. With no answer, return a false Proof of what is missing."""
        literals = self.read_query(query).literals
        answers = self.ask(Conjunction(literals))
        if isinstance(query, str):
            self._warn(literals, answered=bool(answers))
        explainer = StoreExplainer(self._program, self._current(), self._told)
        if len(literals) == 1:
            return explainer.explain(literals[0])
        if answers:
            literals = tuple(substitute(literal, answers[0]) for literal in literals)
        text, parts = " & ".join(map(show, literals)), tuple(explainer.explain_all(literals))
        reason = "all parts hold" if answers else "the parts do not hold together"
        return Proof(text, reason, parts, holds=bool(answers))

    def __contains__(self, query: Query) -> bool:
        """Tell whether the query has an answer."""
        if is_flat_fact(query):
            return query in self._current()
        return bool(self.ask(query))

    def facts(self, name: str | None = None) -> list[Atom]:
        """List all facts that hold, told or derived, or those of one relation."""
        store = self._current()
        relations = [each for each in store.relations() if name is None or each[0] == name]
        return [fact for relation in relations for fact in store.facts(relation)]

    @property
    def told(self) -> list[Atom]:
        """The facts that were told and not retracted."""
        return list(self._told)

    @property
    def rules(self) -> list[Rule]:
        return list(self._program.rules)

    def copy(self) -> "KnowledgeBase":
        """Make an independent copy. It is cheap: nothing is derived or compiled again."""
        clone = KnowledgeBase(format=self.format, expected=self._proofreader.expected)
        clone._store, clone._told = self._current().copy(), dict(self._told)
        clone._program = self._program
        return clone

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        return self.rules, self._told, self.format, self._proofreader.expected

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        KnowledgeBase.__init__(self, **dict(zip(("format", "expected"), state[2:], strict=False)))
        self._program, self._told, self._store = compile_program(state[0]), state[1], None

    @contextmanager
    def watch(self) -> Iterator[Change]:
        """Yield a Change that holds, after the block, the facts added and removed in it."""
        self._current()
        change, net_change = Change(), dict[Atom, None]()
        self._watchers.append(net_change)
        try:
            yield change
            store = self._current()
        finally:
            self._watchers = [other for other in self._watchers if other is not net_change]
        for fact in net_change:
            (change.added if fact in store else change.removed).append(fact)

    def _warn(self, query: Sequence[Literal], *, answered: bool) -> None:
        """Warn of likely mistakes in a query, and of those in the rules not yet reported."""
        rules = self._program.rules
        warn_of(self._proofreader.new_slips(rules, self._told, query, answered=answered))

    def _read(self, sentences: Sentences, format: str | None) -> FactsAndRules:
        """Read sentences. A text's format is detected, or else is that of the first text."""
        if not isinstance(sentences, str):
            return reader.read_sentences(sentences, format)
        detected = format or format_of(sentences)
        usual = self.format if has_bare_variables(sentences, self.format or "") else None
        found = reader.read_sentences(sentences, detected or usual or "gofai")
        if detected == "aima" and detected not in (format, self.format):
            warn(AIMA_NOTE)
        if not self._told and not self._program.rules:
            self.format = self.format or detected
        return found

    def _current(self) -> Store:
        """Bring the store up to date with all that has been told, and return it."""
        store = self._store or self._rebuilt()
        if self._pending:
            self._store = None
            revision = Revision(self._program, store, self._told)
            try:
                revision.apply(self._program, told=self._pending)
            except InputError as error:
                error.cause += "; the facts told since the last question are withdrawn"
                while self._pending:
                    del self._told[self._pending.pop()]
                raise
            self._pending = []
            self._accept(revision)
        return store

    def _rebuilt(self) -> Store:
        """Derive everything again, after an interrupted revision has left the store half done."""
        pending = set(self._pending)
        revision = Revision(self._program, Store(), self._told)
        revision.budget = TermBudget(math.inf)  # These facts were all accepted once.
        revision.apply(compile_program(()), told=(f for f in self._told if f not in pending))
        self._store = revision.store
        return revision.store

    def _revise(
        self,
        program: Program,
        *,
        told: Iterable[Atom] = (),
        because: str | None = None,
        retracted: Sequence[Atom] = (),
    ) -> None:
        """Change the rules and the told facts at once, or not at all."""
        store, self._store = self._current(), None
        new = {fact: because for fact in told if fact not in self._told}
        old = {fact: self._told.pop(fact) for fact in retracted}
        self._told.update(new)
        revision = Revision(program, store, self._told)
        try:
            revision.apply(self._program, told=new, retracted=old)
        except BaseException:
            self._told = {fact: why for fact, why in self._told.items() if fact not in new} | old
            raise
        self._program = program
        self._accept(revision)

    def _accept(self, revision: Revision) -> None:
        """Keep a finished revision's store, and record its changes for each `watch` block."""
        self._store = revision.store
        for net_change in self._watchers:
            for fact in revision.changed():
                if fact in net_change:
                    del net_change[fact]
                else:
                    net_change[fact] = None


@dataclass
class StoreExplainer(Explainer):
    """Explains from a store that holds all that follows."""

    program: Program
    store: Store
    told: Mapping[Atom, str | None]

    def matches(self, atom: Atom) -> list[Bindings]:
        return answer((atom,), self.store)

    def justifications(self, fact: Atom) -> Iterator[Justification]:
        if fact in self.told:
            yield Justification(self.told[fact] or "told")
        elif found := support(self.program, self.store, fact):
            rule, premises = found
            bindings = match(tuple(positives(rule.body)), premises) or {}
            body = tuple(substitute(literal, bindings) for literal in rule.body)
            yield Justification(cite(rule, show), rule, body)

    def rules_for(self, atom: Atom) -> list[Rule]:
        return [supporter.rule for supporter in self.program.supporters.get(signature(atom), ())]

    def show(self, thing: Literal | Rule) -> str:
        return show(thing)
