"""Starter kits: a handout, a file to start from, and seeded problems with reference answers."""

import json
from collections.abc import Callable, Iterable
from itertools import cycle
from pathlib import Path
from random import Random

from gofai import maze, optimize
from gofai.batch import seeds
from gofai.course.blocks_eval import with_reference
from gofai.course.grading.rubrics import blocks, fairness, heuristic
from gofai.course.handouts import STARTERS, starter, template
from gofai.errors import InputError, excerpt
from gofai.files import write_file, writing
from gofai.maze.landscape import MazeLandscape
from gofai.maze.text import evaluation_text
from gofai.search import solve, zero
from gofai.wumpus import Cave, Episode, MissionProblem, RouteProblem, draw_cave
from gofai.wumpus.notation import cave_record
from gofai.wumpus.pictures import KEY


def json_lines(records: Iterable[object]) -> str:
    return "".join(f"{json.dumps(record)}\n" for record in records)


def wumpus_problems(seed: int, count: int = 10) -> dict[str, str]:
    def games(rules: str, needs_kill: bool) -> str:
        caves = fairness.seeded_caves(count, seed=seed, rules=rules, needs_kill=needs_kill)
        return json_lines(
            cave_record(cave) | {"reference": Episode(cave, rules=rules).finish().as_dict()}
            for cave in caves
        )

    return {"caves.jsonl": games("course", False), "caves-part2.jsonl": games("rocks", True)}


def blocks_problems(seed: int, count: int = 3) -> dict[str, str]:
    return {
        f"problems/{size}/{number}": with_reference(task).file_text()
        for size, tasks in blocks.seeded_problems(count, seed=seed).items()
        for number, task in enumerate(tasks)
    }


def search_problems(seed: int, count: int = 10) -> dict[str, str]:
    caves = heuristic.seeded_caves(count, seed=seed)
    drawn = {f"caves/{n}.txt": f"{draw_cave(cave)}\n{KEY}\n" for n, cave in enumerate(caves, 1)}
    return {"caves.jsonl": json_lines(map(search_answer, caves)), **drawn}


def search_answer(cave: Cave) -> dict[str, object]:
    mission = MissionProblem(cave)
    heuristics = {"zero": zero, **mission.heuristics}
    results = {name: solve(mission, "astar", heuristic=h) for name, h in heuristics.items()}
    return cave_record(cave) | {
        "route_cost": solve(RouteProblem(cave), "bfs").cost,
        "mission_cost": results["zero"].cost,
        "mission_fewest_actions": solve(mission, "bfs").depth,
        "expanded": {name: result.expanded for name, result in results.items()},
    }


def maze_problems(seed: int, count: int = 9) -> dict[str, str]:
    """Random mazes, deep ones and unsolvable ones in turn, each kind in growing sizes."""
    files, kinds = {}, cycle([any_maze, deep_maze, unsolvable_maze])
    for index, each in enumerate(seeds(seed, count)):
        side = 5 + index // 3 % 6
        made = next(kinds)(MazeLandscape(maze.Board(side, side)), each)
        answer = evaluation_text(made, maze.solve(made))
        files[f"mazes/{index + 1}.txt"] = answer.partition("\n\n")[0] + "\n"
        files[f"answers/{index + 1}.txt"] = answer + "\n"
    return files


def any_maze(landscape: MazeLandscape, seed: int) -> maze.Maze:
    return landscape.random_state(Random(seed))


def deep_maze(landscape: MazeLandscape, seed: int) -> maze.Maze:
    return optimize.minimize(landscape, optimize.descent(500), seed=seed).best


def unsolvable_maze(landscape: MazeLandscape, seed: int) -> maze.Maze:
    rng = Random(seed)
    while maze.solve(drawn := landscape.random_state(rng)).path is not None:
        pass
    return drawn


PROBLEMS: dict[str, Callable[..., dict[str, str]]] = {
    "wumpus": wumpus_problems,
    "blocks": blocks_problems,
    "search": search_problems,
    "maze": maze_problems,
}


def kit_files(kind: str, *, seed: int = 0, count: int | None = None) -> dict[str, str]:
    """The text of each file in a kit, by its path. `count` is the number of problems in a set."""
    if kind not in STARTERS:
        raise InputError(f"there is no kit called {excerpt(kind)}: use {', '.join(STARTERS)}")
    problems = PROBLEMS[kind](seed) if count is None else PROBLEMS[kind](seed, count)
    return {"README.md": template(kind, "README.md"), STARTERS[kind]: starter(kind), **problems}


def write_kit(kit: dict[str, str], folder: Path) -> None:
    """Write all of a kit or, if any of its files is already there, none of it."""
    with writing(folder):
        for name in kit:
            if (folder / name).exists() or (folder / name).is_symlink():
                cause = "is already there, so nothing was written: name a new folder"
                raise InputError(cause, file=str(folder / name))
        for name in kit:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in kit.items():
        write_file(folder / name, text)
