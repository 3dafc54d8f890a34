from pathlib import Path

from gofai.games.players.puzzles.plans import Puzzle
from tests.games.puzzles import lock

QUICK = "--engine", "interpreter"


def test_ctrl_c_gives_the_best_plan_so_far(gofai, monkeypatch):
    Path("g.kif").write_text(lock(30, 14).replace("(goal r 0)", "(goal r 10)"))
    after = Puzzle.after

    def interrupted(puzzle, state, move):
        if puzzle.plan:
            raise KeyboardInterrupt
        return after(puzzle, state, move)

    monkeypatch.setattr(Puzzle, "after", interrupted)
    done = gofai("game", "solve", "g.kif", *QUICK)
    assert done.status == 130
    assert "at least 10, and at most 100" in done.out
    assert "The best way found takes 14 moves" in done.out
    assert "Solved" not in done.out


def test_a_game_that_cannot_go_on_is_not_called_solved(gofai):
    Path("g.kif").write_text(
        "(role r) (init on) (<= (legal r go) (true on)) (<= terminal (true off)) (goal r 100)"
    )
    done = gofai("game", "solve", "g.kif", *QUICK)
    assert "no legal move" in done.err
    assert "Not solved" in done.out
    assert "100" not in done.out
