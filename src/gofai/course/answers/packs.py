"""The files of each kit's answer pack. Each function takes the kit's files, as texts by path."""

import json
from collections.abc import Callable, Mapping

from gofai import blocks
from gofai.course.answers import maze, search
from gofai.course.answers.maze import table
from gofai.course.blocks_eval import WORKED_STUDENT
from gofai.course.grading.rubrics.game import PAWNS
from gofai.course.grading.rubrics.search import ALGORITHMS
from gofai.search import game_tree, parse_graph, search_tree, solve
from gofai.text import read_text
from gofai.wumpus import World, parse_cave
from gofai.wumpus.pictures import draw_cave
from gofai.wumpus.trace import trace_text


def document(title: str, introduction: str, sections: Mapping[str, str]) -> str:
    body = "".join(f"\n## {heading}\n\n{text}\n" for heading, text in sections.items())
    return f"# Model answers: {title}\n\n{introduction}\n{body}"


def code_block(text: str) -> str:
    return f"```\n{text.rstrip()}\n```"


def wumpus_pack(kit: Mapping[str, str], seed: int) -> dict[str, str]:
    """Write the answer files for the Wumpus kit, with the reference game in each cave."""
    files = {}
    for part, name, rules in (1, "caves.jsonl", "course"), (2, "caves-part2.jsonl", "rocks"):
        for number, line in enumerate(kit[name].splitlines(), 1):
            world = World(parse_cave(line), rules)
            actions = json.loads(line)["reference"]["actions"]
            trace = f"{draw_cave(world.cave)}\n{trace_text(world, actions)}"
            files[f"part{part}/cave-{number}.txt"] = trace
    introduction = (
        "This kit has no written questions. `part1/` and `part2/` hold each practice cave, with the"
        " trace of gofai's agent in it."
    )
    return {"answers.md": document("the Wumpus World", introduction, {}), **files}


def blocks_pack(kit: Mapping[str, str], seed: int) -> dict[str, str]:
    """Write the answer files for the blocks kit, with a shortest plan for each task."""
    tasks = {name: blocks.parse_task(text) for name, text in kit.items() if "/" in name}
    plans = {
        name: code_block(f"{task}\n{' '.join(map(str, blocks.solve(task).plan or []))}")
        for name, task in tasks.items()
    }
    introduction = (
        "This kit has no written questions. `student.py` is a worked solution, and here is a"
        " shortest plan for each practice problem."
    )
    answers = document("BlockWorld", introduction, plans)
    return {"answers.md": answers, "student.py": read_text(WORKED_STUDENT, verbatim=True)}


def search_pack(kit: Mapping[str, str], seed: int) -> dict[str, str]:
    """Write the answer files for the search kit: its questions and its graphs."""
    sections = {
        f"Question {number}": f"{code_block(draw_cave(cave))}\n\n{answer}"
        for number, (cave, answer) in enumerate(search.worked_questions(seed), 1)
    }
    rows = []
    for name in (name for name in kit if name.startswith("graphs/")):
        graph = parse_graph(kit[name])
        results = (
            solve(graph, each, heuristic=graph.estimate, alphabetical=True) for each in ALGORITHMS
        )
        rows.append([name, *(" ".join(result.order or []) for result in results)])
    sections["Orders of expansion"] = (
        "One right order on each of the kit's graphs, with ties broken alphabetically. To judge"
        f" another, use `gofai search verify`.\n\n{table(['Graph', *ALGORITHMS], rows)}"
    )
    introduction = "Each answer is worked in the cave of `questions/` that its question names."
    return {"answers.md": document("search", introduction, sections)}


def maze_pack(kit: Mapping[str, str], seed: int) -> dict[str, str]:
    """Write the answer file for the maze kit, from experiments run with this seed."""
    introduction = (
        "Each depth is the mean of 100 runs on 5x5 mazes, with its standard error. A student's"
        " figures should mostly lie within three standard errors of these."
    )
    return {"answers.md": document("rook jumping mazes", introduction, maze.worked_questions(seed))}


def game_pack(kit: Mapping[str, str], seed: int) -> dict[str, str]:
    """Write the answer files for the game kit, with each tree's value and pruned leaves."""
    searches = {
        name: search_tree(game_tree(kit[name])) for name in kit if name.startswith("trees/")
    }
    rows = [
        [name, found.tree.nested(), found.value, " ".join(f"L{leaf}" for leaf in found.pruned)]
        for name, found in searches.items()
    ]
    trees = table(["File", "Tree", "Value", "Leaves pruned from left to right"], rows)
    introduction = "This kit has no written questions. `game.kif` has the rules of Pawns."
    return {"answers.md": document("games", introduction, {"The trees": trees}), "game.kif": PAWNS}


PACKS: dict[str, Callable[[Mapping[str, str], int], dict[str, str]]] = {
    "wumpus": wumpus_pack,
    "blocks": blocks_pack,
    "search": search_pack,
    "maze": maze_pack,
    "game": game_pack,
}
