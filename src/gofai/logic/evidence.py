"""The answer to a question of entailment, and the evidence for it as data, text and a tree."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from gofai.drawing.markup import Drawn
from gofai.logic.formulas import Sentence, free_variables
from gofai.logic.limits import MAX_STEPS
from gofai.logic.printing import show, show_bindings
from gofai.logic.proofs import Proof
from gofai.logic.terms import Bindings


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    CONTRADICTION = "contradiction"
    LIMIT = "limit"


MEANINGS = {
    Answer.YES: "it is true in every world that fits the sentences",
    Answer.NO: "it is false in every world that fits the sentences",
    Answer.UNKNOWN: "it is true in one world that fits the sentences, and false in another",
    Answer.CONTRADICTION: "no world fits the sentences, so anything would follow from them",
    Answer.LIMIT: "the search reached its limit, with no proof of the query or of its negation",
}


class Premise(NamedTuple):
    sentence: Sentence
    source: str
    line: int | None = None

    def __str__(self) -> str:
        return show(self.sentence)


class Step(NamedTuple):
    """A clause of a resolution proof. Its `parents` are numbers of earlier steps, from 1.

    A resolvent has two parents, and a factor has one. In the unifier, a variable that both
    parents use has a prime where it is the second's.
    """

    literals: tuple[str, ...]
    reason: str
    parents: tuple[int, ...] = ()
    unifier: Mapping[str, str] = {}

    def __str__(self) -> str:
        return " | ".join(self.literals) or "False"

    @property
    def substitution(self) -> str:
        """The unifier as the textbook writes it, such as `{?x/Socrates}`, or "" for none."""
        pairs = ", ".join(f"{name}/{value}" for name, value in self.unifier.items())
        return pairs and f"{{{pairs}}}"

    @property
    def justification(self) -> str:
        """The reason for this step, followed by its unifier if it has one."""
        return f"{self.reason} with {self.substitution}" if self.unifier else self.reason


class Entailment(ABC, Drawn):
    """An answer, truthy only for yes. Its evidence is computed when it is first read."""

    answer: Answer
    query: Sentence

    def __bool__(self) -> bool:
        return self.answer is Answer.YES

    def __repr__(self) -> str:
        return f"<Entailment of {show(self.query)}: {self.answer}>"

    def __str__(self) -> str:
        return str(self.answer)

    @property
    @abstractmethod
    def premises(self) -> list[Premise]:
        """Sentences that are enough for the answer."""

    @property
    @abstractmethod
    def steps(self) -> list[Step]:
        """A resolution proof that ends in the empty clause. Empty if none exists or is found."""

    @abstractmethod
    def world(self, truth: bool) -> dict[str, bool] | None:
        """Return a world that fits the sentences and gives the query this value, or None."""

    @abstractmethod
    def contrast(self) -> list[tuple[str, str]]:
        """Describe, as (title, text) pairs, the worlds that show why the answer is unknown."""

    def new_names(self) -> Mapping[str, str]:
        """Explain each name that the proof introduces, such as a Skolem constant."""
        return {}

    @property
    def answers(self) -> list[Bindings]:
        """The values of the query's free variables for which it follows."""
        return [{}] if self else []

    @property
    def has_all_answers(self) -> bool:
        """False if a limit ended the search for `answers`."""
        return True

    @property
    def worlds(self) -> tuple[dict[str, bool], ...]:
        """For unknown, two worlds that fit: the query is true in the first, false in the second."""
        values = (True, False) if self.answer is Answer.UNKNOWN else ()
        return tuple(self.world(truth) or {} for truth in values)

    @property
    def counterexample(self) -> dict[str, bool] | None:
        """A world that fits the sentences, and in which the query is false."""
        return self.world(False)

    def proof(self) -> Proof:
        """Return the premises, proof and worlds as a `Proof`, which holds if the answer is yes."""
        trees: list[Proof] = []
        for step in self.steps:
            parents = tuple(trees[n - 1] for n in step.parents)
            trees.append(Proof(str(step), step.justification, parents))
        parts = [Proof(str(premise), premise.source) for premise in self.premises] + trees[-1:]
        parts += [Proof(text, title, holds=False) for title, text in self.contrast()]
        reason = f"{self.answer}: {MEANINGS[self.answer]}"
        return Proof(show(self.query), reason, tuple(parts), holds=bool(self))

    def explanation(self, *, why: bool = True) -> str:
        """Write the answer for a person, with its premises or worlds, and with `why` the proof."""
        lines = [f"{self.answer}: {MEANINGS[self.answer]}"]
        lines += [f"  {title}: {text}" for title, text in self.contrast()]
        lines += [f"  {premise}  [{premise.source}]" for premise in self.premises]
        if self and free_variables(self.query):
            lines += ["", "Answers:", *(f"  {show_bindings(each)}" for each in self.answers)]
            if not self.has_all_answers:
                lines.append("  the search reached its limit, so there may be more")
            elif not self.answers:
                lines.append("  none: some object fits, but the sentences do not say which")
        if why and self.steps:
            lines += ["", "Resolution:"]
            for number, step in enumerate(self.steps, 1):
                origin = " and ".join(map(str, step.parents)) + ", " * bool(step.parents)
                lines.append(f"{number:>4}. {step}  [{origin}{step.justification}]")
            lines += [f"  {name} stands for {text}" for name, text in self.new_names().items()]
        elif why and self.answer not in (Answer.UNKNOWN, Answer.LIMIT):
            lines += ["", f"No resolution proof was found within {MAX_STEPS:,} steps."]
        return "\n".join(lines)
