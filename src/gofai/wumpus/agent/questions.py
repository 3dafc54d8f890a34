"""Answering a person's question to the agent, at the prompt or on the lab's page.

The knowledge base takes `~Pit(Cell 31)` to mean that no pit is known there. A person means that
there is none. So such a question, or one with "or", is answered by entailment from the percepts.

>>> from gofai.wumpus import Percept
>>> agent = Agent(rules="aima", size=4)
>>> _ = agent.perceive(Percept())
>>> print(reply(agent, "~Pit(Cell 21)").verdict, reply(agent, "~Pit(Cell 31)").verdict)
yes unknown
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gofai.errors import InputError, excerpt, warn
from gofai.logic import Answer, Entailment, Not, Proof, show
from gofai.logic.answers import MAX_PROOFS, explanations, note_assumptions
from gofai.logic.formulas import Formula, atoms_in, joined_by, negation
from gofai.logic.notation import literals_of, parse_formula
from gofai.logic.rules import Literal, positives, substitute, variables_in
from gofai.logic.sentences import Conjunction, check_query
from gofai.logic.slips import warn_of
from gofai.logic.terms import Atom, Bindings, instantiate, is_ground
from gofai.wumpus.agent.agent import Agent
from gofai.wumpus.agent.facts import squares_named
from gofai.wumpus.agent.survey import PREDICATES
from gofai.wumpus.trace import CELL_NAME, cell_name

HAZARDS = "Pit", "Wumpus", "Solid", "WumpusFree"
SYNONYMS = {"breezy": "Breeze", "ok": "Safe"}
SYNONYMS |= dict.fromkeys(["stench", "smell", "smelly"], "Nasty")


class Reply(NamedTuple):
    """The answers to a question, with proofs. `entailment` is set if it decided the question."""

    answers: list[Bindings]
    proofs: list[Proof]
    entailment: Entailment | None = None

    @property
    def verdict(self) -> Answer | None:
        """The answer of the entailment check, or None if the reply needed none."""
        return None if self.entailment is None else self.entailment.answer


def reply(agent: Agent, question: str) -> Reply:
    """Answer a question, with proofs of the first answers or a false proof of what is missing."""
    sentence = parse_formula(question)
    atoms = [atom for atom in atoms_in(sentence) if isinstance(atom, tuple)]
    for atom in atoms:
        check_wording(atom)
    if all(map(is_ground, atoms)) and any(map(needs_entailment, joined_by("&", sentence))):
        found = agent.entails(sentence)
        return Reply([{}] if found else [], [found.proof()], found)
    literals = literals_of(sentence)
    if any(map(is_negated_hazard, literals)):
        return entailed_instances(agent, literals)
    query = Conjunction(check_query(literals))
    warn_of(agent.base.slips(query, in_rules=False))
    note_assumptions(agent.base, query)
    answers = agent.base.ask(query)
    if not answers and all(is_ground(atom) and is_about_hazard(atom) for atom in atoms):
        found = agent.entails(sentence)  # What the rules cannot prove, the percepts may rule out.
        if found.answer is Answer.NO:
            return Reply([], [found.proof()], found)
    return Reply(answers, explanations(agent.base, query))


def is_about_hazard(atom: Atom) -> bool:
    """Tell whether an atom applies a hazard's predicate, or `Safe`, to a named square."""
    return len(atom) == 2 and atom[0] in (*HAZARDS, "Safe") and any(squares_named([atom]))


def needs_entailment(part: Any) -> bool:
    """Tell whether a conjunct is beyond the knowledge base: a negated hazard, or a formula."""
    match part:
        case Formula("~", (tuple() as atom,)):
            return is_negated_hazard(Not(atom))
    return isinstance(part, Formula)


def is_negated_hazard(literal: Literal) -> bool:
    return isinstance(literal, Not) and len(literal.atom) == 2 and literal.atom[0] in HAZARDS


def entailed_instances(agent: Agent, literals: tuple[Literal, ...]) -> Reply:
    """Return the answers to a query for which its negated hazards are entailed by the percepts."""
    hazards = [x.atom for x in literals if isinstance(x, Not) and is_negated_hazard(x)]
    rest = tuple(literal for literal in literals if not is_negated_hazard(literal))
    candidates = list(instances(agent, rest, set(variables_in(*literals))))
    claims = [[instantiate(atom, each) for atom in hazards] for each in candidates]
    evidence = agent.evidence(squares_named(atom for claim in claims for atom in claim))
    answers, proofs, unknown = [], list[Proof](), 0
    for bindings, claim in zip(candidates, claims, strict=True):
        found = evidence.entails(list(map(negation, claim)))
        unknown += found.answer is Answer.UNKNOWN
        answers += [bindings] if found else []
        if found and len(proofs) < MAX_PROOFS:
            known = [Conjunction((substitute(literal, bindings),)) for literal in rest]
            text = " & ".join(show(substitute(literal, bindings)) for literal in literals)
            parts = *map(agent.base.why, known), found.proof()
            proofs.append(Proof(text, "all parts hold", parts))
    if unknown:
        warn(f"only what the percepts prove is listed: in {unknown:,} more cases it is unknown")
    if answers and rest:
        note_assumptions(agent.base, Conjunction(tuple(substitute(x, answers[0]) for x in rest)))
    text = " & ".join(map(show, literals))
    return Reply(answers, proofs or [Proof(text, "the percepts prove no case of it", holds=False)])


def instances(agent: Agent, literals: tuple[Literal, ...], names: set[str]) -> Iterator[Bindings]:
    """Yield the knowledge base's answers. One variable that no atom binds may be any square."""
    free = sorted(names.difference(variables_in(*positives(literals))))
    if len(free) > 1:
        raise InputError(f"unsafe query: {excerpt(free[1])} must also be in a positive atom")
    warn_of(agent.base.slips(Conjunction(literals), in_rules=False))
    choices = [Bindings({x: cell_name(s)}) for x in free for s in sorted(agent.survey().squares)]
    for choice in choices or [{}]:
        query = Conjunction(tuple(substitute(literal, choice) for literal in literals))
        yield from (choice | more for more in (agent.base.ask(query) if literals else [{}]))


def check_wording(atom: Atom) -> None:
    """Warn of a synonym for one of the agent's predicates, and refuse a misspelt square."""
    name, arguments = str(atom[0]), " ".join(map(show, atom[1:]))
    if name.lower() in SYNONYMS:
        warn(f"the agent's word for {excerpt(name)} is {SYNONYMS[name.lower()]}")
    numbers = re.fullmatch(r"(?i:cell)? ?(?:([1-9])([1-9])|(\d{1,3}) (\d{1,3}))", arguments)
    if name in PREDICATES and numbers and not CELL_NAME.fullmatch(arguments):
        x, y = map(int, filter(None, numbers.groups()))
        raise InputError(f"a square is one name: write {name}({cell_name((x, y))})")
