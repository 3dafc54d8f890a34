"""The infix syntax of classic GDL, read into the same s-expressions as KIF.

legal(P,mark(M,N)) :- true(control(P)) & true(cell(M,N,b))     % a comment
"""

from __future__ import annotations

import re
from functools import cache
from itertools import count, pairwise
from typing import TYPE_CHECKING

from gofai.errors import InputError, excerpt, warn
from gofai.sexpr import Expression, Group, Word
from gofai.text import MAX_NESTING

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

GRAMMAR = r"""
    start: sentence*
    sentence: compound (":-" either)? STOP?
    ?either: both ("|" both)*
    ?both: literal ("&" literal)*
    ?literal: compound | negation | "(" either ")"
    negation: ("~" | "not") literal
    compound: CONSTANT ("(" (_term ("," _term)*)? ")")?
    _term: compound | VARIABLE

    STOP: "."
    CONSTANT: /-[0-9]+|[^\W_A-Z]\w*/
    VARIABLE: /[A-Z_?]\w*/
    %ignore /\s+|%[^\n]*/
"""
PREAMBLE = re.compile(r"(?:\s|[;%][^\n]*+)*+")
INFIX_SIGN = re.compile(r":-|::|\w\(")


def is_infix(text: str) -> bool:
    """Whether rules are infix. KIF almost always opens with a bracket, and infix never does."""
    rules = PREAMBLE.sub("", text, count=1)
    return not rules.startswith("(") and bool(INFIX_SIGN.search(re.sub(";.*", "", rules)))


def parse_infix(text: str) -> Group:
    from lark import UnexpectedInput

    try:
        tree = parser().parse(text)
    except UnexpectedInput as error:
        found = getattr(error, "token", None)
        if found is None:
            found = text[error.pos_in_stream or 0]
        cause = f"{excerpt(found)} is out of place" if found else "the rules end in mid-sentence"
        raise InputError(cause, line=error.line, column=error.column) from None
    rules = Group(rule for sentence in branches(tree) for rule in Translator().rules(sentence))
    for before, sentence in pairwise(branches(tree)):
        if len(branches(before)) > len(branches(sentence)) and is_continued(before, sentence):
            first = tokens(sentence)[0]
            cause = f"{excerpt(first)} begins a fact, and is no part of the rule before it"
            warn(f"{cause}: is an '&' missing?", line=first.line)
    return rules


def is_continued(rule: Tree[Token], fact: Tree[Token]) -> bool:
    """Whether the layout makes a fact look like the end of the rule before it."""
    start, end, first = tokens(rule)[0], tokens(rule)[-1], tokens(fact)[0]
    is_inside = (first.column or 0) > (start.column or 0)
    return end != "." and is_inside and (first.line or 0) <= (end.line or 0) + 1


def tokens(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(lambda value: isinstance(value, str)))


@cache
def parser() -> Lark:
    from lark import Lark

    return Lark(GRAMMAR, parser="lalr")


class Translator:
    """Turns the parse tree of one sentence into KIF."""

    def __init__(self) -> None:
        self.line = 0
        self.anonymous = count(1)

    def rules(self, sentence: Tree[Token]) -> list[Expression]:
        """KIF has no `and`, so `p :- a & b | c` becomes two rules."""
        head, *body = branches(sentence)
        self.line = getattr(head.children[0], "line", 0)
        if not body:
            return [self.expression(head)]
        cases = [operands(case, "both") for case in operands(body[0], "either")]
        return [self.group("<=", *map(self.expression, [head, *case])) for case in cases]

    def expression(self, node: Tree[Token] | Token, depth: int = 0) -> Expression:
        if depth >= MAX_NESTING // 2:  # A conjunction may double in depth.
            cause = f"this sentence nests deeper than the limit of {MAX_NESTING // 2}"
            raise InputError(cause, line=self.line)
        if isinstance(node, str):
            return self.word(self.variable(node) if node.type == "VARIABLE" else node)
        parts = [self.expression(child, depth + 1) for child in node.children]
        match node.data:
            case "negation":
                return self.group("not", *parts)
            case "either":
                return self.group("or", *parts)
            case "both":  # Inside an `or` or a `not`, by De Morgan's law.
                return self.group("not", self.group("or", *(self.group("not", p) for p in parts)))
        return self.group(str(parts[0]), *parts[1:]) if len(parts) > 1 else parts[0]

    def variable(self, name: str) -> str:
        return f"?_-{next(self.anonymous)}" if name == "_" else f"?{name.lstrip('?').lower()}"

    def word(self, text: str) -> Word:
        word = Word(text)
        word.line = self.line
        return word

    def group(self, name: str, *parts: Expression) -> Group:
        group = Group([self.word(name), *parts])
        group.line = self.line
        return group


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if not isinstance(child, str)]


def operands(tree: Tree[Token], operator: str) -> list[Tree[Token]]:
    return branches(tree) if tree.data == operator else [tree]
