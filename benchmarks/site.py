"""What the exported lab costs a reader: bytes to download, and seconds until a page answers."""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.measure import Table
from gofai.lab.export import export
from tests.lab.serving import CHROMIUM, serving_files

# Each link asks for something that is not among the examples, so Python must answer it.
LINKS = {
    "Search": "search/#seed=3",
    "Wumpus": "wumpus/#cave=random&seed=3",
    "Games": "games/#game=nim",
    "Mazes": "maze/#text=1+1%0A1+G",
    "BlockWorld": "blocks/#task=random&seed=3",
}
ANSWERED = """() => document.querySelector("[aria-busy=false]")
    && !document.querySelector("[aria-busy=true], [data-stale]")"""


def seconds_to_open(context, address):
    page, began = context.new_page(), time.perf_counter()
    page.goto(address)
    page.wait_for_function(ANSWERED, polling=20, timeout=120_000)
    seconds = time.perf_counter() - began
    page.close()
    return seconds


def run():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        size = export(Path(folder, "site"))
        context = playwright.chromium.launch_persistent_context(
            Path(folder, "profile"), executable_path=CHROMIUM, bypass_csp=True
        )
        with serving_files(Path(folder, "site")) as site:
            seconds_to_open(context, site + LINKS["Search"])  # This fills the browser's cache.
            rows = []
            for name, link in LINKS.items():
                both = site + link.partition("#")[0], site + link
                times = [median(seconds_to_open(context, at) for _ in range(3)) for at in both]
                rows.append((name, *(f"{seconds:.1f}" for seconds in times)))
        context.close()
    method = (
        f"The whole site is {size / 1e6:.1f} MB, with no compression by the server. Seconds from "
        "opening a new tab to its first answer, with the files in the browser's cache: the median "
        "of three, in headless Chromium."
    )
    header = "Page", "Its example", "A link that Python answers"
    return [Table("The exported lab", method, header, rows)]
