"""Sentences with connectives and quantifiers, and their truth in a world."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from gofai.errors import InputError
from gofai.logic.terms import Atom, variables
from gofai.text import MAX_NESTING

NOT, AND, OR, IMPLIES, IFF = "~", "&", "|", "=>", "<=>"


@dataclass(frozen=True, slots=True)
class Formula:
    """A connective and its parts. `&` and `|` take any number, and a quantifier has a variable."""

    connective: str
    parts: tuple["Sentence", ...]
    variable: str = ""

    def map(self, change: Callable[["Sentence"], "Sentence"]) -> "Formula":
        """Apply a function to each part, and keep the connective."""
        return Formula(self.connective, tuple(map(change, self.parts)), self.variable)


Sentence: TypeAlias = Atom | Formula
Model: TypeAlias = Mapping[Atom, bool]

TRUE, FALSE = Formula(AND, ()), Formula(OR, ())


def negation(sentence: Sentence) -> Formula:
    return Formula(NOT, (sentence,))


def quantified(quantifier: str, names: Sequence[str], sentence: Sentence) -> Sentence:
    """Put a quantifier for each variable before the sentence."""
    if len(names) > MAX_NESTING:
        raise InputError(f"a sentence has more variables than the limit of {MAX_NESTING}")
    for name in reversed(names):
        sentence = Formula(quantifier, (sentence,), name)
    return sentence


def closure(quantifier: str, sentence: Sentence) -> Sentence:
    """Put a quantifier before a sentence for each of its free variables."""
    return quantified(quantifier, free_variables(sentence), sentence)


def is_true(sentence: Sentence, model: Model) -> bool:
    """Evaluate a sentence with no variables in a world that gives each atom a value (PL-TRUE?)."""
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


def map_atoms(change: Callable[[Atom], Sentence], sentence: Sentence) -> Sentence:
    """Apply a function to each atom, and keep the connectives."""
    if isinstance(sentence, Formula):
        return sentence.map(lambda part: map_atoms(change, part))
    return change(sentence)


def free_variables(sentence: Sentence) -> list[str]:
    """List the variables that no quantifier binds, once each."""
    if not isinstance(sentence, Formula):
        return list(dict.fromkeys(variables(sentence)))
    names = (name for part in sentence.parts for name in free_variables(part))
    return [name for name in dict.fromkeys(names) if name != sentence.variable]


def has_quantifier(sentence: Sentence) -> bool:
    if not isinstance(sentence, Formula):
        return False
    return bool(sentence.variable) or any(map(has_quantifier, sentence.parts))


def is_first_order(sentence: Sentence) -> bool:
    """Tell whether a sentence has a variable or a quantifier."""
    if isinstance(sentence, Formula):
        return bool(sentence.variable) or any(map(is_first_order, sentence.parts))
    return len(sentence) > 1 and any(variables(sentence))


def joined_by(connective: str, sentence: Sentence) -> list[Sentence]:
    """List the conjuncts or the disjuncts of a sentence, however they are bracketed."""
    if isinstance(sentence, Formula) and sentence.connective == connective:
        return [each for part in sentence.parts for each in joined_by(connective, part)]
    return [sentence]
