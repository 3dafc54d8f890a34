"""Proof trees. A fact's proof is one object however often it is used, and depth has no limit."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from gofai.drawing.markup import Drawn
from gofai.logic.rules import Literal, Not, Rule, positives
from gofai.logic.terms import Atom

Show: TypeAlias = Callable[[Literal | Rule], str]

MAX_DRAWN_DEPTH = 24  # What lies deeper is drawn as a tree of its own, further down.


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Proof(Drawn):
    """Why a literal holds. If it does not, the proof is false and shows what is missing."""

    text: str
    reason: str
    premises: tuple["Proof", ...] = ()
    literal: Literal | None = None  # None for a conjunction.
    rule: Rule | None = None
    holds: bool = True

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return f"<Proof {'of' if self else 'missing for'} {self.text}>"

    def __str__(self) -> str:
        lines = (
            "" if step is None else f"{lead}{step.text}  [{note}]"
            for lead, step, note in self._draw()
        )
        return "\n".join(lines)

    def walk(self) -> list["Proof"]:
        """List this proof and each one within it, once each, nearest first."""
        found, seen = [self], {self}
        for proof in found:
            for premise in proof.premises:
                if premise not in seen:
                    seen.add(premise)
                    found.append(premise)
        return found

    def steps(self) -> list[dict[str, Any]]:
        """List the steps as plain data. The conclusion is step 0; premises are step numbers."""
        numbers = {proof: number for number, proof in enumerate(self.walk())}
        return [
            {
                "text": proof.text,
                "holds": proof.holds,
                "reason": proof.reason,
                "line": proof.rule.line if proof.rule else None,
                "premises": [numbers[premise] for premise in proof.premises],
            }
            for proof in numbers
        ]

    def _draw(self) -> Iterator[tuple[str, "Proof | None", str]]:
        """Yield each line's branches, proof and note. None as the proof separates two trees."""
        trees, drawn = deque([self]), set()
        while trees:
            stack = [(trees.popleft(), "", "")]
            while stack:
                proof, lead, indent = stack.pop()
                if proof.premises and lead and proof in drawn:
                    yield lead, proof, "shown elsewhere"
                elif proof.premises and len(indent) >= 3 * MAX_DRAWN_DEPTH:
                    yield lead, proof, "shown below"
                    trees.append(proof)
                else:
                    yield lead, proof, proof.reason
                    for place, premise in enumerate(reversed(proof.premises)):
                        branch, trunk = ("├─ ", "│  ") if place else ("└─ ", "   ")
                        stack.append((premise, indent + branch, indent + trunk))
                drawn.add(proof)
            if trees:
                yield "", None, ""


class Justification(NamedTuple):
    """One reason for a fact: a rule with the instance of its body, or only a text."""

    reason: str
    rule: Rule | None = None
    body: tuple[Literal, ...] = ()


def prove(goal: Literal, justify: Callable[[Atom], Iterable[Justification]], show: Show) -> Proof:
    """Build the proof of a literal that holds, given some justifications for each fact.

    First gather those, backwards from the goal. Then work forwards, and use one only when its
    premises have their proofs: that way no proof goes round in a circle.
    """
    if not isinstance(goal, tuple):
        return leaf_proof(goal, show)
    ready: deque[tuple[Atom, Justification]] = deque()
    waiting: dict[Atom, list[tuple[Atom, Justification, set[Atom]]]] = {goal: []}
    facts = [goal]
    for fact in facts:
        for why in justify(fact):
            unproved = set(positives(why.body))
            if not unproved:
                ready.append((fact, why))
            for premise in dict.fromkeys(positives(why.body)):
                if premise not in waiting:
                    facts.append(premise)
                waiting.setdefault(premise, []).append((fact, why, unproved))

    proofs: dict[Literal, Proof] = {}
    while goal not in proofs:
        fact, (reason, rule, body) = ready.popleft()
        if fact not in proofs:
            premises = tuple(proofs.get(literal) or leaf_proof(literal, show) for literal in body)
            proofs[fact] = Proof(show(fact), reason, premises, fact, rule)
            for conclusion, why, unproved in waiting[fact]:
                unproved.remove(fact)
                if not unproved:
                    ready.append((conclusion, why))
    return proofs[goal]


def leaf_proof(literal: Literal, show: Show) -> Proof:
    """Build the proof of a negation or a comparison that holds."""
    reason = "the opposite cannot be shown" if isinstance(literal, Not) else "by comparison"
    return Proof(show(literal), reason, literal=literal)


def cite(rule: Rule, show: Show) -> str:
    """Write the reason that a proof gives for using a rule."""
    return f"by {show(rule)}"
