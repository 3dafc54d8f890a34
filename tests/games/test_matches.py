"""Local matches, their records, and tournaments."""

import contextlib
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.games.matches import Clocks, Match, Record
from gofai.games.matches.ratings import rate
from gofai.games.matches.tournament import fixtures, play_fixtures, standings
from gofai.games.players import PLAYERS
from tests.games.built_in import ENDLESS, built_in, interpreted

QUICK = Clocks(play=None, effort=50)
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("step"), inner),
    max_leaves=5,
)


def nim_record(seed=1):
    return Match(built_in("nim"), ["flat", "random"], clocks=QUICK, seed=seed).run()


def test_a_seed_repeats_a_match_and_its_record_replays():
    record = nim_record()
    assert record == nim_record() == Record.parse(str(record))
    assert record.steps != nim_record(seed=2).steps
    positions = record.replay(interpreted(record.rules))
    assert (len(positions), list(positions[-1].goals)) == (len(record.steps) + 1, record.goals)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version '2'"),
        ({"format": "other"}, "not the record"),
        ({"goals": [50, 50]}, "do not lead"),
        ({"steps": [["(leave a 9)", "noop"]]}, "step 1: '(leave a 9)' is not a legal move"),
        ({"steps": [["noop"]]}, "must move"),
        ({"roles": ["a", "b"]}, "roles"),
    ],
)
def test_a_false_record_is_refused(change, cause):
    with pytest.raises(InputError) as caught:
        Record.parse(json.dumps(nim_record().as_json() | change)).replay(built_in("nim"))
    assert cause in caught.value.cause


@given(st.sampled_from(["version", "roles", "players", "steps", "faults", "goals", "seed"]), JSON)
def test_any_record_replays_or_is_refused(key, value):
    with contextlib.suppress(InputError):
        text = json.dumps(nim_record().as_json() | {key: value})
        assert Record.parse(text).replay(built_in("nim"))


@pytest.mark.parametrize("name", ["nim", "montyhall"])
def test_an_undone_match_goes_on_as_if_the_steps_were_never_made(name):
    game = built_in(name, "interpreter")
    match = Match(game, ["flat"] * len(game.description.seated_roles), clocks=QUICK, seed=1)
    first = match.step()
    match.run()
    match.undo(len(match.history) - 1)
    assert (match.steps, match.goals) == ([first], None)
    assert match.position.state == game.next(game.initial, first)
    record = match.run()
    assert record.faults == []
    assert record.replay(game)[-1].terminal


def test_a_given_move_takes_the_place_of_the_player():
    match = Match(built_in("nim", "interpreter"), ["alphabeta", "legal"])
    assert str(match.hint("first").move) == "(leave a 1)"
    with pytest.raises(InputError, match="not a legal move"):
        match.step(given={"first": "resign"})
    with pytest.raises(InputError, match="not a role"):
        match.step(given={"frist": "(leave b 0)"})
    assert match.step(given={"First": "(leave b 0)"}) == (("leave", "b", "0"), "noop")
    match.undo()
    assert list(map(str, match.step(given={"first": ("leave", "b", "0")}))) == [
        "(leave b 0)",
        "noop",
    ]


def test_a_record_has_the_time_and_value_of_each_move():
    game = built_in("nim", "interpreter")
    record = Record.parse(str(Match(game, ["alphabeta", "random"], seed=1).run()))
    assert record.values[0] == [100, None]
    assert record.times[0][0] > 0
    assert len(record.times) == len(record.values) == len(record.steps)
    with pytest.raises(InputError, match="one for each move"):
        Record.parse(json.dumps(record.as_json() | {"times": [[1]]})).replay(game)


@pytest.mark.parametrize(
    ("clocks", "seconds"), [(Clocks(start=30, play=2), 30), (Clocks(play=2), 2)]
)
def test_a_player_gets_its_start_clock_and_threads(clocks, seconds, monkeypatch):
    given = []

    class Ponderer(PLAYERS["legal"]):
        settings = ("threads",)

        def ponder(self, state, meter):
            given.append((round(meter.limit.remaining), self.threads))

    monkeypatch.setitem(PLAYERS, "legal", Ponderer)
    Match(built_in("nim", "interpreter"), ["legal", "random"], clocks=clocks, threads=3).start()
    assert given == [(seconds, 3)]


def test_a_match_that_does_not_end_has_no_goals():
    record = Match(interpreted(ENDLESS), ["random"], max_steps=7).run()
    assert (len(record.steps), record.goals) == (7, None)


def test_switching_wins_two_times_in_three():
    game = built_in("montyhall")
    records = [Match(game, ["alphabeta"], clocks=QUICK, seed=n).run() for n in range(150)]
    assert {record.steps[-1][0] for record in records} == {"switch"}
    assert 85 <= sum(record.goals[0] == 100 for record in records) <= 115


@pytest.mark.parametrize(
    "players", [["mcts"], ["mcts", "best"], ["mcts:0", "mcts"], ["mcts", "http://"]]
)
def test_bad_players_are_refused(players):
    with pytest.raises(InputError):
        Match(built_in("nim"), players)


def test_a_tournament_is_the_same_for_any_workers():
    game, players = built_in("nim", "interpreter"), ["random", "alphabeta:3000", "mcts:10"]
    matches = fixtures(game, players, rounds=2, seed=3)
    alone = list(play_fixtures(game, matches, QUICK))
    assert alone == list(play_fixtures(game, matches, QUICK, jobs=2))
    table = standings(players, alone)
    assert table[0].player == "alphabeta:3000"
    assert [row.matches for row in table] == [8, 8, 8]
    assert sum(row.wins for row in table) == sum(row.losses for row in table) == 12


@pytest.mark.parametrize(("game", "count"), [("trio", 6), ("montyhall", 2)])
def test_two_players_meet_in_a_game_of_any_number_of_roles(game, count):
    game, players = built_in(game, "interpreter"), ["legal", "random"]
    results = list(play_fixtures(game, fixtures(game, players), QUICK))
    first, second = standings(players, results)
    assert len(results) == count
    assert first.wins + first.draws == second.losses + second.draws > 0


def test_intervals_cover_the_true_rating_about_95_times_in_100():
    rng, covered = random.Random(1), 0
    for _ in range(100):
        duels = [("a", "b", rng.random() < 1 / (1 + 10 ** (-100 / 400))) for _ in range(80)]
        rating = rate(["a", "b"], duels)["a"]
        covered += rating.low < 50 < rating.high
    assert 89 <= covered < 100


def test_a_perfect_score_has_a_finite_rating():
    rating = rate(["a", "b"], [("a", "b", 1)] * 1000)["a"]
    assert 0 < rating.low < rating.elo < rating.high < 2000
