"""The formats of knowledge files. A text is in one of them, which is chosen once for all of it.

gofai    A(?x) & ~B(?x) => C(?x)             see `notation`
course   rule: ((a ?x) (b ?x)) -> (c ?x)     and fact: (a cube)
prolog   c(X) :- a(X), \\+ b(X).              see `prolog`
aima     (A(x) & B(x)) ==> C(x)              as in aima-python
"""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from gofai.errors import InputError, excerpt, misfit
from gofai.logic.notation import is_signed, parse_query, parse_sentences, with_arguments
from gofai.logic.prolog import parse_prolog, parse_prolog_query
from gofai.logic.rules import Literal, Not, Rule
from gofai.logic.terms import Atom, is_variable
from gofai.sexpr import Group, parse_expressions
from gofai.text import clean, counted

PROLOG_SUFFIXES = ".pl", ".pro", ".prolog", ".dl", ".datalog"
QUOTED_OR_COMMENT = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"|(?<!\w)'[^'\n]*+'|[#%].*|(?<!\S)/\*(?s:.*?)(?:\*/|\Z)"""
)
VARIABLE = re.compile(r"\?\w")
NOT_PROLOG = re.compile(r"\?\w|=>|[&~∧¬⇒→]|^\s*[A-Z]\w*\(")
ONLY_PROLOG = re.compile(r"\)\.[ \t]*[a-z]|(?<![\w'])'")
COURSE_LINE = re.compile(r"^[ \t]*(?:fact|rule):(?!-)", re.MULTILINE | re.IGNORECASE)
AIMA_NOTE = "there is no ?x, so an argument that starts with a small letter is read as a variable"
SMALL_ARGUMENT = re.compile(r"[(,]\s*[a-z]\w*\s*[,)]")


def format_of(text: str, name: object = "") -> str | None:
    """Detect the format from a text or its file's name. Return None if several would fit."""
    bare = QUOTED_OR_COMMENT.sub(lambda found: "'" * (found[0][0] in "'/"), text).strip()
    if COURSE_LINE.search(bare):
        return "course"
    if ":-" in bare and "=>" not in bare and not VARIABLE.search(bare):
        return "prolog"
    if "==>" in bare and not VARIABLE.search(bare):
        lines = [line for line in bare.split("\n") if SMALL_ARGUMENT.search(line)]
        if lines and all("==>" in line or line.rstrip().endswith("&") for line in lines):
            return "aima"
    if NOT_PROLOG.search(bare):
        return "gofai" if VARIABLE.search(bare) or "=>" in bare else None
    is_named = PurePath(str(name)).suffix.lower() in PROLOG_SUFFIXES
    has_full_stop = bare.rstrip("' \n").endswith(".")
    return "prolog" if has_full_stop and (is_named or ONLY_PROLOG.search(bare)) else None


def check_format(format: str) -> str:
    """Return a format's name, or raise InputError if it is unknown."""
    if format not in READERS:
        raise InputError(f"unknown format {excerpt(format)}: use {', '.join(READERS)}")
    return format


def parse_knowledge(text: str, format: str) -> list[Rule]:
    return READERS[check_format(format)](clean(text))


def has_bare_variables(query: str, format: str) -> bool:
    """Tell whether a query writes its variables without `?`, as Prolog and aima-python do."""
    if format == "prolog":
        return not NOT_PROLOG.search(QUOTED_OR_COMMENT.sub("", query))
    return format == "aima" and not VARIABLE.search(query)


def parse_query_in(text: str, format: str) -> tuple[Literal, ...]:
    """Parse a query that is written in the given format into its literals."""
    if format == "course" and re.match(r"\s*\(+\s*[^\s(),]+[\s)]", text):
        return course_body(parse_expressions(clean(text)))
    if not has_bare_variables(text, format):
        return parse_query(text)
    if format == "prolog":
        return parse_prolog_query(clean(text))
    return tuple(map(with_variables, parse_query(text)))


def parse_aima(text: str) -> list[Rule]:
    """Parse gofai's notation, taking each argument in lower case as a variable."""
    return [
        Rule(with_variables(rule.head), tuple(map(with_variables, rule.body)), rule.line)
        for rule in parse_sentences(text)
    ]


def with_variables(literal: Any) -> Any:
    """Make a variable of each argument that starts with a small letter."""
    return with_arguments(
        literal, lambda x: f"?{x}" if re.fullmatch(r"\w+'*", x) and x[0].islower() else x
    )


def parse_course(text: str) -> list[Rule]:
    """Parse the `fact: (p a)` and `rule: ((p ?x)) -> (q ?x)` statements of the course format."""
    items, rules = parse_expressions(re.sub(r"(?<!\S)#.*", "", text)), []
    place = 0
    while place < len(items):
        line = items[place].line
        match [str(items[place]).lower(), *items[place + 1 : place + 4]]:
            case ["fact:", Group() as fact, *_]:
                rules.append(Rule(course_atom(fact), line=line))
                place += 2
            case ["rule:", Group() as body, "->" | "=>", Group() as head]:
                rules.append(Rule(course_atom(head), course_body(body), line))
                place += 4
            case _:
                shown, read = text.split("\n")[line - 1], counted(len(rules), "statement")
                cause, example = "expected fact: or rule:", "rule: ((p ?x) (q ?x)) -> (r ?x)"
                raise misfit(shown, cause, example=example, understood=read, line=line)
    return rules


def course_body(group: Group) -> tuple[Literal, ...]:
    """Read a list of premises, or a single one."""
    match group:
        case ["not", Group() as atom]:
            return (Not(course_atom(atom)),)
        case [Group(), *_] if all(isinstance(part, Group) for part in group):
            return sum((course_body(part) for part in group if isinstance(part, Group)), ())
    return (course_atom(group),)


def course_atom(group: Group) -> Atom:
    """Convert a list such as `(isa cube block)` to an atom. Refuse one that starts with ~ or -."""
    if is_signed(atom := course_term(group)):
        raise InputError("here negation is (not (p ?x)), with no ~ or -", line=group.line)
    return atom


def course_term(group: Group) -> Atom:
    """Convert a parenthesised list, and any lists within it, to a compound term."""
    if not group or isinstance(group[0], Group) or is_variable(group[0]):
        raise InputError("a statement starts with a name, as in (isa cube block)", line=group.line)
    if any("," in part for part in group if isinstance(part, str)):
        raise InputError(
            "in this format, spaces separate the arguments, not commas", line=group.line
        )
    return tuple(course_term(part) if isinstance(part, Group) else str(part) for part in group)


READERS: dict[str, Callable[[str], list[Rule]]] = {
    "gofai": parse_sentences,
    "course": parse_course,
    "prolog": parse_prolog,
    "aima": parse_aima,
}
