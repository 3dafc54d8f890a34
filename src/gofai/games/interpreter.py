"""The engine that runs any valid description, by backward chaining on its rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from gofai.errors import InputError, excerpt
from gofai.games.description import Description
from gofai.games.game import Game
from gofai.games.languages.epilog.translation import DELETED, Translation
from gofai.games.languages.kif import literal_text, rule_text
from gofai.games.plans import DOES, TRUE, Facts, Plan, store_of
from gofai.games.terms import kif
from gofai.games.validation import MUST_NOT_DEPEND_ON
from gofai.games.walk import Position
from gofai.logic.engine.replanning import Replanner
from gofai.logic.engine.store import Store
from gofai.logic.engine.tabling import Answers, Scope
from gofai.logic.explain import Explainer
from gofai.logic.proofs import Justification, Proof, cite
from gofai.logic.rules import Literal, Rule, positives, substitute, variables_in
from gofai.logic.terms import Atom, Bindings, Term, signature, variables

GIVEN = {TRUE: "true in this state", DOES: "the move that is made"}
CACHED_TERMS = 2**16


class Interpreter(Game):
    """A game that is run by backward chaining. A state is a frozen set of facts.

    >>> game = Interpreter(Description.parse('''(role robot) (init (at home))
    ...     (<= (legal robot (leave ?place)) (true (at ?place)))'''))
    >>> print(game.why(game.initial, ("legal", "robot", "?move")))
    (legal robot (leave home))  [by (<= (legal robot (leave ?place)) (true (at ?place)))]
    └─ (true (at home))  [true in this state]
    """

    engine = "interpreter"

    def __init__(self, description: Description) -> None:
        super().__init__(description)
        computed = description.epilog.computed if description.epilog else None
        self._plans = Replanner(partial(Plan, description.rules, computed=computed))
        self._term = lru_cache(maxsize=CACHED_TERMS)(self._read)
        self._new_state: type[Facts] = self._state_class(frozenset)
        self.initial = self._new_state(self._values(("init", "?fact"), frozenset()))
        self._plans.in_charge.planner.samples[1] = store_of(self.initial)

    def legal(self, state: Facts, role: Term) -> Sequence[Term]:
        return self._listed(self._values(("legal", self.role(role), "?move"), state))

    def next(self, state: Facts, moves: Sequence[Term]) -> Facts:
        return self._new_state(self._values(("next", "?fact"), state, self._does(moves)))

    def is_terminal(self, state: Facts) -> bool:
        return bool(self._ask(("terminal",), state))

    def goal_values(self, state: Facts, role: Term) -> Sequence[Term]:
        return self._listed(self._values(("goal", self.role(role), "?value"), state))

    def sees(self, state: Facts, moves: Sequence[Term], role: Term) -> Sequence[Term]:
        atom = "sees", self.role(role), "?percept"
        return self._listed(self._values(atom, state, self._does(moves)))

    def facts(self, state: Facts) -> Sequence[Term]:
        return self._listed(state)

    def state(self, facts: Iterable[Term]) -> Facts:
        return self._new_state(map(self._term, self._listed_in(facts)))

    def static_atoms(self, relation: str, arity: int) -> Iterable[Atom]:
        atom = (relation, *(f"?{place}" for place in range(arity)))
        return [(relation, *arguments) for arguments in self._ask(atom, self.initial)]

    def why(self, state: Facts, atom: Term, moves: Sequence[Term] | None = None) -> Proof:
        """Prove an atom such as `("next", fact)`. If it fails, the Proof is false and says why.

        Each step has its rule, and each rule its line. `next` and `sees` need the moves.
        """
        atom = (atom,) if isinstance(atom, str) else atom
        planner = self._plans.in_charge.planner
        needs_moves = planner.level(atom) == planner.levels[DOES]
        if moves is None and needs_moves and atom[0] not in MUST_NOT_DEPEND_ON["does", 2]:
            raise InputError(f"{excerpt(kif(atom))} depends on the moves, so they must be given")
        facts = self.facts(state)  # In order, so that the proof is always the same.
        does = Store(() if moves is None else self._does(moves))

        def explain(plan: Plan) -> Proof:
            """Build the atom's proof under one query plan."""
            scope = plan.current = plan.always.inner(store_of(facts)).inner(does)
            epilog = self.description.epilog
            return (EpilogExplainer(scope, epilog) if epilog else GdlExplainer(scope)).explain(atom)

        return self._plans.ask(explain)

    def source(self, atom: Atom) -> str:
        """Return the Python code that is generated to answer an atom."""
        goal = self._plans.in_charge.planner.goal(atom)
        return str(goal[0].source()) if goal else "# No rule concludes it."

    def __reduce__(self) -> tuple[type["Interpreter"], tuple[Description]]:
        return type(self), (self.description,)

    def _listed(self, terms: Iterable[Term]) -> Sequence[Term]:
        """Sort terms into the game's order. Refuse one that nests too deeply."""
        try:
            return self._in_order(terms)
        except RecursionError:
            raise InputError("play has built a term that nests too deeply to show") from None

    def _ask(self, atom: Atom, state: Facts, does: tuple[Atom, ...] = ()) -> Answers:
        """Query an atom in a state, given the `does` facts, and return its variables' values."""
        return self._plans.ask(lambda plan: plan.scope(state, does).ask(atom))

    def _values(self, atom: Atom, state: Facts, does: tuple[Atom, ...] = ()) -> list[Term]:
        """List the values of an atom's one variable."""
        return [value for (value,) in self._ask(atom, state, does)]

    def _does(self, moves: Sequence[Term]) -> tuple[Atom, ...]:
        """Convert a joint move to a `does` fact for each role."""
        pairs = zip(self.roles, map(self._term, self._joint_move(moves)), strict=True)
        return tuple([("does", role, move) for role, move in pairs])


class GdlExplainer(Explainer):
    """An explainer that finds the rule instances behind an atom, in one state."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.planner = scope, scope.planner

    def matches(self, atom: Atom) -> Iterator[Bindings]:
        names = dict.fromkeys(variables(atom))
        return (dict(zip(names, row, strict=True)) for row in self.scope.ask(atom))

    def justifications(self, fact: Atom) -> Iterator[Justification]:
        if fact in self.scope.store or fact in self.scope.outer[1].store:
            yield Justification(GIVEN[signature(fact)])
        elif fact in self.planner.facts:
            yield Justification("a fact of the game", self.planner.facts[fact])
        else:
            for position in self.planner.heads.concluding(fact):
                rule = self.planner.rules[position]
                names = dict.fromkeys(variables_in(*rule.body))
                for row in self.scope.solve((self.planner.instances(position), fact)):
                    bindings = dict(zip(names, row, strict=True))
                    body = tuple(substitute(literal, bindings) for literal in rule.body)
                    yield Justification(cite(rule, self.show), rule, body)
                    if not self.planner.places[position].recursive:
                        return

    def rules_for(self, atom: Atom) -> list[Rule]:
        return [self.planner.rules[position] for position in self.planner.heads.concluding(atom)]

    def show(self, thing: Literal | Rule) -> str:
        return rule_text(thing) if isinstance(thing, Rule) else literal_text(thing)


class EpilogExplainer(GdlExplainer):
    """An explainer that quotes the author's Epilog, and hides the translation's helper rules."""

    def __init__(self, scope: Scope, epilog: Translation) -> None:
        super().__init__(scope)
        self.epilog = epilog

    def justifications(self, fact: Atom) -> Iterator[Justification]:
        if method := self.epilog.method(fact):
            yield Justification(f"by {method}")
        for reason, rule, body in () if method else super().justifications(fact):
            shown = tuple(literal for literal in body if not self.epilog.is_private(literal))
            same = [atom for atom in positives(shown) if self.show(atom) == self.show(fact)]
            if same and rule and not rule.line:
                yield from self.justifications(same[0])
            else:
                yield Justification(reason, rule, shown)

    def explain(self, literal: Literal, trail: tuple[Atom, ...] = ()) -> Proof:
        proof = super().explain(literal, trail)
        if not proof and isinstance(literal, tuple) and (method := self.epilog.method(literal)):
            return replace(proof, reason=f"fails by {method}", premises=())
        return proof

    def show(self, thing: Literal | Rule) -> str:
        return self.epilog.show(thing)


class PositionExplainer:
    """The proofs of a position on either engine. They always come from an interpreter."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.interpreter = game if isinstance(game, Interpreter) else Interpreter(game.description)

    def initial_proofs(self) -> list[Proof]:
        """Prove `init` for each fact of the initial state."""
        start = self.interpreter.initial
        return [
            self.interpreter.why(start, ("init", fact)) for fact in self.interpreter.facts(start)
        ]

    def proofs(self, position: Position) -> list[Proof]:
        """Prove the end, the goals, the legal moves, what is seen, and the next state."""
        state = self.interpreter.state(self.game.facts(position.state))
        return [self.interpreter.why(state, atom, position.moves) for atom in self.atoms(position)]

    def atoms(self, position: Position) -> Iterator[Atom]:
        """Yield the position's conclusions that can be explained, such as its legal moves."""
        game, state, moves = self.game, position.state, position.moves
        if position.terminal:
            yield ("terminal",)
        for role, legal in zip(game.roles, position.legal, strict=True):
            yield from (("goal", role, value) for value in game.goal_values(state, role))
            yield from (("legal", role, move) for move in legal if game.description.spelled([move]))
        if moves is not None:
            for role in game.roles:
                yield from (("sees", role, percept) for percept in game.sees(state, moves, role))
            after = game.facts(game.next(state, moves))
            yield from (("next", fact) for fact in after)
            if game.description.epilog:
                yield from ((DELETED, fact) for fact in game.facts(state) if fact not in after)
