"""A game description: its roles and its rules, known to be valid."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from gofai.errors import InputError, excerpt
from gofai.games.languages.infix import read_sentences
from gofai.games.languages.kif import Reader, rule_text
from gofai.games.terms import printable
from gofai.games.validation import check_rules, declared_roles
from gofai.logic.rules import Rule
from gofai.logic.terms import Term, is_ground
from gofai.sexpr import Expression, parse_expressions
from gofai.text import FilePath, clean, load


@dataclass(frozen=True)
class Description:
    """Rules that are safe, stratified and finite, with every `or` expanded.

    >>> description = Description.parse("(role Robot) (<= (LEGAL robot (Go ?x)) (true (at ?x)))")
    >>> print(description)
    (role Robot)
    (<= (legal Robot (Go ?x)) (true (at ?x)))
    >>> print(description.term("( GO home )"))
    (Go home)
    """

    rules: tuple[Rule, ...]
    text: str = field(default="", compare=False, repr=False)
    spellings: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def load(cls, path: FilePath) -> "Description":
        return load(path, cls.parse)

    @classmethod
    def parse(cls, text: str) -> "Description":
        text = clean(text)
        return cls.of(read_sentences(text), text=text)

    @classmethod
    def of(cls, sentences: Iterable[Expression], *, text: str = "") -> "Description":
        """The description that some s-expressions make, as in a START message."""
        reader = Reader()
        rules = tuple(reader.rules(sentences))
        check_rules(rules)
        return cls(rules, text or "\n".join(map(rule_text, rules)), reader.symbols)

    @cached_property
    def roles(self) -> tuple[Term, ...]:
        """The roles, in the order of the file."""
        return tuple(map(printable, declared_roles(self.rules)))

    @cached_property
    def chance(self) -> Term | None:
        """The role `random` of GDL-II, if the game has it."""
        return next((role for role in self.roles if str(role).lower() == "random"), None)

    @cached_property
    def seated_roles(self) -> tuple[Term, ...]:
        """The roles that need a player: all but chance."""
        return tuple(role for role in self.roles if role != self.chance)

    @cached_property
    def hides_information(self) -> bool:
        """Whether the game is in GDL-II, where roles get percepts instead of each other's moves."""
        return any(rule.head[0] == "sees" and len(rule.head) == 3 for rule in self.rules)

    def term(self, source: str | Expression) -> Term:
        """A ground term, from its text or its s-expression, in the spelling of these rules."""
        expressions = parse_expressions(clean(source)) if isinstance(source, str) else [source]
        reader = Reader()
        reader.symbols.update(self.spellings)
        terms = [reader.term(expression) for expression in expressions]
        if len(terms) != 1 or not is_ground(terms[0]):
            raise InputError(f"{excerpt(source)} is not one term without variables")
        return printable(terms[0])

    def __str__(self) -> str:
        return "\n".join(map(rule_text, self.rules))


def read_rules(text: str) -> tuple[Rule, ...]:
    """The rules of a text, valid or not, for `validation.find_faults`."""
    return tuple(Reader().rules(read_sentences(clean(text))))
