"""The infix notation of the knowledge base, read and written.

>>> [rule] = parse_sentences("Calm(?x) & Adjacent(?x, ?y) => Solid(?y)")
>>> rule.head
('Solid', '?y')
>>> show(rule)
'Calm(?x) & Adjacent(?x, ?y) => Solid(?y)'
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from gofai.errors import InputError, excerpt
from gofai.logic.rules import Compare, Literal, Not, Rule
from gofai.logic.terms import Atom, Term, is_variable, nests_deeper
from gofai.text import MAX_NESTING, STRAIGHT_QUOTES, clean, error_at

if TYPE_CHECKING:
    from lark import Lark

LETTER = (
    r"[\w+*$@\u0300-\u036f\u0590-\u0fff]"  # The ranges add the combining marks of many scripts.
)
WORD = rf"(?:{LETTER}++'*+|-(?!>)|\.(?=\w))++"
QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
GRAMMAR = rf"""
    sentence:    conjunction [_IMPLIES conjunction] "."?
    query:       conjunction ("." | "?")?
    conjunction: literal (_AND literal)*
    literal:     term                       -> positive
               | _NOT term                  -> negative
               | term _EQUAL term           -> same
               | term _UNEQUAL term         -> different
    term:        VARIABLE                   -> variable
               | constant                   -> simple
               | constant "(" arguments ")" -> compound
    arguments:   (term ("," term)*)?
    constant:    WORD+                      -> words
               | QUOTED                     -> quoted

    _IMPLIES.2:  "=>" | "==>" | "->" | "⇒" | "→"
    _AND:        "&" | "∧" | "^"
    _NOT:        "~" | "¬"
    _EQUAL:      "=" | "=="
    _UNEQUAL:    "!=" | "≠"
    VARIABLE:    /\?{WORD}/
    WORD:        /{WORD}/
    QUOTED:      /{QUOTED}/
    %ignore      /\s+/
"""
# Most lines are flat atoms. One pattern reads those, many times faster than the full grammar.
PLAIN_CONSTANT = rf"{WORD}(?: {WORD})*+"
FLAT_ARGUMENT = rf"(?:\?{WORD}|{PLAIN_CONSTANT})"
FLAT_ATOM = re.compile(rf"({WORD})\(({FLAT_ARGUMENT}(?:, ?{FLAT_ARGUMENT})*+)\)")
NEEDS_NO_QUOTES = re.compile(FLAT_ARGUMENT)
QUOTED_OR_COMMENT = re.compile(rf"({QUOTED}|\".*)|[#%].*")
CONTINUES = ("&", "∧", "^", "=>", "==>", "->", "⇒", "→", ",")

HANDOUT_AND = 'the course\'s handout writes V where it means "and": write & in its place'
HINTS = {
    r"V\b": HANDOUT_AND + ", and commas between arguments",
    r"\||\u2228|;|(?i:or)\b|v\b": 'there is no "or": write one rule for each alternative',
    r"(?i:and)\b": 'write "and" as &',
    r":-|<=|<-": "write the premises first: A & B => C",
    r"['\u2018\u2019]": 'quote a constant with double quotes: "like, this"',
    r"!(?!=)": 'write "not" as ~',
    r"\?\w": "a comma or & is missing before this variable",
}


def parse_sentences(text: str) -> list[Rule]:
    """The facts and rules of a text, a sentence a line. `#` and `%` start comments."""
    rules = []
    for line, sentence in split_sentences(clean(text)):
        if atom := flat_atom(sentence):
            rules.append(Rule(atom, line=line))
            continue
        first, second = parse(sentence, "sentence", line)
        body, heads = (first, second) if second else ((), first)
        for head in heads:
            if not isinstance(head, tuple):
                cause = "only atoms can be told or concluded; ~, = and != belong before the =>"
                raise InputError(cause, line=line)
            rules.append(Rule(head, body, line))
    return rules


def parse_query(text: str) -> tuple[Literal, ...]:
    """The literals of a conjunction."""
    atom = flat_atom(text)
    return (atom,) if atom else tuple(parse(without_comment(clean(text)), "query", 1))


def flat_atom(text: str) -> Atom | None:
    found = FLAT_ATOM.fullmatch(text)
    return (found[1], *found[2].replace(", ", ",").split(",")) if found else None


def split_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence with its first line. One goes on over a line break at & or =>."""
    first, last, lines = 0, 0, list[str]()
    for number, whole in enumerate(text.split("\n"), 1):
        if line := without_comment(whole):
            if lines and (lines[-1].endswith(CONTINUES) or line.lstrip().startswith(CONTINUES)):
                lines.append("\n" * (number - last) + line)
            else:
                if lines:
                    yield first, "".join(lines)
                first, lines = number, [line]
            last = number
    if lines:
        yield first, "".join(lines)


def without_comment(line: str) -> str:
    if not line.isascii() and '"' not in line:  # A word processor may have curled the quotes.
        line = line.translate(STRAIGHT_QUOTES)
    if "#" in line or "%" in line:
        line = QUOTED_OR_COMMENT.sub(r"\1", line)
    return line.rstrip()


def parse(text: str, start: str, first_line: int) -> Any:
    from lark import UnexpectedInput, UnexpectedToken

    try:
        return parser().parse(text, start=start)
    except UnexpectedInput as failure:
        at_end = isinstance(failure, UnexpectedToken) and failure.token.type == "$END"
        offset = len(text) if at_end else failure.pos_in_stream or 0
        error = error_at(text, offset, complaint(text, offset, start))
    except InputError as failure:
        error = InputError(failure.cause, line=1)
    error.line = (error.line or 1) + first_line - 1
    raise error


def complaint(text: str, offset: int, start: str) -> str:
    """What is wrong at this place, in the words of the likeliest mistake."""
    rest = text[offset:].split("\n")[0]
    for pattern, hint in HINTS.items():
        if re.match(pattern, rest):
            return hint
    if rest:
        return f"cannot read the {start} from {excerpt(rest, 20)} on"
    if text.count("(") > text.count(")"):
        return "a ')' is missing"
    return f"the {start} is not finished" if text.strip() else f"the {start} is empty"


@cache
def parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, start=["sentence", "query"], parser="lalr", transformer=Builder())


class Builder:
    """Makes the value of each rule of the grammar from the values of its parts."""

    sentence = conjunction = arguments = staticmethod(tuple)

    def query(self, parts: list[tuple[Literal, ...]]) -> tuple[Literal, ...]:
        return parts[0]

    def positive(self, parts: list[Term]) -> Atom:
        [term] = shallow(parts)
        atom = term if isinstance(term, tuple) else (term,)
        name = str(atom[0])
        if is_variable(name):
            raise InputError(f"the variable {excerpt(name)} cannot stand for a whole atom")
        if " " in name:
            raise InputError(misnamed(name))
        return atom

    def negative(self, parts: list[Term]) -> Not:
        return Not(self.positive(parts))

    def same(self, parts: list[Term]) -> Compare:
        left, right = shallow(parts)
        return Compare(left, right, equal=True)

    def different(self, parts: list[Term]) -> Compare:
        left, right = shallow(parts)
        return Compare(left, right, equal=False)

    def compound(self, parts: list[Any]) -> Term:
        return (parts[0], *parts[1])

    def words(self, parts: list[str]) -> str:
        return " ".join(map(str, parts))

    variable = simple = words

    def quoted(self, parts: list[str]) -> str:
        try:
            constant: str = json.loads(parts[0], strict=False)
        except ValueError:
            raise InputError("in quotes, write a backslash as \\\\") from None
        if is_variable(constant):
            raise InputError("a constant cannot start with '?', which marks a variable")
        return constant


def shallow(terms: list[Term]) -> list[Term]:
    if any(nests_deeper(term, MAX_NESTING) for term in terms):
        raise InputError(f"terms nest deeper than the limit of {MAX_NESTING}")
    return terms


def misnamed(name: str) -> str:
    if "V" in name.split():
        return HANDOUT_AND
    if name.lower().startswith("not "):
        return 'write "not" as ~'
    return f"the name of a relation is one word, not {excerpt(name)}; join atoms with &"


def show(thing: Term | Literal | Rule) -> str:
    """A term, literal or rule as it would be typed."""
    match thing:
        case Rule(head, body):
            return f"{' & '.join(map(show, body))} => {show(head)}" if body else show(head)
        case Not(atom):
            return f"~{show(atom)}"
        case Compare(left, right, equal):
            return f"{show_term(left)} {'=' if equal else '!='} {show_term(right)}"
        case (name,):
            return show_term(name)
    return show_term(thing)


def show_term(term: Term) -> str:
    if isinstance(term, tuple):
        return f"{show_term(term[0])}({', '.join(map(show_term, term[1:]))})"
    if NEEDS_NO_QUOTES.fullmatch(term):
        return str(term)
    return json.dumps(term, ensure_ascii=not term.isprintable())
