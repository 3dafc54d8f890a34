"""Solving puzzles, games whose states come back, games with faults, and larger games by proof."""

import random

import numpy as np
import pytest

from gofai.deadline import Deadline, checkpoint
from gofai.errors import listening
from gofai.games import solver
from gofai.games.solver import solve
from tests.games.built_in import after, built_in, interpreted
from tests.games.puzzles import best_way, latin_square, lock, on, random_roads, road_rules


def heard_in(game, **limits):
    heard = []
    with listening(heard.append):
        return solve(game, **limits), " ".join(map(str, heard))


@pytest.mark.parametrize("seed", range(12))
def test_a_puzzle_with_circles_gets_a_shortest_plan_and_each_moves_value(seed):
    roads, ends = random_roads(seed, places=14)
    found = solve(interpreted(road_rules(roads, ends)))
    score, steps = best_way(roads, ends, 0)
    assert (found.status, found.bounds) == ("solved", {"r": (score, score)})
    assert (len(found.plan), found.shortest) == (steps, True)
    after_move = {("go", str(y)): (best_way(roads, ends, y) or [0])[0] for y in roads[0]}
    assert found.roles["r"].move_values == after_move


def test_it_stops_at_the_best_score_and_does_not_call_that_plan_shortest(monkeypatch):
    monkeypatch.setitem(solver.PUZZLE_EXTRA, "interpreter", 10)
    found = solve(on("interpreter", latin_square(4)))
    assert (found.status, len(found.plan), found.shortest) == ("solved", 16, False)


def test_at_the_limit_it_gives_the_best_plan_and_bounds():
    game = interpreted(lock(30, 14).replace("(goal r 0)", "(goal r 10)"))
    polls = iter(range(3000))
    found = solve(game, stop=lambda: next(polls, None) is None)
    assert (found.status, found.roles, found.bounds) == ("limit", {}, {"r": (10, 100)})
    assert len(found.plan) == 14


STUCK = """(role r) (init start) (<= (legal r trap) (true start)) (<= (legal r stop) (true start))
    (<= (next trapped) (does r trap)) (<= terminal (not (true start)) (not (true trapped)))
    (<= (goal r 100) (true trapped)) (<= (goal r 40) (not (true trapped)))"""


@pytest.mark.parametrize("engine", ["interpreter", "circuit"])
@pytest.mark.parametrize("others", ["", "(role s) (legal s wait) (goal s 0)"])
def test_a_state_with_no_move_is_a_fault_and_no_win(engine, others):
    found, heard = heard_in(on(engine, STUCK + others))
    assert (found.status, found.roles["r"].value) == ("fault", 40)
    assert "r has no legal move, but the game is not over, after [trap" in heard


def test_a_fault_that_cannot_change_the_value_is_only_noted():
    found, heard = heard_in(interpreted(STUCK.replace("40", "100")))
    assert (found.status, found.plan) == ("solved", ["stop"])
    assert "no legal move" in heard


@pytest.mark.parametrize("seed", range(20))
def test_two_roles_on_roads_with_circles_agree_with_retrograde_analysis(seed):
    rng, places = random.Random(seed), range(12)
    ends = {place: rng.choice([0, 30, 60, 100]) for place in places[8:]}
    roads = {place: rng.sample(places, 2) for place in places[1:8]} | {0: [1, 2, 8]}
    mover = {place: rng.choice("ab") for place in roads}
    text = """(role a) (role b) (init (at 0))
        (<= (legal ?r (go ?y)) (true (at ?x)) (mover ?x ?r) (road ?x ?y))
        (<= (legal ?r wait) (role ?r) (true (at ?x)) (not (mover ?x ?r)))
        (<= (next (at ?y)) (does ?r (go ?y))) (<= terminal (true (at ?x)) (end ?x ?r ?g))
        (<= (goal ?r ?g) (true (at ?x)) (end ?x ?r ?g))"""
    text += "".join(f"(mover {x} {mover[x]}) (road {x} {y})" for x in roads for y in roads[x])
    text += "".join(f"(end {x} a {g}) (end {x} b {100 - g})" for x, g in ends.items())
    found, _ = heard_in(interpreted(text))
    for role in "ab":
        values = dict.fromkeys(roads, 0) | {
            x: g if role == "a" else 100 - g for x, g in ends.items()
        }
        for x in list(roads) * len(roads):
            values[x] = (max if mover[x] == role else min)(values[y] for y in roads[x])
        assert found.roles[role].value == values[0]


@pytest.mark.parametrize(
    ("name", "moves"),
    [("tictactoe", "(mark 1 1) (mark 1 2)"), ("tictactoe", "(mark 2 2) (mark 1 1) (mark 3 3)")],
)
def test_the_prover_agrees_with_minimax(name, moves, monkeypatch):
    game = built_in(name)
    exact = solve(game, after(game, moves))
    monkeypatch.setattr(solver.GameSolver, "minimax", lambda self: checkpoint())
    monkeypatch.setattr(solver, "TRIAL_STATES", -1)
    monkeypatch.setattr(solver, "PROVING_SECONDS", 10**6)
    proven = solve(game, after(game, moves))
    assert proven.status == "solved"
    for role in game.roles:
        assert proven.roles[role].value == exact.roles[role].value
        assert proven.roles[role].move_values == exact.roles[role].move_values


def test_with_no_time_limit_a_puzzle_is_given_up_when_memory_is_full():
    endless = """(role r) (init (at 0)) (legal r a) (legal r b) (legal r stop) (goal r 10)
        (<= (next (at (then ?m ?x))) (true (at ?x)) (does r ?m))
        (<= terminal (true (at (then stop ?x))))
        (<= (goal r 100) (true never))"""
    search = solver.Solver.of(interpreted(endless))
    search.puzzle.megabytes = 0.1
    found = search.run(Deadline(effort=50_000))
    assert (found.status, found.bounds) == ("limit", {"r": (10, 100)})
    assert found.states < 5_000


def test_a_seed_may_be_from_numpy():
    game = interpreted(lock(4, 3))
    assert solve(game, seed=np.int64(3)) == solve(game, seed=3)
