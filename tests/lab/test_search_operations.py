import json

import pytest

from gofai.catalog import pose
from gofai.lab.api.search.recording import MAX_NODES
from gofai.search import ALGORITHMS, solve
from gofai.search.adapting import heuristics_of

POPS = {"expand", "stale", "cycle", "cutoff", "goal"}
# The cheap way to C is found after C is expanded, and after a dear way to D is queued.
REOPENING = "start: S\ngoal: G\nS A 1\nS B 1\nA C 1\nB C 2\nC G 3\nS D 4\nA D 1\nh(A) = 4\nh(B) = 1"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("kind", ["graph", "route"])
def test_a_recording_replays_the_search_and_foretells_each_pop(ask, kind, algorithm):
    text = REOPENING if kind == "graph" else ".G\n.W"
    problem = pose(kind, text)
    name, h = next(iter(heuristics_of(problem).items()))
    run = ask("search/run", kind=kind, text=text, algorithm=algorithm, heuristic=name)
    rank, frontier = {node: i for i, node in enumerate(run["order"])}, set()
    for step, node, _ in run["steps"]:
        if step in POPS:
            assert node == min(frontier, key=rank.get)
            frontier.remove(node)
        elif step == "forget":
            frontier.remove(node)
        elif step in ("start", "push", "improve", "end", "back-up"):
            frontier.add(node)

    plan, node = [], run["nodes"][run["steps"][-1][1]]
    while node["parent"] >= 0:
        plan, node = [node["action"], *plan], run["nodes"][node["parent"]]
    expected = solve(problem, algorithm, heuristic=h)
    assert (plan, len(frontier)) == (expected.plan, expected.frontier)


def test_a_run_is_cut_at_the_limit_of_nodes(ask):
    run = ask("search/run", algorithm="ids")
    assert (len(run["nodes"]), run["outcome"]) == (MAX_NODES, None)


def test_a_comparison_tells_no_solution_from_a_limit(client, monkeypatch):
    monkeypatch.setattr("gofai.lab.api.search.operations.DEFAULT_LIMIT", 500)
    answer = client.post("api/search/compare", json={"text": "..PG\n...P\n..W."})
    results = [json.loads(line).get("partial") for line in answer.iter_lines()]
    status = {result["algorithm"]: result["status"] for result in results if result}
    assert list(status) == [name for name in ALGORITHMS if name != "bidirectional"]
    assert (status["astar"], status["ids"]) == ("unsolvable", "limit")


def test_an_audit_points_at_real_counterexamples(ask):
    found = ask("search/audit", heuristic="own", seed=2)
    states = found["states"]
    over = {i for i, s in enumerate(states) if s["hStar"] is not None and s["h"] > s["hStar"]}
    assert over and set(found["overestimates"]) == over
    assert found["drops"]
    assert all(states[a]["h"] > cost + states[b]["h"] for a, _, cost, b in found["drops"])


def test_a_students_error_is_laid_at_its_line(ask):
    error = ask("search/run", kind="maze", heuristic="own")["error"]
    assert error["file"].endswith("student.py")
    assert error["line"] and "AttributeError" in error["cause"]


def test_a_request_cannot_name_a_file(ask, tmp_path):
    file = tmp_path / "h.py"
    file.write_text("def h(state): return 0")
    cause = ask("search/run", heuristic=f"{file}:h")["error"]["cause"]
    assert "has no heuristic" in cause and "file.py:name" not in cause
    assert ask("search/run", kind=f"{file}:h")["error"]["cause"].startswith("kind ")


@pytest.mark.parametrize(
    "kind, text, cause",
    [
        ("route", "..\n.?", "'?' is not a square"),
        ("route", '{"size": 31, "pits": [], "wumpus": [2, 1], "gold": [2, 2]}', "at most 30"),
        ("maze", "\n".join(["1 " * 31] * 31), "at most 30"),
        ("blocks", " -> ".join([str([list(range(1, 14))])] * 2), "at most 12"),
        ("graph", "start: n0\ngoal: n1\n" + "".join(f"n0 n{i}\n" for i in range(200)), "most 150"),
    ],
    ids=["letter", "cave", "maze", "blocks", "graph"],
)
def test_a_world_that_cannot_be_drawn_is_refused(ask, kind, text, cause):
    assert cause in ask("search/world", kind=kind, text=text)["error"]["cause"]


@pytest.mark.parametrize("kind", ["route", "mission", "graph", "blocks", "maze"])
def test_the_text_offered_for_editing_is_the_same_world(ask, kind):
    world = ask("search/world", kind=kind, size=12, seed=3)
    assert ask("search/world", kind=kind, text=world["text"]) == world
