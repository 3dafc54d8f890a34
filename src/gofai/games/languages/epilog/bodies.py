"""Translate the bodies of Epilog's rules to GDL's literals.

A body is followed from left to right, so it is known which variables have values at each subgoal.
Whatever GDL cannot say in one literal gets a helper relation, named like `score:count3`: a negation
with variables of its own, a count, or a call of an open view (see `modes`). If the helper's rules
need values from the caller, they get them from a relation `score:count3:asked`, as in the magic
sets transformation.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, count
from typing import NamedTuple, NoReturn

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt, warn
from gofai.games.languages.epilog import builtins
from gofai.games.languages.epilog.builtins import CONTROL, FUNCTIONS, TESTS, Calculation, Count
from gofai.games.languages.epilog.modes import Clause, Program, counts_in
from gofai.games.languages.epilog.syntax import spell, split
from gofai.games.languages.kif import KEYWORDS, MAX_BRANCHES, MAX_LITERALS
from gofai.games.plans import runnable
from gofai.logic.rules import Compare, Literal, Not, Rule, positives, substitute, variables_in
from gofai.logic.terms import Atom, Bindings, Term, instantiate, is_variable, unify, variables

ASKED = ":asked"
SHARED = ("role", 1), ("init", 1), ("terminal", 0)  # These mean the same in GDL.
MAX_OPEN_CALLS = 40  # How deeply calls of open views may nest.


class Branch(NamedTuple):
    """One alternative of a body so far: its literals, and the bindings from `same` and the head."""

    body: tuple[Literal, ...] = ()
    bindings: Bindings = {}  # noqa: RUF012

    def then(self, *literals: Literal) -> "Branch":
        """Return this branch with more literals at the end of its body."""
        return Branch((*self.body, *literals), self.bindings)

    def bound(self, term: Term) -> tuple[str, ...]:
        """List those variables of a term that have values."""
        known = set(variables_in(*positives(self.body)))
        return tuple(name for name in names(term) if name in known)

    def free(self, term: Term) -> tuple[str, ...]:
        """List those variables of a term that have no value yet."""
        return tuple(name for name in names(term) if name not in self.bound(name))


class Bodies:
    """A writer of the GDL rules for the views that are called, and for their helper relations."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.rules: dict[Rule, str] = {}  # Each with the text that explanations show for it.
        self.computed: dict[str, Calculation | Count] = {}
        self.meanings: dict[Term, tuple[Sequence[Term], Term]] = {}
        """For each helper relation, its parameters and the subgoal that it stands for."""
        self.wanted: list[str] = []
        self.clause: Clause | None = None
        self._numbers, self._literals = count(1), 0
        self._open_calls: dict[tuple[Term, tuple[str, ...]], str] = {}

    @property
    def line(self) -> int | None:
        """The source line of the clause being translated, if there is one."""
        return self.clause.sentence.line if self.clause else None

    @contextmanager
    def reading(self, clause: Clause) -> Iterator[None]:
        """Attribute the rules and errors of the block to a clause."""
        outer, self.clause = self.clause, clause
        yield
        self.clause = outer

    def refuse(self, cause: str) -> NoReturn:
        """Raise an `InputError` at the line of the clause being translated."""
        raise InputError(cause, line=self.line)

    def write_views(self) -> None:
        """Write the rules of the closed views called so far, and of those that they call."""
        written = set()
        for name in self.wanted:  # It grows meanwhile.
            for clause in () if name in written else self.program.views.get(name, ()):
                with self.reading(clause):
                    for branch in self.solve(clause.body, Branch()):
                        self.add(view_atom(clause.head), branch)
            written.add(name)

    def add(self, head: Atom, branch: Branch, words: str = "") -> None:
        """Write a rule, dropping its magic-set premise (`asked`) if it is safe without it."""
        head, body = instantiate(head, branch.bindings), branch.body
        if free := branch.free(head):
            self.refuse(f"nothing in this rule gives the variable {spell(free[0])} a value")
        plain = [literal for literal in body if not is_asked(literal)]
        can_run = len(runnable(plain, self.computed)) == len(plain)
        if can_run and not Branch(tuple(plain)).free(head):
            body = tuple(plain)
        self._literals += 1 + len(body)
        if self._literals > MAX_LITERALS:
            self.refuse(f"the rules hold more literals than the limit of {MAX_LITERALS:,}")
        source = spell(self.clause.sentence.term) if self.clause else words
        self.rules.setdefault(Rule(head, tuple(dict.fromkeys(body)), self.line), source)

    def solve(self, goal: Term, branch: Branch) -> list[Branch]:
        """Extend a branch by a subgoal. Return one branch for each alternative, in order."""
        checkpoint()
        goal = instantiate(goal, branch.bindings)
        name, parts = split(goal)
        match name, parts:
            case "true", []:
                return [branch]
            case "and", _:
                return self.all_of(parts, branch)
            case "or", _:
                return [end for part in parts for end in self.solve(part, branch)]
            case "not", [inner]:
                return self.negation(inner, branch)
            case "exists", [_, inner]:
                return [branch.then(self.own_relation("exists", inner, branch))]
            case "same", [left, right]:
                if (bindings := unify(left, right, branch.bindings)) is None:
                    return []
                return [Branch(tuple(substitute(x, bindings) for x in branch.body), bindings)]
            case "distinct", [left, right]:
                if any(map(is_variable, set(parts) & set(branch.free(goal)))):
                    return self.fails(goal, branch.free(goal))
                return self.negation(("same", left, right), branch)
            case "mutex", _:
                if free := branch.free(goal):
                    return self.fails(goal, free)
                return [branch.then(*(Compare(a, b, False) for a, b in combinations(parts, 2)))]
            case "countofall", [template, inner, total]:
                return [branch.then(self.counting(template, inner, total, branch))]
            case "evaluate", [expression, result]:
                return self.evaluation(expression, result, branch)
        return self.simple(goal, branch)

    def all_of(self, goals: Sequence[Term], branch: Branch) -> list[Branch]:
        """Extend a branch by a conjunction of subgoals. Return one branch for each alternative."""
        branches = [branch]
        for place, goal in enumerate(goals):
            if split(goal)[0] == "not" and branches:
                self.check_order(goal, goals[place + 1 :], branches[0])
            branches = [end for each in branches for end in self.solve(goal, each)]
            if len(branches) > MAX_BRANCHES:
                self.refuse(f"this rule has more branches than the limit of {MAX_BRANCHES:,}")
        return branches

    def check_order(self, negation: Term, later: Sequence[Term], branch: Branch) -> None:
        """Warn of a negation that comes before the subgoal that binds its variable."""
        giving = tuple(goal for goal in later if split(goal)[0] not in CONTROL)
        for name in branch.free(instantiate(negation, branch.bindings)):
            if name in variables(giving):
                cause = f"{spell(name)} has no value yet in {excerpt(spell(negation))}"
                warn(f"{cause}, which so means 'for no {spell(name)} at all'", line=self.line)

    def simple(self, goal: Term, branch: Branch) -> list[Branch]:
        """Extend a branch by an atom: a built-in, or else a view, or else a fact of the state."""
        name, parts = split(goal)
        self.require_supported(name)
        if name in TESTS:
            return self.calculation(goal, goal, "true", branch)
        if name in FUNCTIONS and parts:
            return self.calculation(goal, (name, *parts[:-1]), parts[-1], branch)
        if name in CONTROL or name in FUNCTIONS or is_variable(name):
            if goal != "false":
                warn(f"{excerpt(spell(goal))} never holds as a subgoal", line=self.line)
            return []
        if name not in self.program.defined:
            return [branch.then(("true", goal))]
        if name in self.program.open and name != "role":
            return [branch.then(self.open_call(goal, branch))]
        self.wanted.append(name)
        return [branch.then(view_atom(goal))]

    def require_supported(self, name: str) -> None:
        """Refuse a name that is one of Epilog's unsupported built-ins."""
        if use := builtins.REFUSED.get(name):
            cause = f"{excerpt(name)} is Epilog's built-in for {use}, which gofai does not support"
            self.refuse(f"{cause}. A relation of your own needs another name")

    def negation(self, inner: Term, branch: Branch) -> list[Branch]:
        """Extend a branch by a negation. With X unbound, `~p(X)` says that `p` holds of nothing."""
        name, parts = split(inner)
        if not branch.free(inner):
            if name == "same" and len(parts) == 2:
                return [branch.then(Compare(parts[0], parts[1], False))]
            if name in TESTS:
                return self.calculation(("not", inner), inner, "false", branch)
            if name not in {*CONTROL, *FUNCTIONS, *self.program.open} and not is_variable(name):
                return [branch.then(Not(positives(self.simple(inner, Branch())[0].body)[0]))]
        return [branch.then(Not(self.own_relation("not", inner, branch)))]

    def own_relation(
        self, kind: str, goal: Term, branch: Branch, wanted: Sequence[str] = ()
    ) -> Atom:
        """Define a helper relation for a subgoal, over its bound and its wanted variables."""
        keys = branch.bound((goal, *branch.bound(tuple(wanted))))
        atom = self.new_atom(kind, goal, *keys, *(name for name in wanted if name not in keys))
        for end in self.solve(goal, Branch((self.ask(str(atom[0]), keys, branch),))):
            self.add(atom, end)
        return atom

    def new_atom(self, kind: str, meaning: Term, *parameters: Term) -> Atom:
        """Name a new helper relation, and record the subgoal that it stands for."""
        owner = split(self.clause.head)[0] if self.clause else split(meaning)[0]
        name = f"{owner}:{kind}{next(self._numbers)}"
        self.meanings[name] = parameters, meaning
        return name, *parameters

    def ask(
        self, relation: str, keys: Sequence[str], branch: Branch, *, guard: bool = False
    ) -> Atom:
        """Define the magic-set atom, which holds for every value that the keys can have here.

        Premises that depend on this rule are left out if possible, since they could make a cycle
        through a negation. A `guard` of a recursive call keeps them, so that the recursion ends.
        """
        above = self.program.dependents(split(self.clause.head)[0]) if self.clause else set()
        apart = [
            literal
            for literal in branch.body
            if not isinstance(literal, tuple)
            or literal[0] in self.computed
            or is_asked(literal)
            or str(literal[0]).partition(":")[0] not in above
        ]
        shorter = Branch(tuple(runnable(apart, self.computed)))
        atom = (relation + ASKED, *keys)
        if guard:
            self.rules.setdefault(Rule(atom, branch.body, self.line), "")
        else:
            self.add(atom, Branch(branch.body) if shorter.free(atom) else shorter)
        return atom

    def open_call(self, goal: Term, branch: Branch) -> Atom:
        """Specialise an open view, whose answers depend on what is bound, for this call.

        Recursive calls of the same shape share the copy. Return the atom that calls it.
        """
        name, own = split(goal)[0], names(goal)
        apart: Bindings = {each: f"?__{n}" for n, each in enumerate(own)}
        pattern, keys = instantiate(goal, apart), branch.bound(goal)
        shape = pattern, tuple(str(apart[key]) for key in keys)
        if relation := self._open_calls.get(shape):
            self.ask(relation, keys, branch, guard=True)
            return relation, *own
        if len(self._open_calls) >= MAX_OPEN_CALLS:
            self.refuse(f"the calls of {excerpt(name)} nest deeper than {MAX_OPEN_CALLS}")
        head = self.new_atom("call", pattern, *apart.values())
        relation = self._open_calls[shape] = str(head[0])
        asked = instantiate(self.ask(relation, keys, branch), apart)
        for clause in self.program.views[name]:
            if (bindings := unify(pattern, clause.head)) is not None:
                with self.reading(clause):
                    start = Branch((instantiate(asked, bindings),), bindings)
                    for end in self.solve(clause.body, start):
                        self.add(head, end)
        del self._open_calls[shape]
        return relation, *own

    def counting(self, template: Term, goal: Term, total: Term, branch: Branch) -> Atom:
        """Define a relation for `countofall`. It gives 0 with no item; else the engine counts."""
        keys, unknowns = branch.bound((goal, template)), branch.free(template)
        item = self.own_relation("item", goal, branch, names(template))
        asked, some, size = ((f"{item[0]}{end}", *keys) for end in (ASKED, ":some", ":size"))
        self.computed[str(size[0])] = Count(str(item[0]), unknowns, self.line or 0)
        atom = self.new_atom("count", ("countofall", template, goal, "?_"), *keys, "?_")
        self.add(some, Branch((item,)))
        self.add(atom, Branch((some, (*size, "?_"))))
        self.add((*atom[:-1], "0"), Branch((asked, Not(some))))
        return *atom[:-1], total

    def evaluation(self, expression: Term, result: Term, branch: Branch) -> list[Branch]:
        """Extend a branch by `evaluate`. Any `countofall` in the expression is counted first."""
        goal, totals = ("evaluate", expression, result), {}
        for each in counts_in(expression):
            totals[each] = f"?_total{next(self._numbers)}"
        expression = replaced(expression, totals)
        self.require_functions(expression, set())
        counted = self.all_of([(*each, total) for each, total in totals.items()], branch)
        return [
            end
            for each in counted
            for end in self.calculation(goal, expression, result, each, evaluated=True)
        ]

    def require_functions(self, expression: Term, seen: set[str]) -> None:
        """Refuse an expression that uses an unsupported built-in, also through definitions."""
        name, parts = split(expression)
        if parts:
            self.require_supported(name)
            if name in CONTROL:
                self.refuse(f"{excerpt(name)} is not supported inside this expression")
        bodies = [] if name in seen else self.program.definitions.get(name, [])
        seen.add(name)
        for part in (*parts, *(clause.body for clause in bodies)):
            self.require_functions(part, seen)

    def calculation(
        self, goal: Term, expression: Term, result: Term, branch: Branch, *, evaluated: bool = False
    ) -> list[Branch]:
        """Extend a branch by a relation that Python computes."""
        if free := branch.free(expression):
            return self.fails(goal, free)
        inputs = names(expression)
        name = str(self.new_atom("is", goal, *inputs, result)[0])
        clauses = [clause for each in self.program.definitions.values() for clause in each]
        definitions = tuple((clause.head, clause.body) for clause in clauses) if evaluated else None
        self.computed[name] = Calculation(inputs, expression, definitions, self.line or 0)
        return [branch.then((name, *inputs, result))]

    def fails(self, goal: Term, free: Sequence[str]) -> list[Branch]:
        """Warn that a subgoal always fails for lack of a value, and return no branches."""
        cause = f"{spell(free[0])} has no value yet: subgoals are asked from left to right"
        warn(f"{excerpt(spell(goal))} always fails, since {cause}", line=self.line)
        return []


def view_atom(goal: Term) -> Atom:
    """Make a GDL atom of a view's subgoal. A name that is a keyword of GDL gets a suffix."""
    name, parts = split(goal)
    is_taken = name.lower() in KEYWORDS and (name, len(parts)) not in SHARED
    return f"{name}:own" if is_taken else name, *parts


def names(term: Term) -> tuple[str, ...]:
    """List the distinct variables of a term, in order."""
    return tuple(dict.fromkeys(variables(term)))


def is_asked(literal: Literal) -> bool:
    """Tell whether a literal is a magic-set atom, which lists the arguments of a call."""
    return isinstance(literal, tuple) and str(literal[0]).endswith(ASKED)


def replaced(term: Term, parts: dict[Term, str]) -> Term:
    """Copy a term, replacing each subterm that is a key of `parts` by its value."""
    if term in parts or isinstance(term, str):
        return parts.get(term, term)
    return tuple(replaced(part, parts) for part in term)
