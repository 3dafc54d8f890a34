"""Ground the rules: have clingo write out every instance that could ever matter.

Any fact that `init` or `next` might derive may be true, and any move that `legal` might derive may
be made. Those are clingo's external atoms, whose truth it leaves open. It evaluates all that
depends on neither.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import clingo

from gofai.games.circuit.building import aspif
from gofai.games.circuit.building.diagrams import unfold_rules
from gofai.games.circuit.building.domains import UnboundedError
from gofai.games.circuit.building.inlining import inline_rules
from gofai.games.circuit.building.narrowing import narrow_rules
from gofai.games.circuit.building.splitting import is_domain, split_rules
from gofai.games.dependencies import INPUTS, OUTPUTS, dependents, premises, relevant
from gofai.logic.rules import Compare, Literal, Not, Rule
from gofai.logic.strata import components
from gofai.logic.terms import Atom, Signature, Term, is_variable, signature

FACT, MOVE = "open fact", "open move"
OPEN: dict[Signature, Signature] = {("true", 1): (FACT, 1), ("does", 2): (MOVE, 2)}
OPEN_RULES = (
    Rule((FACT, "?f"), (("init", "?f"),)),
    Rule((FACT, "?f"), (("next", "?f"),)),
    Rule((MOVE, "?r", "?m"), (("legal", "?r", "?m"),)),
)
INPUT_RULES = (
    Rule(("true", "?f"), ((FACT, "?f"),)),
    Rule(("does", "?r", "?m"), ((MOVE, "?r", "?m"),)),
)
TO_JSON = bytes.maketrans(b"()", b"[]")


@dataclass(frozen=True)
class GroundProgram:
    """Ground rules over atoms numbered from 1. An external that is no fact or move always holds."""

    definitions: aspif.Definitions
    externals: list[int]
    atoms: dict[Signature, dict[Atom, int]]
    """For `FACT`, `MOVE` and each output relation, the number of each tuple of arguments."""


def reshape(rules: Sequence[Rule]) -> list[Rule]:
    """Rewrite rules to have the same meaning and fewer ground instances."""
    rules = relevant(rules)
    with suppress(UnboundedError):
        rules = relevant(narrow_rules(rules))
        rules = relevant(unfold_rules(rules))
        rules = relevant(inline_rules(rules))
    return split_rules(rules)


def ground(rules: Sequence[Rule], folder: Path, *, name_all: bool = False) -> GroundProgram:
    """Ground rules with clingo, in a scratch folder. `name_all` names every relation's atoms."""
    writer = Writer(rules)
    named = [*OUTPUTS, *OPEN.values(), *(signature(rule.head) for rule in rules if name_all)]
    control = clingo.Control(["--warn=none"])
    control.register_backend(clingo.BackendType.Aspif, str(folder / aspif.PROGRAM), replace=True)
    for number, (text, lines) in enumerate(writer.steps(named)):
        aspif.note_lines(folder, lines)
        control.add(f"step{number}", [], text)
        control.ground([(f"step{number}", [])])
    with control.backend() as backend:
        atoms = backend.add_atom()
    control.solve()  # It solves nothing, and only finishes the file.
    del control
    definitions, externals, names = aspif.read_program(folder, atoms)
    return GroundProgram(definitions, externals, writer.read_names(names))


class Writer:
    """A writer of rules in clingo's language. Names become numbers, as KIF allows any name."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.symbols: dict[str, int] = {}
        self.relations: dict[Signature, int] = {}
        self.variables: dict[str, int] = {}
        defined = {signature(rule.head) for rule in rules}
        self.rules = [*rules, *(rule for rule in INPUT_RULES if signature(rule.head) in defined)]
        self.aliases = {given: own for given, own in OPEN.items() if given not in defined}
        self.changing = dependents(rules, *INPUTS)

    def steps(self, named: Sequence[Signature]) -> Iterator[tuple[str, list[int | None]]]:
        """Yield the texts to ground in turn, each with the lines of its rules."""
        changing = [rule for rule in self.rules if signature(rule.head) in self.changing]
        shown = (f"#show {self.relation(relation)}/{relation[1]}." for relation in {*named})
        yield f"#external tag(1..{len(changing) + 1}). {' '.join(sorted(shown))}", []
        for group in in_order([r for r in self.rules if signature(r.head) not in self.changing]):
            longest = max(group, key=lambda rule: len(rule.body))
            yield "\n".join(self.rule(rule, ":-") for rule in group), [longest.line]
        texts = [f"#external {self.rule(rule, ':')}" for rule in OPEN_RULES]
        for tag, rule in enumerate(changing, 1):
            if is_domain(rule.head):
                texts.append(f"#external {self.rule(rule, ':')}")
            elif self.changing.isdisjoint(map(signature, premises(rule))):
                texts.append(self.rule(rule, ":-"))
            else:
                texts.append(self.rule(rule, f":- tag({tag}),"))
        yield "\n".join(texts), [rule.line for rule in changing]

    def read_names(self, names: dict[int, bytes]) -> dict[Signature, dict[Atom, int]]:
        """Turn clingo's names of atoms back into the game's terms, grouped by relation."""
        relations = {b"r%d" % number: relation for relation, number in self.relations.items()}
        symbols = {str(number): symbol for symbol, number in self.symbols.items()}

        def read(items: list[Any]) -> Atom:
            """Convert nested lists to nested tuples."""
            return tuple([item if type(item) is str else read(item) for item in items])

        atoms: dict[Signature, dict[Atom, int]] = defaultdict(dict)
        parts = [name.partition(b"(") for name in names.values()]
        texts = dict.fromkeys(rest for _, _, rest in parts)  # A move is named twice, and read once.
        joined = b",".join([b"[" + (text or b"]") for text in texts]).translate(TO_JSON)
        lists = json.loads(b"[%b]" % joined, parse_int=symbols.__getitem__)
        arguments = dict(zip(texts, map(read, lists), strict=True))
        for atom, (relation, _, text) in zip(names, parts, strict=True):
            atoms[relations[relation]][arguments[text]] = atom
        return atoms

    def rule(self, rule: Rule, neck: str) -> str:
        """Write a rule in clingo's syntax, with `neck` between its head and its body."""
        return f"{self.literal(rule.head)} {neck} {', '.join(map(self.literal, rule.body))}."

    def literal(self, literal: Literal) -> str:
        """Write a literal in clingo's syntax."""
        match literal:
            case Not(atom):
                return f"not {self.literal(atom)}"
            case Compare(left, right, equal):
                return f"{self.term(left)} {'=' if equal else '!='} {self.term(right)}"
        return f"{self.relation(signature(literal))}({','.join(map(self.term, literal[1:]))})"

    def relation(self, relation: Signature) -> str:
        """Return a relation's name for clingo, such as `r3`, numbering it if it is new."""
        relation = self.aliases.get(relation, relation)
        return f"r{self.relations.setdefault(relation, len(self.relations))}"

    def term(self, term: Term) -> str:
        """Write a term for clingo, with numbers for its symbols and `V0`, `V1`... for variables."""
        if isinstance(term, tuple):
            return f"({','.join(map(self.term, term))})"
        if is_variable(term):
            return f"V{self.variables.setdefault(term, len(self.variables))}"
        return str(self.symbols.setdefault(term, len(self.symbols)))


def in_order(rules: Sequence[Rule]) -> Iterator[list[Rule]]:
    """Yield the relations that are plain facts, and then each group after those that it uses."""
    own = defaultdict(list)
    for rule in rules:
        own[signature(rule.head)].append(rule)
    groups = [group for group in own.values() if any(rule.body for rule in group)]
    numbers = {signature(group[0].head): number for number, group in enumerate(groups)}
    if facts := [rule for rule in rules if signature(rule.head) not in numbers]:
        yield facts
    uses = [[signature(atom) for rule in group for atom in premises(rule)] for group in groups]
    for component in components([[numbers[r] for r in used if r in numbers] for used in uses]):
        yield [rule for number in component for rule in groups[number]]
