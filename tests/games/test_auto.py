"""`auto`: its network, its threats, its learning, and its care on the interpreter."""

import gc
import random
import weakref
from itertools import product

import numpy as np
import pytest

from gofai.errors import InputError
from gofai.games import Game
from gofai.games.library import source
from gofai.games.players import PLAYERS, Budget, Meter
from gofai.games.players.mcts.evaluators.network import LEAK
from gofai.games.walk import is_end, legal_moves, random_moves, walk
from tests.games.built_in import after, built_in

pytestmark = pytest.mark.slow
AUTO = PLAYERS["auto"].configured(megabytes=64)


def playable(game, seed):
    return [p.state for p in walk(game, random_moves(random.Random(seed))) if p.playable]


def valued_children(player, state):
    """Yield each child of a state, with the network's values and the steps to a certain end."""
    evaluator, game = player.learner.evaluators[0], player.game
    evaluator.blend(0)
    player.tree.forget()
    player.tree.search(state, Meter(Budget(effort=0)))
    children = (game.next(state, joint) for joint in product(*legal_moves(game, state)))
    yield from zip(
        children, np.asarray(evaluator.batch.values), evaluator.batch.steps, strict=False
    )


def test_the_network_in_lanes_is_the_one_in_numpy():
    game = built_in("breakthrough")
    player = AUTO.configured(traced_gates=0, first_weights=0.2)(game, game.roles[0], seed=1)
    weights, facts = np.asarray(player.learner.evaluators[0].net.weights), game.blueprint.facts
    moves = [(role, move) for role, own in enumerate(game.blueprint.moves) for move in own]
    bias = 2 * len(facts) + len(moves)
    for child, values, _ in valued_children(player, playable(game, 3)[20]):
        features = [facts.index(fact) for fact in game.facts(child)]
        for role, own in enumerate(legal_moves(game, child)):
            features += [len(facts) + moves.index((role, move)) for move in own]
        sums = weights[[*features, bias]].sum(axis=0)
        level = weights[-2:] @ np.maximum(sums, LEAK * sums)  # The second role is to choose.
        assert values == pytest.approx(50 + 50 * level / np.hypot(1, level), abs=1e-3)


@pytest.mark.parametrize("name", ["connect4", "breakthrough", "tictactoe"])
def test_a_win_in_one_that_the_threats_find_is_one(name):
    game, found, missed = built_in(name), 0, 0
    player = AUTO.configured(sudden_ends=0)(game, game.roles[0], seed=1)
    for state in [state for seed in range(6) for state in playable(game, seed)[-3:]]:
        for child, values, steps in valued_children(player, state):
            if is_end(game, child):
                assert (steps, values.tolist()) == (1, game.payoffs(child))
                continue
            legal = legal_moves(game, child)
            ends = [game.next(child, joint) for joint in product(*legal)]
            wins = [
                game.payoffs(end)
                for end in ends
                if game.is_terminal(end) and len(legal[game.payoffs(end)[0] == 100]) == 1
                if 100 in game.payoffs(end)
            ]
            assert not steps or values.tolist() in wins
            found, missed = found + bool(steps), missed + bool(wins and not steps)
    assert found > 10 * missed


def test_threats_are_dropped_where_they_lose_or_gain_little():
    suicide = source("tictactoe").replace(" 100)", " won)").replace(" 0)", " 100)")
    games = built_in("connect4"), Game.parse(suicide.replace(" won)", " 0)"), engine="circuit")
    learners = [AUTO(game, game.roles[0], seed=1).learner for game in (*games, built_in("reversi"))]
    assert [learner.evaluators[0].threats.is_on for learner in learners] == [1, 0, 0]
    slow = AUTO.configured(decisive_gates=0)(games[0], "red")
    assert not slow.learner.evaluators[0].threats.is_on


@pytest.mark.parametrize("threads", [1, 2])
def test_auto_repeats_with_a_seed_and_an_effort(threads):
    game, kind = built_in("connect4"), AUTO.configured(threads=threads, least_effort=0)
    first, second = (
        kind(game, "red", seed=4).choose(game.initial, Budget(effort=60_000)) for _ in range(2)
    )
    assert first == second


def test_auto_learns_what_a_piece_is_worth_and_trusts_its_network():
    game = built_in("breakthrough")
    player = AUTO(game, game.roles[0], seed=1)
    player.ponder(game.initial, Meter(Budget(effort=2_500_000)))
    assert player.learner.evaluators[0].share == 0
    facts, means = game.facts(playable(game, 1)[20]), []
    for role in game.roles:
        lost = [fact for fact in facts if fact[0] == "cell" and fact[-1] == role][::3]
        state = game.state(fact for fact in facts if fact not in lost)
        means.append(np.mean([values[0] for _, values, _ in valued_children(player, state)]))
    assert means[0] + 10 < means[1]


def test_learning_focuses_only_once_it_is_under_way_and_the_game_has_moved_on():
    game = built_in("breakthrough")
    kind = AUTO.configured(early_effort=300_000, focus_steps=10, focus_noise=0.25)
    player, states = kind(game, game.roles[0], seed=1), playable(game, 1)
    learner, noises, steps = player.learner, [], []
    for state, effort in [(0, 100_000), (1, 300_000), (1, 100_000), (2, 10_000)]:
        learner.learn(player.tree, states[state], Meter(Budget(effort=effort)), 1.0)
        noises.append(learner.self_plays[0].games.selfplay_noise)
        steps.append(learner.net.steps)
    assert noises == [player.selfplay_noise] * 3 + [0.25]
    assert steps[3] < steps[0] < steps[1] < steps[2]


def army_game(winner, roles="a b", *, together=False):
    """Each side has 4 tanks, with 5 moves each, and 4 carts, with 1. A move destroys a unit.

    After 8 steps the side with more tanks left, or else the other side, wins.
    """
    rules = "".join(f"(role {role})" for role in roles.split())
    rules += "(legal random wait)" * ("random" in roles)
    rules += """(other a b) (other b a) (init (turn a)) (init (step 0))
        (<= (legal ?r (use ?i ?type ?way)) (true (turn ?r)) (true (unit ?r ?i ?type))
            (way ?type ?way))
        (<= (legal ?r noop) (other ?r ?s) (true (turn ?s)))
        (<= (lost ?s ?j ?type) (does ?r (use ?i ?used ?way)) (other ?r ?s) (aim ?i ?way ?j ?type))
        (<= (next (unit ?r ?i ?type)) (true (unit ?r ?i ?type)) (not (lost ?r ?i ?type)))
        (<= (next (turn ?s)) (true (turn ?r)) (other ?r ?s))
        (<= (next (step ?m)) (true (step ?n)) (succ ?n ?m)) (<= terminal (true (step 8)))
        (<= (tanks ?r 0 0) (role ?r)) (way cart 0)
        (<= (tanks ?r ?j ?m) (tanks ?r ?i ?n) (succ ?i ?j) (succ ?n ?m) (true (unit ?r ?i tank)))
        (<= (tanks ?r ?j ?n) (tanks ?r ?i ?n) (succ ?i ?j) (not (true (unit ?r ?i tank))))
        (<= (more ?r) (other ?r ?s) (tanks ?r 4 ?n) (tanks ?s 4 ?m) (less ?m ?n))
        (<= (fewer ?r) (other ?r ?s) (more ?s)) (<= (goal ?r 50) (role ?r) (not (more a))
            (not (more b)))"""
    if together:  # Both win if the first has more.
        rules += "(<= (goal ?r 100) (role ?r) (more a)) (<= (goal ?r 0) (role ?r) (more b))"
    else:
        rules += f"(<= (goal ?r 100) ({winner} ?r)) (<= (goal ?r 0) (other ?r ?s) ({winner} ?s))"
    for i, way in product(range(4), range(5)):
        rules += f"(aim {i} {way} {(i + way) % 4} {'tank' if way % 2 else 'cart'}) (way tank {way})"
    for role, i, kind in product("ab", range(4), ["tank", "cart"]):
        rules += f"(init (unit {role} {i} {kind}))"
    rules += "".join(f"(succ {n} {n + 1})" for n in range(8))
    rules += "".join(f"(less {m} {n})" for n in range(5) for m in range(n))
    return Game.parse(rules, engine="circuit")


BY_MATERIAL = AUTO.configured(playout_gates=0, material_stride=1, material_horizon=1, probe_time=0)


def fitted(game):
    """Make a player that takes its playouts for slow, and let it fit material."""
    player = BY_MATERIAL(game, game.description.seated_roles[0], seed=1)
    player.learner.fit_material(player.tree, Meter(Budget(effort=10**7)))
    return player


@pytest.mark.parametrize(("winner", "sign"), [("more", 1), ("fewer", -1)])
def test_material_is_worth_the_moves_that_it_gives_unless_less_is_better(winner, sign):
    player = fitted(game := army_game(winner))
    weights = dict(zip(game.blueprint.facts, player.learner.material.weights, strict=False))
    tank, cart, enemy = (
        np.mean([weights["unit", role, str(i), kind] for i in range(4)])
        for role, kind in [("a", "tank"), ("a", "cart"), ("b", "tank")]
    )
    assert sign * tank > 0 > sign * enemy
    assert cart / tank == pytest.approx(1 / 5, abs=0.1)
    assert (player.learner.is_done, player.learner.evaluators[0].share) == (True, 0)


def test_the_network_adds_up_the_weights_of_material():
    player = fitted(game := army_game("more"))
    moves = [(role, move) for role, own in enumerate(game.blueprint.moves) for move in own]
    weights = dict(zip(game.blueprint.facts + moves, player.learner.material.weights, strict=True))
    for child, values, _ in valued_children(player, playable(game, 1)[3]):
        legal = [(role, move) for role, own in enumerate(legal_moves(game, child)) for move in own]
        level = sum(weights[feature] for feature in [*game.facts(child), *legal])
        value = 50 + 50 * level / np.hypot(1, level)
        assert values == pytest.approx([value, 100 - value], abs=1e-2)


@pytest.mark.parametrize("name", ["tictactoe", "reversi"])
def test_material_gives_way_to_self_play_where_mobility_is_not_what_wins(name):
    learner = fitted(built_in(name)).learner
    assert (learner.material.weights, learner.is_done) == (None, False)
    assert learner.evaluators[0].share == 1
    assert (np.asarray(learner.net.weights) == learner.net.latest).all()


def test_a_fit_that_is_interrupted_goes_on_later():
    def interrupt():
        del material.goals
        raise KeyboardInterrupt

    player = BY_MATERIAL(game := army_game("more"), "a", seed=1)
    material, facts = player.learner.material, len(game.blueprint.facts)
    material.goals = interrupt
    with pytest.raises(KeyboardInterrupt):
        player.learner.fit_material(player.tree, Meter(Budget(effort=10**7)))
    player.learner.fit_material(player.tree, Meter(Budget(effort=10**7)))
    assert player.learner.is_done
    assert np.asarray(player.learner.net.weights)[:facts].any()


@pytest.mark.parametrize("roles", ["random a b", "a random b", "a b random"])
def test_material_opposes_two_roles_wherever_chance_is_listed(roles):
    player = fitted(game := army_game("more", roles))
    assert player.learner.is_done
    state = game.state(f for f in game.facts(game.initial) if (f[1], f[-1]) != ("b", "tank"))
    for _, values, _ in valued_children(player, state):
        assert values[game.roles.index("a")] > 60 > 40 > values[game.roles.index("b")]


def test_material_gives_way_to_self_play_where_the_roles_win_together():
    learner = fitted(army_game("more", together=True)).learner
    assert (learner.material.weights, learner.is_done) == (None, False)


def test_output_weights_that_would_round_to_zero_are_refused():
    with pytest.raises(InputError):
        AUTO.configured(first_outputs=1e-300)


@pytest.mark.filterwarnings("ignore::gofai.errors.InputWarning")
@pytest.mark.parametrize(
    "rules",
    [
        "",  # No facts, and no end.
        "(<= (next over) (does a x) (does b y)) (<= terminal (true over))",  # No kinds.
        "(role c) (<= (next (did ?r ?m)) (does ?r ?m)) (<= terminal (true (did c x)))",
    ],
)
def test_material_copes_with_games_that_have_none(rules):
    rules += """(role a) (role b) (<= (goal ?r 50) (role ?r))
        (<= (legal ?r x) (role ?r)) (<= (legal ?r y) (role ?r))"""
    player = fitted(game := Game.parse(rules, engine="circuit"))
    assert player.learner.material.weights is None
    assert player.choose(game.initial, Budget(effort=100)).value == 50


def test_auto_starts_by_mobility_where_playouts_are_slow():
    game = built_in("reversi")
    player = AUTO.configured(playout_gates=0)(game, game.roles[0])
    assert player.learner.evaluators[0].share == 0
    children = list(valued_children(player, playable(game, 1)[20]))
    replies = [len(game.legal(child, game.roles[1])) for child, _, _ in children]
    assert np.corrcoef(replies, [values[0] for _, values, _ in children])[0, 1] < -0.99


def test_the_search_leans_on_minimax_as_the_end_comes_near():
    game, weights = built_in("reversi"), []
    for state in playable(game, 1)[5], playable(game, 1)[-16]:
        player = AUTO(game, game.roles[0], seed=1)
        player.learner.self_play(player.tree, state, Meter(Budget(effort=300_000)))
        player.learner.blend(0)
        weights.append(player.learner.evaluators[0].tuning.minimax_weight)
    assert weights[0] < 0.7 < weights[1] == pytest.approx(player.endgame_minimax)


def test_auto_cuts_only_long_playouts_short_on_the_interpreter():
    for name, is_short in ("tictactoe", False), ("reversi", True):
        game = built_in(name, "interpreter")
        player = PLAYERS["auto"](game, game.roles[0], seed=1)
        player.choose(game.initial, Budget(effort=3))
        assert (player.evaluation is not None) == is_short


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


def test_auto_only_searches_when_its_budget_has_no_end_to_take_a_share_of():
    game = built_in("breakthrough")
    player = AUTO.configured(least_effort=100)(game, game.roles[0])
    meter = Meter(Budget(stop=lambda: meter.effort >= 20_000))
    player.ponder(game.initial, meter)
    assert sum(worth.visits for worth in player.tree.values().values()) > 500


@pytest.mark.parametrize(("moves", "best"), [("1 2 1 2 1 2", "1"), ("1 2 1 2 7 2", "2")])
def test_on_the_interpreter_auto_wins_and_blocks_in_the_steps_that_alphabeta_takes(moves, best):
    game = Game.parse(source("connect4"), engine="interpreter")
    state, steps, step = after(game, " ".join(f"(drop {n})" for n in moves.split())), [], game.next
    game.next = lambda *arguments: steps.append(1) or step(*arguments)
    kind = PLAYERS["alphabeta"].configured(depth=1 if best == "1" else 2)
    assert kind(game, "red").choose(state, Budget(seconds=60)).move == ("drop", best)
    needed = len(steps)
    for seed in range(5):
        steps.clear()
        budget = Budget(stop=lambda: len(steps) > needed)
        move = AUTO(game, "red", seed=seed).choose(state, budget).move
        assert move == ("drop", best)


def decisive_values(game, state):
    """Give the first role's value of each move, from playouts with decisive moves."""
    player = AUTO.configured(playouts=256, sound_threats=0, sudden_ends=0)(
        game, game.roles[0], seed=1
    )
    player.tree.set_root(state, Meter(Budget(effort=0)))
    return {str(move): worth.value for move, worth in player.tree.values().items()}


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


def test_self_play_makes_only_legal_steps():
    game = built_in("breakthrough")
    player = AUTO.configured(selfplay_games=4)(game, game.roles[0], seed=1)
    own = player.learner.self_plays[0]
    own.run(game.initial, Meter(Budget(effort=20_000)))
    bits = np.unpackbits(np.asarray(own.games.states).view(np.uint8), axis=1, bitorder="little")
    count, facts = own.games.count, game.blueprint.facts
    states = [game.state(facts[n] for n in np.flatnonzero(row)) for row in bits[:count]]
    steps = [
        (states[own.games.earlier[n]], states[n]) for n in range(count) if own.games.earlier[n] >= 0
    ]
    assert len(steps) > 100
    for before, state in steps:
        assert state in [game.next(before, joint) for joint in product(*legal_moves(game, before))]


@pytest.mark.parametrize("thread", [0, 1])
def test_an_error_on_either_thread_ends_the_search_and_the_next_one_works(thread):
    game = built_in("connect4")
    player = AUTO.configured(threads=2)(game, game.roles[0], seed=1)
    player.choose(game.initial, Budget(effort=500))
    evaluator = player.learner.evaluators[thread]
    evaluator.make_positions = lambda states: 1 / 0
    with pytest.raises(ZeroDivisionError):
        player.choose(game.initial, Budget(seconds=100, effort=50_000))
    del evaluator.make_positions
    assert player.choose(game.initial, Budget(effort=5000)).effort >= 5000


def test_self_play_explores_no_move_that_loses_at_once():
    game = built_in("connect4")
    state = after(game, "(drop 1) (drop 7) (drop 1) (drop 7) (drop 1)")  # Only 1 blocks.
    player = AUTO.configured(random_moves=1)(game, game.roles[1], seed=1)
    self_play = player.learner.self_plays[0]
    self_play.run(state, Meter(Budget(effort=1)))
    assert set(self_play.games.lengths) == {1}
