"""Sentences with connectives, and what they mean in a world."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from gofai.logic.terms import Atom

NOT, AND, OR, IMPLIES, IFF = "~", "&", "|", "=>", "<=>"


@dataclass(frozen=True, slots=True)
class Formula:
    """A connective and its parts. `&` and `|` take any number."""

    connective: str
    parts: tuple["Sentence", ...]


Sentence: TypeAlias = Atom | Formula
Model: TypeAlias = Mapping[Atom, bool]

TRUE, FALSE = Formula(AND, ()), Formula(OR, ())


def negation(sentence: Sentence) -> Formula:
    return Formula(NOT, (sentence,))


def is_true(sentence: Sentence, model: Model) -> bool:
    """PL-TRUE?: the value of a sentence in a world that gives a value to each of its atoms."""
    match sentence:
        case Formula("~", (p,)):
            return not is_true(p, model)
        case Formula("=>", (p, q)):
            return not is_true(p, model) or is_true(q, model)
        case Formula("<=>", (p, q)):
            return is_true(p, model) == is_true(q, model)
        case Formula(connective, parts):
            return (all if connective == AND else any)(is_true(part, model) for part in parts)
    return model[sentence]


def atoms_in(*sentences: Sentence) -> Iterator[Atom]:
    """Yield each occurrence of an atom, from left to right."""
    for sentence in sentences:
        yield from atoms_in(*sentence.parts) if isinstance(sentence, Formula) else [sentence]


def joined_by(connective: str, sentence: Sentence) -> list[Sentence]:
    """The conjuncts or the disjuncts of a sentence, however they are bracketed."""
    if isinstance(sentence, Formula) and sentence.connective == connective:
        return [each for part in sentence.parts for each in joined_by(connective, part)]
    return [sentence]
