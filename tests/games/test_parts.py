"""Games with independent or irrelevant parts, against exhaustive search of the whole."""

import json
import random

import pytest

from gofai.deadline import Deadline
from gofai.errors import listening
from gofai.games import solver
from gofai.games.bounds import Reduction
from gofai.games.parts import divide, name_facts, parts_of
from gofai.games.players import PLAYERS, Budget
from gofai.games.players.puzzles.plans import finish
from gofai.games.players.puzzles.portfolio import Portfolio
from gofai.games.values import exact_values
from tests.games.test_circuit import built_in, circuit

pytestmark = pytest.mark.slow


def with_side_roads(seed):
    """A token on each of three maps. The end and the goals read the first, and seldom another.

    A move on the others may pass the turn or not, and may run out or not.
    """
    rng = random.Random(seed)
    roles = rng.choice([["a", "b"], ["a", "b"], ["a", "b"], ["a", "random"], ["a"]])
    text = """(init (at 0 0)) (init (at 1 0)) (init (at 2 0)) (init (turn a))
        (<= (legal ?r (go ?m ?y)) (may ?r ?m) (true (at ?m ?x)) (road ?m ?x ?y))
        (<= (may ?r ?m) (true (turn ?r)) (drives ?r ?m))
        (<= (legal ?r wait) (role ?r) (not (true (turn ?r))))
        (<= (moved ?m) (does ?r (go ?m ?y))) (<= (next (at ?m ?y)) (does ?r (go ?m ?y)))
        (<= (next (at ?m ?x)) (true (at ?m ?x)) (not (moved ?m)))
        (<= over (moved ?m) (passes ?m)) (passes 0) (drives a 0) (drives b 0) (drives random 0)
        (<= (next (turn ?r)) (true (turn ?r)) (not over))
        (<= (next (turn ?s)) (true (turn ?r)) (follows ?r ?s) over)
        (<= terminal (true (at 0 ?x)) (prize ?x a ?g))
        (<= (goal ?r ?g) (true (at 0 ?x)) (prize ?x ?r ?g))"""
    text += "".join(
        f"(role {r}) (follows {r} {s})" for r, s in zip(roles, roles[::-1], strict=True)
    )
    for x in range(5):
        text += "".join(f"(road 0 {x} {y})" for y in rng.sample(range(x + 1, 8), 2))
    for x in 5, 6, 7:
        text += "".join(f"(prize {x} {role} {rng.choice([0, 30, 60, 100])})" for role in roles)
    for m in 1, 2:
        roads = rng.choice([[(0, 1)], [(0, 1)], [(0, 1), (1, 2)], [(0, 1), (1, 0)], [(0, 0)]])
        text += "".join(f"(road {m} {x} {y})" for x, y in roads) + f"(passes {m})" * (seed % 2)
        text += "".join(f"(drives {role} {m})" for role in roles if rng.random() < 0.7)
    text += "(<= (may ?r 2) (role ?r))" * (rng.random() < 0.2)  # Then moves are simultaneous.
    return text + "(<= terminal (true (at 1 2))) (<= (goal ?r 5) (role ?r) (true (at 1 2)))" * (
        seed % 7 == 0
    )


def test_the_smaller_games_bound_the_value_and_solve_stays_exact():
    solved = []
    for seed in range(30):
        with listening(lambda _: None):
            game = circuit(with_side_roads(seed))
            for role in game.description.seated_roles:
                exact = exact_values(game, game.initial, role)
                if not (exact and (reduction := Reduction.of(game, role))):
                    continue
                games = [reduction.bounding_game(better=better) for better in (False, True)]
                worse, better = (exact_values(each, each.initial, role) for each in games)
                assert not worse or worse.value <= exact.value, seed
                assert not better or exact.value <= better.value, seed
                search = solver.GameSolver(game, game.initial)
                search.bound(role, Deadline())
                if found := search.proven.get(role):
                    assert found.value == exact.value, seed
                    assert found.move_values.items() <= exact.move_values.items(), seed
                solved.append(bool(found))
    assert len(solved) / 4 < sum(solved) < len(solved)


def test_a_puzzles_bound_without_its_irrelevant_facts_is_never_too_low(monkeypatch):
    monkeypatch.setitem(solver.PUZZLE_EXTRA, "circuit", 0)
    puzzles = [text for text in map(with_side_roads, range(60)) if text.count("(follows a a)")]
    for text in puzzles:
        with listening(lambda _: None):
            game = circuit(text)
            found, exact = solver.solve(game), exact_values(game, game.initial, "a")
        assert found.bounds["a"] == (exact.value, exact.value)
    assert puzzles


def lines(boards, style, relevant=None):
    """Tic-tac-toe on several boards: a role picks one, or the roles play on two in turn."""
    turn = {"pick": "(true (turn ?r 0))", "each": "(true (turn ?r ?b))"}[style]
    waiting = "(<= (legal ?r wait) (other ?r ?s) (true (turn ?s 0)))"
    text = f"""(role x) (role o) (n 1) (n 2) (n 3) (other x o) (other o x) (init (turn x 0))
        {"(init (turn o 1))" if style == "each" else waiting}
        (<= (next (turn ?s ?b)) (true (turn ?r ?b)) (other ?r ?s))
        (<= (free ?b ?i ?j) (board ?b) (n ?i) (n ?j)
            (not (true (cell ?b ?i ?j x))) (not (true (cell ?b ?i ?j o))))
        (<= (legal ?r (mark ?b ?i ?j)) {turn} (free ?b ?i ?j))
        (<= (next (cell ?b ?i ?j ?r)) (does ?r (mark ?b ?i ?j)))
        (<= (next (cell ?b ?i ?j ?r)) (true (cell ?b ?i ?j ?r)))
        (<= open (counts ?b) (free ?b ?i ?j)) (<= terminal (line ?r)) (<= terminal (not open))
        (<= (won ?r) (other ?r ?s) (line ?r) (not (line ?s))) (<= (goal ?r 100) (won ?r))
        (<= (goal ?r 0) (other ?r ?s) (won ?s))
        (<= (goal ?r 50) (role ?r) (not (won x)) (not (won o)))"""
    for line in "?i 1,?i 2,?i 3", "1 ?j,2 ?j,3 ?j", "1 1,2 2,3 3", "1 3,2 2,3 1":
        cells = " ".join(f"(true (cell ?b {at} ?r))" for at in line.split(","))
        text += f"(<= (line ?r) (counts ?b) {cells})"
    text += "".join(f"(board {b})" for b in range(boards))
    return text + "".join(f"(counts {b})" for b in range(relevant or boards))


@pytest.mark.parametrize(
    ("boards", "style", "relevant"), [(3, "pick", 3), (2, "each", 2), (3, "pick", 1)]
)
def test_each_board_that_counts_is_a_part(boards, style, relevant):
    game = circuit(lines(boards, style, relevant))
    found = divide(game, game.blueprint)
    patterns = sorted(pattern for part in found.parts for pattern in name_facts(part.facts))
    assert patterns == [f"(cell {board} _ _ _)" for board in range(relevant)]
    assert len(found.irrelevant) == 18 * (boards - relevant)


@pytest.mark.parametrize("name", ["tictactoe", "connect4", "nim", "goofspiel", "eightpuzzle"])
def test_a_game_whose_squares_or_heaps_decide_together_has_no_parts(name):
    assert not parts_of(built_in(name))


def test_the_results_of_a_matrix_game_are_no_parts():
    text = """(role a) (role b) (init start) (side 0) (side 1)
        (<= (legal ?r ?s) (role ?r) (side ?s))
        (pays 0 0 80) (pays 0 1 40) (pays 1 0 30) (pays 1 1 50) (<= terminal (not (true start)))
        (<= (next (paid ?n)) (does a ?i) (does b ?j) (pays ?i ?j ?n))
        (<= (goal ?r ?n) (role ?r) (true (paid ?n)))"""
    assert not parts_of(circuit(text))


def test_solve_leaves_out_the_boards_that_do_not_count(monkeypatch):
    monkeypatch.setattr(solver, "TRIAL_STATES", 1000)
    game = circuit(lines(6, "pick", 1))
    state = game.state("(turn x 0) (cell 0 1 1 x) (cell 0 2 2 x) (cell 0 1 2 o) (cell 0 3 3 o)")
    found = solver.solve(game, state, time_limit=600)
    assert (found.status, found.roles["x"].value, found.roles["o"].value) == ("solved", 100, 0)
    assert list(map(str, found.roles["x"].best_moves)) == ["(mark 0 2 1)", "(mark 0 3 1)"]


def test_auto_takes_a_win_on_one_board_before_it_blocks_on_another():
    game = circuit(lines(3, "pick"))
    threat = "(turn x 0) (cell 1 1 1 o) (cell 1 1 2 o) (cell 0 1 1 x) "
    for more, move in ("(cell 0 2 2 x)", "(mark 0 3 3)"), ("(cell 2 1 1 x)", "(mark 1 1 3)"):
        player = PLAYERS["auto"](game, "x", seed=1)
        assert str(player.choose(game.state(threat + more), Budget(effort=20_000)).move) == move
        assert len(player.solver.players) == 3


@pytest.mark.parametrize("at_once", [False, True])
def test_the_plans_of_a_puzzles_parts_are_woven(at_once):
    """Two locks of ten digits, which a wrong digit resets. Each is worth 50."""
    rng = random.Random(1)
    moves = (
        "(legal r (try ?a ?b)) (digit ?a) (digit ?b)",
        "(legal r (try ?l ?d)) (lock ?l) (digit ?d)",
    )
    keys = "(<= (key 0 ?a) (does r (try ?a ?b))) (<= (key 1 ?b) (does r (try ?a ?b)))"
    text = f"""(role r) (lock 0) (lock 1) (init (at 0 0)) (init (at 1 0)) (init (step 0))
        (<= {moves[not at_once]}) {keys if at_once else "(<= (key ?l ?d) (does r (try ?l ?d)))"}
        (<= (turned ?l) (key ?l ?d) (not (true (at ?l 10))))
        (<= (right ?l) (true (at ?l ?n)) (key ?l ?d) (code ?l ?n ?d))
        (<= (next (at ?l ?m)) (true (at ?l ?n)) (right ?l) (succ ?n ?m))
        (<= (next (at ?l 0)) (turned ?l) (not (right ?l)))
        (<= (next (at ?l ?n)) (true (at ?l ?n)) (not (turned ?l)))
        (<= (next (step ?m)) (true (step ?n)) (succ ?n ?m)) (<= terminal (true (step 30)))
        (<= (goal r 100) (true (at 0 10)) (true (at 1 10)))
        (<= (goal r 50) (lock ?l) (lock ?k) (true (at ?l 10)) (not (true (at ?k 10))))
        (<= (goal r 0) (not (true (at 0 10))) (not (true (at 1 10))))"""
    text += "".join(f"(succ {n} {n + 1})" for n in range(30)) + "(digit 0) (digit 1) (digit 2)"
    text += "".join(f"(code {lock} {n} {rng.randrange(3)})" for lock in "01" for n in range(10))
    game = circuit(text)
    portfolio = Portfolio(game, game.initial, rng)
    with Deadline(stop=lambda: portfolio.puzzle.is_solved):
        finish(portfolio.by_parts())
    assert portfolio.puzzle.plan.score == 100


def test_check_names_the_parts(gofai, tmp_path):
    (tmp_path / "boards.kif").write_text(lines(3, "pick", 2))
    report = json.loads(
        gofai("game", "check", "boards.kif", "--games", 5, "--json", "--time-limit", 300).out
    )
    assert report["parts"] == [["(cell 0 _ _ _)"], ["(cell 1 _ _ _)"]]
    assert report["irrelevant"] == ["(cell 2 _ _ _)"]
