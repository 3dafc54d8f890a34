"""Terms, rules and inference. In the order of reading:

The language
    terms       terms as plain data; match, instantiate and unify
    rules       rules and literals; the safety check
    strata      the order of rules under negation
    notation    the infix text of sentences, read and written

Running one rule
    store       facts and their indexes
    ordering    a cheap order for a rule's body
    joins       the compiler from a rule's body to nested loops
    limits      how much inference may conclude

Forward chaining: the knowledge base
    knowledge   tell, ask, retract, why
    sentences   the checks on what a caller hands it
    program     a set of rules as layers of triggers
    chaining    firing the triggers, and truth maintenance
    queries     answering a conjunction

Backward chaining: the interpreter of games
    tables      each way of asking for a relation, planned and compiled
    tabling     goals on demand, remembered answers, cycles
    costs       the estimates that `ordering` goes by here (for speed only)
    rivals      other orders, for when those estimates go badly wrong (for speed only)

Explaining, for both
    proofs      proof trees, built and drawn
    explain     why something holds, or which premise it lacks

For the commands
    shell       a conversation with a knowledge base
    problems    a question as a piece of work, alone or in a batch
"""

from gofai.logic.backward import backward_chain
from gofai.logic.forward import forward_chain
from gofai.logic.knowledge import Change, KnowledgeBase
from gofai.logic.notation import show
from gofai.logic.proofs import Proof
from gofai.logic.rules import Compare, Not, Rule, check_safety
from gofai.logic.strata import stratify
from gofai.logic.terms import instantiate, match, unify

__all__ = [
    "Change",
    "Compare",
    "KnowledgeBase",
    "Not",
    "Proof",
    "Rule",
    "backward_chain",
    "check_safety",
    "forward_chain",
    "instantiate",
    "match",
    "show",
    "stratify",
    "unify",
]
