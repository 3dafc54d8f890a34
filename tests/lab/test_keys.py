"""The keys work after any click. A control that is reached by Tab keeps its own keys."""

import pytest
from playwright.sync_api import expect

from tests.lab.views import button, enter, field, region, settled

# A link, a key, and what that key makes the page say.
KEYS = {
    "search": ("/search/#kind=route", "Home", "starts the frontier"),
    "wumpus": ("/wumpus/", "Home", "The agent enters"),
    "games": ("/games/", "Home", "The game has 2 roles"),
    "maze": ("/maze/#text=1+1+1%0A1+1+1%0A1+1+G", "h", "away"),
    "blocks": ("/blocks/#task=ring", "End", "That is the goal"),
}
CONTROLS = "main :is(button, select, summary, [type=checkbox], [data-cell='1,1'], canvas):visible"
# These change the view, and with it the keys.
TABS = "[aria-label=View] *, [aria-label=Mode] *"
# A control's own work is held back, so that each is tried on the same page.
WATCH = """() => {
    window.worked = [];
    for (const kind of ["click", "change"]) addEventListener(kind, (event) => {
        if (!event.isTrusted) return;
        worked.push(kind);
        event.stopPropagation();
        event.preventDefault();
    }, { capture: true });
    addEventListener("keydown", (event) => { window.wasTaken = event.defaultPrevented; });
}"""


@pytest.mark.parametrize("name", KEYS)
def test_no_control_keeps_the_keys_after_a_click(page, name):
    address, key, said = KEYS[name]
    page.goto(address)
    settled(page)
    page.evaluate(WATCH)
    controls = page.locator(CONTROLS).and_(page.locator(f":not(:disabled, {TABS})"))
    assert controls.count() > 8
    for index in range(controls.count()):
        if index >= controls.count():
            break
        control = controls.nth(index)
        if control.evaluate("one => one.matches('select')"):  # Its open list would take the keys.
            control.dispatch_event("pointerdown")
            control.focus()
        else:
            control.click(force=True)
        page.evaluate("worked.length = 0")
        for pressed in "Space", "Space", "ArrowDown" * (name != "maze") or "u", key:
            page.keyboard.press(pressed)
        assert page.evaluate("[worked, wasTaken]") == [[], True], control
    expect(page.get_by_role("main")).to_contain_text(said)


def test_space_plays_after_a_move_by_hand_and_a_number_lets_go(page):
    page.goto("/wumpus/#step=0")
    field(page, "Rule set").focus()
    field(page, "Rule set").select_option("course")
    button(page, "Step").click()
    page.keyboard.press("a")
    expect(region(page, "Play")).to_contain_text("You: Left")
    page.keyboard.press("Space")
    expect(region(page, "Play")).to_contain_text("Agent:")
    assert "moves=Step.Left&" in page.url + "&" and "rules=course" in page.url

    enter(page, "Seed", "3")
    expect(field(page, "Seed")).not_to_be_focused()


def test_a_control_that_is_reached_by_tab_keeps_its_keys(page):
    page.goto("/search/")
    field(page, "Seed").click()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(field(page, "Seed")).to_have_value("1")
    field(page, "Problem").focus()
    for key in "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    expect(field(page, "Problem")).to_have_value("blocks")
