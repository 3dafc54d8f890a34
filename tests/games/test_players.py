import pickle
import random

import pytest

from gofai.errors import InputError
from gofai.games.library import NAMES
from gofai.games.matches import Clocks, Match
from gofai.games.matches.contestant import Contestant, News
from gofai.games.players import PLAYERS, Budget, belief
from gofai.games.solver import solve
from gofai.games.walk import random_moves, walk
from tests.games.built_in import ENDLESS, PENNIES, WAGER, after, built_in, interpreted

THINKERS = ["flat", "minimax", "alphabeta", "uct", "mcts"]
SEARCHERS = ["alphabeta", "mcts"]


def decide(name, game, role, state, effort):
    return PLAYERS[name](game, role, seed=1).choose(state, Budget(effort=effort))


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("game", NAMES)
def test_any_player_finishes_any_game(name, game):
    game = built_in(game)
    players = [name] + ["random"] * (len(game.roles) - 1 - bool(game.description.chance))
    record = Match(game, players, clocks=Clocks(play=None, effort=8), seed=1).run()
    assert record.goals is not None
    assert record.faults == []


@pytest.mark.parametrize("engine", ["circuit", "interpreter"])
@pytest.mark.parametrize("name", THINKERS)
def test_takes_a_win_in_one(name, engine):
    game = built_in("tictactoe", engine)
    state = after(game, "(mark 1 1) (mark 2 1) (mark 1 2) (mark 2 2)")
    decision = decide(name, game, "white", state, 100)
    assert decision.move == ("mark", "1", "3")
    assert decision.values[decision.move].value == 100


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize(("game", "played"), [("tictactoe", 2), ("nim", 1)])
def test_what_is_proven_agrees_with_the_solver(name, game, played):
    game, rng = built_in(game), random.Random(2)
    for _ in range(3):
        for position in list(walk(game, random_moves(rng)))[played:-1]:
            for role, legal in zip(game.roles, position.legal, strict=True):
                if len(legal) > 1:
                    exact = solve(game, position.state).roles[role]
                    decision = decide(name, game, role, position.state, 10**6)
                    assert decision.move in exact.best_moves
                    assert decision.values[decision.move].proven
                    for move, worth in decision.values.items():
                        assert not worth.proven or worth.value == exact.move_values[move]


@pytest.mark.parametrize("name", SEARCHERS)
def test_sees_a_double_threat_coming(name):
    game = built_in("connect4")
    state = after(game, "(drop 4) (drop 4) (drop 3)")
    assert decide(name, game, "yellow", state, 3000).move in [("drop", "2"), ("drop", "5")]


@pytest.mark.parametrize("name", THINKERS)
def test_chance_is_not_an_enemy(name):
    game = interpreted(WAGER)
    decision = decide(name, game, "gambler", game.initial, 2000)
    assert decision.move == "bet"
    assert decision.values["bet"].value == pytest.approx(200 / 3, abs=4)


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_simultaneous_move_that_always_wins_is_proven(name):
    game = interpreted(
        PENNIES + "(legal guesser peek) (<= (next (match heads)) (does guesser peek))"
    )
    decision = decide(name, game, "guesser", game.initial, 200)
    assert (decision.move, decision.values["peek"].proven) == ("peek", True)


def test_mcts_blocks_the_next_of_three_roles():
    game = built_in("trio")
    state = after(game, "(mark 4 1) (mark 1 1) (mark 4 4) (mark 3 4) (mark 1 2) (mark 2 1)")
    assert decide("mcts", game, "red", state, 3000).move == ("mark", "1", "3")


def test_mcts_keeps_its_tree():
    game = built_in("connect4")
    player = PLAYERS["mcts"](game, "red", seed=1)
    first = player.choose(game.initial, Budget(effort=2000))
    second = player.choose(after(game, f"{first.move} (drop 4)"), Budget(effort=1))
    assert sum(worth.visits for worth in second.values.values()) > second.effort + 50


@pytest.mark.parametrize("name", THINKERS)
def test_a_player_can_be_stopped_and_outlasts_an_endless_game(name):
    game = interpreted(ENDLESS)
    player = PLAYERS[name](game, "lamp", seed=1)
    assert player.choose(game.initial, Budget(stop=lambda: True)).effort == 0
    assert player.choose(game.initial, Budget(effort=3)).move in ("press", "push")


def test_the_guest_switches_without_seeing_the_car():
    guest = Contestant(built_in("montyhall"), "guest", PLAYERS["mcts"], 1)
    guest.hear(News([("pick", "1")], []))
    guest.hear(News(["noop"], [("goat", "3")]))
    assert sum(guest.belief.weights.values()) == pytest.approx(1)
    assert guest.decide(Budget(effort=100)).values["switch"].value == pytest.approx(200 / 3)


def test_a_sampled_belief_fits_the_percepts_and_is_near_the_exact_one(monkeypatch):
    monkeypatch.setattr(belief, "MAX_SUCCESSORS", 600)
    game = interpreted(
        " ".join(f"(n {n})" for n in range(30))
        + """(role r) (role random) (legal r wait) (shown 0) (shown 1) (shown 2) (goal r 0)
        (<= (legal random (roll ?a ?b)) (n ?a) (n ?b)) (<= terminal (true over))
        (<= (next (rolled ?a)) (does random (roll ?a ?b)))
        (<= (sees r high) (does random (roll ?a ?b)) (not (shown ?a)))"""
    )
    believed = belief.Belief(game, "r", random.Random(1))
    believed.update("wait", [])
    found = {game.facts(state)[0][1]: weight for state, weight in believed.weights.items()}
    assert found == pytest.approx(dict.fromkeys("012", 1 / 3), abs=0.15)


@pytest.mark.parametrize("name", ["minimax", *SEARCHERS])
def test_a_state_in_which_the_player_has_no_move_is_worth_nothing(name):
    game = interpreted(
        """(role r) (init start) (<= (legal r on) (true start)) (<= (legal r off) (true start))
        (<= (next stuck) (does r on)) (<= (next over) (does r off)) (<= terminal (true over))
        (<= (goal r 70) (true stuck)) (<= (goal r 30) (true over))"""
    )
    decision = decide(name, game, "r", game.initial, 100)
    assert (decision.move, decision.value) == ("off", 30)


def test_settings_are_checked_in_a_subclass_too():
    assert type("Mine", (PLAYERS["minimax"],), {"depth": "3"}).depth == 3
    assert PLAYERS["minimax"].configured(depth=3).configured(depth=None).depth is None
    with pytest.raises(InputError, match="threads should be"):
        type("Mine", (PLAYERS["mcts"],), {"threads": None})
    with pytest.raises(InputError, match="is no evaluation"):
        PLAYERS["minimax"].configured(evaluation=["goal"])


@pytest.mark.parametrize("engine", ["circuit", "interpreter"])
def test_a_player_says_what_it_needs_for_a_state_and_a_budget(engine):
    game = built_in("nim", engine)
    player = PLAYERS["auto"](game, "first")
    for state in None, "start", list(game.facts(game.initial)):
        with pytest.raises(TypeError, match=f"a state of its game on the {engine}"):
            player.choose(state)
    with pytest.raises(InputError):
        player.choose(built_in("connect4", engine).initial)
    assert player.choose(pickle.loads(pickle.dumps(game.initial)), Budget(effort=5)).move
    with pytest.raises(TypeError, match="needs a Budget"):
        player.choose(game.initial, 5)
    with pytest.raises(TypeError, match="a limit is a number"):
        Budget(effort="5")
