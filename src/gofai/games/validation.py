"""Check a game's rules against the restrictions of GDL.

Unsafe rules, a cycle through `not` and unbounded recursion are fatal: the game has no meaning. The
rules on where each keyword may appear are only conventions. Real games break them and still run.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from gofai.errors import InputError, excerpt
from gofai.games.dependencies import INPUTS, dependents, premises
from gofai.games.languages.kif import KEYWORDS
from gofai.games.terms import kif
from gofai.logic.rules import Rule, check_safety, positives
from gofai.logic.slips import Finding
from gofai.logic.strata import Heads, stratify
from gofai.logic.terms import Atom, Term, is_ground, is_variable, signature, variables

ONLY_IN_HEADS = ("init", 1), ("next", 1), ("sees", 2)
MUST_NOT_DEPEND_ON = {
    ("does", 2): {"init", "base", "input", "legal", "goal", "terminal"},
    ("true", 1): {"init", "base", "input"},
}
EXPECTED = ("legal", 2), ("terminal", 0), ("goal", 2)


def fault(line: int | None, cause: str, *, fatal: bool = False) -> Finding:
    """Make a finding about a rule. Unless it is fatal, the game still runs."""
    return Finding("rule", cause, line, warning=not fatal, fatal=fatal)


def find_faults(rules: Sequence[Rule]) -> list[Finding]:
    """Find all that is wrong with the rules: fatal faults first, and otherwise by line."""
    faults = chain(meaning_faults(rules), keyword_faults(rules), arity_faults(rules))
    return sorted(dict.fromkeys(faults), key=lambda found: (not found.fatal, found.line or 0))


def check_rules(rules: Sequence[Rule]) -> None:
    """Refuse rules that have a fatal fault."""
    for found in meaning_faults(rules):
        if found.fatal:
            raise InputError(found.cause, line=found.line)


def declared_roles(rules: Sequence[Rule]) -> list[Term]:
    """List the roles that `role` facts declare, in order and without repeats."""
    facts = [rule.head for rule in rules if not rule.body]
    return list(dict.fromkeys(fact[1] for fact in facts if signature(fact) == ("role", 1)))


def meaning_faults(rules: Sequence[Rule]) -> Iterator[Finding]:
    """Find unsafe rules, cycles through `not`, unbounded recursion, and a lack of roles."""
    for rule in rules:
        try:
            check_safety(rule)
        except InputError as error:
            yield fault(error.line, error.cause, fatal=True)
    try:
        for stratum in stratify(rules):
            if stratum.recursive:
                yield from recursion_faults(stratum.rules)
    except InputError as error:
        yield fault(error.line, error.cause, fatal=True)
    if not declared_roles(rules):
        yield fault(None, "the game has no role: it needs a fact such as (role robot)", fatal=True)


def recursion_faults(cycle: Sequence[Rule]) -> Iterator[Finding]:
    """Find recursive premises with an argument that is not ground, in the head, or bound.

    That keeps the set of derivable facts finite. A breach is fatal only if the cycle also builds
    deeper terms, since otherwise the set is finite anyway.
    """
    on_cycle = Heads(cycle).concluding
    breaches, grows = [], False
    for rule in cycle:
        recursive = [atom for atom in positives(rule.body) if on_cycle(atom)]
        others = tuple(atom for atom in positives(rule.body) if not on_cycle(atom))
        bound = set(variables(others))
        given = depths(*recursive)
        grows |= any(n > given[name] for name, n in depths(rule.head).items() if name not in bound)
        breaches += [
            (rule.line, f"{excerpt(kif(argument))} in the recursive premise {excerpt(kif(atom))}")
            for atom in recursive
            for argument in atom[1:]
            if argument not in rule.head[1:] and not bound.issuperset(variables(argument))
        ]
    for line, argument_text in breaches:
        cause = f"{argument_text} must be an argument of the head, or be in a premise off the cycle"
        yield fault(line, f"the recursion restriction is broken: {cause}", fatal=grows)


def depths(*atoms: Atom) -> dict[Term, int]:
    """Find the deepest level at which each variable occurs."""
    deepest: dict[Term, int] = defaultdict(int)
    level: list[Term] = list(atoms)
    depth = 0
    while level:
        deepest.update((term, depth) for term in level if is_variable(term))
        level = [part for term in level if isinstance(term, tuple) for part in term]
        depth += 1
    return deepest


def keyword_faults(rules: Sequence[Rule]) -> Iterator[Finding]:
    """Find keywords that are misplaced, are missing, or depend on what they must not."""
    depending = {source: dependents(rules, source) for source in MUST_NOT_DEPEND_ON}
    for rule in rules:
        name, arity = head = signature(rule.head)
        used = list(map(signature, premises(rule)))
        if head == ("role", 1) and (rule.body or not is_ground(rule.head)):
            yield fault(rule.line, "a role must be declared by a plain fact")
        if head in INPUTS:
            yield fault(rule.line, f"'{name}' belongs only in the bodies of rules")
        for premise in used:
            if premise in ONLY_IN_HEADS:
                yield fault(rule.line, f"'{premise[0]}' belongs only in the heads of rules")
        for source, barred in MUST_NOT_DEPEND_ON.items():
            if name in barred and arity == KEYWORDS[name] and depending[source].intersection(used):
                yield fault(rule.line, f"'{name}' must not depend on '{source[0]}'")
    defined = {signature(rule.head) for rule in rules}
    yield from (
        fault(None, f"nothing defines '{key[0]}'") for key in EXPECTED if key not in defined
    )


def keyword_breaches(rules: Sequence[Rule]) -> list[Finding]:
    """List the `keyword_faults`, except for `next` as a premise, which real games use."""
    excused = {rule.line for rule in rules if ("next", 1) in map(signature, premises(rule))}
    return [found for found in keyword_faults(rules) if found.line not in excused]


def arity_faults(rules: Sequence[Rule]) -> Iterator[Finding]:
    """Find names that are used with two numbers of arguments."""
    usual = {("relation", name): arity for name, arity in KEYWORDS.items()}
    seen = set()
    for rule in rules:
        for atom in (rule.head, *premises(rule)):
            for kind, name, arity in [("relation", *signature(atom)), *functions(atom)]:
                if (kind, name, arity) in seen:
                    continue
                seen.add((kind, name, arity))
                wanted = usual.setdefault((kind, str(name)), arity)
                if arity != wanted:
                    cause = f"has arity {arity} here, but {wanted} elsewhere"
                    yield fault(rule.line, f"the {kind} {excerpt(name)} {cause}")


def functions(atom: Atom) -> Iterator[tuple[str, Term, int]]:
    """Yield the name and arity of each compound term inside an atom."""
    for term in atom[1:]:
        if isinstance(term, tuple):
            yield "function", *signature(term)
            yield from functions(term)
