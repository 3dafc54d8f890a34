"""Finding out whether first-order sentences have a model, by three searches that take turns.

resolution     works back from the query, which is its set of support
instances      tries the ground instances, with ever larger terms
finite worlds  tries ever more objects, with a table for each function

With no functions there are finitely many instances, so the second search always decides.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, product, takewhile
from typing import NamedTuple, cast

from gofai.deadline import Deadline
from gofai.logic import first_order
from gofai.logic.engine.instances import Instances, TooManyInstances
from gofai.logic.engine.sat import Encoder
from gofai.logic.first_order import Clause, Literal, NewNames, consequences, is_too_large
from gofai.logic.formulas import Formula, Sentence, free_variables, has_quantifier
from gofai.logic.limits import spend
from gofai.logic.printing import show
from gofai.logic.terms import Atom, Signature, Term, is_ground, signature, subterms, symbols

VALUE = "= "  # The relation "= F" holds of the arguments of the function F and its value.
MAX_TERM_SIZE = 100
RETRY_EFFORT = 20_000
MAX_ANSWERS = 20  # With functions, there may be infinitely many.


class Structure(NamedTuple):
    """A finite world: its objects, the atoms that are true, and the value of each function."""

    objects: list[Term]
    true: list[Atom]
    values: dict[Atom, Term]


class Prover:
    """Searches for a refutation or a model of some sentences, of which the last is the goal."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.names = NewNames(sentences)
        self.sources = {c: n for n, each in enumerate(sentences) for c in self.clauses_of(each)}
        self.goals = [c for c, n in self.sources.items() if n == len(sentences) - 1]
        self.axioms = [c for c, n in self.sources.items() if n < len(sentences) - 1]
        terms = [term for c in self.sources for _, atom in c.literals for term in subterms(atom)]
        self.functions = list(dict.fromkeys(signature(t) for t in terms if isinstance(t, tuple)))
        self.ground = list(dict.fromkeys(filter(is_ground, terms)))
        self.constants: list[Term] = [term for term in self.ground if isinstance(term, str)]
        self.unnamed: list[Term] = []
        self.world: Structure | None = None
        self.refuted: Clause | Instances | None = None  # The empty clause, or what leads to it.
        self.is_finite = not self.functions

    def clauses_of(self, sentence: Sentence) -> Iterator[Clause]:
        """Yield the textbook's clauses. Where they would be too many, give some parts names."""
        encoder = Encoder()
        while isinstance(sentence, Formula) and sentence.connective == "forall":
            sentence = sentence.parts[0]
        if has_quantifier(sentence):
            sentence = first_order.without_quantifiers(sentence, self.names)
        encoding = encoder.encode(sentence)
        atoms: dict[int, Atom] = {}
        for x, n in encoder.numbers.items():
            if isinstance(x, Formula):
                x = self.names.new("Part", show(x)), *free_variables(x)
            atoms[n] = x
        for clause in encoding:
            yield Clause(tuple(("~" * (n < 0), atoms[abs(n)]) for n in sorted(clause, key=abs)))

    @property
    def is_decided(self) -> bool:
        """Tell whether a model or a refutation has been found."""
        return self.world is not None or self.refuted is not None

    def attempt(self, effort: float) -> None:
        """Try each method of proof or model search with this much effort, until one decides."""
        if self.is_finite:
            with suppress(TooManyInstances):
                self.try_finite_instances()
            self.is_finite = False
        for search in self.try_resolution, self.try_finite_worlds, self.try_instances:
            if not self.is_decided:
                with Deadline(effort=effort), suppress(TooManyInstances):
                    search()

    def objects(self, constants: list[Term], extra: int = 0) -> list[Term]:
        """List a model's objects: the constants, and `extra` unnamed ones.

        A world has at least one object, so with no constants one is added.
        """
        extra += not constants
        self.unnamed += [self.names.new("Thing") for _ in range(extra - len(self.unnamed))]
        return constants + self.unnamed[:extra]

    def try_finite_instances(self) -> None:
        """Decide the clauses by giving their instances over the constants to a SAT solver."""
        instances, objects = Instances(self.sources), self.objects(self.constants)
        if (true := instances.model(objects)) is None:
            self.refuted = instances
        else:
            self.world = Structure(objects, true, {})

    def try_resolution(self) -> None:
        """Search for a refutation by resolution, with the goal clauses as the set of support."""
        self.refuted = empty_clause(self.goals, self.axioms)

    def try_instances(self) -> None:
        """Search for unsatisfiable ground instances of the clauses, over ever larger terms."""
        instances = Instances(self.sources)
        given = dict.fromkeys(self.objects(self.constants) + self.ground)

        def size(term: Term) -> int:
            """Count a term's symbols, taking a term that the clauses already have as one."""
            spend()
            return 1 if term in given else 1 + sum(map(size, term[1:]))

        def at_most(bound: int) -> Callable[[Term], bool]:
            """Make a test of whether a term's size is within the bound."""
            return lambda term: size(term) <= bound

        terms = list(given)
        for bound in range(1, MAX_TERM_SIZE):
            if instances.model(terms, at_most(bound)) is None:
                self.refuted = instances
                return
            if instances.needs_objects:
                built = ((f, *xs) for f, n in self.functions for xs in product(terms, repeat=n))
                terms = list(given | dict.fromkeys(filter(at_most(bound + 1), built)))

    def try_finite_worlds(self) -> None:
        """Search for a finite model of growing size, and keep it as `world`.

        Each named constant gets an object of its own, which without equality loses nothing. Skolem
        constants are tabled like functions, so that the worlds can be small.
        """
        skolems = [name for name in self.constants if name in self.names.meanings]
        named = [name for name in self.constants if name not in skolems]
        functions = [*self.functions, *((name, 0) for name in skolems)]
        flat = [flattened(clause, skolems) for clause in self.sources]
        for objects in (self.objects(named, extra) for extra in count()):
            totals = [has_value(function, objects) for function in functions]
            if (true := Instances(totals + flat).model(objects)) is not None:
                rows = {atom: None for atom in true if str(atom[0]).startswith(VALUE)}
                values = {(row[0][len(VALUE) :], *row[1:-1]): row[-1] for row in rows}
                self.world = Structure(objects, [x for x in true if x not in rows], values)
                return

    @cached_property
    def refutation(self) -> tuple[Clause | None, set[int]]:
        """The empty clause, unless its proof is too long, and the numbers of the sentences used."""
        empty = self.refuted
        if isinstance(instances := self.refuted, Instances):
            core, empty = instances.core(self.sources.__getitem__), None
            needed = dict.fromkeys(instances.origins[each][0] for each in core)
            with Deadline(effort=RETRY_EFFORT):  # A proof from the query reads better.
                goals, axioms = ([c for c in cs if c in needed] for cs in (self.goals, self.axioms))
                empty = empty_clause(goals, axioms)
            if not empty:
                return instances.refutation(core), {self.sources[clause] for clause in needed}
        empty = cast(Clause, empty)
        used = (clause for clause in ancestors(empty) if not clause.parents)
        return empty, {self.sources[clause] for clause in used}

    def instances_of(self, relation: str, effort: float) -> tuple[list[Atom], bool]:
        """Find the atoms of the answer literal's relation that follow, and whether they are all.

        An atom with a Skolem name is not an answer.
        """
        found: list[Atom] = []

        def is_answer(atom: Atom) -> bool:
            return atom[0] == relation and self.names.meanings.keys().isdisjoint(symbols(atom))

        if self.is_finite and set(self.constants).difference(self.names.meanings):
            with suppress(TooManyInstances):
                instances = Instances(self.sources)
                possible = list(filter(is_answer, instances.model(self.constants) or ()))
                while possible:
                    atom = possible.pop()
                    if (world := instances.model(self.constants, false=[atom])) is None:
                        found.append(atom)
                    else:
                        possible = list(filter(set(world).__contains__, possible))
                return sorted(found, key=show), True
            return found, False
        with Deadline(effort=effort):
            for clause in consequences(self.goals, self.axioms):
                if len(found) == MAX_ANSWERS or is_too_large(clause):
                    break
                if len(clause.literals) == 1 and is_answer(clause.literals[0][1]):
                    found.append(clause.literals[0][1])
            else:
                return found, True
        return found, False


def empty_clause(support: Iterable[Clause], axioms: Iterable[Clause]) -> Clause | None:
    """Resolve from the set of support. Return the empty clause, or None if it is not derived."""
    small = takewhile(lambda clause: not is_too_large(clause), consequences(support, axioms))
    return next((clause for clause in small if not clause.literals), None)


def flattened(clause: Clause, constants: Sequence[Term]) -> Clause:
    """Replace each `F(t)` and each of these constants with a variable that equals its value."""
    names: dict[Atom, str] = {}

    def flat(atom: Atom) -> Atom:
        """Replace each function term and listed constant among the arguments with a variable."""
        terms = ((term,) if term in constants else term for term in atom[1:])
        return atom[0], *(t if isinstance(t, str) else name_of(flat(t)) for t in terms)

    def name_of(term: Atom) -> str:
        """Return the variable that stands for a function term, making one if it is new."""
        return names.setdefault(term, f"? {len(names)}")  # No variable of a user has a space.

    literals: list[Literal] = [(sign, flat(atom)) for sign, atom in clause.literals]
    literals += [("~", (f"{VALUE}{term[0]}", *term[1:], name)) for term, name in names.items()]
    return Clause(tuple(literals))


def has_value(function: Signature, objects: Sequence[Term]) -> Clause:
    """Make the clause that says that a function's value is always one of these objects."""
    name, arguments = f"{VALUE}{function[0]}", [f"?{n}" for n in range(function[1])]
    return Clause(tuple(("", (name, *arguments, value)) for value in objects))


def ancestors(clause: Clause) -> list[Clause]:
    """List a clause and all that it was derived from, each after its parents."""
    done: dict[Clause, None] = {}
    stack = [clause]
    while stack:
        if waiting := [parent for parent in stack[-1].parents if parent not in done]:
            stack += reversed(waiting)
        else:
            done[stack.pop()] = None
    return list(done)
