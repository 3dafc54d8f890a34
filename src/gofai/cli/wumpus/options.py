"""The options that the Wumpus commands share."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.terminal import file_name, notice, read_input
from gofai.errors import InputWarning, Remark, amending
from gofai.wumpus.agent.agent import POLICIES, Agent
from gofai.wumpus.cave import dimensions
from gofai.wumpus.rules import RULE_SETS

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
    """Read the width and height that `--size` gives. The default is the textbook's."""
    return dimensions(4 if text is None else text)


def check_agent(rules: str, policy: str) -> None:
    """Refuse an unknown rule set or policy. Warn of the `bold` policy if death costs no points."""
    Agent(rules=rules, policy=policy)
    if policy == "bold" and not RULE_SETS[rules].death_cost:
        notice(f"Death costs no points under the {rules} rules, so a bold agent often dies.")


def read_knowledge(file: Path | None) -> str | None:
    """Read the text of a student's rules, and check that an agent accepts them."""

    def checked(text: str) -> str:
        Agent(knowledge=text)
        return text

    return None if file is None else read_input(file, checked)


def blaming_rules(file: Path | None) -> AbstractContextManager[None]:
    """Name the rules' file in the errors of a rule that proves faulty only when it fires."""

    def place(remark: Remark) -> None:
        """Name the rules' file in a warning, or an error with a line, that names no file."""
        if file and not remark.file and (remark.line or isinstance(remark, InputWarning)):
            remark.file = file_name(file)

    return amending(place)
