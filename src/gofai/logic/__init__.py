"""Terms, rules and inference. In the order of reading:

Rules, as the textbook has them
    terms          terms as plain data; match, instantiate and unify
    rules          rules and literals; the safety check
    strata         the order of rules under negation
    forward        forward chaining
    backward       backward chaining

The knowledge base
    knowledge      tell, ask, retract, why
    proofs         proof trees, built and drawn
    pictures       proofs as figures
    explain        why something holds, or which premise it lacks
    answers        the proofs of a query's answers, and the negations that they assume
    slips          warnings of likely mistakes; `spelling` suggests the name that was meant
    limits         limits on the facts, answers and terms that inference may make

Entailment
    formulas       sentences with connectives, and their meaning
    propositional  truth tables, clauses, resolution and DPLL, as the textbook has them
    first_order    Skolemization, clauses and resolution, as the textbook has them
    entailment     `entails` and `Theory`
    evidence       their answer, with the premises, the proof and the worlds

Input
    parsing        running a lark grammar, with readable errors
    notation       reading gofai's own notation; `printing` writes it
    formats        the notations of other courses; `prolog` has Prolog's
    sentences      checking what a knowledge base is given: facts, rules and queries
    reading        checking what `entails` is given
    matching       `match`, `instantiate` and `unify` on terms that may be given as text

For the commands
    shell          the interactive commands of `gofai logic shell`
    problems       a question and its answer as plain data, alone or in a batch

`engine` has the fast forms of all this. Its docstring lists its modules.
"""

from gofai.logic import pictures  # noqa: F401  It registers the figures.
from gofai.logic.backward import backward_chain
from gofai.logic.entailment import Theory, entails
from gofai.logic.evidence import Answer, Entailment
from gofai.logic.first_order import fol_resolution, skolemize, to_clauses
from gofai.logic.forward import forward_chain
from gofai.logic.knowledge import Change, KnowledgeBase
from gofai.logic.matching import instantiate, match, unify
from gofai.logic.printing import show
from gofai.logic.proofs import Proof
from gofai.logic.propositional import dpll_satisfiable, pl_resolution, to_cnf, tt_entails
from gofai.logic.rules import Compare, Not, Rule, check_safety
from gofai.logic.strata import stratify

__all__ = [
    "Answer",
    "Change",
    "Compare",
    "Entailment",
    "KnowledgeBase",
    "Not",
    "Proof",
    "Rule",
    "Theory",
    "backward_chain",
    "check_safety",
    "dpll_satisfiable",
    "entails",
    "fol_resolution",
    "forward_chain",
    "instantiate",
    "match",
    "pl_resolution",
    "show",
    "skolemize",
    "stratify",
    "to_clauses",
    "to_cnf",
    "tt_entails",
    "unify",
]
