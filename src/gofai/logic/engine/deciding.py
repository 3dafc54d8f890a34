"""Deciding entailment: is there a world in which the query is true, and one where it is false?"""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Any

from gofai.deadline import Deadline, seconds_left
from gofai.errors import warn
from gofai.logic.engine.prover import Prover, ancestors
from gofai.logic.engine.refutation import refute
from gofai.logic.engine.sat import Clause, Encoder, Encoding, Solver, minimal_core
from gofai.logic.evidence import Answer, Entailment, Premise, Step
from gofai.logic.formulas import Formula, Sentence, atoms_in, closure, free_variables, negation
from gofai.logic.printing import show, show_term
from gofai.logic.terms import Bindings, symbols

EFFORTS = [3_000 * 4**n for n in range(7)]  # For each search, in each round.
USUAL_EFFORT = EFFORTS[3]  # Only under a time limit does the search go beyond this.
EXTRA_EFFORT = EFFORTS[2]  # For a world or for answers, once there is a proof.
ANSWER = "the answer"  # The relation of the answer literal. No other has a space in its name.
MAX_LISTED = 30
SUPPOSED, NEGATED = "the query, supposed", "the query, negated"


class Clauses:
    """Sentences without variables in one SAT solver, each with a switch (a selector literal)."""

    def __init__(self) -> None:
        self.encoder, self.solver = Encoder(), Solver()
        self.groups: dict[int, tuple[Premise, Encoding]] = {}
        self.told: list[int] = []

    def add(self, premise: Premise) -> int:
        """Give a premise's clauses to the solver, and return the variable that turns them on."""
        switch, clauses = self.encoder.new_switch(), self.encoder.encode(premise.sentence)
        self.groups[switch] = premise, clauses
        self.solver.add(switch, clauses)
        return switch


class PropositionalEntailment(Entailment):
    """Decided by a SAT solver. The second world is chosen to be like the first."""

    def __init__(self, clauses: Clauses, query: Sentence) -> None:
        self.query, self._clauses, self._told = query, clauses, list(clauses.told)
        self._models: dict[bool, list[int] | None] = {}
        self._core, self._goals, solver = list[int](), list[int](), clauses.solver
        goals = {True: Premise(query, SUPPOSED), False: Premise(negation(query), NEGATED)}
        for truth, goal in goals.items():
            switch = clauses.add(goal)
            like = self._models.get(True) or range(-1, -len(clauses.encoder.symbols), -1)
            self._models[truth] = solver.model([*self._told, switch], like)
            if self._models[truth] is None:
                self._core, self._goals = solver.core(), [switch]
        self.answer = answer_for(*(model is not None for model in self._models.values()))
        if self.answer is Answer.CONTRADICTION:
            solver.model(self._told)
            self._core, self._goals = solver.core(), []

    def world(self, truth: bool) -> dict[str, bool] | None:
        if (model := self._models[truth]) is None:
            return None
        numbers, true = self._clauses.encoder.numbers, set(model)
        told = (self._clauses.groups[switch][0].sentence for switch in self._told)
        atoms = dict.fromkeys(atoms_in(*told, self.query))
        return {show(atom): numbers[atom] in true for atom in atoms}

    def contrast(self) -> list[tuple[str, str]]:
        if self.answer is not Answer.UNKNOWN:
            return []
        one, other = worlds = self.worlds
        differing = [atom for atom in one if one[atom] != other[atom]]
        first, second = (["~" * (not w[atom]) + atom for atom in differing] for w in worlds)
        shared = [atom for atom in one if one[atom] and other[atom]]
        both = f"{first_few(shared)}; all else is false" if shared else "all else is false"
        return [
            ("true where", first_few(first)),
            ("false where", first_few(second)),
            ("in both", both),
        ]

    @cached_property
    def _needed(self) -> list[int]:
        """A minimal unsatisfiable set of the groups of clauses, by their selector variables."""
        switches = sorted({*self._core, *self._goals})
        return minimal_core({n: self._clauses.groups[n][1] for n in switches}, self._goals)

    @cached_property
    def premises(self) -> list[Premise]:
        return [self._clauses.groups[n][0] for n in self._needed if n not in self._goals]

    @cached_property
    def steps(self) -> list[Step]:
        sources: dict[Clause, str] = {}
        for premise, clauses in map(self._clauses.groups.__getitem__, self._needed):
            for clause, defined in clauses.items():
                sources.setdefault(clause, "by what [...] means" if defined else premise.source)
        derivation = (refute(sources) if sources else None) or {}
        numbers = {clause: number for number, clause in enumerate(derivation, 1)}

        def step(clause: Clause, parents: tuple[Clause, ...]) -> Step:
            """Make the proof step for a clause that is given, or is resolved from two parents."""
            literals = tuple(map(self._literal, sorted(clause, key=abs)))
            if not parents:
                return Step(literals, sources[clause])
            pivot = self._literal(next(abs(n) for n in parents[0] if -n in parents[1]))
            earlier = tuple(sorted(numbers[parent] for parent in parents))
            return Step(literals, f"resolved on {pivot}", earlier)

        return [step(*item) for item in derivation.items()]

    def _literal(self, number: int) -> str:
        """Write a SAT literal as text. A symbol that names a subformula goes in brackets."""
        symbol: Any = self._clauses.encoder.symbols[abs(number)]
        text = f"[{show(symbol)}]" if isinstance(symbol, Formula) else show(symbol)
        return "~" * (number < 0) + text


class FirstOrderEntailment(Entailment):
    """Decided by two provers, for the query and for its negation, with growing effort."""

    def __init__(self, told: Sequence[Premise], query: Sentence) -> None:
        self.query, self._told = query, list(told)
        closed = closure("exists", query)
        self._provers = {False: self._prover(negation(closed)), True: self._prover(closed)}
        decide(list(self._provers.values()))
        false, true = self._provers.values()
        self.answer = answer_for(not true.refuted, not false.refuted)
        if true.is_decided and false.is_decided:
            return
        if self.answer is Answer.UNKNOWN:
            self.answer = Answer.LIMIT
        elif len(self._told) not in (true if true.refuted else false).refutation[1]:
            self.answer = Answer.CONTRADICTION  # The proof does not need the query.
        else:
            warn("the answer is proven, but no finite world was found that fits the sentences")

    def _prover(self, *goal: Sentence) -> Prover:
        """Make a prover for the told sentences together with these goal sentences."""
        return Prover([*(premise.sentence for premise in self._told), *goal])

    @cached_property
    def _refuter(self) -> Prover | None:
        """The prover whose refutation is the evidence. For a contradiction, one without a query."""
        refuters = [prover for prover in self._provers.values() if prover.refuted]
        if self.answer is Answer.CONTRADICTION:
            refuters = [each for each in refuters if len(self._told) not in each.refutation[1]]
            if not refuters:
                decide([alone := self._prover()])
                return alone if alone.refuted else None
        return refuters[0] if refuters else None

    @cached_property
    def premises(self) -> list[Premise]:
        provers = [self._refuter] if self._refuter else self._provers.values()
        used = {number for each in provers if each.refuted for number in each.refutation[1]}
        return [premise for number, premise in enumerate(self._told) if number in used]

    @cached_property
    def steps(self) -> list[Step]:
        if not (prover := self._refuter) or not (empty := prover.refutation[0]):
            return []
        reasons = [*(premise.source for premise in self._told), NEGATED if self else SUPPOSED]
        clauses = sorted(ancestors(empty), key=lambda clause: prover.sources.get(clause, inf))
        numbers = {clause: number for number, clause in enumerate(clauses, 1)}
        steps = []
        for clause in clauses:
            if clause.parents:
                rule = "resolved" if clause.parents[1:] else "factored"
                reason = f"{rule} on {show(clause.unified)}"
            else:
                reason = reasons[prover.sources[clause]]
            literals = tuple(sign + show(atom) for sign, atom in clause.literals)
            unifier = {name: show_term(value) for name, value in clause.unifier.items()}
            steps.append(Step(literals, reason, tuple(numbers[p] for p in clause.parents), unifier))
        return steps

    def new_names(self) -> dict[str, str]:
        if not (prover := self._refuter) or not (empty := prover.refutation[0]):
            return {}
        used = {name for clause in ancestors(empty) for name in symbols(clause.literals)}
        return {name: text for name, text in prover.names.meanings.items() if name in used}

    def world(self, truth: bool) -> dict[str, bool] | None:
        """Describe a finite model that gives the query this value, or return None.

        Only what is true is listed: the objects, the atoms, and the values of the functions.
        """
        prover = self._provers[truth]
        if prover.world is None:
            return None
        (objects, true, values), new = prover.world, prover.names.meanings
        rows = [(term, value) for term, value in values.items() if term[0] not in new]
        facts = [f"the objects are {{{', '.join(map(show_term, objects))}}}"]
        facts += sorted(show(atom) for atom in true if atom[0] not in new)
        facts += sorted(f"{show_term(term)} = {show_term(value)}" for term, value in rows)
        return dict.fromkeys(facts, True)

    def contrast(self) -> list[tuple[str, str]]:
        if self.answer not in (Answer.UNKNOWN, Answer.LIMIT):
            return []
        worlds = ("true where", self.world(True)), ("false where", self.world(False))
        return [(title, f"{first_few(list(w))}; all else is false") for title, w in worlds if w]

    @cached_property
    def _answers(self) -> tuple[list[Bindings], bool]:
        """Find values for the query's variables by an answer literal, and whether they are all."""
        if not self or not (names := free_variables(self.query)):
            return super().answers, True
        prover = self._prover(Formula("=>", (self.query, (ANSWER, *names))))
        atoms, is_all = prover.instances_of(ANSWER, EXTRA_EFFORT)
        return [dict(zip(names, atom[1:], strict=True)) for atom in atoms], is_all

    @property
    def answers(self) -> list[Bindings]:
        return self._answers[0]

    @property
    def has_all_answers(self) -> bool:
        return self._answers[1]


def decide(provers: Sequence[Prover]) -> None:
    """Run the provers in turn with growing effort, until each decides or the effort is spent.

    One refutation already gives an answer. So after it, the others get only half of the time left.
    """
    most = USUAL_EFFORT if seconds_left() == inf else inf
    for effort in EFFORTS:
        for prover in provers:
            is_answered = any(each.refuted for each in provers)
            if effort > (EXTRA_EFFORT if is_answered else most):
                return
            with Deadline(seconds_left() / 2 if is_answered and not prover.is_finite else None):
                prover.attempt(effort)


def answer_for(can_be_true: bool, can_be_false: bool) -> Answer:
    """Choose yes, no, unknown or contradiction from the values that the query can take."""
    if can_be_true:
        return Answer.UNKNOWN if can_be_false else Answer.YES
    return Answer.NO if can_be_false else Answer.CONTRADICTION


def first_few(items: Sequence[str]) -> str:
    """Join the first `MAX_LISTED` items with commas, and say how many more there are."""
    more = f" and {len(items) - MAX_LISTED:,} more" if len(items) > MAX_LISTED else ""
    return ", ".join(items[:MAX_LISTED]) + more
