"""Likely mistakes in a game's rules. Loading a game warns of them, and the rules still run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from gofai.errors import excerpt
from gofai.games.languages.epilog.slips import GAME_WORDS, conclusions, outline
from gofai.games.languages.epilog.syntax import as_atom, spell
from gofai.games.languages.kif import KEYWORDS, literal_text
from gofai.games.languages.reading import Reading
from gofai.games.terms import kif
from gofai.games.validation import declared_roles, premises
from gofai.logic.rules import Literal, Rule, variables_in
from gofai.logic.slips import Finding, Kind, find_slips
from gofai.logic.spelling import Spelling
from gofai.logic.terms import Signature, Term, constants_in, is_variable, signature, symbols

ROLE_FIRST = ("legal", 2), ("does", 2), ("goal", 2), ("sees", 2), ("input", 2)
SUPPLIERS: dict[Signature, Sequence[str]] = {("true", 1): ("init", "next"), ("does", 2): ("legal",)}


def game_slips(reading: Reading) -> list[Finding]:
    """Find the likely mistakes in a game's rules, by line. A line gets only one kind."""
    roles = declared_roles(reading.rules)
    if reading.epilog:
        rules = outline(reading.epilog.program)
        general = find_slips(rules, asked=GAME_WORDS, show=in_epilog)
        kinds = [misspelt_roles(rules, roles), [s for s in general if s.kind != Kind.VARIABLE]]
        kinds += [unmarked_variables(list(conclusions(reading.epilog.program)), spell)]
    else:
        # Nothing is told later, so a negated premise needs a supplier like any other.
        rules = [Rule(rule.head, tuple(premises(rule)), rule.line) for rule in reading.rules]
        keywords = [(name, *["?x", "?y"][:arity]) for name, arity in KEYWORDS.items()]
        general = find_slips(rules, given=keywords, asked=KEYWORDS.items(), show=literal_text)
        sure = [slip for slip in general if slip.kind != Kind.VARIABLE]
        inner = [slip for reader in SUPPLIERS for slip in slips_inside(reading.rules, reader)]
        kinds = [misspelt_roles(rules, roles), sure, inner, general]
        kinds += [
            unmarked_variables(reading.rules, str),
            misplaced(rules),
            double_goals(reading.rules),
        ]
    slips: list[Finding] = []
    for found in kinds:
        lines = {slip.line for slip in slips}
        slips += [slip for slip in found if slip.line not in lines]
    first = {slip.cause: slip for slip in reversed(slips)}
    return sorted(first.values(), key=lambda slip: slip.line or 0)


def in_epilog(literal: Literal) -> str:
    return spell(literal) if isinstance(literal, tuple) else ""


def misspelt_roles(rules: Sequence[Rule], roles: Sequence[Term]) -> Iterator[Finding]:
    spelling = Spelling(map(kif, roles))
    for rule in rules:
        for atom in rule.head, *premises(rule):
            role = atom[1] if signature(atom) in ROLE_FIRST else "?"
            if isinstance(role, str) and not is_variable(role) and role not in roles:
                meant = spelling.meant(role)
                hint = (
                    f"did you mean {meant}?" if meant else f"they are {', '.join(spelling.names)}"
                )
                yield Finding(Kind.SPELLING, f"{excerpt(role)} is no role: {hint[:200]}", rule.line)


def unmarked_variables(rules: Sequence[Rule], show: Callable[[str], str]) -> Iterator[Finding]:
    """Find constants in a head that are named like an otherwise unused variable."""
    for rule in rules:
        uses = Counter(variables_in(rule.head, *rule.body) if rule.body else ())
        idle = {name[1:].lower(): name for name, count in uses.items() if count == 1}
        for constant in constants_in([rule.head], functions=False) if idle else ():
            if (name := idle.get(constant.lower())) and name not in variables_in(rule.head):
                cause = f"{excerpt(constant)} is a constant: was the variable {show(name)} meant?"
                yield Finding(Kind.VARIABLE, cause, rule.line)


def misplaced(rules: Sequence[Rule]) -> Iterator[Finding]:
    """Find unused facts that look like a rule with the wrong arrow, or like facts of the state."""
    atoms = [atom for rule in rules for atom in premises(rule)]
    read = {*map(signature, atoms), *KEYWORDS.items()}
    state = {signature(as_atom(atom[1])) for atom in atoms if signature(atom) == ("true", 1)}
    for rule in rules:
        if signature(rule.head) not in read:
            cause = f"nothing reads {excerpt(kif(rule.head))}"
            if any(signature(as_atom(part)) in SUPPLIERS for part in rule.head[1:]):
                yield Finding(Kind.SPELLING, f"{cause}: a rule is (<= HEAD PREMISE ...)", rule.line)
            elif signature(rule.head) in state:
                yield Finding(Kind.SPELLING, f"{cause}: is init or next missing?", rule.line)


def double_goals(rules: Sequence[Rule]) -> Iterator[Finding]:
    """Find goals with no premise. Such a goal is no default: it holds beside the others."""
    goals = [rule for rule in rules if signature(rule.head) == ("goal", 2)]
    values = Counter(role for _, role, _ in {rule.head for rule in goals})
    for rule in goals:
        if not rule.body and values[rule.head[1]] > 1:
            cause = f"{excerpt(kif(rule.head))} always holds, even where another goal does"
            yield Finding(Kind.UNSUPPLIED, cause, rule.line)


def slips_inside(rules: Sequence[Rule], reader: Signature) -> list[Finding]:
    """Find slips among the facts in `true` or the moves in `does`, as if they were relations."""
    inner = []
    for rule in rules:
        if rule.head[0] in SUPPLIERS[reader] and rule.head[1:] and not is_copy(rule):
            if is_variable(rule.head[-1]):  # It may supply anything.
                return []
            inner.append(Rule(as_atom(rule.head[-1]), (), rule.line))
        read = [atom[-1] for atom in premises(rule) if signature(atom) == reader]
        if body := tuple(as_atom(term) for term in read if not is_variable(term)):
            inner.append(Rule(("",), body, rule.line))
    constants = (
        "",
        *{name for rule in inner for name in symbols((rule.head, *premises(rule)))},
    )
    outer = (reader[0], "?role")[: reader[1]]
    return find_slips(
        inner,
        given=[constants],
        asked=[("", 0), signature(constants)],
        show=lambda x: literal_text((*outer, x)) if isinstance(x, tuple) else "",
    )


def is_copy(rule: Rule) -> bool:
    """Tell whether a rule only carries a fact over from the state before."""
    return rule.head[0] == "next" and ("true", rule.head[-1]) in rule.body
