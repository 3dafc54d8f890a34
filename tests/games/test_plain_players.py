"""The textbook's players, and the tuned ones held against them."""

import math
import random
import subprocess
import sys

import pytest

from gofai import InputError
from gofai.games.players import PLAYERS, Budget, built_in_player
from gofai.games.players.evaluation import EVALUATIONS
from gofai.games.players.uct import ucb1
from gofai.games.walk import random_moves, walk
from tests.games.built_in import after, built_in

ENOUGH = Budget(effort=10**7)


def decide(name, game, role, state, budget=ENOUGH):
    return built_in_player(name)[0](game, role, seed=1).choose(state, budget)


def choices(game, seed):
    """Each state of a random game in which a role has a choice, with that role."""
    for position in walk(game, random_moves(random.Random(seed))):
        for role, legal in zip(game.roles, position.legal, strict=True):
            if len(legal) > 1 and role != game.description.chance:
                yield role, position.state


def test_minimax_without_pruning_counts_the_whole_tree():
    game = built_in("tictactoe")
    assert decide("minimax:depth=4,prune=no", game, "white", game.initial).effort == 3609
    state = after(game, "(mark 2 2) (mark 1 1)")
    whole, pruned = (
        decide(f"minimax:depth=9,prune={prune}", game, "white", state) for prune in ("no", "yes")
    )

    def size(state):
        legal = [game.legal(state, role) for role in game.roles]
        joints = [] if game.is_terminal(state) else [(a, b) for a in legal[0] for b in legal[1]]
        return 1 + sum(size(game.next(state, joint)) for joint in joints)

    assert whole.effort == size(state) - 1 > 5 * pruned.effort
    assert (whole.move, whole.value) == (pruned.move, pruned.value)
    assert all(worth.proven for worth in whole.values.values())


@pytest.mark.parametrize("evaluation", EVALUATIONS)
@pytest.mark.parametrize("name", ["tictactoe", "trio", "goofspiel", "montyhall"])
def test_alphabeta_gives_the_values_of_minimax(name, evaluation):
    game = built_in(name)
    for role, state in list(choices(game, 1))[-4:]:
        plain = decide(f"minimax:depth=2,prune=no,evaluation={evaluation}", game, role, state)
        tuned = decide(f"alphabeta:depth=2,evaluation={evaluation}", game, role, state)
        assert tuned.value == pytest.approx(plain.value, abs=0.02)
        pruned = decide(f"minimax:depth=2,evaluation={evaluation}", game, role, state)
        assert (pruned.move, pruned.value) == (plain.move, plain.value)


def test_alphabeta_takes_an_evaluation_at_its_word():
    game = built_in("tictactoe")
    for name in "minimax", "alphabeta":
        player = PLAYERS[name].configured(depth=2, evaluation=lambda *_: 90)(game, "white")
        assert player.choose(game.initial, ENOUGH).value == pytest.approx(90, abs=0.02)


def test_a_guess_of_ones_own_proves_nothing():
    class Hopeful(PLAYERS["alphabeta"]):
        def evaluate(self, state, role):
            return 100

    game = built_in("connect4")
    decision = Hopeful(game, "red").choose(game.initial, Budget(effort=200))
    assert [worth.proven for worth in decision.values.values()] == [False] * 7


def test_ucb1_is_the_books_formula():
    """Russell and Norvig's example: 60 wins of 79, and 2 of 11, under a node with 100 playouts."""
    assert ucb1(6000, 79, 100, 1.4) > ucb1(200, 11, 100, 1.4)
    assert ucb1(6000, 79, 100, 1.5) < ucb1(200, 11, 100, 1.5)
    assert ucb1(50, 1, math.e, math.sqrt(2)) == pytest.approx(0.5 + math.sqrt(2))


@pytest.mark.parametrize("name", ["uct", "mcts", "auto"])
def test_monte_carlo_players_find_a_move_that_minimax_finds_best(name):
    game = built_in("tictactoe")
    for role, state in list(choices(game, 4))[2:]:
        exact = decide("minimax:depth=9,prune=no", game, role, state)
        found = decide(name, game, role, state, Budget(effort=600))
        assert exact.values[found.move].value == exact.value


def test_mobility_and_focus_count_the_moves_of_whoever_chooses():
    game = built_in("breakthrough")
    mover, waiter = game.roles
    mobility, focus = EVALUATIONS["mobility"], EVALUATIONS["focus"]
    assert mobility(game, game.initial, mover) > 50 > mobility(game, game.initial, waiter)
    assert focus(game, game.initial, mover) < 50


@pytest.mark.parametrize(
    "text",
    ["minimax:depth=0", "minimax:prune=2", "uct:depth=3", "alphabeta:evaluation=x", "uct:0", "x"],
)
def test_bad_settings_are_refused(text):
    with pytest.raises(InputError):
        built_in_player(text)


def test_every_player_runs_without_numpy_threads_or_processes():
    script = """if True:
        import sys, threading, subprocess
        sys.modules.update(dict.fromkeys(["numpy", "numba", "clingo", "psutil"]))
        threading.Thread.start = subprocess.Popen.__init__ = None
        from gofai.games import Game, library
        from gofai.games.players import PLAYERS, Budget, Meter
        for name in "nim", "eightpuzzle":
            game = Game.parse(library.source(name), engine="interpreter")
            for kind in PLAYERS.values():
                player = kind(game, game.roles[0])
                player.warm_up()
                player.ponder(game.initial, Meter(Budget(effort=5)))
                player.choose(game.initial, Budget(effort=5))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
