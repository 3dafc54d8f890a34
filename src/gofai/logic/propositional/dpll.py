"""Satisfiability by the algorithm of Davis, Putnam, Logemann and Loveland (figure 7.17)."""

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.logic.formulas import Sentence, atoms_in
from gofai.logic.notation import show
from gofai.logic.propositional.cnf import Clause, clauses_of, complement
from gofai.logic.reading import Knowledge, read_propositional


def dpll_satisfiable(sentences: Knowledge) -> dict[str, bool] | None:
    """Find a world in which the sentences are true, or None if there is none.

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
