"""Split long rules into short ones, so that they have fewer ground instances.

A rule has an instance for each combination of its variables. The frame rule of a board game,

    next(cell(X,Y,P)) :- true(cell(X,Y,P)), does(R,move(U,V)), apart(X,Y,U,V)

has one for each cell, piece and move. But only two premises speak of the move, and they can be
summed up first, with no regard to the piece. This is variable elimination:

    part(X,Y) :- does(R,move(U,V)), apart(X,Y,U,V)
    next(cell(X,Y,P)) :- true(cell(X,Y,P)), part(X,Y)

Rules that differ in just one premise, as the branches of an `or` do, share a part for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gofai.games.dependencies import INPUTS, dependents, premises
from gofai.logic.rules import Compare, Literal, Rule, positives, variables_in
from gofai.logic.terms import Atom, signature

# No symbol of a game holds a space, so these names are free.
PART, DOMAIN = "part ", "domain "
MAX_PREMISES, MIN_INVARIANT = 60, 3


def split_rules(rules: Sequence[Rule]) -> list[Rule]:
    """Split long rules. They mean the same if every `DOMAIN` atom that might hold is true."""
    splitter = Splitter(rules)
    short = [splitter.split(rule) for rule in splitter.merge([*splitter.share(rules)])]
    return [*splitter.merge(short), *splitter.parts]


class Splitter:
    """A splitter of rules, with the helper relations (`parts`) that it has defined."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.changing = dependents(rules, *INPUTS)
        self.heads: dict[object, Atom] = {}
        self.parts: list[Rule] = []

    def define(self, kind: str, shared: Iterable[str], *cases: Rule) -> Atom:
        """Define an atom that holds if the body of some case does. Equal parts are defined once."""
        arguments = sorted(shared)
        key = kind, *arguments, frozenset(frozenset(case.body) for case in cases)
        if key not in self.heads:
            head = self.heads[key] = f"{kind}{len(self.heads)}", *arguments
            self.parts += [Rule(head, case.body, case.line) for case in cases]
            if any(self.changes(*case.body) for case in cases):
                self.changing.add(signature(head))
        return self.heads[key]

    def changes(self, *body: Literal) -> bool:
        """Tell whether any of the literals depends on the state or the move."""
        return not self.changing.isdisjoint(map(signature, premises(Rule((), body))))

    def split(self, rule: Rule) -> Rule:
        """Move groups of premises into helper relations, and return the shortened rule."""
        while inside := smallest_part(rule):
            rule = self.take_out(inside, rule)
        return rule

    def take_out(self, inside: Sequence[Literal], rule: Rule) -> Rule:
        """Move some of a rule's premises into a helper relation, and return the shorter rule."""
        outside = [literal for literal in rule.body if literal not in inside]
        domains = []
        for source in list(sources(inside, outside)):
            case = Rule((), (source,), rule.line)
            domains.append(self.define(DOMAIN, names(source) & names(*inside), case))
            # Tested outside, these leave a part that more rules can share.
            settled = [x for x in inside if self.changes(x) and names(x) <= names(source)]
            if rest := [x for x in inside if x not in settled]:
                inside, outside = rest, outside + settled
        shared = sorted(names(*inside, *domains) & names(rule.head, *outside))
        case = Rule((PART, *shared), (*inside, *domains), rule.line)
        if domains and (invariant := self.invariant(case)):
            case = self.take_out(invariant, case)
        return Rule(rule.head, (*outside, self.define(PART, shared, case)), rule.line)

    def invariant(self, rule: Rule) -> list[Literal]:
        """Find premises worth hoisting, as they lack a variable that the rule only tests.

        Left in the rule, they would be ground again for each value of that variable.
        """
        real = [x for x in rule.body if not is_domain(x)]
        tested = sorted(names(*real) - names(*positives(real)))
        choices = [[x for x in real if name not in names(x)] for name in tested]
        best = max(choices, key=len, default=[])
        return best if sum(map(self.changes, best)) >= MIN_INVARIANT else []

    def share(self, rules: Sequence[Rule]) -> Iterator[Rule]:
        """Factor out the common body of long rules that differ only in `distinct` tests."""

        def core(rule: Rule) -> Rule:
            """Return the rule without the `distinct` tests that use only its head's variables."""
            own = names(rule.head)
            tests = [x for x in rule.body if isinstance(x, Compare) and not x.equal]
            body = tuple(x for x in rule.body if x not in tests or names(x) - own)
            return Rule(rule.head, body, rule.line)

        counts, done = Counter(map(core, rules)), {}
        for rule in rules:
            rest = core(rule)
            if counts[rest] > 1 and rest != rule and smallest_part(rest):
                if rest not in done:
                    done[rest] = self.define(PART, names(rule.head), self.split(rest))
                tests = [literal for literal in rule.body if literal not in rest.body]
                rule = Rule(rule.head, (done[rest], *tests), rule.line)
            yield rule

    def merge(self, rules: Sequence[Rule]) -> list[Rule]:
        """Merge rules that differ in one premise, if that saves ground instances."""
        groups: dict[tuple[Atom, frozenset[Literal], frozenset[str]], dict[int, Atom]]
        groups = defaultdict(dict)
        for number, rule in enumerate(rules):
            for atom in positives(rule.body) if len(rule.body) <= MAX_PREMISES else ():
                rest = frozenset(rule.body) - {atom}
                if (around := names(rule.head, *rest)) - names(atom):
                    groups[rule.head, rest, frozenset(around & names(atom))][number] = atom
        kept = dict(enumerate(rules))
        untouched = set(kept)
        for (head, _, shared), group in sorted(groups.items(), key=lambda item: -len(item[1])):
            if len(numbers := sorted(untouched & group.keys())) > 1:
                cases = [Rule((), (group[number],), kept.pop(number).line) for number in numbers]
                part, first = self.define(PART, shared, *cases), numbers[0]
                body = [part if x == group[first] else x for x in rules[first].body]
                kept[first] = Rule(head, tuple(body), rules[first].line)
                untouched.difference_update(numbers)
        return [kept[number] for number in sorted(kept)]


def smallest_part(rule: Rule) -> list[Literal]:
    """Choose premises to split off: the group with fewest variables that eliminates one, if any."""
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


def sources(inside: Sequence[Literal], outside: Sequence[Literal]) -> Iterator[Atom]:
    """Yield premises from `outside` that bind the variables which `inside` leaves unbound."""
    wanted = names(*inside)
    unbound = wanted - names(*positives(inside))
    while unbound:
        source = max(
            positives(outside), key=lambda x: (len(names(x) & unbound), len(names(x) & wanted))
        )
        yield source
        unbound -= names(source)


def is_domain(literal: Literal) -> bool:
    """Tell whether a literal is one that was added to bound a variable's possible values."""
    return isinstance(literal, tuple) and str(literal[0]).startswith(DOMAIN)


def names(*literals: Literal) -> set[str]:
    """Return the set of the variables in some literals."""
    return set(variables_in(*literals))
