"""Entailment by its definition (Russell and Norvig, figure 7.10)."""

from itertools import product

from gofai.deadline import checkpoint
from gofai.logic.formulas import atoms_in, is_true
from gofai.logic.reading import Knowledge, read_proposition, read_propositional


def tt_entails(knowledge: Knowledge, query: Knowledge) -> bool:
    """Tell whether the query is true in every world in which the knowledge is.

    >>> tt_entails(["B11 <=> (P12 | P21)", "~B11"], "~P12")
    True
    """
    known, asked = read_propositional(knowledge), read_proposition(query)
    symbols = set(atoms_in(known, asked))
    for row in product((True, False), repeat=len(symbols)):
        checkpoint()
        model = dict(zip(symbols, row, strict=True))
        if is_true(known, model) and not is_true(asked, model):
            return False
    return True
