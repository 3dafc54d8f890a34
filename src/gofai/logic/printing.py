"""Writing terms, rules and sentences in gofai's notation, so that `notation` reads them back."""

import json
import re
from collections.abc import Mapping

from gofai.logic.formulas import Formula, Sentence
from gofai.logic.rules import Compare, Literal, Not, Rule
from gofai.logic.terms import Term

# What can be written without quotes. The parser shares these patterns.
LETTER = r"[\w+*$@\u0300-\u036f\u0590-\u0fff]"  # The ranges add many scripts' combining marks.
WORD = rf"(?:{LETTER}++'*+|-(?!>)|\.(?=\w))++"
PLAIN_CONSTANT = rf"{WORD}(?: {WORD})*+"
FLAT_ARGUMENT = rf"(?:\?{WORD}|{PLAIN_CONSTANT})"
NEEDS_NO_QUOTES = re.compile(FLAT_ARGUMENT)
HEADING = re.compile(
    r"\s*(\d+|tell|ask|prove|quer(y|ies)|questions?|kb)[ :.]*$", re.IGNORECASE | re.MULTILINE
)


def show(thing: Term | Literal | Rule | Formula) -> str:
    """Write a term, literal, rule or sentence as it would be typed."""
    match thing:
        case Formula(connective, ()):
            return str(connective == "&")
        case Formula("~", (part,)):
            return f"~{show_part(part)}"
        case Formula("forall" | "exists" as quantifier, (body,), variable):
            return f"{quantifier} {variable}: {show(body)}"
        case Formula(connective, parts):
            return f" {connective} ".join(map(show_part if parts[1:] else show, parts))
        case Rule(head, body):
            return f"{' & '.join(map(show, body))} => {show(head)}" if body else show(head)
        case Not(atom):
            return f"~{show(atom)}"
        case Compare(left, right, equal):
            return f"{show_term(left)} {'=' if equal else '!='} {show_term(right)}"
        case (str(name),):
            return json.dumps(name) if HEADING.match(name) else show_term(name)
    return show_term(thing)


def show_part(part: Sentence) -> str:
    """Write a subformula, in brackets if it joins several parts or is quantified."""
    needs_brackets = isinstance(part, Formula) and (part.parts[1:] or part.variable)
    return f"({show(part)})" if needs_brackets else show(part)


def show_bindings(bindings: Mapping[str, Term]) -> str:
    return ", ".join(f"{name} = {show_term(value)}" for name, value in bindings.items())


def show_term(term: Term) -> str:
    if isinstance(term, tuple):
        return f"{show_term(term[0])}({', '.join(map(show_term, term[1:]))})"
    if NEEDS_NO_QUOTES.fullmatch(term):
        return str(term)
    return json.dumps(term, ensure_ascii=not term.isprintable())
