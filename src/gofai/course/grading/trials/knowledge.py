"""Telling and asking the knowledge base of the Wumpus kit."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NoReturn

import FOPC  # noqa: F401 - Imported first, so that a student's Python 2 copy is not.
import updatewumpus
import updatewumpusNowWithRocks
from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.errors import excerpt


class GameBegins(BaseException):
    """Ends the loading of a file that plays as soon as it is imported."""


def refuse_game(*arguments: object, **options: object) -> NoReturn:
    raise GameBegins


def answers(child: Child, told: list[list[Any]], asked: list[list[str]]) -> None:
    """Tell a new knowledge base some facts and rules in order, and report what it answers."""
    for module in updatewumpus, updatewumpusNowWithRocks:
        vars(module).update({n: refuse_game for n in module.__all__ if "tialize_" in n})
    student: dict[str, Any] = {}
    with suppress(GameBegins):
        child.load("student", namespace=student)
    kb = defined(student, "KnowledgeBase")()
    for *premises, conclusion in told:
        if premises:
            kb.tell_rule(list(map(tuple, premises)), tuple(conclusion))
        else:
            kb.tell(tuple(conclusion))
    for pattern in asked:
        answer = kb.ask(tuple(pattern))
        found = list(answer or []) if hasattr(answer or [], "__iter__") else [answer]
        if not all(isinstance(bindings, Mapping) for bindings in found):
            raise WrongAnswer(f"ask() gave {excerpt(answer)}, not a list of bindings")
        variables = [word for word in pattern if word.startswith("?")]
        child.report(answer=[[str(bindings.get(v, v)) for v in variables] for bindings in found])
