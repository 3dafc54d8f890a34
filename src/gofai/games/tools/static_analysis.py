"""Find facts that can never be true, and variables used once. It is too slow for every load."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from gofai.deadline import checkpoint
from gofai.errors import excerpt
from gofai.games.dependencies import LINKS, premises
from gofai.games.description import Description
from gofai.games.languages.epilog.lint import HINTS
from gofai.games.languages.epilog.modes import steps
from gofai.logic.rules import Literal, positives, variables_in
from gofai.logic.slips import Finding
from gofai.logic.spelling import Spelling
from gofai.logic.strata import Heads
from gofai.logic.terms import Atom, Term, instantiate, nests_deeper, renamed, signature, unify

MAX_PATTERNS, MAX_DEPTH = 3000, 8
MAX_NAMED = 4


class Possibilities:
    """An overestimate of the atoms that can ever hold. An atom outside it never does."""

    def __init__(self, description: Description) -> None:
        self.rules = [*description.rules, *LINKS]
        self.heads = Heads(self.rules)
        self.computed = description.epilog.computed if description.epilog else {}
        self.possible: dict[Atom, bool] = {}
        self.waiting: dict[Atom, list[tuple[Atom, set[Atom]]]] = defaultdict(list)

    def __contains__(self, atom: Atom) -> bool:
        """Tell whether some instance of an atom might be derived, ignoring negated premises."""
        goals = [renamed(atom, "? ")]
        for goal in goals:  # It grows meanwhile.
            if goal in self.possible:
                continue
            self.possible[goal] = False
            is_too_much = len(self.possible) > MAX_PATTERNS or nests_deeper(goal, MAX_DEPTH)
            if is_too_much or goal[0] in self.computed:
                self.admit(goal)
                continue
            for rule in (self.rules[n] for n in self.heads.concluding(goal)):
                bindings = unify(goal, rule.head) or {}
                needs = [renamed(instantiate(p, bindings), "? ") for p in positives(rule.body)]
                if not (unmet := {need for need in needs if not self.possible.get(need)}):
                    self.admit(goal)
                    break
                goals += needs
                for need in unmet:
                    self.waiting[need].append((goal, unmet))
        return self.possible[goals[0]]

    def admit(self, goal: Atom) -> None:
        """Mark an atom as possible, and then each conclusion that waited only for it."""
        found = [goal]
        for goal in found:
            checkpoint()
            self.possible[goal] = True
            for conclusion, unmet in self.waiting.pop(goal, ()):
                unmet.discard(goal)
                found += [conclusion] * (not unmet)


def never_true(description: Description, possible: Possibilities) -> Iterator[Finding]:
    """Find the facts that a premise asks for but no rule can make true, once for each name."""
    impossible: dict[Term, dict[Term, int | None]] = defaultdict(dict)
    for rule in description.rules:
        for atom in premises(rule):
            if signature(atom) == ("true", 1) and atom not in possible:
                name = atom[1] if isinstance(atom[1], str) else atom[1][0]
                impossible[name].setdefault(atom[1], rule.line)
    for facts in impossible.values():
        (fact, line), *others = facts.items()
        more = f", nor can {len(others)} more like it" if others else ""
        yield Finding(
            "never true", f"{excerpt(description.spell(fact))} can never be true{more}", line
        )


def sentences_of(description: Description) -> Iterator[tuple[int | None, list[Literal]]]:
    """Yield the line of each rule as the author wrote it, and its parts, the head first."""
    if not description.epilog:
        for (line, head), branches in groupby(description.rules, lambda r: (r.line, r.head)):
            yield line, [head, *dict.fromkeys(x for rule in branches for x in rule.body)]
        return
    program = description.epilog.program
    for name, clauses in *program.views.items(), *program.operations.items():
        for head, body, sentence in () if name in HINTS else clauses:
            goals = [goal for _, step in steps(body) for _, goal in steps(step)]
            yield sentence.line, [("", part) for part in (head, *goals)]


def lone_variables(description: Description) -> Iterator[Finding]:
    """Make one warning for all the variables that are used once and look misspelt.

    KIF has no `_`, so most such variables only mean "anything". One is reported if it is spelt like
    another variable of its rule, or if two premises each have one.
    """
    lone: list[tuple[int | None, str]] = []
    for line, literals in sentences_of(description):
        uses = Counter(variables_in(*literals))
        once = [name for name, count in uses.items() if count == 1 and not name.startswith("?_")]
        movers = {x[1] for x in literals if isinstance(x, tuple) and signature(x) == ("does", 2)}
        unexplained = [name for name in once if name not in {*movers, *variables_in(literals[0])}]
        using = [x for x in literals if set(unexplained).intersection(variables_in(x))]
        alike = [n for n in once if Spelling(o[1:] for o in uses if o != n).meant(n[1:])]
        lone += [
            (line, description.spell(name)) for name in alike or unexplained * (len(using) > 1)
        ]
    if lone:
        named = ", ".join(f"{name[:40]} on line {line}" for line, name in lone[:MAX_NAMED])
        more = f" and {len(lone) - MAX_NAMED} more" if len(lone) > MAX_NAMED else ""
        cause = f"a variable that is used only once may be a typo: {named}{more}"
        yield Finding("lone variable", cause, lone[0][0])
