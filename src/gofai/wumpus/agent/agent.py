"""The agent: TELL the percept, ASK for a plan, act (Russell and Norvig, figure 7.1)."""

from collections.abc import Iterable
from copy import copy

from gofai.errors import InputError, excerpt, warn
from gofai.logic import Entailment, KnowledgeBase, Proof
from gofai.logic.formulas import atoms_in
from gofai.logic.reading import Knowledge, read_propositional_query
from gofai.logic.slips import warn_of
from gofai.logic.terms import Atom, signature
from gofai.wumpus.agent.evidence import Evidence
from gofai.wumpus.agent.facts import TOLD, about, default_knowledge, squares_named, to_square
from gofai.wumpus.agent.mind import Mind
from gofai.wumpus.agent.planner import Plan, plan
from gofai.wumpus.agent.survey import Sketch, survey
from gofai.wumpus.agent.walls import Walls
from gofai.wumpus.cave import Cave, Size, Square, dimensions
from gofai.wumpus.rules import Action, RuleSet, rule_set
from gofai.wumpus.world import Percept

POLICIES = ("cautious", "bold")
EFFECT_IF_MISSING = {"Safe": "can prove no square safe", "Gold": "will never grab the gold"}


class Agent:
    """Plays any cave from percepts alone. The same percepts always give the same actions.

    `size` is None when the walls are not known. `knowledge` is the text of the rules to reason
    with, in place of the agent's own. Likely mistakes in it get warnings.

    >>> agent = Agent(rules="aima", size=4)
    >>> print(agent.act(Percept()))
    Forward
    >>> agent.base.ask("Safe(?x) & ~Visited(?x)")
    [{'?x': 'Cell 12'}, {'?x': 'Cell 21'}]
    """

    def __init__(
        self,
        *,
        rules: str | RuleSet = "course",
        size: Size | None = None,
        policy: str = "cautious",
        knowledge: str | None = None,
    ) -> None:
        if policy not in POLICIES:
            raise InputError(f"unknown policy {excerpt(policy)}: use {' or '.join(POLICIES)}")
        walls = Walls() if size is None else Walls(*dimensions(size))
        if knowledge is None:
            base = KnowledgeBase(default_knowledge(), format="gofai", expected=TOLD)
        else:
            check_rules(base := KnowledgeBase(knowledge, expected=TOLD))
        self.policy = policy
        self._mind = Mind(rule_set(rules), walls, base)
        self._plan: Plan | None = None
        self._steps = 0  # How many of the plan's actions are done.
        self._action: Action | None = None  # Taken, and waiting for its percept.

    def act(self, percept: Percept) -> Action:
        """Take in a percept, and answer with an action: `perceive`, `decide` and `do` in one."""
        self._update(percept)
        self._action = self._current_plan().actions[self._steps]
        self._steps += 1
        return self._action

    def perceive(self, percept: Percept) -> list[Atom]:
        """Take in a percept. Returns the facts that it adds, told or derived."""
        with self.base.watch() as change:
            self._update(percept)
        return change.added

    def decide(self) -> Plan:
        """Return what the agent would do now, and why. Its next action is the plan's first."""
        whole = self._current_plan()
        return whole._replace(actions=whole.actions[self._steps :])

    def do(self, action: str) -> None:
        """Record that an action is taken, whoever chose it. The next percept is its outcome."""
        self._check_percept_received()
        self._action = self._mind.rules.action(action)
        if self._plan and self._plan.actions[self._steps] is self._action:
            self._steps += 1
        else:
            self._plan = None

    @property
    def base(self) -> KnowledgeBase:
        """The knowledge base that the planner asks."""
        return self._mind.base

    def why(self) -> Proof | None:
        """Return the proof behind the present plan, or None if the plan rests on chances."""
        query = self.decide().query
        return self.base.why(query) if query else None

    def why_safe(self, square: Square | str) -> Proof:
        """Prove a square safe. If it cannot be, the proof is false and shows what is missing."""
        return self.base.why(about("Safe", to_square(square)))

    def entails(self, query: Knowledge) -> Entailment:
        """Tell whether the percepts entail a sentence such as `Pit(Cell 22) | ~Safe(Cell 31)`."""
        sentence = read_propositional_query(query)
        evidence = self.evidence(squares_named(atoms_in(sentence)))
        return evidence.entails(sentence)

    def counterexample(self, square: Square | str) -> Cave | None:
        """Find a cave that fits the percepts and is deadly in a square, or return None."""
        square = to_square(square)
        return self.evidence([square]).counterexample(square)

    def evidence(self, asked: Iterable[Square] = ()) -> Evidence:
        """Collect the axioms and the percepts, to ask many questions about these squares."""
        return Evidence(self._mind, asked)

    def survey(self) -> Sketch:
        """Report what is known of each square, with the chances of a pit and of the wumpus."""
        return survey(self._mind)

    def copy(self) -> "Agent":
        """Return an independent agent with the same knowledge."""
        clone = copy(self)
        clone._mind = self._mind.copy()
        return clone

    def _check_percept_received(self) -> None:
        if self._action is not None:
            raise InputError(f"the agent has not yet perceived the outcome of {self._action}")

    def _update(self, percept: Percept) -> None:
        """Take in the percept after an action. Drop the plan if it is done or there is news."""
        if not isinstance(percept, Percept) and not hasattr(percept, "breeze"):
            raise TypeError(f"expected a Percept, such as Percept(breeze=True): {excerpt(percept)}")
        action, self._action = self._action, None
        learned = self._mind.update(action, percept)
        if learned or (self._plan and self._steps == len(self._plan.actions)):
            self._plan = None

    def _current_plan(self) -> Plan:
        """Return the plan in progress, making a new one if there is none."""
        if self._plan is None:
            self._check_percept_received()
            self._plan, self._steps = plan(self._mind, bold=self.policy == "bold"), 0
        return self._plan


def check_rules(base: KnowledgeBase) -> None:
    """Warn of likely mistakes in a student's rules, and of needed relations that are missing."""
    warn_of(base.slips(asked=[(name, 1) for name in (*EFFECT_IF_MISSING, "Pit", "Wumpus")]))
    known = {signature(atom) for atom in [*base.told, *(rule.head for rule in base.rules)]}
    for name, effect in EFFECT_IF_MISSING.items():
        if (name, 1) not in known:
            warn(f"no rule concludes {name}(?x), so the agent {effect}")
