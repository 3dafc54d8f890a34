"""The portfolio for puzzles: each method alone, and the player."""

import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.games.circuit.building.build import members
from gofai.games.circuit.stepping import Stepper
from gofai.games.players import PLAYERS, Budget, Meter
from gofai.games.players.puzzles import PuzzlePlayer, beam
from gofai.games.players.puzzles.constrained import find_slots, legal_moves
from gofai.games.players.puzzles.helpers import Helper, Progress
from gofai.games.players.puzzles.plans import Puzzle, finish
from gofai.games.players.puzzles.portfolio import Portfolio
from gofai.games.players.puzzles.space import StateSet
from gofai.games.terms import kif
from tests.games.built_in import built_in
from tests.games.puzzles import (
    FORD,
    best_way,
    counter,
    latin_square,
    lock,
    on,
    queens,
    random_roads,
    road_rules,
    steps_from,
)

ROADS, ENDS = random_roads(1)
ENGINES = "interpreter", "circuit"


def alone(game, method, effort, state=None, megabytes=1024):
    """What one method finds."""
    portfolio = Portfolio(
        game, game.initial if state is None else state, random.Random(0), megabytes
    )
    chosen = {method: portfolio.methods()[method]}
    portfolio.methods = lambda: chosen
    portfolio.solve(Deadline(effort=effort))
    return portfolio.puzzle


def replayed(text, moves, facts=None):
    """The goal that a plan reaches on the interpreter."""
    game = on("interpreter", text)
    state = game.initial if facts is None else game.state(facts)
    for move in moves:
        assert not game.is_terminal(state)
        assert move in game.legal(state, "r")
        state = game.next(state, [move])
    assert game.is_terminal(state)
    return game.goal(state, "r")


def play(player, effort):
    game, state, decisions = player.game, player.game.initial, []
    while not game.is_terminal(state):
        decisions.append(player.choose(state, Budget(effort=effort)))
        player.ponder(state, Meter(Budget(effort=effort)))
        state = game.next(state, [decisions[-1].move])
    return game.goal(state, player.role), decisions


@pytest.mark.parametrize("engine", ENGINES)
def test_breadth_first_finds_the_best_goal_by_a_shortest_plan(engine):
    text = road_rules(ROADS, ENDS)
    game = on(engine, text)
    for place in steps_from(ROADS, 0):
        facts = [("at", str(place))]
        puzzle = alone(game, "breadth first", 10**6, game.state(facts))
        assert puzzle.is_solved
        assert (puzzle.plan.score, len(puzzle.plan.moves)) == best_way(ROADS, ENDS, place)
        assert replayed(text, puzzle.plan.moves, facts) == puzzle.plan.score


@pytest.mark.parametrize(
    ("method", "engine", "text"),
    [
        ("playouts", "interpreter", lock(4, 3)),
        ("best first", "interpreter", lock(40, 20)),
        ("most constrained first", "interpreter", latin_square(5)),
        ("most constrained first", "circuit", queens(10)),
        ("beam by distance", "circuit", lock(40, 20)),
        ("beam by distance", "circuit", FORD),
        ("beam by playouts", "circuit", lock(10, 5)),
        ("beam by fewest moves", "circuit", lock(10, 5)),
        ("beam by novelty", "circuit", lock(10, 5)),
        ("SAT", "circuit", lock(10, 5)),
        ("SAT for the end", "circuit", lock(40, 20)),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_each_method_solves_a_puzzle_alone(method, engine, text):
    puzzle = alone(on(engine, text), method, 100_000 if engine == "circuit" else 5_000)
    assert replayed(text, puzzle.plan.moves) == puzzle.plan.score == 100
    assert list(map(str, puzzle.plan.moves)) == list(map(kif, puzzle.plan.moves))


def with_helper(text, methods):
    """A portfolio that does no work itself, and a child process that has some of its methods."""
    game = on("circuit", text)
    portfolio = Portfolio(game, game.initial, random.Random(0))
    return portfolio, Helper(portfolio, methods)


def exchange_until_solved(helper):
    while not helper.portfolio.puzzle.is_solved:
        helper.reply.result()
        helper.exchange()


def test_a_helper_hands_over_its_plans_and_proofs_and_ends_when_dropped():
    text = road_rules(ROADS, ENDS)
    portfolio, helper = with_helper(text, {"breadth first"})
    for place in list(steps_from(ROADS, 0))[:6]:
        facts = [("at", str(place))]
        portfolio.begin(portfolio.game.state(facts))
        exchange_until_solved(helper)
        assert replayed(text, portfolio.puzzle.plan.moves, facts) == best_way(ROADS, ENDS, place)[0]
    assert portfolio.delegated == {"breadth first"}
    child = helper.child
    del helper
    assert child.poll() is not None


def test_a_report_from_an_earlier_state_gives_its_plan_but_not_its_proof():
    game = on("circuit", lock(4, 3))
    solved = alone(game, "breadth first", 10**6)
    solved.exhaust()
    later = Puzzle(game, solved.plan.states[1], 100)
    Progress.of(solved).add_to(later)
    assert (later.plan.moves, later.exhausted) == (solved.plan.moves[1:], False)


def test_the_methods_of_a_helper_that_dies_go_back_to_the_portfolio():
    portfolio, helper = with_helper(lock(40, 20), {"beam by distance"})
    portfolio.delegated |= helper.methods
    helper.child.kill()
    assert helper.reply.exception()
    helper.exchange()
    assert not portfolio.delegated


def test_a_player_with_several_cores_deals_each_method_to_at_most_one_helper():
    text = lock(40, 20)
    game = on("circuit", text)
    player = PuzzlePlayer.configured(threads=3)(game, "r", seed=0)
    player.choose(game.initial, Budget(seconds=100))
    assert replayed(text, player.portfolio.puzzle.plan.moves) == 100
    first, second = (helper.methods for helper in vars(player)["helpers"])
    assert first and second and not first & second


def test_sat_lowers_the_bound_only_where_no_plan_reaches_it():
    game = on("circuit", lock(10, 5))
    late = game.state([("step", "1")])  # Four steps are left, for five switches.
    assert alone(game, "SAT", 10**6, late).bound == 0
    assert alone(game, "SAT for the end", 10**6, late).bound == 100
    never = lock(4, 3).replace("(<= opened ", "(<= opened (not some) ") + "(<= some (true (on ?n)))"
    assert alone(on("circuit", never), "SAT for the end", 10**6).bound == 0


@pytest.mark.parametrize("method", ["SAT", "SAT for the end"])
def test_a_loop_of_gates_that_holds_itself_true_gives_no_false_plan_or_bound(method):
    puzzle = alone(on("circuit", FORD), method, 100_000)
    assert puzzle.bound == 100
    assert not puzzle.plan or replayed(FORD, puzzle.plan.moves) == puzzle.plan.score


def test_the_slots_of_a_latin_square_are_its_cells_and_each_lines_numbers():
    game = on("interpreter", latin_square(3))
    slots = finish(find_slots(Puzzle(game, game.initial, 100), legal_moves))
    moves = [("put", *numbers) for numbers in product("012", repeat=3)]
    expected = {
        frozenset(other for other in moves if (other[a], other[b]) == (move[a], move[b]))
        for move in moves
        for a, b in [(1, 2), (1, 3), (2, 3)]
    }
    assert set(map(frozenset, slots)) == expected


def test_states_that_differ_only_in_facts_that_bear_on_nothing_are_one():
    game = on("circuit", lock(10, 5))
    portfolio = Portfolio(game, game.state([("step", "2")]), random.Random(0))
    space, puzzle = portfolio.compiled.space, portfolio.puzzle
    assert {fact[0] for fact in space.numbers} == {"on", "step"}
    assert {game.blueprint.facts[n][0] for n in members(space.netlist.clock())} == {"step"}
    finish(beam.exhaustive(puzzle, space))
    by_step = [10, 1 + 45, 10 + 120]  # The sets of 1, of 0 or 2, and of 1 or 3 switches.
    assert puzzle.states - len(puzzle.plan.moves) == sum(by_step)


@pytest.mark.parametrize(("count", "size"), [(1, 1), (70, 64), (1024, 200)])
def test_packing_states_and_unpacking_them(count, size):
    stepper = Stepper(built_in("nim").tables, size)
    matrix = np.random.default_rng(1).integers(2, size=(count, size), dtype=np.uint8)
    padded = np.pad(matrix, ((0, 0), (0, 64 - size % 64)))
    states = np.packbits(padded, axis=1, bitorder="little").view(np.uint64)
    rows = stepper.unpack(states).copy()
    assert (
        np.unpackbits(rows.view(np.uint8), axis=1, count=count, bitorder="little") == matrix.T
    ).all()
    assert (stepper.pack(rows, count) == states).all()


def test_a_set_of_states_grows_and_forgets_as_a_dict_does():
    rng, seen, plain = np.random.default_rng(0), StateSet(np.full(2, 255, np.uint64), 8), {}
    for turn in range(60):
        states = rng.integers(1024, size=(1024, 2), dtype=np.uint64)
        assert finish(seen.make_room())
        seen.add(states, *np.zeros((2, 1024), np.int32))
        plain |= dict.fromkeys(map(tuple, (states & 255).tolist()))
        if turn % 7 == 0:
            first = seen.count - 500
            finish(seen.keep_only(first, np.arange(first, seen.count, 3)))
            plain = dict.fromkeys(list(plain)[:first] + list(plain)[first::3])
    assert list(map(tuple, (seen.states[: seen.count] & 255).tolist())) == list(plain)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_search_that_runs_out_of_room_proves_nothing(engine):
    puzzle = alone(on(engine, lock(40, 20)), "breadth first", 10**9, megabytes=4)
    assert (puzzle.is_solved, puzzle.bound) == (False, 100)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_plan_from_the_start_clock_is_followed_with_no_more_work(engine):
    player = PuzzlePlayer(on(engine, lock(40, 20)), "r", seed=1)
    player.ponder(player.game.initial, Meter(Budget(effort=30_000)))
    goal, decisions = play(player, 1)
    assert goal == 100
    assert all(d.effort == 0 and d.values[d.move].proven for d in decisions)


@pytest.mark.parametrize("seed", range(5))
def test_the_goal_is_never_less_than_any_plan_promised(seed):
    digits = "".join(f"(legal r {n})" for n in range(4))
    rng = random.Random(seed)
    sums = "".join(f"(mix {a} {d} {rng.randrange(99)})" for a in range(99) for d in range(4))
    text = f"""(role r) {digits} {sums} {counter(6)} (init (at 0)) (<= terminal (true (step 6)))
        (<= (next (at ?b)) (true (at ?a)) (does r ?d) (mix ?a ?d ?b))
        (<= (goal r ?a) (true (at ?a)))"""
    goal, decisions = play(PuzzlePlayer(on("interpreter", text), "r", seed=seed), 80)
    promised = [decision.value for decision in decisions if decision.value]
    assert promised == sorted(promised)
    assert goal == promised[-1]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_seed_and_an_effort_repeat(engine):
    first, second = (play(PuzzlePlayer(on(engine, lock(10, 5)), "r", seed=3), 60) for _ in "12")
    assert first == second


def test_a_move_that_the_host_replaces_leads_to_a_new_plan():
    player = PuzzlePlayer(on("interpreter", lock(4, 4)), "r", seed=0)
    game = player.game
    player.choose(game.initial, Budget(effort=10_000))
    decision = player.choose(game.next(game.initial, [("flip", "0")]), Budget(effort=10_000))
    assert (decision.value, decision.values[decision.move].steps) == (100, 3)


def test_auto_hands_puzzles_over():
    assert play(PLAYERS["auto"](on("circuit", queens(10)), "r", seed=0), 100_000)[0] == 100
    with pytest.raises(InputError, match="one role"):
        PuzzlePlayer(built_in("nim", "interpreter"), "first")


def test_the_interpreter_needs_nothing_compiled():
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["numpy", "numba", "pysat", "clingo", "psutil"]))
from gofai.games import Game
from gofai.games.players import Budget, PuzzlePlayer
game = Game.parse({lock(6, 4)!r}, engine="interpreter")
assert PuzzlePlayer(game, "r").choose(game.initial, Budget(effort=5000)).value == 100
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_room_for_states_counts_their_growth():
    cells = "".join(f"(cell {n})" for n in range(500))
    text = lock(40, 20) + cells + "(<= (next (seen ?n)) (cell ?n))"
    puzzle = alone(on("interpreter", text), "breadth first", 10**9, megabytes=4)
    assert 0 < puzzle.states * 500 * 16 < 2**20  # A set has 16 bytes for each of its places.
