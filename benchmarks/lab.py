"""How smoothly the Search page scrubs through a tree of 20,000 nodes."""

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import Table
from gofai.lab.server import create_app
from gofai.lab.work import Options
from tests.lab.serving import launch_chromium, serving

FRAMES = 90
RUNS = {
    "iterative deepening, 4x4 cave": "algorithm=ids",
    "depth-first, 4x4 cave": "algorithm=dfs&size=4&seed=19",
    "breadth-first, 30x30 cave": "algorithm=bfs&size=30&seed=3",
}
SCRUB = """async (frames) => {
    const slider = document.querySelector("input[type=range]");
    const began = performance.now();
    for (let frame = 1; frame <= frames; frame++) {
        slider.value = slider.max * (0.5 + frame / frames / 2);
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - began) / 1000;
}"""


def scrub(page: Page) -> tuple[str, str]:
    """Measure the page's processor time for a frame, in milliseconds, and its frames a second."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before, seconds = busy(), page.evaluate(SCRUB, FRAMES)
    return f"{1000 * (busy() - before) / FRAMES:.1f}", f"{FRAMES / seconds:.0f}"


def run() -> list[Table]:
    rows = []
    with serving(create_app(Options())) as lab, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, setup in RUNS.items():
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{lab}search/#{setup}")
            page.get_by_text("cut at 20,000 nodes").wait_for()
            rows.append((name, *scrub(page)))
            page.close()
    method = (
        "The slider is dragged through the second half of a run of 20,000 nodes, with every panel "
        "following. Headless Chromium at 1280x720 with no graphics card; it draws at most 60 "
        "frames a second."
    )
    header = ("Run", "Main thread, ms a frame", "Frames a second")
    return [Table("Scrubbing a search tree", method, header, rows)]
