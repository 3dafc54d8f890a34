"""One server and one browser for all the lab's tests. An error on the console fails the test."""

import json
from functools import cache
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from gofai.lab.export import export
from gofai.lab.server import create_app
from gofai.lab.work import Options
from tests.lab.serving import launch_chromium, serving, serving_files

OWN_HEURISTIC = f"{Path(__file__).with_name('student.py')}:both_legs_from_here"
PATIENCE = 60_000  # Milliseconds for any one wait.
PROJECTOR = {"width": 1280, "height": 720}
NO_WORKER = "RealWorker = Worker; Worker = class { postMessage() {} }"
# A spare Python would double the cost of each test. This one starts when the first has been ended.
ONE_WORKER = """{
    const [Real, waiting] = [Worker, []];
    Worker = class {
        constructor(...made) {
            this.start = () => {
                this.real = new Real(...made);
                this.real.onmessage = (event) => this.onmessage(event);
                this.real.onerror = (event) => this.onerror(event);
            };
            if (waiting.push(this) === 1) this.start();
        }
        postMessage(work) { this.real.postMessage(work); }
        terminate() {
            this.real.terminate();
            waiting.shift();
            waiting[0]?.start();
        }
    };
}"""


def pytest_collection_modifyitems(items):
    """Playwright keeps an event loop running in this thread, so its tests come after all others."""
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


@pytest.fixture(scope="session")
def lab():
    """The address of a running lab."""
    with serving(create_app(Options(OWN_HEURISTIC))) as address:
        yield address


@pytest.fixture(scope="session")
def client(lab):
    with httpx.Client(base_url=lab, timeout=PATIENCE / 1000, trust_env=False) as client:
        yield client


@pytest.fixture
def ask(client):
    """Run an operation: `ask("search/run", kind="route")` is its result, or `{"error": ...}`."""

    def ask(operation, /, **query):
        last = json.loads(client.post(f"api/{operation}", json=query).content.splitlines()[-1])
        return last.get("result", last)

    return ask


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """An export, in a folder that held one of version 1 and a file of the instructor's."""
    (folder := tmp_path_factory.mktemp("web") / "a course").mkdir()
    for name in "CNAME", "home.js", "index.html":
        (folder / name).write_text("old")
    (folder / "gofai-site.json").write_text('{"format": "gofai-site", "version": 1}')
    export(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the exported site, on a plain file server and under a path of its own."""
    with serving_files(site_folder.parent) as address:
        yield f"{address}a%20course/"


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def window(browser, lab):
    """Give the window with or without touch. A new tab in it costs far less than a new window."""

    @cache
    def window(has_touch):
        context = browser.new_context(base_url=lab, viewport=PROJECTOR, has_touch=has_touch)
        context.set_default_timeout(PATIENCE)
        context.new_page()  # It keeps the window open.
        return context

    return window


@pytest.fixture
def has_touch():
    return False


@pytest.fixture
def page(window, has_touch):
    """A tab of a projector's size, in which `page.goto("/search/")` opens a page."""
    errors, page = [], window(has_touch).new_page()
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def visit(browser, site):
    """Open the exported site in a fresh browser, which may ask for nothing outside of it."""
    faults, contexts = [], []

    def visit(address, *, python=True, **options):
        context = browser.new_context(base_url=site, viewport=PROJECTOR, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda r: r.url.startswith((site, "blob:")) or faults.append(r.url))
        context.on("weberror", lambda fault: faults.append(fault.error.message))
        context.add_init_script(ONE_WORKER if python else NO_WORKER)
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
