"""Reading gofai's infix notation, for rules and for any other sentence.

>>> [rule] = parse_sentences("Calm(?x) & Adjacent(?x, ?y) => Solid(?y)")
>>> rule.head
('Solid', '?y')
>>> show(rule)
'Calm(?x) & Adjacent(?x, ?y) => Solid(?y)'
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from gofai.deadline import checkpoint
from gofai.errors import InputError, Remark, amending, excerpt, misfit, warn
from gofai.logic.formulas import Formula, Sentence, atoms_in, map_atoms, quantified
from gofai.logic.limits import TICKS
from gofai.logic.parsing import FormulaBuilder, Grammar, check_constant, too_deep
from gofai.logic.printing import FLAT_ARGUMENT, HEADING, LETTER, WORD, show
from gofai.logic.rules import Compare, Literal, Not, Rule, variables_in
from gofai.logic.terms import Atom, Term, is_variable
from gofai.text import MAX_NESTING, STRAIGHT_QUOTES, clean

QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
NAME = rf"(?!-){WORD}"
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
    _IFF.2:      "<=>" | "<->" | "<==>" | "⇔" | "↔" | "⟺" | "≡"
    _OR:         "|" | "||" | "\u2228"
    _IMPLIES.2:  "=>" | "==>" | "->" | "⇒" | "→" | "⟹" | "⊃"
    _AND:        "&" | "&&" | "∧" | "^"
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
FLAT_ATOM = re.compile(rf"({NAME})\(({FLAT_ARGUMENT}(?:, ?{FLAT_ARGUMENT})*+)\)")
FLAT_ATOMS = re.compile(rf"({NAME})(?:\(({FLAT_ARGUMENT}(?:, ?{FLAT_ARGUMENT})*+)\))?")
SHAPE = re.compile(r"(?:[ ()~&|]|<?=>|a(?! *[a(]))++")
QUOTED_OR_COMMENT = re.compile(rf"({QUOTED}|\".*)|[#%].*")
CONTINUES = (*":&∧^⇒→⟹⊃,|\u2228⇔↔⟺≡", "=>", "==>", "->", "<=>", "<==>", "<->")

BARE_WORD = re.compile(r"\s*([^\W\d_]{3,})\.?")
QUERY_HEADING = re.compile(  # These words are also usual as propositions.
    r"(?i)(goal|conclusion|theorem|claim|conjecture|target)s?|show|infer|derive|deduce"
)
SAVED_FILE_HEADER = "# A gofai knowledge base."
CARET = re.compile(rf'(?:{QUOTED}|[^"^])*+\^')

EXAMPLES = {"sentence": "Calm(?x) & Adjacent(?x, ?y) => Solid(?y)", "query": "Safe(?x)"}
ENTAILS = "`gofai logic entails` reads any sentence"
NO_OR = f'rules have no "or": write one rule for each alternative; {ENTAILS}'
HANDOUT_AND = 'the course\'s handout writes V where it means "and": write & for "and", | for "or"'
WRITE_OR, WRITE_NOT = f'write "or" as |, though {NO_OR}', 'write "not" as ~'
HINTS = {
    r"V\b": HANDOUT_AND,
    r"(?i:or)\b|v\b|\\/|\|": WRITE_OR,
    r";": 'put each sentence on its own line, with no ";", and write "or" as |',
    r"(?i:and)\b|/\\": 'write "and" as &',
    r":-": "write the premises first: A & B => C. Only `logic ask` reads a file in Prolog",
    r"<=|<-": "write the premises first: A & B => C",
    r"['\u2018\u2019]": 'quote a constant with double quotes: "like, this"',
    r"!(?!=)|[\u2212\u2013\u223c]|\\\+": WRITE_NOT,
    r"[∀∃]|(?<=[∀∃]\w)\)|∈": "a quantifier is written forall ?x: or exists ?x:, or ∀x or ∃x",
    r"[⊥\u22a4]": "write False or True",
    r"[⊕⊻]": "write exclusive or as ~(A <=> B)",
    r"(?<=\d):|(?<=\d[.)] )|(?<=\d)\)": "a sentence has no number or label: put it in a # comment",
    r"(?<=\w)[\[,]": "arguments go in round brackets, as in P(1, 2), and & joins atoms",
    r"\?\w": "a comma or & is missing before this variable",
}


def parse_sentences(text: str) -> list[Rule]:
    """Parse the facts and rules of a text, a sentence a line. `#` and `%` start comments."""
    rules = []
    for line, sentence in parse_formulas(text):
        while isinstance(sentence, Formula) and sentence.connective == "forall":
            sentence = sentence.parts[0]
        body, conclusion = (), sentence
        if isinstance(sentence, Formula) and sentence.connective == "=>":
            body, conclusion = literals_of(sentence.parts[0], line), sentence.parts[1]  # type: ignore[assignment]
        for head in literals_of(conclusion, line):
            if not isinstance(head, tuple):
                cause = "only atoms can be told or concluded, so ~, = and != belong before the =>"
                raise InputError(f"{cause}; {ENTAILS}", line=line)
            rules.append(Rule(head, body, line))
    return rules


def parse_query(text: str) -> tuple[Literal, ...]:
    """Parse the literals of a conjunction."""
    return literals_of(parse_formula(text))


def literals_of(sentence: Any, line: int | None = None) -> tuple[Literal, ...]:
    """List the literals of a conjunction. Refuse any sentence that a rule's body cannot be."""
    match sentence:
        case tuple() | Compare():
            return (sentence,)
        case Formula("&", parts):
            return tuple(literal for part in parts for literal in literals_of(part, line))
        case Formula("~", (tuple() as atom,)):
            return (Not(atom),)
        case Formula("|"):
            raise InputError(NO_OR, line=line)
        case Formula("=>") if line:
            raise InputError(f"this rule has a second =>, or no conclusion; {ENTAILS}", line=line)
    cause = f"{excerpt(show(sentence))} cannot be part of a rule or of its query; {ENTAILS}"
    raise InputError(cause, line=line)


def parse_formulas(text: str) -> list[tuple[int, Any]]:
    """Parse each sentence of a text, with its line. A comparison may stand for an atom."""
    text, has_warned = clean(text), False
    sentences: list[tuple[int, Any]] = []
    words: dict[int, str] = {}  # The sentences that are one bare word, by line.
    for line, sentence in split_sentences(text):
        if next(TICKS):
            checkpoint()
        if flat := flat_atom(sentence):
            sentences.append((line, flat))
            continue
        if heading := HEADING.match(sentence):  # In homework, the lines under it may be queries.
            cause = "a count or a heading is not a sentence: keep only the sentences, and no query"
            raise misfit(heading[0], cause, example=EXAMPLES["sentence"], line=line)
        has_warned = has_warned or warn_of_caret(sentence, line)
        if not (parsed := flat_formula(sentence)):
            with amending(partial(set_missing_line, line)):
                parsed = parse(sentence, "sentence", line)
        if word := BARE_WORD.fullmatch(sentence):
            words[line] = word[1]
        sentences.append((line, parsed))
    if words and not text.startswith(SAVED_FILE_HEADER):
        check_headings(words, sentences)
    return sentences


def check_headings(words: Mapping[int, str], sentences: list[tuple[int, Any]]) -> None:
    """Refuse or warn of a bare word that may be a heading, with queries under it.

    A word is surely a proposition if another sentence uses it, or if no sentence follows it.
    """
    others = [sentence for line, sentence in sentences if line not in words]
    used = {atom[0] for atom in atoms_in(*others) if isinstance(atom, tuple)}
    unused = {n: word for n, word in words.items() if word not in used and n < sentences[-1][0]}
    for line, word in unused.items():
        if QUERY_HEADING.fullmatch(word):
            cause = "this may be a heading or a fact: remove it and the queries under it"
            raise misfit(word, f"{cause}, or write it as {word}()", example=f"{word}()", line=line)
    if unused and any(isinstance(sentence, Formula) for sentence in others):
        line, word = max(unused.items())
        remedy = "if it is a heading, remove it and any queries under it"
        warn(f"{excerpt(word)} is read as a fact that no other sentence uses: {remedy}", line=line)


def set_missing_line(line: int, remark: Remark) -> None:
    """Give a warning or an error this line number, unless it has one already."""
    remark.line = remark.line or line


def warn_of_caret(sentence: str, line: int | None = None) -> bool:
    """Warn that `^` is read as "and", if the sentence has one. Return whether it has."""
    if found := "^" in sentence and bool(CARET.match(sentence)):
        warn('^ is read as "and": for exclusive or, as in aima-python, write ~(A <=> B)', line=line)
    return found


def parse_formula(text: str) -> Any:
    """Parse a query as a single sentence."""
    warn_of_caret(text)
    return flat_atom(text) or parse(without_comment(clean(text)), "query")


def flat_formula(text: str) -> Sentence | None:
    """Parse a sentence whose atoms have no nested terms, or return None.

    This is a fast path. The sentence's shape, such as `a & a => a`, is parsed once and cached.
    """
    pieces = FLAT_ATOMS.split(text)
    shape = parse_shape("a".join(pieces[::3]))
    names, arguments = iter(pieces[1::3]), iter(pieces[2::3])

    def filled(part: Sentence) -> Sentence:
        """Put the text's own names and arguments, in order, into the parsed shape's atoms."""
        if isinstance(part, Formula):
            return Formula(part.connective, tuple(map(filled, part.parts)))
        inside = next(arguments)
        return (next(names), *inside.replace(", ", ",").split(",")) if inside else (next(names),)

    return shape and filled(shape)


@lru_cache(maxsize=256)
def parse_shape(shape: str) -> Any:
    """Parse a sentence whose atoms are placeholders. Return None if it does not parse."""
    with suppress(InputError):  # The whole sentence will be parsed, for the place of the fault.
        return SHAPE.fullmatch(shape) and parse(shape, "sentence", 1)


def flat_atom(text: str) -> Atom | None:
    """Parse an atom with no nested terms, without the grammar. Return None for other text."""
    found = FLAT_ATOM.fullmatch(text)
    return (found[1], *found[2].replace(", ", ",").split(",")) if found else None


def split_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence with its first line. A line break beside a connective continues it."""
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
    """Builds sentences from the parse tree of gofai's own notation."""

    arguments = staticmethod(tuple)

    def atom(self, parts: list[Term]) -> Atom:
        """Build an atom from a parsed term. Refuse a variable, or a name with spaces or a sign."""
        [term] = parts
        atom = term if isinstance(term, tuple) else (term,)
        name = str(atom[0])
        if is_variable(name):
            raise InputError(f"the variable {excerpt(name)} cannot stand for a whole atom")
        if " " in name or is_signed(atom):
            raise InputError(bad_name_cause(name))
        return atom

    def compound(self, parts: list[Any]) -> Term:
        """Build a compound term from a name and its arguments."""
        return (parts[0], *parts[1])

    def words(self, parts: list[str]) -> str:
        """Join the words of a name such as `Cell 12` with single spaces."""
        return " ".join(map(str, parts))

    variable = simple = words

    def quantified(self, parts: list[Any]) -> Sentence:
        """Build a quantified sentence. Within it, a bound `x` is the variable `?x`."""
        token, body = parts
        if too_deep(body, MAX_NESTING):
            raise InputError(f"it nests deeper than the limit of {MAX_NESTING}")
        quantifier = "forall" if token[0] in "∀fF" else "exists"
        written = re.findall(BOUND, re.sub(QUANTIFIER_SIGN, "", token, count=1))
        marked = {name: f"?{name}" for name in written if not is_variable(name)}
        body = with_names(body, marked)
        names = [marked.get(name, name) for name in written]
        if not token.endswith((":", ".")):
            check_scope(token, names, body)
        return quantified(quantifier, names, body)

    def quoted(self, parts: list[str]) -> str:
        """Build a constant from a quoted string, decoding its escapes."""
        try:
            constant = json.loads(parts[0], strict=False)
        except ValueError:
            raise InputError("in quotes, write a backslash as \\\\") from None
        return check_constant(constant)


parse = Grammar("gofai's notation", GRAMMAR, EXAMPLES, HINTS, Builder()).parse


def is_signed(atom: Atom) -> bool:
    """Tell whether an atom is written as `-P` or `-(P)`, which other notations use for negation."""
    return bool(re.match(r"[-~¬!]+[^\W\d]", str(atom[0]))) or (atom[0] == "-" and len(atom) == 2)


def with_arguments(literal: Any, change: Callable[[str], str]) -> Any:
    """Change each constant or variable among the arguments. Relations and functions stay."""
    match literal:
        case Not(atom):
            return Not(with_arguments(atom, change))
        case Compare(left, right, equal):
            return Compare(with_arguments(left, change), with_arguments(right, change), equal)
        case (name, *arguments):
            return name, *(with_arguments(term, change) for term in arguments)
    return change(literal)


def with_names(sentence: Sentence, names: Mapping[str, str]) -> Sentence:
    """Replace these constants wherever they are arguments."""
    return map_atoms(lambda atom: with_arguments(atom, lambda x: names.get(x, x)), sentence)


def check_scope(quantifier: str, names: list[str], body: Sentence) -> None:
    """Refuse a quantifier that binds nothing. Warn if its scope is probably wider than meant."""

    def uses(part: Any) -> set[str]:
        return set(names).intersection(variables_in(*atoms_in(part)))

    if not uses(body):
        raise InputError(f"{excerpt(quantifier)} binds nothing: write forall ?x: P(?x)")
    while isinstance(body, Formula) and (body.variable or body.connective == "~"):
        body = body.parts[0]
    if isinstance(body, Formula) and not uses(body.parts[-1]):
        reach = f"reaches as far right as it can, over {excerpt(show(body.parts[-1]))}"
        warn(f"{excerpt(quantifier)} {reach}: to end it sooner, put it inside brackets")


def bad_name_cause(name: str) -> str:
    """Explain why several words, or a word with a sign, cannot be the name of a relation."""
    if "V" in name.split():
        return HANDOUT_AND
    if {"or", "v"} & set(name.lower().split()):
        return WRITE_OR
    if name.lower().startswith(("not ", "-")):
        return WRITE_NOT
    return f"the name of a relation is one word, not {excerpt(name)}: join atoms with &"
