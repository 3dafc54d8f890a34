"""Find likely mistakes in a game's rules. Loading a game warns of them, and the rules still run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from gofai.errors import excerpt
from gofai.games.dependencies import premises
from gofai.games.languages.epilog.lint import GAME_WORDS, conclusions, outline
from gofai.games.languages.epilog.syntax import as_atom, spell
from gofai.games.languages.kif import KEYWORDS, literal_text
from gofai.games.languages.reading import Reading
from gofai.games.terms import kif
from gofai.games.validation import declared_roles
from gofai.logic.rules import Literal, Rule, variables_in
from gofai.logic.slips import Finding, Kind, find_slips
from gofai.logic.spelling import Spelling
from gofai.logic.terms import Signature, Term, constants_in, is_variable, signature, symbols

ROLE_FIRST = ("legal", 2), ("does", 2), ("goal", 2), ("sees", 2), ("input", 2)
SUPPLIERS: dict[Signature, Sequence[str]] = {("true", 1): ("init", "next"), ("does", 2): ("legal",)}


def likely_mistakes(reading: Reading) -> list[Finding]:
    """List the likely mistakes by line. A line gets only the first kind that is found on it."""
    roles = declared_roles(reading.rules)
    if reading.epilog:
        rules = outline(reading.epilog.program)
        general = find_slips(rules, asked=GAME_WORDS, show=in_epilog)
        kinds = [misspelt_roles(rules, roles), [s for s in general if s.kind != Kind.VARIABLE]]
        kinds += [unmarked_variables(list(conclusions(reading.epilog.program)), spell)]
    else:
        # No facts are added later, so even a negated premise should have a rule or fact for it.
        rules = [Rule(rule.head, tuple(premises(rule)), rule.line) for rule in reading.rules]
        keywords = [(name, *["?x", "?y"][:arity]) for name, arity in KEYWORDS.items()]
        general = find_slips(rules, given=keywords, asked=KEYWORDS.items(), show=literal_text)
        sure = [finding for finding in general if finding.kind != Kind.VARIABLE]
        inner = [
            finding for reader in SUPPLIERS for finding in mistakes_inside(reading.rules, reader)
        ]
        kinds = [misspelt_roles(rules, roles), sure, inner, general]
        kinds += [
            unmarked_variables(reading.rules, str),
            misplaced(rules),
            double_goals(reading.rules),
        ]
    findings: list[Finding] = []
    for found in kinds:
        lines = {finding.line for finding in findings}
        findings += [finding for finding in found if finding.line not in lines]
    first = {finding.cause: finding for finding in reversed(findings)}
    return sorted(first.values(), key=lambda finding: finding.line or 0)


def in_epilog(literal: Literal) -> str:
    """Write an atom in Epilog's syntax. Any other literal becomes an empty string."""
    return spell(literal) if isinstance(literal, tuple) else ""


def misspelt_roles(rules: Sequence[Rule], roles: Sequence[Term]) -> Iterator[Finding]:
    """Find constants that stand where a role belongs, but are not roles."""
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


def mistakes_inside(rules: Sequence[Rule], reader: Signature) -> list[Finding]:
    """Check the facts in `true`, or the moves in `does`, as if they were relations."""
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
