"""What is said of classic rules that run, but hardly as their author meant."""

import pytest

from gofai import InputError
from gofai.errors import listening
from gofai.games import Description
from gofai.games.languages.conversion import to_infix
from gofai.games.library import NAMES, source
from gofai.games.matches import Match
from gofai.games.solver import solve
from gofai.games.tools.board import Board, draw_state
from gofai.games.tools.check import check
from gofai.games.walk import perft
from tests.games.built_in import after, interpreted

SOUND = """(role robot) (init (at home)) (road home shop) (goal robot 100)
(<= (legal robot (walk ?to)) (true (at ?from)) (road ?from ?to))
(<= (next (at ?to)) (does robot (walk ?to))) (<= terminal (true (at shop)))
"""
STUCK = "(role a) (init s) (<= (legal a go) (true s)) (goal a 100)"


def heard_in(work):
    heard = []
    with listening(heard.append):
        work()
    return heard


def findings(text):
    return check(text, games=3, engine="interpreter").findings


@pytest.mark.parametrize("name", NAMES)
def test_the_built_in_games_raise_no_doubt(name):
    assert heard_in(lambda: Description.parse(source(name))) == []
    assert [
        f
        for f in check(source(name), games=1, time_limit=0, engine="interpreter").findings
        if f.kind != "unfinished"
    ] == []


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("(<= terminal (ture (at shop)))", "did you mean true?"),
        ("(<= (leagl robot stay) (true (at home)))", "did you mean legal?"),
        ("(<= terminal (not tired))", "'tired', so it never holds"),
        ("(<= terminal (road home))", "road takes 2 arguments"),
        ("(<= terminal (true (at shop 2)))", "at takes 1 argument"),
        ("(<= terminal (true late))", "'(true late)', so it never holds"),
        ("(<= terminal (true (at shpo)))", "did you mean 'shop'?"),
        ("(<= (next (at home)) (does robot (wlak home)))", "did you mean 'walk'?"),
        ("(init (at home 2))", "at takes 1 argument"),
        ("(goal robto 0)", "'robto' is no role: did you mean robot?"),
        ("% a comment", "outside any sentence"),
        ("(=> (true (at home)) terminal)", "a rule is (<= HEAD"),
        ("(<= (at ?to) (does robot (walk ?to)))", "is init or next missing?"),
        ("(<= (next (at To)) (does robot (walk ?to)))", "was the variable ?to meant?"),
        ("(<= terminal) (true (at shop))", "'true' belongs only in the bodies"),
    ],
)
def test_a_slip_is_told_when_the_rules_are_read(rule, cause):
    [warning] = heard_in(lambda: Description.parse(SOUND + rule))
    assert (warning.line, cause in warning.cause) == (4, True)
    assert warning.cause in [finding.cause for finding in findings(SOUND + rule)]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("terminal :- true(p)", "is infix"),
        ("road(home,inn)", "is infix"),
        ("role(b)", "is infix"),
        ("% (role b)", "no comment"),
    ],
)
def test_a_file_has_one_syntax(rule, cause):
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        Description.parse(SOUND + rule)


def test_a_goal_with_no_premise_is_no_default():
    [warning] = heard_in(lambda: Description.parse(SOUND + "(<= (goal robot 0) (true (at home)))"))
    assert (warning.line, "always holds" in warning.cause) == (1, True)


@pytest.mark.parametrize("others", ["", "(role cat) (legal cat nap) (goal cat 0)"])
def test_an_end_with_no_goal_is_not_solved_in_silence(others):
    game = interpreted(SOUND.replace("(goal robot 100)", "(goal robot win)") + others)
    [warning] = heard_in(lambda: solve(game))
    assert "robot can end with the goal win, which is counted as 0" in warning.cause


def test_a_named_format_overrules_the_text():
    assert Description.parse("role(a) legal(go)", format="infix").epilog is None
    with pytest.raises(InputError, match="use kif, infix, epilog"):
        Description.parse(SOUND, format="gdl")


def test_a_forgotten_and_in_infix():
    text = "role(a) p q legal(a,b) goal(a,0)\nterminal :- p\n   q\nr :- p. q"
    [warning] = heard_in(lambda: Description.parse(text))
    assert (warning.line, "'&' missing" in warning.cause) == (3, True)


@pytest.mark.parametrize(
    ("rules", "holds"),
    [
        ("(<= (legal a go) (or (and t (not f)) f))", True),
        ("(<= (legal a go) (AND t f))", False),
        ("(<= (legal a go) (not (and t f)))", True),
        ("(and t f) (<= (legal a go) (and t f))", True),
    ],
)
def test_and_is_a_connective_unless_the_game_defines_it(rules, holds):
    for text in f"(role a) t {rules}", to_infix(f"(role a) t {rules}"):
        assert list(perft(interpreted(text), 1)) == [holds]


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        (SOUND + "(inn bar) (<= terminal (true (at bar)))", "never true", "(at bar)"),
        (SOUND.replace("(road ?from", "(road ?form"), "lone variable", "?form on line 2"),
        (SOUND.replace("(road ?from", "(road ?x"), "lone variable", "?x on line 2"),
        (SOUND.replace("100", "99"), "no win", "robot can never win"),
        (
            SOUND.replace("(goal robot 100)", "(<= (goal robot 0) terminal)")
            + "(<= (goal robot 100) (true (at home)) (true (at shop)))",
            "no win",
            "robot can never win",
        ),
    ],
    ids=range(5),
)
def test_check_looks_closer(text, kind, cause):
    [found] = findings(text)
    assert (found.kind, cause in found.cause) == (kind, True)


def test_a_state_with_no_legal_move_is_a_fault_wherever_it_is_met():
    game = interpreted(STUCK)
    for work in Match(game, ["legal"]).run, lambda: list(perft(game, 3)):
        assert ["no legal move" in warning.cause for warning in heard_in(work)] == [True]


def board_of(*pieces, rest=""):
    cells = (f"(init (cell {n // 3} {n % 3} {piece}))" for n, piece in enumerate(pieces))
    return interpreted(f"(role r) {' '.join(cells)} {rest}")


def test_different_pieces_never_share_a_glyph():
    board = Board.of(board_of("R1", "r1x", "(ab cd)", "(ab cd e)", ".", "king", "K2", "b", "w"))
    assert len(set(board.glyphs.values()) - {"."}) == 9


def test_a_board_shows_the_squares_that_lost_their_fact_or_have_two():
    rest = "(legal r go) (next (cell 0 0 x)) (next (cell 0 0 o)) (next (cell 0 1 b))"
    rest += "(<= terminal (true (cell 0 0 o)))"
    game = board_of(*"bbbbbx", rest=rest)
    lines = draw_state(game, after(game, "go")).splitlines()
    assert lines[1:3] == ["0 * . ?", "1 ? ? ?"]
    assert lines[-2:] == ["? is a square with no fact", "(cell 0 0 o) (cell 0 0 x)"]
