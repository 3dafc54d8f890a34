"""The exported site: its files, and its pages in Chromium, from a plain file server."""

import gzip
import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from gofai import InputError
from gofai.lab.browser import respond
from gofai.lab.export import export, fetching
from gofai.lab.server import STATIC
from tests.lab.views import button, link, region, settled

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


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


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
