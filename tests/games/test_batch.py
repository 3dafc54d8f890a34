"""`Batch` against `Game`, a state at a time."""

import numpy as np
import pytest

from gofai import InputError
from gofai.errors import listening
from gofai.games import Batch, Game
from tests.games.test_circuit import built_in, circuit

DIE = """(role random) (role r) (face 1) (face 2) (face 3) (<= (legal random ?n) (face ?n))
    (legal r wait) (<= (next (up ?n)) (does random ?n))
    (<= terminal (true (up ?n))) (<= (goal r ?n) (true (up ?n)))"""


def chosen(terms, flags):
    return tuple(terms[number] for number in np.flatnonzero(flags))


@pytest.mark.parametrize("name", ["tictactoe", "trio", "goofspiel", "montyhall", "eightpuzzle"])
def test_a_batch_steps_as_its_game_does(name):
    game, rng = built_in(name), np.random.default_rng(1)
    batch, states = Batch(game, 1100), dict.fromkeys([0, 63, 64, 1023, 1024, 1099], game.initial)
    for _ in range(25):
        facts, masks = batch.facts, [batch.legal(role) for role in game.roles]
        actions = np.column_stack([(m * (1 + rng.random(m.shape))).argmax(axis=1) for m in masks])
        ended, goals = batch.step(actions)
        for n, state in states.items():
            assert chosen(game.propositions, facts[n]) == game.facts(state)
            for role, mask in zip(game.roles, masks, strict=True):
                assert chosen(game.actions[role], mask[n]) == game.legal(state, role)
            moves = [game.actions[r][a] for r, a in zip(game.roles, actions[n], strict=True)]
            after = game.next(state, moves)
            assert ended[n] == game.is_terminal(after)
            assert list(goals[n]) == [ended[n] * (goal or 0) for goal in game.goals(after)]
            states[n] = game.initial if ended[n] else after


@pytest.mark.parametrize("action", [9, 10, -2])
def test_an_illegal_action_is_refused_and_no_game_moves(action):
    batch = Batch(built_in("tictactoe"), 3)
    before = batch.facts
    with pytest.raises(InputError, match=f"action {action}, .* not legal for white in game 2"):
        batch.step([[0, 9], [1, 9], [action, 9]])
    assert (batch.facts == before).all()


def test_actions_must_be_integers_for_each_game_and_role():
    batch = Batch(built_in("tictactoe"), 3)
    for actions in 0, [0, 0, 0], [[0, 9]], np.zeros((3, 2, 1), int):
        with pytest.raises(InputError, match=r"games by roles, \(3, 2\)"):
            batch.step(actions)
    with pytest.raises(TypeError, match="integers"):
        batch.step(np.zeros((3, 2)))
    with pytest.raises(InputError, match="at least 1"):
        Batch(batch.game, 0)


def test_chance_is_drawn_evenly_and_by_the_seed():
    game = circuit(DIE)
    _, goals = Batch(game, 9000, seed=1).step(np.zeros(9000, int))
    assert np.bincount(goals[:, 1]) == pytest.approx([0, 3000, 3000, 3000], abs=200)
    assert (Batch(game, 9000, seed=1).step([[Batch.RANDOM, 0]] * 9000)[1] == goals).all()
    assert Batch(game, 1).step([[2, 0]])[1].tolist() == [[0, 3]]


def test_a_game_on_the_interpreter_gets_its_circuit():
    assert Batch(Game.parse(DIE, engine="interpreter"), 2).legal("R").tolist() == [[True]] * 2


def test_faults_of_a_game_are_told():
    stuck = "(role r) (init p) (<= (legal r go) (true p)) (next q) (goal r 10) (goal r 20)"
    with listening((heard := []).append):
        ended, goals = Batch(circuit(stuck), 1).step([0])
    assert (ended.tolist(), goals.tolist()) == ([True], [[0]])
    assert "no legal move" in str(heard[-1])
    with pytest.raises(InputError, match="p is true, but is not in the base"):
        print(Batch(circuit(stuck + "(base q) (base never)"), 1).facts)
    with pytest.raises(InputError, match="go is legal, but is not an input"):
        Batch(circuit(stuck + "(input r stay)"), 1).legal("r")
    with pytest.raises(InputError, match="over before"):
        Batch(circuit(stuck + " terminal"), 1)
