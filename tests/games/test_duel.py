"""The duel's statistics against closed forms and simulation, and its pairs of games."""

import json
import math
import random
from collections import Counter

import pytest

from gofai.games.matches import Clocks
from gofai.games.matches.duel import Duel, duel, play_pair
from tests.games.built_in import built_in

pytestmark = pytest.mark.slow


def test_with_only_wins_and_losses_the_evidence_is_the_binomial_likelihood_ratio():
    found, chance = Duel(100, Counter({1.0: 30, 0.0: 20})), 1 / (1 + 10**-0.25)
    wanted = 30 * math.log(chance / 0.5) + 20 * math.log((1 - chance) / 0.5)
    assert found.evidence(100) == pytest.approx(wanted)
    assert found.elo == pytest.approx(400 * math.log10(1.5))


@pytest.mark.parametrize(("elo", "verdict"), [(0, "close"), (150, "first"), (-150, "second")])
def test_simulated_duels_seldom_err_and_their_intervals_hold_the_truth(elo, verdict):
    rng, chance, right, covered = random.Random(1), 1 / (1 + 10 ** (-elo / 400)), 0, 0
    for _ in range(60):
        found = Duel(150)
        while found.verdict == "undecided":
            found = found.after({"points": [rng.random() < chance for _ in "ab"], "faults": 0})
        low, high = found.interval
        right, covered = right + (found.verdict == verdict), covered + (low < elo < high)
    assert min(right, covered) >= 52


def test_a_player_and_its_twin_share_every_pair():
    rules, clocks = built_in("tictactoe", "interpreter").description.text, Clocks(effort=1)
    pairs = [play_pair(rules, "interpreter", clocks, ["legal"] * 2, 4, seed) for seed in range(12)]
    assert all(pair["goals"][0] == pair["goals"][1] and sum(pair["points"]) == 1 for pair in pairs)
    assert len({tuple(pair["goals"][0]) for pair in pairs}) > 1  # The openings differ.


@pytest.mark.parametrize(("name", "games"), [("eightpuzzle", 1), ("trio", 2), ("montyhall", 1)])
def test_any_number_of_roles_can_duel(name, games):
    *_, last = duel(built_in(name, "interpreter"), "legal", "random", max_pairs=2)
    assert (last.points.total(), last.verdict) == (2 * games, "undecided")


def test_the_command_resumes_and_tunes_a_students_player(gofai, tmp_path):
    (tmp_path / "own.py").write_text(
        "from gofai.games.players import PLAYERS\nclass Own(PLAYERS['alphabeta']): pass\n"
    )
    words = "game", "duel", "nim", "random", "own.py:Own:depth=8", "--engine", "interpreter"
    words += "--margin", 300, "--json"
    begun = json.loads(gofai(*words, "--results", "d.jsonl", "--max-pairs", 3).out)
    assert (begun["pairs"], begun["verdict"]) == (3, "undecided")
    resumed = json.loads(gofai(*words, "--results", "d.jsonl").out)
    assert resumed == json.loads(gofai(*words).out)
    assert resumed["verdict"] == "second"
    assert resumed["high"] < 0
