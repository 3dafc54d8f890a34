"""The Wumpus page: its operations against the simulator and the textbook, and its main flows."""

import re

import pytest
from playwright.sync_api import expect

from gofai.lab.api import wumpus as operations
from gofai.wumpus import Episode, random_cave

TO_THE_STENCH = ["Forward", "TurnLeft", "TurnLeft", "Forward", "TurnRight", "Forward"]


def known(game, step, square):
    squares = game["maps"][game["frames"][step]["map"]]["squares"]
    return next(one for one in squares if one["square"] == square)


def test_the_first_breeze_gives_the_chances_that_counting_by_hand_does(ask):
    game = ask("wumpus/play")
    assert "Breeze(Cell 21)" in game["frames"][1]["learned"]["Perceived"]
    assert known(game, 1, [3, 1])["pit"] == pytest.approx(0.2 / (1 - 0.8 * 0.8))
    assert known(game, 1, [1, 3])["wumpus"] == pytest.approx(1 / 11)
    assert game["frames"][1]["plan"]["route"] == [[2, 1], [1, 1], [1, 2]]


def test_the_textbook_inferences_are_sorted_by_their_source(ask):
    learned = ask("wumpus/play", moves=TO_THE_STENCH)["frames"][6]["learned"]
    assert set(learned["By cases"]) == {"Pit(Cell 31)", "Wumpus(Cell 13)"}
    assert "Safe(Cell 22)" in learned["By rules"]


@pytest.mark.parametrize("rules", ["aima", "course", "rocks"])
@pytest.mark.parametrize("walls_known", [True, False])
def test_being_watched_does_not_change_the_game(ask, rules, walls_known):
    options = {"rules": rules, "policy": "bold", "walls_known": walls_known}
    game = ask("wumpus/play", cave="random", size=4, seed=3, **options)
    episode = Episode(random_cave(4, seed=3, solvable=True), **options).finish()
    assert game["actions"] == episode.actions
    assert [frame["plan"]["actions"][0] for frame in game["frames"][:-1]] == episode.actions
    assert game["frames"][-1]["state"]["score"] == episode.state.score


def test_a_person_takes_over_and_moves_after_the_end_are_dropped(ask):
    game = ask("wumpus/play", moves=["", "Forward", "Grab"])
    assert game["actions"] == ["Forward", "Forward"]
    assert game["frames"][-1]["state"]["status"] == "dead"


def test_a_move_by_hand_takes_one_step_and_gives_the_frame_of_the_whole_game(ask, monkeypatch):
    def spelt_out(game):
        return [frame | {"map": game["maps"][frame["map"]]} for frame in game["frames"]]

    whole = spelt_out(ask("wumpus/play", moves=TO_THE_STENCH))
    ask("wumpus/play", last=0)
    steps, step = [], Episode.step
    monkeypatch.setattr(Episode, "step", lambda *both: steps.append(both[1]) or step(*both))
    for made in range(1, len(TO_THE_STENCH) + 1):
        game = ask("wumpus/play", moves=TO_THE_STENCH[:made], first=made, last=made)
        assert spelt_out(game) == [whole[made]]
    assert steps == TO_THE_STENCH
    assert spelt_out(ask("wumpus/play", moves=TO_THE_STENCH, first=7)) == whole[7:]


def test_a_question_is_answered_from_what_is_known_at_that_step(ask):
    early = ask("wumpus/ask", moves=["Forward"], question="Safe(Cell 22)")
    missing = [step["text"] for step in early["proofs"][0] if not step["holds"]]
    assert early["count"] == 0
    assert "Solid(Cell 22)" in missing
    late = ask("wumpus/ask", moves=TO_THE_STENCH, question="Safe(?x) & ~Visited(?x)")
    assert late["answers"] == [{"?x": "Cell 22"}]


def test_the_cave_offered_for_editing_reads_back_as_itself(ask):
    layout = {"cave": "guarded", "size": 5, "seed": 2}
    text = ask("wumpus/texts", **layout)["cave"]
    assert ask("wumpus/play", text=text)["cave"] == ask("wumpus/play", **layout)["cave"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"moves": ["Step"]}, "unknown action"),
        ({"rules": "chess"}, "unknown rules"),
        ({"text": ". W G" + " ." * 10}, "at most 12 squares"),
        ({"text": ". W\n. ."}, "no gold"),
    ],
)
def test_bad_games_are_refused(ask, query, cause):
    assert cause in ask("wumpus/play", **query)["error"]["cause"]


def test_reasoning_without_end_is_stopped(ask, monkeypatch):
    monkeypatch.setattr(operations, "MAX_SECONDS", 0.1)
    facts = "".join(f"N({n})\n" for n in range(200))
    rule = "N(?a) & N(?b) & N(?c) => Triple(?a, ?b, ?c)"
    assert "limit of 0.1 seconds" in ask("wumpus/play", knowledge=facts + rule)["error"]["cause"]


def panel(page, name):
    return page.get_by_role("region", name=name)


def test_stepping_the_agent_and_questioning_it(page):
    page.goto("/wumpus/")
    belief, base = panel(page, "What the agent knows"), panel(page, "Knowledge base")
    expect(belief.get_by_text("56%")).to_have_count(2)
    expect(panel(page, "Goal")).to_contain_text("Cell 12 is the nearest safe square")

    belief.locator('[data-cell="2,1"]').click()
    expect(base).to_contain_text("Not proven")
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(panel(page, "Percept")).to_contain_text("Wumpus(Cell 13)")
    expect(base).to_contain_text("Calm(Cell 12) perceived")

    question = page.get_by_role("textbox", name="Question")
    question.fill("Pit(?x")
    question.press("Enter")
    expect(base.get_by_role("alert")).to_contain_text("column")
    question.fill("Pit(?x)")
    question.press("Enter")
    page.reload()
    expect(base).to_contain_text("?x = Cell 31")


def test_playing_by_hand_in_an_edited_cave(page):
    page.goto("/wumpus/")
    page.get_by_label("Edit", exact=True).check()
    text = page.get_by_label("The cave as text")
    text.fill(". . W\n. G <hr>")
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("Line 2: .*'<hr>' is not a square")
    )
    text.fill(". . W\n. G .")
    expect(panel(page, "The true cave").locator("[data-cell]")).to_have_count(6)

    page.get_by_role("button", name="Forward", exact=True).click()
    page.keyboard.type("gddwc")
    expect(panel(page, "Play")).to_contain_text("You: Climb")
    page.reload()
    expect(page.locator('[data-stat="Score"] dd')).to_have_text("994")


def test_the_courses_cave_brings_its_rules_and_the_page_says_what_they_pay(page):
    page.goto("/wumpus/")
    expect(panel(page, "Play")).to_contain_text("-1,000 for dying")
    page.get_by_label("Cave", exact=True).select_option("course")
    expect(page.get_by_label("Rule set")).to_have_value("course")
    expect(panel(page, "Play")).to_contain_text("+100 for killing the wumpus")
