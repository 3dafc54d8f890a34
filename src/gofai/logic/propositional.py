"""Propositional inference as the textbook has it (Russell and Norvig, chapter 7).

These suit a few dozen symbols. `entails` is for any size, and is tested against them.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.logic.formulas import AND, IMPLIES, OR, Formula, Sentence, atoms_in, is_true, negation
from gofai.logic.printing import show
from gofai.logic.reading import Knowledge, read_propositional, read_propositional_query

Clause: TypeAlias = frozenset[Sentence]  # A disjunction of literals: atoms, and their negations.

DUALS = {AND: OR, OR: AND, "forall": "exists", "exists": "forall"}


def tt_entails(knowledge: Knowledge, query: Knowledge) -> bool:
    """Tell whether the query is true in every world in which the knowledge is (figure 7.10).

    >>> tt_entails(["B11 <=> (P12 | P21)", "~B11"], "~P12")
    True
    """
    known, asked = read_propositional(knowledge), read_propositional_query(query)
    symbols = set(atoms_in(known, asked))
    for row in product((True, False), repeat=len(symbols)):
        checkpoint()
        model = dict(zip(symbols, row, strict=True))
        if is_true(known, model) and not is_true(asked, model):
            return False
    return True


def to_cnf(sentence: Knowledge) -> Formula:
    """Convert to a conjunction of disjunctions of literals, which may be exponentially longer.

    >>> show(to_cnf("B11 <=> (P12 | P21)"))
    '(~B11 | P12 | P21) & (~P12 | B11) & (~P21 | B11)'
    """
    rows = distribute(negation_normal_form(read_propositional(sentence)))
    return Formula(AND, tuple(Formula(OR, row) for row in rows))


def clauses_of(sentence: Sentence) -> set[Clause]:
    return set(map(frozenset, distribute(negation_normal_form(sentence))))


def negation_normal_form(sentence: Sentence) -> Sentence:
    return move_not_inwards(eliminate_implications(sentence))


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


def pl_resolution(knowledge: Knowledge, query: Knowledge) -> bool:
    """Tell whether the knowledge and the negated query lead to the empty clause (PL-RESOLUTION).

    >>> pl_resolution(["B11 <=> (P12 | P21)", "~B11"], "~P12")
    True
    """
    known, asked = read_propositional(knowledge), read_propositional_query(query)
    clauses = clauses_of(known) | clauses_of(negation(asked))
    while frozenset() not in clauses:
        new = {resolvent for pair in combinations(clauses, 2) for resolvent in resolvents(*pair)}
        if new <= clauses:
            return False
        clauses |= new
    return True


def resolvents(one: Clause, other: Clause) -> Iterator[Clause]:
    """Yield the resolvents of two clauses, except those that are always true (PL-RESOLVE)."""
    checkpoint()
    for literal in one:
        if complement(literal) in other:
            resolvent = (one - {literal}) | (other - {complement(literal)})
            if not any(complement(each) in resolvent for each in resolvent):
                yield resolvent


def dpll_satisfiable(sentences: Knowledge) -> dict[str, bool] | None:
    """Find a world in which the sentences are true, or None if there is none (figure 7.17).

    >>> dpll_satisfiable("(A | B) & ~A")
    {'A': False, 'B': True}
    """
    sentence = read_propositional(sentences)
    try:
        chosen = dpll(clauses_of(sentence))
    except RecursionError:
        raise InputError("there are too many symbols for the plain DPLL: use entails") from None
    return None if chosen is None else {show(atom): atom in chosen for atom in atoms_in(sentence)}


def dpll(clauses: set[Clause]) -> set[Sentence] | None:
    """Find literals that make every clause true, or None."""
    checkpoint()
    if not clauses:
        return set()
    if frozenset() in clauses:
        return None
    literals = {literal for clause in clauses for literal in clause}
    pure = [literal for literal in literals if complement(literal) not in literals]
    units = [literal for clause in clauses if len(clause) == 1 for literal in clause]
    first = min(pure or units or literals, key=show)
    for choice in [first] if pure or units else [first, complement(first)]:
        rest = {clause - {complement(choice)} for clause in clauses if choice not in clause}
        if (chosen := dpll(rest)) is not None:
            return chosen | {choice}
    return None
