"""Take apart the s-expressions of a PDDL domain or problem."""

from collections.abc import Iterator
from typing import TypeAlias

from gofai.errors import InputError, excerpt, warn
from gofai.sexpr import Expression, Group, Word, parse_expressions
from gofai.text import clean

Atom: TypeAlias = tuple[str, ...]  # A predicate and its arguments.


def definition(text: str, kind: str) -> list[Group]:
    """Return the sections of `(define (KIND name) ...)`. A file may hold one of each kind."""
    found: dict[str, list[Group]] = {}
    forms = [form for form in parse_expressions(clean(text)) if head(form) != "in-package"]
    for form in forms:
        if head(form) == "define" and len(form) > 1:
            sections = list(conjuncts(*form[2:]))
            if found.setdefault(head(form[1]), sections) is not sections:
                raise InputError(f"a second {head(form[1])} begins here: keep one", line=form.line)
        elif found and isinstance(form, Group):
            raise InputError("this is outside (define ...): is a ')' too early?", line=form.line)
    if kind not in found:
        raise InputError(f"is not a PDDL {kind}: it has no (define ({kind} ...) ...)")
    for form in [form for form in forms if head(form) != "define"][:1]:
        warn("what is outside (define ...) is passed over", line=form.line)
    return found[kind]


def head(expression: object) -> str:
    """Return the first word of a parenthesised list in lower case, or "" if there is none."""
    first = expression[0] if isinstance(expression, Group) and expression else None
    return first.lower() if isinstance(first, Word) else ""


def conjuncts(*formulas: Expression) -> Iterator[Group]:
    """Yield the parts of some formulas, flattening every `(and ...)`."""
    for formula in formulas:
        if isinstance(formula, Word):
            raise InputError(f"expected a bracket, not {excerpt(formula)}", line=formula.line)
        if head(formula) == "and":
            yield from conjuncts(*formula[1:])
        elif formula:
            yield formula


def as_atom(expression: Expression) -> Atom | None:
    """Convert a flat list of words to a lower-case tuple. Return None for anything else."""
    if head(expression) and all(isinstance(word, Word) for word in expression):
        return tuple(str(word).lower() for word in expression)
    return None


def untyped(names: Expression) -> list[str]:
    """Return the names of a list such as `a b - block c`."""
    if isinstance(names, Word):
        raise InputError(f"expected a list of names, not {excerpt(names)}", line=names.line)
    pairs = zip([None, *names], names, strict=False)
    words = [word for before, word in pairs if before != "-" and isinstance(word, Word)]
    return [str(word) for word in words if not word.startswith("-")]
