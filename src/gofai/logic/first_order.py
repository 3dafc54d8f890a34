"""First-order clauses and resolution as the textbook has them (Russell and Norvig, section 9.5).

`unify` does the occurs check. A variable that two clauses share gets a prime in the second.
`entails` proves with the same steps, and adds the searches of `engine.prover`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import combinations, count, product
from typing import Any, TypeAlias

from gofai.errors import InputError, excerpt
from gofai.logic import terms
from gofai.logic.formulas import Formula, Sentence, atoms_in, closure, free_variables, negation
from gofai.logic.limits import spend
from gofai.logic.printing import show
from gofai.logic.propositional import distribute, negation_normal_form
from gofai.logic.reading import Knowledge, conjunction, read_knowledge, read_question
from gofai.logic.terms import Atom, Bindings, Term, instantiate, match, unify, variables

Literal: TypeAlias = tuple[str, Atom]  # The sign is "~" or "". So a literal is a term too.

MAX_ATOMS = 100_000
MAX_SIZE = 300  # Symbols in a clause. Larger ones would nest too deeply for Python.


@dataclass(frozen=True, eq=False)
class Clause:
    """A disjunction of literals. A resolvent has two parents, and a factor has one."""

    literals: tuple[Literal, ...]
    parents: tuple["Clause", ...] = ()
    unifier: Bindings = field(default_factory=dict)
    unified: Atom = ()  # The atom that the unifier made of two.

    def __str__(self) -> str:
        return " | ".join(sign + show(atom) for sign, atom in self.literals) or "False"


class NewNames:
    """Makes names that some sentences do not use, and records what each stands for."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.taken = set(terms.symbols(tuple(atoms_in(*sentences))))
        self.meanings: dict[str, str] = {}

    def new(self, stem: str, meaning: str = "") -> str:
        """Make an unused name from the stem and a number, and record what it stands for."""
        name = next(name for n in count(1) if (name := f"{stem}{n}") not in self.taken)
        self.taken.add(name)
        self.meanings[name] = meaning
        return name


def skolemize(knowledge: Knowledge) -> Sentence:
    """Remove the quantifiers. The result is satisfiable exactly when the sentence is.

    >>> show(skolemize("forall ?x: exists ?y: Loves(?x, ?y)"))
    'Loves(?x, Sk1(?x))'
    """
    sentence = conjunction(read_knowledge(knowledge)[0])
    return without_quantifiers(sentence, NewNames([sentence]))


def to_clauses(knowledge: Knowledge) -> list[Clause]:
    """Convert sentences to clauses, in which each variable means "for all".

    >>> print(*to_clauses("Man(?x) => (exists ?y: Mother(?y, ?x) & Woman(?y))"), sep="\\n")
    ~Man(?x) | Mother(Sk1(?x), ?x)
    ~Man(?x) | Woman(Sk1(?x))
    """
    return clauses_of(skolemize(knowledge))


def clauses_of(skolemized: Sentence) -> list[Clause]:
    return [Clause(tuple(map(signed, row))) for row in distribute(skolemized)]


def signed(literal: Sentence) -> Literal:
    """Convert an atom or its negation to a pair: "" or "~", and the atom."""
    return "~" * isinstance(literal, Formula), next(atoms_in(literal))


def expanded_size(sentence: Sentence) -> int:
    """Count the atoms that a sentence will have when each `<=>` has become two `=>`."""
    if not isinstance(sentence, Formula):
        return 1
    return (2 if sentence.connective == "<=>" else 1) * sum(map(expanded_size, sentence.parts))


def without_quantifiers(sentence: Sentence, names: NewNames) -> Sentence:
    """Move negations inwards, standardize the variables, Skolemize, and drop each `forall`."""
    used: set[str] = set()

    def walk(part: Sentence, scope: Bindings) -> Sentence:
        """Drop a part's quantifiers. `scope` maps bound variables to new names or Skolem terms."""
        match part:
            case Formula("forall", (body,), variable):
                choices = (f"{variable}{n}" if n > 1 else variable for n in count(1))
                used.add(fresh := next(name for name in choices if name not in used))
                return walk(body, scope | {variable: fresh})
            case Formula("exists", (body,), variable):
                outer = tuple(scope[name] for name in free_variables(part))
                arguments = dict.fromkeys(variables(outer))  # All that the choice can depend on.
                name = names.new("Sk", f"the {variable} of {show(part)}")
                skolem: Term = (name, *arguments) if arguments else name
                return walk(body, scope | {variable: skolem})
            case Formula():
                return part.map(lambda each: walk(each, scope))
        return instantiate(part, scope)

    if expanded_size(sentence) > MAX_ATOMS:
        cause = f"{excerpt(show(sentence))} has more than {MAX_ATOMS:,} atoms once <=> is expanded"
        raise InputError(f"{cause}: split it into several sentences")
    return walk(negation_normal_form(closure("forall", sentence)), {})


def fol_resolution(knowledge: Knowledge, query: Knowledge, limit: int = 500) -> bool | None:
    """Tell whether the knowledge and the negated query lead to the empty clause.

    The search may have no end, so it returns None after `limit` clauses.

    >>> fol_resolution(["forall ?x: Man(?x) => Mortal(?x)", "Man(Socrates)"], "Mortal(Socrates)")
    True
    """
    lines, format = read_knowledge(knowledge)
    known = conjunction(lines)
    asked = read_question(query, format, atoms_in(known))
    denial = negation(closure("exists", asked))
    names = NewNames([known, asked])
    clauses = [c for each in (known, denial) for c in clauses_of(without_quantifiers(each, names))]
    for number, clause in enumerate(consequences(clauses)):
        if not clause.literals:
            return True
        if number >= limit or is_too_large(clause):
            return None
    return False


def consequences(support: Iterable[Clause], axioms: Iterable[Clause] = ()) -> Iterator[Clause]:
    """Yield the clauses that follow from the set of support, the smallest first.

    Each is resolved with all before it, and with the axioms. Two axioms are never resolved.
    """
    kept = list(axioms)
    for axiom in kept:
        kept += factors(axiom)
    waiting: list[tuple[int, int, Clause]] = []
    seen: set[object] = set()
    new = support
    while True:
        for clause in new:
            spend(weight := terms.size(clause.literals))
            form = terms.renamed(clause.literals, "?")
            if form not in seen and not is_tautology(clause):
                seen.add(form)
                heappush(waiting, (weight, len(seen), clause))
        if not waiting:
            return
        clause, new = heappop(waiting)[-1], []
        if not any(subsumes(other, clause) for other in kept):
            yield clause
            kept.append(clause)
            new = [*factors(clause), *(r for other in kept for r in resolvents(clause, other))]


def resolvents(one: Clause, other: Clause) -> Iterator[Clause]:
    spend()
    for mine, theirs in product(one.literals, other.literals):
        is_opposite = mine[0] != theirs[0] and mine[1][0] == theirs[1][0]
        if is_opposite and (resolvent := resolve(one, mine, other, theirs)):
            yield resolvent


def factors(clause: Clause) -> Iterator[Clause]:
    return filter(None, (factor(clause, *pair) for pair in combinations(clause.literals, 2)))


def resolve(one: Clause, mine: Literal, other: Clause, theirs: Literal) -> Clause | None:
    """Resolve two clauses on two literals of opposite sign. Return None if they do not unify."""
    spend(5)
    primes = primes_for(other, one)
    if (unifier := unify(instantiate(theirs[1], primes), mine[1])) is None:
        return None
    rest: list[Any] = [literal for literal in one.literals if literal != mine]
    rest += [instantiate(literal, primes) for literal in other.literals if literal != theirs]
    return Clause(applied(unifier, rest), (one, other), unifier, instantiate(mine[1], unifier))


def factor(clause: Clause, one: Literal, other: Literal) -> Clause | None:
    """Merge two literals of a clause. Return None if they do not unify."""
    spend()
    if (unifier := unify(other, one)) is None:
        return None
    merged = instantiate(one[1], unifier)
    return Clause(applied(unifier, clause.literals), (clause,), unifier, merged)


def primes_for(clause: Clause, other: Clause) -> Bindings:
    """Make the renaming of the variables that a clause shares with another."""
    return terms.renaming_apart(variables(clause.literals), variables(other.literals))


def applied(unifier: Bindings, literals: Iterable[Literal]) -> tuple[Literal, ...]:
    """Apply a unifier to literals, and drop the duplicates."""
    return tuple(dict.fromkeys((sign, instantiate(atom, unifier)) for sign, atom in literals))


def is_tautology(clause: Clause) -> bool:
    return any(("", atom) in clause.literals for sign, atom in clause.literals if sign)


def is_too_large(clause: Clause) -> bool:
    return terms.size(clause.literals) > MAX_SIZE


def subsumes(general: Clause, special: Clause) -> bool:
    """Tell whether an instance of `general` is a subset of `special`, making it redundant."""

    def fits(literals: Sequence[Literal], bindings: Bindings) -> bool:
        """Tell whether the bindings extend so that each of these literals is in `special`."""
        if not literals:
            return True
        spend()
        (sign, atom), *rest = literals
        alike = (other for s, other in special.literals if s == sign and other[0] == atom[0])
        matches = (match(atom, other, bindings) for other in alike)
        return any(more is not None and fits(rest, more) for more in matches)

    return len(general.literals) <= len(special.literals) and fits(general.literals, {})
