"""The tuned tree search on both engines, its proofs and its hooks."""

import random
import time
from collections import Counter
from itertools import product

import numpy as np
import pytest

from gofai.deadline import Deadline
from gofai.games import Game
from gofai.games.players import PLAYERS, Budget, Meter
from gofai.games.players.mcts import prove
from gofai.games.players.mcts.evaluators.playouts import PlayoutEvaluator
from gofai.games.players.mcts.tree.search import Tree
from gofai.games.values import exact_values
from gofai.games.walk import is_end, legal_moves, random_moves, walk
from tests.games.built_in import ENDLESS, PENNIES, WAGER, after, built_in, interpreted

MCTS = PLAYERS["mcts"].configured(megabytes=16)
pytestmark = pytest.mark.slow
ENGINES = ["circuit", "interpreter"]


def playable(game, seed=3):
    return [p.state for p in walk(game, random_moves(random.Random(seed))) if p.playable]


def numbers(count):
    return " ".join(f"(n {n})" for n in range(count))


def rooted(game, state, **settings):
    player = MCTS.configured(**settings)(game, game.roles[0], seed=1)
    player.tree.set_root(state, Meter(Budget(effort=0)))
    return player.tree


@pytest.mark.parametrize("name", ["connect4", "trio", "goofspiel", "montyhall", "reversi"])
def test_the_lanes_make_the_children_that_the_game_does(name):
    game = built_in(name)
    for state in playable(game)[-3:]:
        evaluator = rooted(game, state).workers[0].evaluator
        batch, joints = evaluator.batch, list(product(*legal_moves(game, state)))
        moves = np.asarray(batch.children.moves)[: batch.children.count]
        assert [tuple(map(evaluator.move, row)) for row in moves] == joints
        for number, child in enumerate(game.next(state, joint) for joint in joints):
            assert batch.steps[number] == is_end(game, child)
            if is_end(game, child):
                assert np.asarray(batch.values)[number].tolist() == game.payoffs(child)
                continue
            batch.positions, batch.leaves.count, batch.leaves.parents[0] = 1, 1, 0
            np.asarray(batch.leaves.moves)[0] = moves[number]
            evaluator.make_positions(batch.states)
            arrays = batch.states, batch.keys, batch.widths, batch.legal
            made = [np.array(array[1:2]) for array in arrays]
            evaluator.put_root(child)
            listed = sum(map(len, legal_moves(game, child)))
            for found, array in zip(made, arrays, strict=True):
                kept = listed if array is batch.legal else None
                assert (found[..., :kept] == np.asarray(array)[:1][..., :kept]).all()
            evaluator.put_root(state)


def test_a_leaf_is_valued_as_playouts_value_it():
    game = built_in("connect4")
    state = after(game, "(drop 4) (drop 1)")
    values = rooted(game, state, playouts=1024).values()
    for move, worth in values.items():
        [[mean, _]] = game.playouts([game.next(state, [move, "noop"])], 4096, seed=1)
        assert worth.value == pytest.approx(mean, abs=6)


@pytest.mark.parametrize("name", ["connect4", "trio", "goofspiel", "montyhall", "nim"])
def test_python_makes_the_same_visits_as_the_compiled_tree(name):
    """Python also checks every index, here with rings so small that they go round."""
    game, found = built_in(name), []
    params = MCTS.configured(megabytes=1, proof_bias=10, playouts=16)(game, game.roles[0])
    for is_compiled in True, False:
        tree = Tree([PlayoutEvaluator(game, 0, params, seed=1)], params)
        tree.is_compiled, store = is_compiled, tree.store
        store.next_node += len(store.nodes) - 20
        store.next_row += store.row_ring - 100
        for state in playable(game)[:2]:
            tree.search(state, Meter(Budget(effort=1000)))
        found.append((tree.values(), store.next_node, store.rows.tobytes()))
    assert found[0] == found[1]


def random_game(rng):
    """Make a small graph of states, with turns, simultaneous steps, chance, loops and deadlocks."""
    roles = rng.choice([["a", "b"], ["a", "b"], ["a", "b", "c"], ["a", "b", "random"]])
    is_zero_sum, loops = rng.random() < 0.5, "random" not in roles and rng.random() < 0.3
    rules = [f"(role {role})" for role in roles] + ["(init (at 0))"]
    for state in range(6):
        movers = rng.sample(roles, rng.choice([1, 1, 1, 2])) if state else ["a"]
        legal = [range(rng.choice([2, 3]) if role in movers else 1) for role in roles]
        for role, own in zip(roles, legal, strict=True):
            rules += [f"(<= (legal {role} m{move}) (true (at {state})))" for move in own]
        for joint in product(*legal):
            does = " ".join(f"(does {r} m{m})" for r, m in zip(roles, joint, strict=True))
            target = rng.randrange(0 if loops else state + 1, 10 + (state == 4))
            rules += [f"(<= (next (at {target})) (true (at {state})) {does})"]
    for end in range(6, 10):
        goals = [rng.choice([0, 30, 50, 100]) for _ in roles]
        goals[1] = 100 - goals[0] if is_zero_sum else goals[1]
        rules += [f"(<= terminal (true (at {end})))"]
        rules += [
            f"(<= (goal {r} {g}) (true (at {end})))" for r, g in zip(roles, goals, strict=True)
        ]
    return " ".join(rules)


@pytest.mark.parametrize(("engine", "games"), [("circuit", 6), ("interpreter", 40)])
def test_what_is_proven_is_what_solve_guarantees(engine, games):
    proofs = Counter()
    for seed in range(games):
        game = Game.parse(random_game(random.Random(seed)), engine=engine)
        exact = exact_values(game, game.initial, "a")
        for name in "alphabeta", "mcts", "auto":
            settings = (
                {"depth": 8} if name == "alphabeta" else {"megabytes": 1, "playout_steps": 20}
            )
            player = PLAYERS[name].configured(**settings)(game, "a", seed=seed)
            values = player.choose(game.initial, Budget(effort=150)).values
            proven = {move: worth.value for move, worth in values.items() if worth.proven}
            assert proven == pytest.approx({m: exact.move_values[m] for m in proven}, abs=1e-3), (
                seed
            )
            proofs[name] += len(proven)
        if proof := prove(game, game.initial, "a", Deadline(effort=60)):
            assert proof.value == pytest.approx(exact.value, abs=1e-3), seed
            proofs["prove"] += 1
    assert len(proofs) == 4
    assert min(proofs.values()) >= games / 3


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("name", "steps"), [("tictactoe", 4), ("nim", 3)])
def test_a_proof_gives_the_exact_value(name, steps, engine):
    game = built_in(name, engine)
    for state, role in product(playable(game)[-steps:], game.roles):
        value = exact_values(game, state, role).value
        proof = prove(game, state, role, Deadline(effort=10**6))
        assert (proof.value, proof.stuck, proof.zero_sum) == (value, False, True)
        assert any(v.proven and v.value == value for v in proof.values.values())


@pytest.mark.parametrize("engine", ENGINES)
def test_a_proof_says_what_it_rests_on(engine):
    game = Game.parse(
        """(role a) (role b) (init s) (legal b wait) (<= (legal a go) (true s)) (next t)
        (<= terminal (true u)) (goal a 30) (goal b 30)""",
        engine=engine,
    )
    proof = prove(game, game.initial, "a", Deadline(effort=100))
    assert (proof.value, proof.zero_sum, proof.stuck) == (0, False, True)
    game = built_in("connect4", engine)
    assert prove(game, game.initial, "red", Deadline(effort=20)) is None


@pytest.mark.parametrize("engine", ENGINES)
def test_chance_is_averaged_and_simultaneous_moves_are_mixed(engine):
    game = Game.parse(WAGER, engine=engine)
    bet = MCTS(game, "gambler").choose(game.initial, Budget(effort=100)).values["bet"]
    assert (bet.value, bet.proven) == (pytest.approx(200 / 3), True)

    # By algebra, the guesser's best mix is a third heads, and it is worth 100 / 3.
    game = Game.parse(PENNIES, engine=engine)
    player = MCTS(game, "guesser", seed=1)
    values = player.choose(game.initial, Budget(effort=100)).values
    assert player.tree.preferences()["heads"] == pytest.approx(1 / 3, abs=0.01)
    assert [worth.value for worth in values.values()] == pytest.approx([100 / 3] * 2, abs=1)
    assert not any(worth.proven for worth in values.values())
    heads = sum(player.ranked(values)[0] == "heads" for _ in range(900))
    assert heads == pytest.approx(300, abs=50)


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
    assert decision.effort <= 2 * player.joint_moves
    assert not decision.values["7"].proven


@pytest.mark.parametrize(("engine", "effort"), [("circuit", 300_000), ("interpreter", 1500)])
def test_a_small_tree_is_never_full(engine, effort):
    game = built_in("connect4", engine)
    player = MCTS.configured(megabytes=1, playouts=1)(game, "yellow", seed=1)
    if engine == "interpreter":
        player.playout_steps = 0
    state = after(game, "(drop 4) (drop 4) (drop 3)")
    decision = player.choose(state, Budget(effort=effort))
    assert decision.effort >= effort
    assert player.tree.store.next_node > 3 * len(player.tree.store.nodes)
    assert len(decision.values) == 7
    assert engine == "interpreter" or decision.move in [("drop", "2"), ("drop", "5")]


def test_the_compiled_tree_goes_round_an_endless_game():
    game = Game.parse(ENDLESS, engine="circuit")
    assert MCTS(game, "lamp").choose(game.initial, Budget(effort=20)).effort >= 20


def test_the_values_of_a_wide_simultaneous_step_are_read_in_time():
    game = Game.parse(
        numbers(32)
        + """(role a) (role b) (<= (legal a (put ?x ?y)) (n ?x) (n ?y)) (legal b 0) (legal b 1)
        (next over) (<= terminal (true over)) (goal a 50) (goal b 50)""",
        engine="circuit",
    )
    player = MCTS(game, "a", seed=1)
    player.choose(game.initial, Budget(effort=1))
    began = time.process_time()
    assert len(player.tree.values()) == 32 * 32
    assert time.process_time() - began < 0.2  # A pass over the edges for each move takes longer.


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
    assert proof.value == 40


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


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["alphabeta", "mcts", "auto"])
def test_a_search_tells_of_an_odd_goal(name, engine):
    game = Game.parse(
        """(role a) (role b) (legal a x) (legal a y) (legal b wait) (next one)
        (<= (next two) (true one)) (<= terminal (true two)) (goal a 150) (goal b 0)""",
        engine=engine,
    )
    with pytest.warns(match="a can end with the goal 150"):
        PLAYERS[name](game, "a").choose(game.initial, Budget(effort=50))


def test_a_playout_tells_of_an_odd_goal():
    rules = "(role a) (legal a x) (next one) (<= terminal (true one)) (goal a 20) (goal a 30)"
    game = Game.parse(rules, engine="circuit")
    with pytest.warns(match="a can end with the goal 20 and 30"):
        game.playouts([game.initial])


def test_a_sample_of_the_replies_proves_nothing():
    """Guessing a hidden parity is worth 50, however many numbers there are to guess with."""
    numbers = "".join(f"(legal a (pick {n})) (parity {n} {n % 2})" for n in range(150))
    rules = f"""(role a) (role b) (init go) (legal b (say 0)) (legal b (say 1)) {numbers}
        (<= (next hit) (does a (pick ?n)) (does b (say ?p)) (parity ?n ?p))
        (<= terminal (not (true go))) (<= (goal a 100) (true hit)) (<= (goal a 0) (not (true hit)))
        (<= (goal b 0) (true hit)) (<= (goal b 100) (not (true hit)))"""
    game = Game.parse(rules, engine="interpreter")
    values = MCTS(game, "a", seed=1).choose(game.initial, Budget(effort=1000)).values
    assert values
    assert not any(found.proven and found.value == 100 for found in values.values())
