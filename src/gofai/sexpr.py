"""S-expressions, the bracket syntax that KIF, PDDL and the GGP protocol share."""

import re
from typing import TypeAlias

from gofai.text import MAX_NESTING, error_at

TOKEN = re.compile(r"\n|;[^\n]*|[()]|[^\s();]+")


class Word(str):
    """A symbol that remembers its line."""

    line: int = 0


class Group(list["Expression"]):
    """A bracketed list that remembers the line on which it opens."""

    line: int = 0


Expression: TypeAlias = Word | Group


def parse_expressions(text: str) -> Group:
    """Read all the expressions in a clean text. A semicolon starts a comment.

    >>> parse_expressions("(on a (top b)) done ; a comment")
    [['on', 'a', ['top', 'b']], 'done']
    """
    groups, line = [Group()], 1
    openings: list[int] = []
    for found in TOKEN.finditer(text):
        token = found[0]
        if token == "\n":
            line += 1
        elif token == ")":
            if not openings:
                raise error_at(text, found.start(), "this ')' closes nothing")
            groups.pop()
            openings.pop()
        elif not token.startswith(";"):
            expression = Group() if token == "(" else Word(token)
            expression.line = line
            groups[-1].append(expression)
            if isinstance(expression, Group):
                groups.append(expression)
                openings.append(found.start())
                if len(openings) > MAX_NESTING:
                    cause = f"brackets nest deeper than the limit of {MAX_NESTING}"
                    raise error_at(text, found.start(), cause)
    if openings:
        raise error_at(text, openings[0], "this '(' is never closed")
    return groups[0]
