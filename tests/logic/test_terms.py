from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from gofai.logic import instantiate, match, unify
from gofai.logic.terms import nests_deeper, variables

terms = st.recursive(
    st.sampled_from(["a", "b", "?x", "?y", "?z"]),
    lambda inner: st.tuples(st.just("f"), inner) | st.tuples(st.just("g"), inner, inner),
    max_leaves=5,
)
VALUES = ["a", "b", ("f", "a"), ("g", "a", "b")]


@given(terms, terms)
def test_a_unifier_is_resolved_and_covers_every_ground_one(left, right):
    unifier = unify(left, right)
    if unifier is not None:
        assert instantiate(left, unifier) == instantiate(right, unifier)
        assert not unifier.keys() & set(variables(tuple(unifier.values())))
    for values in product(VALUES, repeat=3):
        ground = dict(zip(["?x", "?y", "?z"], values, strict=True))
        if instantiate(left, ground) == instantiate(right, ground):
            assert unifier is not None
            assert match(instantiate(left, unifier), instantiate(left, ground)) is not None


def test_the_occurs_check_sees_through_bindings():
    assert unify(("P", "?x", "?y"), ("P", "?y", ("f", "?x"))) is None
    assert unify("?y", ("f", "?x"), {"?x": "?y"}) is None


def test_given_bindings_are_resolved_and_left_alone():
    bindings = {"?x": ("f", "?y")}
    assert unify("?y", "a", bindings) == {"?x": ("f", "a"), "?y": "a"}
    assert bindings == {"?x": ("f", "?y")}


def test_match_is_one_way_and_minds_length():
    assert match(("P", "a"), ("P", "?x")) is None
    assert match(("P", "?x"), ("P", "a", "b")) is None
    assert match(("P", "?x", "?x"), ("P", "a", "b")) is None


def test_depth_is_measured_without_recursion():
    term = "0"
    for _ in range(5000):
        term = ("s", term, term)
    assert nests_deeper(term, 4999)
    assert not nests_deeper(term, 5000)
