"""A request as a problem and a heuristic."""

from importlib.resources import files
from typing import Any, Literal

from pydantic import Field

from gofai.catalog import AnyProblem, heuristic_named, heuristics_of, own_heuristic, pose
from gofai.errors import InputError
from gofai.lab.api.search.scenes import MAX_SIDE, Scene, scene_of
from gofai.lab.work import Name, Options, Query, Seed, Text
from gofai.search import Heuristic
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT

OWN = "own"  # What a request calls the heuristic given on the command line.

# Small enough for every algorithm's tree to be read, and with a deadlock.
BLOCKS_EXAMPLE = "[[C, A], [D, B], [E]] -> [[C, B], [D, A, E]]"


class World(Query):
    """With no text, a seed gives a random cave, and seed 0 gives the kind's example."""

    kind: Literal["route", "mission", "graph", "blocks", "maze"] = "mission"
    text: Text = ""
    size: int = Field(4, ge=2, le=MAX_SIDE)
    seed: Seed = 0

    def scene(self) -> Scene:
        text = self.text or self.example()
        return scene_of(self.kind, pose(self.kind, text), text)

    def example(self) -> str:
        from gofai import maze, wumpus

        match self.kind:
            case "graph":
                return files("gofai.search").joinpath("romania.txt").read_text(encoding="utf-8")
            case "blocks":
                return BLOCKS_EXAMPLE
            case "maze":
                return "\n".join(" ".join(map(str, row)) for row in maze.EXAMPLE.grid)
        if self.seed:
            return wumpus.cave_json(wumpus.random_cave(self.size, seed=self.seed, solvable=True))
        return wumpus.cave_json(wumpus.TEXTBOOK_CAVE)


class Search(World):
    algorithm: Name = "astar"
    heuristic: Name = "zero"
    depth: int = Field(DEFAULT_DEPTH, ge=0, le=1000)
    weight: float = Field(DEFAULT_WEIGHT, ge=1, le=100)


def heuristic_choices(problem: AnyProblem, options: Options) -> dict[str, str]:
    """Each heuristic's name in a request, with its label. A function is listed only once."""
    first_names: dict[Heuristic[Any], str] = {}
    for name, function in heuristics_of(problem).items():
        first_names.setdefault(function, name)
    choices = {name: name for name in first_names.values()}
    if options.heuristic:
        choices[OWN] = f"{options.heuristic.rpartition(':')[2]} (yours)"
    return choices


def heuristic_for(name: str, problem: AnyProblem, options: Options) -> Heuristic[Any]:
    """Only the command line can name a file; a request can only pick."""
    if name == OWN:
        if not options.heuristic:
            raise InputError(
                "this lab has no heuristic of yours: "
                "start it with `gofai lab --heuristic FILE.py:NAME`, or choose another"
            )
        return own_heuristic(options.heuristic, problem)
    return heuristic_named(problem, name, offered=heuristic_choices(problem, options))
