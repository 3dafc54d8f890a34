"""Back and Forward move through the changes to a page's set-up."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("address", "label", "choice", "before", "after"),
    [
        ("/search/", "Problem", "graph", "Solved in 11 actions", "Solved in 4 actions"),
        ("/wumpus/", "Rule set", "rocks", "Agent: Forward", "Toss"),
        ("/games/", "Game", "nim", "white 100, black 0", "heap"),
        ("/blocks/", "Task", "sussman", "10 moves, proven", "3 moves, proven"),
    ],
)
def test_back_undoes_a_change_and_forward_makes_it_again(
    page, address, label, choice, before, after
):
    main = page.get_by_role("main")
    page.goto(address)
    expect(main).to_contain_text(before)
    page.get_by_label(label, exact=True).select_option(choice)
    expect(main).to_contain_text(after)
    page.go_back()
    expect(main).to_contain_text(before)
    page.go_forward()
    expect(main).to_contain_text(after)


def test_back_restores_the_text_of_a_box_that_has_the_focus(page):
    page.goto("/maze/#view=analyse&text=1+1%0A1+G")
    text, shortest = page.get_by_role("textbox"), page.locator('[data-stat="Shortest"] dd')
    expect(shortest).to_have_text("2")
    text.fill("1 1 1\n1 1 G")
    expect(shortest).to_contain_text("3")
    page.go_back()
    expect(text).to_have_value("1 1\n1 G")
