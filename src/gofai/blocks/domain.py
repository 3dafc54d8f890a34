"""Recognising a PDDL domain as the four-operator blocks world, whatever names it uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple, TypeAlias

from gofai.errors import InputError, excerpt
from gofai.sexpr import Expression, Group, Word, parse_expressions
from gofai.text import clean, counted

Atom: TypeAlias = tuple[str, ...]  # A predicate and its arguments.
ARITY = {"on": 2, "handempty": 0, "ontable": 1, "clear": 1, "holding": 1}


class Schema(NamedTuple):
    needs: frozenset[Atom]
    adds: frozenset[Atom]
    deletes: frozenset[Atom]


def swap(old: set[Atom], new: set[Atom]) -> Schema:
    """An action that needs the old atoms, and replaces them with the new."""
    return Schema(frozenset(old), frozenset(new), frozenset(old))


X_ON_TABLE: set[Atom] = {("ontable", "x"), ("clear", "x"), ("handempty",)}
X_ON_Y: set[Atom] = {("on", "x", "y"), ("clear", "x"), ("handempty",)}
OPERATORS = {
    swap(X_ON_TABLE, {("holding", "x")}): "pick-up",
    swap({("holding", "x")}, X_ON_TABLE): "put-down",
    swap(X_ON_Y, {("holding", "x"), ("clear", "y")}): "unstack",
    swap({("holding", "x"), ("clear", "y")}, X_ON_Y): "stack",
}


@dataclass(frozen=True)
class Domain:
    """A domain's words for the blocks world."""

    meaning: Mapping[str, str]  # Each of its predicates, as a key of ARITY.
    spelling: Mapping[str, tuple[str, str]]  # Each operator's name, and the order of x and y.

    def action(self, operator: str, x: object, y: object) -> str:
        name, order = self.spelling[operator]
        return f"({' '.join([name, *(str(x if letter == 'x' else y) for letter in order)])})"


MEANING = {word: word for word in ARITY} | {
    "on-table": "ontable",
    "arm-empty": "handempty",
    "armempty": "handempty",
    "hand-empty": "handempty",
}
STACKING = {"stack": ("stack", "xy"), "unstack": ("unstack", "xy")}
IPC_2000 = Domain(MEANING, STACKING | {"pick-up": ("pick-up", "x"), "put-down": ("put-down", "x")})
IPC_2023 = Domain(MEANING, STACKING | {"pick-up": ("pickup", "x"), "put-down": ("putdown", "x")})


class Action(NamedTuple):
    name: str
    parameters: list[str]
    schema: Schema


def parse_domain(text: str) -> Domain:
    """The words of a PDDL domain whose actions do just what the four operators do.

    Its five predicates are tried in all 120 meanings, for one that makes each action an operator.
    """
    sections = definition(text, "domain")
    actions = [parse_action(section) for section in sections if head(section) == ":action"]
    if len(actions) != len(OPERATORS):
        raise not_blocks(f"it has {counted(len(actions), 'action')}")
    predicates = sorted({atom[0] for a in actions for part in a.schema for atom in part})
    if len(predicates) != len(ARITY):
        raise not_blocks(f"its actions use {len(predicates)} predicates, not {len(ARITY)}")
    meanings = [dict(zip(predicates, words, strict=True)) for words in permutations(ARITY)]
    readings = [Domain(meaning, dict(recognised(actions, meaning))) for meaning in meanings]
    best = max(readings, key=lambda domain: len(domain.spelling))
    if missing := [name for name in OPERATORS.values() if name not in best.spelling]:
        raise not_blocks(f"no action has the precondition and effect of {missing[0]}")
    return best


def recognised(
    actions: list[Action], meaning: dict[str, str]
) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield the operators that the actions are, if the predicates have this meaning."""
    for name, parameters, schema in actions:
        for order in {1: ["x"], 2: ["xy", "yx"]}.get(len(parameters), []):
            letter = dict(zip(parameters, order, strict=True))
            parts = (
                frozenset((meaning[word], *(letter.get(t, "?") for t in rest)) for word, *rest in p)
                for p in schema
            )
            operator = OPERATORS.get(Schema(*parts))
            if operator and (operator in STACKING) == (len(order) == 2):
                yield operator, (name, order)


def not_blocks(reason: str, line: int | None = None) -> InputError:
    return InputError(f"is not the four-operator blocks world: {reason}", line=line)


def parse_action(section: Group) -> Action:
    if len(section) < 2 or not isinstance(section[1], Word):
        raise InputError("an action needs a name", line=section.line)
    keys, values = section[2::2], section[3::2]
    part = {str(key).lower(): value for key, value in zip(keys, values, strict=False)}
    parameters = [word.lower() for word in untyped(part.get(":parameters", Group()))]
    needs, forbids = literals(part.get(":precondition", Group()))
    if any(atom[0] != "=" or len(set(atom)) != 3 for atom in forbids):  # x != y always holds.
        raise not_blocks(f"{excerpt(section[1])} has a negative precondition", section.line)
    return Action(
        str(section[1]), parameters, Schema(needs, *literals(part.get(":effect", Group())))
    )


def literals(formula: Expression) -> tuple[frozenset[Atom], frozenset[Atom]]:
    """The atoms that a conjunction asserts, and those that it denies."""
    asserted: set[Atom] = set()
    denied: set[Atom] = set()
    for literal in conjuncts(formula):
        is_denial = head(literal) == "not" and len(literal) == 2
        atom = as_atom(literal[1] if is_denial else literal)
        if atom is None:
            raise not_blocks(f"it uses {excerpt(head(literal))}", literal.line)
        (denied if is_denial else asserted).add(atom)
    return frozenset(asserted), frozenset(denied)


def definition(text: str, kind: str) -> list[Group]:
    """The sections of `(define (KIND name) ...)`."""
    for form in parse_expressions(clean(text)):
        if head(form) == "define" and len(form) > 1 and head(form[1]) == kind:
            return [section for section in form[2:] if isinstance(section, Group)]
    raise InputError(f"is not a PDDL {kind}: it has no (define ({kind} ...) ...)")


def head(expression: object) -> str:
    """The first word of a bracket, in lower case, since PDDL ignores case."""
    first = expression[0] if isinstance(expression, Group) and expression else None
    return first.lower() if isinstance(first, Word) else ""


def conjuncts(*formulas: Expression) -> Iterator[Group]:
    for formula in formulas:
        if isinstance(formula, Word):
            raise InputError(f"expected a bracket, not {excerpt(formula)}", line=formula.line)
        if head(formula) == "and":
            yield from conjuncts(*formula[1:])
        elif formula:
            yield formula


def as_atom(expression: Expression) -> Atom | None:
    if head(expression) and all(isinstance(word, Word) for word in expression):
        return tuple(str(word).lower() for word in expression)
    return None


def untyped(names: Expression) -> list[str]:
    """The names of a list such as `a b - block c`."""
    if isinstance(names, Word):
        raise InputError(f"expected a list of names, not {excerpt(names)}", line=names.line)
    pairs = zip([None, *names], names, strict=False)
    words = [word for before, word in pairs if before != "-" and isinstance(word, Word)]
    return [str(word) for word in words if not word.startswith("-")]
