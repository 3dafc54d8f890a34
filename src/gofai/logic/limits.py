"""Limits on inference. With nested terms a rule can conclude without end: `N(?x) => N(s(?x))`."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import NoReturn

from gofai.deadline import BLOCKS, checkpoint
from gofai.errors import InputError, excerpt
from gofai.logic.rules import Rule
from gofai.logic.terms import Atom
from gofai.text import MAX_NESTING

MAX_FACTS = 5_000_000
MAX_ANSWERS = 1_000_000
MAX_PREMISES = 100
MAX_STEPS = 20_000  # Resolvents, in the search for a proof of what a SAT solver has decided.
MAX_SYMBOLS = 5_000_000  # In all the nested terms that rules build in one go.

TICKS = cycle([False] * 63 + [True])
"""Reading the clock costs more than a step of a join, so: `if next(TICKS): checkpoint()`."""


def spend(effort: int = 1) -> None:
    """Count effort against the innermost `Deadline` block, and stop if a limit is reached."""
    if blocks := BLOCKS.get():
        blocks[-1].spend(effort)
        checkpoint()


class TermBudget:
    """Refuses rules whose conclusions nest too deeply, or have too many symbols in all."""

    def __init__(self, symbols: float = MAX_SYMBOLS) -> None:
        self.left = symbols

    def checked(self, facts: Iterable[Atom], rule: Rule) -> Iterator[Atom]:
        """Yield the facts that a rule derives, checking each against the budget."""
        for fact in facts:
            self.check([fact], rule)
            yield fact

    def check(self, facts: Iterable[Atom], rule: Rule) -> None:
        """Charge the facts' symbols to the budget. Refuse the rule if they are too many or deep."""
        for fact in facts:
            level, depth = [fact], 0
            while level:
                depth += 1
                self.left -= sum(map(len, level))
                if depth > MAX_NESTING:
                    refuse(rule, f"builds terms that nest deeper than the limit of {MAX_NESTING}")
                if self.left < 0:
                    refuse(rule, f"builds terms beyond the limit of {MAX_SYMBOLS:,} symbols")
                level = [part for term in level for part in term if isinstance(part, tuple)]


def refuse(rule: Rule, cause: str) -> NoReturn:
    """Raise an InputError that blames a rule for this cause."""
    raise InputError(f"the rule for {excerpt(rule.head[0])} {cause}", line=rule.line)
