"""The proofs of a query's answers, and the negations as failure that they assume."""

from collections import defaultdict
from collections.abc import Iterable

from gofai.errors import warn
from gofai.logic.knowledge import KnowledgeBase
from gofai.logic.proofs import Proof
from gofai.logic.rules import Literal, Not, Rule, negatives, substitute
from gofai.logic.sentences import Conjunction, Query
from gofai.logic.terms import Signature, signature

MAX_PROOFS = 20
MAX_ASSUMPTIONS_SHOWN = 3


def explanations(kb: KnowledgeBase, query: Query) -> list[Proof]:
    """Prove the first few answers or, with no answer, explain what is missing."""
    whole = Conjunction(kb.read_query(query).literals)
    answers = kb.ask(whole)[:MAX_PROOFS]
    instances = (Conjunction(tuple(substitute(x, a) for x in whole.literals)) for a in answers)
    return list(map(kb.why, instances)) or [kb.why(whole)]


def note_assumptions(kb: KnowledgeBase, query: Query) -> list[str]:
    """Warn if the first few answers depend on negation as failure. List those negations."""
    literals = kb.read_query(query).literals
    if not leads_to_negation(kb.rules, literals):
        return []
    steps = (step for proof in explanations(kb, query) if proof for step in proof.walk())
    assumed = list(dict.fromkeys(step.text for step in steps if isinstance(step.literal, Not)))
    meaning = "~ means only that the opposite cannot be shown, not that it is false"
    if assumed:
        some = ", ".join(assumed[:MAX_ASSUMPTIONS_SHOWN])
        more = " and more" * (len(assumed) > MAX_ASSUMPTIONS_SHOWN)
        warn(f"the answer rests on negation as failure, in {some}{more}: {meaning}")
    elif len(kb.ask(Conjunction(literals))) > MAX_PROOFS:
        warn(f"some answers may rest on negation as failure: {meaning}")
    return assumed


def leads_to_negation(rules: list[Rule], query: Iterable[Literal]) -> bool:
    """Tell whether the query, or any rule that it depends on, has a negated premise."""
    bodies = defaultdict[Signature, list[Literal]](list)
    for rule in rules:
        bodies[signature(rule.head)] += rule.body
    reached = list(query)
    for literal in reached:
        reached += bodies.pop(signature(literal), ()) if isinstance(literal, tuple) else ()
    return bool(negatives(reached))
