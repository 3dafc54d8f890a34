"""Marking the agent's knowledge base: a class with `tell`, `tell_rule` and `ask`.

An agent counts as using its knowledge base if it plays differently when that forgets everything.
The checks use predicates unrelated to the cave, so the agent's own rules cannot affect them.
"""

from dataclasses import dataclass
from itertools import repeat
from typing import Any

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import Mark, Part
from gofai.course.grading.rubrics.series import run_each
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run, run

POINTS = 50
NOT_CONSULTED = "the agent uses no class with the kit's tell, tell_rule and ask"
NOT_NEEDED = "the agent makes no use of its knowledge base: it plays the same with an empty one"


@dataclass(frozen=True)
class Check:
    """What to tell, and what to ask. In a sentence, the last atom follows from the others."""

    name: str
    told: list[str]
    asked: dict[str, list[str]]  # For each pattern, the values of its variables in each answer.


DAMP = "Leaks ?x, Above ?x ?y, Damp ?y"
FACTS = ["Leaks attic", "Above attic hall", "Above hall cellar", "Above roof shed", "Leaks roof"]
CHECKS = [
    Check("fact after rule", [DAMP, *FACTS], {"Damp ?y": ["hall", "shed"]}),
    Check("rule after facts", [*FACTS, DAMP], {"Damp ?y": ["hall", "shed"]}),
    Check(
        "chaining",
        [
            *("Rots ?x, Smells ?x", "Damp ?x, Leaks ?x", DAMP),
            *("Above cellar attic", *FACTS[1:3], "Leaks attic", "Damp ?x, Rots ?x"),
        ],
        {"Smells ?x": ["attic", "cellar", "hall"]},
    ),
    Check(
        "ask with variables",
        ["Knows ?x ?y, Knows ?y ?x", "Knows ann bo", "Knows bo cy", "Knows di di"],
        {
            "Knows bo ?y": ["ann", "cy"],
            "Knows ?x ?y": ["ann bo", "bo ann", "bo cy", "cy bo", "di di"],
            "Knows ?x ?x": ["di di"],
            "Knows cy bo": [""],
            "Knows ann cy": [],
        },
    ),
]
PARTS = [Part(f"KB {check.name}", POINTS, secret=False) for check in CHECKS]


def marks(agent: Submission, limits: Limits, game: dict[str, Any]) -> tuple[list[Mark], list[Run]]:
    """Mark the agent's knowledge base, in the cave of `game`. Also return the tests' runs."""
    forgetful = run(agent, "wumpus:game", limits, forgets=True, **game)
    if not forgetful.last("consulted"):
        reason = NOT_CONSULTED if forgetful.all("action") else forgetful.failure_or(NOT_CONSULTED)
        return [part.mark(0, reason) for part in PARTS], []
    tests = [("wumpus:answers", game | in_words(check)) for check in CHECKS]
    usual, *runs = run_each(agent, limits, [("wumpus:game", game), *tests])
    if usual.all("action") == forgetful.all("action"):
        return [part.mark(0, usual.failure_or(NOT_NEEDED)) for part in PARTS], []
    return list(map(Part.judged, PARTS, repeat(judge), CHECKS, runs)), runs


def in_words(check: Check) -> dict[str, object]:
    """Split each atom of a check into its words, for the trial."""
    told = [[atom.split() for atom in sentence.split(",")] for sentence in check.told]
    return {"told": told, "asked": [pattern.split() for pattern in check.asked]}


def judge(check: Check, answered: Run) -> str:
    """Raise `WrongAnswer` unless the knowledge base answered each of a check's queries rightly."""
    if answered.failure:
        raise WrongAnswer(answered.failure.text)
    answers = iter(answered.all("answer"))
    for pattern, right in check.asked.items():
        given = sorted({" ".join(map(str, values)) for values in next(answers, [])})
        if given != right:
            sentences = "; ".join(map(sentence_text, check.told))
            answer = f"{atom_text(pattern)} with {listed(given)}"
            raise WrongAnswer(f"told {sentences}, it answers {answer}, not {listed(right)}")
    return "right"


def listed(answers: list[str]) -> str:
    """Write the first eight answers to a query, for a message."""
    return " / ".join(answer or "yes" for answer in answers[:8]) or "nothing"


def atom_text(atom: str) -> str:
    """Rewrite an atom such as `P a b` as `P(a, b)`."""
    predicate, *arguments = atom.split()
    return f"{predicate}({', '.join(arguments)})"


def sentence_text(sentence: str) -> str:
    """Rewrite comma-separated atoms as a fact or a rule, such as `P(a) & Q(a) => R(a)`."""
    *premises, conclusion = map(atom_text, sentence.split(","))
    return f"{' & '.join(premises)} => {conclusion}" if premises else conclusion
