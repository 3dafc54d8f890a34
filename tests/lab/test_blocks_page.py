"""The BlockWorld page: its operations against breadth-first search, and its main flows."""

import pytest
from playwright.sync_api import expect

from gofai import search
from gofai.blocks import BlocksProblem, Task, first_fault, parse_task, random_task
from gofai.blocks.notation import parse_plan


def plan_of(moves):
    return parse_plan("\n".join(map(" ".join, moves)))


def fewest_moves(stacks, goal):
    return len(search.solve(BlocksProblem(Task(stacks, goal), forced=False), "bfs").plan)


@pytest.mark.parametrize(("task", "rings"), [("deadlocks", [1, 2]), ("sussman", []), ("ring", [3])])
def test_each_example_shows_what_its_name_says(ask, task, rings):
    plan = ask("blocks/plan", task=task)
    assert sorted(map(len, plan["deadlocks"])) == rings
    assert first_fault(parse_task(plan["text"]), plan_of(plan["moves"])) is None


@pytest.mark.parametrize("seed", range(5))
def test_the_words_about_a_plan_are_true(ask, seed):
    """The sum adds up, and a block steps aside only when none can go to its place."""
    plan = ask("blocks/plan", task="random", size=12, seed=seed)
    scenes, goal = plan["scenes"], Task(plan["goal"], plan["goal"]).goal.supports
    assert 12 - len(scenes[0]["placed"]) + len(plan["deadlocks"]) == len(plan["moves"])
    for before, (what, _), after in zip(scenes, plan["moves"], scenes[1:], strict=False):
        clear, placed = {stack[0] for stack in before["stacks"]}, set(before["placed"])
        ready = [block for block in clear - placed if goal[block] in {0, *(clear & placed)}]
        assert (what in after["placed"]) == bool(ready)


def test_each_move_by_hand_is_judged_as_breadth_first_search_would(ask):
    task = random_task(5, seed=2)
    way, moves = [task.start], []
    for _ in range(5):
        moves.append(list(way[-1].moves())[-1])
        way.append(way[-1].after(moves[-1]))
    attempt = ask("blocks/try", text=str(task), moves=str(moves))
    assert attempt["needed"] == [fewest_moves(stacks, task.goal) for stacks in way]
    [hint] = plan_of([attempt["hint"]])
    assert fewest_moves(way[-1].after(hint), task.goal) == attempt["needed"][-1] - 1


def test_an_illegal_move_ends_an_attempt_and_keeps_those_before_it(ask):
    attempt = ask("blocks/try", task="sussman", moves="(B,C)(A,0)(B,0)")
    assert attempt["moves"] == [["B", "C"]]
    assert attempt["refusal"] == "move 2, (A, 0): A is under C"


def test_awkward_names_survive_the_round_trip(ask):
    text = "[['red one', 123456789012345678, '007']] -> [['007', 123456789012345678, 'red one']]"
    moves = "".join(f"({what},{where})" for what, where in ask("blocks/plan", text=text)["moves"])
    assert ask("blocks/try", text=text, moves=moves)["needed"] == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"task": "hanoi"}, "no example"),
        ({"text": "[[A]] -> [[B]]"}, "not in the goal"),
        ({"text": str(random_task(41, seed=1))}, "at most 40 blocks"),
        ({"moves": "(A,0)" * 501}, "at most 500 moves"),
    ],
)
def test_bad_requests_are_refused(ask, query, cause):
    assert cause in ask("blocks/try", **query)["error"]["cause"]


def panel(page, name):
    return page.get_by_role("region", name=name)


def block(page, where, name):
    return panel(page, where).locator(f'[data-block="{name}"]')


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_watching_a_plan_and_setting_a_task(page):
    page.goto("/blocks/")
    arrows = panel(page, "Table").locator("g.wait")
    expect(panel(page, "Moves")).to_contain_text("10 moves, proven shortest")
    expect(arrows).to_have_count(3)
    press(page, "End")
    expect(page.locator("g.placed")).to_have_count(10)
    expect(arrows).to_have_count(0)

    text = page.get_by_label("The task as text")
    text.fill("[[A, B], [C]]\n-> [[A, <b>")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    text.fill("[[A, B], [C]] -> [[A, B], [C]]")
    expect(panel(page, "Table")).to_contain_text("Nothing to do")
    block(page, "Goal", "B").drag_to(block(page, "Goal", "C"))
    expect(text).to_have_value("[[A, B], [C]]\n-> [[A], [B, C]]")
    page.reload()
    expect(panel(page, "Moves")).to_contain_text("2 moves, proven shortest")


def test_trying_by_hand_with_clicks_and_keys(page):
    page.goto("/blocks/#task=sussman")
    table = panel(page, "Table")
    block(page, "Table", "A").click()
    expect(table).to_contain_text("A is under C")
    block(page, "Table", "B").click()
    block(page, "Table", "C").click()
    expect(table).to_contain_text("B onto C. That costs 2 extra moves")
    press(page, "u")
    expect(table).to_contain_text("Your turn")
    press(page, "h")
    expect(table).to_contain_text("Try C onto the ground")

    press(page, "Shift+Tab Tab Enter ArrowRight ArrowRight Enter")
    press(page, "ArrowLeft Enter ArrowRight Enter")
    press(page, "ArrowLeft ArrowLeft Enter ArrowRight ArrowRight Enter")
    expect(table).to_contain_text("Solved in 3 moves. No plan is shorter")
    page.reload()
    expect(panel(page, "Moves")).to_contain_text("level with the optimum of 3")


def test_a_hint_marks_no_block_of_the_start_after_a_move(page):
    page.goto("/blocks/#task=ring")
    expect(panel(page, "Moves")).to_contain_text("1second move=")
    page.goto("/blocks/#task=sussman&mode=hand&moves=(B,C)")
    expect(panel(page, "Table")).to_contain_text("2 extra moves")
    press(page, "h")
    expect(panel(page, "Table").locator("g.twice")).to_have_count(1)
    expect(panel(page, "Start").locator("g.twice, g.waiting")).to_have_count(0)


def test_forty_blocks_can_be_read(page):
    page.goto("/blocks/#task=random&size=40")
    names = page.locator("[data-block] text:not(.times)")
    expect(names).to_have_count(120)
    pixels = "all => all.map(one => one.getAttribute('font-size') * one.getScreenCTM().a)"
    assert min(names.evaluate_all(pixels)) >= 10
