"""The Wumpus World.

cave         squares, facings and the immutable `Cave`
rules        the three rule sets, as data
state        the state of a game, and a percept
world        the one simulator
trace        a game as the course's simulator prints it
notation     caves read and written; `grid` reads drawn ones, and `lists` other courses'
axioms       a cave's physics as sentences, for entailment
generate     seeded random caves
pictures     caves drawn for a terminal or a notebook
problems     the route and mission search problems, with their heuristics
agent        the knowledge-based agent, a package whose docstring lists its modules
episode      one game between a world and the agent
evaluation   the agent's scores over seeded caves, beside the best possible ones
environment  the simulator as a Gymnasium environment (needs the `rl` extra)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gofai.wumpus.axioms import cave_axioms
from gofai.wumpus.cave import COURSE_CAVE, TEXTBOOK_CAVE, Cave, Facing
from gofai.wumpus.generate import random_cave
from gofai.wumpus.notation import parse_cave
from gofai.wumpus.pictures import draw_cave
from gofai.wumpus.problems import MissionProblem, RouteProblem
from gofai.wumpus.rules import Action
from gofai.wumpus.world import Percept, State, Status, World

# The agent brings logic and search with it, which a cave or a student's program does not need.
# So the names that depend on it are imported when they are first used.
ON_DEMAND = {
    "agent": ("Agent",),
    "agent.planner": ("Plan",),
    "agent.survey": ("Sketch",),
    "episode": ("Episode",),
    "evaluation": ("Evaluation", "Experiment"),
}

if TYPE_CHECKING:
    from gofai.wumpus.agent import Agent
    from gofai.wumpus.agent.planner import Plan
    from gofai.wumpus.agent.survey import Sketch
    from gofai.wumpus.episode import Episode
    from gofai.wumpus.evaluation import Evaluation, Experiment
else:

    def __getattr__(name: str) -> object:
        for module, names in ON_DEMAND.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "COURSE_CAVE",
    "TEXTBOOK_CAVE",
    "Action",
    "Agent",
    "Cave",
    "Episode",
    "Evaluation",
    "Experiment",
    "Facing",
    "MissionProblem",
    "Percept",
    "Plan",
    "RouteProblem",
    "Sketch",
    "State",
    "Status",
    "World",
    "cave_axioms",
    "draw_cave",
    "parse_cave",
    "random_cave",
]
