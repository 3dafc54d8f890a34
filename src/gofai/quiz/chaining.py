"""Which facts follow from a few rules, by forward chaining?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Table
from gofai.errors import listening
from gofai.logic import KnowledgeBase, Proof, Rule, forward_chain, show
from gofai.logic.rules import positives
from gofai.logic.terms import Atom
from gofai.quiz.question import Answers, Part, Question, out_of_range

PROPERTIES = "Big", "Heavy", "Red", "Round", "Soft"
THINGS = "A", "B", "C"


def random_rule(rng: Random) -> Rule:
    p, q, r = rng.sample(PROPERTIES, 3)
    return rng.choice(
        [
            Rule((r, "?x"), ((p, "?x"), (q, "?x"))),
            Rule((r, "?y"), ((p, "?x"), ("On", "?x", "?y"))),
            Rule((r, "?x"), (("On", "?x", "?y"), (p, "?y"))),
            Rule((r, "?x"), ((p, "?x"),)),
        ]
    )


def random_facts(rng: Random) -> tuple[Atom, ...]:
    top, middle, bottom = rng.sample(THINGS, 3)
    stacked = [("On", top, middle), ("On", middle, bottom)]
    return (*sorted(rng.sample([*product(PROPERTIES, THINGS)], 3)), *stacked)


@dataclass(frozen=True)
class ChainingQuestion(Question):
    rules: tuple[Rule, ...]
    facts: tuple[Atom, ...]

    topic = "logic"
    text = (
        "Run forward chaining on these rules and facts until nothing new follows. A name that "
        "begins with ? is a variable, & is and, and => is implies."
    )

    @cached_property
    def parts(self) -> list[Part]:  # type: ignore[override]
        options = self.new_facts(product(PROPERTIES, THINGS))
        return [Part("follows", "Which new facts follow?", "set", options)]

    @classmethod
    def random(cls, rng: Random) -> Self:
        return cls(tuple(random_rule(rng) for _ in range(4)), random_facts(rng))

    def variation(self, rng: Random) -> Self:
        at = rng.randrange(len(self.rules) + 1)
        if at == len(self.rules):
            return replace(self, facts=random_facts(rng))
        return replace(self, rules=(*self.rules[:at], random_rule(rng), *self.rules[at + 1 :]))

    @property
    def given_json(self) -> object:
        return {"rules": list(map(show, self.rules)), "facts": list(map(show, self.facts))}

    @property
    def listing(self) -> str:
        rules = (f"{number}. {show(rule)}" for number, rule in enumerate(self.rules, 1))
        return "\n".join([*rules, "", "   ".join(map(show, self.facts))])

    def new_facts(self, facts: Iterable[Atom]) -> list[str]:
        """Write, in sorted order, those of these facts that the question does not give."""
        return sorted(show(fact) for fact in facts if fact not in self.facts)

    def answer_with(self, rules: Sequence[Rule]) -> Answers:
        """Answer the question by forward chaining with these rules in place of its own."""
        return {"follows": self.new_facts(forward_chain(rules, self.facts))}

    def work_out(self) -> Answers:
        return self.answer_with(self.rules)

    def wrong_answers(self) -> Mapping[str, Answers]:
        once = set(self.facts)
        for rule in self.rules:
            once = forward_chain([rule], once)
        bodies = [(rule.head, positives(rule.body)) for rule in self.rules]
        either = [Rule(head, (atom,)) for head, body in bodies for atom in body if head[1] in atom]
        backward = [
            Rule(atom, (head,)) for head, body in bodies for atom in body if atom[1:] == head[1:]
        ]
        turned = [
            Rule(head, tuple((atom[0], *atom[:0:-1]) for atom in body)) for head, body in bodies
        ]
        return {
            "the rules are gone through only once": {"follows": self.new_facts(once)},
            "a rule fires when one of its premises holds, not all": self.answer_with(either),
            "a rule is also used from its conclusion to its premises": self.answer_with(
                [*self.rules, *backward]
            ),
            "On(?x, ?y) is matched the wrong way round": self.answer_with(turned),
        }

    def unsuitability(self) -> float:
        size = out_of_range(self.answer["follows"], 4, 5) + len(self.rules) - len(set(self.rules))
        return size + 4 if size else self.undetected(self.answer)

    @cached_property
    def knowledge(self) -> KnowledgeBase:
        """A knowledge base of the question's rules and facts."""
        return KnowledgeBase([*self.rules, *self.facts])

    def why(self, fact: str) -> Proof:
        """Prove a fact, without a warning about the rules that never fire, which are intended."""
        with listening(lambda _: None):
            return self.knowledge.why(fact)

    def working(self) -> list[Block]:
        def round_of(proof: Proof) -> int:
            """Return the round of forward chaining that derives a fact: its proof's height."""
            return 1 + max(map(round_of, proof.premises)) if proof.premises else 0

        proofs = sorted(map(self.why, self.answer["follows"]), key=round_of)
        rows = [
            (round_of(p), p.text, self.number(p), ", ".join(q.text for q in p.premises))
            for p in proofs
        ]
        return [Table(("Round", "New fact", "By rule", "From"), rows)]

    def number(self, proof: Proof) -> int:
        """Return the number, from 1, of the rule that a proof ends with."""
        return next(n for n, rule in enumerate(self.rules, 1) if rule == proof.rule)

    def explain(self, part: str, item: Any = None) -> str:
        if proof := self.why(item):
            premises = " and ".join(premise.text for premise in proof.premises)
            return f"{item} follows by rule {self.number(proof)}, from {premises}"
        numbers = [
            str(n) for n, rule in enumerate(self.rules, 1) if item.startswith(f"{rule.head[0]}(")
        ]
        why = f"the premises of rule {' and of rule '.join(numbers)} never all hold for it"
        return f"{item} does not follow: {why if numbers else 'no rule concludes it'}"
