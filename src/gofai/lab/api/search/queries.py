"""The Search page's requests, and the problem and heuristic that each describes."""

from typing import Any, Literal

from pydantic import Field

from gofai.catalog import AnyProblem, own_heuristic, own_problem, pose
from gofai.lab.api.search.scenes import MAX_SIDE, Scene, own_scene, scene_of
from gofai.lab.work import Name, Options, Query, Seed, Text
from gofai.search import Result, checked_heuristic, solve
from gofai.search.adapting import heuristic_named, heuristics_of
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT
from gofai.search.graphs import romania_text
from gofai.search.problem import Heuristic

OWN = "own"  # What a request calls the user's own heuristic or problem.

# Small enough for every algorithm's tree to be read, and with a deadlock.
BLOCKS_EXAMPLE = "[[C, A], [D, B], [E]] -> [[C, B], [D, A, E]]"


class World(Query):
    """A request for a world. With no text it is an example, or a random cave if seed is not 0."""

    kind: Literal["route", "mission", "graph", "blocks", "maze", "own"] = "mission"
    text: Text = ""
    size: int = Field(4, ge=2, le=MAX_SIDE)
    seed: Seed = 0

    def scene(self, options: Options) -> Scene:
        """Build the problem, and prepare its drawing."""
        if self.kind == OWN:
            reference = options.own("problem")
            return own_scene(own_problem(reference), reference)
        text = self.text if self.text.strip() else self.example()
        return scene_of(self.kind, pose(self.kind, text), text)

    def example(self) -> str:
        """Return the text of the world to use when the request has none."""
        from gofai import maze, wumpus
        from gofai.wumpus.notation import cave_json

        match self.kind:
            case "graph":
                return romania_text()
            case "blocks":
                return BLOCKS_EXAMPLE
            case "maze":
                return "\n".join(" ".join(map(str, row)) for row in maze.EXAMPLE.grid)
        if self.seed:
            return cave_json(wumpus.random_cave(self.size, seed=self.seed, solvable=True))
        return cave_json(wumpus.TEXTBOOK_CAVE)


class Search(World):
    """A request for a search in a world."""

    algorithm: Name = "astar"
    heuristic: Name = "zero"
    depth: int = Field(DEFAULT_DEPTH, ge=0, le=1000)
    weight: float = Field(DEFAULT_WEIGHT, ge=1, le=100)

    def scene_and_heuristic(self, options: Options) -> tuple[Scene, Heuristic[Any]]:
        scene = self.scene(options)
        return scene, heuristic_for(self.heuristic, scene.source, options)

    def solve(self, scene: Scene, h: Heuristic[Any], **more: Any) -> Result[Any, Any]:
        """Run the requested algorithm, with any further arguments of `search.solve`."""
        settings = self.model_dump(include={"algorithm", "depth", "weight"})
        return solve(scene.problem, heuristic=h, **settings | more)


def heuristic_choices(problem: AnyProblem, options: Options) -> dict[str, str]:
    """Map each heuristic's name in a request to its label. A function is listed only once."""
    first_names: dict[Heuristic[Any], str] = {}
    for name, function in heuristics_of(problem).items():
        first_names.setdefault(function, name)
    choices = {name: name for name in first_names.values()}
    if options.heuristic or options.code:
        choices[OWN] = f"{(options.heuristic or 'h').rpartition(':')[2]} (yours)"
    return choices


def heuristic_for(name: str, problem: AnyProblem, options: Options) -> Heuristic[Any]:
    """Find a heuristic by its name in a request, which can never name a file."""
    if name == OWN:
        return own_heuristic(options.own("h"), problem)
    return checked_heuristic(heuristic_named(problem, name, heuristic_choices(problem, options)))
