"""The options that the Wumpus commands share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.terminal import notice, read_input
from gofai.errors import InputError, excerpt
from gofai.logic import KnowledgeBase
from gofai.wumpus.agent.advice import advice
from gofai.wumpus.agent.agent import POLICIES, Agent
from gofai.wumpus.cave import dimensions
from gofai.wumpus.rules import RULE_SETS

SIZE = re.compile(r"(\d{1,9})(?:\s*[x\u00d7,]\s*(\d{1,9}))?", re.IGNORECASE)
MAX_WARNINGS = 10

Rules = Annotated[str, typer.Option("--rules", metavar="|".join(RULE_SETS), help="The rule set.")]
Policy = Annotated[
    str,
    typer.Option(
        "--policy", metavar="|".join(POLICIES), help="A bold agent takes the risks that pay."
    ),
]
SizeText = Annotated[
    str | None, typer.Option("--size", metavar="N", help="Random caves of this size: 4, or 6x5.")
]
HideWalls = Annotated[
    bool, typer.Option("--hide-walls", help="Do not tell the agent the size of the cave.")
]
KnowledgeFile = Annotated[
    Path | None,
    typer.Option("--knowledge", metavar="FILE", help="Reason with these rules, not the agent's."),
]


def parse_size(text: str | None) -> tuple[int, int]:
    """The width and height that `--size` names. The textbook's, if it is not given."""
    found = SIZE.fullmatch("4" if text is None else text.strip())
    if not found:
        raise InputError(f"--size must be like 4 or 6x5, not {excerpt(text)}")
    return dimensions((int(found[1]), int(found[2] or found[1])))


def check_agent(rules: str, policy: str) -> None:
    """Refuse a wrong name before any file is read, and say when boldness has nothing to fear."""
    Agent(rules=rules, policy=policy)
    if policy == "bold" and not RULE_SETS[rules].death_cost:
        notice(f"Death costs no points under the {rules} rules, so a bold agent often dies.")


def read_knowledge(file: Path | None) -> str | None:
    """The text of a student's rules, checked, with a warning of each likely slip."""

    def checked(text: str) -> str:
        for warning in islice(advice(KnowledgeBase(text)), MAX_WARNINGS):
            notice(f"gofai: {file}: {warning}")
        return text

    return None if file is None else read_input(file, checked)


@contextmanager
def blaming_rules(file: Path | None) -> Iterator[None]:
    """A rule may prove faulty only when it fires. Its error has a line, but no file."""
    try:
        yield
    except InputError as error:
        if file and error.line and not error.file:
            error.file = str(file)
        raise
