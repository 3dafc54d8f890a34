"""Parsing an expansion order as a person writes it: `S, B, A, G` or `[1,1] → [2,1]`."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.search.graph import Graph
from gofai.search.problem import Problem, S
from gofai.text import clean

SEPARATORS = re.compile(r"[\s,;]*(?:[\s,;]|-+>|→)[\s,;]*|$")
PADDING = " \n\t,;"
MAX_SEARCHED = 50_000  # States among which a name is looked for, if it is not on the frontier.


def parse_order(text: str, problem: Problem[S, Any], describe: Callable[[S], str] = str) -> list[S]:
    """Read the names of states. A name may hold commas and spaces: the longest that fits is taken.

    In a graph, capitals matter only where they tell two nodes apart.

    >>> from gofai.search import romania
    >>> parse_order("Arad → sibiu, Rimnicu Vilcea", romania())
    ['Arad', 'Sibiu', 'Rimnicu Vilcea']
    """
    states: list[Any] = list(problem.edges) if isinstance(problem, Graph) else [problem.initial]
    named = {normalized(describe(state)): state for state in states}
    spellings = Counter(name.lower() for name in named if isinstance(problem, Graph))
    lowered = {name.lower(): name for name in named if spellings[name.lower()] == 1}
    longest = max(map(len, named), default=0)
    order: list[S] = []

    def learn_successors(state: S) -> None:
        """Record the names of a state's successors, so that the text may use them."""
        nonlocal longest
        for _, successor, _ in problem.successors(state):
            if (name := normalized(describe(successor))) not in named:
                named[name], longest = successor, max(longest, len(name))
                states.append(successor)

    def longest_name(at: int) -> tuple[str, int] | None:
        """Find the name that begins here, and where the next one does."""
        found = None
        for gap in SEPARATORS.finditer(text, at):
            if len(name := normalized(text[at : gap.start()])) > longest:
                break
            name = lowered.get(name.lower(), name)
            found = (name, gap.end()) if name in named else found
        return found

    text, at, explored = clean(text).strip(PADDING), 0, 0
    while at < len(text):
        if found := longest_name(at):
            name, at = found
            order.append(named[name])
            learn_successors(order[-1])
        elif explored < len(states) < MAX_SEARCHED:
            for state in states[explored : (explored := len(states))]:
                if len(states) < MAX_SEARCHED:
                    learn_successors(state)
        else:
            example = f"states are written as {excerpt(describe(problem.initial))}, between commas"
            raise InputError(
                f"step {len(order) + 1}, at {excerpt(text[at:], 30)}, names no state: {example}"
            )
    return order


def normalized(name: str) -> str:
    """Make a name's spacing uniform, so that `[1, 1]` and `[1,1]` are the same."""
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(name.split()))
