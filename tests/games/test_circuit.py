"""The circuit against the interpreter, and its playouts against exact expectations."""

import pickle
import random
from functools import cache
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofai import InputError
from gofai.deadline import Deadline
from gofai.games import Description, Game
from gofai.games.circuit.building.apart import Job, Output
from gofai.games.circuit.building.cache import unpack
from gofai.games.circuit.building.splitting import split_rules
from gofai.games.circuit.building.worker import run_job
from gofai.games.circuit.engine import Circuit
from gofai.games.interpreter import Interpreter
from gofai.games.languages.reading import read
from gofai.games.library import NAMES, locate
from tests.games.random_rules import random_game


def in_this_process(description, product):
    order = Job(description.plain_rules, description.roles, product, description.chance)
    with TemporaryDirectory() as folder:
        return run_job(order, Path(folder))


def circuit(text):
    description = Description.parse(text)
    return Circuit(description, unpack(in_this_process(description, Output.BLUEPRINT)))


@cache
def built_in(name):
    return circuit(locate(name).read_text())


def view(game, state):
    by_role = [(game.legal(state, role), game.goal_values(state, role)) for role in game.roles]
    return game.facts(state), game.is_terminal(state), by_role


def walk_together(fast, plain, rng, steps=25):
    here, there = fast.initial, plain.initial
    for _ in range(steps):
        assert view(fast, here) == view(plain, there)
        assert fast.state(plain.facts(there)) == here
        choices = [fast.legal(here, role) for role in fast.roles]
        if fast.is_terminal(here) or not all(choices):
            return
        moves = [rng.choice(own) for own in choices]
        for role in fast.roles:
            assert fast.sees(here, moves, role) == plain.sees(there, moves, role)
        here, there = fast.next(here, moves), plain.next(there, moves)


def expectation(game):
    """For a state, the exact mean of each goal under random play, and last of the length."""

    @cache
    def expected(state):
        joint = list(product(*(game.legal(state, role) for role in game.roles)))
        if game.is_terminal(state) or not joint:
            return [*(goal or 0 for goal in game.goals(state)), 0]
        after = [expected(game.next(state, moves)) for moves in joint]
        *goals, length = map(fmean, zip(*after, strict=True))
        return [*goals, length + 1]

    return expected


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_the_engines_agree_on_random_rules(seed):
    fast, rng = circuit(random_game(seed)), random.Random(seed)
    plain = Interpreter(fast.description)
    for _ in range(4):
        walk_together(fast, plain, rng)
    exact = expectation(plain)
    starts = [plain.playout(plain.initial, rng, max_steps=n)[0] for n in (0, 1, 2, 3)]
    tally = fast.tally([fast.state(plain.facts(start)) for start in starts], 20_000, seed)
    for start, goals in zip(starts, tally.goals, strict=True):
        assert goals == pytest.approx(exact(start)[:-1], abs=5 * 50 / sqrt(20_000))
    assert tally.steps / 20_000 == pytest.approx(sum(exact(s)[-1] for s in starts), abs=0.05)


@pytest.mark.parametrize("name", NAMES)
def test_the_engines_agree_on_the_built_in_games(name):
    walk_together(built_in(name), Interpreter(built_in(name).description), random.Random(1))


def test_playouts_from_many_states_are_credited_to_the_right_ones():
    game, rng = built_in("tictactoe"), random.Random(1)
    exact = expectation(game)
    starts = [game.playout(game.initial, rng, max_steps=n % 10)[0] for n in range(60)]
    for start, goals in zip(starts, game.playouts(starts, 10_001, 1), strict=True):
        assert goals == pytest.approx(exact(start)[:-1], abs=5 * 50 / sqrt(10_001))
    ends = [game.playout(game.initial, rng)[0] for _ in range(1500)]
    assert game.playouts(ends, 3) == [list(game.goals(end)) for end in ends]


@pytest.mark.parametrize("sizes", [[1, 2, 3], [5, 15, 16, 17], [2, 32, 33, 70], [257]])
def test_every_legal_move_is_equally_likely(sizes):
    game = circuit(
        "(role r) (<= (legal r ?m) (true (open ?m))) (<= terminal (true over))"
        "(<= (next over) (role r)) (<= (next won) (does r ?m) (true (target ?m)))"
        "(<= (goal r 100) (true won))"
        + "".join(f"(init (open {m})) (init (target {m}))" for m in range(max(sizes)))
    )
    cases = [(size, target) for target in range(max(sizes)) for size in sizes if target < size]
    starts = [
        game.state([("target", str(target)), *(("open", str(m)) for m in range(size))])
        for size, target in cases
    ]
    rounds = [game.playouts(starts, 200, seed) for seed in range(100)]  # Mixed sizes.
    for number, (size, _) in enumerate(cases):
        share = fmean(goals[number][0] for goals in rounds) / 100
        assert share == pytest.approx(1 / size, abs=5 * sqrt((size - 1) / size**2 / 20_000))


def test_a_cycle_does_not_support_itself():
    game = circuit("""
        (role r) (init power) (legal r wait)
        (<= a (true power)) (<= a b) (<= b a)
        (<= terminal (not b)) (<= (goal r 100) (not a))""")
    assert not game.is_terminal(game.initial)
    assert game.tally([game.initial], 2000) == ([[100]], 2000, 0)


def test_a_seed_repeats_playouts():
    game = built_in("tictactoe")
    first, again, other = (game.tally([game.initial], 5000, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_splitting_leaves_the_piece_out_of_the_frame_rule():
    text = "(<= (next (cell ?x ?piece)) (true (cell ?x ?piece)) (does r (go ?y)) (apart ?x ?y))"
    frame, part = split_rules(read(text).rules)
    assert part.head[1:] == ("?x",)
    assert frame.body == (("true", ("cell", "?x", "?piece")), part.head)


def test_a_circuit_survives_pickling():
    game = built_in("tictactoe")
    copy = pickle.loads(pickle.dumps(game))
    assert view(copy, game.initial) == view(game, game.initial)


def test_what_the_game_never_has_is_refused():
    game = built_in("tictactoe")
    with pytest.raises(InputError, match=r"'\(mark 4 4\)' is never a legal move"):
        game.next(game.initial, [("mark", "4", "4"), "noop"])
    with pytest.raises(InputError, match="2 moves, one a role, not 1"):
        game.next(game.initial, ["noop"])
    with pytest.raises(InputError, match="'rain' is never true"):
        game.state(["rain"])


def test_an_unknown_role_is_refused(parse):
    game = parse("(role r) (legal r go)")
    for ask in game.legal, game.goal:
        with pytest.raises(InputError, match="'grey' is not a role"):
            ask(game.initial, "grey")


def test_text_stands_for_roles_moves_and_facts(parse):
    game = parse(locate("tictactoe").read_text())
    after = game.next(game.initial, [("mark", "1", "2"), "noop"])
    assert ("cell", "1", "2", "x") in game.facts(after)
    for moves in (
        ["(MARK 1 2)", "Noop"],
        "(mark 1 2) noop",
        [("mark", 1, 2), "noop"],
        {"black": "noop", "White": "(mark 1 2)"},
    ):
        assert game.next(game.initial, moves) == after
    assert game.legal(after, "WHITE") == ("noop",)
    texts = list(map(str, game.facts(after)))
    assert game.state(texts) == game.state(" ".join(texts)) == after
    with pytest.raises(InputError, match="not one term"):
        game.next(game.initial, ["mark 1 2", "noop"])
    with pytest.raises(TypeError, match="a term or its text"):
        game.next(game.initial, [None, "noop"])
    with pytest.raises(TypeError, match="a list of states"):
        game.playouts(game.initial)


def test_a_game_is_loaded_by_its_name():
    assert Game.load("tictactoe", engine="interpreter").roles == ("white", "black")
    with pytest.raises(InputError, match=r"nor a built-in game .*connect4"):
        Game.load("conect4")
    with pytest.raises(InputError, match=r"give them to Game\.parse"):
        Game.load("(role r)" * 100)


def test_a_deadline_ends_many_playouts():
    game = built_in("tictactoe")
    with Deadline(0.05) as deadline:
        game.playouts([game.initial], 10**15)
    assert deadline.interrupted


def test_the_interpreter_refuses_a_state_of_the_circuit():
    game = built_in("tictactoe")
    with pytest.raises(InputError, match="carry it over"):
        Interpreter(game.description).is_terminal(game.initial)


@pytest.mark.parametrize("other", ["interpreter", "another game"])
def test_a_foreign_state_is_refused(other):
    game = built_in("tictactoe")
    source = Interpreter(game.description) if other == "interpreter" else built_in("connect4")
    with pytest.raises(InputError, match="not of this game"):
        game.playouts([source.initial])
    with pytest.raises(InputError, match="not of this game"):
        game.goals(source.initial)


@pytest.fixture(params=["interpreter", "circuit"])
def parse(request):
    return circuit if request.param == "circuit" else lambda t: Game.parse(t, engine="interpreter")


def test_an_endless_playout_is_cut_off(parse):
    game = parse("(role r) (legal r wait) (goal r 30)")
    assert game.tally([game.initial], 3, max_steps=50) == ([[30]], 150, 3)
    assert game.tally([game.initial], 3, max_steps=0) == ([[30]], 0, 3)


def test_a_playout_that_ends_on_its_last_step_is_not_cut_off(parse):
    game = parse("(role r) (legal r go) (next done) (<= terminal (true done))")
    assert game.tally([game.initial], 2, max_steps=1) == ([[0]], 2, 0)


def test_a_playout_stops_where_a_role_has_no_move(parse):
    game = parse("(role r) (role s) (legal r go) (goal s 20)")
    assert game.tally([game.initial], 2) == ([[0, 20]], 0, 0)
    assert game.playouts([]) == []


def test_a_goal_must_be_one_number(parse):
    game = parse("""(role a) (role b) (role c) (role d) terminal
        (goal a 10) (goal a 20) (goal b high) (goal d -5)""")
    assert game.goals(game.initial) == (None, None, None, -5)
    assert game.playouts([game.initial]) == [[0, 0, 0, 0]]


def test_moves_come_in_natural_order_and_print_as_kif(parse):
    game = parse("(role R) (legal r (Go (to 10))) (legal r (go (to 9))) (legal r (wait))")
    moves = game.legal(game.initial, "R")
    assert list(map(str, moves)) == ["(Go (to 9))", "(Go (to 10))", "wait"]
    assert game.term("(GO (TO 9))") == moves[0]


def test_tic_tac_toe_has_the_lectures_propositions_and_actions(parse):
    game = parse(locate("tictactoe").read_text())
    assert len(game.propositions) == 29
    assert [len(moves) for moves in game.actions.values()] == [10, 10]


def test_grounding_finds_what_is_not_declared():
    game = circuit("(role r) (init p) (<= (legal r go) (true p)) (<= (next q) (does r go))")
    assert (game.propositions, game.actions) == (("p", "q"), {"r": ("go",)})


def test_a_rule_for_true_or_does_adds_to_what_is_given(parse):
    game = parse("""(role r) (init p) (true q) (<= (true s) (true p))
        (<= (legal r ?m) (true ?m)) (<= (does r too) (does r p)) (<= (next ?m) (does r ?m))""")
    assert game.legal(game.initial, "r") == ("p", "q", "s")
    assert game.facts(game.next(game.initial, ["p"])) == ("p", "too")
