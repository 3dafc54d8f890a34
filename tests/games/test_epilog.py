"""The Epilog dialect, against its definition and on both engines."""

import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.games import Description, Game
from gofai.games.languages.conversion import to_infix, to_kif
from gofai.games.languages.epilog import builtins, ranges
from gofai.games.library import source
from gofai.games.matches import Clocks, Match, Record
from gofai.games.matches.protocol import start_text
from gofai.games.tools.check import check
from gofai.games.walk import first_moves, matching, perft, random_moves, walk
from tests.games.built_in import after, built_in, interpreted
from tests.games.epilog_oracle import Oracle

BASE = "role(r) control(r) legal(go) go :: done\n"
COUNTER = "role(r) control(r) init(n(0)) legal(up) up :: n(M) & plus(M,1,N) ==> ~n(M) & n(N)\n"


def texts(terms):
    return list(map(str, terms))


def moves_of(rules):
    game = interpreted(f"role(r) control(r) never :: done\n{rules}")
    return game.description.spelled(game.legal(game.initial, "r"))


def warnings_of(text):
    heard = []
    with listening(heard.append):
        Description.parse(text)
    return [(warning.line, warning.cause) for warning in heard]


def random_game(rng):
    """Views that call earlier ones, with subgoals of every kind in any order."""

    def term():
        return rng.choice("XXYYZ12")

    def goal(level, depth=0):
        kinds = ["p({},{})", "q({})", "n({})", "n({})", *(f"v{k}({{}},{{}})" for k in range(level))]
        kinds += rng.choice(
            [[], ["less({},{})", "same({},{})", "distinct({},{})", "plus({},1,{})"]]
        )
        if depth < 2 and rng.random() < 0.35:
            a, b = goal(level, depth + 1), goal(level, depth + 1)
            counting = f"countofall(W,n(W) & (q(W) | p(W,{term()}) & {a}),{term()})"
            return rng.choice([f"~{a}", f"~({a} & {b})", f"({a} | {b})", counting])
        return rng.choice(kinds).format(term(), term())

    def body(level):
        return " & ".join(goal(level) for _ in range(rng.randint(1, 3)))

    rules = ["role(r) control(r) n(1) n(2) n(3) init(p(1,2)) init(p(2,2)) init(q(3))"]
    for k in range(2):
        rules += [
            f"v{k}(X,Y) :- {body(k)} & n(X) & n(Y)",
            f"v{k}(X,{term()}) :- n(X) & {body(k)} & n(Y) & n(Z)",
        ]
    rules += [f"legal(a(X)) :- {body(2)} & n(X)", f"legal(b(X)) :- n(X) & {body(2)}", "legal(q(1))"]
    rules += [f"a(X) :: {body(2)} & n(Y) ==> p(X,Y) & ~q(X) & b(Y)", "b(1) :: ~p(1,2) & q(2)"]
    return "\n".join([*rules, f"b(X) :: p(X,Y) & {body(2)} ==> ~p(X,Y) & q(X)"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_random_games_follow_the_definition(seed):
    rng = random.Random(seed)
    oracle = Oracle(text := random_game(rng))
    for game in interpreted(text), interpreted(to_kif(text)):
        state = oracle.answers("?f", ("init", "?f"), set())
        for position in walk(game, random_moves(rng), max_steps=3):
            assert set(game.facts(position.state)) == state
            assert set(position.legal[0]) == oracle.answers("?m", ("legal", "?m"), state)
            state = position.moves and oracle.next(state, position.moves[0])


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("legal(m(X)) :- evaluate(quotient(7,2),X)", ["m(3.5)"]),
        ("legal(m(X,Y)) :- evaluate(floor(-3),X) & round(2.5,Y)", ["m(-3,3)"]),
        ("legal(m(X)) :- evaluate(g(plus(1,2)),X)", ["m(g(3))"]),
        ("legal(m(X)) :- plus(blank,3x,true,X)", ["m(4)"]),
        ("legal(m(X)) :- plus(a,1,X)  legal(n) :- plus(1,2,3.0)", []),
        ("legal(m) :- symless(10,9) & less(9,10) & ~leq(a,1) & mutex(a,b,c)", ["m"]),
        ("f(0) := 1  f(N) := times(N,f(minus(N,1)))  legal(m(X)) :- evaluate(f(5),X)", ["m(120)"]),
        ("p(1) p(2) legal(m(X)) :- evaluate(times(5,countofall(Y,p(Y))),X)", ["m(10)"]),
        ("p(1) legal(m) :- exists(X,p(X))", ["m"]),
        ("twin(X,X) legal(m(Y)) :- twin(a,Y)", ["m(a)"]),
        ("legal(knightMove) legal(knightmove)", ["knightMove", "knightmove"]),
        ("next(a,b) does(b) legal(m(Y)) :- next(a,Y) & does(Y)", ["m(b)"]),
        ("p(1) q(2) legal(m(X)) :- ~p(X) & q(X)", []),
        ("base(p(X)) :- ~q(X)  action(X)  legal(m)", ["m"]),
        (
            "up(0) up(M) :- up(N) & ~less(1,N) & plus(N,1,M)  legal(m(N)) :- up(N)",
            ["m(0)", "m(1)", "m(2)"],
        ),
        (
            "fact(0,1) fact(N,F) :- less(0,N) & minus(N,1,M) & fact(M,G) & times(N,G,F)"
            " legal(m(F)) :- fact(4,F)",
            ["m(24)"],
        ),
    ],
)
def test_meaning(rules, moves):
    assert moves_of(rules) == moves


@pytest.mark.parametrize(
    ("call", "result"),
    [
        ("pow -10 400", "infinity"),
        ("pow -10 401", "neginfinity"),
        ("pow 0 -1", "infinity"),
        ("pow -1 0.5", "NaN"),
        ("bitand infinity 1", "0"),
        ("bitnot infinity", "-1"),
        ("floor neginfinity", "neginfinity"),
    ],
)
def test_arithmetic_beyond_the_floats_is_javascripts(call, result):
    name, *arguments = call.split()
    assert builtins.apply(name, arguments) == result


def test_the_first_goal_counts_and_none_is_zero():
    rules = "role(X) :- side(X) side(a) side(random) side(c) goal(a,10) goal(R,20) :- distinct(R,c)"
    game = interpreted(f"{rules} go :: done")
    assert game.goals(game.initial) == (10, 20, 0)
    assert game.description.seated_roles == ("a", "random", "c")


def test_the_idle_move_sets_off_no_operation():
    game = interpreted("role(a) role(b) control(a) legal(go) legal(noop) go :: gone noop :: lazy")
    assert [len(game.legal(game.initial, role)) for role in game.roles] == [2, 1]
    assert game.facts(after(game, "go")) == ("gone",)


def test_a_game_is_epilog_before_it_has_operations():
    assert Description.parse("role(a) init(control(a)) legal(mark(1,2))").epilog
    assert not Description.parse("role(a) legal(a,mark(1,2))").epilog


def test_a_counter_without_a_bound_is_computed_and_gets_no_table(monkeypatch):
    monkeypatch.setattr(ranges, "MAX_LENGTH", 30)
    game = Game.parse(COUNTER)
    *_, last = walk(game, first_moves, max_steps=1100)
    assert (game.engine, texts(game.facts(last.state))) == ("interpreter", ["(n 1100)"])
    assert "plus(M,1,N)" in game.notice
    with pytest.raises(InputError, match="line 1: KIF has no arithmetic"):
        to_kif(COUNTER)


@pytest.mark.parametrize(
    "rules",
    [
        COUNTER + "terminal :- n(205)",
        COUNTER + "legal(wait) wait :: up  terminal :- n(N) & leq(9,N)  init(sum_of(0))\n"
        "wait :: sum_of(M) & n(K) & plus(M,K,N) ==> ~sum_of(M) & sum_of(N)",
        COUNTER + "legal(wait) wait :: ~x  terminal :- n(5)",
    ],
)
def test_tables_reach_as_far_as_the_game_does(rules):
    games = interpreted(rules), interpreted(to_kif(rules))
    for policy in first_moves, lambda position: position.legal[0][-1:]:
        ours, plain = ([p.state for p in walk(game, policy, max_steps=300)] for game in games)
        assert ours == plain


def test_the_example_is_one_game_on_both_engines_and_in_every_syntax():
    counts = list(perft(built_in("frogs", "interpreter"), 11))
    assert counts[:2] == [2, 4]  # Green leaps to 3 or 4, and brown to the other one or to 5.
    others = built_in("frogs", "circuit"), interpreted(to_infix(source("frogs")))
    assert [list(perft(game, 11)) for game in others] == [counts, counts]


def test_conversion_keeps_apart_what_kif_would_mix_up():
    text = "role(random) control(random) p(1) p(2) go :: x"
    text += " legal(aB(Xy,XY)) :- p(Xy) & p(XY) legal(ab(1,1))"
    game = interpreted(to_kif(text))
    assert (list(perft(game, 1)), game.description.chance) == ([5], None)
    with pytest.raises(InputError, match="convert"):
        start_text("m", "random", Description.parse(text), 1, 1)


def test_a_remote_player_is_sent_kif():
    assert "(<= terminal (true (sits ?R 12)))" in start_text(
        "m", "green", built_in("frogs", "interpreter").description, 1, 1
    )


def test_moves_are_read_in_either_spelling_and_keep_their_case():
    game = built_in("frogs", "interpreter")
    assert after(game, "leap(4), leap(3)") == after(game, "(leap 4) (LEAP 3)")
    assert matching("aB", ["ab", "aB"]) == ["aB"]
    record = Match(game, ["random", "random"], clocks=Clocks(effort=1), seed=1).run()
    assert Record.parse(str(record)).replay(interpreted(record.rules))[-1].terminal


def test_why_speaks_in_the_sentences_of_the_author():
    game = interpreted(
        BASE + "p(1) p(2)\nlegal(m(N)) :- countofall(X,p(X),N) & ~(p(Y) & less(N,Y))"
    )
    assert str(game.why(game.initial, game.term("(legal r (m 2))"))).splitlines() == [
        "legal(m(2))  [by legal(m(N)) :- countofall(X,p(X),N) & ~(p(Y) & less(N,Y))]",
        "├─ countofall(X,p(X),2)  [by counting]",
        "└─ ~(p(Y) & less(2,Y))  [the opposite cannot be shown]",
    ]
    assert "fails by counting" in str(game.why(game.initial, game.term("(legal r (m 3))")))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("terminal :- done\n  ~control(r)", "'&' missing"),
        ("terminal :- done\n  control(r)", "'&' missing"),
        ("go :: late\n  done ==> ~done", "'&' missing"),
        ("\nterminal :- done.", "full stop"),
        ("n(1)\nterminal :- n(N) & n(N+1)", "one word"),
        ("n(1)\nterminal :- ~n(X) & n(X)", "for no X at all"),
        ("n(1)\nterminal :- less(X,2) & n(X)", "always fails"),
        ("n(1)\nterminal :- distinct(X,2) & n(X)", "always fails"),
        ("\nterminal :- true(done)", "never holds"),
        ("\nterminal :- doen", "did you mean done"),
        ("\nterminal :- done(1)", "takes 0 arguments"),
        ("\ngoal(s,100)", "'s' is no role"),
        ("\ninit(round(1))", "never looked up"),
        ("seen(1)\ninit(seen(2))", "never looked up"),
        ("\ninit(at(1))", "crash Gamemaster"),
        ("init(n(1))\ngo :: n(M) ==> n(plus(M,1))", "stored as it stands"),
        ("\nlegal(jump)", "no operation"),
        ("init(n(1))\ngo :: n(M) ==> n(m)", "was the variable M meant?"),
        ("init(n(1))\nterminal :- n(M) & leq(M)", "takes 2 arguments"),
        ("init(n(1))\nterminal :- n(M) & leq(M,limit)", "not a number"),
    ],
)
def test_warnings(rules, cause):
    assert any(line == 3 and cause in text for line, text in warnings_of(BASE + rules))


def test_a_word_of_the_game_that_nothing_defines():
    text = "role(r) init(control(r)) legal(go) go :: done terminal :- done\ngoal(100)"
    assert warnings_of(text) == [(None, "nothing defines goal(Role,N)")]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("init(p([1,2]))", "lists are not"),
        ('init(p("a"))', "strings are not"),
        ("terminal :- setofall(X,p(X),L)", "'setofall'"),
        ("terminal :- evaluate(random(1),X)", "'random'"),
        ("terminal :- p(X) & X < 3", "no infix arithmetic"),
        ("terminal :- p(a\ngo :: q", "')' is missing"),
        ("terminal :- p()", "leave the brackets out"),
        ("terminal :- Cell(a)", "variable"),
        ("go :: ~p(X)", "variable X"),
        ("legal(m(X)) :- ~p(X)", "variable X"),
        ("go :: a | b", "'&'"),
        ("terminal :- ~legal(m)  legal(m) :- terminal", "negation of 'legal',"),
        ("f(N) := f(N)  init(p(X)) :- evaluate(f(1),X)", "recurses deeper"),
        ("p :- " + "~" * 5000 + "q", "nests deeper"),
    ],
    ids=range(14),
)
def test_errors_name_the_line_and_the_cause(rules, cause):
    with pytest.raises(InputError) as caught:
        interpreted(BASE + rules)
    assert (caught.value.line, cause in caught.value.cause) == (2, True)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("role(a) role(b) init(control(a)) legal(go) go :: control(b)", "exactly one role"),
        (BASE + "terminal :- done  n(1) n(2) goal(r,N) :- n(N)", "several goals"),
    ],
)
def test_check_finds_what_gamemaster_leaves_to_the_order_of_the_state(rules, cause):
    [fault] = [f for f in check(rules, games=2, engine="interpreter").findings if not f.warning]
    assert cause in fault.cause


PIECES = [
    "p(X)",
    "q",
    "X",
    "_",
    "legal(X)",
    "goal(X,1)",
    "init(X)",
    "role(X)",
    ":-",
    "::",
    "==>",
    ":=",
]
PIECES += ["&", "|", "~", "(", ")", "plus(X,1,Y)", "countofall(X,q,N)", "evaluate(X,Y)", "terminal"]


@given(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join))
def test_any_text_plays_or_is_refused(text):
    with contextlib.suppress(InputError):
        assert list(walk(interpreted(BASE + text), first_moves, max_steps=2))
        assert Description.parse(to_kif(BASE + text)).roles
