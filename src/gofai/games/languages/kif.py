"""The prefix syntax of GDL: from s-expressions to rules, and back."""

from collections.abc import Iterable, Iterator
from itertools import chain, product
from math import prod
from typing import TypeAlias

from gofai.errors import InputError, excerpt
from gofai.games.terms import kif
from gofai.logic.rules import Compare, Literal, Not, Rule
from gofai.logic.terms import Atom, Term
from gofai.sexpr import Expression, Group, Word

KEYWORDS = {
    "role": 1,
    "init": 1,
    "true": 1,
    "does": 2,
    "next": 1,
    "legal": 2,
    "goal": 2,
    "terminal": 0,
    "sees": 2,
    "base": 1,
    "input": 2,
}
CONNECTIVES = "<=", "not", "or", "distinct"
MAX_BRANCHES = 10_000
MAX_LITERALS = 2_000_000

Body: TypeAlias = tuple[Literal, ...]


class Reader:
    """A converter of s-expressions to rules. It ignores case, and keeps each first spelling."""

    def __init__(self, sentences: Iterable[Expression] = ()) -> None:
        self.defines_and = any(split(head_of(each))[0].lower() == "and" for each in sentences)
        self.symbols: dict[str, str] = {}
        self.relations = {keyword: keyword for keyword in KEYWORDS}
        self.variables: dict[str, str] = {}
        self.literals = 0

    def rules(self, sentences: Iterable[Expression]) -> Iterator[Rule]:
        """Yield a rule for each fact, and for each branch of each rule's `or`s."""
        for sentence in sentences:
            self.variables.clear()
            name, parts = split(sentence)
            if name != "<=":
                yield Rule(self.atom(sentence), (), sentence.line)
            elif not parts:
                raise InputError("this rule has no head", line=sentence.line)
            else:
                head = self.atom(parts[0])
                for body in self.all_of([self.branches(part) for part in parts[1:]], sentence):
                    yield Rule(head, body, sentence.line)

    def branches(self, literal: Expression, *, holds: bool = True) -> list[Body]:
        """List the ways in which a literal can hold (or fail to), each a conjunction."""
        name, parts = split(literal)
        match name.lower(), parts:
            case "not", [inner]:
                return self.branches(inner, holds=not holds)
            case "distinct", [left, right]:
                return [(Compare(self.term(left), self.term(right), equal=not holds),)]
            case "or", _:
                choices = [self.branches(part, holds=holds) for part in parts]
                return list(chain(*choices)) if holds else self.all_of(choices, literal)
            case "and", _ if not self.defines_and:
                choices = [self.branches(part, holds=holds) for part in parts]
                return self.all_of(choices, literal) if holds else list(chain(*choices))
            case "not", _:
                raise InputError(f"'not' takes one literal, not {len(parts)}", line=literal.line)
            case "distinct", _:
                raise InputError(f"'distinct' takes two terms, not {len(parts)}", line=literal.line)
        atom = self.atom(literal)
        return [(atom if holds else Not(atom),)]

    def all_of(self, choices: list[list[Body]], source: Expression) -> list[Body]:
        """List every conjunction of one branch from each choice."""
        count = prod(map(len, choices))
        if count > MAX_BRANCHES:
            cause = f"the 'or's of this rule make more branches than the limit of {MAX_BRANCHES:,}"
            raise InputError(cause, line=source.line)
        self.literals += count * sum(max(map(len, choice), default=0) for choice in choices)
        if self.literals > MAX_LITERALS:
            cause = f"the rules hold more literals than the limit of {MAX_LITERALS:,}"
            raise InputError(cause, line=source.line)
        return [tuple(dict.fromkeys(chain(*branches))) for branches in product(*choices)]

    def atom(self, expression: Expression) -> Atom:
        """Convert an s-expression to an atom. Refuse a variable or a connective as its relation."""
        name, parts = split(expression)
        if name.startswith("?") or name.lower() in CONNECTIVES:
            raise InputError(f"{excerpt(name)} cannot name a relation", line=expression.line)
        return (spelling(name, self.relations), *map(self.term, parts))

    def term(self, expression: Expression) -> Term:
        """Convert an s-expression to a term. Refuse a variable as a function's name."""
        name, parts = split(expression)
        if name.startswith("?"):
            if isinstance(expression, Group):
                raise InputError(f"{excerpt(name)} cannot name a function", line=expression.line)
            return spelling(name, self.variables)
        symbol = spelling(name, self.symbols)
        return (symbol, *map(self.term, parts)) if parts else symbol


def split(expression: Expression) -> tuple[str, list[Expression]]:
    """Split an expression into its name and its arguments. `(foo)` and `foo` are the same."""
    if isinstance(expression, Word):
        return str(expression), []
    if not expression or not isinstance(expression[0], Word):
        raise InputError("a '(' must be followed by a name", line=expression.line)
    return str(expression[0]), expression[1:]


def head_of(sentence: Expression) -> Expression:
    """Return the head of a rule, or a fact as it is."""
    name, parts = split(sentence)
    return parts[0] if name == "<=" and parts else sentence


def words(expression: Expression) -> Iterator[str]:
    """Yield every word in an s-expression, at any depth."""
    if isinstance(expression, Word):
        yield expression
    else:
        for part in expression:
            yield from words(part)


def spelling(name: str, known: dict[str, str]) -> str:
    """Return the spelling that a name first had, in any case. Record it if it is new."""
    return known.get(name) or known.setdefault(name.lower(), name)


def literal_text(literal: Literal) -> str:
    """Write a literal in KIF."""
    match literal:
        case Not(atom):
            return f"(not {kif(atom)})"
        case Compare(left, right, equal):
            distinct = f"(distinct {kif(left)} {kif(right)})"
            return f"(not {distinct})" if equal else distinct
    return kif(literal)


def rule_text(rule: Rule) -> str:
    """Write a rule in KIF, on one line.

    >>> rule_text(Rule(("terminal",), (Not(("open",)),)))
    '(<= terminal (not open))'
    """
    if not rule.body:
        return kif(rule.head)
    return f"(<= {kif(rule.head)} {' '.join(map(literal_text, rule.body))})"
