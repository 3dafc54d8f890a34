"""Retake the manual's screenshots of the lab: .venv/bin/python -m scripts.screenshots"""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from gofai.lab.server import create_app
from gofai.lab.work import Options
from tests.lab.serving import launch_chromium, serving
from tests.lab.views import PATIENCE, PROJECTOR

IMAGES = Path(__file__).parent.parent / "docs" / "images"
# A link, the things to click, and words that show when the page is ready.
SHOTS = {
    "search": ("search/#step=70", [], "joins the frontier"),
    "heuristic": ("search/#view=audit&heuristic=triple", [], "An overestimate"),
    "wumpus": ("wumpus/#v=2&step=6", [], "Cell 22 is the nearest"),
    "games": ("games/", [], "(line x)"),
    "maze": ("maze/#view=analyse&solution=true", ['[data-cell="3,5"]'], "was 10"),
    "blocks": ("blocks/", [], "proven shortest"),
    "practice": (
        "search/#view=practice&topic=astar",
        ['.drawing [data-id="S"]', '.drawing [data-id="G"]'],
        "not on the frontier",
    ),
}

with serving(create_app(Options())) as lab, sync_playwright() as playwright:
    page = launch_chromium(playwright).new_page(viewport=PROJECTOR)
    page.set_default_timeout(PATIENCE)
    for name, (link, clicks, words) in SHOTS.items():
        page.goto("about:blank")
        page.goto(lab + link)
        for selector in clicks:
            page.locator(selector).first.click()
        expect(page.get_by_role("main")).to_contain_text(words, timeout=PATIENCE)
        expect(page.locator(".task[aria-busy=true]")).to_have_count(0, timeout=PATIENCE)
        page.mouse.move(0, 0)
        page.screenshot(path=IMAGES / f"lab-{name}.png", animations="disabled")
