"""Testing a knowledge base that has the kit's shape: `tell`, `tell_rule` and `ask` on one class.

The tests speak of things outside the cave, so the agent's own rules cannot disturb them.
"""

import ast
from dataclasses import dataclass, replace

from gofai.course.grading.downloads.sources import parsed
from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import Grade, Part, first_loss, grade_of
from gofai.course.grading.runs.process import Limits, Run, run

POINTS = 50
SHAPE = {"__init__": 1, "tell": 2, "tell_rule": 3, "ask": 2}  # Arguments, with self.


@dataclass(frozen=True)
class Check:
    """Sentences are atoms parted by commas, the last of which is concluded from the others."""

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


def grade(limits: Limits, submission: Submission) -> Grade | None:
    """None if no file that the agent uses has the kit's shape."""
    files = [path for path, source in submission.code().items() if has_the_shape(source)]
    if not files:
        return None
    marks, runs = [], []
    for check in CHECKS:
        told = [[atom.split() for atom in sentence.split(",")] for sentence in check.told]
        asked = [pattern.split() for pattern in check.asked]
        holder = replace(submission, main=files[0])
        runs.append(run(holder, "knowledge:answers", limits, told=told, asked=asked))
        fault = fault_in(runs[-1], check)
        marks.append(
            Part(f"KB {check.name}", POINTS, secret=False).mark(not fault, fault or "right")
        )
    return grade_of(submission, marks, runs, first_loss(marks, "the knowledge base is right"))


def has_the_shape(source: str) -> bool:
    tree = parsed(source)
    for node in tree.body if tree else []:
        if isinstance(node, ast.ClassDef) and node.name == "KnowledgeBase":
            methods = {f.name: f.args for f in node.body if isinstance(f, ast.FunctionDef)}
            return all(name in methods and takes(methods[name], n) for name, n in SHAPE.items())
    return False


def takes(parameters: ast.arguments, count: int) -> bool:
    return len(parameters.args) - len(parameters.defaults) <= count <= len(parameters.args)


def fault_in(answered: Run, check: Check) -> str:
    if answered.failure:
        return answered.failure.text
    answers = iter(answered.all("answer"))
    for pattern, right in check.asked.items():
        given = sorted({" ".join(map(str, values)) for values in next(answers, [])})
        if given != right:
            told = "; ".join(map(sentence_text, check.told))
            answer = f"{atom_text(pattern)} with {listed(given)}"
            return f"told {told}, it answers {answer}, not {listed(right)}"
    return ""


def listed(answers: list[str]) -> str:
    return " / ".join(answer or "yes" for answer in answers[:8]) or "nothing"


def atom_text(atom: str) -> str:
    predicate, *arguments = atom.split()
    return f"{predicate}({', '.join(arguments)})"


def sentence_text(sentence: str) -> str:
    *premises, conclusion = map(atom_text, sentence.split(","))
    return f"{' & '.join(premises)} => {conclusion}" if premises else conclusion
