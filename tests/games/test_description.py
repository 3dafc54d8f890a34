"""Reading KIF, and telling valid rules from faulty ones."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.games import Description
from gofai.games.languages.reading import read
from gofai.games.library import NAMES, locate
from gofai.games.validation import find_faults
from gofai.text import clean

SOUND = "(role r) (legal r go) (goal r 0) (<= terminal (true done))\n"


def read_rules(text):
    return read(clean(text)).rules


def rules_of(text):
    return str(Description.parse("(role r)" + text)).split("\n")[1:]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("(++ -1 less-than) ; a comment\r(done)", ["(++ -1 less-than)", "done"]),
        ("(<= (goal r 100))", ["(goal r 100)"]),
        ("(<= (terminal) (not (open)) (p (f)))", ["(<= terminal (not open) (p f))"]),
        ("(<= (LEGAL R (Go ?X)) (TRUE (go ?x)))", ["(<= (legal r (Go ?X)) (true (Go ?X)))"]),
        ("(Move a) (p (move a))", ["(Move a)", "(p (move a))"]),
        ("(<= p (OR a (or b c)) d)", ["(<= p a d)", "(<= p b d)", "(<= p c d)"]),
        ("(<= p (not (or a (not b))))", ["(<= p (not a) b)"]),
        ("(<= p (not (distinct a b)))", ["(<= p (not (distinct a b)))"]),
        ("(<= p (or))", []),
        ("(<= (sees r (DOES x)) (next y))", ["(<= (sees r (DOES x)) (next y))"]),
    ],
)
def test_reading(text, rules):
    assert rules_of(text) == rules


def test_roles_keep_the_order_of_the_file():
    description = Description.parse("(role z) (role RANDOM) (role a) (role Z)")
    assert (description.roles, description.chance) == (("z", "RANDOM", "a"), "RANDOM")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(<=)", "no head"),
        ("()", "followed by a name"),
        ("((p) a)", "followed by a name"),
        ("(<= p ?x)", "cannot name a relation"),
        ("(not p)", "cannot name a relation"),
        ("(p (?f a))", "cannot name a function"),
        ("(<= p (not a b))", "takes one literal"),
        ("(<= p (distinct a))", "takes two terms"),
        ("(<= p" + " (or a b)" * 40 + ")", "limit of 10,000"),
        ("(<= (p ?x) (or (q ?x) r))", r"unsafe.*\?x"),
        ("(<= p (q ?x) (distinct ?x ?y))", r"unsafe.*\?y"),
        ("(<= p (not q)) (<= q (not p))", "not stratified"),
        ("(n z) (<= (n (s ?x)) (n ?x))", "recursion restriction"),
    ],
)
def test_a_fatal_fault_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        Description.parse(SOUND + text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(<= (role s) terminal)", "plain fact"),
        ("(true p)", "only in the bodies"),
        ("(next q) (<= p (next q))", "only in the heads"),
        ("(<= (legal r stop) (does r go))", "'legal' must not depend on 'does'"),
        ("(<= (init p) terminal)", "'init' must not depend on 'true'"),
        ("(p a) (p a b)", "relation 'p' has arity 2"),
        ("(p (f a)) (q (f a b))", "function 'f' has arity 2"),
        ("(<= (p ?x ?z) (p ?x ?y) (p ?y ?z))", "recursion restriction"),
    ],
)
def test_a_doubtful_rule_loads_with_a_warning(text, cause):
    faults = find_faults(Description.parse(SOUND + text).rules)
    assert {(f.line, f.fatal) for f in faults if cause in f.cause} == {(2, False)}


def test_all_faults_are_listed():
    faults = find_faults(read_rules("(true p)\n(p ?x)\n(q ?y)"))
    assert [fault.line for fault in faults if fault.fatal] == [None, 2, 3]
    assert sum("nothing defines" in fault.cause for fault in faults) == 3


def test_negation_between_rules_of_one_relation_is_no_cycle():
    assert find_faults(read_rules(SOUND + "(<= (goal r 100) (not (goal r 0)))")) == []


@pytest.mark.parametrize("name", NAMES)
def test_written_rules_read_back(name):
    description = Description.load(locate(name))
    assert Description.parse(str(description)) == description


@pytest.mark.parametrize("text", ["", "a b", "(go ?x)", "(go"])
def test_a_move_is_one_ground_term(text):
    with pytest.raises(InputError):
        Description.parse(SOUND).term(text)


WORDS = st.sampled_from(["<=", "not", "or", "distinct", "role", "true", "goal", "p", "?x", "?y"])
TREES = st.recursive(
    WORDS, lambda parts: st.lists(parts).map(lambda p: f"({' '.join(p)})"), max_leaves=10
)


@given(st.text() | st.lists(TREES, max_size=3).map(" ".join))
def test_any_text_gives_rules_or_an_input_error(text):
    with suppress(InputError):
        assert all(fault.cause for fault in find_faults(read_rules(SOUND + text)))
        assert Description.parse(SOUND + text).roles


def test_unsafe_base_and_input_rules_are_ignored_unless_play_uses_them():
    rules = "(role r) (base (at 1)) (base (at ?x))\n(<= (input r ?m) (role r)) (legal r go)"
    heard = []
    with listening(heard.append):
        assert str(Description.parse(rules)) == "(role r)\n(legal r go)"
    assert [note.line for note in heard if "rules are ignored" in note.cause] == [1, 2]
    with listening(heard.append), pytest.raises(InputError, match=r"\?m"):
        Description.parse(rules + "(<= (legal r ?m) (input r ?m))")
