"""Parsing by a lark grammar, with errors in plain words. Every infix notation is read this way."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter
from typing import Any

from gofai.errors import InputError, excerpt, misfit
from gofai.logic.formulas import AND, IFF, IMPLIES, NOT, OR, Formula, Sentence
from gofai.logic.rules import Compare
from gofai.logic.terms import Term, is_variable
from gofai.text import MAX_NESTING, counted, error_at

TOKEN = re.compile(r"\w+|[-:<=>]+|\S")


def connected(connective: str, parts: list[Sentence]) -> Formula:
    """Join sentences with a connective."""
    return Formula(connective, tuple(parts))


class FormulaBuilder:
    """A lark transformer: each method builds the value of the grammar rule of its name."""

    sentence = query = staticmethod(itemgetter(0))
    equivalence, implication, disjunction, conjunction, negation = (
        staticmethod(partial(connected, connective)) for connective in (IFF, IMPLIES, OR, AND, NOT)
    )

    def same(self, parts: list[Term]) -> Compare:
        """Build the comparison that two terms are equal."""
        return Compare(parts[0], parts[1], equal=True)

    def different(self, parts: list[Term]) -> Compare:
        """Build the comparison that two terms differ."""
        return Compare(parts[0], parts[1], equal=False)


@dataclass
class Grammar:
    """Lark's rules for a notation. Without a `builder`, parsing gives lark's tree."""

    name: str
    rules: str
    examples: Mapping[str, str]  # For each rule at which parsing may start, a text that fits it.
    hints: Mapping[str, str]  # The cause to give where parsing fails at a pattern.
    builder: FormulaBuilder | None = None
    max_depth: int = MAX_NESTING

    @cached_property
    def lark(self) -> Any:
        """The Lark LALR parser for this grammar."""
        from lark import Lark

        options = {"transformer": self.builder, "propagate_positions": not self.builder}
        return Lark(self.rules, start=list(self.examples), parser="lalr", **options)

    def parse(self, text: str, start: str, line: int = 1) -> Any:
        """Parse a text with no comments, which begins on this line, by the rule `start`."""
        from lark import UnexpectedInput

        try:
            parsed = self.lark.parse(text, start=start)
            if not (deep := too_deep(parsed, self.max_depth + 3)):  # A rule adds =>, & and ~.
                return parsed
            offset = getattr(getattr(deep, "meta", None), "start_pos", None)
            cause = f"it nests deeper than the limit of {self.max_depth}"
        except UnexpectedInput as failure:
            offset, cause = self.diagnose(text, offset_of(failure, text), start)
        except InputError as failure:
            offset, cause = None, failure.cause
        place = error_at(text, offset or 0, cause)
        above = (place.line or 1) - 1
        read = f"{counted(line + above - 1, 'line')} of {self.name}" if line + above > 1 else ""
        shown, example = text.split("\n")[above], self.examples[start]
        error = misfit(shown, cause, example=example, understood=read, line=line + above)
        error.column = None if offset is None else place.column
        raise error

    def diagnose(self, text: str, offset: int, start: str) -> tuple[int, str]:
        """Find the offset and cause of a parse error, which may be an unfinished line above."""
        begin = text.rfind("\n", 0, offset) + 1
        rest, above = text[offset:].partition("\n")[0], text[:begin].rstrip()
        if rest and above:
            is_first = not text[begin:offset].strip() and unclosed(above) is not None
            if is_first or self.can_begin(text[begin:offset] + rest, start):
                offset, rest = len(above), ""
        if rest:
            hints = (self.hints[x] for x in self.hints if re.compile(x).match(text, offset))
            found = next(TOKEN.finditer(rest))[0]
            return offset, next(hints, f"{excerpt(found, 20)} is out of place")
        if (opening := unclosed(text[:offset])) is not None:
            return opening, "a ')' is missing"
        if not (last := TOKEN.findall(text[:offset][-40:])):
            return offset, "it is empty"
        return offset, f"the sentence is not finished after {excerpt(last[-1])}"

    def can_begin(self, line: str, start: str) -> bool:
        """Tell whether a line could be the first of a text."""
        from lark import UnexpectedInput

        try:
            self.lark.parse(line, start=start)
        except UnexpectedInput as failure:
            return offset_of(failure, line) == len(line.rstrip())
        except InputError:
            return False
        return True


def offset_of(failure: Any, text: str) -> int:
    """Return the offset in the text at which a Lark parse error occurred."""
    is_at_end = getattr(getattr(failure, "token", None), "type", None) == "$END"
    return len(text.rstrip()) if is_at_end else failure.pos_in_stream or 0


def unclosed(text: str) -> int | None:
    """Return the offset of the last '(' that is still open at the end of the text."""
    openings: list[int] = []
    for found in re.finditer(r'"[^"\n]*"|[()]', text):
        if found[0] == "(":
            openings.append(found.start())
        elif found[0] == ")":
            del openings[-1:]
    return openings[-1] if openings else None


def check_constant(name: str) -> str:
    """Return a constant's name, or raise InputError if it would be read as a variable."""
    if is_variable(name):
        raise InputError("a constant cannot start with '?', which marks a variable")
    return name


def too_deep(parsed: Any, limit: int) -> Any:
    """Return a part that is nested deeper than the limit, or None. This uses no recursion."""
    level = [parsed]
    for _ in range(limit):
        level = [x for whole in level for x in parts_of(whole) if not isinstance(x, str | None)]
        if not level:
            return None
    return level[0]


def parts_of(whole: Any) -> Any:
    """Return the children of a comparison, a formula or a parse tree. A tuple is its own parts."""
    if isinstance(whole, Compare):
        return whole.left, whole.right
    return whole.parts if isinstance(whole, Formula) else getattr(whole, "children", whole)
