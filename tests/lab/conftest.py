"""One server and one browser for all the lab's tests. An error on the console fails the test."""

import json
import os
import shutil
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from gofai.lab.server import create_app
from gofai.lab.work import Options
from tests.lab.serving import serving

OWN_HEURISTIC = f"{Path(__file__).with_name('student.py')}:both_legs_from_here"
PATIENCE = 180_000  # Milliseconds. It must cover compiling the kernels on a slow, busy machine.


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
def browser():
    """The Chromium that GOFAI_CHROMIUM names, or the one on PATH, or else Playwright's own."""
    found = os.getenv("GOFAI_CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def window_options():
    return {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture
def page(browser, lab, window_options):
    """A window of a projector's size, in which `page.goto("/search/")` opens a page."""
    errors = []
    context = browser.new_context(base_url=lab, **window_options)
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    yield page
    context.close()
    assert errors == []
