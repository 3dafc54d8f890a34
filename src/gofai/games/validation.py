"""What makes a description invalid, and what makes it doubtful."""

from collections.abc import Sequence
from dataclasses import dataclass

from gofai.errors import InputError
from gofai.logic.rules import Rule
from gofai.logic.terms import Term


@dataclass(frozen=True)
class Fault:
    """A fatal fault leaves the game without a meaning. With any other, it still runs."""

    line: int | None
    cause: str
    fatal: bool = False


def declared_roles(rules: Sequence[Rule]) -> list[Term]:
    facts = [rule.head for rule in rules if not rule.body]
    return list(dict.fromkeys(fact[1] for fact in facts if fact[0] == "role" and len(fact) == 2))


def find_faults(rules: Sequence[Rule]) -> list[Fault]:
    return [] if declared_roles(rules) else [Fault(None, "the game has no role", fatal=True)]


def check_rules(rules: Sequence[Rule]) -> None:
    for fault in find_faults(rules):
        if fault.fatal:
            raise InputError(fault.cause, line=fault.line)
