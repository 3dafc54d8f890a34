"""What the rules alone say of a puzzle's goal: how high it can be, and which facts it wants."""

from collections import Counter, defaultdict, deque
from itertools import count

from gofai.games.description import Description
from gofai.games.terms import BEST, counted_goal
from gofai.logic.rules import Compare, Not, Rule
from gofai.logic.terms import (
    Atom,
    Signature,
    Term,
    instantiate,
    is_ground,
    renamed,
    signature,
    unify,
)

MAX_UNFOLDINGS = 1_000


def highest_goal(description: Description) -> int:
    """Find the highest goal that a rule names, or 100 if some rule works one out."""
    values = [rule.head[2] for rule in description.rules if signature(rule.head) == ("goal", 2)]
    return max((counted_goal([v]) if is_ground(v) else BEST for v in values), default=0)


def wanted_facts(description: Description, goal: int) -> dict[Term, int]:
    """Find the facts that the rules for a goal ask for (1) or ask against (-1).

    >>> rules = '''(role r) (<= (goal r 100) (home 1) (not (home 2)))
    ...            (<= (home ?n) (true (at ?n)))'''
    >>> wanted_facts(Description.parse(rules), 100)
    {('at', '1'): 1, ('at', '2'): -1}
    """
    rules: dict[Signature, list[Rule]] = defaultdict(list)
    for rule in description.rules:
        if rule.body:
            rules[signature(rule.head)].append(rule)
    waiting: deque[tuple[Atom, int]] = deque([(("goal", "?role", str(goal)), 1)])
    signs: Counter[Term] = Counter()
    unfoldings = count()
    while waiting:
        atom, sign = waiting.popleft()
        if signature(atom) == ("true", 1) and is_ground(atom):
            signs[atom[1]] += sign
        for rule in rules[signature(atom)]:
            if (number := next(unfoldings)) > MAX_UNFOLDINGS:
                break
            bindings = unify(rule.head, renamed(atom, f"?{number}."))
            for literal in rule.body if bindings is not None else ():
                if isinstance(literal, Not):
                    waiting.append((instantiate(literal.atom, bindings or {}), -sign))
                elif not isinstance(literal, Compare):
                    waiting.append((instantiate(literal, bindings or {}), sign))
    return {fact: 1 if sign > 0 else -1 for fact, sign in signs.items() if sign}
