"""Telling a text's syntax, once for the whole of it, and reading its rules by that grammar."""

import re
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from gofai.errors import InputError, excerpt, warn
from gofai.games.languages.epilog.slips import warn_of_sentences
from gofai.games.languages.epilog.syntax import parse_sentences
from gofai.games.languages.epilog.translation import IDLE, Translation, translate
from gofai.games.languages.infix import is_infix, parse_infix
from gofai.games.languages.kif import Reader, words
from gofai.logic.rules import Rule
from gofai.logic.terms import Term
from gofai.sexpr import Expression, Group, Word, parse_expressions

CLASSIC_WORD = re.compile(r"\b(true|does|next)\s*\(")
LEGAL_WITHOUT_ROLE = re.compile(r"\blegal\([^(),]*(\([^()]*\))?\s*\)")
FOREIGN_COMMENT = re.compile(r"[%#]|//|/\*")


class Syntax(StrEnum):
    KIF = "kif"
    INFIX = "infix"
    EPILOG = "epilog"


class Reading(NamedTuple):
    """Rules, valid or not, and the spelling of each symbol by the ways to type it."""

    rules: tuple[Rule, ...]
    spellings: dict[str, str]
    epilog: Translation | None = None


def syntax_of(text: str) -> Syntax:
    """Epilog is infix with operations or, before it has any, with moves that name no role."""
    if not is_infix(text):
        return Syntax.KIF
    code = re.sub("%.*", "", text)
    if "::" in code or "==>" in code:
        return Syntax.EPILOG
    is_epilog = LEGAL_WITHOUT_ROLE.search(code) and not CLASSIC_WORD.search(code)
    return Syntax.EPILOG if is_epilog else Syntax.INFIX


def read(text: str) -> Reading:
    """The rules of a clean text in any syntax."""
    if syntax_of(text) != Syntax.EPILOG:
        return read_classic(read_sentences(text))
    sentences = parse_sentences(text)
    warn_of_sentences(sentences)
    epilog = translate(sentences)
    exact = {name: name for sentence in sentences for name in symbols(sentence.term)}
    return Reading(
        epilog.rules, {name.lower(): name for name in exact} | exact | {IDLE: IDLE}, epilog
    )


def read_classic(sentences: list[Expression]) -> Reading:
    reader = Reader(sentences)
    return Reading(tuple(reader.rules(sentences)), reader.symbols)


def read_sentences(text: str) -> Group:
    """The sentences of a clean text in classic GDL, in either syntax.

    >>> read_sentences("p(X) :- q(X) & ~r") == read_sentences("(<= (p ?x) (q ?x) (not r))")
    True
    """
    if is_infix(text):
        return parse_infix(text)
    sentences = parse_expressions(text)
    account_for_words(sentences)
    return sentences


def account_for_words(sentences: Group) -> None:
    """To KIF, any word outside brackets is a fact. Most such words were meant as something else."""
    loose = [(n, word) for n, word in enumerate(sentences) if isinstance(word, Word)]
    if not loose:
        return
    used = Counter(w.lower() for each in sentences if isinstance(each, Group) for w in words(each))
    lines = {each.line for each in sentences if isinstance(each, Group)}
    strays: dict[int, str] = {}
    for place, word in loose:
        after = sentences[place + 1 : place + 2]
        is_applied = word.line in lines and after and isinstance(after[0], Group)
        if ":-" in word or (is_applied and "," in "".join(words(after[0]))):
            raise InputError("this sentence is infix, but the file began in KIF", line=word.line)
        if FOREIGN_COMMENT.match(word) and any(
            isinstance(each, Group) and each.line == word.line for each in sentences[place:]
        ):
            cause = f"{excerpt(word)} begins no comment in KIF, so the rest of its line would count"
            raise InputError(f"{cause}: a comment begins with ;", line=word.line)
        if not used[word.lower()] and word.lower() != "terminal":
            strays.setdefault(word.line, word)
    for line, stray in list(strays.items())[:3]:
        cause = f"{excerpt(stray)} is outside any sentence, and is passed over"
        warn(f"{cause}: a comment begins with ;", line=line)


def symbols(term: Term) -> list[str]:
    if isinstance(term, tuple):
        return [name for part in term for name in symbols(part)]
    return [] if term.startswith("?") else [term]
