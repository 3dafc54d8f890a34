"""Entailment by resolution (Russell and Norvig, PL-RESOLUTION in section 7.5.2)."""

from collections.abc import Iterator
from itertools import combinations

from gofai.deadline import checkpoint
from gofai.logic.formulas import negation
from gofai.logic.propositional.cnf import Clause, clauses_of, complement
from gofai.logic.reading import Knowledge, read_proposition, read_propositional


def pl_resolution(knowledge: Knowledge, query: Knowledge) -> bool:
    """Tell whether the knowledge and the opposite of the query lead to the empty clause.

    >>> pl_resolution(["B11 <=> (P12 | P21)", "~B11"], "~P12")
    True
    """
    clauses = clauses_of(read_propositional(knowledge)) | clauses_of(
        negation(read_proposition(query))
    )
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
