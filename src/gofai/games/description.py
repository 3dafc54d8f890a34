"""A game description: its roles and its rules, known to be valid."""

import re
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property

from gofai.errors import InputError, amending, excerpt
from gofai.games.languages.epilog import syntax
from gofai.games.languages.epilog.ranges import plain_rules
from gofai.games.languages.epilog.translation import IDLE, Translation, hide_internal_names
from gofai.games.languages.kif import Reader, rule_text
from gofai.games.languages.reading import Reading, Syntax, read, read_classic, syntax_of
from gofai.games.lint import likely_mistakes
from gofai.games.terms import kif, printable
from gofai.games.validation import check_rules, declared_roles, keyword_breaches
from gofai.logic.rules import Rule
from gofai.logic.slips import warn_of
from gofai.logic.terms import Term, is_ground
from gofai.sexpr import Expression, Group, Word, parse_expressions
from gofai.text import FilePath, clean, load


@dataclass(frozen=True)
class Description:
    """A game's rules, checked to be safe, stratified and finite, with every `or` expanded.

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
    epilog: Translation | None = field(default=None, repr=False)
    """For a game in Epilog: its built-ins, and the way back from the rules to its sentences."""

    @classmethod
    def load(cls, path: FilePath) -> "Description":
        """Read and parse the rules in a file."""
        return load(path, cls.parse)

    @classmethod
    def parse(cls, text: str, *, format: str | None = None) -> "Description":
        """Parse rules. `format` is `kif`, `infix` or `epilog`, and is detected if None."""
        text = clean(text)
        return cls.checked(read(text, format), text)

    @classmethod
    def of(cls, sentences: Iterable[Expression]) -> "Description":
        """Build a description from s-expressions, such as those of a START message."""
        return cls.checked(read_classic(list(sentences)))

    @classmethod
    def checked(cls, reading: Reading, text: str = "") -> "Description":
        """Make a description, refusing invalid rules and warning of likely mistakes."""
        rules, spellings, epilog = reading
        with amending(hide_internal_names) if epilog else nullcontext():
            check_rules(rules)
        warn_of(likely_mistakes(reading))
        warn_of([] if epilog else keyword_breaches(rules))
        return cls(rules, text or "\n".join(map(rule_text, rules)), spellings, epilog)

    @cached_property
    def plain_rules(self) -> tuple[Rule, ...]:
        """The rules in pure GDL, with tables for Epilog's built-ins. May raise InputError."""
        return plain_rules(self.epilog) if self.epilog else self.rules

    @cached_property
    def roles(self) -> tuple[Term, ...]:
        """The roles, in the order of the file."""
        return tuple(map(printable, declared_roles(self.rules)))

    @cached_property
    def chance(self) -> Term | None:
        """The role `random` of GDL-II, if the game has it."""
        named = (role for role in self.roles if str(role).lower() == "random")
        return None if self.epilog else next(named, None)

    @cached_property
    def seated_roles(self) -> tuple[Term, ...]:
        """The roles that need a player: all but chance."""
        return tuple(role for role in self.roles if role != self.chance)

    @cached_property
    def hides_information(self) -> bool:
        """Whether the game is in GDL-II, where roles get percepts instead of each other's moves."""
        return any(rule.head[0] == "sees" and len(rule.head) == 3 for rule in self.rules)

    def terms(self, source: str | Expression) -> list[Term]:
        """Parse ground terms, in KIF or in the game's syntax, and spell them as the rules do."""
        expressions: list[Expression]
        if not isinstance(source, str):
            expressions = [source]
        else:
            text = clean(source)
            if re.match(r"[^(]*\w\(", text) and syntax_of(self.text) != Syntax.KIF:
                expressions = list(map(expression_of, syntax.parse_terms(text)))
            else:
                expressions = parse_expressions(text)
        reader = Reader()
        reader.symbols.update(self.spellings)
        terms = list(map(reader.term, expressions))
        if not is_ground(tuple(terms)):
            raise InputError(f"{excerpt(source)} has a variable where a value is needed")
        return list(map(printable, terms))

    def term(self, source: str | Expression) -> Term:
        """Parse one ground term, from its text or its s-expression."""
        if len(terms := self.terms(source)) != 1:
            raise InputError(f"{excerpt(source)} is not one term")
        return terms[0]

    def spell(self, term: Term) -> str:
        """Write a term for the author: `mark(1,1)` in an Epilog game, and otherwise KIF."""
        return syntax.spell(term) if self.epilog else kif(term)

    def spelled(self, terms: Iterable[Term]) -> list[str]:
        """Write terms for the author, without the idle move that stands for waiting in Epilog."""
        return [self.spell(term) for term in terms if not (self.epilog and term == IDLE)]

    def __str__(self) -> str:
        return self.text if self.epilog else "\n".join(map(rule_text, self.rules))


def expression_of(term: Term) -> Expression:
    """Convert a term to an s-expression."""
    return Word(term) if isinstance(term, str) else Group(map(expression_of, term))
