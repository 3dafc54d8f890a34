"""The views of the five pages, and what the tests that cover them all share."""

from urllib.parse import urlencode

from playwright.sync_api import expect

PATIENCE = 60_000  # Milliseconds for any one wait.
PROJECTOR = {"width": 1280, "height": 720}
# With no graphics card, an animated progress bar takes the processor from the work that it shows.
STILL_PROGRESS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("progress { appearance: none }");
    document.adoptedStyleSheets = [sheet];
}"""
# For each page: a link on which all its views are quick, and the tabs of those views.
VIEWS = {
    "search": (
        "/search/#kind=graph",
        ["Watch", "Compare", "Heuristic lab", "Exercises", "Practice"],
    ),
    "wumpus": ("/wumpus/#question=Safe(Cell+12)", ["Ask", "Rules", "Practice"]),
    "games": ("/games/", ["Walk the rules", "Play", "Replay", "Game tree", "Practice"]),
    "maze": (
        "/maze/#iterations=10&pulls=8&episodes=1",
        ["Play", "Analyse", "Local search", "Bandit", "SARSA", "Practice"],
    ),
    "blocks": ("/blocks/", ["Watch the plan", "Try it by hand", "Practice"]),
}


def link(page_name, **values):
    return f"/{page_name}/#{urlencode(values)}"


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_label(name, exact=True)


def tab(page, name):
    return page.locator(".segmented").get_by_role("button", name=name, exact=True)


def enter(page, name, text):
    """Click a field, type in place of what it holds, and press Enter."""
    field(page, name).click(click_count=3)
    page.keyboard.type(text + "\n")


def settled(page):
    """Wait until the page has every answer that it has asked for."""
    expect(page.locator(".task[aria-busy=false]").first).to_be_attached()
    expect(page.locator(".task[aria-busy=true]")).to_have_count(0)


def saved(page, press):
    """Call `press`, and return the content of the file that the page then saves."""
    with page.expect_download() as download:
        press()
    return download.value.path().read_bytes()
