r"""Reading the part of Prolog that is Datalog, with `\+`, `;` and nested terms.

>>> from gofai.logic.printing import show
>>> show(*parse_prolog(r"orphan(X) :- child(X), \+ adopted(X)."))
'child(?X) & ~adopted(?X) => orphan(?X)'
"""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from gofai.deadline import checkpoint
from gofai.errors import InputError, at_line, excerpt, warn
from gofai.logic.formulas import AND, NOT, Formula, joined_by
from gofai.logic.parsing import FormulaBuilder, Grammar, check_constant
from gofai.logic.printing import show
from gofai.logic.rules import Compare, Literal, Not, Rule, substitute, variables_in
from gofai.logic.terms import Atom, Bindings, Term, instantiate, is_variable, unify

QUOTED = r"""'(?:[^'\\\n]|''|\\['\\])*+'|\"[^\"\\\n]*+\""""
GRAMMAR = rf"""
    clause:       term [":-" disjunction]
    query:        "?-"? disjunction "."?
    ?disjunction: conjunction (";" conjunction)*
    ?conjunction: goal ("," goal)*
    ?goal:        term                              -> atom
                | _NOT goal                         -> negation
                | term ("=" | "==") term            -> same
                | term ("\\=" | "\\==" | "!=") term -> different
                | "(" disjunction ")"
    term:         (WORD | QUOTED) ("(" term ("," term)* ")")?

    _NOT.2:       "\\+" | /not\b/
    WORD:         /-?\d+(\.\d+)?(?!\w)|\w+/
    QUOTED:       /{QUOTED}/
    %ignore       /\s+/
"""
COMMENT = re.compile(rf"({QUOTED})|%.*|/\*(?s:.*?)(?:\*/|\Z)")
CLAUSE = re.compile(rf"(?=\S)(?:{QUOTED}|[^.]|\.(?=\d))*+(?:\.|\Z)")
HINTS = {
    r"[\[|]": "lists are not read: write a fact for each member",
    r"!": "the cut is not read: all the answers are always found",
    r"is\b|[<>+*/]|=[<:\\]|:=|-\s|-\d": "arithmetic is not read: numerals are symbols",
    r"~|-[a-z]": r'write "not" as \+, in place of ~ or -',
    r"-+>": "-> is not read: write a clause for each case",
    r"\?\w": "in Prolog a variable starts with a capital, and has no ?",
    r"\w|:-": "a comma or a full stop is missing before this",
}
EXAMPLES = {"clause": r"orphan(X) :- child(X), \+ adopted(X).", "query": "orphan(X)"}
MAX_CASES = 1000
ANONYMOUS = "?_"


def parse_prolog(text: str) -> list[Rule]:
    """Parse the facts and rules of Prolog source, already normalised by `gofai.text.clean`."""
    text = without_comments(text)
    rules, line, start = list[Rule](), 1, 0
    for found in CLAUSE.finditer(text):
        checkpoint()
        line, start = line + text.count("\n", start, found.start()), found.start()
        if found[0].startswith((":-", "?-")):
            warn(f"the directive {excerpt(found[0])} is passed over", line=line)
            continue
        indent = " " * min(start - text.rfind("\n", max(0, start - 999), start) - 1, 999)
        head, body = parse(indent + found[0].removesuffix("."), "clause", line)
        with at_line(line):
            rules += clause_rules(Builder().atom([head]), body or Formula(AND, ()), line)
    return rules


def parse_prolog_query(text: str) -> tuple[Literal, ...]:
    helpers: list[Rule] = []
    body, *others = cases(parse(without_comments(text), "query"), ("query",), helpers)
    if others or helpers or not body:
        raise InputError("a query is atoms and negated atoms, with commas: write a rule for more")
    return body


def without_comments(text: str) -> str:
    """Replace comments with spaces, so that everything keeps its place."""
    return COMMENT.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)


def clause_rules(head: Atom, body: Any, line: int) -> Iterator[Rule]:
    """Yield a rule for each alternative of the body's `;`, with each `=` unified away."""
    helpers: list[Rule] = []
    bodies = cases(body, head, helpers)
    for rule in *helpers, *(Rule(head, each) for each in bodies):
        bindings: Bindings | None = {}
        rest = []
        for literal in rule.body:
            if isinstance(literal, Compare) and literal.equal and bindings is not None:
                bindings = unify(literal.left, literal.right, bindings)
            else:
                rest.append(literal)
        if bindings is not None:
            premises = tuple(substitute(literal, bindings) for literal in rest)
            yield Rule(instantiate(rule.head, bindings), premises, line)


def cases(goal: Any, outside: Atom, helpers: list[Rule]) -> list[tuple[Literal, ...]]:
    """Expand a goal to a disjunction of conjunctions. `outside` holds the clause's other terms."""
    match goal:
        case Formula("|", parts):
            return [case for part in parts for case in cases(part, outside, helpers)]
        case Formula("&"):
            parts = tuple(joined_by(AND, goal))
            around = (*outside, *(term for part in parts for term in positive_terms(part)))
            choices = [cases(part, around, helpers) for part in parts]
            if prod(map(len, choices)) > MAX_CASES:
                raise InputError(f"the clause has more cases than the limit of {MAX_CASES:,}")
            return [sum(choice, ()) for choice in product(*choices)]
        case Formula("~", (part,)):
            return [(negated(part, outside, helpers),)]
        case ("dif", left, right):
            return [(Compare(left, right, equal=False),)]
        case ("true",):
            return [()]
        case ("fail",) | ("false",):
            return []
    return [(goal,)]


def negated(goal: Any, outside: Atom, helpers: list[Rule]) -> Literal:
    """Negate a goal. `\\+ parent(X, _)` means that X has no child, and takes a helper rule."""
    if isinstance(goal, Compare):
        return Compare(goal.left, goal.right, not goal.equal)
    bodies = cases(goal, outside, helpers)
    names = dict.fromkeys(name for body in bodies for name in variables_in(*body))
    shared = [name for name in names if name in set(variables_in(outside))]
    if isinstance(goal, tuple) and bodies == [(goal,)] and len(shared) == len(names):
        return Not(goal)
    # The helper is named by its own text, so helpers that share a name mean the same.
    blanks = {name: "_" if name[2:].isdigit() and name[1] == "_" else name[1:] for name in names}
    text = " | ".join(" & ".join(show(substitute(x, blanks)) for x in body) for body in bodies)
    helper = (f"{','.join(name[1:] for name in shared)}:{text}".replace(" ", ""), *shared)
    helpers += [Rule(helper, body) for body in bodies]
    return Not(helper)


def positive_terms(goal: Any) -> Iterator[Term]:
    """Yield the atoms and compared terms of a goal that are not under a negation."""
    if isinstance(goal, Compare):
        yield goal.left, goal.right
    elif not isinstance(goal, Formula):
        yield goal
    elif goal.connective != NOT:
        yield from (term for part in goal.parts for term in positive_terms(part))


class Builder(FormulaBuilder):
    """Builds clauses from the parse tree of a Prolog program."""

    clause = staticmethod(tuple)

    def atom(self, parts: list[Term]) -> Atom:
        """Build a goal's atom from a parsed term. Refuse a bare variable."""
        if is_variable(parts[0]):
            raise InputError(f"the variable {excerpt(parts[0][1:])} cannot stand for a whole goal")
        return parts[0] if isinstance(parts[0], tuple) else (parts[0],)

    def term(self, parts: list[Any]) -> Term:
        """Build a constant, variable or compound term from a Prolog name and its arguments."""
        token, *arguments = parts
        name = str(token)
        if name[0] in "'\"":
            name = re.sub(r"\\(.)|'(')", r"\1\2", name[1:-1]) if name[0] == "'" else name[1:-1]
            check_constant(name)
        elif name[0].isupper() or name[0] == "_":
            if arguments:
                cause = f"{excerpt(name)} starts with a capital, so in Prolog it is a variable"
                raise InputError(f"{cause}. Gofai's own rules have the premises first: A & B => C")
            return f"{ANONYMOUS}{token.start_pos}" if name == "_" else f"?{name}"
        return (name, *arguments) if arguments else name


parse = Grammar("Prolog", GRAMMAR, EXAMPLES, HINTS, Builder()).parse
