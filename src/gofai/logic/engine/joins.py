"""The join compiler: a rule's body becomes a Python generator of nested loops over indexes.

Each premise is one loop or one test. The premise `Path(?y, ?z)`, met when ?y already has a value,
asks an index of the Path facts for the values of ?z that go with that ?y:

>>> function = Function("store", "new")
>>> join = Join(function)
>>> join.loop(("?x", "?y"), "new")
>>> join.finish([("Path", "?y", "?z"), Not(("Closed", "?z"))], ("Path", "?x", "?z"))
>>> print(function)
def join(store, new):
    index_0 = store.index(VIEW_0)
    facts_1 = store.facts(('Closed', 1))
    for (x0, y1) in new:
        if next(TICKS): checkpoint()
        for (z2,) in index_0.get((y1,), ()):
            if not ('Closed', z2) in facts_1:
                yield ('Path', x0, z2)

Loops within loops can run for hours, so each inner one starts by polling the deadline.
A user's symbols enter the source only as string literals, so a rule can never run code.
"""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from gofai.deadline import checkpoint
from gofai.logic.limits import TICKS
from gofai.logic.rules import Compare, Literal, Not, variables_in
from gofai.logic.terms import Atom, Signature, Term, is_variable, signature, variables

Values: TypeAlias = tuple[Term, ...]
Compiled: TypeAlias = Callable[..., Iterator[Any]]  # A `Function`, ready to be called.

MAX_INDENT = 16  # Python refuses to nest more than 20 loops, except in a comprehension.


@dataclass(frozen=True, eq=False, slots=True)
class View:
    """A way to look up a relation: the values of `inputs` are given, and `outputs` are wanted."""

    relation: Signature
    pattern: Atom
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


@lru_cache(maxsize=2**16)
def view_of(pattern: Atom) -> View:
    """Make the `View` that finds a pattern's other variables from its `?in` ones, with a cache."""
    names = dict.fromkeys(variables(pattern))
    inputs = tuple(name for name in names if name.startswith("?in"))
    outputs = tuple(name for name in names if name not in inputs)
    return View(signature(pattern), pattern, inputs, outputs)


def access(atom: Atom, known: Container[str]) -> tuple[View, Values, tuple[str, ...]]:
    """Work out how to look an atom up: the view, the terms of the key, and the variables found.

    >>> view, key, wanted = access(("true", ("cell", "?x", "?y", "blank")), known={"?x"})
    >>> view.pattern, key, wanted
    (('true', ('cell', '?in0', '?out0', '?in1')), ('?x', 'blank'), ('?y',))
    """
    key: list[Term] = []
    wanted: dict[str, str] = {}

    def outline(term: Term) -> Term:
        """Replace a term's known parts with `?in` variables, and its unknowns with `?out` ones."""
        if all(name in known for name in variables(term)):
            key.append(term)
            return f"?in{len(key) - 1}"
        if isinstance(term, str):
            return wanted.setdefault(term, f"?out{len(wanted)}")
        return (term[0], *map(outline, term[1:]))

    return view_of((atom[0], *map(outline, atom[1:]))), tuple(key), tuple(wanted)


class Function:
    """The source of a generator function that is being written, and the objects that it uses."""

    def __init__(self, *parameters: str) -> None:
        self.header = f"def join({', '.join(parameters)}):"
        self.fetched: dict[str, str] = {}
        self.objects: dict[int, tuple[str, object]] = {}
        self.lines: list[str] = []

    def refer(self, hint: Term, value: object) -> str:
        """Make a global name for an object. Capitals keep it apart from the local names."""
        name = f"{identifier_from(hint).upper()}_{len(self.objects)}"
        return self.objects.setdefault(id(value), (name, value))[0]

    def fetch(self, kind: str, expression: str) -> str:
        """Make a local name for an expression, which is evaluated once, before any loop."""
        return self.fetched.setdefault(expression, f"{kind}_{len(self.fetched)}")

    def __str__(self) -> str:
        lines = [f"{name} = {expression}" for expression, name in self.fetched.items()]
        return "\n    ".join([self.header, *lines, *(self.lines or ["yield from ()"])])

    def compile(self) -> Compiled:
        """Execute the generated source, and return the `join` function that it defines."""
        namespace: dict[str, Any] = dict(self.objects.values())
        namespace |= {"TICKS": TICKS, "checkpoint": checkpoint}
        exec(compile(str(self), "<join>", "exec"), namespace)
        function: Compiled = namespace["join"]
        return function


class Clause(NamedTuple):
    """One line of a join: `for target in source`, `target = source`, `if source`, or a check."""

    kind: str
    target: str = ""
    source: str = ""

    def as_statement(self) -> str:
        """Write the clause as a line of Python: an assignment, a loop, a test or a time check."""
        if self.kind == "check":
            return "if next(TICKS): checkpoint()"
        return f"{self.target} = {self.source}" if self.kind == "=" else f"{self.as_inline()}:"

    def as_inline(self) -> str:
        """Write the clause as a part of a comprehension."""
        if self.kind == "check":
            return "if not (next(TICKS) and checkpoint())"
        if self.kind == "if":
            return f"if {self.source}"
        return f"for {self.target} in {self.source if self.kind == 'for' else f'[{self.source}]'}"


class Join:
    """Writes the loops of one rule into a function. Its facts come from the parameter `store`."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.known: dict[str, str] = {}  # The Python name of each variable that has a value.
        self._clauses: list[Clause] = []
        self._bound_at: dict[str, int] = {}
        self._parts = 0

    def loop(self, patterns: Values, source: str) -> None:
        """Emit a loop over the tuples of the source that match the patterns."""
        if any(clause.kind == "for" for clause in self._clauses):
            self._clauses.append(Clause("check"))
        self._match("for", patterns, source)

    def unpack(self, patterns: Values, source: str) -> None:
        """Emit a match of the source, a single tuple, against the patterns."""
        self._match("=", patterns, source)

    def finish(self, body: Sequence[Literal], result: Values) -> None:
        """Emit code that joins the literals in the order given, and yields each result."""
        uses = Counter(name for part in (*body, result) for name in set(variables_in(part)))
        for literal in body:
            if isinstance(literal, Compare):
                left, right = self.build(literal.left), self.build(literal.right)
                self._test(f"{left} {'==' if literal.equal else '!='} {right}")
            elif isinstance(literal, Not):
                self._test(f"not {self.answers(literal.atom)}")
            else:
                unknowns = (name for name in variables(literal) if name not in self.known)
                self.join_atom(literal, only_test=all(uses[name] == 1 for name in unknowns))
        self._write(result)

    def join_atom(self, atom: Atom, *, only_test: bool) -> None:
        """Emit a loop over an atom's answers, or only a test if nothing uses its values."""
        if only_test:
            self._test(self.answers(atom))
        else:
            self.loop(access(atom, self.known)[2], self.answers(atom))

    def answers(self, atom: Atom) -> str:
        """Write source that finds the values of an atom's unknowns or, if it has none, tests it."""
        return self.stored(atom, "store")

    def stored(self, atom: Atom, store: str) -> str:
        """Write source that looks an atom up among the facts of a store."""
        view, key, wanted = access(atom, self.known)
        if not wanted:
            relation = f"({self.build(atom[0])}, {len(atom) - 1})"
            facts = self.function.fetch("facts", f"{store}.facts({relation})")
            return f"{self.build(atom)} in {facts}"
        index = self.function.fetch("index", f"{store}.index({self.function.refer('view', view)})")
        return f"{index}.get({self.build(key)}, ())"

    def build(self, term: Term) -> str:
        """Write source for a term whose variables are all known."""
        if isinstance(term, tuple):
            return as_tuple([self.build(part) for part in term])
        return self.known[term] if is_variable(term) else str.__repr__(term)

    def _match(self, kind: str, patterns: Values, source: str) -> None:
        """Generate code to unpack `source`, bind the new variables and test the other patterns."""
        targets, checks = [], []
        for pattern in patterns:
            if isinstance(pattern, str) and is_variable(pattern) and pattern not in self.known:
                self.known[pattern] = f"{identifier_from(pattern)}{len(self.known)}"
                self._bound_at[pattern] = len(self._clauses)
                targets.append(self.known[pattern])
            else:
                self._parts += 1
                targets.append(f"part_{self._parts}")
                checks.append((targets[-1], pattern))
        self._clauses.append(Clause(kind, as_tuple(targets), source))
        for part, pattern in checks:
            if all(name in self.known for name in variables(pattern)):
                self._test(f"{part} == {self.build(pattern)}")
            else:
                assert isinstance(pattern, tuple)
                self._test(f"isinstance({part}, tuple) and len({part}) == {len(pattern)}")
                self.unpack(pattern, part)

    def _test(self, condition: str) -> None:
        """Add a condition to the generated code, merged into the last clause if that is an `if`."""
        if self._clauses and self._clauses[-1].kind == "if":
            condition = f"{self._clauses.pop().source} and {condition}"
        self._clauses.append(Clause("if", "", condition))

    def _write(self, result: Values) -> None:
        """Write the clauses as nested statements, or the last ones as a comprehension.

        Loops after the result's last variable is bound would only repeat it: they go in an `any`.
        """
        lines, value, depth = self.function.lines, self.build(result), 0
        last_bound = max((self._bound_at[name] for name in variables(result)), default=0)
        last = f"yield {value}"
        for place, clause in enumerate(self._clauses):
            needs_one_witness = place > last_bound and clause.kind == "for"
            if needs_one_witness or (depth >= MAX_INDENT and clause.kind in ("for", "=")):
                rest = " ".join(map(Clause.as_inline, self._clauses[place:]))
                if needs_one_witness:
                    lines.append("    " * depth + f"if any(True {rest}):")
                    depth += 1
                else:
                    last = f"yield from ({value} {rest})"
                break
            lines.append("    " * depth + clause.as_statement())
            depth += clause.kind in ("for", "if")
        lines.append("    " * depth + last)


def identifier_from(name: Term) -> str:
    """Keep as much of a user's name as is safe in a Python name."""
    return re.sub("[^a-z]", "", str(name).lower())[:16] or "v"


def as_tuple(parts: Sequence[str]) -> str:
    """Write the Python source for a tuple of these expressions."""
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"
