"""One server and one browser for all the lab's tests. An error on the console fails the test."""

import json
from functools import cache
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from gofai.lab import guard
from gofai.lab.server import create_app
from gofai.lab.work import Options
from tests.lab.serving import find_chromium, serving
from tests.lab.views import PATIENCE, PROJECTOR, STILL_PROGRESS

OWN_HEURISTIC = f"{Path(__file__).with_name('student.py')}:both_legs_from_here"
# To save processor time: no emulated graphics card, and no new process for each tab.
FLAGS = ["--disable-gpu", "--disable-software-rasterizer", "--process-per-site"]


@pytest.fixture(scope="session")
def lab():
    """The address of a running lab. Its scripts do not change, so the browser may cache them."""
    with (
        pytest.MonkeyPatch.context() as patch,
        serving(create_app(Options(OWN_HEURISTIC))) as address,
    ):
        patch.setitem(guard.HEADERS, "Cache-Control", "max-age=3600")
        yield address


@pytest.fixture(scope="session")
def client(lab):
    """A client with no time limit but the test's own, since a request may compile kernels."""
    with httpx.Client(base_url=lab, timeout=None, trust_env=False) as client:
        yield client


@pytest.fixture
def ask(client):
    """Run an operation: `ask("search/run", kind="route")` is its result, or `{"error": ...}`."""

    def ask(operation, /, **query):
        last = json.loads(client.post(f"api/{operation}", json=query).content.splitlines()[-1])
        return last.get("result", last)

    return ask


@pytest.fixture(scope="module")
def browser():
    """It ends with each file, as Playwright's event loop would disturb other tests' asyncio."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        path = find_chromium("chromium-headless-shell", "chromium")  # The first costs far less.
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="module")
def window(browser, lab):
    """Give the window with or without touch. A new tab in it costs far less than a new window."""

    @cache
    def window(has_touch):
        context = browser.new_context(base_url=lab, viewport=PROJECTOR, has_touch=has_touch)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(STILL_PROGRESS)
        context.new_page().goto("/")  # It keeps the window and its process alive.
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
