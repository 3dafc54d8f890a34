"""The tuned tree search on both engines, its hooks, and `auto`."""

import gc
import random
import weakref
from itertools import product

import numpy as np
import pytest

from gofai.deadline import Deadline
from gofai.games import Game
from gofai.games.library import source
from gofai.games.players import PLAYERS, Budget, Meter, auto
from gofai.games.players.mcts import evaluator, learner, prove
from gofai.games.players.mcts.kernels import compiling, expansion, store
from gofai.games.players.mcts.method import BY_MOBILITY, BY_NETWORK, NETWORK, Method
from gofai.games.walk import is_end, legal_moves, random_moves, walk
from tests.games.built_in import ENDLESS, PENNIES, WAGER, after, built_in, interpreted

MCTS, MINIMAX = PLAYERS["mcts"], PLAYERS["minimax"].configured(depth=99, prune=False)
ENGINES = ["circuit", "interpreter"]


def playable(game, seed=3):
    return [p.state for p in walk(game, random_moves(random.Random(seed))) if p.playable]


def rooted(game, state, **settings):
    player = MCTS.configured(**settings)(game, game.roles[0], seed=1)
    return player.search(state, Meter(Budget(effort=0)))


def root_edges(tree):
    node = tree.store.nodes[tree.root]
    first = node["first"] % tree.header["edge_ring"]
    return range(first, first + node["size"])


def numbers(count):
    return " ".join(f"(n {n})" for n in range(count))


@pytest.mark.parametrize("name", ["connect4", "trio", "goofspiel", "montyhall", "reversi"])
def test_the_lanes_make_the_children_that_the_game_does(name):
    game = built_in(name)
    terms = [move for own in game.blueprint.moves for move in own]
    for state in playable(game)[-3:]:
        tree = rooted(game, state, megabytes=1)
        joints = list(product(*legal_moves(game, state)))
        edges = dict(zip(root_edges(tree), joints, strict=True))
        for edge, joint in edges.items():
            child = game.next(state, joint)
            assert tuple(terms[move] for move in tree.store.moves[edge]) == joint
            assert tree.store.edges[edge]["steps"] == is_end(game, child)
            if is_end(game, child):
                assert tree.store.edge_values[edge].tolist() == [
                    goal or 0 for goal in game.goals(child)
                ]
        tree.search(Meter(Budget(effort=10**4)))
        for edge, joint in edges.items():
            if serial := tree.store.edges[edge]["child"]:
                facts, _ = tree.unpack(game.next(state, joint))
                assert (tree.store.states[serial % tree.header["node_ring"]] == facts).all()


def test_a_leaf_is_valued_as_playouts_value_it():
    game = built_in("connect4")
    state = after(game, "(drop 4) (drop 1)")
    values = rooted(game, state, playouts=1024).values(0)
    for move, worth in values.items():
        [[mean, _]] = game.playouts([game.next(state, [move, "noop"])], 4096, seed=1)
        assert worth.value == pytest.approx(mean, abs=6)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("name", "steps"), [("tictactoe", 4), ("nim", 3), ("trio", 2)])
def test_a_proof_gives_the_value_of_minimax(name, steps, engine):
    game = built_in(name, engine)
    for seed in range(1 if name == "trio" else 3):
        states = playable(game, seed)
        for state, role in product(states[-steps:], game.roles):
            exact = MINIMAX(game, role)
            exact.meter = Meter(Budget(effort=3000))
            try:
                value = exact.max_value(state, 99, 0, 100)
            except Exception:  # Too large for plain minimax.
                assert exact.meter.spent
                continue
            proof = prove(game, state, role, Deadline(effort=10**6))
            assert (proof.value, proof.stuck) == (value, False)
            assert proof.zero_sum or name == "trio"
            assert any(v.proven and v.value == value for v in proof.values.values())


@pytest.mark.parametrize("engine", ENGINES)
def test_a_proof_says_what_it_rests_on(engine):
    game = Game.parse(
        """(role a) (role b) (init s) (legal b wait) (<= (legal a go) (true s)) (next t)
        (<= terminal (true u)) (goal a 30) (goal b 30)""",
        engine=engine,
    )
    proof = prove(game, game.initial, "a", Deadline(effort=100))
    assert (proof.value, proof.zero_sum, proof.stuck) == (30, False, True)
    game = built_in("connect4", engine)
    assert prove(game, game.initial, "red", Deadline(effort=20)) is None


def test_chance_and_simultaneous_moves_run_compiled():
    game = Game.parse(WAGER, engine="circuit")
    bet = MCTS(game, "gambler").choose(game.initial, Budget(effort=100)).values["bet"]
    assert (bet.value, bet.proven) == (pytest.approx(200 / 3), True)

    # By algebra, the guesser's best mix is a third heads, and it is worth 100 / 3.
    game = Game.parse(PENNIES, engine="circuit")
    player = MCTS(game, "guesser", seed=1)
    values = player.choose(game.initial, Budget(effort=30_000)).values
    assert values["heads"].visits / 30_000 == pytest.approx(1 / 3, abs=0.06)
    assert player.tree.value_of(0) == pytest.approx(100 / 3, abs=2)
    assert not any(worth.proven for worth in values.values())


def test_too_many_joint_moves_are_sampled_but_not_the_players_own():
    game = Game.parse(
        numbers(60)
        + """(role a) (role b) (role c) (<= (legal ?r ?n) (role ?r) (n ?n)) (next over)
        (<= (next hit) (does b 7)) (<= terminal (true over)) (goal a 0) (goal c 0)
        (<= (goal b 100) (true hit)) (<= (goal b 0) (not (true hit)))""",
        engine="circuit",
    )
    player = MCTS(game, "b", seed=1)
    decision = player.choose(game.initial, Budget(effort=5000))
    assert (decision.move, decision.value, len(decision.values)) == ("7", 100, 60)
    assert len(root_edges(player.tree)) <= store.MAX_JOINT
    assert not decision.values["7"].proven


@pytest.mark.parametrize(("engine", "effort"), [("circuit", 300_000), ("interpreter", 500)])
def test_a_small_tree_is_never_full(engine, effort):
    game = built_in("connect4", engine)
    player = MCTS.configured(megabytes=1, playouts=1)(game, "yellow", seed=1)
    if engine == "interpreter":
        player.playout_steps = 0
    state = after(game, "(drop 4) (drop 4) (drop 3)")
    decision = player.choose(state, Budget(effort=effort))
    assert decision.effort >= effort
    if engine == "circuit":
        assert player.tree.header["edges"] > 5 * player.tree.header["edge_ring"]
        assert decision.move in [("drop", "2"), ("drop", "5")]
    else:
        assert len(player.tree.nodes) < 110
        assert len(decision.values) == 7


def test_the_compiled_tree_goes_round_an_endless_game():
    game = Game.parse(ENDLESS, engine="circuit")
    assert MCTS(game, "lamp").choose(game.initial, Budget(effort=20)).effort >= 20


def test_a_wide_state_is_not_expanded_past_the_clock():
    game = interpreted(
        numbers(30)
        + """(role r) (<= (legal r (put ?x ?y)) (n ?x) (n ?y)) (goal r 0)
        (<= (next (on ?x ?y)) (does r (put ?x ?y))) (<= terminal (true (on 0 0)))"""
    )
    steps, step = [], game.next
    game.next = lambda *arguments: steps.append(1) or step(*arguments)
    MCTS(game, "r", seed=1).choose(game.initial, Budget(stop=lambda: len(steps) >= 5))
    assert len(steps) == 5


@pytest.mark.parametrize("engine", ENGINES)
def test_an_estimate_or_an_evaluation_of_ones_own_is_used(engine):
    game = built_in("connect4", engine)

    def edge_lover(game, state, role):
        red = ("cell", "1", "1", "red") in game.facts(state)
        return 90 if red == (role == "red") else 10

    class Estimator(MCTS):
        def estimate(self, states, count, meter):
            return [[edge_lover(game, state, role) for role in game.roles] for state in states]

    class Evaluator(MCTS):
        evaluation, playout_steps = edge_lover, 0

    for kind in Estimator, Evaluator, PLAYERS["alphabeta"].configured(evaluation=edge_lover):
        decision = kind(game, "red", seed=1).choose(game.initial, Budget(effort=60))
        assert (decision.move, decision.values[decision.move].proven) == (("drop", "1"), False)


@pytest.mark.parametrize("threads", [1, 2])
def test_auto_repeats_with_a_seed_and_an_effort(threads, monkeypatch):
    monkeypatch.setattr(auto, "LEAST_EFFORT", 0)
    game, kind = built_in("connect4"), PLAYERS["auto"].configured(threads=threads)
    first, second = (
        kind(game, "red", seed=4).choose(game.initial, Budget(effort=20_000)) for _ in range(2)
    )
    assert first == second


def test_auto_learns_a_game_of_material_and_then_trusts_its_network():
    game = built_in("breakthrough")
    player = PLAYERS["auto"](game, game.roles[0], seed=1)
    player.ponder(game.initial, Meter(Budget(effort=2_500_000)))
    assert player.learner.score >= auto.CONVINCING
    assert player.tree.method is BY_NETWORK


def test_an_untaught_network_loses_its_trial(monkeypatch):
    monkeypatch.setattr(learner, "FIRST_TRIAL", 1)
    game = built_in("connect4")
    pupil = PLAYERS["auto"](game, "red", seed=1).own_learner()
    pupil.learn(game.initial, Meter(Budget(effort=10**6)), trials=True)
    assert pupil.scored_at > 0
    assert pupil.score < auto.HOPELESS


def test_the_network_in_lanes_is_the_one_in_numpy():
    game = built_in("breakthrough")
    state = playable(game)[20]
    tree = rooted(game, state)
    net, pairs = tree.network, tree.children
    expansion.evaluate(game.code, tree.store, tree.evaluator.work, pairs, 1, net, NETWORK)
    for edge, joint in zip(pairs[:, 1], product(*legal_moves(game, state)), strict=True):
        child = game.next(state, joint)
        facts = [game.blueprint.facts.index(fact) for fact in game.facts(child)]
        moves = tree.unpack(child)[1] + len(game.blueprint.facts)
        sums = net.inputs[[*facts, *moves, -1]].sum(axis=0)
        level = net.outputs[2:4] @ np.maximum(sums, sums / 10)  # The second role is to choose.
        assert tree.store.edge_values[edge] == pytest.approx(
            50 + 50 * level / np.hypot(1, level), 1e-4
        )


def test_auto_cuts_only_long_playouts_short_on_the_interpreter():
    for name, is_short in ("tictactoe", False), ("reversi", True):
        game = built_in(name, "interpreter")
        player = PLAYERS["auto"](game, game.roles[0], seed=1)
        player.choose(game.initial, Budget(effort=3))
        assert (player.evaluation is not None) == is_short


def test_numba_can_still_be_told_not_to_count_references():
    assert compiling.UNCOUNTED


def decisive_values(game, state):
    """The first role's value of each move, from playouts with decisive moves."""
    tree = rooted(game, state)
    tree.method = Method(decisive=True, playouts=64)
    tree.forget()
    tree.set_root(state, Meter(Budget(effort=0)))
    return {str(move): worth.value for move, worth in tree.values(0).items()}


def test_decisive_playouts_take_a_win_and_block_one():
    game = built_in("tictactoe")
    values = decisive_values(game, after(game, "(mark 1 1) (mark 2 2) (mark 3 3) (mark 1 3)"))
    assert values.pop("(mark 3 1)") == 100  # It blocks, and makes two threats.
    assert set(values.values()) == {0}
    values = decisive_values(game, after(game, "(mark 2 2) (mark 1 1) (mark 1 2) (mark 3 2)"))
    assert values["(mark 2 1)"] == 50  # Each later move is a block.


def test_decisive_playouts_take_back_a_move_that_gives_a_win_away():
    """Whoever takes the last of 5 wins, at 1 or 2 a turn. From 4, taking 2 gives the win away."""
    game = Game.parse(
        " ".join(f"(less {n} {t} {n - t})" for n in range(8) for t in (1, 2) if n >= t)
        + """(role a) (role b) (init (left 5)) (init (turn a)) (other a b) (other b a)
        (<= (legal ?r (take ?t)) (true (turn ?r)) (true (left ?n)) (less ?n ?t ?m))
        (<= (legal ?r noop) (other ?r ?s) (true (turn ?s)))
        (<= (next (left ?m)) (true (left ?n)) (does ?r (take ?t)) (less ?n ?t ?m))
        (<= (next (turn ?s)) (true (turn ?r)) (other ?r ?s)) (<= terminal (true (left 0)))
        (<= (goal ?r 0) (true (turn ?r))) (<= (goal ?r 100) (other ?r ?s) (true (turn ?s)))""",
        engine="circuit",
    )
    assert decisive_values(game, game.initial) == {"(take 1)": 0, "(take 2)": 100}


def test_auto_uses_decisive_moves_only_where_they_win():
    suicide = source("tictactoe").replace(" 100)", " won)").replace(" 0)", " 100)")
    games = built_in("connect4"), Game.parse(suicide.replace(" won)", " 0)"), engine="circuit")
    players = [PLAYERS["auto"](game, game.roles[0], seed=1) for game in games]
    assert [player.new_tree().method.decisive for player in players] == [True, False]


def test_auto_compares_mobility_where_playouts_are_slow(monkeypatch):
    monkeypatch.setattr(auto, "SLOW_PLAYOUT", 0)
    game = built_in("reversi")
    state, (mover, waiter) = playable(game)[10], game.roles
    player = PLAYERS["auto"](game, mover)
    values = player.choose(state, Budget(effort=1)).values
    assert player.tree.method is BY_MOBILITY
    assert len({worth.value for worth in values.values()}) > 1
    for move, worth in values.items():
        replies = len(game.legal(game.next(state, [move, *game.legal(state, waiter)]), waiter))
        lead = (len(values) - replies) / (len(values) + replies)
        assert worth.value == pytest.approx(50 + 25 * lead, abs=1e-3)


def test_a_tree_goes_with_its_player_and_waits_for_no_collection():
    player = PLAYERS["auto"](built_in("connect4"), "red")
    player.warm_up()
    tree = weakref.ref(player.tree)
    gc.disable()
    try:
        del player
        assert tree() is None
    finally:
        gc.enable()


def test_a_proof_that_is_called_zero_sum_has_seen_the_spiteful_line():
    game = Game.parse(
        """(role a) (role b) (init s) (legal b wait) (<= (legal a on) (not (true s)))
        (<= (legal a fair) (true s)) (<= (legal a spite) (true s))
        (<= (next even) (does a fair)) (<= (next t) (does a spite)) (<= (next u) (true t))
        (<= (next ruin) (true u)) (<= terminal (true even)) (<= terminal (true ruin))
        (<= (goal ?r 50) (role ?r) (true even)) (<= (goal ?r 0) (role ?r) (true ruin))""",
        engine="circuit",
    )
    proof = prove(game, game.initial, "a", Deadline(effort=100))
    assert (proof.value, proof.zero_sum) == (50, False)


def one_step(roles, outcomes):
    """The roles choose at once. For each joint move, as a letter for each role, their goals."""
    rules = [f"(role {role})" for role in roles] + ["(<= terminal (true (played ?j)))"]
    for joint, goals in outcomes.items():
        moves = list(zip(roles, joint, strict=True))
        rules += [f"(legal {role} {move})" for role, move in moves]
        rules += [f"(<= (next (played {joint})) {' '.join(f'(does {r} {m})' for r, m in moves)})"]
        for role, goal in zip(roles, goals, strict=False):
            rules += [f"(<= (goal {role} {goal}) (true (played {joint})))"]
    return Game.parse(" ".join(rules), engine="circuit")


def test_a_proof_does_not_take_simultaneous_chance_for_an_opponent():
    game = one_step(["me", "random"], {"ax": [0], "ay": [80], "bx": [0], "by": [30]})
    proof = prove(game, game.initial, "me", Deadline(effort=1000))
    assert proof is None or proof.value == 40


def test_one_roles_sure_win_proves_nothing_of_what_another_can_still_change():
    outcomes = {"ax": [100, 0], "ay": [100, 90], "bx": [0, 100], "by": [0, 0]}
    game = one_step(["p", "q"], outcomes)
    decision = MCTS(game, "q", seed=1).choose(game.initial, Budget(effort=3000))
    assert (decision.move, decision.value) == ("y", pytest.approx(90, abs=5))


@pytest.mark.parametrize(("win", "steps"), [(100, 1000), (40, 0)])
def test_no_estimate_outbids_a_proven_win(win, steps):
    """A mean of 341 wins rounds to over 100, and a playout that is cut off counts as 50."""
    game = Game.parse(
        f"""(role r) (legal r now) (legal r wait) (legal r dither) (<= (next won) (does r now))
        (next late) (<= (next won) (true late)) (<= terminal (true won))
        (<= (goal r {win}) (true won))""",
        engine="circuit",
    )
    player = MCTS.configured(playout_steps=steps)(game, "r", seed=1)
    assert player.choose(game.initial, Budget(effort=100)).move == "now"


def test_decisive_moves_are_found_however_the_playouts_are_sliced(monkeypatch):
    monkeypatch.setattr(evaluator, "SLICE", 1)
    assert PLAYERS["auto"](built_in("connect4"), "red", seed=1).new_tree().method.decisive


def test_a_player_can_be_asked_again_after_an_interruption():
    game, interruptions = built_in("tictactoe", "interpreter"), [KeyboardInterrupt]

    def evaluation(game, state, role):
        if interruptions:
            raise interruptions.pop()
        return 50

    player = MCTS.configured(evaluation=evaluation)(game, "white", seed=1)
    with pytest.raises(KeyboardInterrupt):
        player.choose(game.initial, Budget(effort=20))
    assert len(player.choose(game.initial, Budget(effort=20)).values) == 9


def test_auto_only_searches_when_its_budget_has_no_end_to_take_a_share_of(monkeypatch):
    monkeypatch.setattr(auto, "LEAST_EFFORT", 100)
    game = built_in("breakthrough")
    player, meter = PLAYERS["auto"](game, game.roles[0]), Meter(Budget(stop=lambda: done()))

    def done():
        return meter.effort >= 50_000

    player.ponder(game.initial, meter)
    assert sum(worth.visits for worth in player.tree.values(0).values()) > 1000
