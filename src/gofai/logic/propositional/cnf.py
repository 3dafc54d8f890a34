"""Conversion to conjunctive normal form, by the textbook's steps (Russell and Norvig, 7.5.2)."""

from itertools import product
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.logic.formulas import AND, EXISTS, FORALL, IMPLIES, OR, Formula, Sentence, negation
from gofai.logic.reading import Knowledge, read_propositional

Clause: TypeAlias = frozenset[Sentence]  # A disjunction of literals: atoms, and their negations.

DUALS = {AND: OR, OR: AND, FORALL: EXISTS, EXISTS: FORALL}


def to_cnf(sentence: Knowledge) -> Formula:
    """Convert to a conjunction of disjunctions of literals, which may be exponentially longer.

    >>> from gofai.logic.notation import show
    >>> show(to_cnf("B11 <=> (P12 | P21)"))
    '(~B11 | P12 | P21) & (~P12 | B11) & (~P21 | B11)'
    """
    rows = distribute(move_not_inwards(eliminate_implications(read_propositional(sentence))))
    return Formula(AND, tuple(Formula(OR, row) for row in rows))


def clauses_of(sentence: Sentence) -> set[Clause]:
    return set(map(frozenset, distribute(move_not_inwards(eliminate_implications(sentence)))))


def eliminate_implications(sentence: Sentence) -> Sentence:
    match sentence:
        case Formula("<=>", (p, q)):
            both = Formula(AND, (Formula(IMPLIES, (p, q)), Formula(IMPLIES, (q, p))))
            return eliminate_implications(both)
        case Formula("=>", (p, q)):
            return eliminate_implications(Formula(OR, (negation(p), q)))
        case Formula():
            checkpoint()
            return sentence.map(eliminate_implications)
    return sentence


def move_not_inwards(sentence: Sentence) -> Sentence:
    match sentence:
        case Formula("~", (Formula("~", (p,)),)):
            return move_not_inwards(p)
        case Formula("~", (Formula(connective, parts, variable),)):  # De Morgan's laws.
            return move_not_inwards(Formula(DUALS[connective], parts, variable).map(negation))
        case Formula():
            return sentence.map(move_not_inwards)
    return sentence


def distribute(sentence: Sentence) -> list[tuple[Sentence, ...]]:
    """Distribute `|` over `&`, and list the literals of each clause."""
    match sentence:
        case Formula("&", parts):
            return [row for part in parts for row in distribute(part)]
        case Formula("|", parts):
            rows = []
            for choice in product(*map(distribute, parts)):
                checkpoint()
                rows.append(tuple(dict.fromkeys(literal for row in choice for literal in row)))
            return rows
    return [(sentence,)]


def complement(literal: Sentence) -> Sentence:
    return literal.parts[0] if isinstance(literal, Formula) else negation(literal)
