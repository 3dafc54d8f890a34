"""A goal that is not one whole number from 0 to 100 is counted in one way, and always told."""

import pytest

from gofai.errors import listening
from gofai.games.solver import solve
from tests.games.puzzles import on

pytestmark = pytest.mark.slow

RULES = """(role a) {others} (init (at top)) (<= (legal a down) (true (at top)))
    (<= (legal a fine) (true (at down))) (<= (legal a odd) (true (at down)))
    (<= (next (at ?m)) (does a ?m)) (<= terminal (true (at fine))) (<= terminal (true (at odd)))
    (<= (goal a {fine}) (true (at fine))) (<= (goal a ?g) (true (at odd)) (prize ?g)) {prizes}"""


@pytest.mark.parametrize("engine", ["interpreter", "circuit"])
@pytest.mark.parametrize("others", ["", "(role b) (legal b wait) (goal b 0)"])
@pytest.mark.parametrize(
    ("fine", "prizes", "value", "words"),
    [
        (30, "(prize 62.5)", 30, "the goal 62.5, which is counted as 0"),
        (30, "(prize 50) (prize 100)", 30, "the goal 50 and 100, which is counted as 0"),
        (30, "(prize 150)", 100, "the goal 150, which is counted as 100"),
        (100, "(prize 150)", 100, "the goal 150, which is counted as 100"),
        (30, "(prize 70)", 70, ""),
    ],
)
def test_solve_tells_of_an_odd_goal(engine, others, fine, prizes, value, words):
    game, heard = on(engine, RULES.format(others=others, fine=fine, prizes=prizes)), []
    with listening(heard.append):
        assert solve(game).roles["a"].value == value
    told = [f"the rules have a fault: a can end with {words}"] if words else []
    assert list(map(str, heard)) == told
