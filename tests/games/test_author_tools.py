"""Boards, walks, explanations, the checker and the solver."""

from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.deadline import Deadline
from gofai.games.interpreter import PositionExplainer
from gofai.games.library import source
from gofai.games.puzzle import PuzzleProblem
from gofai.games.solver import solve
from gofai.games.tools.board import Board, draw_state
from gofai.games.tools.check import check
from gofai.games.values import solve_matrix
from gofai.games.walk import first_moves, perft, walk
from tests.games.built_in import ENDLESS, PENNIES, WAGER, after, built_in, interpreted

check = partial(check, games=30, engine="interpreter")


def test_connect_four_is_drawn_upright():
    game = built_in("connect4")
    lines = draw_state(game, after(game, "(drop 4) (drop 4) (drop 1)")).splitlines()
    assert lines[-3:] == ["2 . . . Y . . .", "1 R . . R . . .", "(control yellow)"]
    assert Board.of(game).column(("drop", "4")) == 3


def test_moves_name_squares():
    assert Board.of(built_in("tictactoe")).squares(("mark", "1", "3")) == [(0, 2)]
    pawns = Board.of(built_in("breakthrough"))
    assert pawns.squares(("move", "1", "2", "2", "3")) == [(6, 0), (5, 1)]
    assert pawns.squares("noop") == []


def test_a_chess_like_board():
    game = interpreted("(role r) (init (at wk a 1)) (init (at bk b 2)) (init (at bp b 1))")
    assert draw_state(game, game.initial).splitlines() == ["    a  b", " 2  . bk", " 1 wk bp"]
    assert Board.of(game).squares(("move", "wk", "a", "1", "a", "2")) == [(1, 0), (0, 0)]


def test_a_board_on_which_the_game_ends_when_two_things_meet():
    game = interpreted("""
        (role r) (init (at 1 1 cat)) (init (at 1 2 mouse)) (init (at 2 1 hole)) (legal r pounce)
        (next (at 1 2 cat)) (next (at 1 2 mouse)) (<= terminal (true (at 1 2 cat)))""")
    assert draw_state(game, game.initial).splitlines()[1:] == ["1 C M", "2 H ."]
    assert draw_state(game, after(game, "pounce")).endswith("(at 1 2 cat) (at 1 2 mouse)")


@pytest.mark.parametrize("name", ["nim", "goofspiel", "montyhall"])
def test_games_without_a_board(name):
    assert Board.of(built_in(name)) is None


def test_an_illegal_script_is_refused():
    with pytest.raises(InputError, match="not a legal move for black"):
        after(built_in("tictactoe"), "(mark 1 1) noop (MARK 1 1)")
    with pytest.raises(InputError, match="over"):
        after(interpreted(PENNIES), "heads heads tails")


def test_perft_stops_at_its_limit():
    counts, game = [], built_in("connect4", "interpreter")
    with Deadline(stop=lambda: len(counts) == 2):
        for count in perft(game, 30):
            counts.append(count)
    assert counts == [7, 49]


def test_each_next_fact_has_its_rule():
    game = built_in("tictactoe")
    position = next(walk(game, first_moves))
    proofs = {proof.text: proof for proof in PositionExplainer(game).proofs(position)}
    assert all(proofs.values())
    assert sum(text.startswith("(next") for text in proofs) == 10
    line = source("tictactoe").splitlines()[proofs["(next (cell 1 1 x))"].rule.line - 1]
    assert "(does white (mark ?m ?n))" in line


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("(<= (legal white noop) (true (control black)))", "", "no move"),
        ("(<= (goal black 0) (line x))", "", "no goal"),
        ("(goal black 50) (not (line x))", "(goal black 50)", "many goals"),
        ("(goal white 100)", "(goal white 101)", "bad goal"),
        ("(<= (base (cell ?m ?n o)) (index ?m) (index ?n))", "", "base"),
        ("(<= (input ?r noop) (role ?r))", "", "input"),
    ],
)
def test_check_finds_a_planted_fault_and_the_way_there(old, new, kind):
    text = source("tictactoe").replace(old, new)
    [found] = [finding for finding in check(text).findings if not finding.warning]
    assert found.kind == kind
    game = interpreted(text)
    state = game.initial
    for moves in found.moves:
        state = game.next(state, moves)
    assert game.is_terminal(state) == ("goal" in kind)


def test_check_lists_every_fault_of_the_rules():
    report = check("(role a)\n(<= (p ?x) (not (q ?x)))\n(<= r (not r))")
    assert not report.sound
    assert {2, 3} <= {found.line for found in report.findings if not found.warning}


@pytest.mark.parametrize(
    ("rule", "sound"),
    [
        ("(<= (legal white noop) (does black noop))", False),
        ("(<= (init late) (true (control black)))", False),
        ("(<= (true late) (role white))", False),
        ("(<= marked (next (cell 1 1 x)))", True),
    ],
)
def test_a_broken_keyword_rule_is_a_fault_unless_real_games_break_it(rule, sound):
    report = check(f"{rule}\n{source('tictactoe')}", games=1)
    assert [found.warning for found in report.findings if found.line == 1] == [sound]


def test_check_finds_games_that_do_not_end():
    assert "comes back" in check(ENDLESS).findings[-1].cause
    assert "after 3 steps" in check(source("nim"), max_steps=3).findings[-1].cause


@pytest.mark.parametrize("moves", ["", "(leave a 1)", "(leave c 2) (leave b 3)", "(leave b 0)"])
def test_nim_is_won_by_leaving_an_exclusive_or_of_zero(moves):
    game = built_in("nim")
    state = after(game, moves)
    heaps = {fact[1]: int(fact[2]) for fact in game.facts(state) if fact[0] == "heap"}
    [mover] = [fact[1] for fact in game.facts(state) if fact[0] == "control"]
    total = heaps["a"] ^ heaps["b"] ^ heaps["c"]
    found = solve(game, state).roles[mover]
    assert found.value == (100 if total else 0)
    for (_, heap, left), value in found.move_values.items():
        assert value == (100 if total ^ heaps[heap] == int(left) else 0)


def test_only_the_centre_answers_a_corner():
    game = built_in("tictactoe")
    found = solve(game, after(game, "(mark 1 1)")).roles["black"]
    assert (found.value, found.best_moves) == (50, [("mark", "2", "2")])


def test_simultaneous_moves_are_mixed():
    roles = solve(interpreted(PENNIES)).roles
    assert roles["guesser"].strategy == {"heads": Fraction(1, 3), "tails": Fraction(2, 3)}
    assert (roles["guesser"].value, roles["hider"].value) == (Fraction(100, 3), Fraction(200, 3))


def test_chance_is_averaged():
    [found] = solve(interpreted(WAGER)).roles.values()
    assert found.move_values == {"bet": Fraction(200, 3), "keep": 60}


def test_a_game_may_be_deeper_than_the_stack():
    steps = " ".join(f"(succ {n} {n + 1})" for n in range(1200))
    game = interpreted(f"""(role r) (init 0) (legal r go) (goal r 70) {steps}
        (<= (next ?m) (true ?n) (succ ?n ?m)) (<= terminal (true 1200))""")
    solution = solve(game)
    assert (solution.roles["r"].value, len(solution.plan)) == (70, 1200)


def test_what_cannot_be_solved():
    assert solve(interpreted(ENDLESS)).status == "endless"
    assert solve(built_in("connect4"), stop=lambda: True).status == "limit"
    with pytest.raises(InputError, match="hides information"):
        solve(built_in("montyhall"))
    with pytest.raises(InputError, match="one role"):
        PuzzleProblem(built_in("nim"))


@given(
    st.lists(
        st.lists(st.integers(0, 5).map(Fraction), min_size=4, max_size=4), min_size=1, max_size=4
    )
)
def test_both_sides_of_a_matrix_game_can_hold_its_value(rows):
    columns = list(zip(*rows, strict=True))
    value, mix = solve_matrix(rows)
    _, answer = solve_matrix([[-cell for cell in column] for column in columns])
    assert sum(mix) == sum(answer) == 1
    assert min(mix + answer) >= 0
    assert min(sum(map(Fraction.__mul__, mix, column)) for column in columns) == value
    assert max(sum(map(Fraction.__mul__, answer, row)) for row in rows) == value
