"""Entailment, for any sentences over ground atoms. Here `~` is true negation.

>>> found = entails("B11 <=> (P12 | P21)\\n~B11\\nB21", "~P12")
>>> print(found.answer, *found.premises, sep="\\n")
yes
B11 <=> (P12 | P21)
~B11
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from gofai.errors import excerpt, warn
from gofai.logic.engine.refutation import MAX_STEPS, refute
from gofai.logic.engine.sat import Clause, Encoder, Encoding, Solver, minimal_core
from gofai.logic.formulas import Formula, Sentence, atoms_in, negation
from gofai.logic.notation import show
from gofai.logic.proofs import Proof
from gofai.logic.propositional.reading import Knowledge, read_lines, read_question
from gofai.logic.spelling import Spelling
from gofai.logic.terms import Atom, Signature, signature

MAX_LISTED = 30


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    CONTRADICTION = "contradiction"


MEANINGS = {
    Answer.YES: "it is true in every world that fits the sentences",
    Answer.NO: "it is false in every world that fits the sentences",
    Answer.UNKNOWN: "it is true in one world that fits the sentences, and false in another",
    Answer.CONTRADICTION: "no world fits the sentences, so anything would follow from them",
}


class Premise(NamedTuple):
    sentence: Sentence
    source: str
    line: int | None = None

    def __str__(self) -> str:
        return show(self.sentence)


class Step(NamedTuple):
    """A clause of a resolution proof. Its `parents` are numbers of earlier steps, from 1."""

    literals: tuple[str, ...]
    reason: str
    parents: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " | ".join(self.literals) or "False"


def entails(knowledge: Knowledge, query: Knowledge) -> "Entailment":
    """Whether the query follows, or its opposite, or neither, or both."""
    return Theory(knowledge).entails(query)


class Theory:
    """Sentences that are read once, for many questions."""

    def __init__(self, knowledge: Knowledge = ()) -> None:
        self._encoder, self._solver = Encoder(), Solver()
        self._groups: dict[int, tuple[Premise, Encoding]] = {}  # By their switches.
        self._told: list[int] = []
        self._atoms: dict[Sentence, None] = {}
        self._usages: dict[str, dict[Signature, Atom]] = {}  # By the name in small letters.
        self.tell(knowledge)

    def tell(self, knowledge: Knowledge, *, because: str | None = None) -> None:
        for line, sentence in list(read_lines(knowledge)):
            source = because or (f"line {line}" if line else f"sentence {len(self._told) + 1}")
            self._told.append(self._add(Premise(sentence, source, None if because else line)))
            for atom in atoms_in(sentence):
                if atom not in self._atoms:
                    self._atoms[atom] = None
                    self._check_usage(atom, line)

    def entails(self, query: Knowledge) -> "Entailment":
        """Look for a world in which the query is true, and for one like it in which it is false."""
        asked = read_question(query)
        self._check_spelling(asked)
        models, core, goals = list[list[int] | None](), list[int](), list[int]()
        suppositions = (asked, "the query, supposed"), (negation(asked), "the query, negated")
        for supposed in suppositions:
            switch = self._add(Premise(*supposed))
            like = (models and models[0]) or range(-1, -len(self._encoder.symbols), -1)
            models.append(self._solver.model([*self._told, switch], like))
            if models[-1] is None:
                core, goals = self._solver.core(), [switch]
        answers = [[Answer.CONTRADICTION, Answer.NO], [Answer.YES, Answer.UNKNOWN]]
        answer = answers[models[0] is not None][models[1] is not None]
        if answer is Answer.CONTRADICTION:
            self._solver.model(self._told)
            core, goals = self._solver.core(), []
        return Entailment(answer, asked, self, models, sorted({*core, *goals}), goals)

    def _add(self, premise: Premise) -> int:
        switch, clauses = self._encoder.new_switch(), self._encoder.encode(premise.sentence)
        self._groups[switch] = premise, clauses
        self._solver.add(switch, clauses)
        return switch

    def _check_spelling(self, query: Sentence) -> None:
        if strangers := dict.fromkeys(a for a in atoms_in(query) if a not in self._atoms):
            known = Spelling(map(show, self._atoms))
            for name in map(show, strangers):
                hint = f": did you mean {meant}?" if (meant := known.meant(name)) else ""
                warn(f"no sentence mentions {excerpt(name)}{hint}")

    def _check_usage(self, atom: Atom, line: int | None) -> None:
        """Names that differ only by case, or by their number of arguments, are seldom meant to."""
        name = str(atom[0])
        usages = self._usages.setdefault(name.lower() if name[1:] else name, {})
        if usages.setdefault(signature(atom), atom) is atom and len(usages) == 2:
            first, second = (excerpt(show(each)) for each in usages.values())
            warn(f"{first} and {second} are taken to be unrelated", line=line)


@dataclass(repr=False, eq=False)
class Entailment:
    """An answer. The evidence for it is worked out when it is first wanted."""

    answer: Answer
    query: Sentence
    _theory: Theory
    _models: Sequence[list[int] | None]
    _core: list[int]
    _goals: list[int]

    def __bool__(self) -> bool:
        return self.answer is Answer.YES

    def __repr__(self) -> str:
        return f"<Entailment of {show(self.query)}: {self.answer}>"

    def __str__(self) -> str:
        return str(self.answer)

    @cached_property
    def worlds(self) -> tuple[dict[str, bool], ...]:
        """For unknown, two worlds that fit: the query is true in the first, false in the second."""
        return tuple(map(self._world, self._models)) if self.answer is Answer.UNKNOWN else ()

    @property
    def counterexample(self) -> dict[str, bool] | None:
        """A world that fits the sentences, and in which the query is false."""
        return None if self._models[1] is None else self._world(self._models[1])

    def _world(self, model: list[int] | None) -> dict[str, bool]:
        numbers, true = self._theory._encoder.numbers, set(model or ())
        atoms = (*self._theory._atoms, *atoms_in(self.query))
        return {show(atom): numbers[atom] in true for atom in atoms}

    @cached_property
    def premises(self) -> list[Premise]:
        """Sentences that are enough for the answer, and of which none can be left out."""
        return [self._theory._groups[n][0] for n in self._needed if n not in self._goals]

    @cached_property
    def _needed(self) -> list[int]:
        return minimal_core({n: self._theory._groups[n][1] for n in self._core}, self._goals)

    @cached_property
    def steps(self) -> list[Step]:
        """A resolution proof that ends in the empty clause. Empty for unknown, or if too long."""
        sources: dict[Clause, str] = {}
        for premise, clauses in map(self._theory._groups.__getitem__, self._needed):
            for clause, defined in clauses.items():
                sources.setdefault(clause, "by what [...] means" if defined else premise.source)
        derivation = (refute(sources) if sources else None) or {}
        numbers = {clause: number for number, clause in enumerate(derivation, 1)}

        def step(clause: Clause, parents: tuple[Clause, ...]) -> Step:
            literals = tuple(map(self._literal, sorted(clause, key=abs)))
            if not parents:
                return Step(literals, sources[clause])
            pivot = self._literal(next(abs(n) for n in parents[0] if -n in parents[1]))
            return Step(
                literals, f"resolved on {pivot}", tuple(sorted(map(numbers.__getitem__, parents)))
            )

        return [step(*item) for item in derivation.items()]

    def _literal(self, number: int) -> str:
        symbol: Any = self._theory._encoder.symbols[abs(number)]
        return "~" * (number < 0) + (
            f"[{show(symbol)}]" if isinstance(symbol, Formula) else show(symbol)
        )

    def proof(self) -> Proof:
        """The evidence as a tree, which is true only for yes."""
        trees: list[Proof] = []
        for step in self.steps:
            trees.append(Proof(str(step), step.reason, tuple(trees[n - 1] for n in step.parents)))
        parts = [Proof(str(premise), premise.source) for premise in self.premises] + trees[-1:]
        parts += [Proof(text, title, holds=False) for title, text in self._contrast()]
        reason = f"{self.answer}: {MEANINGS[self.answer]}"
        return Proof(show(self.query), reason, tuple(parts), holds=bool(self))

    def explanation(self, *, why: bool = True) -> str:
        """The answer for a person, with its premises or worlds, and with `why` the proof."""
        lines = [f"{self.answer}: {MEANINGS[self.answer]}"]
        lines += [f"  {title}: {text}" for title, text in self._contrast()]
        lines += [f"  {premise}  [{premise.source}]" for premise in self.premises]
        if why and self.steps:
            lines += ["", "Resolution:"]
            for number, step in enumerate(self.steps, 1):
                origin = "{} and {}, ".format(*step.parents) if step.parents else ""
                lines.append(f"{number:>4}. {step}  [{origin}{step.reason}]")
        elif why and not self.worlds:
            lines += ["", f"No resolution proof was found within {MAX_STEPS:,} steps."]
        return "\n".join(lines)

    def _contrast(self) -> list[tuple[str, str]]:
        """The two worlds in words: what sets each apart, and then what they share."""
        if not self.worlds:
            return []
        one, other = self.worlds
        differing = [atom for atom in one if one[atom] != other[atom]]
        first, second = (["~" * (not w[atom]) + atom for atom in differing] for w in self.worlds)
        shared = [atom for atom in one if one[atom] and other[atom]]
        both = f"{listing(shared)}; all else is false" if shared else "all else is false"
        return [("true where", listing(first)), ("false where", listing(second)), ("in both", both)]


def listing(items: list[str]) -> str:
    more = f" and {len(items) - MAX_LISTED:,} more" if len(items) > MAX_LISTED else ""
    return ", ".join(items[:MAX_LISTED]) + more
