"""The base class of questions: a statement, parts, an answer, common mistakes and a checker."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from gofai.drawing.documents import Block
from gofai.errors import InputError, excerpt
from gofai.search import Verdict
from gofai.search.result import shown

Answers: TypeAlias = Mapping[str, Any]  # By the name of the part. The values suit JSON.


class Part(NamedTuple):
    """One thing that is asked.

    Its answer is a number, a bool, a list in order, a list as a set, or a dict of numbers.
    """

    name: str
    prompt: str
    kind: Literal["number", "yes or no", "order", "set", "table"]
    options: Sequence[Any] = ()  # The items of a set, or the keys of a table.


class Question(ABC):
    """An immutable question. `make_question` searches for one that has an `unsuitability` of 0."""

    topic: ClassVar[str]
    parts: Sequence[Part]

    @classmethod
    @abstractmethod
    def random(cls, rng: Random) -> Self:
        """Draw a random question, as a candidate for `make_question`."""

    def variation(self, rng: Random) -> Self:
        """Return a similar question, as a neighbour for local search."""
        return self.random(rng)

    @property
    @abstractmethod
    def text(self) -> str:
        """The statement, with the conventions under which the answer is unique."""

    @property
    @abstractmethod
    def given_json(self) -> object:
        """What is given, for JSON."""

    @property
    @abstractmethod
    def listing(self) -> str:
        """What is given, as plain text."""

    def figure(self) -> str | None:
        """Draw what is given as SVG. Without a figure, a worksheet shows the listing."""
        return None

    @cached_property
    def answer(self) -> Answers:
        """The right answer to each part."""
        return self.work_out()

    @abstractmethod
    def work_out(self) -> Answers:
        """Compute the answer to each part."""

    @abstractmethod
    def wrong_answers(self) -> Mapping[str, Answers]:
        """Map each common mistake, in words, to its answers to the parts that it affects."""

    @abstractmethod
    def unsuitability(self) -> float:
        """Score how unsuitable the question is, by its size and undetected mistakes. 0 is best."""

    @abstractmethod
    def working(self) -> list[Block]:
        """Show how the answer is found."""

    @abstractmethod
    def explain(self, part: str, item: Any = None) -> str:
        """Say what is right about a part, or about one item of a set or a table, and why."""

    def judge(self, answers: Answers) -> Verdict:
        """Judge the answers to all the parts, and explain the first mistake."""
        verdicts = (self.judge_part(part.name, answers) for part in self.parts)
        return next((verdict for verdict in verdicts if not verdict.valid), Verdict())

    def judge_part(self, name: str, answers: Answers, *, complete: bool = True) -> Verdict:
        """Judge one part. Unless it is `complete`, a list or a table may still lack items."""
        part = next((part for part in self.parts if part.name == name), None)
        if part is None or name not in answers:
            cause = "the question has no part" if part is None else "there is no answer to"
            raise InputError(f"{cause} {excerpt(name)}")
        given = answers[name]
        if not isinstance(given, ANSWER_TYPES[part.kind]):
            raise InputError(f"the answer to {name} should be like {excerpt(self.answer[name])}")
        if unknown := [item for item in given if item not in part.options] if part.options else []:
            raise InputError(f"{excerpt(unknown[0])} is none of the options of {name}")
        verdict = self.mistake(part, answers, complete)
        if complete and not verdict.valid and not verdict.slip:
            slips = self.wrong_answers().items()
            alike = (s for s, made in slips if name in made and same(part, made[name], given))
            return replace(verdict, slip=next(alike, None))
        return verdict

    def mistake(self, part: Part, answers: Answers, complete: bool) -> Verdict:
        """Find a part's first wrong item, or else a missing one. Subclasses check orders."""
        given, right = answers[part.name], self.answer[part.name]
        if not part.options:
            return Verdict() if given == right else Verdict(1, self.explain(part.name))
        for step, item in enumerate(given, 1):
            if item not in right or (part.kind == "table" and given[item] != right[item]):
                return Verdict(step, self.explain(part.name, item))
        for item in right if complete else ():
            if item not in given:
                return Verdict(len(given) + 1, f"one is missing: {self.explain(part.name, item)}")
        return Verdict()

    def undetected(self, right: Answers) -> int:
        """Count the common mistakes that still give the right answers."""
        return sum(self.agrees(made, right) for made in self.wrong_answers().values())

    def agrees(self, made: Answers, right: Answers) -> bool:
        """Tell whether the answers to some of the parts are all the right ones."""
        parts = (part for part in self.parts if part.name in made)
        return all(same(part, made[part.name], right[part.name]) for part in parts)

    def written(self, part: Part, value: Any) -> str:
        """Write an answer as a student would."""
        if part.kind == "yes or no":
            return "yes" if value else "no"
        if part.kind == "number":
            return shown(value) or "none"
        return ", ".join(map(self.item_text, value or ())) or "none"

    def item_text(self, item: Any) -> str:
        """Write one item of an answer for a person to read."""
        return str(item)

    def as_dict(self) -> dict[str, object]:
        return {
            "topic": self.topic,
            "text": self.text,
            "problem": self.given_json,
            "answer": self.answer,
        }


ANSWER_TYPES: Mapping[str, Any] = {
    "number": int | float | None,
    "yes or no": bool,
    "order": list | tuple,
    "set": list | tuple | set,
    "table": dict,
}


def same(part: Part, one: Any, other: Any) -> bool:
    """Tell whether two answers to a part are equal. In a set, order does not count."""
    return set(one) == set(other) if part.kind == "set" else bool(one == other)


def check_finished(given: Sequence[object], length: int, noun: str) -> Verdict:
    """Check that a solution whose steps are all right has reached its full length."""
    step = len(given) + 1
    if step > length:
        return Verdict()
    return Verdict(step, f"{noun} {step} is missing: this is not yet the goal")


def out_of_range(count: int | Collection[object], least: int, most: int) -> int:
    """Measure how far a count, or a collection's size, lies outside a range."""
    size = count if isinstance(count, int) else len(count)
    return max(least - size, size - most, 0)
