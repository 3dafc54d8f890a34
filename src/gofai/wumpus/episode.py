"""One game: a world, and an agent that meets it only through percepts and actions."""

from collections.abc import Sequence
from itertools import accumulate

from gofai.deadline import checkpoint
from gofai.drawing.markup import Drawn, Svg, number, svg_of
from gofai.text import counted
from gofai.wumpus.agent import Agent
from gofai.wumpus.cave import COURSE_CAVE, HOME, Cave
from gofai.wumpus.pictures import cave_svg
from gofai.wumpus.rules import Action, RuleSet
from gofai.wumpus.trace import trace_text
from gofai.wumpus.world import Percept, World


class Episode(Drawn):
    """A game to be stepped through. The agent follows along, whoever chooses the actions.

    >>> episode = Episode().finish()
    >>> print(episode.state.status, episode.state.score)
    won 1100
    """

    def __init__(
        self,
        cave: Cave = COURSE_CAVE,
        *,
        rules: str | RuleSet = "course",
        policy: str = "cautious",
        walls_known: bool = True,
        knowledge: str | None = None,
    ) -> None:
        self.world = World(cave, rules)
        size = self.world.cave.size if walls_known else None
        self.agent = Agent(rules=rules, size=size, policy=policy, knowledge=knowledge)
        self.state = self.world.initial
        self.actions: list[Action] = []
        self.gave_up = False  # The agent would leave, but the rules want points first.
        self.learned = self.agent.perceive(self.percept)  # The facts that the last percept added.

    @property
    def percept(self) -> Percept:
        return self.world.percept(self.state)

    @property
    def is_over(self) -> bool:
        return self.state.is_over or self.gave_up

    def step(self, action: str | None = None) -> None:
        """Take this action, or else the agent's own. Once the game is over, nothing changes."""
        if self.is_over:
            return
        checkpoint()
        rules = self.world.rules
        taken = self.agent.decide().actions[0] if action is None else rules.action(action)
        self.agent.do(taken)
        self.actions.append(taken)
        self.state = self.world.step(self.state, taken)
        self.learned = [] if self.state.is_over else self.agent.perceive(self.percept)
        refused = taken is rules.leave and self.state.square == HOME and not self.state.is_over
        self.gave_up = refused and action is None

    def finish(self) -> "Episode":
        """Let the agent play to the end."""
        while not self.is_over:
            self.step()
        return self

    def trace(self) -> str:
        """Return the game so far, as the course's world prints it."""
        return trace_text(self.world, self.actions)

    def as_dict(self) -> dict[str, object]:
        """Return the outcome, ready for JSON."""
        return {
            "actions": [action.value for action in self.actions],
            "score": self.state.score,
            "status": self.state.status.value,
            "gold": self.state.has_gold,
            "killed": not self.state.wumpus_alive,
        }


def game_svg(world: World, actions: Sequence[str]) -> Svg:
    """Draw the cave with the path that some actions take, and the outcome as its caption."""
    states = list(accumulate(actions, world.step, initial=world.initial))
    end = states[-1]
    killed = "" if end.wumpus_alive else " The wumpus was shot."
    outcome = f"After {counted(len(actions), 'action')}: {end.status}, score {number(end.score)}."
    return cave_svg(world.cave, path=[state.square for state in states], caption=[outcome + killed])


svg_of.register(Episode, lambda episode: game_svg(episode.world, episode.actions))
