"""No edit, paste or attempt is lost without Undo."""

import re

import pytest
from playwright.sync_api import expect

from gofai.maze import parse_maze
from tests.lab.views import button, enter, field, link, region, settled, tab

CAVE = ". . . . G\n. P . . .\n. . . W .\n. . . . .\n. . P . ."
MAZE = "2 1 1\n1 2 2\n1 1 G"
RULES = "(role r) (legal r go) (legal r stay) (next done) (<= terminal (true done)) (goal r 7)"
TASK = "[[A, B], [C]] -> [[C, B, A]]"

# A link with some work in it, the control that replaces the work, and a sign of the work.
LOSSES = {
    "search": (link("search", kind="route", cave=CAVE), "New cave", "Solved in 8 actions"),
    "wumpus": ("/wumpus/#moves=TurnLeft&step=1", "Forget my moves", "You: TurnLeft"),
    "games": ("/games/#view=play&moves=(mark+2+2)+noop%3Bnoop+(mark+1+1)", "Undo", "(mark 2 2)"),
    "maze": (link("maze", text=MAZE, path="D R U"), "New maze", "3Shortest3"),
    "blocks": (link("blocks", text=TASK, mode="hand", moves="(A,C)"), "Seed", "A onto C"),
}


def undo(page):
    page.get_by_role("button", name="Undo the last change").click()


@pytest.mark.parametrize("name", LOSSES)
def test_undo_brings_work_back_even_after_a_reload(page, name):
    address, control, sign = LOSSES[name]
    main = page.get_by_role("main")
    page.goto(address)
    expect(main).to_contain_text(sign)
    expect(page.get_by_role("button", name="Undo the last change")).to_be_disabled()
    if control == "Seed":
        enter(page, control, "5")
    else:
        button(page, control).click()
    expect(main).not_to_contain_text(sign)
    page.reload()
    undo(page)
    expect(main).to_contain_text(sign)
    page.keyboard.press("Control+Shift+z")
    expect(main).not_to_contain_text(sign)
    page.keyboard.press("Control+z")
    expect(main).to_contain_text(sign)


@pytest.mark.parametrize(
    ("name", "label", "other", "text"),
    [
        ("games", "Game", "nim", RULES),
        ("wumpus", "Cave", "course", CAVE),
        ("blocks", "Task", "ring", TASK),
    ],
    ids=["games", "wumpus", "blocks"],
)
def test_ones_own_text_is_there_on_coming_back(page, name, label, other, text):
    page.goto(link(name, game="own", text=text))
    field(page, label).select_option(other)
    page.reload()
    field(page, label).select_option("own")
    expect(page.locator("textarea:visible")).to_have_value(text)


@pytest.mark.parametrize(("name", "setting"), [("search", "cave"), ("wumpus", "text")])
def test_size_moves_the_walls_of_ones_own_cave(page, name, setting):
    page.goto(link(name, kind="route", **{setting: CAVE}))
    expect(field(page, "Size")).to_have_value("5")
    before = page.locator(".figure .pit").first.get_attribute("d").count("M")
    enter(page, "Size", "6")
    expect(page.locator(".figure").first.locator("[data-cell]")).to_have_count(36)
    assert page.locator(".figure .pit").first.get_attribute("d").count("M") == before == 2
    if name == "search":
        button(page, "Empty").click()
    else:
        field(page, "Cave").select_option("empty")
    expect(page.locator(".figure .pit").first).to_have_attribute("d", "")


@pytest.mark.parametrize("choice", ["Starting over", "Heuristic lab"])
def test_a_click_to_look_at_a_result_digs_no_pit(page, choice):
    page.goto("/search/#view=exercises")
    page.get_by_text(choice).first.click()
    expect(region(page, "Details")).to_contain_text(re.compile("depth = |The start"))
    address = page.url
    page.locator('[data-cell="3,1"]').click()
    expect(region(page, "Details")).to_contain_text("at 2,1")
    assert page.url == address


def test_each_edit_of_a_maze_is_one_change(page):
    page.goto(link("maze", view="analyse", text=MAZE))
    text = page.get_by_role("textbox")
    page.locator('[data-cell="0,1"]').click()
    page.keyboard.type("10")
    edited = "2 10 1\n1 2 2\n1 1 G"
    expect(page.locator(".maze .face text").nth(1)).to_have_text("10")
    assert parse_maze(text.input_value()) == parse_maze(edited)
    text.fill("2 1 ?")
    expect(page.get_by_role("alert")).to_be_visible()
    button(page, "Undo").click()
    expect(text).not_to_have_value("2 1 ?")
    assert parse_maze(text.input_value()) == parse_maze(edited)
    button(page, "Undo").click()
    expect(text).to_have_value(MAZE)

    enter(page, "Walls", "2")
    expect(page.locator(".maze .wall")).to_have_count(2)
    enter(page, "Rows", "4")
    expect(page.locator(".maze .face text")).to_have_text(list("21112211G111"))


def test_a_look_at_an_earlier_move_keeps_the_later_ones(page):
    page.goto(link("maze", text=MAZE, path="D R U"))
    button(page, "Restart").click()
    expect(page.locator('[data-stat="Jumps"] dd')).to_have_text("0")
    page.get_by_title("Stand after jump 3").click()
    expect(page.locator('[data-stat="Jumps"] dd')).to_have_text("3")

    page.goto("/blocks/#task=sussman&mode=hand&moves=(C,0)(B,C)(A,B)")
    moves, table = region(page, "Moves").get_by_role("button"), region(page, "Table")
    moves.first.click()
    expect(table).to_contain_text("C onto the ground. No move was better")
    start = region(page, "Start").locator('[data-block="B"]')
    box = start.bounding_box()
    start.drag_to(start, target_position={"x": 2.2 * box["width"], "y": 5}, force=True)
    assert start.bounding_box()["x"] > box["x"]
    moves.last.click()
    expect(table).to_contain_text("Solved in 3 moves")


def test_a_drag_ends_the_typing_of_a_task(page):
    page.goto("/blocks/")
    text, goal = field(page, "The task as text"), region(page, "Goal")
    text.fill(TASK)
    expect(goal.locator("[data-block]")).to_have_count(3)
    settled(page)
    goal.locator('[data-block="A"]').drag_to(goal.locator('[data-block="C"]'))
    page.keyboard.press("x")
    tab(page, "Try it by hand").click()
    expect(text).to_have_value("[[A, B], [C]]\n-> [[A, C, B]]")


def test_back_restores_the_text_of_a_box_that_has_the_focus(page):
    page.goto("/maze/#view=analyse&text=1+1%0A1+G")
    text, shortest = page.get_by_role("textbox"), page.locator('[data-stat="Shortest"] dd')
    expect(shortest).to_have_text("2")
    text.fill("1 1 1\n1 1 G")
    expect(shortest).to_contain_text("3")
    page.go_back()
    expect(text).to_have_value("1 1\n1 G")


def test_ctrl_z_takes_back_one_move_of_a_match_or_a_maze(page):
    page.goto("/games/#view=play&against=legal")
    steps = region(page, "Match").get_by_role("listitem")
    for cell, count in ("2,2", 2), ("2,1", 4):
        expect(page.get_by_text("Your move")).to_be_visible()
        region(page, "Board").locator(f'[data-cell="{cell}"]').click()
        expect(steps).to_have_count(count)
    page.keyboard.press("Control+z")
    expect(steps).to_have_count(2)

    page.goto(link("maze", text=MAZE))
    jumps = page.locator('[data-stat="Jumps"] dd')
    for key, count in ("h", 0), ("ArrowDown", 1), ("ArrowRight", 2), ("Control+z", 1):
        page.keyboard.press(key)
        expect(jumps).to_have_text(str(count))


def test_work_outlives_the_top_bar_a_policy_and_a_move(page):
    page.goto(link("wumpus", knowledge="Visited(?x) => Safe(?x)", moves="TurnLeft", step=1))
    play, question = region(page, "Play"), page.get_by_role("textbox", name="Question")
    for name in "Wumpus", "BlockWorld", "Wumpus":
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.get_by_role("link", name=name)).to_have_attribute("aria-current", "page")
    expect(button(page, "Edited rules")).to_be_visible()
    tab(page, "Bold").click()
    settled(page)
    expect(play).to_contain_text("You: TurnLeft")
    question.fill("Safe(Ce")
    button(page, "Forward").click()
    expect(play).to_contain_text("You: Forward")
    expect(question).to_have_value("Safe(Ce")
    button(page, "Start this page afresh").click()
    expect(button(page, "Edited rules")).to_be_hidden()
    undo(page)
    expect(play).to_contain_text("You: Forward")


def test_nothing_uncovers_a_hidden_cave(page):
    page.goto("/wumpus/#step=0")
    button(page, "TurnLeft").click()
    expect(region(page, "Play")).to_contain_text("You: TurnLeft")
    field(page, "Edit").check()
    field(page, "Hide").check()
    undo(page)
    expect(region(page, "Play")).to_contain_text("The agent enters")
    button(page, "Start this page afresh").click()
    expect(region(page, "Play")).to_contain_text("Agent: Forward")
    field(page, "Cave").select_option("own")
    expect(page.locator(".covered")).to_have_count(14)
    expect(field(page, "The cave as text")).to_be_hidden()
    expect(field(page, "Edit")).to_be_disabled()


def test_playing_on_keeps_the_persons_side_or_takes_the_side_to_move(page):
    moves = "(mark 1 1) noop;noop (mark 2 2);(mark 1 2) noop"
    for players, step in ("legal\nperson", 2), ("uct\nuct", 1):
        page.goto(
            link("games", view="replay", moves=moves, players=players, step=step, against="legal")
        )
        expect(region(page, "Board")).to_contain_text(f"Step {step}")
        button(page, "Play on from here").click()
        expect(page.get_by_text("Your move, as black")).to_be_visible()
