"""Forward chaining, as the textbook has it (Russell and Norvig, figure 9.3).

A `KnowledgeBase` concludes the same facts, much faster, and is tested against this.
"""

from collections.abc import Collection, Iterable

from gofai.deadline import checkpoint
from gofai.logic.limits import TermBudget
from gofai.logic.rules import Compare, Literal, Not, positives, substitute
from gofai.logic.sentences import Sentences, read_program
from gofai.logic.strata import stratify
from gofai.logic.terms import Atom, Bindings, instantiate, match


def forward_chain(rules: Sentences, facts: Sentences = ()) -> set[Atom]:
    """Find every fact that follows: fire all the rules until nothing is new.

    >>> sorted(forward_chain("Man(?x) => Mortal(?x)", [("Man", "Socrates")]))
    [('Man', 'Socrates'), ('Mortal', 'Socrates')]
    """
    told, program = read_program(rules, facts)
    known, budget = set(told), TermBudget()
    for stratum in stratify(program):  # Whatever a rule negates is settled before its turn.
        count = None
        while count != len(known):
            count = len(known)
            for rule in stratum.rules:
                new = {instantiate(rule.head, each) for each in solutions(rule.body, known)} - known
                budget.check(new, rule)  # A rule may build terms without end.
                known |= new
    return known


def solutions(body: Collection[Literal], facts: Collection[Atom]) -> list[Bindings]:
    """Find all the bindings under which each literal of a body holds."""
    found: list[Bindings] = [{}]
    for atom in positives(body):
        found = [more for bindings in found for more in matches(atom, facts, bindings)]
    return [each for each in found if all(holds(substitute(x, each), facts) for x in body)]


def matches(atom: Atom, facts: Iterable[Atom], bindings: Bindings) -> list[Bindings]:
    """Extend the bindings in each way that makes the atom one of the facts."""
    checkpoint()
    return [more for fact in facts if (more := match(atom, fact, bindings)) is not None]


def holds(literal: Literal, facts: Collection[Atom]) -> bool:
    """Tell whether a literal with no variables is true. What is not among the facts is false."""
    match literal:
        case Not(atom):
            return atom not in facts
        case Compare(left, right, equal):
            return (left == right) == equal
    return literal in facts
