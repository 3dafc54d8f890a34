"""Which literals follow from a few clauses, by resolution?"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any, Self, TypeAlias

from gofai.drawing.documents import Block, Paragraph, Table
from gofai.logic import Entailment, Theory
from gofai.quiz.question import Answers, Part, Question, out_of_range

Clause: TypeAlias = frozenset[str]

SYMBOLS = "PQRST"
LITERALS = [sign + symbol for symbol in SYMBOLS for sign in ("", "~")]


def opposite(literal: str) -> str:
    """Negate a literal: `P` becomes `~P`, and `~P` becomes `P`."""
    return literal[1:] if literal.startswith("~") else f"~{literal}"


def random_clause(rng: Random) -> Clause:
    return frozenset(rng.choice(["", "~"]) + s for s in rng.sample(SYMBOLS, rng.choice([2, 2, 3])))


@dataclass(frozen=True)
class ResolutionQuestion(Question):
    clauses: tuple[Clause, ...]

    topic = "logic"
    text = (
        "All these clauses are true, where ~ is not and | is or. A literal, such as P or ~P, "
        "follows if it is true in every model of them. Use resolution."
    )
    parts = (Part("follows", "Which literals follow?", "set", LITERALS),)

    @classmethod
    def random(cls, rng: Random) -> Self:
        return cls(tuple(random_clause(rng) for _ in range(5)))

    def variation(self, rng: Random) -> Self:
        at = rng.randrange(len(self.clauses))
        return type(self)((*self.clauses[:at], random_clause(rng), *self.clauses[at + 1 :]))

    @property
    def lines(self) -> list[str]:
        """The clauses as text, each a disjunction such as `P | ~Q`."""
        return [" | ".join(sorted(clause, key=LITERALS.index)) for clause in self.clauses]

    @property
    def given_json(self) -> object:
        return {"clauses": self.lines}

    @property
    def listing(self) -> str:
        return "\n".join(f"{number}. {line}" for number, line in enumerate(self.lines, 1))

    @cached_property
    def entailments(self) -> dict[str, Entailment]:
        """The proof of each literal, or a model in which it is false."""
        theory = Theory("\n".join(self.lines))
        return {literal: theory.entails(literal) for literal in LITERALS}

    def work_out(self) -> Answers:
        return self.units(lambda a, b, pairs: pairs == 1)

    def units(self, allows: Callable[[Clause, Clause, int], bool]) -> Answers:
        """List the unit clauses that resolution derives, making only the steps that it `allows`.

        `allows` gets two clauses and their number of complementary pairs.
        """
        known, size = set(self.clauses), 0
        while size < (size := len(known)):
            for one, other in combinations(list(known), 2):
                clashing = {literal for literal in one if opposite(literal) in other}
                if clashing and allows(one, other, len(clashing)):
                    known.add((one - clashing) | (other - set(map(opposite, clashing))))
        return {"follows": [literal for literal in LITERALS if frozenset([literal]) in known]}

    def wrong_answers(self) -> Mapping[str, Answers]:
        given = self.clauses
        return {
            "two pairs of opposite literals are removed in one step": self.units(
                lambda a, b, pairs: True
            ),
            "only the given clauses are resolved, and not their resolvents": self.units(
                lambda a, b, pairs: pairs == 1 and a in given and b in given
            ),
            "a literal that a resolvent holds twice is not merged": self.units(
                lambda a, b, pairs: pairs == 1 and a.isdisjoint(b)
            ),
        }

    def unsuitability(self) -> float:
        right = self.answer
        subsumed = sum(one <= other or other <= one for one, other in combinations(self.clauses, 2))
        unused = len(set(SYMBOLS) - {literal[-1] for clause in self.clauses for literal in clause})
        size = out_of_range(right["follows"], 2, 3) + subsumed + unused
        size += sum(opposite(literal) in right["follows"] for literal in right["follows"])
        return size + 3 if size else self.undetected(right)

    def working(self) -> list[Block]:
        blocks: list[Block] = []
        for literal in self.answer["follows"]:
            rows = []
            for number, step in enumerate(self.entailments[literal].steps, 1):
                reason = step.reason.replace("line", "clause")
                rows.append((number, str(step), reason, ", ".join(map(str, step.parents))))
            blocks.append(Table(("Step", f"Proof of {literal}", "Reason", "From steps"), rows))
        for symbol in SYMBOLS:
            if {symbol, f"~{symbol}"}.isdisjoint(self.answer["follows"]):
                models = f"{self.counterexample(f'~{symbol}')}; and {self.counterexample(symbol)}"
                blocks.append(Paragraph(f"{symbol} is open. Both of these are models: {models}."))
        return blocks

    def counterexample(self, literal: str) -> str:
        """Write a model of the clauses in which this literal is false."""
        model = self.entailments[literal].counterexample or {}
        return ", ".join(symbol if model.get(symbol) else f"~{symbol}" for symbol in SYMBOLS)

    def explain(self, part: str, item: Any = None) -> str:
        if found := self.entailments[item]:
            numbers = ", ".join(str(premise.line) for premise in found.premises)
            return f"{item} follows: {opposite(item)} and clauses {numbers} resolve to False"
        model = self.counterexample(item)
        return f"{item} does not follow: every clause is true in the model {model}"
