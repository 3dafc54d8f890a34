"""Turn a ground program back into rules: a game without variables that plays like the original."""

from collections.abc import Iterator, Sequence
from itertools import count

from gofai.games.circuit.building.grounding import OPEN, GroundProgram
from gofai.games.dependencies import OUTPUTS
from gofai.games.terms import sort_key
from gofai.logic.rules import Literal, Not, Rule
from gofai.logic.terms import Atom, Term


def list_rules(program: GroundProgram, roles: Sequence[Term]) -> Iterator[Rule]:
    """Turn clingo's ground program back into GDL rules, keeping those that play depends on."""
    atoms = named_atoms(program)
    given = {number for relation in OPEN.values() for number in program.atoms[relation].values()}
    unnamed_facts = program.definitions.texts.keys() - atoms.keys()
    always = set(program.externals) - given | unnamed_facts

    def spelled(literal: int) -> Literal:
        """Convert clingo's signed atom number to an atom or its negation."""
        return atoms[literal] if literal > 0 else Not(atoms[-literal])

    yield from (Rule(("role", role)) for role in roles)
    queue = [
        number
        for relation in OUTPUTS
        for number in sorted(program.atoms[relation].values(), key=lambda n: sort_key(atoms[n]))
    ]
    seen = {*queue, *given}
    for number in queue:
        bodies: dict[frozenset[int], list[int]] = {}
        for body in program.definitions.of(number):
            open_ones = [literal for literal in body if literal not in always]
            if all(x in atoms if x > 0 else -x not in always for x in open_ones):
                bodies[frozenset(open_ones)] = [
                    x for x in dict.fromkeys(open_ones) if abs(x) in atoms
                ]
        for body in bodies.values():
            yield Rule(atoms[number], tuple(map(spelled, body)))
            queue += (new := [abs(literal) for literal in body if abs(literal) not in seen])
            seen.update(new)


def named_atoms(program: GroundProgram) -> dict[int, Atom]:
    """Map numbers to atoms, giving the builder's own relations names that KIF can hold."""
    renamed: dict[Term, Term] = {own[0]: given[0] for given, own in OPEN.items()}
    taken = {str(name).lower() for name, _ in program.atoms}
    for name, _ in program.atoms:
        if " " in str(name) and name not in renamed:
            choices = (str(name).replace(" ", "_") + "_" * n for n in count())
            renamed[name] = next(choice for choice in choices if choice.lower() not in taken)
            taken.add(str(renamed[name]).lower())
    return {
        number: (renamed.get(name, name), *arguments)
        for (name, _), numbers in program.atoms.items()
        for arguments, number in numbers.items()
    }
