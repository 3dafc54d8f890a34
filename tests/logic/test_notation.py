import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.logic import Compare, KnowledgeBase, Not, Rule, show
from gofai.logic.notation import (
    flat_atom,
    flat_formula,
    parse,
    parse_formula,
    parse_formulas,
    parse_sentences,
)
from tests.logic.reference import random_rule

PIECES = [
    "P",
    "Q(",
    "(",
    ")",
    "?x",
    "?y",
    ",",
    ", ",
    " ",
    "&",
    "~",
    "=>",
    "!=",
    "=",
    "\n",
    "a",
    "V",
]
PIECES += ['"', "#", ".", "-", "?", "\\", "'", "é", "P(a)", "P(?x)"]
soup = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def test_every_kind_of_literal():
    [rule] = parse_sentences("At(Cell  11, f(?x)) & ~Pit(?x) & ?x != home & Day => Go(?x).")
    body = ("At", "Cell 11", ("f", "?x")), Not(("Pit", "?x")), Compare("?x", "home", False)
    assert rule == Rule(("Go", "?x"), (*body, ("Day",)))


@pytest.mark.parametrize(
    "text",
    [
        "A(x) ∧ ¬B(x) ⇒ C(x)",
        "A(x) &  # why\n\n  ~B(x)\n  => C(x)",
        "% a title\r\nA( x )\u00a0& ~ B(x)->C(x).\r\n",
        "assert (A(x) & (~B(x))) => (C(x))",
        'A("x") ^ ~B(x) ==> C(x)',
        "A(\u201cx\u201d) & ~B(x) => C(x)",
    ],
)
def test_other_spellings(text):
    assert parse_sentences(text) == parse_sentences("A(x) & ~B(x) => C(x)")


@pytest.mark.parametrize(
    "text",
    [
        "∀x∀y (A(x, y) → ∃z B(f(x), z))",
        "∀ x, y [A(x, y) ⇒ ∃zB(f(x), z)]",
        "forall x y. A(x, y) => exists z: B(f(x), z)",
        "FORALL ?x ?y:\n  A(?x, ?y) => Exists ?z B(f(?x), ?z)",
    ],
)
def test_quantifiers_as_people_write_them(text):
    [(_, sentence)] = parse_formulas(text)
    assert show(sentence) == "forall ?x: forall ?y: A(?x, ?y) => (exists ?z: B(f(?x), ?z))"
    assert parse_formula(show(sentence)) == sentence


def test_a_rule_may_begin_with_forall_and_a_relation_may_be_named_like_a_keyword():
    assert parse_sentences("∀x (Owl(x) → Bird(x))") == parse_sentences("Owl(?x) => Bird(?x)")
    facts = [("exists", "forall x"), ("-", "3", "1", "2"), ("ask",), ("7",)]
    assert KnowledgeBase("\n".join(map(show, facts))).told == facts


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('A("^")\nA(a) ^ B => C\nB ^ C => D', 'line 2: ^ is read as "and"'),
        ("A(a)\n∀x (A(x)) → C", "line 2: '∀x' reaches as far right as it can, over 'C'"),
    ],
)
def test_a_sign_with_two_meanings_gets_one_note_each_time_the_text_is_read(text, note):
    for _ in range(2):
        heard = []
        with listening(heard.append):
            KnowledgeBase(text)
        assert [str(each)[: len(note)] for each in heard] == [note]


def test_rules_know_their_lines():
    rules = parse_sentences("# top\nA &\nB => C & D\n\nE")
    assert [(rule.head, rule.line) for rule in rules] == [(("C",), 2), (("D",), 2), (("E",), 5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Calm(?x) V Adjacent(?x ?y) => Solid(?y)", 'column 10: .*V where it means "and": write &'),
        ("Rain V Cold => Snow", 'V where it means "and"'),
        ("A\nB &\n  C(?x ?y) => D", "line 3, column 8: .*a comma"),
        ("A(x) | B(x) => C", 'no "or".*logic entails'),
        ("Rain or Snow", "logic entails"),
        ("A <=> B", "logic entails"),
        ("~" * 5000 + "A", "limit of 100"),
        ("C(x) :- A(x)", "premises first"),
        ("not A(x) => B", '"not" as ~'),
        ("A(x", r"'\)' is missing"),
        ("A(x) =>", "not finished"),
        ("A(a)\nA(?x) =>\n\nB(?x) => C(?x)", "line 2: .*no conclusion"),
        ("A(?x) & B(?x\n  => C(?x)", r"line 1, column 10: .*'\)' is missing"),
        ("A(?x) => B(?x,\nA(?x) => C(?x)", r"line 1, .*'\)' is missing"),
        ("A\nB\nC & & D", "line 3, .*Read so far: 2 lines of gofai's notation. A line that fits"),
        ("2\nWet(Lawn)\nDry(Path)\n1\nRain", "line 1: .*a count or a heading"),
        ("Rain => Wet\nAsk\nWet", "line 2: .*a count or a heading"),
        ("Rain => Wet\nGoal\nWet", r"line 2: .*a heading or a fact.*Goal\(\)"),
        ("Snow\nGoal\nRain", "line 2: .*a heading or a fact"),
        ("Man(Al)\n  conclusions.\nMan(Bo)", "line 2: .*a heading or a fact"),
        ("Rain => Wet; Rain;", "own line"),
        ("A(?x) & -B(?x) => C(?x)", '"not" as ~'),
        ("A & -(B) => C", '"not" as ~'),
        ("A & \u2212B => C", '"not" as ~'),
        ("∀xp(x)", "binds nothing"),
        ("~A", "only atoms"),
        ("?x => A", "whole atom"),
        ("A('x y')", "double quotes"),
        ("A(" * 5000 + "x" + ")" * 5000, "limit of 100"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_explained(text, message):
    with pytest.raises(InputError, match=message):
        parse_sentences(text)


@pytest.mark.parametrize(
    "text",
    [
        "Goal\nGoal => Cheer",
        "Rain => Wet\nRain\nGoal",
        "Rain => Wet\nGoal()\nRain",
        "# A gofai knowledge base.\nRain => Wet\nGoal\nRain",
    ],
)
def test_a_word_that_is_no_heading_is_a_fact(text):
    heard = []
    with listening(heard.append):
        assert ("Goal",) in KnowledgeBase(text)
    assert heard == []


def test_an_unknown_word_above_other_sentences_gets_a_note():
    heard = []
    with listening(heard.append):
        KnowledgeBase("Rain => Wet\nWanted\nWet")
    assert [(note.line, "if it is a heading" in note.cause) for note in heard] == [(2, True)]


def test_shown_rules_read_back():
    rng = random.Random(0)
    for _ in range(200):
        rule = random_rule(rng)
        assert parse_sentences(show(rule)) == [rule]


@given(st.text().filter(lambda text: not text.startswith("?")))
def test_any_constant_reads_back(constant):
    assert parse_sentences(show(("P", constant))) == [Rule(("P", constant))]


@given(st.lists(st.sampled_from(["a", "1", " ", ",", ", ", "?", "?x", "-", ".", "'"]), max_size=6))
def test_the_short_cut_agrees_with_the_grammar(pieces):
    text = f"P({''.join(pieces)})"
    assert flat_atom(text) is None or parse(text, "query", 1) == flat_atom(text)


@given(
    st.lists(st.sampled_from([*PIECES, "|", "<=>", " & ", "P(a, b c)"]), max_size=7).map("".join)
)
def test_so_does_the_short_cut_for_connectives(text):
    if found := flat_formula(text):
        assert found == parse(text, "sentence", 1)


@given(soup | st.text())
def test_any_text_gives_a_value_or_an_input_error(text):
    kb = KnowledgeBase("P(a)\nP(?x) => Q(?x)")
    for use in kb.tell, kb.ask, kb.why, kb.retract:
        with suppress(InputError):
            use(text)
    assert all(kb.why(fact) for fact in kb.facts())
