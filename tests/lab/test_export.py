"""The exported site, in Chromium, from a plain file server and under a path of its own."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from gofai import InputError
from gofai.lab.browser import respond
from gofai.lab.export import export, fetching
from tests.lab.conftest import PATIENCE
from tests.lab.serving import serving_files

ASK = """async ([root, name, query]) => {
    const { call } = await import(`${root}shared/api.js`);
    const pieces = [];
    const result = call(name, query, { onPartial: (piece) => pieces.push(piece) });
    return result.then((result) => ({ result, pieces }), (error) => error.message);
}"""
GRID = "1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 G"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("web")
    (folder := root / "a course").mkdir()
    for name in "CNAME", "gofai-site.json", "home.js":  # As after an earlier export.
        (folder / name).write_text("old")
    export(folder)
    assert [(folder / name).read_text() == "old" for name in ["CNAME", "home.js"]] == [True, False]
    with serving_files(root) as address:
        yield f"{address}a%20course/"


@pytest.fixture
def page(browser, site):
    """A page that may ask for nothing outside the site, and may throw nothing."""
    faults = []
    context = browser.new_context(base_url=site, viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda r: r.url.startswith((site, "blob:")) or faults.append(r.url))
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    context.close()
    assert faults == []


def run(page, code):
    page.get_by_role("textbox", name="Your code").fill(code)
    page.get_by_role("button", name="Run", exact=True).click()


def test_each_page_shows_its_example_without_python(page):
    page.add_init_script("Worker = class { postMessage() {} }")
    page.goto("")
    for name in "Search", "Wumpus", "Games", "Mazes", "BlockWorld":
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.get_by_role("link", name=name)).to_have_attribute("aria-current", "page")
        page.wait_for_load_state("networkidle")
        expect(page.locator("[aria-busy=true], [data-stale]")).to_have_count(0, timeout=20_000)
        expect(page.locator("main svg, main .board").first).to_be_attached()


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(part) for key, part in value.items() if key != "seconds"}
    return list(map(timeless, value)) if isinstance(value, list) else value


def test_every_page_answers_as_the_served_lab_does(page, site, client, ask):
    game = next(game["text"] for game in ask("games/menu") if game["name"] == "tictactoe")
    page.goto("")
    for name, query in [
        ("search/run", {"kind": "route", "size": 6, "seed": 3}),
        ("search/run", {"kind": "graph", "text": "graph { S -- G [label=2] }"}),
        ("wumpus/play", {"cave": "random", "seed": 2, "policy": "bold"}),
        ("wumpus/ask", {"question": "~Pit(Cell 31)"}),
        ("blocks/plan", {"task": "random", "size": 40, "seed": 2}),
        ("maze/search", {"text": GRID, "iterations": 300}),
        ("maze/bandit", {"pulls": 8}),
        ("games/follow", {"text": game, "onward": "random", "seed": 4}),
    ]:
        lines = client.post(f"api/{name}", json=query).content.splitlines()
        here, there = list(map(json.loads, lines)), page.evaluate(ASK, [site, name, query])
        assert not isinstance(there, str), there
        assert timeless(here[-1]["result"]) == timeless(there["result"]), name
        frames = [frame for message in here for frame in message.get("partial", [])]
        assert frames == [frame for piece in there["pieces"] for frame in piece], name
    for game in ask("games/menu"):  # Reversi's rules recurse deeper than a worker's stack.
        there = page.evaluate(ASK, [site, "games/rules", {"text": game["text"]}])
        assert not isinstance(there, str), (game["name"], there)
    picture = page.evaluate(ASK, [site, "maze/picture", {"text": GRID, "format": "pdf"}])
    assert "use the installed lab" in picture


def test_a_students_heuristic_and_problem(page):
    main = page.get_by_role("main")
    page.goto("search/")
    page.get_by_role("button", name="Your code").click()
    run(page, "def h(state):\n    print('hello')\n    return 1 / 0")
    editor = page.get_by_role("region", name="Your code")
    expect(editor).to_contain_text("Line 3: ZeroDivisionError")
    expect(editor).to_contain_text("hello")

    for _ in range(2):  # A line that does not end is shown too, and again for the same code.
        run(page, "print('loaded', end='!')\nh = lambda state: 0")
        expect(page.get_by_label("Printed")).to_have_text("loaded!")

    run(page, "def h(state):\n    while True: pass")
    page.get_by_role("button", name="Cancel").click()
    expect(main).to_contain_text("Cancelled")

    page.get_by_label("Open").select_option(label="A search problem")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(main).to_contain_text("cost of 6")
    page.get_by_role("button", name="Heuristic lab").click()
    expect(page.locator("[data-stat=States] dd")).to_have_text("14")
    expect(main).to_contain_text("It never overestimates")

    page.get_by_role("textbox", name="Your code").fill("# not yet run")
    page.reload()
    expect(page.get_by_role("textbox", name="Your code")).to_have_value("# not yet run")


def test_code_in_a_link_runs_only_when_the_reader_says_so(page):
    code = "print('it ' + 'ran')\ndef objective(maze):\n    return -777"
    link = f"maze/#view=search&objective=own&iterations=50&code={quote(code)}"
    main = page.get_by_role("main")
    page.goto(link)
    expect(page.get_by_role("textbox", name="Your code")).to_have_value(code)
    expect(main).to_contain_text("There is no objective of yours yet")
    expect(main).not_to_contain_text("it ran")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(main).to_contain_text("it ran")
    expect(page.locator("[data-stat=Best]").first).to_contain_text("777")
    with page.expect_download() as saved:  # In the one format that needs no installed lab.
        page.get_by_role("button", name="Download").click()
    assert "<svg" in saved.value.path().read_text("utf-8")


def test_no_draft_is_lost_to_a_link_or_to_another_tab(page):
    def visit(tab, code):
        tab.goto("about:blank")
        tab.goto(f"search/#code={quote(code)}")
        return tab.get_by_role("textbox", name="Your code")

    page.context.add_init_script("Worker = class { postMessage() {} }")
    box = visit(page, "# set")
    box.fill("# set, and begun")
    page.reload()
    expect(box).to_have_value("# set, and begun")
    page.get_by_label("Open").select_option(label="The link's code")
    run(page, "# set")
    run(page, "# solved")
    expect(visit(page, "# set")).to_have_value("# set")

    other = visit(page.context.new_page(), "# set")
    box.fill("# here")
    other.fill("# there")
    page.reload()
    page.get_by_label("Open").select_option(label="Earlier draft 1")
    expect(box).to_have_value("# here")


def test_tab_indents_the_selected_lines_and_a_draft_is_not_called_the_links(page):
    page.context.add_init_script("Worker = class { postMessage() {} }")
    page.goto("search/#code=pass")
    box = page.get_by_role("textbox", name="Your code")
    box.fill("if a:\nb\n\nc")
    box.evaluate("box => box.setSelectionRange(7, 10)")
    for key, text in ("Tab", "if a:\n    b\n\n    c"), ("Shift+Tab", "if a:\nb\n\nc"):
        box.press(key)
        expect(box).to_have_value(text)
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("This is your draft")


def test_the_served_lab_shows_a_links_code_and_cannot_run_it(browser, lab, ask):
    page = browser.new_page()
    page.goto(f"{lab}search/#kind=own&code=problem%3D1")
    expect(page.get_by_role("main")).to_contain_text("only a published lab can run")
    expect(page.get_by_role("main")).to_contain_text("has no problem of yours")
    page.close()
    assert ask("search/world", code="problem = 1")["error"]["cause"].startswith("code")


def test_the_wheels_are_those_that_are_tested():
    pins = Path(__file__).parents[2].joinpath("constraints.txt").read_text().split()
    assert set(fetching.WHEELS.split()) <= set(pins)


def test_a_missing_tool_or_a_folder_in_use_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"install Node\.js"):
        export(tmp_path / "site")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match=r"index\.html of its own"):
        export(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["index.html"]


def test_a_problem_whose_numbers_outgrow_their_text_is_still_compared():
    code = """class problem:
    initial = 10**4299
    def is_goal(self, n): return n > 10**4301
    def successors(self, n): return [("grow", 10 * n, 1)]"""
    lines = []
    respond("search/compare", json.dumps({"kind": "own"}), code, lines.append)
    assert "result" in json.loads(lines[-1])


def test_a_long_film_is_cut_in_a_browser_and_says_so(monkeypatch):
    monkeypatch.setattr("gofai.lab.api.maze.searches.BROWSER_SECONDS", 0)
    lines = []
    respond("maze/search", json.dumps({"text": GRID}), "", lines.append)
    assert "the installed lab goes on" in "".join(lines) and json.loads(lines[-1]) == {"result": 1}
