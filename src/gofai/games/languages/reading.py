"""Detect the syntax of a text of rules, and parse it."""

import re
from enum import StrEnum
from typing import NamedTuple

from gofai.errors import InputError, excerpt, warn
from gofai.games.languages.epilog.lint import warn_of_sentences
from gofai.games.languages.epilog.syntax import parse_sentences
from gofai.games.languages.epilog.translation import IDLE, Translation, translate
from gofai.games.languages.infix import is_infix, parse_infix
from gofai.games.languages.kif import Reader, words
from gofai.logic.rules import Rule, body_atoms, check_safety
from gofai.logic.terms import Signature, signature, symbols
from gofai.sexpr import Expression, Group, Word, parse_expressions

CLASSIC_WORD = re.compile(r"\b(true|does|next)\s*\(")
LEGAL_WITHOUT_ROLE = re.compile(r"\blegal\([^(),]*(\([^()]*\))?\s*\)")
FOREIGN_COMMENT = re.compile(r"[%#]|//|/\*")
MAX_STRAYS = 3


class Syntax(StrEnum):
    KIF = "kif"
    INFIX = "infix"
    EPILOG = "epilog"


class Reading(NamedTuple):
    """Parsed rules, not yet validated, and a map from each symbol as typed to its spelling."""

    rules: tuple[Rule, ...]
    spellings: dict[str, str]
    epilog: Translation | None = None


def syntax_of(text: str) -> Syntax:
    """Detect the syntax. Epilog is infix with operations, or with moves that name no role."""
    if not is_infix(text):
        return Syntax.KIF
    code = re.sub("%.*", "", text)
    if "::" in code or "==>" in code:
        return Syntax.EPILOG
    is_epilog = LEGAL_WITHOUT_ROLE.search(code) and not CLASSIC_WORD.search(code)
    return Syntax.EPILOG if is_epilog else Syntax.INFIX


def read(text: str, syntax: str | None = None) -> Reading:
    """Read the rules of a normalised text, in the syntax that is named or else detected."""
    if (syntax := syntax or syntax_of(text)) not in tuple(Syntax):
        raise InputError(f"{excerpt(syntax)} is no format of a game: use {', '.join(Syntax)}")
    if syntax != Syntax.EPILOG:
        return read_classic(parse_infix(text) if syntax == Syntax.INFIX else parse_kif(text))
    sentences = parse_sentences(text)
    warn_of_sentences(sentences)
    epilog = translate(sentences)
    exact = {name: name for sentence in sentences for name in symbols(sentence.term)}
    return Reading(
        epilog.rules, {name.lower(): name for name in exact} | exact | {IDLE: IDLE}, epilog
    )


def read_classic(sentences: list[Expression]) -> Reading:
    """Turn the s-expressions of classic GDL, as opposed to Epilog, into rules."""
    reader = Reader(sentences)
    return Reading(without_unsafe_declarations(tuple(reader.rules(sentences))), reader.symbols)


def without_unsafe_declarations(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """Drop all `base` or all `input` rules, with a warning, if one is unsafe and play needs none.

    They only list the facts and the moves, so the game is the same without them.
    """
    listings, dropped = {("base", 1), ("input", 2)}, set[Signature]()
    bodies = [rule.body for rule in rules if signature(rule.head) not in listings]
    used = {signature(atom) for body in bodies for atom in body_atoms(body)}
    for rule in rules:
        if (head := signature(rule.head)) in listings - used - dropped:
            try:
                check_safety(rule)
            except InputError as error:
                dropped.add(head)
                warn(f"{error.cause}, so the '{head[0]}' rules are ignored", line=error.line)
    return tuple(rule for rule in rules if signature(rule.head) not in dropped)


def read_sentences(text: str) -> Group:
    """Parse the sentences of a normalised text in classic GDL, in KIF or infix.

    >>> read_sentences("p(X) :- q(X) & ~r") == read_sentences("(<= (p ?x) (q ?x) (not r))")
    True
    """
    return parse_infix(text) if is_infix(text) else parse_kif(text)


def parse_kif(text: str) -> Group:
    """Parse KIF. Warn of or refuse words outside brackets, which KIF would take for facts."""
    sentences = parse_expressions(text)
    loose = [(n, word) for n, word in enumerate(sentences) if isinstance(word, Word)]
    groups = [(n, each) for n, each in enumerate(sentences) if isinstance(each, Group)]
    used = {word.lower() for _, group in groups for word in words(group)} if loose else set()
    last_on_line = {group.line: n for n, group in groups}
    strays: dict[int, str] = {}
    for place, word in loose:
        is_followed = last_on_line.get(word.line, 0) > place
        after = list(words(sentences[place + 1])) if is_followed else []
        is_call = (len(after) == 1 or "," in "".join(after)) and f"{word}({after[0]}" in text
        if ":-" in word or is_call:
            raise InputError("this sentence is infix, but the file began in KIF", line=word.line)
        if is_followed and FOREIGN_COMMENT.match(word):
            cause = f"{excerpt(word)} begins no comment in KIF, so the rest of its line would count"
            raise InputError(f"{cause}: a comment begins with ;", line=word.line)
        if word.lower() not in used and word.lower() != "terminal":
            strays.setdefault(word.line, word)
    for line, stray in list(strays.items())[:MAX_STRAYS]:
        cause = f"{excerpt(stray)} is outside any sentence, and is passed over"
        warn(f"{cause}: a comment begins with ;", line=line)
    return sentences
