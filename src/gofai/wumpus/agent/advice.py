"""Slips in a student's rules that logic allows, but that leave the agent helpless."""

from collections.abc import Iterator
from difflib import get_close_matches

from gofai.errors import excerpt
from gofai.logic import KnowledgeBase, Rule, show
from gofai.logic.rules import negatives, positives, variables_in
from gofai.logic.terms import Atom, Signature, signature

PERCEPTS = "Calm", "Breeze", "Clean", "Nasty", "Glitter", "Clink", "Quiet"
FINDINGS = "Visited", "Wall", "Dead", "Holding", "Pit", "Wumpus", "WumpusFree"
TOLD: set[Signature] = {("Adjacent", 2), *((name, 1) for name in (*PERCEPTS, *FINDINGS))}
WITHOUT = {"Safe": "can prove no square safe", "Gold": "will never grab the gold"}


def advice(base: KnowledgeBase) -> Iterator[str]:
    """Yield a sentence on each likely slip.

    >>> print(*advice(KnowledgeBase("Clam(?x) => Safe(?x)")), sep="\\n")
    line 1: nothing tells or concludes 'Clam(?x)': did you mean Calm, with 1 argument?
    no rule concludes Gold(?x), so the agent will never grab the gold
    """
    known = TOLD | {signature(atom) for atom in [*base.told, *(rule.head for rule in base.rules)]}
    for rule in base.rules:
        for slip in slips(rule, known):
            yield f"line {rule.line}: {slip}"
    for name, effect in WITHOUT.items():
        if (name, 1) not in known:
            yield f"no rule concludes {name}(?x), so the agent {effect}"


def slips(rule: Rule, known: set[Signature]) -> Iterator[str]:
    premises = [*positives(rule.body), *negatives(rule.body)]
    for atom in premises:
        if signature(atom) not in known:
            yield f"nothing tells or concludes {excerpt(show(atom))}{likely_meant(atom, known)}"
    letters = [part for atom in premises for part in atom[1:] if is_letter(part)]
    if letters and not any(variables_in(*rule.body)):
        yield f"{letters[0]} is a constant: for a variable, write ?{letters[0]}"


def is_letter(term: object) -> bool:
    return isinstance(term, str) and len(term) == 1 and term.isalpha()


def likely_meant(atom: Atom, known: set[Signature]) -> str:
    spellings = {show(name).lower(): (name, count) for name, count in sorted(known, key=str)}
    for close in get_close_matches(show(atom[0]).lower(), spellings, n=1):
        name, count = spellings[close]
        return f": did you mean {name}, with {count} argument{'s' * (count != 1)}?"
    return ""
