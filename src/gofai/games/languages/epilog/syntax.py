"""Epilog's sentences. An operator builds a term: `p :- q & ~r` is `rule(p,and(q,not(r)))`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, NoReturn

from gofai.errors import InputError, excerpt, warn
from gofai.logic.terms import Atom, Term, is_variable
from gofai.text import MAX_NESTING

WORD = re.compile(r"[A-Za-z0-9./][A-Za-z0-9./_+*-]*")
TOKEN = re.compile(rf"\n|%[^\n]*|{WORD.pattern}|==>|:[=:-]|\S")
# From the loosest to the tightest. The last two join any number of operands.
OPERATORS = {"::": "handler", ":-": "rule", ":=": "definition", "==>": "transition"}
OPERATORS |= {"|": "or", "&": "and"}
SIGNS = list(OPERATORS)
LISTS = "lists are not supported"
ARITHMETIC = "Epilog has no infix arithmetic or comparison: write plus(X,1,Y), less(X,Y) and so on"
HINTS = dict.fromkeys("[]!", LISTS) | dict.fromkeys("+-*<>=", ARITHMETIC)
HINTS |= {'"': "strings are not supported", ";": "a comment begins with %"}


class Token(NamedTuple):
    text: str
    line: int
    column: int


@dataclass(frozen=True)
class Sentence:
    term: Term
    line: int
    column: int
    last_line: int
    stopped: bool  # Whether a full stop follows it.


def parse_sentences(text: str) -> list[Sentence]:
    """The sentences of a clean text. Each ends where the next token cannot continue it.

    >>> [sentence.term for sentence in parse_sentences("p(X) :- q(X) & ~r  q(1)")]
    [('rule', ('p', '?X'), ('and', ('q', '?X'), ('not', 'r'))), ('q', '1')]
    """
    return list(Parser(text).sentences())


def parse_terms(text: str) -> Iterator[Term]:
    """Terms with spaces or commas between them, as a person lists moves."""
    parser = Parser(text)
    while parser.waiting:
        yield parser.unary(0)
        parser.takes(",")


def tokens(text: str) -> Iterator[Token]:
    line, line_start = 1, 0
    for found in TOKEN.finditer(text):
        if found[0] == "\n":
            line, line_start = line + 1, found.end()
        elif not found[0].startswith("%"):
            yield Token(found[0], line, found.start() - line_start + 1)


class Parser:
    """Recursive descent, with one level for each operator."""

    def __init__(self, text: str) -> None:
        self.waiting = list(tokens(text))[::-1]
        self.last = Token("", 1, 1)
        self.anonymous = count(1)

    def sentences(self) -> Iterator[Sentence]:
        while self.waiting:
            first = self.waiting[-1]
            if not self.takes("."):
                term = self.expression(0, 0)
                yield Sentence(term, first.line, first.column, self.last.line, self.takes("."))

    def expression(self, level: int, depth: int) -> Term:
        if level == len(SIGNS):
            return self.unary(depth)
        sign = SIGNS[level]
        operands = [self.expression(level + 1, depth)]
        while self.takes(sign):
            is_chain = sign in "|&"
            operands.append(self.expression(level + is_chain, depth + (not is_chain)))
        return (OPERATORS[sign], *operands) if operands[1:] else operands[0]

    def unary(self, depth: int) -> Term:
        if depth >= MAX_NESTING // 2:
            self.refuse(f"this sentence nests deeper than the limit of {MAX_NESTING // 2}")
        if self.takes("~"):
            return "not", self.unary(depth + 1)
        term = self.atom(depth)
        while self.takes("("):
            if is_variable(term):
                self.refuse(f"{excerpt(spell(term))} begins with a capital, so it is a variable")
            if not isinstance(term, str):
                self.refuse("this '(' applies what is before it: an operator may be missing")
            if self.takes(")"):
                self.refuse(f"to Gamemaster {term}() is not {term}: leave the brackets out")
            arguments = [self.expression(0, depth + 1)]
            while self.takes(","):
                arguments.append(self.expression(0, depth + 1))
            self.close()
            term = term, *arguments
        return term

    def atom(self, depth: int) -> Term:
        text = self.take()
        if text == "(":
            term = self.expression(0, depth + 1)
            self.close()
            return term
        if text == "_":
            return f"?_{next(self.anonymous)}"
        if text == "-" and self.waiting and re.fullmatch(r"\d+(\.\d*)?", self.waiting[-1].text):
            whole, _, fraction = self.take().partition(".")
            if fraction:
                warn(f"Gamemaster cuts -{whole}.{fraction} to -{whole}", line=self.last.line)
            return f"-{whole}"
        if not WORD.fullmatch(text):
            self.out_of_place()
        return f"?{text}" if text[0].isupper() else text

    def take(self) -> str:
        if not self.waiting:
            self.refuse("the rules end in mid-sentence")
        self.last = self.waiting.pop()
        return self.last.text

    def takes(self, text: str) -> bool:
        return bool(self.waiting) and self.waiting[-1].text == text and bool(self.take())

    def close(self) -> None:
        if self.take() != ")":
            self.out_of_place("a ')' or a ',' may be missing before it")

    def out_of_place(self, hint: str = "") -> NoReturn:
        hint = HINTS.get(self.last.text, hint)
        self.refuse(f"{excerpt(self.last.text)} is out of place" + (hint and f": {hint}"))

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, line=self.last.line, column=self.last.column)


def split(term: Term) -> tuple[str, Sequence[Term]]:
    """The name and the arguments."""
    return (term, ()) if isinstance(term, str) else (str(term[0]), term[1:])


def as_atom(term: Term) -> Atom:
    return (term,) if isinstance(term, str) else term


def spell(term: Term, level: int = 0) -> str:
    """A term or a sentence in Epilog.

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
