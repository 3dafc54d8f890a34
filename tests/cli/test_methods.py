"""The commands that check a method: `search verify` and `game tree`."""

from pathlib import Path

import pytest

GRAPH = "start: S\ngoal: G\nS -> A 1\nS -> B 4\nA -> B 1\nA -> G 9\nB -> G 2\n"


@pytest.mark.parametrize(
    ("order", "step"), [("S,A,B,G", None), ("S A B G", None), ("S -> A → G", 3), ("S; A", 3)]
)
def test_verify_names_the_first_wrong_step(gofai, order, step):
    done = gofai(
        "search",
        "verify",
        "graph",
        "-",
        "--algorithm",
        "ucs",
        "--order",
        order,
        "--json",
        stdin=GRAPH,
    )
    assert (done.status, done.records[0]["step"]) == (int(step is not None), step)


@pytest.mark.parametrize("problem", ["route", "mission", "blocks", "maze", "graph"])
def test_the_order_that_solve_prints_is_verified(gofai, problem):
    order = gofai("search", "solve", problem, "--json").records[0]["order"]
    assert gofai("search", "verify", problem, "--order", ", ".join(order)).status == 0
    assert gofai("search", "verify", problem, "--order", ", ".join(order[1:])).status == 1


def test_verify_refuses_a_name_that_is_no_state(gofai):
    done = gofai("search", "verify", "graph", "-", "--order", "S,X", stdin=GRAPH)
    assert (done.status, "step 2, at 'X', names no state" in done.err) == (2, True)


def test_a_trace_shows_the_frontier(gofai):
    steps = gofai("search", "solve", "graph", "-", "--trace", "--json", stdin=GRAPH).records
    frontiers = [
        [(n["state"], n["f"]) for n in s["frontier"]] for s in steps[:-1] if "frontier" in s
    ]
    assert frontiers[1:3] == [[("A", 1), ("B", 4)], [("B", 2), ("B", 4), ("G", 10)]]


def test_a_tree_is_read_from_a_file_and_min_may_move_first(gofai):
    Path("tree.txt").write_text("[[3, 1],\n [4, 0]]")
    assert gofai("game", "tree", "tree.txt", "--json").records[0]["value"] == 1
    [found] = gofai("game", "tree", "tree.txt", "--min-first", "--json").records
    assert (found["value"], found["pruned"]) == (3, [3])


def test_a_game_s_tree_has_the_value_of_the_game(gofai, monkeypatch):
    moves = "(mark 1 1) (mark 1 2) (mark 2 2) (mark 3 3)"
    assert (
        gofai("game", "tree", "tictactoe", "--moves", moves, "--depth", 5, "--json").records[0][
            "value"
        ]
        == 100
    )
    [chance] = gofai("game", "tree", "montyhall", "--depth", 1, "--json").records
    assert chance["algorithm"] == "expectiminimax"
    monkeypatch.setattr("gofai.search.gametree.MAX_NODES", 100)
    assert "100 nodes" in gofai("game", "tree", "connect4", "--depth", 500).err


def test_one_s_own_leaves_are_checked(gofai):
    assert gofai("game", "tree", "--leaves", "0,1,2,3,6,7,8").status == 0
    assert gofai("game", "tree", "--leaves", "L0 L1 L3", "--json").records[0]["step"] == 3


@pytest.mark.parametrize(
    "words",
    [["--leaves", "0", "--algorithm", "minimax"], ["--depth", 1], ["tictactoe", "--min-first"]],
)
def test_an_option_that_would_be_ignored_is_refused(gofai, words):
    assert gofai("game", "tree", *words).status == 2


def test_capitals_matter_only_where_they_tell_nodes_apart(gofai):
    graph = "start: S\ngoal: G\nS -> a 1\nS -> A 2\nA -> G 1\n"
    verify = "search", "verify", "graph", "-", "--order"
    assert [gofai(*verify, o, stdin=graph).status for o in ("s,a,A,g", "s,A,a,g")] == [0, 1]


def test_a_trace_from_both_ends_says_which_nodes_go_backward(gofai):
    words = "search", "solve", "graph", "-", "--algorithm", "bidirectional", "--trace"
    assert "A (1); B backward (2); B (4); A backward (9)" in gofai(*words, stdin=GRAPH).out
