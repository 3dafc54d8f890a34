"""Sort a file's sentences by kind, and find the views that depend on what their callers bind.

Epilog asks subgoals from left to right, so `free(X) :- ~taken(X)` is a test if the caller knows X,
and otherwise says that nothing is taken. Such a view is *open*. Any other is *closed*: it has the
same answers however it is asked, like a relation of GDL.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt
from gofai.games.dependencies import reachable
from gofai.games.languages.epilog.builtins import BUILT_IN, FUNCTIONS
from gofai.games.languages.epilog.syntax import Sentence, spell, split
from gofai.logic.terms import Term, is_variable, variables

MEANINGLESS = "and", "or", "not", "transition"  # As a whole sentence.


class Clause(NamedTuple):
    """A view's rule or fact, an operation's rule, or a definition."""

    head: Term
    body: Term
    sentence: Sentence


class Program:
    """An Epilog file's clauses by kind and name. A *view* is a relation that rules define."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.views: dict[str, list[Clause]] = {}
        self.operations: dict[str, list[Clause]] = {}
        self.definitions: dict[str, list[Clause]] = {}
        for sentence in sentences:
            self.enter(sentence)
        self.defined = {*self.views, *self.operations, *self.definitions}
        """The names that are looked up in the file. Any other is looked up in the state."""
        self.callers: dict[str, set[str]] = defaultdict(set)
        for name, clauses in self.views.items():
            for goal in (goal for clause in clauses for goal in subgoals(clause.body)):
                self.callers[split(goal)[0]].add(name)
        self.open: set[str] = set()
        waiting = list(self.views)
        while waiting:
            checkpoint()
            name = waiting.pop()
            if name not in self.open and not all(map(self.is_closed, self.views[name])):
                self.open.add(name)
                waiting += self.callers[name]

    def enter(self, sentence: Sentence) -> None:
        """File a sentence as a clause of a view, of an operation or of a definition."""
        match sentence.term:
            case "rule", head, *goals:
                kind, body = self.views, goals[0] if len(goals) == 1 else ("and", *goals)
            case "handler", head, body:
                kind = self.operations
            case "definition", head, body:
                kind = self.definitions
            case head:
                kind, body = self.views, "true"
                if split(head)[0] in MEANINGLESS or is_variable(head):
                    return
        name, arguments = split(head)
        if is_variable(name) or name in MEANINGLESS:
            cause = f"{excerpt(spell(head))} cannot be the head of a rule"
            raise InputError(cause, line=sentence.line)
        if name == "goal" and kind is self.views and arguments and is_variable(arguments[0]):
            body = "and", ("role", arguments[0]), body  # It is only ever asked of a role.
        kind.setdefault(name, []).append(Clause(head, body, sentence))

    def is_closed(self, clause: Clause) -> bool:
        """Tell whether a clause binds all its head's variables with no help from the caller."""
        passed = set(variables(clause.head))
        bound = self.bound_after(clause.body, set(), passed)
        return bound is not None and passed <= bound

    def bound_after(self, goal: Term, bound: set[str], passed: set[str]) -> set[str] | None:
        """Return the variables bound after a subgoal, or None if it needs one from the caller."""
        name, parts = split(goal)
        mentioned = set(variables(goal))
        if name == "and":
            for part in parts:
                if (after := self.bound_after(part, bound, passed)) is None:
                    return None
                bound = after
            return bound
        if name == "or" and parts:
            ends = [self.bound_after(part, bound, passed) for part in parts]
            return None if None in ends else set.intersection(*(end or set() for end in ends))
        if name == "same":
            return bound | mentioned if any(set(variables(p)) <= bound for p in parts) else None
        if name in FUNCTIONS or name in ("evaluate", "countofall"):
            read, given = set(variables(tuple(parts[:-1]))), set(variables(tuple(parts[-1:])))
        elif name in BUILT_IN:
            read, given = mentioned, set()
        else:
            read, given = mentioned if name in self.open else set(), mentioned
        return None if (read - bound) & passed else bound | given

    def dependents(self, name: str) -> set[str]:
        """Find the views that call this one, directly or not."""
        return reachable(self.callers, self.callers[name])


def subgoals(goal: Term) -> Iterator[Term]:
    """Yield the subgoals of a body, at any depth, without the connectives."""
    name, parts = split(goal)
    if name in ("and", "or", "not"):
        for part in parts:
            yield from subgoals(part)
    elif name in ("countofall", "exists") and len(parts) > 1:
        yield from subgoals(parts[1])
    elif name == "evaluate":
        for count in counts_in(goal):
            yield from subgoals(count)
    else:
        yield goal


def counts_in(expression: Term) -> Iterator[Term]:
    """Yield the outermost `countofall` terms in an expression."""
    name, parts = split(expression)
    if name == "countofall":
        yield expression
    else:
        for part in parts:
            yield from counts_in(part)


def steps(effect: Term) -> Iterator[tuple[str, Term]]:
    """Yield each `condition`, `deletion` and `effect` on the right of an operation's rule."""
    match effect:
        case "and", *parts:
            for part in parts:
                yield from steps(part)
        case "transition", condition, then:
            yield "condition", condition
            yield from steps(then)
        case "not", fact:
            yield "deletion", fact
        case _:
            yield "effect", effect
