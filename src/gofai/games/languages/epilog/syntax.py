"""Parse and print Epilog. An operator builds a term: `p :- q & ~r` is `rule(p,and(q,not(r)))`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, cast

from gofai.errors import InputError, excerpt, warn
from gofai.logic.parsing import Grammar
from gofai.logic.terms import Atom, Term, is_variable
from gofai.text import MAX_NESTING

# A sentence ends where the next token cannot continue it. A rule's name is that of its term.
RULES = r"""
    file:        (sentence | STOP)*
    terms:       (unary ","?)*
    sentence:    handler
    ?handler:    rule ("::" handler)?
    ?rule:       definition (":-" rule)?
    ?definition: transition (":=" definition)?
    ?transition: or ("==>" transition)?
    ?or:         and ("|" and)*
    ?and:        unary ("&" unary)*
    ?unary:      "~" unary -> not
               | call
    ?call:       WORD | BLANK | NEGATIVE | "(" handler ")"
               | call "(" handler ("," handler)* ")"

    STOP:        "."
    WORD:        /[A-Za-z0-9.\/][A-Za-z0-9.\/_+*-]*/
    BLANK:       "_"
    NEGATIVE:    /-\s*[0-9]+(\.[0-9]*)?(?![\w.\/+*-])/
    %ignore      /\s+/
"""
HINTS = {
    r"[][!]": "lists are not supported",
    r'"': "strings are not supported",
    r";": "a comment begins with %",
    r"[-+*<>]|=(?!=>)": "Epilog has no infix arithmetic or comparison: use plus(X,1,Y), less(X,Y)",
    r"(?<=\()\)": "to Gamemaster p() is not p: leave the brackets out",
}
EXAMPLES = {"file": "mark(M,N) :: control(R) ==> cell(M,N,R)", "terms": "mark(1,2) mark(2,2)"}
GRAMMAR = Grammar("Epilog", RULES, EXAMPLES, HINTS, max_depth=MAX_NESTING // 2)

# From the loosest to the tightest. The last two join any number of operands.
OPERATORS = {"::": "handler", ":-": "rule", ":=": "definition", "==>": "transition"}
OPERATORS |= {"|": "or", "&": "and"}
SIGNS = list(OPERATORS)


@dataclass(frozen=True)
class Sentence:
    """A sentence as a term, with its place in the file."""

    term: Term
    line: int
    column: int
    last_line: int
    stopped: bool  # Whether a full stop follows it.


def parse_sentences(text: str) -> list[Sentence]:
    """Parse Epilog source, already normalised by `gofai.text.clean`, into sentences.

    >>> [sentence.term for sentence in parse_sentences("p(X) :- q(X) & ~r  q(1)")]
    [('rule', ('p', '?X'), ('and', ('q', '?X'), ('not', 'r'))), ('q', '1')]
    """
    nodes, blanks = GRAMMAR.parse(re.sub("%.*", "", text), "file").children, count(1)
    return [
        Sentence(term_of(node.children[0], blanks), at.line, at.column, at.end_line, after == ".")
        for node, after in zip(nodes, [*nodes[1:], None], strict=False)
        if (at := getattr(node, "meta", None))
    ]


def parse_terms(text: str) -> list[Term]:
    """Parse terms with spaces or commas between them, as a person lists moves."""
    nodes = GRAMMAR.parse(re.sub("%.*", "", text), "terms").children
    return [term_of(node, count(1)) for node in nodes]


def term_of(node: Any, blanks: Iterator[int]) -> Term:
    """Build the term of a parse tree or a token. `blanks` numbers each `_`."""
    match node:
        case "_":
            return f"?_{next(blanks)}"
        case _ if isinstance(node, str) and node.startswith("-"):
            whole, _, fraction = node[1:].strip().partition(".")
            if fraction:
                warn(f"Gamemaster cuts -{whole}.{fraction} to -{whole}", line=cast(Any, node).line)
            return f"-{whole}"
        case str():
            return f"?{node}" if node[0].isupper() else str(node)
    parts = tuple(term_of(child, blanks) for child in node.children)
    if node.data != "call":
        return str(node.data), *parts
    if is_variable(parts[0]):
        cause = f"{excerpt(spell(parts[0]))} begins with a capital, so it is a variable"
        raise InputError(cause, line=node.meta.line)
    if not isinstance(parts[0], str):
        cause = f"a '(' applies {excerpt(spell(parts[0]))} before it: an operator may be missing"
        raise InputError(cause, line=node.meta.line)
    return parts


def split(term: Term) -> tuple[str, Sequence[Term]]:
    """Split a term into its name and its arguments."""
    return (term, ()) if isinstance(term, str) else (str(term[0]), term[1:])


def as_atom(term: Term) -> Atom:
    """Wrap a bare name in a tuple, as an atom with no arguments. Leave a compound term as it is."""
    return (term,) if isinstance(term, str) else term


def spell(term: Term, level: int = 0) -> str:
    """Write a term or a sentence in Epilog.

    >>> spell(("rule", ("p", "?X"), ("and", ("or", "q", "r"), ("not", ("s", "?X", "1")))))
    'p(X) :- (q | r) & ~s(X,1)'
    """
    name, parts = split(term)
    if not parts:
        return "_" if name.startswith("?_") else name.removeprefix("?")
    if name == "not" and len(parts) == 1:
        return f"~{spell(parts[0], len(SIGNS))}"
    for place, sign in enumerate(SIGNS):
        if name == OPERATORS[sign] and len(parts) > 1:
            text = f" {sign} ".join(spell(part, place + 1) for part in parts)
            return f"({text})" if place < level else text
    return f"{name}({','.join(map(spell, parts))})"
