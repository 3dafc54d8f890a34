"""The infix notation of sentences, read and written. Rules are the sentences of one shape.

>>> [rule] = parse_sentences("Calm(?x) & Adjacent(?x, ?y) => Solid(?y)")
>>> rule.head
('Solid', '?y')
>>> show(rule)
'Calm(?x) & Adjacent(?x, ?y) => Solid(?y)'
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt, warn
from gofai.logic.formulas import (
    AND,
    EXISTS,
    FORALL,
    IMPLIES,
    NOT,
    Formula,
    Sentence,
    atoms_in,
    map_atoms,
    quantified,
)
from gofai.logic.limits import TICKS
from gofai.logic.parsing import FormulaBuilder, Grammar, check_constant
from gofai.logic.rules import Compare, Literal, Not, Rule, variables_in
from gofai.logic.terms import Atom, Term, is_variable
from gofai.text import STRAIGHT_QUOTES, clean

LETTER = r"[\w+*$@\u0300-\u036f\u0590-\u0fff]"  # The ranges add many scripts' combining marks.
WORD = rf"(?:{LETTER}++'*+|-(?!>)|\.(?=\w))++"
QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
NAME = rf"(?![-+]){WORD}"
BOUND = rf"(?:\?(?:{LETTER}|['-])++|[a-z][a-z\d_]*+'*+|[A-Z]\w*+(?!\())"
QUANTIFIER_SIGN = r"[∀∃]\s*|(?i:forall|exists)(?:\s+|(?=\?))"
# After the first, each variable needs a comma, a ? or a closing colon, or it could be an atom.
BOUND_LIST = rf"{BOUND}(?:[\s,]+{BOUND})*\s*[:.]|{BOUND}(?:(?:\s*,\s*|\s+(?=\?)){BOUND})*"
QUANTIFIER = rf"(?:{QUANTIFIER_SIGN})(?:{BOUND_LIST})"
GRAMMAR = rf"""
    sentence:     _ASSERT? equivalence "."?
    query:        equivalence ("." | "?")?
    ?equivalence: implication (_IFF equivalence)?
    ?implication: disjunction (_IMPLIES implication)?
    ?disjunction: conjunction (_OR conjunction)*
    ?conjunction: literal (_AND literal)*
    ?literal:    term                       -> atom
               | _NOT literal               -> negation
               | term _EQUAL term           -> same
               | term _UNEQUAL term         -> different
               | QUANTIFIER equivalence     -> quantified
               | "(" equivalence ")"
               | "[" equivalence "]"
    term:        VARIABLE                   -> variable
               | constant                   -> simple
               | constant "(" arguments ")" -> compound
    arguments:   (term ("," term)*)?
    constant:    WORD+                      -> words
               | QUOTED                     -> quoted

    _ASSERT.2:   /ASSERT(:\s*|\s+(?=[\w("~¬]))/i
    _IFF.2:      "<=>" | "<->" | "<==>" | "⇔" | "↔"
    _OR:         "|" | "\u2228"
    _IMPLIES.2:  "=>" | "==>" | "->" | "⇒" | "→"
    _AND:        "&" | "∧" | "^"
    _NOT:        "~" | "¬"
    _EQUAL:      "=" | "=="
    _UNEQUAL:    "!=" | "≠"
    QUANTIFIER.3: /{QUANTIFIER}/
    VARIABLE:    /\?{WORD}/
    WORD:        /{WORD}/
    QUOTED:      /{QUOTED}/
    %ignore      /\s+/
"""
# Most lines are flat atoms. One pattern reads those, many times faster than the full grammar.
PLAIN_CONSTANT = rf"{WORD}(?: {WORD})*+"
FLAT_ARGUMENT = rf"(?:\?{WORD}|{PLAIN_CONSTANT})"
FLAT_ATOM = re.compile(rf"({NAME})\(({FLAT_ARGUMENT}(?:, ?{FLAT_ARGUMENT})*+)\)")
FLAT_ATOMS = re.compile(rf"({NAME})(?:\(({FLAT_ARGUMENT}(?:, ?{FLAT_ARGUMENT})*+)\))?")
SHAPE = re.compile(r"(?:[ ()~&|]|<?=>|a(?! *[a(]))++")
NEEDS_NO_QUOTES = re.compile(FLAT_ARGUMENT)
QUOTED_OR_COMMENT = re.compile(rf"({QUOTED}|\".*)|[#%].*")
CONTINUES = (*":&∧^⇒→,|\u2228⇔↔", "=>", "==>", "->", "<=>", "<==>", "<->")

ENTAILS = "`gofai logic entails` reasons with any sentences"
NO_OR = f'rules have no "or": write one rule for each alternative. With | for "or", {ENTAILS}'
WORD_FOR_OR = f'write "or" as |. But {NO_OR}'
HANDOUT_AND = 'the course\'s handout writes V where it means "and": write & in its place'
HANDOUT_OR = 'If you mean "or", write |, and use `gofai logic entails`'
HINTS = {
    r"V\b": f"{HANDOUT_AND}, and commas between arguments. {HANDOUT_OR}",
    r";|(?i:or)\b|v\b|\\/|\|": WORD_FOR_OR,
    r"(?i:and)\b": 'write "and" as &',
    r":-|<=|<-": "write the premises first: A & B => C",
    r"['\u2018\u2019]": 'quote a constant with double quotes: "like, this"',
    r"!(?!=)": 'write "not" as ~',
    r"\?\w": "a comma or & is missing before this variable",
}


def parse_sentences(text: str) -> list[Rule]:
    """The facts and rules of a text, a sentence a line. `#` and `%` start comments."""
    rules = []
    for line, sentence in parse_formulas(text):
        while isinstance(sentence, Formula) and sentence.connective == FORALL:
            sentence = sentence.parts[0]
        body, conclusion = (), sentence
        if isinstance(sentence, Formula) and sentence.connective == IMPLIES:
            body, conclusion = literals_of(sentence.parts[0], line), sentence.parts[1]  # type: ignore[assignment]
        for head in literals_of(conclusion, line):
            if not isinstance(head, tuple):
                cause = "only atoms can be told or concluded; ~, = and != belong before the =>"
                raise InputError(f"{cause}. With ~ as true negation, {ENTAILS}", line=line)
            rules.append(Rule(head, body, line))
    return rules


def parse_query(text: str) -> tuple[Literal, ...]:
    """The literals of a conjunction."""
    return literals_of(parse_formula(text))


def literals_of(sentence: Any, line: int | None = None) -> tuple[Literal, ...]:
    """A conjunction of literals, as rules have it. Any other sentence is refused."""
    match sentence:
        case tuple() | Compare():
            return (sentence,)
        case Formula("&", parts):
            return tuple(literal for part in parts for literal in literals_of(part, line))
        case Formula("~", (tuple() as atom,)):
            return (Not(atom),)
        case Formula("|"):
            raise InputError(NO_OR, line=line)
    cause = f"{excerpt(show(sentence))} cannot be part of a rule or of its query, but {ENTAILS}"
    raise InputError(cause, line=line)


def parse_formulas(text: str) -> Iterator[tuple[int, Any]]:
    """Yield each sentence of a text with its line. A comparison may stand for an atom."""
    for line, sentence in split_sentences(clean(text)):
        if next(TICKS):
            checkpoint()
        flat = flat_atom(sentence) or flat_formula(sentence)
        yield line, flat or parse(sentence, "sentence", line)


def parse_formula(text: str) -> Any:
    """The one sentence of a question."""
    return flat_atom(text) or parse(without_comment(clean(text)), "query", 1)


def flat_formula(text: str) -> Sentence | None:
    """A sentence over flat atoms. Thousands share a few shapes, and each shape is parsed once."""
    pieces = FLAT_ATOMS.split(text)
    shape = parse_shape("a".join(pieces[::3]))
    names, arguments = iter(pieces[1::3]), iter(pieces[2::3])

    def filled(part: Sentence) -> Sentence:
        if isinstance(part, Formula):
            return Formula(part.connective, tuple(map(filled, part.parts)))
        inside = next(arguments)
        return (next(names), *inside.replace(", ", ",").split(",")) if inside else (next(names),)

    return shape and filled(shape)


@lru_cache(maxsize=256)
def parse_shape(shape: str) -> Any:
    with suppress(InputError):  # The whole sentence will be parsed, for the place of the fault.
        return SHAPE.fullmatch(shape) and parse(shape, "sentence", 1)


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


class Builder(FormulaBuilder):
    arguments = staticmethod(tuple)

    def atom(self, parts: list[Term]) -> Atom:
        [term] = parts
        atom = term if isinstance(term, tuple) else (term,)
        name = str(atom[0])
        if is_variable(name):
            raise InputError(f"the variable {excerpt(name)} cannot stand for a whole atom")
        if " " in name or is_signed(atom):
            raise InputError(misnamed(name))
        return atom

    def compound(self, parts: list[Any]) -> Term:
        return (parts[0], *parts[1])

    def words(self, parts: list[str]) -> str:
        return " ".join(map(str, parts))

    variable = simple = words

    def quantified(self, parts: list[Any]) -> Sentence:
        """Build a quantified sentence. Within it, a bound `x` is the variable `?x`."""
        token, body = parts
        quantifier = FORALL if token[0] in "∀fF" else EXISTS
        written = re.findall(BOUND, re.sub(QUANTIFIER_SIGN, "", token, count=1))
        marked = {name: f"?{name}" for name in written if not is_variable(name)}
        body = map_atoms(lambda atom: with_arguments(atom, marked), body)
        names = [marked.get(name, name) for name in written]
        if not token.endswith((":", ".")):
            check_scope(token, names, body)
        return quantified(quantifier, names, body)

    def quoted(self, parts: list[str]) -> str:
        try:
            constant = json.loads(parts[0], strict=False)
        except ValueError:
            raise InputError("in quotes, write a backslash as \\\\") from None
        return check_constant(constant)


parse = Grammar(GRAMMAR, ["sentence", "query"], Builder(), HINTS).parse


def is_signed(atom: Atom) -> bool:
    """Tell whether an atom is written as `-P` or `-(P)`, which other notations use for negation."""
    return bool(re.match(r"[-+~¬!]+[^\W\d]", str(atom[0]))) or (atom[0] == "-" and len(atom) == 2)


def with_arguments(atom: Any, changes: Mapping[str, str]) -> Any:
    """Replace some constants among the arguments. Relations and functions keep their names."""
    if not isinstance(atom, tuple):  # A comparison.
        _, left, right = with_arguments(("=", atom.left, atom.right), changes)
        return Compare(left, right, atom.equal)
    parts = (
        changes.get(t, t) if isinstance(t, str) else with_arguments(t, changes) for t in atom[1:]
    )
    return atom[0], *parts


def check_scope(quantifier: str, names: list[str], body: Sentence) -> None:
    """Warn if a quantifier reaches over a part where other books would have ended it."""

    def uses(part: Any) -> set[str]:
        return set(names).intersection(variables_in(*atoms_in(part)))

    if not uses(body):
        raise InputError(f"{excerpt(quantifier)} binds nothing: write forall ?x: P(?x)")
    while isinstance(body, Formula) and (body.variable or body.connective == NOT):
        body = body.parts[0]
    if isinstance(body, Formula) and not uses(body.parts[-1]):
        reach = f"reaches as far right as it can, over {excerpt(show(body.parts[-1]))}"
        warn(f"{excerpt(quantifier)} {reach}: to end it sooner, put it inside brackets")


def misnamed(name: str) -> str:
    if "V" in name.split():
        return f"{HANDOUT_AND}. {HANDOUT_OR}"
    if {"or", "v"} & set(name.lower().split()):
        return WORD_FOR_OR
    if name.lower().startswith(("not ", "-")):
        return 'write "not" as ~'
    if name.startswith("+"):
        return "leave out the +"
    return f"the name of a relation is one word, not {excerpt(name)}; join atoms with &"


def show(thing: Term | Literal | Rule | Formula) -> str:
    """A term, literal, rule or sentence as it would be typed."""
    match thing:
        case Formula(connective, ()):
            return str(connective == AND)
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
        case (name,):
            return show_term(name)
    return show_term(thing)


def show_part(part: Sentence) -> str:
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
