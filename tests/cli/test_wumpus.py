"""`gofai wumpus`"""

import csv
import json
from pathlib import Path

import pytest

from gofai.cli.wumpus import demo
from gofai.wumpus import World, parse_cave, random_cave
from gofai.wumpus.evaluation import outcome
from gofai.wumpus.generate import is_solvable, requires_kill
from gofai.wumpus.trace import trace_text

pytestmark = pytest.mark.slow


def test_play_wins_the_course_and_saves_the_trace_that_it_prints(gofai):
    [game] = gofai("wumpus", "play", "--json", "--trace", "trace.txt").records
    assert (game["status"], game["score"]) == ("won", 1100)
    trace = Path("trace.txt").read_text()
    assert trace == trace_text(World(), game["actions"])
    assert trace in gofai("wumpus", "play").out
    assert "Perception" not in gofai("wumpus", "play", "--brief").out


def test_why_gives_each_goal_with_its_proof(gofai):
    out = gofai("wumpus", "play", "--why").out
    for goal in "explore", "kill", "gold", "home":
        assert f"Goal {goal}:" in out
    assert "Calm(Cell 11)  [perceived]" in out
    [game] = gofai("wumpus", "play", "--why", "--json").records
    assert [action for plan in game["decisions"] for action in plan["actions"]] == game["actions"]
    assert game["decisions"][0]["proof"][0]["text"] == "Safe(Cell 21)"


def test_a_students_rules_take_the_place_of_the_agents(gofai):
    rules = gofai("wumpus", "knowledge").out
    Path("same.kb").write_text(rules, encoding="utf-16")
    Path("mine.kb").write_text(rules.replace("Glitter(?x) => Gold(?x)", ""))
    assert gofai("wumpus", "play", "--knowledge", "same.kb", "--json").records[0]["score"] == 1100
    outcome = gofai("wumpus", "play", "--knowledge", "mine.kb", "--json")
    assert outcome.records[0]["score"] == 100
    assert "no rule concludes Gold" in outcome.err
    [found] = gofai("wumpus", "evaluate", "--games", 9, "--knowledge", "mine.kb", "--json").records
    assert found["gold_rate"] == 0


@pytest.mark.parametrize("rule", ["Calm(?x) V Near(?x ?y) => Solid(?y)", "Calm(?x) => Calm(f(?x))"])
def test_a_faulty_rule_is_blamed_on_its_file_and_line(gofai, rule):
    Path("mine.kb").write_text(f"# Mine\n{rule}")
    outcome = gofai("wumpus", "play", "--knowledge", "mine.kb")
    assert outcome.status == 2
    assert "mine.kb, line 2" in outcome.err


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("", "", ""),
        ("Calm(?x) &", "calm(?x) &", "line 19: nothing tells or concludes 'calm(?x)': did you"),
        ("Adjacent(?x, ?y) => Solid", "Adjacent(?y) => Solid", "Adjacent takes 2 arguments"),
        ("Clink(?x) => Solid(?x)", "Clink(x) => Solid(x)", "for a variable, write ?x"),
        ("=> Gold(?x)", "=> Gold(?x, ?x)", "no rule concludes Gold(?x)"),
    ],
)
def test_a_slip_that_logic_allows_gets_a_warning(gofai, old, new, warning):
    Path("mine.kb").write_text(gofai("wumpus", "knowledge").out.replace(old, new))
    outcome = gofai("wumpus", "play", "--knowledge", "mine.kb", "--brief")
    assert (outcome.status, len(outcome.err.splitlines())) == (0, bool(warning))
    assert warning in outcome.err


def test_the_trace_never_overwrites_an_input(gofai):
    Path("cave.txt").write_text(". W G")
    assert gofai("wumpus", "play", "cave.txt", "--trace", Path("cave.txt").resolve()).status == 2
    assert Path("cave.txt").read_text() == ". W G"


@pytest.mark.parametrize(("rules", "warns"), [("course", True), ("rocks", True), ("aima", False)])
def test_boldness_comes_with_a_warning_where_death_is_free(gofai, rules, warns):
    outcome = gofai("wumpus", "play", "--policy", "bold", "--rules", rules)
    assert ("often dies" in outcome.err) == warns


def test_an_agent_with_no_points_gives_up(gofai):
    outcome = gofai("wumpus", "play", "-", "--brief", stdin="P . W\nP . .\nA P G")
    assert "Gave up" in outcome.out


def test_new_caves_read_back_and_play_as_a_batch(gofai):
    drawn = gofai("wumpus", "new", "--size", "5x3", "--seed", 4).out
    assert parse_cave(drawn) == random_cave((5, 3), seed=4)
    from_file = gofai("wumpus", "play", "-", "--json", stdin=drawn).records
    assert from_file == gofai("wumpus", "play", "--size", "5x3", "--seed", 4, "--json").records
    for option, holds in ("--solvable", is_solvable), ("--needs-kill", requires_kill):
        lines = gofai("wumpus", "new", option, "--count", 12, "--seed", 1, "--json").out
        assert [holds(parse_cave(line)) for line in lines.splitlines()] == [True] * 12
    Path("caves.jsonl").write_text(lines)
    words = "wumpus", "play", "caves.jsonl", "--json", "--results", "kept.jsonl"
    games = gofai(*words).records
    assert len(games) == 12
    assert all(game["killed"] for game in games if game["gold"])
    assert gofai(*words).records == games
    as_text = "wumpus", "play", "caves.jsonl"
    assert gofai(*as_text, "--results", "kept.jsonl").out == gofai(*as_text).out


def test_evaluate_is_repeatable_and_resumes(gofai):
    words = "wumpus", "evaluate", "--games", 15, "--tournament", "--results", "games.jsonl"
    stopped = gofai(*words, "--time-limit", 1e-9, "--json")
    assert (stopped.records[0]["games"], stopped.records[0]["mean"]) == (0, None)
    assert "0 of 15" in stopped.err
    [found] = gofai(*words, "--json").records
    assert [found] == gofai(*words[:-2], "--json").records
    assert found["interval"][0] < found["mean"] <= found["clairvoyant"]["mean"]
    assert f"{found['mean']:.1f}" in gofai(*words).out


def test_a_tournament_that_was_begun_on_the_easier_caves_opens_but_is_not_extended(gofai):
    """The fingerprint is from the first release."""
    header = {
        "format": "gofai-batch",
        "version": 1,
        "batch": "ef47457f49decb3d40195fc6a9db54bb",
        "items": 2,
    }
    game = {"score": 5, "clairvoyant": 977, "gold": True, "solvable": True, "status": "won"}
    text = f"{json.dumps(header)}\n{json.dumps({'index': 1, 'result': game})}\n"
    Path("old.jsonl").write_text(text)
    words = "wumpus", "evaluate", "--games", 2, "--tournament", "--seed", 6, "--json"
    opened = gofai(*words, "--results", "old.jsonl")
    assert "easier" in opened.err
    assert (opened.records[0]["games"], opened.records[0]["mean"]) == (1, 5)
    assert Path("old.jsonl").read_text() == text


def test_an_interrupted_evaluation_gives_its_figures_and_keeps_the_old_table(gofai, monkeypatch):
    def interrupted(experiment, seed, games=iter(range(3, -1, -1))):  # noqa: B008
        if not next(games):
            raise KeyboardInterrupt
        return outcome(experiment, seed)

    monkeypatch.setattr("gofai.wumpus.evaluation.outcome", interrupted)
    Path("table.csv").write_text("whole")
    done = gofai("wumpus", "evaluate", "--games", 10_000_000, "--csv", "table.csv", "--json")
    assert (done.status, done.records[0]["games"]) == (130, 3)
    assert Path("table.csv").read_text() == "whole"


def test_new_caves_stop_at_the_time_limit(gofai):
    done = gofai("wumpus", "new", "--count", 10**6, "--time-limit", 0.05, "--json")
    assert f"after {len(done.records):,} of 1,000,000" in done.err


def test_a_negated_question_at_the_prompt_is_answered_by_entailment(gofai):
    asked = "ask ~Pit(Cell 31)\nstep\nwhy Pit(Cell 22) | Pit(Cell 31)\nask ~Visited(Cell 44)\n"
    done = gofai("wumpus", "play", "--by-hand", stdin=asked)
    assert "> unknown:" in done.out
    assert "> yes:" in done.out
    assert "resolved on" in done.out
    assert "negation as failure" in done.err


def test_an_evaluation_is_saved_as_csv(gofai):
    [found] = gofai("wumpus", "evaluate", "--games", 5, "--csv", "scores.csv", "--json").records
    agent, bound = csv.DictReader(Path("scores.csv").read_text("utf-8-sig").splitlines())
    assert [float(agent[end]) for end in ("95% from", "95% to")] == found["interval"]
    assert (agent["agent"], float(agent["mean score"])) == ("cautious", found["mean"])
    assert float(bound["gold"]) == found["clairvoyant"]["gold_rate"]


def test_a_person_plays_with_the_agents_help(gofai):
    moves = "up\nst\nask Nasty(?x)\nwhy Safe(Cell 13)\ns\nfly\nask (\nhint\n" + "auto\n" * 60
    out = gofai("wumpus", "play", "--by-hand", "--trace", "mine.txt", stdin=moves).out
    for text in "?x = Cell 12", "missing", "could be Step, Shoot", "'fly' is none of", "Goal ":
        assert text in out
    assert "score 1,100" in out
    assert Path("mine.txt").read_text().rstrip().endswith("won, 1100)")


def test_the_cave_stays_hidden_from_a_person_until_the_end(gofai):
    during, after = gofai("wumpus", "play", "--by-hand", stdin="step\nstep\n").out.split("fallen")
    assert "56%" in during
    assert " G " not in during
    assert " G " in after
    assert "Died" in after


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --rules chess", "unknown rules"),
        ("play --policy rash", "unknown policy"),
        ("play missing.txt", "missing.txt"),
        ("play cave.txt --seed 1", "random cave"),
        ("play caves.jsonl --trace t.txt", "one game"),
        ("play --trace no/folder.txt", "cannot be written"),
        ("play --by-hand --json", "terminal"),
        ("evaluate --size big", "like 4 or 6x5"),
        ("evaluate --size 5 --tournament", "sizes of its own"),
        ("new --size 201", "limit"),
        ("new --pit-chance 2", "between 0 and 1"),
    ],
)
def test_bad_usage_is_refused_with_its_cause(gofai, words, cause):
    outcome = gofai("wumpus", *words.split())
    assert outcome.status == 2
    assert cause in outcome.err


def test_the_demo_shows_a_proof_and_the_win(capsys):
    demo()
    out = capsys.readouterr().out
    assert "Dead(Wumpus)  [it screamed]" in out
    assert "score 1,100" in out


def test_a_game_cut_short_keeps_the_earlier_trace(gofai):
    Path("trace.txt").write_text("earlier")
    gofai("wumpus", "play", "--trace", "trace.txt", "--time-limit", "0")
    assert Path("trace.txt").read_text() == "earlier"
    Path("trapped.txt").write_text("P W\n. GP")
    assert "Gave up" in gofai("wumpus", "play", "trapped.txt", "--trace", "trace.txt").out
    assert "cannot leave" in Path("trace.txt").read_text()
