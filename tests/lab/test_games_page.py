"""The Games page: its operations against the lecture's facts, and its main flows in a browser."""

import json
from queue import Queue
from threading import Thread

import pytest
from playwright.sync_api import expect

from gofai.games import Description, Game, Interpreter
from gofai.games.library import NAMES, source
from gofai.games.matches.record import Record
from gofai.lab.api.games import operations
from gofai.lab.work import Job, Operation
from tests.lab.views import link

TICTACTOE = source("tictactoe")
THREAT = ["(mark 1 1) noop", "noop (mark 2 2)", "(mark 1 2) noop"]
WON = [*THREAT, "noop (mark 3 3)", "(mark 1 3) noop"]
UNDECLARED = "(role r) (legal r go) (next done) (<= terminal (true done)) (goal r 100)"
ENDLESS = """(role r) (legal r go) (init (n 0 0))
    (<= (next (n (s ?x) ?y)) (true (n ?x ?y))) (<= (next (n ?x (s ?y))) (true (n ?x ?y)))"""
VAST_JOIN = (
    " ".join(f"(n {number})" for number in range(100))
    + "(role r) (legal r go) (<= terminal (n ?a) (n ?b) (n ?c) (n ?d) (n ?e) (n ?f)"
    + " (not (distinct (p ?a ?b ?c ?d ?e ?f) (q ?a ?b ?c ?d ?e ?f))))"
)


@pytest.fixture
def positions(client):
    def positions(**query):
        messages = map(json.loads, client.post("api/games/follow", json=query).content.splitlines())
        return [position for message in messages for position in message.get("partial", [])]

    return positions


def test_the_vocabulary_is_the_lectures(ask):
    found = ask("games/vocabulary", text=TICTACTOE)
    assert [listing["count"] for listing in found["propositions"]] == [29]
    assert [listing["count"] for listing in found["actions"]] == [10, 10]


def test_grounding_finds_what_is_not_declared(ask):
    found = ask("games/vocabulary", text=UNDECLARED)
    assert found["declared"] == {"propositions": False, "actions": False}
    assert [term["text"] for term in found["propositions"][0]["terms"]] == ["done"]


@pytest.mark.parametrize("name", NAMES)
def test_a_random_match_of_each_game_ends_and_can_be_saved_and_loaded(ask, positions, name):
    *past, end = positions(text=source(name), onward="random")
    assert end["terminal"]
    steps, players = [" ".join(position["moves"]) for position in past], ["a"] * len(end["goals"])
    saved = ask("games/save", text=source(name), steps=steps, players=players)
    assert ask("games/load", text=saved)["steps"] == steps


def test_a_shorter_or_another_match_is_not_confused_with_the_last(positions):
    assert positions(text=TICTACTOE, steps=WON)[-1]["goals"] == [["100"], ["0"]]
    *_, here = positions(text=TICTACTOE, steps=THREAT[:1])
    assert (here["grid"][0], here["moves"]) == (["x", None, None], None)
    assert positions(text=TICTACTOE, steps=["(mark 1 3) noop"])[-1]["grid"][0] == [None, None, "x"]


def test_a_proof_names_the_line_of_its_rule(ask):
    proof = ask("games/why", text=TICTACTOE, steps=THREAT, atom="(next (cell 1 2 x))", moving=True)
    assert "(does white (mark ?m ?n))" in TICTACTOE.split("\n")[proof[0]["line"] - 1]
    assert not ask("games/why", text=TICTACTOE, steps=THREAT, atom="terminal")[0]["holds"]


def test_the_computer_blocks_a_line_and_says_that_all_else_loses(ask):
    query = {"steps": THREAT, "roles": ["black"], "player": "alphabeta", "seconds": 30}
    [decision] = ask("games/decide", text=TICTACTOE, **query)["decisions"]
    assert decision["move"] == "(mark 1 3)"
    assert [worth["value"] for worth in decision["values"]] == [50, 0, 0, 0, 0, 0]


def test_having_no_move_has_a_reason(ask):
    rules = "(role r) (init off) (<= (legal r go) (true on)) (goal r 0) (<= terminal (true on))"
    proof = ask("games/why", text=rules, atom="(legal r ?x)")
    assert not proof[0]["holds"] and "(true on)" in [step["text"] for step in proof]


def test_an_epilog_game_is_spelled_as_its_author_wrote_it(page):
    page.goto("/games/#game=frogs&view=play&against=legal")
    page.get_by_role("button", name="leap(4)").click()
    expect(page.get_by_role("region", name="Match")).to_contain_text("green leap(4)brown leap(3)")
    page.goto("/games/#game=frogs&stage=4")
    expect(page.get_by_role("region", name="Now")).to_contain_text("2 moves and brown waits")
    expect(page.locator(".listing .lit").first).to_have_text("legal(leap(Q)) :-")


def test_a_puzzle_is_planned_from_where_the_person_stands(page, monkeypatch):
    monkeypatch.setattr(Game, "of", Interpreter)  # It has no kernels to compile.
    ladder = """(role r) (init (at 0)) (up 0 1) (up 1 2) (up 2 3) (up 3 4) (up 1 3)
        (<= (legal r (go ?b)) (true (at ?a)) (up ?a ?b)) (<= (next (at ?b)) (does r (go ?b)))
        (<= terminal (true (at 4))) (<= (goal r 80) (true (at 4)))"""
    page.goto(link("games", game="own", text=ladder, view="play"))
    expect(page.get_by_role("button", name="(go 3)")).to_be_visible()
    page.get_by_role("button", name="Find a plan").click()
    values = page.get_by_role("region", name="Move values")
    expect(values).to_contain_text("A plan of 2 moves scores 80")
    expect(values).to_contain_text("none as good is shorter")
    page.get_by_role("button", name="Watch the plan").click()
    expect(page.get_by_role("region", name="Players")).to_contain_text("planner from step 2")
    page.keyboard.press("End")
    expect(page.get_by_text("The game is over: r 80")).to_be_visible()


def test_pruning_spares_minimax_nodes_and_changes_no_value(ask):
    full, pruned = (
        ask("games/decide", text=TICTACTOE, steps=THREAT, roles=["black"], player=p, seconds=30)
        for p in ("minimax:prune=no", "minimax")
    )
    [full], [pruned] = full["decisions"], pruned["decisions"]
    assert pruned["effort"] < full["effort"]
    assert pruned["values"][0]["value"] == full["values"][0]["value"] == 50


def test_a_square_that_has_lost_its_fact_is_marked(positions):
    forgetful = TICTACTOE.replace("(<= (next (cell ?m ?n b))", "(<= (next (cell 1 ?n b))")
    anomalies = positions(text=forgetful, steps=THREAT[:1])[-1]["anomalies"]
    marks = {tuple(one["square"]): one["mark"] for one in anomalies}
    assert marks == {(0, 0): "*"} | {(row, column): "?" for row in (1, 2) for column in range(3)}
    assert positions(text=TICTACTOE, steps=THREAT)[-1]["anomalies"] == []


def test_faults_are_placed(ask):
    assert ask("games/rules", text="(role r)\n(<= (legal r ?move) (role r))")["error"]["line"] == 2
    assert "step 2" in ask("games/follow", text=TICTACTOE, steps=THREAT[:1] * 2)["error"]["cause"]
    assert "not a role" in ask("games/decide", text=TICTACTOE, roles=["red"])["error"]["cause"]
    over = ask("games/decide", text=TICTACTOE, steps=WON, roles=["black"])
    assert "cannot go on" in over["error"]["cause"]
    record = json.loads(ask("games/save", text=TICTACTOE, steps=WON, players=["a", "b"]))
    forged = ask("games/load", text=json.dumps(record | {"goals": [0, 100]}))
    assert "do not lead to the goals" in forged["error"]["cause"]


def ground_for_ever(job):
    with operations.borrow_fastest(Description.parse(ENDLESS), job):
        pass


def join_for_ever(job):
    operations.rules(operations.Match(text=VAST_JOIN), job)


@pytest.mark.parametrize("work", [ground_for_ever, join_for_ever])
def test_cancelling_ends_work_that_never_looks_up(work):
    last_words = Queue()
    job = Job(last_words.put)
    job.progress = lambda *_: job.deadline.cancel()  # The page leaves just as the work begins.
    operation = Operation(lambda _, job: work(job), exclusive=False)
    Thread(target=operation.run, args=[None, job], daemon=True).start()
    while (said := last_words.get(timeout=120)).startswith('{"warning"'):
        pass
    assert "cancelled" in said
    assert ENDLESS not in operations.ENGINES.entries


def test_walking_lights_the_rule_behind_a_fact_and_pasted_rules_show_their_fault(page):
    page.goto("/games/")
    lit = page.locator(".listing .lit")
    expect(lit).to_contain_text("(<= terminal (line x))")
    page.keyboard.press("Home")
    expect(lit).to_have_text("(role white)")
    page.get_by_role("button", name="Legal", exact=True).click()
    page.get_by_role("button", name="(mark 2 2)").click()
    expect(page.get_by_role("region", name="Why")).to_contain_text("(true (cell 2 2 b))")
    page.get_by_role("button", name="Play this move instead").click()
    page.reload()
    expect(page.get_by_role("region", name="Why")).to_contain_text("(next (cell 2 2 x))")

    page.get_by_label("Game", exact=True).select_option("own")
    rules = page.get_by_role("textbox")
    rules.fill("(role <b>r)\n(<= (legal <b>r ?move) (role <b>r))")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    rules.fill("(role <b>r)\n(legal <b>r go) (next done) (<= terminal (true done))")
    expect(page.get_by_role("region", name="Now")).to_contain_text("<b>r has 1 move")


def test_playing_undoing_saving_and_replaying(page):
    page.goto("/games/#view=play&against=alphabeta&seconds=10")
    match = page.get_by_role("region", name="Match").get_by_role("listitem")
    for cell, steps in ("0,0", 2), ("0,1", 4):
        expect(page.get_by_text("Your move, as white")).to_be_visible()
        page.get_by_role("region", name="Board").locator(f'[data-cell="{cell}"]').click()
        expect(match).to_have_count(steps)
    expect(page.locator(".worths .lit")).to_contain_text("(mark 1 3)")
    page.keyboard.press("u")
    expect(match).to_have_count(2)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save", exact=True).click()
    record = Record.parse(saved.value.path().read_text())
    assert len(record.replay(Game.parse(record.rules, engine="interpreter"))) == 3

    page.goto("/games/#view=replay&game=nim")
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.get_by_role("region", name="Players")).to_contain_text("alphabeta")
    page.keyboard.press("End")
    expect(page.get_by_text("Step 2: black does (mark 2 2)")).to_be_visible()
