"""Bound a role's value exactly, using only the facts that affect the end and the role's goal.

The other facts matter in one way only: they decide whether a role can wait, by making an *idle*
move, one that changes no relevant fact. Two smaller games leave those facts out. In the *worse*
game, the role may idle only where it certainly can, and its opponents wherever they possibly can.
In the *better* game it is the other way round. The true value lies between the values of the two,
so if they are equal the game is solved.
"""

from functools import cached_property
from itertools import pairwise

from gofai.games.circuit import layout
from gofai.games.circuit.building.build import members
from gofai.games.circuit.building.graph import FALSE, TRUE, Wire, negation
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.netlist import MAX_INSTRUCTIONS, MoveClass, Netlist, closure, run, size
from gofai.games.game import Game, State
from gofai.games.players.puzzles.plans import finish
from gofai.games.players.puzzles.sat import Formula
from gofai.games.values import Guarantee
from gofai.logic.terms import Term

SAT_SLICES = 20  # The most slices of SAT solving to spend on `idling_ends`.


class Reduction:
    """The facts that affect the end and one role's goal, and the smaller games made of them."""

    def __init__(self, game: Circuit, role: Term) -> None:
        self.game, self.role = game, game.roles.index(role)
        self.netlist = netlist = Netlist(game.blueprint)
        read = [netlist.terminal, *netlist.goals_of(self.role).values()]
        if game.chance_index is not None:  # Each of its moves counts towards the odds.
            first, last = layout.bounds(game.blueprint.moves)[game.chance_index :][:2]
            read += netlist.legal[first:last]
        self.kept = closure(netlist.facts_read(*read), netlist.causes())
        self.facts = {game.blueprint.facts[fact] for fact in members(self.kept)}
        self.classes = netlist.move_classes(self.kept, game.chance_index)

    @classmethod
    def of(cls, game: Game, role: Term) -> "Reduction | None":
        """Reduce a game to the facts that affect its end and a role's goal.

        Return None if that drops no fact, or if the game has no small circuit.
        """
        if isinstance(game, Circuit) and size(game.blueprint) <= MAX_INSTRUCTIONS:
            reduction = cls(game, role)
            return reduction if reduction.netlist.needed & ~reduction.kept else None
        return None

    def lift(self, state: State, worse: Guarantee, better: Guarantee) -> Guarantee:
        """Translate the smaller games' result, where they agree, to the whole game's moves."""
        legal = self.game.legal(state, self.game.roles[self.role])
        names = {move: self.classes[self.role][move].name for move in legal}
        agreed = dict(worse.move_values.items() & better.move_values.items())
        real = {name: move for move, name in reversed(names.items())}
        return Guarantee(
            worse.value,
            {move: agreed[name] for move, name in names.items() if name in agreed},
            {real[name]: share for name, share in worse.strategy.items()},
        )

    def project(self, state: State, onto: Circuit) -> State:
        """Turn a state of the whole game into one of a smaller game."""
        return onto.state(self.facts.intersection(self.game.facts(state)))

    def reads_dropped_facts(self, wire: Wire) -> bool:
        """Tell whether a wire depends on any fact that the reduction leaves out."""
        return bool(self.netlist.facts_read(wire) & ~self.kept)

    @cached_property
    def surely(self) -> dict[Wire, Wire]:
        """Map each wire that reads dropped facts to one that implies it, whatever their values."""
        graph, surely = self.netlist.graph, {}
        for node, wires in enumerate(graph.operands[: len(self.netlist.supports)]):
            if self.reads_dropped_facts(2 * node):
                surely[2 * node] = surely[2 * node + 1] = FALSE  # For a fact, or a loop's feedback.
                if len(wires) == 2:
                    surely[2 * node] = graph.all_of(surely.get(w, w) for w in wires)
                    surely[2 * node + 1] = graph.any_of(surely.get(w ^ 1, w ^ 1) for w in wires)
        return surely

    def bounding_game(self, *, better: bool) -> Circuit:
        """Build the smaller game whose value is an upper bound if `better`, else a lower one."""
        netlist, graph, surely = self.netlist, self.netlist.graph, self.surely
        classes = [list(dict.fromkeys(own.values())) for own in self.classes]
        sure = [{m: graph.any_of(surely.get(w, w) for w in m.legal) for m in x} for x in classes]
        acting = [graph.any_of(wire for move, wire in own.items() if move.sets) for own in sure]
        is_finite = self.game.chance_index is None and self.idling_ends
        stalls, legal = netlist.stalls(self.kept) if is_finite else FALSE, []
        for role, own in enumerate(sure):
            others = [wire for other, wire in enumerate(acting) if other != role]
            futile = graph.all_of([stalls, *map(negation, others)])
            able = graph.any_of(own.values())
            if role == self.role:
                allowed = TRUE if better else FALSE
            else:  # Where it has no sure move, the worse game has a deadlock.
                allowed = negation(able) if better else able
            allowed = graph.both(allowed, negation(futile))
            extra = {move: graph.both(allowed, self.maybe(move)) for move in own}
            legal.append({move: graph.either(own[move], extra[move]) for move in own})
        goals: list[dict[Term, Wire]] = [{"0": TRUE} for _ in legal]
        goals[self.role] = netlist.goals_of(self.role)
        initial = self.game.facts(self.game.initial)
        blueprint = netlist.cut_out(self.kept, legal, netlist.terminal, goals, set(initial))
        return Circuit(self.game.description, blueprint)

    def maybe(self, move: MoveClass) -> Wire:
        """Make the wire that is true if the move may be legal for some dropped facts."""
        barred = (self.surely.get(negation(wire), negation(wire)) for wire in move.legal)
        return negation(self.netlist.graph.all_of(barred))

    @cached_property
    def idling_ends(self) -> bool:
        """Whether it is proven that the idle moves which depend on dropped facts run out.

        If so, opponents cannot stall for ever, and gain nothing from a step that changes no
        relevant fact. The moves run out if each makes itself illegal, and no step of idle moves
        makes another legal.
        """
        netlist, blueprint, formula = self.netlist, self.game.blueprint, Formula()
        graph = formula.graph
        idle = [not own[move].sets for own in self.classes for move in own]
        unsure = [n for n, wire in enumerate(netlist.legal) if self.reads_dropped_facts(wire)]
        facts = [graph.input() for _ in netlist.facts]
        before = run(blueprint, graph, layout.LEGAL, facts)
        made = [graph.both(graph.input(), before[n]) if i else FALSE for n, i in enumerate(idle)]
        sets = [graph.any_of(made[move] for move in own) for own in netlist.move_sets.values()]
        following = run(blueprint, graph, layout.NEXT, facts + sets)
        after = run(blueprint, graph, layout.LEGAL, following)
        gains = (graph.both(after[n], graph.either(made[n], negation(before[n]))) for n in unsure)
        unchanged = [graph.same(facts[fact], following[fact]) for fact in members(self.kept)]
        roles = pairwise(layout.bounds(blueprint.moves))
        one_each = [graph.at_most_one(made[first:last]) for first, last in roles]
        question = [graph.any_of(gains), *unchanged, *one_each]
        return finish(formula.can_hold(question, SAT_SLICES)) is False
