"""Conversion of first-order sentences to clauses (Russell and Norvig, section 9.5.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import TypeAlias

from gofai.errors import InputError, excerpt
from gofai.logic.formulas import (
    FORALL,
    IFF,
    Formula,
    Sentence,
    atoms_in,
    free_variables,
    quantified,
)
from gofai.logic.notation import show
from gofai.logic.propositional.cnf import distribute, eliminate_implications, move_not_inwards
from gofai.logic.reading import Knowledge, conjunction, read_knowledge
from gofai.logic.terms import Atom, Bindings, Term, instantiate, symbols, variables

Literal: TypeAlias = tuple[str, Atom]  # The sign is "~" or "". So a literal is a term too.

MAX_ATOMS = 100_000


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
        self.taken = set(symbols(tuple(atoms_in(*sentences))))
        self.meanings: dict[str, str] = {}

    def new(self, stem: str, meaning: str = "") -> str:
        name = next(name for n in count(1) if (name := f"{stem}{n}") not in self.taken)
        self.taken.add(name)
        self.meanings[name] = meaning
        return name


def skolemize(knowledge: Knowledge) -> Sentence:
    """Remove the quantifiers. The result has a model just when the sentence has one.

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
    return "~" * isinstance(literal, Formula), next(atoms_in(literal))


def expanded_size(sentence: Sentence) -> int:
    """Count the atoms that a sentence will have when each `<=>` has become two `=>`."""
    if not isinstance(sentence, Formula):
        return 1
    return (2 if sentence.connective == IFF else 1) * sum(map(expanded_size, sentence.parts))


def without_quantifiers(sentence: Sentence, names: NewNames) -> Sentence:
    """Move negations inwards, standardize the variables, Skolemize, and drop each `forall`."""
    used: set[str] = set()

    def walk(part: Sentence, scope: Bindings) -> Sentence:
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
    closed = quantified(FORALL, free_variables(sentence), sentence)
    return walk(move_not_inwards(eliminate_implications(closed)), {})
