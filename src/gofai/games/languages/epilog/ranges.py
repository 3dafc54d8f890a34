"""Replace Epilog's built-ins by complete tables, for a circuit or for KIF.

A table is made only if a finite set is known to hold every value that can reach its inputs. Each
variable is traced separately back through the rules, and negations are assumed to hold, so the sets
may be too large but never too small. The set of a counter would grow for ever, but two facts bound
it. No move is made from a fact that alone ends the game. And if every move advances a clock that
ends the game, the number of steps is bounded.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count, product
from math import prod
from typing import TypeAlias

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt
from gofai.games.dependencies import LINKS
from gofai.games.languages.epilog.bodies import names
from gofai.games.languages.epilog.builtins import Calculation, Count
from gofai.games.languages.epilog.translation import DO, FRAME, Translation
from gofai.games.plans import Ask, Plan, runnable
from gofai.games.terms import sort_key
from gofai.logic.rules import Compare, Literal, Not, Rule, positives, substitute
from gofai.logic.strata import Heads
from gofai.logic.terms import Atom, Bindings, Term, instantiate, match, nests_deeper, renamed, unify

Range: TypeAlias = frozenset[Term] | None  # None if no bound is known.
Place: TypeAlias = tuple[Atom, Term]  # A variable of an atom.

# Beyond any of these, a set counts as unbounded.
MAX_VALUES, MAX_DEPTH = 1000, 20  # Of one variable.
MAX_LENGTH = 300  # Steps of the game in which it may grow.
MAX_ROWS = 100_000  # Of one table.
MAX_PLACES, MAX_WORK = 20_000, 3_000_000  # Variables followed, and rows tried, in all.
ANY = "any value "  # Stands for an unknown value. The space keeps it apart from real names.


def plain_rules(game: Translation) -> tuple[Rule, ...]:
    """Return the game in GDL alone. Raise InputError at a built-in with unbounded inputs."""
    if not game.computed:
        return game.rules
    ranges = Ranges(game)
    ranges.settle()
    return *game.rules, *dict.fromkeys(ranges.tables())


class Certainties:
    """What follows from some facts whatever else is true, using only rules without negation."""

    def __init__(self, game: Translation) -> None:
        def calculate(each: Calculation, inputs: Sequence[Term], ask: Ask) -> Term | None:
            """Evaluate a built-in, or return None if any of its inputs is unknown."""
            return None if ANY in repr(inputs) else each(inputs)

        sure = {
            n: partial(calculate, c) for n, c in game.computed.items() if isinstance(c, Calculation)
        }
        rules = [rule for rule in game.rules if len(positives(rule.body)) == len(rule.body)]
        self.plan, self.moves = Plan(rules, computed=sure), game.moves
        self.ends = cache(self._ends)

    def _ends(self, *facts: Term) -> bool:
        """Tell whether the state that has just these facts is terminal."""
        return bool(self.plan.scope(frozenset(facts), ()).ask(("terminal",)))

    def added(self, facts: frozenset[Term], move: Term) -> frozenset[Term]:
        """Find the facts that a move is sure to add, whatever its arguments are."""
        some = instantiate(move, {name: ANY + name for name in names(move)})
        answers = self.plan.scope(facts, (("does", ANY, some),)).ask(("next", "?f"))
        return frozenset(fact for (fact,) in answers if ANY not in repr(fact))

    def longest_game(self) -> int | None:
        """Bound the game's length by the facts that every move adds, or return None."""
        facts = frozenset(f for (f,) in self.plan.scope(frozenset(), ()).ask(("init", "?f")))
        seen: set[frozenset[Term]] = set()
        while self.moves and facts not in seen and len(seen) <= MAX_LENGTH:
            if self._ends(*facts):
                return len(seen)
            seen.add(facts)
            facts = frozenset.intersection(*(self.added(facts, move) for move in self.moves))
        return None


class Ranges:
    """The possible values of each variable that feeds a built-in, as a least fixed point."""

    def __init__(self, game: Translation) -> None:
        self.game, self.certain = game, Certainties(game)
        self.rules = [*(rule for rule in game.rules if rule != FRAME), *LINKS]
        self.heads, self.cases = Heads(self.rules), cache(self._cases)
        self.result = cache(lambda name, inputs: game.computed[name](inputs, lambda _: ()))
        self.values: dict[Place, Range] = {}
        self.readers: dict[Place, dict[Place, None]] = defaultdict(dict)
        self.stale: dict[Place, None] = {}
        self.reader: Place | None = None
        self.work = 0

    def settle(self) -> None:
        """Grow the sets of values to their fixed point. Each round is one step of the game."""
        for rule, atom in self.uses():
            self.ranges(rule.body, names(atom))  # This finds the first places.
        longest = self.certain.longest_game()
        for step in count():
            coming: dict[Place, Range] = {}
            while self.stale:
                checkpoint()
                place = self.reader = self.stale.popitem()[0]
                if place[0][0] == "true":
                    coming[place] = self.gather(place)
                else:
                    self.update(place, self.gather(place))
            if not coming or (longest is not None and step > longest):
                return
            for place, values in coming.items():
                is_bounded = step <= MAX_LENGTH or values == self.values[place]
                self.update(place, values if is_bounded else None)

    def update(self, place: Place, values: Range) -> None:
        """Add to the possible values of an atom's variable, and mark its readers as stale."""
        if (old := self.values[place]) is not None and (values is None or not values <= old):
            self.values[place] = None if values is None else old | values
            self.stale |= self.readers[place]

    def look(self, atom: Atom, name: str) -> Range:
        """Return the values so far of an atom's variable, and record what depends on them."""
        place = renamed(atom, "? "), f"? {names(atom).index(name)}"
        if place not in self.values:
            if len(self.values) >= MAX_PLACES or nests_deeper(atom, MAX_DEPTH):
                return None
            self.values[place], self.stale[place] = frozenset(), None
        if self.reader:
            self.readers[place][self.reader] = None
        return self.values[place]

    def _cases(self, place: Place) -> list[tuple[Term, list[Literal]]]:
        """List what a variable matches, and the body, in each rule that can conclude its atom."""
        cases = []
        for rule in (self.rules[n] for n in self.heads.concluding(place[0])):
            bindings = unify(place[0], rule.head) or {}
            body = [substitute(literal, bindings) for literal in rule.body]
            cases.append((instantiate(place[1], bindings), body))
        return cases

    def gather(self, place: Place) -> Range:
        """Collect a variable's values from all the rules that can conclude its atom."""
        cases = [(term, self.ranges(body, names(term))) for term, body in self.cases(place)]
        found: set[Term] = set()
        for term, ranges in cases:
            if (rows := self.combinations(names(term), ranges)) is None:
                return None
            found.update(instantiate(term, row) for row in rows)
        is_bounded = len(found) <= MAX_VALUES and not nests_deeper(tuple(found), MAX_DEPTH)
        return frozenset(found) if is_bounded else None

    def ranges(self, body: Sequence[Literal], wanted: Sequence[str]) -> dict[str, Range]:
        """Find the values of some variables of a body, and of those that built-ins tie them to."""
        atoms = positives(runnable(body, self.game.computed))
        computed = [atom for atom in atoms if atom[0] in self.game.computed]
        stored = [atom for atom in atoms if atom not in computed]
        tied = set(wanted)
        for atom in computed * len(computed):
            if tied.intersection(names(atom)):
                tied.update(names(atom))
        ranges = {name: self.stored_range(name, stored) for name in tied}
        for literal in body:
            if isinstance(literal, Compare):
                for name, other in (literal.left, literal.right), (literal.right, literal.left):
                    if isinstance(name, str) and (values := ranges.get(name)):
                        ranges[name] = values - {other}
        if any(str(atom[0]).endswith(DO) for atom in stored):
            for name in tied.intersection(names(tuple(atom[:-1] for atom in computed))):
                self.drop_endings(name, stored, ranges)
        for atom in computed:
            if tied.intersection(names(atom)):
                self.narrow(atom, ranges)
        return ranges

    def stored_range(self, name: str, stored: Sequence[Atom]) -> Range:
        """Intersect the values that these atoms allow a variable. None means no bound."""
        found = [self.look(atom, name) for atom in stored if name in names(atom)]
        bounds = [values for values in found if values is not None]
        return frozenset.intersection(*bounds) if bounds else None

    def drop_endings(self, name: str, stored: Sequence[Atom], ranges: dict[str, Range]) -> None:
        """Remove from a variable's range the values with which the game would have ended."""
        for atom in stored:
            if atom[0] == "true" and name in names(atom):
                own = {other: self.stored_range(other, stored) for other in names(atom)}
                rows = self.combinations(names(atom), own | {name: ranges[name]})
                if rows is not None:
                    going = (r for r in rows if not self.certain.ends(instantiate(atom[1], r)))
                    ranges[name] = frozenset(row[name] for row in going)

    def narrow(self, atom: Atom, ranges: dict[str, Range]) -> None:
        """Shrink the ranges of a built-in's variables to the values with which it can succeed."""
        counted, facts = self.game.computed[str(atom[0])], None
        if not isinstance(counted, Count):
            pattern, facts = atom, self.facts(atom, ranges)
        elif (items := self.items(counted, len(atom) - 2)) is not None:
            pattern, facts = atom[-1:], [(str(n + 1),) for n in range(len(items))]
        if facts is not None:
            rows = [row for fact in facts if (row := match(pattern, fact)) is not None]
            for name in names(pattern):
                values, known = frozenset(row[name] for row in rows), ranges[name]
                ranges[name] = values if known is None else values & known

    def facts(self, atom: Atom, ranges: dict[str, Range]) -> list[Atom] | None:
        """Evaluate a built-in on all its possible inputs. Return None if they are too many."""
        if (rows := self.combinations(names(atom[:-1]), ranges)) is None:
            return None
        calls = (instantiate(atom[1:-1], row) for row in rows)
        results = ((inputs, self.result(atom[0], inputs)) for inputs in calls)
        return [(atom[0], *inputs, result) for inputs, result in results if result is not None]

    def items(self, counted: Count, keys: int) -> list[Atom] | None:
        """List the items that a `countofall` might count, or return None if they are too many."""
        atom = counted.items, *(f"?_key{n}" for n in range(keys)), *counted.unknowns
        ranges = {name: self.look(atom, name) for name in counted.unknowns}
        rows = self.combinations(counted.unknowns, ranges)
        if rows is None or len(rows) > MAX_VALUES:
            return None
        return [instantiate(counted.unknowns, row) for row in rows]

    def uses(self) -> Iterator[tuple[Rule, Atom]]:
        """Yield each use of a built-in, with its rule."""
        for rule in self.game.rules:
            yield from ((rule, a) for a in positives(rule.body) if a[0] in self.game.computed)

    def tables(self) -> Iterator[Rule]:
        """Yield the facts and rules that replace the built-ins."""
        for rule, atom in self.uses():
            built_in = self.game.computed[str(atom[0])]
            if isinstance(built_in, Count):
                rows = self.items(built_in, len(atom) - 2)
                rules = rows is not None and list(running_count(atom, built_in, rows))
            else:
                rows = self.facts(atom, self.ranges(rule.body, names(atom)))
                fitting = (row for row in rows or () if match(atom, row) is not None)
                rules = [Rule(row) for row in sorted(fitting, key=sort_key)]
            if rows is None:
                what = "countofall" if isinstance(built_in, Count) else self.game.show(atom)
                cause = f"no small bound is known for the values that reach {excerpt(what)}"
                raise InputError(cause, line=built_in.line)
            yield from rules or ()

    def combinations(
        self, wanted: Sequence[str], ranges: dict[str, Range]
    ) -> list[Bindings] | None:
        """List each way to give the variables values, or return None if there are too many."""
        bounds = [values for name in wanted if (values := ranges[name]) is not None]
        if not (size := prod(map(len, bounds))):
            return []
        if len(bounds) < len(wanted) or size > min(MAX_ROWS, MAX_WORK - self.work):
            return None
        checkpoint()
        self.work += size
        return [dict(zip(wanted, row, strict=True)) for row in product(*bounds)]


def running_count(size: Atom, counted: Count, items: list[Atom]) -> Iterator[Rule]:
    """Yield GDL rules that count the items, by going through the candidates one by one."""
    run, place, more = (f"{size[0]}:{part}" for part in ("run", "place", "more"))
    keys = [f"?_key{n}" for n in range(len(size) - 2)]
    item = counted.items, *keys, *counted.unknowns
    step = (run, *keys, "?_i", "?_n"), (place, "?_i", "?_j", *counted.unknowns)
    yield Rule((run, *keys, "0", "0"), (item,))
    yield Rule((run, *keys, "?_j", "?_n"), (*step, Not(item)))
    yield Rule((run, *keys, "?_j", "?_m"), (*step, item, (more, "?_n", "?_m")))
    yield Rule((size[0], *keys, "?_n"), ((run, *keys, str(len(items)), "?_n"),))
    for number, candidate in enumerate(sorted(items, key=lambda each: sort_key(("", *each)))):
        yield Rule((place, str(number), str(number + 1), *candidate))
        yield Rule((more, str(number), str(number + 1)))
