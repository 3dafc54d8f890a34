"""What callers may hand to propositional inference, checked and turned into sentences."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from gofai.errors import InputError, excerpt
from gofai.logic.formulas import AND, FALSE, TRUE, Formula, Sentence
from gofai.logic.notation import parse_formula, parse_formulas, show
from gofai.logic.rules import Rule
from gofai.logic.sentences import checked_atom, is_atom
from gofai.logic.terms import variables

Knowledge: TypeAlias = str | Sentence | Iterable["Knowledge"]

CONSTANTS = {"true": TRUE, "false": FALSE}
CONNECTIVES = "and", "or", "xor", "implies", "implication", "iff", "biconditional"


def read_lines(knowledge: Knowledge) -> Iterator[tuple[int | None, Sentence]]:
    """Yield each sentence of a text with its line, or each of a list with None."""
    if isinstance(knowledge, str):
        for line, sentence in parse_formulas(knowledge):
            yield line, ground(sentence, line)
    elif isinstance(knowledge, Formula):
        yield None, ground(knowledge)
    elif isinstance(knowledge, tuple) and is_atom(knowledge):
        yield None, ground(checked_atom(knowledge))
    elif isinstance(knowledge, Iterable):
        yield from ((None, sentence) for part in knowledge for _, sentence in read_lines(part))
    else:
        given = show(knowledge) if isinstance(knowledge, Rule) else knowledge
        raise InputError(f"expected text or a list of sentences, not {excerpt(given)}")


def read_conjunction(knowledge: Knowledge) -> Sentence:
    """All the sentences as one."""
    parts = tuple(sentence for _, sentence in read_lines(knowledge))
    return parts[0] if len(parts) == 1 else Formula(AND, parts)


def read_question(query: Knowledge) -> Sentence:
    return ground(parse_formula(query)) if isinstance(query, str) else read_conjunction(query)


def ground(sentence: object, line: int | None = None) -> Sentence:
    """The sentence with True and False as constants. Variables and comparisons are refused."""
    if isinstance(sentence, Formula):
        return Formula(sentence.connective, tuple([ground(part, line) for part in sentence.parts]))
    if not isinstance(sentence, tuple):
        raise InputError('entailment has no = or !=: for "if and only if", write <=>', line=line)
    if sentence[0].startswith("-") or sentence[0].lower() == "not":
        raise InputError(f'in {excerpt(show(sentence))}, write "not" as ~', line=line)
    if re.search(r"\w[+*]\w", sentence[0]) or (sentence[0].lower() in CONNECTIVES and sentence[2:]):
        cause = f"{excerpt(show(sentence))} would be one atom: the connectives are ~ & | => <=>"
        raise InputError(cause, line=line)
    if len(sentence) == 1:
        return CONSTANTS.get(sentence[0].lower(), sentence)
    for name in variables(sentence):
        cause = f"entailment is for atoms with no variables, and here is {excerpt(name)}"
        raise InputError(f"{cause}: write out each case, or use `gofai logic ask`", line=line)
    return sentence
