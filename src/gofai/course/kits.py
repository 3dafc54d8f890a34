"""Starter kits: a handout, a file to start from, and seeded problems with reference answers."""

import json
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from string import Template

from gofai import maze
from gofai.batch import seed_at
from gofai.course.answers.search import worked_questions
from gofai.course.blocks_eval import with_reference
from gofai.course.grading.reports import folder_name
from gofai.course.grading.roster import RosterRow
from gofai.course.grading.rubrics import blocks, fairness, heuristic
from gofai.course.grading.rubrics.game import PAWNS
from gofai.course.grading.rubrics.graphs import graph_lines, kit_graphs
from gofai.course.grading.rubrics.maze import seeded_mazes
from gofai.course.grading.rubrics.trees import KIT_TREES
from gofai.course.grading.rubrics.variants import Variant
from gofai.course.handouts import STARTERS, starter, starters, template
from gofai.errors import InputError, excerpt
from gofai.files import csv_text, write_file, writing
from gofai.games import Game
from gofai.maze.text import evaluation_text
from gofai.search import solve, zero
from gofai.wumpus import Cave, Episode, MissionProblem, RouteProblem
from gofai.wumpus.notation import cave_record
from gofai.wumpus.pictures import KEY, draw_cave


def json_lines(records: Iterable[object]) -> str:
    return "".join(f"{json.dumps(record)}\n" for record in records)


def numbered(path: str, texts: Iterable[str]) -> dict[str, str]:
    """Make a file of each text, at `path` with its number from 1 in place of `{}`."""
    return {path.format(number): f"{text}\n" for number, text in enumerate(texts, 1)}


def wumpus_problems(seed: int, count: int = 10) -> dict[str, str]:
    """Make the caves of both parts, each with the game that gofai's agent plays in it."""

    def games(rules: str, needs_kill: bool) -> str:
        """Write fair caves as JSON lines, each with the game that gofai's agent plays in it."""
        caves = fairness.seeded_caves(count, seed=seed, rules=rules, needs_kill=needs_kill)
        return json_lines(
            cave_record(cave) | {"reference": Episode(cave, rules=rules).finish().as_dict()}
            for cave in caves
        )

    return {"caves.jsonl": games("course", False), "caves-part2.jsonl": games("rocks", True)}


def blocks_problems(seed: int, count: int = 3) -> dict[str, str]:
    """Make the Blocks kit's problem files, by path, each with its reference statistics."""
    return {
        f"problems/{size}/{number}": with_reference(task).file_text()
        for size, tasks in blocks.seeded_problems(count, seed=seed).items()
        for number, task in enumerate(tasks)
    }


def search_problems(seed: int, count: int = 10) -> dict[str, str]:
    """Make the search kit's files of graphs, caves and reference answers, by path."""
    caves = heuristic.seeded_caves(count, seed=seed)
    return {
        **numbered("graphs/{}.txt", ("\n".join(graph_lines(graph)) for graph in kit_graphs())),
        **numbered("questions/{}.txt", (cave_text(cave) for cave, _ in worked_questions(seed))),
        **numbered("caves/{}.txt", map(cave_text, caves)),
        "caves.jsonl": json_lines(map(search_answer, caves)),
    }


def cave_text(cave: Cave) -> str:
    return f"{draw_cave(cave)}\n{KEY}"


def search_answer(cave: Cave) -> dict[str, object]:
    """Make a cave's record, with its reference costs and A*'s expansions by heuristic."""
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
    """Make the maze kit's files of mazes and their answers, by path."""
    files = {}
    for number, made in enumerate(seeded_mazes(count, seed), 1):
        answer = evaluation_text(made, maze.solve(made))
        files[f"mazes/{number}.txt"] = answer.partition("\n\n")[0] + "\n"
        files[f"answers/{number}.txt"] = answer + "\n"
    return files


def variant_files(seed: int) -> dict[str, str]:
    """Make the files of the maze kit that differ with a student's variant."""
    variant = Variant.drawn(seed)
    examples = ({"maze": grid, "moves": moves} for grid, moves in variant.examples(seed))
    texts = {"README.md": template("maze", "README.md"), "maze.py": starter("maze")}
    return {
        name: Template(text).substitute(variant=variant, rules=variant.description)
        for name, text in texts.items()
    } | {"variant.jsonl": json_lines(examples)}


def game_problems(seed: int, count: int = 5) -> dict[str, str]:
    """Make random games of Pawns for a student to try their rules on, and the game trees."""
    game, rng, records = Game.parse(PAWNS, engine="interpreter"), Random(seed), []
    for _ in range(count):
        steps = list(game.random_steps(game.initial, rng))
        moves = [list(map(str, joint)) for joint, _ in steps]
        records.append({"moves": moves, "goals": game.goals(steps[-1][1])})
    return {"lines.jsonl": json_lines(records), **numbered("trees/{}.json", map(str, KIT_TREES))}


PROBLEMS: dict[str, Callable[..., dict[str, str]]] = {
    "wumpus": wumpus_problems,
    "blocks": blocks_problems,
    "search": search_problems,
    "maze": maze_problems,
    "game": game_problems,
}


def kit_files(kind: str, *, seed: int = 0, count: int | None = None) -> dict[str, str]:
    """Make the text of each file in a kit, by its path. `count` is the size of a problem set."""
    if kind not in STARTERS:
        raise InputError(f"there is no kit called {excerpt(kind)}: use {', '.join(STARTERS)}")
    problems = PROBLEMS[kind](seed) if count is None else PROBLEMS[kind](seed, count)
    files = {"README.md": template(kind, "README.md"), **starters(kind), **problems}
    return files | variant_files(seed) if kind == "maze" else files


def class_files(
    kind: str, roster: Sequence[RosterRow], *, seed: int = 0, count: int | None = None
) -> dict[str, str]:
    """Make a maze kit for each student, and a roster that tells the grader each one's variant."""
    if kind != "maze":
        raise InputError("only the maze kit has a variant for each student: leave out the roster")
    kit = kit_files(kind, seed=seed, count=count)
    files, rows, folders = dict[str, str](), [], set[str]()
    for person in (entry.person for entry in roster):
        own_seed = seed_at(seed, zlib.crc32((person.id or person.name).encode()))
        folder = folder_name(person.name, folders)
        files |= {
            f"{folder}/{name}": text for name, text in (kit | variant_files(own_seed)).items()
        }
        rows.append([*person, Variant.drawn(own_seed)])
    return files | {"roster.csv": "\ufeff" + csv_text(["name", "id", "email", "variant"], rows)}


def write_files(files: Mapping[Path, str]) -> None:
    """Write all these files or, if any of them is already there, none."""
    for path in files:
        with writing(path):
            if path.exists() or path.is_symlink():
                cause = "is already there, so nothing was written: name a new folder"
                raise InputError(cause, file=str(path))
    for folder in dict.fromkeys(path.parent for path in files):
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_file(path, text)
