import csv
from pathlib import Path

import pytest

from gofai.catalog import KINDS
from gofai.cli.search import compare

JUGS = """
class Jugs:
    initial = (0, 0)
    wanted = 4

    def is_goal(self, state):
        return self.wanted in state

    def successors(self, state):
        a, b = state
        ab, ba = min(a, 5 - b), min(b, 3 - a)
        for to in (3, b), (a, 5), (0, b), (a, 0), (a - ab, b + ab), (a + ba, b - ba):
            yield to, to, 1

def unfinished(state, problem):
    return int(not problem.is_goal(state))

def crashes(state):
    return 1 / 0

def forgets(state):
    pass

class Lists(Jugs):
    initial = [0, 0]

class Negative(Jugs):
    def successors(self, state):
        return [("back", state, -1)]
"""


@pytest.mark.parametrize("kind", KINDS)
def test_every_command_runs_on_every_kind(gofai, kind):
    [solved] = gofai("search", "solve", kind, "--json").records
    [compared] = gofai("search", "compare", kind, "--limit", 50, "--json").records
    [audited] = gofai("search", "audit", kind, "--max-states", 300, "--json").records
    assert solved["status"] == "solved"
    assert all(solved["cost"] <= (r["cost"] or solved["cost"]) for r in compared["results"])
    assert audited["admissible"] is not False
    assert f"Cost {solved['cost']}" in gofai("search", "solve", kind).out


@pytest.mark.parametrize(("command", "figures"), [("solve", "expanded 5"), ("audit", "6 states")])
def test_an_interrupted_search_gives_its_figures(gofai, command, figures):
    Path("count.py").write_text(
        "class Count:\n"
        "    initial = 0\n"
        "    def is_goal(self, n):\n"
        "        if n == 5: raise KeyboardInterrupt\n"
        "    def successors(self, n): return [(1, n + 1, 1)]\n"
    )
    done = gofai("search", command, "count.py:Count")
    assert (done.status, done.err.count(figures)) == (130, 1)


def test_a_users_problem_and_heuristic(gofai):
    Path("jugs.py").write_text(JUGS)
    own = "jugs.py:Jugs", "--heuristic", "jugs.py:unfinished", "--json"
    assert gofai("search", "solve", *own).records[0]["cost"] == 6
    assert gofai("search", "audit", *own).records[0]["states"] == 16


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("jugs.py:Jugs --heuristic jugs.py:crashes", "jugs.py, line 19: ZeroDivisionError"),
        ("jugs.py:Jugs --heuristic jugs.py:forgets", "not a number"),
        ("jugs.py:Lists", "not hashable"),
        ("jugs.py:Negative", "costs '-1'"),
        ("jugs.py:Mugs", "defines nothing called 'Mugs'"),
        ("jugs.py", "file.py:name"),
        ("mission --heuristic best", "turns, tour"),
        ("mission --algorithm best", "bfs, ucs"),
        ("mission --goal Arad", "for a graph"),
        ("graph --goal Paris", "no node 'Paris'"),
        ("caves", "route, mission"),
    ],
)
def test_mistakes_are_named(gofai, words, message):
    Path("jugs.py").write_text(JUGS)
    done = gofai("search", "solve", *words.split())
    assert done.status == 2
    assert message in done.err


def test_a_batch_answers_in_order_and_names_a_bad_line(gofai):
    cave = '{"size": 4, "pits": [], "wumpus": [4, 4], "gold": [1, %d]}\n'
    Path("caves.jsonl").write_text(cave % 3 + "\n" + cave % 2 + cave % 9)
    done = gofai("search", "solve", "route", "caves.jsonl", "--json")
    assert [record["cost"] for record in done.records] == [2, 1]
    assert done.status == 2
    assert "caves.jsonl, line 4" in done.err


def test_a_failed_audit_shows_its_counterexamples(gofai):
    done = gofai("search", "audit", "graph", "-", "--json", stdin="a -> b 1\nb -> c 1\nh(a) = 5")
    assert done.status == 1
    assert done.records[0]["worst_state"] == {"state": "a", "h": 5, "h_star": 2}
    assert done.records[0]["worst_edge"]["successor"] == "b"


def test_a_heuristic_that_is_negative_at_the_goal_misleads_astar_and_fails_the_audit(gofai):
    Path("low.py").write_text("def h(state):\n    return -1000 * (state == 'Bucharest')")
    asked = "graph", "--heuristic", "low.py:h"
    assert gofai("search", "solve", *asked, "--json").records[0]["cost"] == 450  # Not 418.
    done = gofai("search", "audit", *asked)
    assert done.status == 1
    assert "Admissible: yes" in done.out
    assert "Bucharest: h = -1000" in done.out


def test_a_sampled_audit_says_so(gofai):
    assert "SAMPLE" in gofai("search", "audit", "blocks", "--max-states", 100).out


def test_the_trace_has_a_line_for_each_event(gofai):
    *steps, result = gofai("search", "solve", "graph", "--trace", "--json").records
    assert sum(step["event"] == "expand" for step in steps) == result["expanded"]
    assert "improve    Bucharest  g=418" in gofai("search", "solve", "graph", "--trace").out


def test_a_comparison_is_saved(gofai):
    gofai("search", "compare", "graph", "--csv", "table.csv", "--plot", "plot.svg")
    rows = csv.DictReader(Path("table.csv").read_text().splitlines())
    assert {row["algorithm"]: row["cost"] for row in rows}["ucs"] == "418"
    assert "Uniform-cost" in Path("plot.svg").read_text()


@pytest.mark.parametrize(
    ("member", "message"),
    [
        ("def is_goal(state): pass", "def is_goal(self, state)"),
        ("def picture(self): pass", "def picture(self, plan)"),
        ("def initial(self): pass", "not a method"),
        ("heuristics = [len]", "must be a dict"),
        ("heuristics = {'h': lambda: 0}", "a function of a state"),
    ],
)
def test_a_member_of_the_wrong_shape_is_named(gofai, member, message):
    Path("jugs.py").write_text(f"{JUGS}\nclass Odd(Jugs):\n    {member}\n")
    done = gofai("search", "solve", "jugs.py:Odd")
    assert done.status == 2
    assert message in done.err


def test_a_users_prints_stay_out_of_the_answer(gofai):
    Path("loud.py").write_text("def h(state):\n    print('at', state)\n    return 0\n")
    done = gofai("search", "solve", "graph", "--heuristic", "loud.py:h", "--json")
    assert done.records[0]["cost"] == 418
    assert "at Arad" in done.err


def test_ctrl_c_keeps_the_finished_rows_but_does_not_store_them(gofai):
    Path("keys.py").write_text("def h(state):\n    raise KeyboardInterrupt\n")
    saving = "--csv", "table.csv", "--results", "results.jsonl"
    done = gofai("search", "compare", "graph", "--heuristic", "keys.py:h", *saving)
    rows = csv.DictReader(Path("table.csv").read_text().splitlines())
    assert [row["algorithm"] for row in rows] == ["bfs", "ucs", "dfs", "dfs-graph", "dls", "ids"]
    assert done.status == 130
    assert "dfs-graph" in done.out
    assert len(Path("results.jsonl").read_text().splitlines()) == 1


def test_a_batch_resumes_in_either_form_but_not_with_other_code(gofai):
    Path("h.py").write_text("def h(state):\n    return 0\n")
    words = "search", "solve", "graph", "--heuristic", "h.py:h", "--results", "results.jsonl"
    [first] = gofai(*words, "--json").records
    assert "Cost 418" in gofai(*words).out
    assert gofai(*words, "--json").records == [first]
    Path("h.py").write_text("def h(state):\n    return 1\n")
    assert "other input, options or code" in gofai(*words).err


def test_a_puzzle_aims_at_its_best_score_or_the_one_asked_for(gofai):
    rules = """(role me) (init start) (legal me left) (legal me right)
        (<= (next (went ?way)) (does me ?way)) (<= terminal (true (went ?way)))
        (<= (goal me 30) (true (went left))) (<= (goal me 80) (true (went right)))"""
    solve = "search", "solve", "puzzle", "-"
    assert "Plan: right" in gofai(*solve, stdin=rules).out
    assert "No end scores 90" in gofai(*solve, "--goal", 90, stdin=rules).out
    assert gofai(*solve, "--goal", "best", stdin=rules).status == 2


def test_a_batch_may_be_piped_in(gofai):
    tasks = gofai("blocks", "generate", "--size", 4, "--count", 3, "--seed", 1, "--json").out
    exact = gofai("blocks", "solve", "-", "--json", stdin=tasks).records
    searched = gofai("search", "solve", "blocks", "-", "--json", stdin=tasks).records
    assert [record["cost"] for record in searched] == [record["length"] for record in exact]


def test_ctrl_c_while_a_table_is_printed_keeps_the_earlier_rows(gofai, monkeypatch):
    def print_one(comparison):
        monkeypatch.setattr(compare, "print_comparison", interrupt)

    def interrupt(comparison):
        raise KeyboardInterrupt

    monkeypatch.setattr(compare, "print_comparison", print_one)
    Path("two.jsonl").write_text('{"grid": [[1, 0]]}\n{"grid": [[1, 1, 0]]}\n')
    done = gofai("search", "compare", "maze", "two.jsonl", "--algorithm", "bfs", "--csv", "t.csv")
    rows = csv.DictReader(Path("t.csv").read_text().splitlines())
    assert done.status == 130 and [(row["line"], row["cost"]) for row in rows] == [("1", "1")]
