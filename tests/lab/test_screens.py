"""Every view works by touch, on a tablet held upright and on a small projector."""

import json

import pytest
from playwright.sync_api import expect

from tests.lab.views import VIEWS, button, region, settled, tab

SCREENS = (768, 1024), (820, 1180), (1024, 700)
OPENING = {"games": "rules", "maze": "open", "blocks": "plan"}

FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = (selector) => all(selector).filter((one) => one.checkVisibility());
    const box = (one) => one.getBoundingClientRect();
    const isCut = (one) => {
        const [a, b] = [box(one), box(one.closest(".body") ?? document.body)];
        const [right, bottom] = [Math.min(b.right, innerWidth), Math.min(b.bottom, innerHeight)];
        return a.right > right + 1 || a.bottom > bottom + 1;
    };
    const spills = (one) => one.scrollWidth > one.clientWidth + 1;
    const overflows = (one) => one.scrollHeight > one.clientHeight + 1;
    const parts = ".panel, .figure, .now, .stats, textarea, main :is(button, select, input)";
    const faults = {
        "shows though hidden": shown("[hidden]"),
        "is cut off": shown(parts).filter((one) => !one.closest(".scroll") && isCut(one)),
        "spills sideways": shown("html, .panel > .body, .stats > div").filter(spills),
        "hides words": shown(".now, .percept .scroll").filter(overflows),
        "is too low to type in": shown("textarea").filter((one) => box(one).height < 75),
        "is too low to read": shown(".panel, .figure").filter((one) => box(one).height < 75),
        "is too small to tap": shown("button, select").filter((one) => box(one).height < 26),
        wraps: all("main > .toolbar").filter((one) => innerWidth > 1000 && box(one).height > 50),
        scrolls: all("html").filter((one) => one.scrollHeight > innerHeight),
    };
    return Object.entries(faults).flatMap(([fault, some]) =>
        some.map((one) => `${one.ariaLabel ?? one.textContent.slice(0, 30)}: ${fault}`));
}"""


@pytest.fixture
def has_touch():
    return True


@pytest.fixture
def page(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    return page


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_fits_each_screen(page, name):
    address, tabs = VIEWS[name]
    page.goto(address)
    contents = set()
    for title in tabs:
        tab(page, title).tap()
        settled(page)
        contents.add(page.locator(".panels").first.inner_text())
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(FAULTS) == [], (title, width)
    assert len(contents) == len(tabs)


@pytest.mark.parametrize("name", OPENING)
def test_an_error_in_the_toolbar_has_room(page, name):
    failure = json.dumps({"error": {"cause": "the lab is out of order, and says so at length"}})
    page.route(f"**/api/{name}/{OPENING[name]}", lambda route: route.fulfill(body=failure))
    page.goto(f"/{name}/#view=play")
    box = page.get_by_role("alert").filter(has_text="out of order").bounding_box()
    assert box["width"] > 700 and box["height"] < 60


def test_a_state_with_no_board_shows_all_its_facts(page):
    page.goto("/games/#game=frogs&view=play")
    facts = region(page, "Board").locator(".facts")
    expect(facts).to_contain_text("sits")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert facts.evaluate("one => one.scrollHeight - one.clientHeight") <= 1, width


@pytest.mark.parametrize(
    ("address", "taps", "panel", "said"),
    [
        ("/search/", ['[data-cell="3,1"]'], "Details", "nodes at 2,1"),
        ("/wumpus/", ['.belief [data-cell="3,2"]'], "What the agent knows", "Cell 31: pit 56%"),
        ("/games/#view=play&against=legal", ['.state [data-cell="1,1"]'], "Match", "(mark 1 1)"),
        ("/maze/", ['[data-cell="0,1"]'], "Your move", "jump 5 cells"),
        (
            "/blocks/#task=ring",
            ['.stage [data-block="A"]', '.stage [data-block="B"]'],
            "Moves",
            "A onto B",
        ),
    ],
    ids=list(VIEWS),
)
def test_a_board_answers_to_taps(page, address, taps, panel, said):
    page.goto(address)
    settled(page)
    for selector in taps:
        page.locator(selector).first.tap()
    expect(region(page, panel)).to_contain_text(said)
    assert page.evaluate("scrollY") == 0


def test_a_swipe_drags_a_block_and_elsewhere_scrolls_the_page(page):
    def swipe(x, y, across, down):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            point = {"x": x + across * step / 5, "y": y + down * step / 5}
            points = [] if kind == "touchEnd" else [point]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    device = page.context.new_cdp_session(page)
    page.set_viewport_size({"width": 768, "height": 700})
    page.goto("/blocks/#task=ring&mode=hand")
    expect(button(page, "Hint")).to_be_visible()
    settled(page)
    a, b = (page.locator(f'.stage [data-block="{name}"]').bounding_box() for name in "AB")
    swipe(a["x"] + 10, a["y"] + 10, b["x"] - a["x"], -40)
    expect(region(page, "Table")).to_contain_text("A onto B")
    assert page.evaluate("scrollY") == 0
    swipe(40, a["y"], 0, -100)
    page.wait_for_function("() => scrollY > 0")
