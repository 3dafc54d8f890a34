"""Grounding: clingo writes out every instance of the rules that could ever matter.

Any fact that `init` or `next` might derive may be true, and any move that `legal` might derive may
be made. Those are clingo's external atoms, whose truth it leaves open. All that depends on neither
it works out once and for all.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import clingo

from gofai.games.circuit.building.splitting import DOMAIN, split_rules
from gofai.games.validation import dependents, premises, reachable
from gofai.logic.rules import Compare, Literal, Not, Rule
from gofai.logic.terms import Atom, Signature, Term, is_variable, signature

INPUTS = ("true", 1), ("does", 2)
OUTPUTS = ("init", 1), ("next", 1), ("legal", 2), ("goal", 2), ("terminal", 0), ("sees", 2)
FACT, MOVE = "open fact", "open move"
OPEN_RULES = (
    Rule((FACT, "?f"), (("init", "?f"),)),
    Rule((FACT, "?f"), (("next", "?f"),)),
    Rule((MOVE, "?r", "?m"), (("legal", "?r", "?m"),)),
)
INPUT_RULES = (
    Rule(("true", "?f"), ((FACT, "?f"),)),
    Rule(("does", "?r", "?m"), ((MOVE, "?r", "?m"),)),
)


@dataclass(frozen=True)
class GroundProgram:
    """Atoms are numbers from 1. In a body, a negative number is a negated atom."""

    bodies: dict[int, list[Sequence[int]]]
    externals: list[int]
    atoms: dict[Term, dict[Atom, int]]
    """For `FACT`, `MOVE` and each output relation, the number of each tuple of arguments."""


def ground(rules: Sequence[Rule]) -> GroundProgram:
    writer, collector = Writer(), Collector()
    control = clingo.Control(["--warn=none"])
    control.register_observer(collector, replace=True)  # type: ignore[arg-type]
    control.add("\n".join(writer.program(rules)))
    control.ground([("base", [])])
    symbols = list(writer.symbols)

    def term(symbol: clingo.Symbol) -> Term:
        if symbol.type == clingo.SymbolType.Number:
            return symbols[symbol.number]
        return tuple(map(term, symbol.arguments))

    def numbered(relation: Signature) -> dict[Atom, int]:
        found = control.symbolic_atoms.by_signature(writer.relation(relation), relation[1])
        return {tuple(map(term, a.symbol.arguments)): a.literal for a in found if a.literal}

    atoms = {relation[0]: numbered(relation) for relation in (*OUTPUTS, (FACT, 1), (MOVE, 2))}
    return GroundProgram(collector.bodies, collector.externals, atoms)  # type: ignore[arg-type]


class Collector:
    """Receives the ground program from clingo."""

    def __init__(self) -> None:
        self.bodies: dict[int, list[Sequence[int]]] = defaultdict(list)
        self.externals: list[int] = []

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.bodies[head[0]].append(tuple(body))

    def external(self, atom: int, value: object) -> None:
        self.externals.append(atom)


class Writer:
    """Writes rules in clingo's language. Names become numbers, since KIF's may be anything."""

    def __init__(self) -> None:
        self.symbols: dict[str, int] = {}
        self.relations: dict[Signature, int] = {}
        self.variables: dict[str, int] = {}

    def program(self, rules: Sequence[Rule]) -> Iterator[str]:
        rules = list(split_rules(relevant(rules)))
        changing = dependents(rules, *INPUTS)
        yield from (f"#external {self.rule(rule, ':')}" for rule in OPEN_RULES)
        for rule in (*INPUT_RULES, *rules):
            if str(rule.head[0]).startswith(DOMAIN) and signature(rule.head) in changing:
                yield f"#external {self.rule(rule, ':')}"
            else:
                yield self.rule(rule, ":-")

    def rule(self, rule: Rule, neck: str) -> str:
        return f"{self.literal(rule.head)} {neck} {', '.join(map(self.literal, rule.body))}."

    def literal(self, literal: Literal) -> str:
        match literal:
            case Not(atom):
                return f"not {self.literal(atom)}"
            case Compare(left, right, equal):
                return f"{self.term(left)} {'=' if equal else '!='} {self.term(right)}"
        return f"{self.relation(signature(literal))}({','.join(map(self.term, literal[1:]))})"

    def relation(self, relation: Signature) -> str:
        return f"r{self.relations.setdefault(relation, len(self.relations))}"

    def term(self, term: Term) -> str:
        if isinstance(term, tuple):
            return f"({','.join(map(self.term, term))})"
        if is_variable(term):
            return f"V{self.variables.setdefault(term, len(self.variables))}"
        return str(self.symbols.setdefault(term, len(self.symbols)))


def relevant(rules: Sequence[Rule]) -> list[Rule]:
    """The rules that play a part in the game. Those of `base` and `input` seldom do."""
    uses: dict[Signature, set[Signature]] = defaultdict(set)
    for rule in rules:
        uses[signature(rule.head)].update(map(signature, premises(rule)))
    needed = reachable(uses, OUTPUTS)
    return [rule for rule in rules if signature(rule.head) in needed]
