"""Parse the infix syntax of classic GDL into the same s-expressions as KIF.

legal(P,mark(M,N)) :- true(control(P)) & true(cell(M,N,b))     % a comment
"""

import re
from itertools import count, pairwise
from typing import Any, TypeAlias

from gofai.errors import excerpt, warn
from gofai.logic.parsing import Grammar
from gofai.sexpr import Expression, Group, Word
from gofai.text import MAX_NESTING

Node: TypeAlias = Any  # A tree or a token of lark's.

RULES = r"""
    file:     sentence*
    sentence: compound (":-" either)? STOP?
    ?either:  both ("|" both)*
    ?both:    literal ("&" literal)*
    ?literal: compound | negation | "(" either ")"
    negation: ("~" | "not") literal
    compound: CONSTANT ("(" (_term ("," _term)*)? ")")?
    _term:    compound | VARIABLE

    STOP:     "."
    CONSTANT: /-[0-9]+|[^\W_A-Z]\w*/
    VARIABLE: /[A-Z_?]\w*/
    %ignore   /\s+/
"""
EXAMPLES = {"file": "legal(P,noop) :- role(P) & ~true(control(P))"}
# A conjunction may double in depth on its way to KIF.
GRAMMAR = Grammar("infix GDL", RULES, EXAMPLES, hints={}, max_depth=MAX_NESTING // 2 - 2)
PREAMBLE = re.compile(r"(?:\s|[;%][^\n]*+)*+")
INFIX_SIGN = re.compile(r":-|::|\w\(")


def is_infix(text: str) -> bool:
    """Tell whether rules are infix. KIF almost always opens with a bracket, and infix never."""
    rules = PREAMBLE.sub("", text, count=1)
    return not rules.startswith("(") and bool(INFIX_SIGN.search(re.sub(";.*", "", rules)))


def parse_infix(text: str) -> Group:
    """Parse a normalised text of infix GDL, and warn of a fact that may belong to a rule."""
    sentences = GRAMMAR.parse(re.sub("%.*", "", text), "file").children
    for rule, fact in pairwise(sentences):
        is_open = len(rule.children) == 2 and rule.children[1] != "." and not branches(fact)[1:]
        is_inside = fact.meta.column > rule.meta.column and fact.meta.line <= rule.meta.end_line + 1
        if is_open and is_inside:
            name = excerpt(fact.children[0].children[0])
            cause = f"{name} begins a fact, and is no part of the rule before it"
            warn(f"{cause}: is an '&' missing?", line=fact.meta.line)
    return Group(rule for each in sentences for rule in Translator(each.meta.line).rules(each))


class Translator:
    """A converter of one sentence's parse tree to KIF."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.blanks = count(1)

    def rules(self, sentence: Node) -> list[Expression]:
        """Translate a sentence. KIF has no `and`, so `p :- a & b | c` becomes two rules."""
        head, *body = branches(sentence)
        if not body:
            return [self.expression(head)]
        cases = [operands(case, "both") for case in operands(body[0], "either")]
        return [self.group("<=", *map(self.expression, [head, *case])) for case in cases]

    def expression(self, node: Node) -> Expression:
        """Translate a node of the infix parse tree to a KIF s-expression."""
        if not hasattr(node, "children"):
            return self.word(self.variable(node) if node.type == "VARIABLE" else node)
        parts = list(map(self.expression, node.children))
        match node.data:
            case "negation":
                return self.group("not", *parts)
            case "either":
                return self.group("or", *parts)
            case "both":  # Inside an `or` or a `not`, by De Morgan's law.
                return self.group("not", self.group("or", *(self.group("not", p) for p in parts)))
        return self.group(str(parts[0]), *parts[1:]) if len(parts) > 1 else parts[0]

    def variable(self, name: str) -> str:
        """Convert a variable's name to KIF's `?x` form. Each `_` becomes a new variable."""
        return f"?_-{next(self.blanks)}" if name == "_" else f"?{name.lstrip('?').lower()}"

    def word(self, text: str) -> Word:
        """Make a KIF word that carries the current source line."""
        word = Word(text)
        word.line = self.line
        return word

    def group(self, name: str, *parts: Expression) -> Group:
        """Make the s-expression `(name parts...)`, which carries the current source line."""
        group = Group([self.word(name), *parts])
        group.line = self.line
        return group


def branches(tree: Node) -> list[Node]:
    """List the children of a parse tree that are not tokens."""
    return [child for child in tree.children if not isinstance(child, str)]


def operands(tree: Node, operator: str) -> list[Node]:
    """List a tree's operands if its root is this operator, or else just the tree."""
    return branches(tree) if tree.data == operator else [tree]
