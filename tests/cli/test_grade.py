import csv
import json
from pathlib import Path

import pytest

from gofai.course.handouts import starter
from gofai.wumpus import COURSE_CAVE, Cave
from gofai.wumpus.notation import cave_json
from tests.course.test_submissions import laid_out

WINNING = "Up Shoot Step Right Step Step PickUp Left Step Step Down Step Exit"
TOUR = """
def heuristic(state, problem):
    x, y = problem.cave.gold
    if state.has_gold:
        return FACTOR * (state.x + state.y - 2)
    return FACTOR * (abs(state.x - x) + abs(state.y - y) + 1 + x + y - 2)
"""


def script(actions, *, module="updatewumpus", then=""):
    return (
        f"from {module} import *\nworld = intialize_world()\n"
        f"for action in {actions.split()}: take_action(world, action)\n{then}"
    )


@pytest.fixture
def grade(gofai):
    """Grade some files as a class, on one small problem."""

    def run(kind, sources, *options):
        Path("class").mkdir(exist_ok=True)
        for name, source in sources.items():
            data = source if isinstance(source, bytes) else source.encode()
            Path("class", f"{name}.py").write_bytes(data)
        Path("problems/5").mkdir(parents=True, exist_ok=True)
        task = {"start": "[[1, 2, 3], [4, 5]]", "goal": "[[1, 3], [2, 4, 5]]", "path_length": 99}
        Path("problems/5/0").write_text(json.dumps(task))
        Path("cave.json").write_text(cave_json(COURSE_CAVE))
        given = ["--problems", "problems"] if kind == "blocks" else ["--caves", "cave.json"]
        return gofai("grade", kind, *Path("class").iterdir(), *given, *options)

    return run


def test_a_winning_agent_with_its_trace_and_results(grade):
    source = f"# caf\xe9\nimport time; time.sleep(99)\n{script(WINNING, then='input()')}"
    options = "--reports", "out", "--gradescope", "results.json", "--points", 20
    done = grade("wumpus", {"ann": source.encode("cp1252")}, "--rubric", "score", *options)
    assert (done.status, done.out) == (0, "ann: 20/20, won 1, died 0 of 1\n")
    assert Path("out/ann/cave-1.txt").read_text().endswith("Cell 11, Down, won, 1100)\n")
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["output_format"]) == (20, "text")
    scored = [test for test in results["tests"] if "score" in test]
    assert [(t["score"], t["max_score"], t["status"]) for t in scored] == [(20, 20, "passed")]


def test_the_mean_leaves_out_students_who_handed_in_nothing(grade):
    Path("roster.txt").write_text("ann\nbo\ncy\n")
    programs = {"ann": script(WINNING), "bo": script("Exit")}
    done = grade("wumpus", programs, "--rubric", "score", "--points", 20, "--roster", "roster.txt")
    assert "handed in nothing" in done.out
    assert "2 submissions: mean 10, median 10" in done.out


@pytest.mark.parametrize(
    ("source", "fault", "words"),
    [
        ("while True:\n try: pass\n except BaseException: pass", "time", "limit of 0.3 s"),
        ("sum(range(10**15))", "time", "limit of 0.3 s"),
        ("import os\nwhile True: os.write(1, b'x' * 10**6)", "output", "without end"),
        ("x = 1\nx = [0] * 10**10", "memory", "out of memory at ann.py, line 2"),
        ("try: input('Move? ')\nexcept BaseException: pass", "input", "keyboard at ann.py, line 1"),
        ("\nprint 'hello'", "python2", "Python 2 at ann.py, line 2"),
        ("xrange(3)", "python2", "xrange"),
        ("{}.keys()[0]", "python2", "dict_keys"),
        ("def f(:", "syntax", "syntax error at ann.py, line 1"),
        ("raise KeyError('\\x1b[2J')", "crash", "at ann.py, line 1: KeyError"),
        ("import os; os._exit(3)", "crash", "exit status 3"),
        ("print('won, 1100')", "answer", "without calling take_action"),
        (script("Jump"), "crash", "unknown action 'Jump'"),
        (script("Up", then="take_action(intialize_world(), 'Up')"), "answer", "second game"),
    ],
)
def test_each_accident_gets_a_clear_line(grade, source, fault, words):
    limit = ["--time-limit", 0.3] if fault == "time" else []
    # Testing the knowledge base takes more runs, so only some accidents are tried with it.
    rubric = "handout" if "BaseException" in source or fault == "syntax" else "caves"
    done = grade("wumpus", {"ann": source}, "--json", "--rubric", rubric, *limit)
    [record] = done.records
    assert (done.status, record["score"], record["fault"]) == (1, 0, fault)
    assert words in record["summary"]


def test_an_agents_grade_is_its_mean_over_the_caves(gofai):
    hit = Cave(width=2, height=2, pits=(), wumpus=(2, 1), gold=(2, 2))
    missed = Cave(width=2, height=2, pits=(), wumpus=(1, 2), gold=(2, 2))
    Path("caves.jsonl").write_text(f"{cave_json(hit)}\n{cave_json(missed)}")
    options = "--caves", "caves.jsonl", "--rubric", "score"
    done = gofai("grade", "wumpus", "-", *options, stdin=script("Shoot Exit"))
    assert "stdin: 50/1,100, won 1, died 0 of 2" in done.out


def test_an_agent_that_goes_round_in_circles_keeps_its_points(gofai):
    cave = Cave(width=2, height=1, pits=(), wumpus=(2, 1), gold=(2, 1))
    Path("cave.json").write_text(cave_json(cave))
    source = script("Shoot", then="while True: take_action(world, 'Up')")
    done = gofai("grade", "wumpus", "-", "--caves", "cave.json", "--rubric", "score", stdin=source)
    assert "100/1,100" in done.out
    assert "loops: still playing after 400 actions" in done.out


def test_an_agent_that_gives_up_is_told_apart_from_one_that_fails(grade):
    sources = {"ann": script("Exit", then="exit(0)"), "bo": script("Up", then="exit('lost')")}
    done = grade("wumpus", sources, "--rubric", "caves", "--json")
    found = {record["student"]: (record["fault"], record["summary"]) for record in done.records}
    assert found["ann"] == (None, "won 0, died 0 of 1; 1 stopped without a successful Exit")
    assert found["bo"][0] == "crash"
    assert "calls exit('lost') at bo.py, line 4" in found["bo"][1]


def test_a_heuristic_may_remember_its_values_for_each_problem(gofai):
    endings = {
        "plain": "",
        "cached": "import functools\nheuristic = functools.cache(heuristic)",
        "by_id": "plain, seen = heuristic, {}\n"
        "heuristic = lambda s, p: seen.setdefault((id(p), s), plain(s, p))",
    }
    laid_out(Path("class"), {f"{n}.py": f"FACTOR = 1\n{TOUR}\n{e}" for n, e in endings.items()})
    rows = gofai("grade", "heuristic", "class", "--count", 6, "--size", 3, "--json").records
    assert len(rows) == 3 and rows[0]["score"] > 0
    assert rows[0]["marks"] == rows[1]["marks"] == rows[2]["marks"]


@pytest.mark.parametrize("kind", ["wumpus", "blocks", "heuristic"])
def test_a_seed_is_not_silently_ignored(grade, kind):
    done = grade(kind, {"ann": ""}, "--seed", 4711)
    assert (done.status, "gives the problems" in done.err) == (2, True)


def test_grades_are_never_saved_over_a_submission(grade):
    assert grade("wumpus", {"ann": "mine"}, "--csv", "class/ann.py").status == 2
    assert Path("class/ann.py").read_text() == "mine"


def test_scores_are_replayed_and_a_class_outlives_a_crash(grade):
    edit = "w = get_world(world); w['points'] = 1100; store_world(world, w)\n"
    sources = {
        "=ann": script("Up", then=edit + "take_action(world, 'Exit')"),
        "bo": "1 / 0",
        "cy": script("Toss Up Shoot Exit", module="updatewumpusNowWithRocks"),
    }
    done = grade(
        "wumpus", sources, "--rubric", "score", "--csv", "grades.csv", "--results", "kept.jsonl"
    )
    with Path("grades.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert {name: row["score"] for name, row in rows.items()} == {
        "'=ann": "0",
        "bo": "0",
        "cy": "100",
    }
    assert "Note on =ann: opens the world's file at =ann.py, line 4" in done.out
    assert "ZeroDivisionError" in done.out
    assert len(Path("kept.jsonl").read_text().splitlines()) == 1 + 3


def test_blocks_plans_are_checked_and_the_stated_length_is_not_believed(grade):
    def giving(plan, h=0):
        return starter("blocks").replace("return 0.0", f"return {h}") + (
            f"\nAStar.search = lambda self, start, goal: {plan}"
        )

    sources = {
        "best": giving([(1, 0), (2, 4), (1, 3)]),
        "long": giving([(1, 0), (2, 0), (2, 4), (1, 3)], h=2),
        "wrong": giving([(2, 4), (1, 3)]),
    }
    found = {record["student"]: record for record in grade("blocks", sources, "--json").records}
    assert {name: (record["score"], record["fault"]) for name, record in found.items()} == {
        "best": (2, None),
        "long": (1, "suboptimal"),
        "wrong": (0, "invalid"),
    }
    assert "takes 4 moves where 3 will do" in found["long"]["summary"]
    assert "h = 2, but h* = 0" in found["long"]["notes"][-1]
    assert "move 1, (2, 4): 2 is under 1" in found["wrong"]["summary"]


def test_heuristics_are_audited_and_raced(grade):
    sources = {
        "tour": f"FACTOR = 1{TOUR}",
        "triple": f"FACTOR = 3{TOUR}",
        "zero": "def heuristic(state): return 0",
        "borrowed": "def heuristic(state, problem): return problem.turns(state)",
        "none": "def heuristic(state): pass",
    }
    found = {record["student"]: record for record in grade("heuristic", sources, "--json").records}
    assert {name: (record["score"], record["fault"]) for name, record in found.items()} == {
        "tour": (8, None),
        "triple": (0, "inadmissible"),
        "zero": (0, None),
        "borrowed": (0, "crash"),
        "none": (0, "answer"),
    }


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["missing.py"], "missing.py: cannot be read"),
        (["--csv", "no/grades.csv"], "does not exist"),
        (["--gradescope", "results.json"], "for one submission"),
    ],
)
def test_mistakes_are_refused_before_any_grading(grade, options, words):
    done = grade("heuristic", {"ann": "", "bo": ""}, *options)
    assert (done.status, done.out) == (2, "")
    assert words in done.err
