"""Files of format version 1 must open in every later release. Never write the samples anew."""

import json
from pathlib import Path

import pytest

from gofai.cli.root import main
from gofai.games.matches import Record
from gofai.maze import maze_to_json, parse_maze, parse_policy
from gofai.search import parse_graph, solve
from gofai.wumpus import cave_json, parse_cave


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


def test_a_results_file_resumes(tmp_path, capsys):
    """The fingerprint rests on the work's name and fields, so renaming those fails here."""
    header, first, second = sample("results.jsonl").splitlines(keepends=True)
    results = tmp_path / "results.jsonl"
    results.write_text(header + first, encoding="utf-8")
    with pytest.raises(SystemExit) as ended:
        main(["wumpus", "new", "--seed", "1", "--count", "2", "--json", "--results", str(results)])
    assert ended.value.code == 0, capsys.readouterr().err
    assert results.read_text(encoding="utf-8") == header + first + second
