"""Backward chaining, as the textbook has it (Russell and Norvig, figure 9.6).

It searches depth first, as Prolog does, so it cannot finish a goal that leads back to itself.
`engine.tabling` gives the same answers, can finish such goals, and is tested against this.
"""

from collections.abc import Iterator, Sequence

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.logic.rules import Compare, Literal, Not, Rule, substitute
from gofai.logic.sentences import Query, Sentences, detected_format, read_program, read_query
from gofai.logic.terms import Atom, Bindings, instantiate, match, renamed, unify


def backward_chain(rules: Sentences, facts: Sentences, query: Query) -> list[Bindings]:
    """Find the different answers to a query.

    >>> backward_chain("Man(?x) => Mortal(?x)", [("Man", "Socrates")], "Mortal(?who)")
    [{'?who': 'Socrates'}]
    """
    told, program = read_program(rules, facts)
    asked = read_query(query, detected_format(rules))
    try:
        answers = prove_all([*map(Rule, told), *program], asked.literals)
        return asked.as_asked(list({frozenset(each.items()): each for each in answers}.values()))
    except RecursionError:
        cause = "the goals lead back to themselves, or go too deep for a depth-first search"
        raise InputError(f"{cause}: use forward_chain or a KnowledgeBase") from None


def prove(rules: Sequence[Rule], goal: Atom) -> Iterator[Atom]:
    """Yield the instances of a goal that follow by one rule or another (FOL-BC-OR)."""
    checkpoint()
    goal = renamed(goal, "? ")  # Standardize apart: no rule has a variable with a space.
    for rule in rules:
        if (unifier := unify(rule.head, goal)) is not None:
            for bindings in prove_all(rules, [substitute(x, unifier) for x in rule.body]):
                yield instantiate(instantiate(goal, unifier), bindings)


def prove_all(rules: Sequence[Rule], goals: Sequence[Literal]) -> Iterator[Bindings]:
    """Yield the bindings under which the first goal follows, and then the rest (FOL-BC-AND)."""
    match sorted(goals, key=lambda goal: not isinstance(goal, tuple)):  # Tests wait for values.
        case []:
            yield {}
        case [Not(atom), *rest] if not any(prove(rules, atom)):
            yield from prove_all(rules, rest)
        case [Compare(left, right, equal), *rest] if (left == right) == equal:
            yield from prove_all(rules, rest)
        case [tuple() as first, *rest]:
            for fact in prove(rules, first):
                bindings = match(first, fact) or {}
                for more in prove_all(rules, [substitute(goal, bindings) for goal in rest]):
                    yield bindings | more
