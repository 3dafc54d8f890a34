"""Reading a knowledge base's facts, rules and queries, from text or from values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias, TypeGuard

from gofai.errors import InputError, InputWarning, excerpt, listening, warn
from gofai.logic.formats import format_of, has_bare_variables, parse_knowledge, parse_query_in
from gofai.logic.limits import MAX_PREMISES
from gofai.logic.notation import parse_sentences
from gofai.logic.rules import Compare, Literal, Not, Rule, check_safety, positives, variables_in
from gofai.logic.slips import Kind, find_slips, warn_of
from gofai.logic.terms import Atom, Bindings, Term, is_variable
from gofai.text import MAX_NESTING

Sentences: TypeAlias = str | Atom | Rule | Iterable["Sentences"]
FactsAndRules: TypeAlias = tuple[tuple[Atom, ...], tuple[Rule, ...]]

MAX_CACHED_TEXT = 100_000
SIGN_OF_A_SENTENCE = re.compile(r"\w\(|[=-]>|[&\n⇒→]")


@dataclass(frozen=True, slots=True)
class Conjunction:
    """A parsed query: the literals that must all hold."""

    literals: tuple[Literal, ...]
    bare: bool = False  # Whether its variables were written with no `?`, as in Prolog.

    def as_asked(self, answers: list[Bindings]) -> list[Bindings]:
        """Name each answer's variables as the query wrote them, and leave out Prolog's `_`."""
        if not self.bare:
            return answers
        rows = (tuple((x[1:], v) for x, v in row.items() if x[1] != "_") for row in answers)
        return list(map(dict, dict.fromkeys(rows)))


Query: TypeAlias = str | Atom | Conjunction


def is_flat_fact(sentence: object) -> TypeGuard[Atom]:
    """Tell whether a sentence is a tuple of constants, which needs no more checks."""
    if type(sentence) is not tuple:
        return False
    for part in sentence:
        if type(part) is not str or part[:1] == "?":
            return False
    return bool(sentence) and "(" not in sentence[0] and " " not in sentence[0]


def is_atom(thing: object) -> bool:
    """Tell whether a tuple or list is one atom, as ("Man", "A") is and ["Man(A)"] is not."""
    if not isinstance(thing, tuple | list) or not thing or not isinstance(thing[0], str):
        return False
    texts = thing if isinstance(thing, list) else thing[:1]
    if any(isinstance(part, Rule) for part in thing):
        return False
    return not any(SIGN_OF_A_SENTENCE.search(part) for part in texts if isinstance(part, str))


def read_sentences(sentences: Sentences, format: str | None = None) -> FactsAndRules:
    """Read sentences as facts and safe rules. With no `format`, that of a text is detected."""
    if isinstance(sentences, str):
        format = format or detected_format(sentences)
        if format == "gofai" and len(sentences) <= MAX_CACHED_TEXT:
            found, notes = read_cached(sentences)
            for note in notes:
                warn(note.cause, line=note.line)
            return found
        return facts_and_rules(parse_knowledge(sentences, format))
    if isinstance(sentences, Iterable) and not is_atom(sentences):
        return read_together(*sentences, format=format)
    rule = sentences if isinstance(sentences, Rule) else Rule(sentences)  # type: ignore[arg-type]
    body = tuple(map(checked_literal, rule.body))
    return facts_and_rules([Rule(checked_atom(rule.head), body, rule.line)])


def read_together(*groups: Sentences, format: str | None = None) -> FactsAndRules:
    """Read several groups of sentences into one tuple of facts and one of rules."""
    parts = [read_sentences(group, format) for group in groups]
    facts = tuple(fact for some, _ in parts for fact in some)
    return facts, tuple(rule for _, some in parts for rule in some)


def detected_format(sentences: Sentences) -> str:
    """Detect the format of a text. Return "gofai" if it is unclear, or the input is not text."""
    return (format_of(sentences) if isinstance(sentences, str) else None) or "gofai"


def read_program(rules: Sentences, facts: Sentences) -> FactsAndRules:
    """Read the arguments of `forward_chain` and `backward_chain`, and warn of likely mistakes.

    In `facts`, the list `["A", "B"]` is two facts, and not one atom.
    """
    told, program = read_together(rules, iter(facts) if isinstance(facts, list) else facts)
    if isinstance(rules, str):
        slips = find_slips([*map(Rule, told), *program])
        warn_of(slip for slip in slips if slip.kind is not Kind.UNSUPPLIED)
    return told, program


@lru_cache(maxsize=256)
def read_cached(text: str) -> tuple[FactsAndRules, list[InputWarning]]:
    """Parse a text into facts and rules, with a cache. Also return its warnings, unissued."""
    notes: list[InputWarning] = []
    with listening(notes.append):
        return facts_and_rules(parse_sentences(text)), notes


def facts_and_rules(rules: list[Rule]) -> FactsAndRules:
    """Check each fact and rule for safety, and separate the facts from the rules."""
    for rule in rules:
        if rule.body:
            check_length(rule.body, rule.line)
            check_safety(rule)
        elif name := next(variables_in(rule.head), None):
            cause = f"unsafe fact: the variable {excerpt(name)} has no premise to give it a value"
            raise InputError(cause, line=rule.line)
    facts = tuple(rule.head for rule in rules if not rule.body)
    return facts, tuple(rule for rule in rules if rule.body)


def read_query(query: Query, format: str = "gofai") -> Conjunction:
    """Read the literals of a query, which must be safe as the body of a rule must."""
    if isinstance(query, Conjunction):
        return query
    if isinstance(query, str):
        return read_query_text(query, format)
    if not is_atom(query):
        raise InputError(
            f"a query is text, with & between its parts, or one tuple: {excerpt(query)}"
        )
    return Conjunction((checked_atom(query),))


@lru_cache(maxsize=1024)
def read_query_text(text: str, format: str) -> Conjunction:
    return Conjunction(check_query(parse_query_in(text, format)), has_bare_variables(text, format))


def check_query(literals: tuple[Literal, ...]) -> tuple[Literal, ...]:
    """Return a query's literals. Refuse too many, or a variable that is in no positive atom."""
    if len(literals) > 1 or not isinstance(literals[0], tuple):
        check_length(literals, None)
        bound = set(variables_in(*positives(literals)))
        for name in variables_in(*literals):
            if name not in bound:
                cause = f"the variable {excerpt(name)} must also be in a positive atom"
                raise InputError(f"unsafe query: {cause}")
    return literals


def check_length(body: tuple[Literal, ...], line: int | None) -> None:
    """Refuse a rule's body or a query that has more than `MAX_PREMISES` literals."""
    if len(body) > MAX_PREMISES:
        raise InputError(f"more literals are joined than the limit of {MAX_PREMISES}", line=line)


def checked_literal(literal: Literal) -> Literal:
    """Convert a literal's terms to plain strings and tuples, or refuse it."""
    if isinstance(literal, Compare):
        _, left, right = checked_atom(("=", literal.left, literal.right))
        return Compare(left, right, literal.equal)
    return Not(checked_atom(literal.atom)) if isinstance(literal, Not) else checked_atom(literal)


def checked_atom(atom: object, depth: int = 1) -> Atom:
    """Convert an atom to plain tuples of strings, or refuse it. Lists will do for tuples."""
    if not isinstance(atom, tuple | list) or not atom:
        raise InputError(f"expected text or a tuple that starts with a name, not {excerpt(atom)}")
    if not isinstance(atom[0], str) or is_variable(atom[0]):
        raise InputError("a tuple must start with a name, which cannot be a variable")
    if depth > MAX_NESTING:
        raise InputError(f"terms nest deeper than the limit of {MAX_NESTING}")
    return tuple([part if type(part) is str else checked_term(part, depth) for part in atom])


def checked_term(term: object, depth: int) -> Term:
    """Convert a term to a plain string or tuple, or refuse it."""
    if isinstance(term, str):
        return str.__str__(term)
    if isinstance(term, tuple | list):
        return checked_atom(term, depth + 1)
    raise InputError(f"a constant is a string, not the {type(term).__name__} {excerpt(term)}")
