"""Translate an Epilog game to rules of GDL.

| Epilog | GDL |
|---|---|
| a fact of the state, `p(X)` | `(true (p ?X))` |
| `legal(M)` | legal for the role in control; each other role has just the move `IDLE` |
| the move or call `a(X)` | `(a:do ?X)` |
| `a(X) :: C ==> p(X) & ~q(X)` | `(next (p ?X))` and `(is:deleted (q ?X))`, if `(a:do ?X)` and C |
| what is left alone | one frame rule |
| `goal` | the first rule that answers, or else 0 |
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gofai.errors import InputError, Remark, amending, excerpt, listening, warn
from gofai.games.dependencies import relevant
from gofai.games.languages.epilog.bodies import Bodies, Branch, view_atom
from gofai.games.languages.epilog.builtins import Calculation, Count
from gofai.games.languages.epilog.modes import Program
from gofai.games.languages.epilog.syntax import Sentence, spell, split
from gofai.games.plans import Plan
from gofai.logic.rules import Compare, Literal, Not, Rule, positives
from gofai.logic.terms import Atom, Term, instantiate, is_variable, match, renamed, unify

IDLE = "-"  # The move of a role that waits. It is not a valid name in Epilog, so it cannot clash.
DO = ":do"
MOVER, CONTESTED, DELETED, HANDLED = "is:mover", "is:contested", "is:deleted", "is:handled"
FRAME = Rule(("next", "?f"), (("true", "?f"), Not((DELETED, "?f"))))
PRIVATE_PART = re.compile(r":[a-z][a-z0-9:]*")
WORDS = {
    "true": "{0}",
    "does": "{1}",
    "next": "then {0}",
    DELETED: "then ~{0}",
    "legal": "legal({1})",
    MOVER: "control({0})",
    CONTESTED: "(two roles are in control)",
    HANDLED: "({0} has an operation)",
}


@dataclass(frozen=True)
class Translation:
    """An Epilog game as GDL rules, with its built-ins and the sentences that they came from."""

    rules: tuple[Rule, ...]
    moves: tuple[Term, ...] = field(hash=False)
    """Patterns that cover the legal moves."""
    computed: Mapping[str, Calculation | Count] = field(hash=False)
    program: Program = field(compare=False)
    sources: Mapping[Rule, str] = field(compare=False)
    meanings: Mapping[Term, tuple[Sequence[Term], Term]] = field(compare=False)

    def show(self, thing: Literal | Rule) -> str:
        """Write a literal as the author would, or quote the sentence that a rule comes from."""
        match thing:
            case Rule():
                return self.sources.get(thing) or self.show(thing.head)
            case Compare(left, right, _):
                return spell(("distinct", left, right))
            case Not(atom) if atom[0] == DELETED:
                return f"({spell(atom[1])} is not deleted)"
            case Not(atom):
                text = self.show(atom)
                return f"~({text})" if " " in text and text[0] != "(" else f"~{text}"
        name, arguments = split(thing)
        if name in WORDS:
            is_idle = name == "legal" and arguments[1] == IDLE
            return ("{0} waits" if is_idle else WORDS[name]).format(*map(spell, arguments))
        if name in self.meanings:
            parameters, meaning = self.meanings[name]
            pairs = zip(parameters, arguments, strict=True)
            return spell(instantiate(meaning, {str(p): a for p, a in pairs if is_variable(p)}))
        if self.is_private(thing):
            return "(an earlier rule gives a goal)" if ":after" in name else "(it is asked)"
        return spell((PRIVATE_PART.sub("", name), *arguments))

    def declared(self, hint: str) -> list[Term]:
        """List the answers to `base` or `action`: what the author says a state or move can be."""
        finder = Bodies(self.program)
        with listening(lambda warning: None), amending(hide_internal_names):
            for branch in finder.solve((hint, "?x"), Branch()):
                finder.add(("is:declared", "?x"), branch)
            finder.write_views()
            scope = Plan(finder.rules, computed=finder.computed).scope(frozenset(), ())
            return [term for (term,) in scope.ask(("is:declared", "?x"))]

    def method(self, atom: Atom) -> str | None:
        """Say how a built-in finds its answer. Return None for any other atom."""
        if atom[0] in self.computed:
            return "calculation"
        return "counting" if ":count" in str(atom[0]) else None

    def is_private(self, literal: Literal) -> bool:
        """Tell whether a literal is only the translation's bookkeeping."""
        if isinstance(literal, Compare):
            return False
        name = str((literal.atom if isinstance(literal, Not) else literal)[0])
        return bool(re.search(r":(asked|after\d+|contested)$", name))


def hide_internal_names(remark: Remark) -> None:
    """Remove the translation's internal names from an error or a warning."""
    remark.cause = PRIVATE_PART.sub("", remark.cause)


def translate(sentences: Sequence[Sentence]) -> Translation:
    """Translate Epilog's sentences to GDL. `base` and `action` are hints, and are left out."""
    writer = Writer(Program(sentences))
    warnings: list[Remark] = []  # A rule is read again for each of its copies and branches.
    with listening(warnings.append), amending(hide_internal_names):
        roles = writer.find_roles()
        writer.write_game()
    for line, cause in sorted({(remark.line or 0, remark.cause) for remark in warnings}):
        warn(cause, line=line or None)
    rules = [rule for rule in relevant(list(writer.rules)) if rule.head[:-1] != ("role",)]
    rules.sort(key=lambda rule: (rule.line is None, rule.line))
    used = {atom[0] for rule in rules for atom in positives(rule.body)}
    computed = {name: each for name, each in writer.computed.items() if name in used}
    return Translation(
        (*roles, *rules), writer.moves, computed, writer.program, writer.rules, writer.meanings
    )


class Writer(Bodies):
    """A writer of the rules for roles, turns, goals and operations, besides those for views."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        heads = [clause.head for clause in program.views.get("legal", ())]
        self.moves = tuple(head[1] for head in heads if match(("legal", "?_"), head))

    def find_roles(self) -> list[Rule]:
        """Make a fact for each answer to `role`, in order."""
        finder = Bodies(self.program)
        for number, clause in enumerate(self.program.views.get("role", ())):
            with finder.reading(clause):
                for branch in finder.solve(clause.body, Branch()):
                    if match(("role", "?_"), clause.head):
                        finder.add(("role:of", str(number), clause.head[1]), branch)
        finder.write_views()
        plan, roles = Plan(finder.rules, computed=finder.computed), []
        for number, clause in enumerate(self.program.views.get("role", ())):
            answers = plan.scope(frozenset(), ()).ask(("role:of", str(number), "?role"))
            roles += [Rule(("role", role), (), clause.sentence.line) for (role,) in answers]
        if not roles:
            raise InputError("the game has no role: it needs a fact such as role(robot)")
        return list(dict.fromkeys(roles))

    def write_game(self) -> None:
        """Write the rules for `init`, `terminal`, `legal`, `goal` and `next`."""
        for word in ("init", "?f"), "terminal":
            is_defined = split(word)[0] in self.program.views
            for branch in self.solve(word, Branch()) if is_defined else ():
                if branch.body != (view_atom(word),):  # An open view has got a copy.
                    self.add(view_atom(word), branch)
        self.write_turns()
        self.write_goals()
        for clauses in self.program.operations.values():
            for clause in clauses:
                with self.reading(clause):
                    self.expand(clause.body, Branch((doing(clause.head),)))
        for move in dict.fromkeys(renamed(("", move), "?m")[1] for move in self.moves):
            self.write_move(move)
        self.rules[FRAME] = "the rule that a fact stays until it is deleted"
        self.write_views()

    def write_turns(self) -> None:
        """Write the `legal` rules. With no role in control, or two, nobody has a move."""
        both = ("and", ("control", "?a"), ("control", "?b"), ("distinct", "?a", "?b"))
        for branch in self.solve(both, Branch()):
            self.add((CONTESTED,), branch, "the rule that only one role may be in control")
        for branch in self.solve(("control", "?r"), Branch()):
            self.add((MOVER, "?r"), branch.then(("role", "?r"), Not((CONTESTED,))))
        for branch in self.solve(("legal", "?m"), Branch()) if self.moves else ():
            words = "the rule that the role in control moves"
            self.add(("legal", "?r", "?m"), branch.then((MOVER, "?r")), words)
        others = Branch(((MOVER, "?s"), ("role", "?r"), Compare("?r", "?s", False)))
        self.add(("legal", "?r", IDLE), others, "the rule that the other roles wait")

    def write_goals(self) -> None:
        """Write the `goal` rules: the first clause that holds decides, and the default is 0."""
        earlier, number = "", 0
        for clause in self.program.views.get("goal", ()):
            if not match(("goal", "?_role", "?_value"), clause.head):
                continue
            with self.reading(clause):
                for branch in self.solve(clause.body, Branch()):
                    role, value = instantiate(tuple(clause.head[1:]), branch.bindings)
                    unsettled = [Not((earlier, role))] if earlier else []
                    self.add(("goal", role, value), branch.then(*unsettled))
                    settled = f"goal:after{(number := number + 1)}"
                    self.add((settled, role), branch)
                    if earlier:
                        self.add((settled, "?r"), Branch(((earlier, "?r"),)))
                    earlier = settled
        unanswered = Branch((("role", "?r"), *([Not((earlier, "?r"))] if earlier else [])))
        self.add(("goal", "?r", "0"), unanswered, "the rule that a role with no goal has 0")

    def expand(self, effect: Term, branch: Branch) -> None:
        """Write a rule for each effect of an operation, with its conditions as the body."""
        effect = instantiate(effect, branch.bindings)
        match effect:
            case "and", *parts:
                for part in parts:
                    self.expand(part, branch)
            case "transition", condition, then:
                for end in self.solve(condition, branch):
                    self.expand(then, end)
            case "not", fact:
                self.add((DELETED, fact), branch)
            case "or", _, *_:
                self.refuse("effects are joined by '&': a '|' belongs in the condition")
            case _ if is_variable(effect):
                self.refuse(f"the variable {spell(effect)} cannot be an effect by itself")
            case _:
                if heads := self.handlers(effect):
                    self.add(doing(effect), branch)
                self.add_unless_handled(effect, branch, heads)

    def write_move(self, move: Term) -> None:
        """Write the rules by which a move calls its operation, or else becomes a fact."""
        made, heads = Branch((("does", "?r", move),)), self.handlers(move)
        for head in heads:
            call = head if is_variable(move) else move
            self.add(doing(call), Branch((("does", "?r", call),)))
        if is_variable(move):
            made = made.then(Compare(move, IDLE, False))
        elif not heads:
            cause = "no operation's head matches it, so it only becomes a fact of the state"
            rules = self.program.views["legal"]
            rule = next(each for each in rules if unify(each.head, ("legal", move)) is not None)
            warn(f"the move {excerpt(split(move)[0])}: {cause}", line=rule.sentence.line)
        self.add_unless_handled(move, made, heads)

    def handlers(self, action: Term) -> list[Term]:
        """List the heads of the operations' rules that some instance of an action matches."""
        operations, name = self.program.operations, split(action)[0]
        chosen = operations.values() if is_variable(name) else [operations.get(name, [])]
        apart = renamed(("", action), "? ")[1]
        heads = (clause.head for clauses in chosen for clause in clauses)
        return [head for head in heads if unify(head, apart) is not None]

    def add_unless_handled(self, action: Term, branch: Branch, heads: Sequence[Term]) -> None:
        """Write the rule that adds an action to the state where no operation matches it."""
        if any(match(head, action) is not None for head in heads):
            return
        for head in heads:
            self.add((HANDLED, head), Branch((doing(head),)))
        unhandled = branch.then(Not((HANDLED, action))) if heads else branch
        self.add(("next", action), unhandled, "the rule that a move with no operation is added")


def doing(action: Term) -> Atom:
    """Make the atom that says an action is performed in this step."""
    name, arguments = split(action)
    return name + DO, *arguments
