"""The knowledge base: ASSERT, ASK, RETRACT and why."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from gofai.errors import InputError
from gofai.logic.chaining import Revision, support
from gofai.logic.explain import Explainer
from gofai.logic.notation import show
from gofai.logic.program import NO_SEED, Trigger, compile_program
from gofai.logic.proofs import Ground, Proof, cite
from gofai.logic.queries import answer
from gofai.logic.rules import Literal, Rule, positives, substitute
from gofai.logic.sentences import Query, Sentences, is_flat_fact, read_query, read_sentences
from gofai.logic.store import Store
from gofai.logic.terms import Atom, Bindings, match, signature


@dataclass
class Change:
    """The facts that came and went, told or derived."""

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
    than one at a time, and the answers are the same.
    """

    def __init__(self, sentences: Sentences = "") -> None:
        self._told: dict[Atom, str | None] = {}  # Each with the reason given, if any.
        self._rules: dict[Rule, Rule] = {}  # Equal rules may differ in their lines.
        self._program = compile_program(())
        self._store: Store | None = Store()  # None after a failure, until it is rebuilt.
        self._pending: list[Atom] = []  # Told, but not in the store yet.
        self._watchers: list[dict[Atom, None]] = []
        if sentences:
            self.tell(sentences)

    def tell(self, sentences: Sentences, *, because: str | None = None) -> None:
        """ASSERT sentences, a line each, or one fact as a tuple. Proofs quote `because`.

        If any is refused, the knowledge base stays as it was.
        """
        facts, rules = ((sentences,), ()) if is_flat_fact(sentences) else read_sentences(sentences)
        if rules or self._program.builds_terms:  # This may be refused, so it cannot wait.
            self._revise(self._rules | {rule: rule for rule in rules}, told=facts, because=because)
            return
        for fact in facts:
            if fact not in self._told:
                self._told[fact] = because
                self._pending.append(fact)

    def retract(self, sentences: Sentences) -> bool:
        """RETRACT told sentences, and what rested on them alone. False if none had been told."""
        facts, rules = read_sentences(sentences)
        untold = [fact for fact in dict.fromkeys(facts) if fact in self._told]
        dropped = self._rules.keys() & rules
        kept = {r: r for r in self._rules.values() if r not in dropped} if dropped else self._rules
        if untold or dropped:
            self._revise(kept, untold=untold)
        return bool(untold or dropped)

    def ask(self, query: Query) -> list[Bindings]:
        """ASK for all values of the variables that make a conjunction hold.

        `[]` means that it does not follow, which is not to say that it is false.
        """
        return answer(read_query(query), self._current())

    def why(self, query: Query) -> Proof:
        """The proof of the first answer. With no answer, a false Proof of what is missing."""
        literals, explainer = read_query(query), Explanations(self)
        if len(literals) == 1:
            return explainer.explain(literals[0])
        answers = self.ask(query)
        if answers:
            literals = tuple(substitute(literal, answers[0]) for literal in literals)
        text, parts = " & ".join(map(show, literals)), tuple(explainer.explain_all(literals))
        reason = "all parts hold" if answers else "the parts do not hold together"
        return Proof(text, reason, parts, holds=bool(answers))

    def __contains__(self, query: Query) -> bool:
        """Whether the query has an answer."""
        return query in self._current() if is_flat_fact(query) else bool(self.ask(query))

    def facts(self, name: str | None = None) -> list[Atom]:
        """All facts that hold, told or derived, or those of one relation."""
        store = self._current()
        relations = [each for each in store.relations() if name is None or each[0] == name]
        return [fact for relation in relations for fact in store.facts(relation)]

    @property
    def told(self) -> list[Atom]:
        """The facts that were told and not retracted."""
        return list(self._told)

    @property
    def rules(self) -> list[Rule]:
        return list(self._rules.values())

    def copy(self) -> "KnowledgeBase":
        """An independent knowledge base. It is cheap: nothing is derived or compiled again."""
        twin = KnowledgeBase()
        twin._store, twin._told = self._current().copy(), dict(self._told)
        twin._rules, twin._program = self._rules, self._program  # Never changed, only replaced.
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "KnowledgeBase":
        return self.copy()

    def __getstate__(self) -> tuple[list[Rule], dict[Atom, str | None]]:
        return self.rules, self._told

    def __setstate__(self, state: tuple[list[Rule], dict[Atom, str | None]]) -> None:
        KnowledgeBase.__init__(self)
        self._rules, self._told, self._store = {rule: rule for rule in state[0]}, state[1], None
        self._program = compile_program(tuple(self._rules))

    @contextmanager
    def watch(self) -> Iterator[Change]:
        """Yield a Change that holds, after the block, the facts that came and went in it."""
        self._current()
        change, flipped = Change(), dict[Atom, None]()
        self._watchers.append(flipped)
        try:
            yield change
            store = self._current()
        finally:
            self._watchers = [other for other in self._watchers if other is not flipped]
        for fact in flipped:
            (change.added if fact in store else change.removed).append(fact)

    def _current(self) -> Store:
        """The store, with everything that has been told and all that follows."""
        if self._store is None:
            revision = Revision(self._program, Store(), self._told)
            pending = set(self._pending)
            revision.assume(fact for fact in self._told if fact not in pending)
            revision.propagate(self._rules)
            self._store = revision.store
        store = self._store
        if self._pending:
            self._store = None
            revision = Revision(self._program, store, self._told)
            try:
                revision.assume(self._pending)
                revision.propagate()
            except InputError as error:
                error.cause += "; the facts told since the last question are withdrawn"
                for fact in self._pending:
                    del self._told[fact]
                self._pending = []
                raise
            self._pending = []
            self._accept(revision)
        return store

    def _revise(
        self,
        rules: dict[Rule, Rule],
        *,
        told: Iterable[Atom] = (),
        because: str | None = None,
        untold: Sequence[Atom] = (),
    ) -> None:
        """Change the rules and the told facts at once, or not at all."""
        same = rules.keys() == self._rules.keys()
        program = self._program if same else compile_program(tuple(rules))
        store, self._store = self._current(), None
        new = {fact: because for fact in told if fact not in self._told}
        old = {fact: self._told.pop(fact) for fact in untold}
        self._told.update(new)
        try:
            revision = Revision(program, store, self._told)
            dropped = [] if same else [rule for rule in self._rules if rule not in rules]
            revision.doubt([*old, *(f for r in dropped for f in Trigger(r).run(store, [NO_SEED]))])
            revision.assume(new)
            revision.propagate(() if same else rules.keys() - self._rules.keys())
        except BaseException:
            self._told = {f: reason for f, reason in self._told.items() if f not in new} | old
            raise
        self._rules, self._program = rules, program
        self._accept(revision)

    def _accept(self, revision: Revision) -> None:
        self._store = revision.store
        for flipped in self._watchers:
            for fact in revision.changed():
                if fact in flipped:
                    del flipped[fact]
                else:
                    flipped[fact] = None


class Explanations(Explainer):
    def __init__(self, kb: KnowledgeBase) -> None:
        self.store, self.program = kb._current(), kb._program
        self.told: Mapping[Atom, str | None] = kb._told
        self.rules = kb._rules

    def matches(self, atom: Atom) -> list[Bindings]:
        return answer((atom,), self.store)

    def grounds(self, fact: Atom) -> Iterator[Ground]:
        if fact in self.told:
            yield Ground(self.told[fact] or "told")
        elif found := support(self.program, self.store, fact):
            rule, premises = self.rules[found[0]], found[1]
            bindings = match(tuple(positives(rule.body)), premises) or {}
            yield Ground(cite(rule, show), rule, tuple(substitute(x, bindings) for x in rule.body))

    def rules_for(self, atom: Atom) -> list[Rule]:
        return [self.rules[each.rule] for each in self.program.supporters.get(signature(atom), ())]

    def show(self, thing: Literal | Rule) -> str:
        return show(thing)
