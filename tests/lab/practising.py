"""Answers to the Practice questions, for the tests of the installed and of the exported lab."""

import json

from gofai.lab.browser import respond
from gofai.quiz import make_question
from gofai.quiz.topics import LOGIC_METHODS
from gofai.search.runs import METHODS


def run(operation, code="", **query):
    """Give an operation's result, or its error's cause, as a published lab would."""
    lines = []
    respond(operation, json.dumps(query), code, lines.append)
    last = json.loads(lines[-1])
    return last["result"] if "result" in last else last["error"]["cause"]


def right_picks(topic, number=1):
    """Turn the key of the quiz's own question into picks on the picture."""
    family = "search" if topic in METHODS else "logic" if topic in LOGIC_METHODS else None
    question = make_question(family or topic, number, algorithm=family and topic)
    for index, (name, _, kind, _) in enumerate(question.parts):
        right = question.answer[name]
        if kind == "table":
            picks = [f"{cell}={jumps}" for cell, jumps in right.items()]
        elif kind in ("number", "yes or no"):
            picks = [question.written(question.parts[index], right)]
        elif topic == "maze":
            picks = ["{},{}".format(*at.cell) for at in question.maze.follow(right)[1:]]
        else:
            picks = [f"leaf-{item}" if topic == "tree" else item for item in right]
        yield from ([index, pick] for pick in picks + [""] * (kind in ("set", "table")))
