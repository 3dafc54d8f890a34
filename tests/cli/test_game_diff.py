from importlib import import_module
from pathlib import Path

from gofai.games import Game
from gofai.games.library import source

QUICK = "--engine", "interpreter"


PLAIN = "--engine", "interpreter"  # With no trial by the clock.


def test_the_status_says_whether_the_games_differ(gofai):
    assert gofai("game", "diff", "nim", "nim", *QUICK).status == 0
    Path("g.kif").write_text(source("tictactoe").replace("(<= terminal (line x))", ""))
    done = gofai("game", "diff", "tictactoe", "g.kif", "--json", *QUICK)
    [found] = done.records
    assert (done.status, found["same"], found["exhaustive"]) == (1, False, True)
    assert (len(found["moves"]), found["moves"][0]) == (5, ["(mark 1 1)", "noop"])


def test_playouts_are_labelled(gofai):
    done = gofai("game", "diff", "nim", "nim", "--max-states", 3, "--playouts", 4, *QUICK)
    assert "no proof" in done.out
    assert "4 random playouts" in done.out


def test_one_game_is_not_enough(gofai):
    done = gofai("game", "diff", "nim")
    assert (done.status, "name two games" in done.err) == (2, True)


def test_a_difference_from_the_trial_stands_if_the_circuit_has_no_time(gofai, monkeypatch):
    def trial_and_no_time(rules, engine, work, finished, time_limit):
        game = Game.of(rules, engine="interpreter")
        work(game, 60)
        return game, work(game, 0)

    monkeypatch.setattr(import_module("gofai.cli.game.shared"), "run_soonest", trial_and_no_time)
    Path("g.kif").write_text(source("tictactoe").replace("(<= terminal (line x))", ""))
    done = gofai("game", "diff", "tictactoe", "g.kif", "--max-states", 3, "--playouts", 20)
    assert (done.status, "The games differ" in done.out) == (1, True)


def test_ctrl_c_says_how_far_the_comparison_got(gofai, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("gofai.games.tools.diff.playout", interrupted)
    done = gofai("game", "diff", "tictactoe", "tictactoe", "--max-states", 20, *PLAIN)
    assert done.status == 130
    assert "no proof: all lines of fewer than 2 steps agree (21 states)" in done.err
