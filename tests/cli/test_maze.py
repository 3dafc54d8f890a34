import json
from itertools import islice
from pathlib import Path

import pytest

from gofai.cli.maze import demo, learn
from gofai.maze import Board, features, parse_maze
from gofai.maze.orders import Order
from gofai.maze.progression import example_for
from gofai.maze.records import maze_from_json

pytestmark = pytest.mark.slow

SMALL = "2 1 2\n1 1 2\n2 1 0\n"


def test_solve_prints_the_assignments_format_and_a_solution(gofai):
    out = gofai("maze", "solve", "-", stdin=SMALL).out
    assert out.startswith("2 1 2 \n1 1 2 \n2 1 0 \n\nMoves from start:\n 0 --  1 \n")
    assert out.endswith("\n-2\n\nOne of 2 shortest solutions, in 2 moves: DR\n")


def test_a_batch_answers_in_order_and_no_solution_is_an_answer(gofai):
    Path("m.jsonl").write_text('{"grid": [[1, 0]]}\n{"grid": [[5, 0]]}\n')
    done = gofai("maze", "solve", "m.jsonl", "--json")
    answers = [(r["moves"], r["path"], r["shortest_paths"]) for r in done.records]
    assert (done.status, answers) == (0, [(1, "R", 1), (None, None, 0)])


def test_options_put_a_grid_under_other_rules(gofai):
    assert gofai("maze", "solve", "-", "--queen", "--json", stdin=SMALL).records[0]["path"] == "DR"
    assert "Maze: 3x3, hex" in gofai("maze", "solve", "-", "--tiling", "hex", stdin=SMALL).out


def test_analyze(gofai):
    assert "3: (0, 2), (3, 2), (4, 2)" in gofai("maze", "analyze").out
    assert gofai("maze", "analyze", "--json").records[0]["white_holes"] == [[1, 2]]


@pytest.mark.parametrize("method", ["random", "descent", "restarts", "uphill", "anneal", "best"])
def test_a_seed_repeats_each_method(gofai, method):
    words = "maze", "generate", "--method", method, "--count", 2, "--seed", 3, "--json"
    first, second = records = gofai(*words).records
    assert gofai(*words).records == records and first["grid"] != second["grid"]


def test_a_methods_options_choose_it(gofai):
    words = "maze", "generate", "--iterations", 10, "--descents", 3, "--json"
    assert gofai(*words).records[0]["iterations"] == 30
    assert "descents has no effect" in gofai(*words, "--method", "descent").err


def test_a_variant_is_generated_saved_reopened_and_drawn(gofai):
    variant = "--size 4x6 --tiling hex --torus --queen --no-u-turn --walls 3 --blocked 2"
    words = f"maze generate {variant} --iterations 500 --seed 1 -o m.json --json"
    [made] = gofai(*words.split()).records
    [solved] = gofai("maze", "solve", "m.json", "--json").records
    assert solved.items() <= made.items() and (len(made["walls"]), made["torus"]) == (3, True)
    assert gofai("maze", "draw", "m.json", "-o", "m.svg", "--solution").status == 0
    assert f"{made['moves']} moves" in Path("m.svg").read_text()


def test_ctrl_c_prints_and_saves_the_best_maze_so_far(gofai):
    Path("tiring.py").write_text(
        "from itertools import count\n"
        "calls = count()\n"
        "def energy(maze):\n"
        "    if next(calls) == 500: raise KeyboardInterrupt\n"
        "    return -sum(map(sum, maze.grid))\n"
    )
    done = gofai("maze", "generate", "--objective", "tiring.py:energy", "-o", "m.json", "--json")
    [best] = done.records
    assert done.status == 130 and best["interrupted"] and best["iterations"] > 0
    assert json.loads(Path("m.json").read_text())["grid"] == best["grid"]


def test_a_book_of_large_mazes_has_a_small_example_under_the_same_rules():
    example = example_for(Order(Board(14, 14, queen=True), 30, 9, "design"))
    assert (example.board, example.walls, example.blocked) == (Board(5, 5, queen=True), 2, 1)


def test_a_printed_design_reads_back(gofai):
    words = "maze", "generate", "--objective", "design", "--length", 9, "--seed", 1
    found = features(parse_maze(gofai(*words).out))
    assert found.is_sound and found.moves == 9


def test_a_design_that_falls_short_says_so(gofai):
    done = gofai("maze", "generate", "--size", 2, "--objective", "design", "--length", 9, "--json")
    assert done.records[0]["design_met"] is False and "falls short" in done.err


def test_a_users_objective(gofai):
    Path("own.py").write_text(
        "def total(m): return sum(map(sum, m.grid))\ndef bad(m): 1 / 0\ndef none(m): pass"
    )
    words = "maze", "generate", "--size", 3, "--iterations", 300, "--seed", 1, "--objective"
    assert gofai(*words, "own.py:total", "--json").records[0]["energy"] == 8
    assert "own.py, line 2: ZeroDivisionError" in gofai(*words, "own.py:bad").err
    assert "must give a finite number" in gofai(*words, "own.py:none").err


def test_a_batch_resumes_from_its_results(gofai):
    words = "maze", "generate", "--iterations", 50, "--count", 4, "--results", "r.jsonl", "--json"
    whole = gofai(*words).records
    Path("r.jsonl").write_text("".join(Path("r.jsonl").read_text().splitlines(True)[:-2]))
    assert gofai(*words).records == whole


def test_compare_gives_falling_curves_a_plot_and_a_table(gofai):
    words = "maze compare --iterations 1005 --descents 3 --trials 4 --plot p.svg --csv c.csv --json"
    records = gofai(*words.split()).records
    assert [record["iterations"][-1] for record in records] == [1005] * 4
    assert all(
        r["means"] == sorted(r["means"], reverse=True) and r["means"][-1] < -10 for r in records
    )
    assert "<svg" in Path("p.svg").read_text() and "restarts, 3 x 335" in Path("c.csv").read_text()


def test_the_bandit_prints_each_arm(gofai):
    words = "maze", "learn", "bandit", "--pulls", 60, "--strategy", "softmax"
    assert sum(arm["count"] for arm in gofai(*words, "--json").records[0]["arms"]) == 60
    assert "3200" in gofai(*words).out


def test_a_learned_policy_drives_generate(gofai):
    out = gofai("maze", "learn", "sarsa", "--episodes", 50, "--trials", 5, "--output", "p.json").out
    assert "RESTART" in out and json.loads(Path("p.json").read_text())["version"] == 1
    records = gofai("maze", "generate", "--policy", "p.json", "--count", 3, "--json").records
    assert [record["moves"] >= 18 for record in records] == [True] * 3
    assert gofai("maze", "generate", "--policy", "p.json", "--size", 6).status == 2


def test_a_book_is_graded(gofai):
    records = gofai("maze", "book", "--count", 3, "--size", 4, "--seed", 1, "--json").records
    assert [record["moves"] for record in records] == [4, 6, 8]
    assert all(features(maze_from_json(record)).is_sound for record in records)
    assert Path("mazes.pdf").read_bytes().startswith(b"%PDF")


def test_play(gofai):
    Path("m.txt").write_text(SMALL)
    out = gofai("maze", "play", "m.txt", stdin="u\nzz\nright\nundo\nhint\ndu\n\x1b[Bright\n").out
    for said in (
        "no room to jump 2 going U",
        "'ZZ' is not a direction",
        "Go D.",
        "Solved in 4 moves",
    ):
        assert said in out
    assert gofai("maze", "play", stdin="").status == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve missing.txt", "missing.txt: cannot be read"),
        ("solve --tiling hex --torus", "even number of rows"),
        ("generate --size 101", "at most 100"),
        ("generate --size 1", "at least two cells"),
        ("generate --size big", "--size: a size is a number"),
        ("generate --decay 1.5", "decay must be"),
        ("generate --length 9", "--length is for"),
        ("generate --objective fun", "no objective is called"),
        ("generate --walls 99", "has room for"),
        ("generate --count 2 -o m.json", "save several as .jsonl"),
        ("generate -o nowhere/m.json", "folder does not exist"),
        ("draw -o m.gif", "must end in"),
        ("book --paper a0", "a4 or letter"),
        ("book --title \U00018b00", "cannot print"),
        ("solve - --format xml", "no format is called"),
        ("learn sarsa --gamma 3", "gamma must be"),
    ],
)
def test_bad_input(gofai, words, cause):
    done = gofai("maze", *words.split(), stdin=SMALL)
    assert (done.status, done.out) == (2, "") and cause in done.err


def test_demo(capsys):
    demo()
    assert "Moves from start:" in capsys.readouterr().out


def test_an_interrupted_comparison_shows_the_trials_that_all_methods_finished(gofai):
    Path("weary.py").write_text(
        "from itertools import count\n"
        "calls = count()\n"
        "def energy(maze):\n"
        "    if next(calls) == 1000: raise KeyboardInterrupt\n"
        "    return -sum(map(sum, maze.grid))\n"
    )
    done = gofai("maze", "compare", "--objective", "weary.py:energy", "--iterations", 100)
    assert done.status == 130 and "2 trials of each" in done.out and "anneal" in done.out


def test_a_comparison_ends_at_its_time_limit(gofai):
    done = gofai("maze", "compare", "--trials", 10**4, "--time-limit", 0.1)
    assert done.status == 0 and "Stopped by the time limit" in done.err


RAGGED = "Maze: 3x4, ragged, exits\n. 1 1 E\n(1) 3 3 .\n1 2 2 E\n"


def test_a_maze_with_exits_is_solved_and_played(gofai):
    Path("m.txt").write_text(RAGGED)
    [solved] = gofai("maze", "solve", "m.txt", "--json").records
    assert (solved["path"], solved["exit"], solved["version"]) == ("DRR", [2, 3], 2)
    assert "Solved in 3 moves" in gofai("maze", "play", "m.txt", stdin="drr\n").out


def test_a_book_of_ones_own_mazes(gofai):
    Path("long.txt").write_text(RAGGED)
    Path("short.txt").write_text(SMALL)
    Path("stuck.jsonl").write_text('{"grid": [[1, 0]]}\n{"grid": [[5, 0]]}\n')
    done = gofai("maze", "book", "long.txt", "short.txt", "--json")
    assert [(r["puzzle"], r["source"]) for r in done.records] == [(1, "short.txt"), (2, "long.txt")]
    assert "short.txt: has 2 shortest solutions" in done.err and Path("mazes.pdf").exists()
    assert "stuck.jsonl, maze 2: has no solution" in gofai("maze", "book", "stuck.jsonl").err


def test_a_variant_is_saved_as_text(gofai):
    words = "maze generate --tiling hex --walls 2 --blocked 1 --method random -o m.txt --json"
    [made] = gofai(*words.split()).records
    assert parse_maze(Path("m.txt").read_text()) == maze_from_json(made)


def test_an_interrupted_batch_of_a_billion_leaves_an_earlier_file_whole(gofai):
    Path("brief.py").write_text(
        "from itertools import count\n"
        "calls = count()\n"
        "def energy(maze):\n"
        "    if next(calls) == 3: raise KeyboardInterrupt\n"
        "    return 0\n"
    )
    Path("m.jsonl").write_text("earlier")
    words = f"maze generate --method random --count {10**9} --objective brief.py:energy -o m.jsonl"
    assert gofai(*words.split()).status == 130 and Path("m.jsonl").read_text() == "earlier"
    assert len(Path("m.part1.jsonl").read_text().splitlines()) == 3


@pytest.mark.parametrize(("learner", "key"), [("bandit", "pulls"), ("sarsa", "episodes")])
def test_an_interrupted_learner_prints_what_it_has_learned(gofai, monkeypatch, learner, key):
    whole = getattr(learn, f"restart_{learner}")

    def interrupted(*arguments, **options):
        yield from islice(whole(*arguments, **options), 7)
        raise KeyboardInterrupt

    monkeypatch.setattr(learn, f"restart_{learner}", interrupted)
    done = gofai("maze", "learn", learner, "--json")
    assert (done.status, done.records[0][key]) == (130, 7)
