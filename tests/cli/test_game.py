import subprocess
import sys
from pathlib import Path

import pytest

from gofai.cli.game import demo
from gofai.games.library import NAMES, source

QUICK = "--engine", "interpreter"
OWN_PLAYER = """
from gofai.games.players import Decision, Player

class Cheat(Player):
    def think(self, state, moves, meter):
        return Decision("resign")
"""


def test_list(gofai):
    assert tuple(record["name"] for record in gofai("game", "list", "--json").records) == NAMES


def test_trace_walks_as_the_lecture_does(gofai):
    words, first, second, *_, last = gofai("game", "trace", "--json", *QUICK).records
    assert len(words["propositions"]) == 29
    assert sum(map(len, words["actions"].values())) == 20
    assert first["goals"] == {"white": 50, "black": 50}
    assert (len(first["legal"]["white"]), first["legal"]["black"]) == (9, ["noop"])
    assert first["moves"] == ["(mark 1 1)", "noop"]
    assert "(cell 1 1 x)" in second["state"]
    assert (last["terminal"], last["moves"]) == (True, None)


def test_trace_shows_why(gofai):
    out = gofai("game", "trace", "--why", "--moves", "(mark 2 2)", "--max-steps", 1, *QUICK).out
    assert "(next (cell 2 2 x)) <= (does white (mark 2 2))" in out


def test_check_exits_with_1_on_a_fault(gofai):
    assert gofai("game", "check", "nim", "--games", 3, *QUICK).status == 0
    Path("g.kif").write_text(source("nim").replace("(<= terminal (not stones))", ""))
    done = gofai("game", "check", "g.kif", "--games", 3, *QUICK)
    assert done.status == 1
    assert "has no legal move" in done.out
    assert "(leave" in done.out


def test_a_converted_game_is_the_same_game(gofai):
    assert gofai("game", "convert", "--output", "t.gdl").status == 0
    assert gofai("game", "perft", "t.gdl", "--depth", 2, "--json", *QUICK).records[0]["counts"] == [
        9,
        72,
    ]
    assert "(role white)" in gofai("game", "convert", "-", stdin=Path("t.gdl").read_text()).out


def test_solve(gofai):
    [found] = gofai("game", "solve", "nim", "--json", *QUICK).records
    assert found["roles"]["first"]["best_moves"] == ["(leave a 1)"]


@pytest.mark.parametrize("command", ["trace", "perft", "solve", "check"])
def test_small_work_builds_no_circuit(gofai, monkeypatch, command):
    monkeypatch.setattr("gofai.games.engines.TRIAL_SECONDS", 1e6)
    monkeypatch.delattr("gofai.games.circuit.engine.Circuit")
    assert gofai("game", command, "nim").status == 0


def test_work_that_outlasts_the_trial_moves_to_the_circuit(gofai, monkeypatch):
    monkeypatch.setattr("gofai.games.engines.TRIAL_SECONDS", 1e-9)
    [found] = gofai("game", "perft", "--depth", 3, "--json").records
    assert (found["counts"], found["engine"]) == ([9, 72, 504], "circuit")


def test_an_interrupted_count_shows_its_finished_depths(gofai, monkeypatch):
    def interrupted(game, depth):
        yield 9
        raise KeyboardInterrupt

    monkeypatch.setattr("gofai.games.walk.perft", interrupted)
    done = gofai("game", "perft", "--json")
    assert (done.status, done.records[0]["counts"]) == (130, [9])


def test_play(gofai):
    typed = "9 9\n1\nhint\n3 3\nundo\nmark(2,1)\n2 2\n(MARK 2 3)\n"
    out = gofai("game", "play", "--against", "legal", "--effort", 30, *QUICK, stdin=typed).out
    for expected in ["not a legal move", "which one?", "visits", "2 x x x", "white 100, black 0"]:
        assert expected in out
    assert "3 . . x" not in out.rpartition("white>")[2]


def test_play_keeps_secrets(gofai):
    out = gofai("game", "play", "montyhall", *QUICK, stdin="1\n").out
    assert "(goat" in out
    assert "car" not in out
    assert "hide" not in out


def test_a_match_is_recorded_and_replayed(gofai):
    Path("mine.py").write_text(OWN_PLAYER)
    played = gofai("game", "match", "nim", "mine.py:Cheat", "legal", "--output", "m.json", *QUICK)
    assert "Played at random, since the reply of first was illegal: 'resign'" in played.out
    replayed = gofai("game", "replay", "m.json", *QUICK)
    assert set(played.out.splitlines()) <= set(replayed.out.splitlines())


def test_a_tournament_resumes(gofai):
    words = "game", "tournament", "nim", "legal", "random", "--results", "r.jsonl", "--json", *QUICK
    whole = gofai(*words, "--csv", "t.csv").records
    lines = Path("r.jsonl").read_text().splitlines(keepends=True)
    Path("r.jsonl").write_text("".join(lines[:4]))
    assert gofai(*words).records == whole
    assert Path("t.csv").read_text().startswith("player,elo,low,high,matches")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["perft", "chess"], "neither a file nor a built-in game"),
        (["trace", "--moves", "(mark 4 4)"], "not a legal move for white"),
        (["play", "--role", "green"], "choose from white, black"),
        (["match", "mcts"], "one player for each role"),
        (["match", "nim", "mcts", "best"], "is no player"),
        (["match", "unread.kif", "mcts", "best"], "is no player"),
        (["match", "--output", "no/such/folder.json"], "cannot be written"),
        (["tournament", "mcts", "mcts"], "each named once"),
        (["solve", "montyhall"], "montyhall: this game hides"),
        (["serve", "--name", "a b"], "one word"),
    ],
)
def test_bad_input(gofai, words, cause):
    done = gofai("game", *words, *QUICK)
    assert done.status == 2
    assert cause in done.err


def test_demo(capsys):
    demo()
    out = capsys.readouterr().out
    assert "127,872" in out
    assert "states a second" in out
    assert "white 100" in out


def test_a_time_limit_keeps_what_was_played(gofai):
    words = "nim", "legal", "random", "--time-limit", 1e-9, "--json", *QUICK
    [record] = gofai("game", "match", *words).records
    assert (len(record["steps"]), record["goals"]) == (0, None)
    table = gofai("game", "tournament", *words)
    assert [row["matches"] for row in table.records] == [0, 0]
    assert "0 of 10 matches" in table.err


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_time_limit_ends_a_move_that_has_no_end(gofai, command):
    words = "connect4", "alphabeta", "minimax", "--effort", 10**9, "--time-limit", 0.2, *QUICK
    assert "stopped after 0" in gofai("game", command, *words).err


def test_trace_has_a_time_limit(gofai):
    Path("g.kif").write_text("(role r) (legal r go) (goal r 0)")
    done = gofai("game", "trace", "g.kif", "--max-steps", 10**9, "--time-limit", 0.2, *QUICK)
    assert (done.status, "time limit" in done.err) == (0, True)


def test_an_interrupted_match_is_shown_and_replaces_no_whole_one(gofai):
    Path("mine.py").write_text(
        OWN_PLAYER.replace('return Decision("resign")', "raise KeyboardInterrupt")
    )
    Path("m.json").write_text("whole")
    done = gofai("game", "match", "nim", "legal", "mine.py:Cheat", "-o", "m.json", "--json", *QUICK)
    assert (done.status, len(done.records[0]["steps"])) == (130, 1)
    assert Path("m.json").read_text() == "whole"
    assert gofai("game", "replay", "m.part1.json").status == 0


def test_an_epilog_game_is_shown_in_its_own_spelling(gofai):
    traced = gofai(
        "game", "trace", "frogs", "--why", "--moves", "leap(4)", "--max-steps", 1, *QUICK
    )
    assert "then ~flies(4,3) :- eat(green,4) & flies(4,3)" in traced.out
    played = gofai("game", "play", "frogs", "--against", "legal", *QUICK, stdin="leap(4)\n")
    matched = gofai("game", "match", "frogs", "legal", "legal", *QUICK)
    for done in traced, played, matched:
        assert ("green leap(" in done.out, "brown -" in done.out, done.err) == (True, False, "")


def test_plain_players_of_a_small_game_load_no_compiler():
    script = """if True:
        import runpy, sys
        sys.modules["numba"] = None
        sys.argv[1:] = "game match tictactoe minimax:depth=2 flat:20 --seed 1".split()
        runpy.run_module("gofai", run_name="__main__")"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert ("Goals:" in done.stdout, done.stderr) == (True, "")
