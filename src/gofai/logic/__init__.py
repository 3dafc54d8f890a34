"""Terms, rules and inference. In the order of reading:

terms       terms as plain data; match, instantiate and unify
rules       rules and literals; the safety check
strata      the order of rules under negation
notation    the infix text of sentences, read and written
knowledge   the knowledge base: tell, ask, retract, why
sentences   the checks on what a caller hands it
chaining    forward chaining and truth maintenance, within the `limits`
program     a set of rules as layers of triggers
queries     answering a conjunction
store       facts and their indexes
ordering    a cheap order for a rule's body
joins       the compiler from a rule's body to nested loops
proofs      proof trees, built and drawn
explain     why something holds, or which premise it lacks
tables      backward chaining, planned: the game interpreter's way to run the same joins
tabling     backward chaining, run: goals on demand, remembered answers, cycles
costs       the estimates by which its joins are ordered
rivals      other orders, which take over when those estimates go badly wrong
shell       a conversation with a knowledge base
problems    a question as a piece of work, for the command and its batches
"""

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
    "check_safety",
    "instantiate",
    "match",
    "show",
    "stratify",
    "unify",
]
