"""Files of format version 1 must open in every later release. Never write the samples anew."""

import json
from pathlib import Path

import pytest

from gofai.games.matches import Record
from gofai.maze import parse_maze
from gofai.maze.notation import maze_to_json
from gofai.maze.restarting import parse_policy
from gofai.search import parse_graph, solve
from gofai.wumpus import parse_cave
from gofai.wumpus.notation import cave_json


def sample(name):
    return (Path(__file__).with_name("version1") / name).read_text(encoding="utf-8")


def test_a_cave_opens_whole():
    text = sample("cave.json")
    assert json.loads(cave_json(parse_cave(text))) | {"seed": 1} == json.loads(text)


def test_a_maze_opens_whole():
    text = sample("maze.json")
    saved, read = json.loads(text), maze_to_json(parse_maze(text))
    assert saved.keys() - read.keys() == {"moves", "path", "distances", "shortest_paths"}
    assert json.loads(json.dumps(read)).items() <= saved.items()


def test_a_restart_policy_opens_whole():
    text = sample("policy.json")
    assert sorted(map(list, parse_policy(text).go)) == json.loads(text)["go"]


def test_a_match_record_opens_whole():
    text = sample("match.json")
    assert json.loads(json.dumps(Record.parse(text).as_json())) == json.loads(text)


def test_a_graph_opens():
    assert solve(parse_graph(sample("graph.txt")), "ucs").cost == 7


def test_a_world_of_the_course_goes_on(gofai):
    import updatewumpusNowWithRocks as world

    Path("WumpusWorldDataFolder").mkdir()
    Path("WumpusWorldDataFolder/Wumpus1.json").write_text(sample("world.json"))
    assert world.get_world("Wumpus1") == json.loads(sample("world.json"))
    assert world.take_action("Wumpus1", "Shoot")[4:] == ["scream", "Cell 12", "Up", "living", 100]


BATCHES = {
    "wumpus-new": "wumpus new --seed 1 --count 2",
    "wumpus-play": "wumpus play --brief",
    "wumpus-evaluate": "wumpus evaluate --games 2",
    "search-solve": "search solve graph",
    "search-solve-pasted": "search solve graph graph.tsv",
    "search-compare": "search compare graph --algorithm ucs",
    "search-audit": "search audit graph",
    "blocks-generate": "blocks generate --count 2",
    "blocks-solve": "blocks solve",
    "maze-solve": "maze solve",
    "maze-generate": "maze generate --method random --count 2",
    "game-tournament": "game tournament nim legal random --rounds 1 --engine interpreter",
}


@pytest.mark.parametrize("name", BATCHES)
def test_a_results_file_is_still_its_commands(gofai, name):
    """The fingerprint rests on the names of the work and its fields, so a rename fails here."""
    text = sample(f"results/{name}.jsonl")
    Path("graph.tsv").write_text(sample("graph.tsv"), encoding="utf-8")
    Path("results.jsonl").write_text(text, encoding="utf-8")
    done = gofai(*BATCHES[name].split(), "--results", "results.jsonl")
    assert done.status == 0, done.err
    assert done.out
    assert Path("results.jsonl").read_text(encoding="utf-8") == text
