"""Comparing two descriptions of a game."""

import random
import re
from itertools import count, product

import pytest

from gofai.errors import listening
from gofai.games import Game
from gofai.games.library import source
from gofai.games.tools.diff import diff
from gofai.games.walk import look

TICTACTOE = source("tictactoe")


def game(text):
    return Game.parse(text, engine="interpreter")


def after(rules, line):
    state = rules.initial
    for moves in line:
        assert not rules.is_terminal(state)
        assert all(m in rules.legal(state, r) for m, r in zip(moves, rules.roles, strict=True))
        state = rules.next(state, moves)
    seen = look(rules, state)
    return seen.terminal, seen.legal, seen.terminal and seen.goals


def roads(edges, ends):
    return game(
        "(role r) (init (at 0)) (<= (legal r (go ?w)) (true (at ?x)) (road ?x ?w ?y))"
        "(<= (next (at ?y)) (does r (go ?w)) (true (at ?x)) (road ?x ?w ?y))"
        "(<= terminal (true (at ?x)) (end ?x ?g)) (<= (goal r ?g) (true (at ?x)) (end ?x ?g))"
        + "".join(f"(road {x} {way} {y})" for (x, way), y in edges.items())
        + "".join(f"(end {x} {goal})" for x, goal in ends.items())
    )


@pytest.mark.parametrize("seed", range(25))
def test_the_line_is_as_short_as_trying_every_line_finds(seed):
    rng = random.Random(seed)
    edges = {(x, way): rng.randint(x + 1, min(x + 3, 8)) for x in range(7) for way in "ab"}
    changed = {**edges, rng.choice(list(edges)): rng.choice([6, 7, 8])}
    changed[6, "a"], changed[6, "b"] = edges[6, "a"], edges[6, "b"]
    ends = {7: 0, 8: 100}

    def end_of(roadmap, ways):
        place = 0
        for way in ways:
            place = roadmap.get((place, way), place)
        return ends.get(place)

    lines = (ways for length in range(9) for ways in product("ab", repeat=length))
    shortest = next((len(w) for w in lines if end_of(edges, w) != end_of(changed, w)), None)
    first, second = roads(edges, ends), roads(changed, ends)
    found = diff(first, second)
    assert found.exhaustive
    assert shortest == (None if found.same else len(found.moves))
    assert found.same or after(first, found.moves) != after(second, found.moves)


def test_case_the_order_of_roles_and_names_inside_states_do_not_matter():
    nim = source("nim")
    other = nim.replace("heap", "pile").replace("(role first)", "").upper() + "(role first)"
    assert list(map(str.lower, game(other).roles)) == ["second", "first"]
    found = diff(game(nim), game(other))
    assert (found.same, found.exhaustive, found.playouts) == (True, True, 0)


@pytest.mark.parametrize(
    ("old", "new", "kind", "steps", "cause"),
    [
        ("black", "blue", "roles", 0, "white black in the reference, but white blue in"),
        ("mark ", "put ", "legal", 0, "(mark 2 1) and 5 more only in the reference, and (put 1 1)"),
        ("(<= terminal (line x))", "", "terminal", 5, "over in the reference, but not over in"),
        ("(<= (goal black 0) (line x))", "", "goal", 5, "is 0 in the reference, but missing in"),
    ],
)
def test_each_kind_of_difference(old, new, kind, steps, cause):
    found = diff(game(TICTACTOE), game(TICTACTOE.replace(old, new)))
    assert (found.kind, len(found.moves), found.exhaustive) == (kind, steps, True)
    assert cause in found.cause


def test_playouts_find_a_rare_end_and_claim_no_proof():
    right, wrong = game(TICTACTOE), game(TICTACTOE.replace("(goal black 50)", "(goal black 40)"))
    found = diff(right, wrong, max_states=50, playouts=10)
    assert (found.kind, len(found.moves), found.exhaustive) == ("goal", 9, False)
    assert after(right, found.moves) != after(wrong, found.moves)
    assert found == diff(right, wrong, max_states=50, playouts=10)
    unproven = diff(right, right, max_states=50, playouts=10)
    assert (unproven.same, unproven.exhaustive, unproven.playouts) == (True, False, 10)


def test_a_line_from_a_playout_is_shortened():
    numbers = count()
    buttons = re.sub("#", lambda _: str(next(numbers)), "(button #)" * 30)
    rules = f"""(role r) {buttons} (<= (legal r (press ?b)) (button ?b)) (goal r 0)
        (<= (next (on ?b)) (does r (press ?b))) (<= (next (on ?b)) (true (on ?b)))
        (<= terminal (true (on 1)) (true (on 2)) (true (on 3)))"""
    found = diff(game(rules), game(rules.replace("r 0", "r 9")), max_states=5, playouts=1)
    assert sorted(move[1] for [move] in found.moves) == ["1", "2", "3"]


def test_some_kinds_alone_are_compared_along_the_moves_that_both_allow():
    nim = source("nim")
    extra = game(nim + "(legal first resign)")
    assert diff(game(nim), extra).kind == "legal"
    assert diff(game(nim), extra, kinds=["goal", "terminal"]).same
    generous = game(nim + "(legal first resign) (goal first 7)")
    assert diff(game(nim), generous, kinds=["goal"]).kind == "goal"


def test_waiting_in_epilog_is_noop_in_gdl():
    epilog = game("""role(a) role(b) init(control(a)) legal(go)
        go :: done
        terminal :- done
        goal(a,100) goal(b,0)""")
    classic = game("""(role a) (role b) (legal a go) (legal b noop) (next done)
        (<= terminal (true done)) (goal a 100) (goal b 0)""")
    assert diff(epilog, classic).same
    assert diff(classic, epilog).same


def test_no_time_proves_nothing():
    found = diff(game(TICTACTOE), game(TICTACTOE), time_limit=0)
    assert (found.same, found.exhaustive) == (True, False)


def test_percepts_are_said_to_be_passed_over():
    heard, monty = [], game(source("montyhall"))
    with listening(heard.append):
        assert diff(monty, monty).same
    assert "not compared" in str(*heard)
