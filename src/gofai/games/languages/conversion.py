"""Convert rules from one syntax to another, keeping their comments."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from itertools import count

from gofai.errors import InputError
from gofai.games.languages import reading
from gofai.games.languages.epilog.ranges import plain_rules
from gofai.games.languages.epilog.translation import IDLE, Translation
from gofai.games.languages.kif import CONNECTIVES, KEYWORDS, Reader, rule_text, split, words
from gofai.games.languages.reading import Syntax, read, read_classic, syntax_of
from gofai.logic.rules import Rule, substitute, variables_in
from gofai.logic.terms import instantiate, symbols
from gofai.sexpr import Expression, Group, Word
from gofai.text import clean

INFIX_NAME = re.compile(r"[a-z0-9][a-z0-9_]*")
SIGNS = {"+": "plus", "-": "minus", "<": "lt", ">": "gt", "=": "eq", "*": "times"}


def convert(text: str, to: str | None = None) -> tuple[Syntax, str]:
    """Return the target syntax and the rules in it. By default KIF, or infix for KIF."""
    if to is None:
        to = Syntax.INFIX if syntax_of(clean(text)) == Syntax.KIF else Syntax.KIF
    return (Syntax.KIF, to_kif(text)) if to == Syntax.KIF else (Syntax.INFIX, to_infix(text))


def to_kif(text: str) -> str:
    """Convert rules in any syntax to KIF.

    >>> print(to_kif("terminal :- line(P) & ~open  % won"), end="")
    (<= terminal (line ?p) (not open)) ; won
    """
    text = clean(text)
    if syntax_of(text) == Syntax.EPILOG and (epilog := read(text).epilog):
        return epilog_to_kif(text, epilog)
    return rewrite(text, ((s.line, prefix_text(s)) for s in checked_sentences(text)), ";")


def to_infix(text: str) -> str:
    """Convert rules in any syntax to classic infix. A comment lists what had to be renamed.

    >>> print(to_infix("(<= (Next (count ?n+1)) (++ ?n ?n+1) (true (count ?n)))"), end="")
    % ++ is renamed plus_plus
    next(count(N_plus_1)) :- plus_plus(N,N_plus_1) & true(count(N))
    """
    text = to_kif(text) if syntax_of(clean(text)) == Syntax.EPILOG else clean(text)
    sentences = checked_sentences(text)
    writer = InfixWriter(sentences)
    rules = rewrite(text, [(s.line, writer.sentence(s)) for s in sentences], "%")
    renamed = [(old, new) for old, new in writer.names.items() if old.lstrip("?") != new]
    return "".join(f"% {old} is renamed {new}\n" for old, new in renamed if old[0] != "?") + rules


def checked_sentences(text: str) -> Group:
    """Parse a game's sentences, and refuse any that are not valid GDL."""
    sentences = reading.read_sentences(text)
    read_classic(sentences)  # Refuses what has no meaning in either syntax.
    return sentences


def epilog_to_kif(text: str, epilog: Translation) -> str:
    """Write a translated Epilog game as KIF, with tables in place of its built-ins."""
    try:
        rules = plain_rules(epilog)
    except InputError as error:
        raise InputError(f"KIF has no arithmetic, and {error.cause}", line=error.line) from None
    renamed = kif_names(rules)
    written = [(rule.line, rule_text(respelled(rule, renamed))) for rule in rules]
    top = [f"; Translated from Epilog. A role that is not in control makes the move {IDLE}\n"]
    top += [f"; {old} is renamed {new}\n" for old, new in renamed.items()]
    rest = [f"{rule}\n" for line, rule in written if not line]
    own = rewrite(text, [(line, f"{rule}\n") for line, rule in written if line], ";")
    return "".join([*top, own.replace("\n ", "\n"), "\n; What Epilog leaves unsaid.\n", *rest])


def kif_names(rules: Sequence[Rule]) -> dict[str, str]:
    """Choose new names for those that differ only by case, and for a role named `random`."""
    literals = (literal for rule in rules for literal in (rule.head, *rule.body))
    terms = (each if isinstance(each, tuple) else astuple(each)[:2] for each in literals)
    taken = {"random"} if Rule(("role", "random")) in rules else set()
    return rename_case_clashes([name for term in terms for name in symbols(term)], taken)


def rename_case_clashes(names: Sequence[str], taken: set[str]) -> dict[str, str]:
    """Choose a new name for each that equals a taken or an earlier one, ignoring case."""
    renamed, in_use = {}, {name.lower() for name in names}
    for name in dict.fromkeys(names):
        if name.lower() in taken:
            others = (f"{name}_{n}" for n in count(2))
            renamed[name] = next(new for new in others if new.lower() not in in_use)
            in_use.add(renamed[name].lower())
        taken.add(name.lower())
    return renamed


def respelled(rule: Rule, renamed: dict[str, str]) -> Rule:
    """Apply new names to a rule, and rename its variables that differ only by case."""
    names = renamed | rename_case_clashes(list(variables_in(rule.head, *rule.body)), set())
    return Rule(instantiate(rule.head, names), tuple(substitute(x, names) for x in rule.body))


def rewrite(text: str, sentences: Iterable[tuple[int, str]], mark: str) -> str:
    """Put each sentence on the line where it began, and keep the comments and the blank lines."""
    old_mark = ";" if syntax_of(text) == Syntax.KIF else "%"
    starting = defaultdict(list)
    for number, sentence in sentences:
        starting[number].append(sentence)
    lines = []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        parts = starting[number]
        if found := re.search(f"({old_mark}+)(.*)", line):
            parts.append(mark * len(found[1]) + found[2])
        if parts or not line:
            lines.append(" ".join(parts).removesuffix("\n") + "\n")
    return "".join(lines)


def prefix_text(expression: Expression) -> str:
    """Write an s-expression as KIF text."""
    if isinstance(expression, Word):
        return expression
    return f"({' '.join(map(prefix_text, expression))})"


class InfixWriter:
    """A writer of infix sentences. KIF ignores case, so all names are put in lower case."""

    def __init__(self, sentences: Group) -> None:
        self.names: dict[str, str] = {}
        self.defines_and = Reader(sentences).defines_and
        # No new name may collide with one that needs no change, or with a keyword.
        self.taken = {*map(str.lower, words(sentences)), *KEYWORDS, *CONNECTIVES}

    def sentence(self, sentence: Expression) -> str:
        """Write a KIF rule or fact in infix syntax."""
        name, parts = split(sentence)
        if name != "<=":
            return self.term(sentence)
        head, body = self.term(parts[0]), " & ".join(map(self.literal, parts[1:]))
        return f"{head} :- {body}" if body else head

    def literal(self, literal: Expression) -> str:
        """Write a KIF literal in infix syntax, with `~`, `&` and `|`."""
        name, parts = split(literal)
        match name.lower():
            case "not":
                return f"~{self.literal(parts[0])}"
            case "and" if not self.defines_and:
                return f"({' & '.join(map(self.literal, parts))})" if parts else "distinct(0,1)"
            case "or":
                return f"({' | '.join(map(self.literal, parts))})" if parts else "distinct(0,0)"
        return self.term(literal)

    def term(self, term: Expression) -> str:
        """Write a KIF term in infix syntax, as `f(a,X)`."""
        name, parts = split(term)
        spelled = self.name(name.lower())
        if name.startswith("?"):
            return spelled.capitalize()
        return f"{spelled}({','.join(map(self.term, parts))})" if parts else spelled

    def name(self, old: str) -> str:
        """Return the infix name for a KIF name, choosing one at its first use."""
        if old not in self.names:
            self.names[old] = self.new_name(old)
        return self.names[old]

    def new_name(self, old: str) -> str:
        """Make a valid infix name of a KIF name, distinct from all the others."""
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
