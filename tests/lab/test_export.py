"""The exported site: its files, and its pages in Chromium, from a plain file server.

Every test that needs an export is in this file, so that only one test worker makes one.
"""

import gzip
import json
import re
import shutil
from itertools import combinations
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from gofai import InputError
from gofai.lab.api.practice.pictures import PICTURES
from gofai.lab.browser import respond
from gofai.lab.export import export, fetching
from gofai.lab.server import STATIC
from tests.lab import views
from tests.lab.practising import right_picks, run
from tests.lab.serving import serving_files
from tests.lab.views import button, field, link, region, saved, settled, tab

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
ASK = """async ([name, query]) => {
    const { call } = await import(new URL("../shared/api.js", document.scripts[1].src));
    const pieces = [];
    const result = call(name, query, { onPartial: (piece) => pieces.push(piece) });
    return result.then((result) => ({ result, pieces }), (error) => error.message);
}"""
GRID = "1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 G"
IPAD = "Mozilla/5.0 (iPad; CPU OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 3546144\n"
EPILOG = """role(r) init(control(r)) init(at(1)) base(at(N)) :- n(N) action(go(N)) :- n(N)
n(1) n(2) n(3) legal(go(N)) :- n(N) go(N) :: at(N) goal(r,100) terminal :- at(2)"""
# The boat is a number at first, and then a truth value. A set orders the crossings.
MISSIONARIES = """from typing import NamedTuple
class Bank(NamedTuple):
    missionaries: int
    cannibals: int
    boat: bool
class Crossing:
    initial = Bank(3, 3, 1)
    def is_goal(self, state): return state == (0, 0, 0)
    def successors(self, state):
        m, c, b = state
        for load in {"M", "C", "MM", "CC", "MC"}:
            m2, c2 = (n - load.count(x) * (1 if b else -1) for n, x in [(m, "M"), (c, "C")])
            if 0 <= m2 <= 3 and 0 <= c2 <= 3 and m2 in (0, 3, c2):
                yield load, Bank(m2, c2, not b), 1
    def h1(self, state): return 0
def h(state): return state[0] // 2
if __name__ == "__main__":
    problem = Crossing()
"""


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    """An export, in a folder that held one of version 1 and a file of the instructor's."""
    (folder := tmp_path_factory.mktemp("web") / "a course").mkdir()
    for name in "CNAME", "home.js", "index.html":
        (folder / name).write_text("old")
    (folder / "gofai-site.json").write_text('{"format": "gofai-site", "version": 1}')
    export(folder)
    return folder


@pytest.fixture(scope="module")
def site(site_folder):
    """The address of the exported site, on a plain file server and under a path of its own."""
    with serving_files(site_folder.parent) as address:
        yield f"{address}a%20course/"


@pytest.fixture
def visit(browser, site):
    """Open the exported site in a fresh browser, which may ask for nothing outside of it."""
    faults, contexts = [], []

    def visit(address, *, python=True, **options):
        context = browser.new_context(base_url=site, viewport=views.PROJECTOR, **options)
        contexts.append(context)
        context.set_default_timeout(views.PATIENCE)
        context.on("request", lambda r: r.url.startswith((site, "blob:")) or faults.append(r.url))
        context.on("weberror", lambda fault: faults.append(fault.error.message))
        context.add_init_script(ONE_WORKER if python else NO_WORKER)
        context.add_init_script(views.STILL_PROGRESS)
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.mark.timeout(600)  # It exports twice, which takes minutes on a busy machine.
def test_an_export_replaces_only_its_own_files_and_repeats_byte_for_byte(site_folder, tmp_path):
    first = contents(site_folder)
    [versioned] = [entry.name for entry in site_folder.glob("gofai-*/")]
    assert sum(map(len, first.values())) < 15e6
    pages = {f"{page}/index.html" for page in ["search", "wumpus", "games", "maze", "blocks"]}
    fixed = {name for name in first if not name.startswith(versioned)}
    assert fixed == {"CNAME", "gofai-site.json", "index.html", "start.js", *pages}
    assert first["CNAME"] == b"old"

    again = shutil.copytree(site_folder, tmp_path / "again")  # As if from another version.
    (again / versioned).rename(again / "gofai-0")
    stamp = first["gofai-site.json"].decode().replace(versioned, "gofai-0")
    (again / "gofai-site.json").write_text(stamp)
    export(again)
    second = contents(again)
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_all_that_the_site_republishes_has_its_notice(site_folder):
    [files] = site_folder.glob("gofai-*/")
    notices = (files / "licences.txt").read_text("utf-8")
    for wheel in fetching.WHEELS.split():
        assert wheel.replace("==", " ").replace("_", "-") in notices.replace("_", "-")
    for words in "The gofai authors", "Mozilla Public License Version 2.0", "PSF LICENSE", "pyo3":
        assert words in notices
    with ZipFile(files / "runtime/packages.zip") as packages:
        binaries = [name.split("/")[0] for name in packages.namelist() if name.endswith(".so")]
    assert binaries == ["pydantic_core"]  # Another binary may hold code under other licences.


def test_the_pages_use_nothing_newer_than_the_oldest_browsers():
    """tsc holds the scripts to ES2023. This covers the styles."""
    newer = r"light-dark\(|&|@scope|@starting-style|anchor-name|field-sizing|\(from |text-wrap"
    assert [f.name for f in STATIC.rglob("*.css") if re.search(newer, f.read_text("utf-8"))] == []


def test_each_page_shows_its_example_without_python(visit):
    page = visit("", python=False)
    licences = page.get_by_role("link", name="licences").get_attribute("href")
    assert "Licences of this site" in page.request.get(licences).text()
    for name in "Search", "Wumpus", "Games", "Mazes", "BlockWorld":
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.get_by_role("link", name=name)).to_have_attribute("aria-current", "page")
        settled(page)
        expect(page.locator("[data-stale]")).to_have_count(0)
        expect(page.locator("main .figure svg").first).to_be_attached()


def test_a_runtime_or_a_page_that_cannot_start_says_why(visit):
    page = visit("search/", python=False)
    page.context.route("**/*.wasm.bin", lambda route: route.fulfill(body=bodies[0]))
    page.context.add_init_script("Worker = RealWorker")
    bodies = [LFS_POINTER]
    page.goto("about:blank")
    page.goto("search/#seed=3")
    expect(page.get_by_role("alert")).to_contain_text("Git LFS")
    bodies[0] = gzip.compress(b"This is no WebAssembly.")
    button(page, "Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("Python did not start: WebAssembly")

    page.context.route("**/gofai-*/**", lambda route: route.fulfill(status=404))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("may have been updated")
    page.context.add_init_script("delete window.DecompressionStream")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Safari 16.4")


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(part) for key, part in value.items() if key != "seconds"}
    return list(map(timeless, value)) if isinstance(value, list) else value


def test_every_page_answers_on_an_ipad_as_the_served_lab_does(visit, site_folder, client, ask):
    """Pyodide takes other paths on an iPad, which need more of the stack."""
    for script in site_folder.glob("gofai-*/runtime/pyodide*.js"):
        assert "navigator.maxTouchPoints" in script.read_text("utf-8")
    game = next(game["text"] for game in ask("games/menu") if game["name"] == "tictactoe")
    page = visit(
        link("games", game="own", text=EPILOG, stage=1)[1:], user_agent=IPAD, has_touch=True
    )
    for name, query in [
        ("search/run", {"kind": "route", "size": 6, "seed": 3}),
        ("search/run", {"kind": "graph", "text": "graph { S -- G [label=2] }"}),
        ("wumpus/play", {"cave": "random", "seed": 2, "policy": "bold"}),
        ("wumpus/ask", {"question": "Pit(Cell 21)"}),
        ("blocks/plan", {"task": "random", "size": 40, "seed": 2}),
        ("maze/search", {"text": GRID, "iterations": 300}),
        ("maze/bandit", {"pulls": 8}),
        ("games/follow", {"text": game, "onward": "random", "seed": 4}),
    ]:
        lines = client.post(f"api/{name}", json=query).content.splitlines()
        here, there = list(map(json.loads, lines)), page.evaluate(ASK, [name, query])
        assert not isinstance(there, str), there
        assert timeless(here[-1]["result"]) == timeless(there["result"]), name
        frames = [frame for message in here for frame in message.get("partial", [])]
        assert frames == [frame for piece in there["pieces"] for frame in piece], name
    for game in ask("games/menu"):  # Reversi's rules recurse deeper than a worker's stack.
        there = page.evaluate(ASK, ["games/rules", {"text": game["text"]}])
        assert not isinstance(there, str), (game["name"], there)
    picture = page.evaluate(ASK, ["maze/picture", {"text": GRID, "format": "pdf"}])
    assert "use the installed lab" in picture
    assert page.workers[0].evaluate("navigator.maxTouchPoints") > 0
    for question, verdict in ("~Pit(Cell 31)", "unknown"), ("Pit(Cell 31) | Pit(Cell 22)", "yes"):
        query = {"cave": "textbook", "moves": ["Forward"], "question": question}
        assert page.evaluate(ASK, ["wumpus/ask", query])["result"]["verdict"] == verdict

    # A game that the site cannot ground lists what it declares, or gives the true reason.
    expect(region(page, "Now")).to_contain_text("3 propositions, as the rules for base list them")
    page.keyboard.press("ArrowRight")
    expect(region(page, "Facts")).to_contain_text("go(3)")
    page.goto(link("games", game="own", text=EPILOG.replace("base", "place"), stage=1)[1:])
    expect(region(page, "Now")).to_contain_text("a browser cannot compile")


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


def test_a_long_film_is_cut_in_a_browser_and_says_so(monkeypatch):
    monkeypatch.setattr("gofai.lab.api.maze.searches.BROWSER_SECONDS", 0)
    lines = []
    respond("maze/search", json.dumps({"text": GRID}), "", lines.append)
    assert "the installed lab goes on" in "".join(lines) and json.loads(lines[-1]) == {"result": 1}


def code_box(page):
    return page.get_by_role("textbox", name="Your code")


def run_code(page, code):
    code_box(page).fill(code)
    button(page, "Run").click()


def test_errors_output_and_cancel_are_in_view_beside_the_editor(visit):
    page = visit("search/")
    main, editor = page.get_by_role("main"), region(page, "Your code")
    button(page, "Your code").click()
    run_code(page, "def h(state):\n    print('hello')\n    return 1 / 0")
    expect(editor).to_contain_text("Line 3: ZeroDivisionError")
    expect(editor).to_contain_text("hello")
    expect(editor.locator(".line-numbers")).to_have_attribute("data-numbers", "1\n2\n3")

    for code in "print('a', end='!')", "print('b')", "print('a', end='!')":
        run_code(page, f"{code}\nh = lambda state: 0")
        expect(field(page, "Printed")).to_have_text(code[7] + "!" * ("end" in code))
    tab(page, "Heuristic lab").click()
    expect(main).to_contain_text("It never overestimates")
    expect(field(page, "Printed")).to_have_text("a!")
    tab(page, "Watch").click()
    expect(page.get_by_role("group", name="Playback")).to_be_in_viewport(ratio=1)

    run_code(page, "def h(state):\n    while True: print(1)")
    expect(field(page, "Printed")).to_contain_text("Cut after 200 lines")
    expect(button(page, "Cancel")).to_be_in_viewport(ratio=1)
    button(page, "Cancel").click()
    expect(main).to_contain_text("Cancelled")

    field(page, "Open").select_option(label="A search problem")
    button(page, "Run").click()
    expect(main).to_contain_text("cost of 6")


def test_a_link_gives_a_fresh_browser_the_same_result_once_its_reader_presses_run(visit):
    def shown(page):
        expect(region(page, "Now")).to_contain_text("25 / ")
        return [region(page, name).inner_text() for name in ("Now", "Counters", "Frontier")]

    sender = visit("search/")
    button(sender, "Your code").click()
    run_code(sender, MISSIONARIES + "print('it ' + 'ran')")
    expect(region(sender, "Now")).to_contain_text(re.compile("Bank.*Solved in 11 actions"))
    names = sender.locator(".graph text.name:not(.cost)")
    boxes = names.evaluate_all("all => all.map(one => one.getBBox()).map(b => [b.x, b.y, b.width])")
    assert len(boxes) == 16
    for (x, y, width), (x2, y2, width2) in combinations(boxes, 2):
        assert abs(y - y2) > 10 or x + width <= x2 or x2 + width2 <= x
    field(sender, "Heuristic").select_option("zero")
    settled(sender)
    expect(sender.locator("[data-stale]")).to_have_count(0)
    sender.get_by_role("slider").fill("25")

    reader = visit(sender.url)
    expect(reader.get_by_role("main")).to_contain_text("There is no problem of yours yet")
    expect(field(reader, "Printed")).to_be_empty()
    button(reader, "Run").click()
    expect(field(reader, "Printed")).to_have_text("it ran")
    assert (shown(reader), reader.url) == (shown(sender), sender.url)


def test_an_objective_is_plotted_on_its_own_scale(visit):
    code = "def objective(maze):\n    return 5000 + sum(map(sum, maze.grid))"
    page = visit(f"maze/#view=search&objective=own&iterations=50&frame=99&code={quote(code)}")
    button(page, "Run").click()
    expect(page.locator("[data-stat=Iteration] dd")).to_have_text("50")
    line = region(page, "Energy").locator("polyline").first
    assert line.evaluate("line => line.getBBox().height") > 30
    with page.expect_download() as saved:  # In the one format that needs no installed lab.
        button(page, "Download the maze").click()
    assert "<svg" in saved.value.path().read_text("utf-8")


def drafts(page):
    return field(page, "Open").locator("option").evaluate_all("all => all.map(one => one.value)")


def test_no_draft_is_lost_to_a_link_or_to_another_tab(visit):
    """A tab may see storage as it was before the other's write. Here it always does."""
    page = visit(f"search/#code={quote('# set')}", python=False)
    other = page.context.new_page()
    other.add_init_script("""{
        const stale = { ...localStorage };
        Storage.prototype.getItem = (key) => stale[key] ?? null;
    }""")
    other.goto(page.url)
    expect(code_box(other)).to_have_value("# set")
    code_box(page).fill("# here")
    code_box(other).fill("# there")
    page.reload()
    expect(code_box(page)).to_have_value("# here")
    expect(page.get_by_role("main")).to_contain_text("This is your draft")
    page.goto(f"search/#code={quote('# another')}")
    expect(code_box(page)).to_have_value("# another")
    code_box(page).fill("# begun")
    expect(field(page, "Open").locator("option[value='# there']")).to_be_attached()
    field(page, "Open").select_option("# here")
    assert {"# here", "# there", "# begun", "# another"} <= set(drafts(page))


def test_drafts_and_leave_to_run_are_read_from_version_1(visit):
    kept = {"draft": "# new", "beside": "# ran", "earlier": ["# old"], "ran": ["# ran"]}
    page = visit("", python=False)
    page.evaluate("kept => localStorage.setItem('gofai code 1 search', kept)", json.dumps(kept))
    page.goto(f"search/#code={quote('# ran')}")
    expect(code_box(page)).to_have_value("# new")
    expect(page.get_by_role("main")).to_contain_text("uses the code that was last run")
    code_box(page).fill("# newer")
    page.reload()
    expect(code_box(page)).to_have_value("# newer")
    assert drafts(page)[-3:] == ["# newer", "# new", "# old"]


def test_tab_indents_the_selected_lines(visit):
    box = code_box(visit("search/#code=pass", python=False))
    box.fill("if a:\nb\n\nc")
    box.evaluate("box => box.setSelectionRange(7, 10)")
    for key, text in ("Tab", "if a:\n    b\n\n    c"), ("Shift+Tab", "if a:\nb\n\nc"):
        box.press(key)
        expect(box).to_have_value(text)


def test_the_site_judges_every_topic_and_a_pasted_search(visit):
    page = visit("search/#view=yours")
    field(page, "Open").select_option(label="A search function")
    button(page, "Run").click()
    expect(region(page, "Your search")).to_contain_text("f uses the last step's cost")
    editor = page.get_by_role("textbox", name="Your code")
    editor.fill(editor.input_value().replace("f = cost", "f = g + cost"))
    button(page, "Run").click()
    expect(region(page, "Your search")).to_contain_text("a right plan, of cost 418")
    expect(region(page, "Order of expansion")).to_contain_text("6. Bucharest")

    for topic in PICTURES:  # Any page can ask for any topic, and one Python is quicker than five.
        picks = json.dumps(list(right_picks(topic)))
        hash = link("search", v=2, view="practice", topic=topic, picks=picks, key="true")
        page.evaluate("hash => { location.hash = hash }", hash.partition("#")[2])
        expect(region(page, "Key")).to_contain_text(
            run("practice/follow", topic=topic)["parts"][0]["prompt"]
        )
        settled(page)
        expect(region(page, "Question")).to_contain_text("Solved, with no wrong step")
    figure = ElementTree.fromstring(saved(page, button(page, "Download the question").click))
    assert "goal" in list(figure.itertext())
