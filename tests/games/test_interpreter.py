import pickle
import random
from itertools import permutations, product

import pytest

from gofai import InputError
from gofai.games import Description, Game, library
from gofai.games.interpreter import Interpreter
from gofai.logic import KnowledgeBase
from tests.games.random_rules import random_game
from tests.logic.reference import check_proof

BRIDGES = """
    (role vandal) (place a) (place b) (place c)
    (init (bridge a b)) (init (bridge b c)) (init (bridge c b))
    (<= (legal vandal (burn ?x ?y)) (true (bridge ?x ?y)))
    (<= (next (bridge ?x ?y)) (true (bridge ?x ?y)) (not (does vandal (burn ?x ?y))))
    (<= (reached ?y) (reached ?x) (true (bridge ?x ?y)))
    (reached a)
    (<= terminal (not (reached c)))
    (<= (goal vandal 100) (not (reached b)))
    (<= (sees vandal (smoke ?x)) (does vandal (burn ?x ?y)))
"""


def built_in(name):
    return Game.parse(library.source(name), engine="interpreter")


def test_the_published_counts_of_tic_tac_toe():
    game = built_in("tictactoe")
    states, frontier = {game.initial}, [game.initial]
    for state in frontier:
        if not game.is_terminal(state):
            for moves in product(*(game.legal(state, role) for role in game.roles)):
                if (after := game.next(state, moves)) not in states:
                    states.add(after)
                    frontier.append(after)
    assert (len(states), sum(map(game.is_terminal, states))) == (5478, 958)


@pytest.mark.parametrize("name", ["tictactoe", "connect4", "nim", "goofspiel", "montyhall"])
def test_a_match_agrees_with_forward_chaining_and_each_fact_has_a_proof(name):
    game, rng, kb = built_in(name), random.Random(1), KnowledgeBase()
    rules = game.description.rules
    for rule in sorted(rules, key=lambda rule: bool(rule.body)):
        kb.tell(rule)
    state = game.initial
    while not game.is_terminal(state):
        moves = [rng.choice(game.legal(state, role)) for role in game.roles]
        now = kb.copy()
        for fact in game.facts(state):
            now.tell(("true", fact))
        for role, move in zip(game.roles, moves, strict=True):
            now.tell(("does", role, move))
        assert ("terminal",) not in now
        for role in game.roles:
            for relation, found in (
                ("legal", game.legal(state, role)),
                ("goal", game.goal_values(state, role)),
                ("sees", game.sees(state, moves, role)),
            ):
                assert set(found) == {answer["?x"] for answer in now.ask((relation, role, "?x"))}
        after = game.next(state, moves)
        assert set(game.facts(after)) == {fact for _, fact in now.facts("next")}
        for fact in game.facts(after)[::3]:
            proof = game.why(state, ("next", fact), moves)
            check_proof(proof, rules, set(now.told), set(now.facts()))
        state = after


def test_a_cycle_in_the_state_takes_the_least_fixed_point():
    game = Interpreter(Description.parse(BRIDGES))
    assert not game.is_terminal(game.initial)
    after = game.next(game.initial, [("burn", "a", "b")])
    assert game.is_terminal(after)
    assert game.goal(after, "vandal") == 100
    assert game.sees(game.initial, [("burn", "c", "b")], "vandal") == (("smoke", "c"),)


def test_a_proof_through_a_cycle_is_well_founded_and_cites_lines():
    game = Interpreter(Description.parse(BRIDGES))
    steps = game.why(game.initial, ("reached", "c")).steps()
    assert [(step["text"], step["line"]) for step in steps if step["line"]] == [
        ("(reached c)", 6),
        ("(reached b)", 6),
        ("(reached a)", 7),
    ]
    assert game.why(game.initial, ("init", ("bridge", "a", "b"))).rule.line == 3


def test_why_not():
    game = Interpreter(Description.parse(BRIDGES))
    proof = game.why(game.initial, ("legal", "vandal", ("burn", "a", "c")))
    assert [(step.text, step.holds) for step in proof.premises] == [("(true (bridge a c))", False)]
    assert not game.why(game.initial, "terminal")


def test_moves_are_required_where_they_matter():
    game = Interpreter(Description.parse(BRIDGES))
    with pytest.raises(InputError, match="depends on the moves"):
        game.why(game.initial, ("next", ("bridge", "a", "b")))
    with pytest.raises(InputError, match="one a role"):
        game.next(game.initial, [])


def test_a_game_and_its_states_can_be_pickled():
    game = Interpreter(Description.parse(BRIDGES))
    twin, state = pickle.loads(pickle.dumps((game, game.initial)))
    assert twin.legal(state, "vandal") == game.legal(game.initial, "vandal")


def test_a_state_that_nests_without_end_is_bad_input():
    game = Game.parse(
        "(role r) (init z) (legal r go) (<= (next (s ?x)) (true ?x))", engine="interpreter"
    )
    state, steps = game.playout(game.initial, random.Random(0), max_steps=3000)
    assert steps == 3000
    with pytest.raises(InputError, match="nests too deeply"):
        game.facts(state)


def test_before_the_moves_no_move_holds_and_before_the_start_no_fact():
    game = Game.parse("""(role r) (<= (init p) (not (true q)) (not (does r go)) (role r))
        (<= won (does r go) (true p)) (<= (next q) won) (<= terminal won)
        (<= (legal r go) (true p) (not won)) (<= (goal r 0) (true p) (not won))""")
    start = game.initial
    assert "depends on" in game.notice
    assert (game.is_terminal(start), game.legal(start, "r")) == (False, ("go",))
    assert game.goals(start) == (0,)
    assert game.why(start, ("goal", "r", "0"))
    assert game.facts(game.next(start, ["go"])) == ("q",)


@pytest.mark.parametrize("seed", range(12))
def test_rival_plans_that_keep_running_out_of_fuel_give_the_same_game(seed, monkeypatch):
    def trace(game):
        ends = [game.playout(game.initial, random.Random(n), max_steps=n)[0] for n in range(4)]
        return [(end, game.goals(end), [game.legal(end, r) for r in game.roles]) for end in ends]

    description = Description.parse(random_game(seed))
    expected = trace(Interpreter(description))
    monkeypatch.setattr("gofai.logic.engine.replanning.FIRST_RATION", 1)
    assert trace(Interpreter(description)) == expected


@pytest.mark.parametrize("body", list(permutations(["(word ?w)", "(chosen ?w)", "(role ?r)"])))
def test_no_order_of_a_body_lists_a_vast_relation(body):
    places = [f"?{place}" for place in "abcdefghij"]
    game = Interpreter(
        Description.parse(f"""(role r) {"".join(f"(digit {n})" for n in range(10))}
        (<= (word (w {" ".join(places)})) {"".join(f"(digit {place})" for place in places)})
        (init (pick (w 0 1 2 3 4 5 6 7 8 9))) (<= (chosen ?w) (true (pick ?w)))
        (<= (legal ?r ?w) {" ".join(body)})""")
    )
    assert list(map(str, game.legal(game.initial, "r"))) == ["(w 0 1 2 3 4 5 6 7 8 9)"]
