"""Deciding first-order clauses by their ground instances (Herbrand's theorem).

A SAT solver proposes a world. The instances that this world makes false are given to the solver,
until it proposes a world that makes none false, or finds that there is no world.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import TypeAlias, cast

from gofai.logic.engine import sat
from gofai.logic.engine.refutation import refute
from gofai.logic.first_order import Clause, Literal, factor, primes_for, resolve
from gofai.logic.limits import spend
from gofai.logic.terms import Atom, Bindings, Term, instantiate, is_variable, match, variables

Lifted: TypeAlias = tuple[Clause, Bindings]  # A clause, and the values that give an instance.

MAX_INSTANCES = 1_000_000


class TooManyInstances(Exception):
    """The instances would outgrow the memory."""


class Instances:
    """The ground instances of some clauses that have been needed so far."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.encoder, self.solver = sat.Encoder(), sat.Solver()
        self.origins: dict[sat.Clause, Lifted] = {}
        self.open: list[Clause] = []  # Those with variables.
        for clause in clauses:
            if any(variables(clause.literals)):
                self.open.append(clause)
            else:
                self.add(clause, {})
        self.needs_objects = any(map(only_positive_variables, self.open))

    def add(self, clause: Clause, values: Bindings) -> None:
        """Give the solver the ground instance of a clause under these values, if it is new."""
        spend(3 * len(clause.literals))
        if len(self.origins) >= MAX_INSTANCES:
            raise TooManyInstances
        instance = frozenset(self.number(literal, values) for literal in clause.literals)
        if instance not in self.origins:
            self.origins[instance] = clause, values
            self.solver.require(list(instance))

    def number(self, literal: Literal, values: Bindings) -> int:
        """Return the SAT literal, a signed integer, for a literal under these bindings."""
        return (-1 if literal[0] else 1) * self.encoder.number(instantiate(literal[1], values))

    def model(
        self,
        objects: Sequence[Term],
        allowed: Callable[[Term], bool] = lambda value: True,
        false: Iterable[Atom] = (),
    ) -> list[Atom] | None:
        """Find the true atoms of a world that fits the instances, or return None if none does.

        A variable of a negative literal takes any `allowed` value; others range over `objects`.
        The atoms in `false` are assumed to be false.
        """
        assumed = [-self.encoder.number(atom) for atom in false]
        while True:
            model = self.solver.model(assumed, like=range(-1, -len(self.encoder.symbols), -1))
            if model is None:
                return None
            spend(len(model) // 4)
            world = World(cast(Atom, self.encoder.symbols[n]) for n in model if n > 0)
            count = len(self.origins)
            for clause in self.open:
                for values in world.violations(clause, objects):
                    if all(map(allowed, values.values())):
                        self.add(clause, values)
            if len(self.origins) == count:
                return list(world.true)

    def core(self, group_of: Callable[[Clause], object]) -> list[sat.Clause]:
        """Select unsatisfiable instances, from a minimal set of the clauses' groups."""
        groups = defaultdict(list)
        for instance, (clause, _) in self.origins.items():
            groups[group_of(clause)].append(instance)
        switched = {self.encoder.new_switch(): group for group in groups.values()}
        return [each for switch in sat.minimal_core(switched, ()) for each in switched[switch]]

    def refutation(self, core: Iterable[sat.Clause]) -> Clause | None:
        """Derive the empty clause from ground instances, and repeat each step with variables.

        This is the lifting lemma at work. Return None if the ground proof is too long.
        """
        lifted: dict[sat.Clause, Lifted] = {}
        for instance, parents in (refute(core) or {}).items():
            if not parents:
                lifted[instance] = self.origins[instance]
                continue
            pivot = next(n for n in parents[1] if -n in parents[0])
            one, values, mine = self.factored(*lifted[parents[1]], pivot)
            other, more, theirs = self.factored(*lifted[parents[0]], -pivot)
            primes = primes_for(other, one)
            values = {name: values[name] for name in variables(one.literals)}
            values |= {str(primes.get(x, x)): more[x] for x in variables(other.literals)}
            lifted[instance] = cast(Clause, resolve(one, mine, other, theirs)), values
        return lifted[frozenset()][0] if lifted else None

    def factored(
        self, clause: Clause, values: Bindings, pivot: int
    ) -> tuple[Clause, Bindings, Literal]:
        """Factor a clause until only one of its literals has the pivot as its instance."""
        while True:
            first, *others = (x for x in clause.literals if self.number(x, values) == pivot)
            if not others:
                return clause, values, first
            clause = cast(Clause, factor(clause, first, others[0]))


def only_positive_variables(clause: Clause) -> list[str]:
    """List the variables of a clause that are in no negative literal."""
    bound = set(variables(tuple(atom for sign, atom in clause.literals if sign)))
    return [name for name in dict.fromkeys(variables(clause.literals)) if name not in bound]


class World:
    """The atoms that are true, indexed by relation and by each argument."""

    def __init__(self, true: Iterable[Atom]) -> None:
        self.true = dict.fromkeys(true)
        self.index: dict[object, list[Atom]] = {}
        for atom in self.true:
            spend()
            for place, value in enumerate(atom):
                self.index.setdefault((atom[0], place, value), []).append(atom)

    def violations(self, clause: Clause, objects: Sequence[Term]) -> Iterator[Bindings]:
        """Yield the values of a clause's variables that make it false."""
        premises = [atom for sign, atom in clause.literals if sign]
        conclusions = [atom for sign, atom in clause.literals if not sign]
        free = only_positive_variables(clause)
        for bindings in self.join(premises):
            for choice in product(objects, repeat=len(free)):
                spend(2)
                values = bindings | dict(zip(free, choice, strict=True))
                if not any(instantiate(atom, values) in self.true for atom in conclusions):
                    yield values

    def join(self, atoms: list[Atom]) -> Iterator[Bindings]:
        """Yield the bindings that make all the atoms true. The most constrained atom goes first."""
        stack = [(atoms, Bindings())]
        while stack:
            atoms, bindings = stack.pop()
            if not atoms:
                yield bindings
                continue
            choices = [self.candidates(atom, bindings) for atom in atoms]
            place = choices.index(min(choices, key=len))
            rest = atoms[:place] + atoms[place + 1 :]
            spend(len(atoms) + len(choices[place]))
            matches = (match(atoms[place], fact, bindings) for fact in reversed(choices[place]))
            stack += [(rest, more) for more in matches if more is not None]

    def candidates(self, atom: Atom, bindings: Bindings) -> list[Atom]:
        """List the true atoms that might match this one, from the narrowest index that applies."""
        known = (
            (atom[0], place, bindings.get(part, part))
            for place, part in enumerate(atom)
            if isinstance(part, str) and (part in bindings or not is_variable(part))
        )
        return min((self.index.get(key, []) for key in known), key=len)
