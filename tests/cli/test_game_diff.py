from pathlib import Path

from gofai.games.library import source

QUICK = "--engine", "interpreter"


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
