import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.games import Description
from gofai.games.languages.conversion import to_infix, to_kif
from gofai.games.library import NAMES, locate, source
from gofai.games.walk import perft
from tests.games.built_in import interpreted

INFIX_PIECES = ["role(a)", "p", "q(X)", "X", "_", ":-", "&", "|", "~", "not ", "(", ")", ",", "."]
KIF_NAMES = ["++", "--", "+", "plus", "a-b", "a_b", "Foo", "-1", "minus_1", "é", "%", "_", "not"]


def moves_of(text):
    game = interpreted(text)
    return [str(move) for move in game.legal(game.initial, game.roles[0])]


@pytest.mark.parametrize("name", [name for name in NAMES if locate(name).suffix == ".kif"])
def test_there_and_back(name):
    rules = Description.parse(source(name))
    infix = to_infix(source(name))
    assert Description.parse(infix) == Description.parse(to_kif(infix)) == rules
    assert infix.count("\n%") == source(name).count("\n;")


@pytest.mark.parametrize(
    ("body", "holds"),
    [
        ("t | f & f", True),
        ("(t | f) & f", False),
        ("t & (f | t & t)", True),
        ("t & (f | t & f)", False),
        ("~(t & f)", True),
        ("not (t | f)", False),
        ("not f & ~~t", True),
        ("pair(_,_)", True),
        ("pair(X,X)", False),
        ("pair(?x,Y) & distinct(?x,Y)", True),
        ("nothing | t()", True),
    ],
)
def test_meaning(body, holds):
    text = f"% facts\nrole(a) t. pair(1,2)\nlegal(a,go) :- {body}\nf :- ~t"
    assert moves_of(text) == moves_of(to_kif(text)) == (["go"] if holds else [])


@given(st.sets(st.sampled_from(KIF_NAMES), min_size=1))
def test_renaming_keeps_names_apart(names):
    facts = " ".join(f"(n {name})" for name in names)
    rule = "(<= (legal a (go ?x+ ?X_plus ?1)) (n ?x+) (n ?x_plus) (n ?1))"
    game = interpreted(to_infix(f"(role a) {facts} {rule}"))
    assert list(perft(game, 1)) == [len(names) ** 3]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("role(a)\n% a :: b\n(<= p q)", 3, "'(' is out of place"),
        ("role(a)\np :- & q", 2, "'&' is out of place"),
        ("role(a)\np :- q $ r", 2, "'$' is out of place"),
        ("role(a)\np :- q &\n% the end\n", 2, "not finished after '&'"),
        ("role(a)\np :- q &\nr :- s", 2, "not finished after '&'"),
        ("role(a)\np :- q(a\n\nr :- s", 2, "')' is missing"),
        ("role(a)\n\np(X) :- ~q(X)", 3, "?x"),
        ("role(a)\np :- " + "~" * 5000 + "q", 2, "nests deeper"),
        ("role(a)\n" + "f(" * 5000 + "a" + ")" * 5000, 2, "nests deeper"),
    ],
    ids=range(9),
)
def test_errors(text, line, cause):
    with pytest.raises(InputError) as caught:
        Description.parse(text)
    assert caught.value.line == line
    assert cause in caught.value.cause


@given(st.lists(st.sampled_from(INFIX_PIECES) | st.text(max_size=2), max_size=12).map(" ".join))
def test_any_text_converts_or_is_refused(text):
    with contextlib.suppress(InputError):
        rules = Description.parse(f"role(a) {text}")
        assert Description.parse(to_kif(f"role(a) {text}")) == rules
        assert len(Description.parse(to_infix(f"role(a) {text}")).rules) == len(rules.rules)
