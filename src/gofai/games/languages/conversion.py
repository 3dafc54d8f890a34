"""Rewriting rules from one syntax to the other, with their comments."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

from gofai.games.languages.infix import is_infix, read_sentences
from gofai.games.languages.kif import CONNECTIVES, KEYWORDS, Reader, split
from gofai.sexpr import Expression, Group, Word
from gofai.text import clean

INFIX_NAME = re.compile(r"[a-z0-9][a-z0-9_]*")
SIGNS = {"+": "plus", "-": "minus", "<": "lt", ">": "gt", "=": "eq", "*": "times"}


def to_kif(text: str) -> str:
    """Rules in either syntax, as KIF.

    >>> print(to_kif("terminal :- line(P) & ~open  % won"), end="")
    (<= terminal (line ?p) (not open)) ; won
    """
    text = clean(text)
    return rewrite(text, checked_sentences(text), prefix_text, ";")


def to_infix(text: str) -> str:
    """Rules in either syntax, as infix. A comment at the top lists what had to be renamed.

    >>> print(to_infix("(<= (Next (count ?n+1)) (++ ?n ?n+1) (true (count ?n)))"), end="")
    % ++ is renamed plus_plus
    next(count(N_plus_1)) :- plus_plus(N,N_plus_1) & true(count(N))
    """
    text = clean(text)
    sentences = checked_sentences(text)
    writer = InfixWriter(sentences)
    rules = rewrite(text, sentences, writer.sentence, "%")
    renamed = [(old, new) for old, new in writer.names.items() if old.lstrip("?") != new]
    return "".join(f"% {old} is renamed {new}\n" for old, new in renamed if old[0] != "?") + rules


def checked_sentences(text: str) -> Group:
    sentences = read_sentences(text)
    list(Reader().rules(sentences))  # Refuses what has no meaning in either syntax.
    return sentences


def rewrite(text: str, sentences: Group, write: Callable[[Expression], str], mark: str) -> str:
    """Put each sentence and comment where it began, and keep the blank lines."""
    old_mark = "%" if is_infix(text) else ";"
    starting = defaultdict(list)
    for sentence in sentences:
        starting[sentence.line].append(write(sentence))
    lines = []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        parts = starting[number]
        if found := re.search(f"({old_mark}+)(.*)", line):
            parts.append(mark * len(found[1]) + found[2])
        if parts or not line:
            lines.append(" ".join(parts) + "\n")
    return "".join(lines)


def prefix_text(expression: Expression) -> str:
    if isinstance(expression, Word):
        return expression
    return f"({' '.join(map(prefix_text, expression))})"


def words(expression: Expression) -> Iterator[str]:
    if isinstance(expression, Word):
        yield expression
    else:
        for part in expression:
            yield from words(part)


class InfixWriter:
    """Writes infix. KIF is blind to case, so names are kept in lower case."""

    def __init__(self, sentences: Group) -> None:
        self.names: dict[str, str] = {}
        # No new name may collide with one that needs no change, or with a keyword.
        self.taken = {*map(str.lower, words(sentences)), *KEYWORDS, *CONNECTIVES}

    def sentence(self, sentence: Expression) -> str:
        name, parts = split(sentence)
        if name != "<=":
            return self.term(sentence)
        head, body = self.term(parts[0]), " & ".join(map(self.literal, parts[1:]))
        return f"{head} :- {body}" if body else head

    def literal(self, literal: Expression) -> str:
        name, parts = split(literal)
        match name.lower():
            case "not":
                return f"~{self.literal(parts[0])}"
            case "or":
                return f"({' | '.join(map(self.literal, parts))})" if parts else "distinct(0,0)"
        return self.term(literal)

    def term(self, term: Expression) -> str:
        name, parts = split(term)
        spelled = self.name(name.lower())
        if name.startswith("?"):
            return spelled.capitalize()
        return f"{spelled}({','.join(map(self.term, parts))})" if parts else spelled

    def name(self, old: str) -> str:
        if old not in self.names:
            self.names[old] = self.new_name(old)
        return self.names[old]

    def new_name(self, old: str) -> str:
        mark = "?" if old.startswith("?") else ""
        bare = old.removeprefix(mark)
        inner_hyphens = re.sub(r"(?<=[a-z])-(?=[a-z])", "_", bare)
        pieces = re.findall(r"[a-z0-9]+|[-+<>=*]", inner_hyphens)
        stem = bare if INFIX_NAME.fullmatch(bare) else "_".join(SIGNS.get(p, p) for p in pieces)
        if not stem or (mark and stem[0].isdigit()):
            stem = f"x{stem}"
        if stem == bare and old != "not":
            return stem
        candidates = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        new = next(name for name in candidates if mark + name not in self.taken)
        self.taken.add(mark + new)
        return new
