"""Long rules cut into short ones, so that they have fewer ground instances.

A rule has an instance for each combination of its variables. The frame rule of a board game,

    next(cell(X,Y,P)) :- true(cell(X,Y,P)), does(R,move(U,V)), apart(X,Y,U,V)

has one for each cell, piece and move. But only two premises speak of the move, and they can be
summed up first, with no regard to the piece. This is variable elimination:

    part(X,Y) :- does(R,move(U,V)), apart(X,Y,U,V)
    next(cell(X,Y,P)) :- true(cell(X,Y,P)), part(X,Y)
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from gofai.logic.rules import Literal, Rule, positives, variables_in
from gofai.logic.terms import Atom

# No symbol of a game holds a space, so these names are free.
PART, DOMAIN = "part ", "domain "
MAX_PREMISES = 60


def split_rules(rules: Iterable[Rule]) -> Iterator[Rule]:
    """Yield rules with the same meaning, if every `DOMAIN` atom that might hold is taken to."""
    numbers = count()
    for rule in rules:
        while inside := smallest_part(rule):
            outside = [literal for literal in rule.body if literal not in inside]
            shared = names(*inside) & names(rule.head, *outside)
            part = (f"{PART}{next(numbers)}", *sorted(shared))
            domains = list(domain_rules(inside, outside, numbers))
            yield from domains
            yield Rule(part, (*inside, *(domain.head for domain in domains)))
            rule = Rule(rule.head, (*outside, part))
        yield rule


def smallest_part(rule: Rule) -> list[Literal]:
    """Premises with a variable that the rest of the rule lacks, and fewer variables than it has."""
    if len(rule.body) > MAX_PREMISES:
        return []
    scopes = [names(literal) for literal in rule.body]
    everything = best = names(*rule.body)
    for name in sorted(everything - names(rule.head)):
        neighbours = set().union(*(scope for scope in scopes if name in scope))
        if len(neighbours) < len(best):
            best = neighbours
    if best == everything:
        return []
    return [literal for literal, scope in zip(rule.body, scopes, strict=True) if scope <= best]


def domain_rules(
    inside: Sequence[Literal], outside: Sequence[Literal], numbers: Iterator[int]
) -> Iterator[Rule]:
    """A variable that a part only tests must get its possible values from a premise outside."""
    wanted = names(*inside)
    unbound = wanted - names(*positives(inside))
    while unbound:
        source: Atom = max(positives(outside), key=lambda atom: len(names(atom) & unbound))
        yield Rule((f"{DOMAIN}{next(numbers)}", *sorted(names(source) & wanted)), (source,))
        unbound -= names(source)


def names(*literals: Literal) -> set[str]:
    return set(variables_in(*literals))
