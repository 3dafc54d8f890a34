"""What our notation and Prolog's share: a grammar for lark, and errors in plain words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.logic.formulas import AND, IFF, IMPLIES, NOT, OR, Formula, Sentence
from gofai.logic.rules import Compare
from gofai.logic.terms import Term, is_variable
from gofai.text import MAX_NESTING, error_at


def connected(connective: str, parts: list[Sentence]) -> Formula:
    return Formula(connective, tuple(parts))


class FormulaBuilder:
    """Makes the value of each rule of a grammar from the values of its parts."""

    sentence = query = staticmethod(itemgetter(0))
    equivalence, implication, disjunction, conjunction, negation = (
        staticmethod(partial(connected, connective)) for connective in (IFF, IMPLIES, OR, AND, NOT)
    )

    def same(self, parts: list[Term]) -> Compare:
        return Compare(parts[0], parts[1], equal=True)

    def different(self, parts: list[Term]) -> Compare:
        return Compare(parts[0], parts[1], equal=False)


@dataclass
class Grammar:
    """Lark's rules. Where reading fails at a pattern of `hints`, the error is that hint."""

    rules: str
    starts: list[str]
    builder: FormulaBuilder
    hints: Mapping[str, str]

    @cached_property
    def lark(self) -> Any:
        from lark import Lark

        return Lark(self.rules, start=self.starts, parser="lalr", transformer=self.builder)

    def parse(self, text: str, start: str, line: int) -> Any:
        """Parse a piece of text that begins on this line, by the rule `start`."""
        from lark import UnexpectedInput, UnexpectedToken

        try:
            return check_depth(self.lark.parse(text, start=start))
        except UnexpectedInput as failure:
            at_end = isinstance(failure, UnexpectedToken) and failure.token.type == "$END"
            offset = len(text) if at_end else failure.pos_in_stream or 0
            error = error_at(text, offset, self.complaint(text, offset, start))
        except InputError as failure:
            error = InputError(failure.cause, line=1)
        error.line = (error.line or 1) + line - 1
        raise error

    def complaint(self, text: str, offset: int, start: str) -> str:
        """What is wrong at this place, in the words of the likeliest mistake."""
        rest = text[offset:].split("\n")[0]
        for pattern, hint in self.hints.items():
            if re.match(pattern, rest):
                return hint
        if rest:
            return f"cannot read the {start} from {excerpt(rest, 20)} on"
        if text.count("(") > text.count(")"):
            return "a ')' is missing"
        return f"the {start} is not finished" if text.strip() else f"the {start} is empty"


def check_constant(name: str) -> str:
    if is_variable(name):
        raise InputError("a constant cannot start with '?', which marks a variable")
    return name


def check_depth(parsed: Any) -> Any:
    """What was parsed, unless it nests too deeply for the functions that will walk it."""
    level, depth = [parsed], 0
    while level := [part for part in level if not isinstance(part, str | None)]:
        if (depth := depth + 1) > MAX_NESTING + 3:  # A rule adds =>, & and ~ above its terms.
            raise InputError(f"it nests deeper than the limit of {MAX_NESTING}")
        level = [part for whole in level for part in parts_of(whole)]
    return parsed


def parts_of(whole: Sentence | Compare) -> tuple[object, ...]:
    if isinstance(whole, Compare):
        return whole.left, whole.right
    return whole.parts if isinstance(whole, Formula) else whole
