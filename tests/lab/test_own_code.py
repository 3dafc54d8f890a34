"""A student's own code on the exported site: what it may define, its links, and its drafts."""

import json
import re
from itertools import combinations
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from gofai.lab.browser import respond
from tests.lab.views import button, field, region, settled, tab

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
LINE = """class State:
    def __init__(self, n): self.n = n
    def __eq__(self, other): return self.n == other.n
    def __hash__(self): return hash(self.n)
class Mute(State):
    def __repr__(self): return "state"
class Line:
    def __init__(self, up, down): self.up, self.down, self.initial = up, down, down(0)
    def is_goal(self, state): return state == self.up(3)
    def successors(self, state):
        n = next(n for n in range(4) if self.up(n) == state)
        return [(object(), self.up(min(n + 1, 3)), 1), ("down", self.down(max(n - 1, 0)), 1)]
"""


def answer(name, code, **query):
    """Run an operation as a worker does, and give all its messages by their kind."""
    lines = []
    respond(name, json.dumps(query), code, lines.append)
    return {kind: value for line in lines for kind, value in json.loads(line).items()}


def code_box(page):
    return page.get_by_role("textbox", name="Your code")


def run(page, code):
    code_box(page).fill(code)
    button(page, "Run").click()


@pytest.mark.parametrize(
    "makers",
    [
        "int, float",
        "State, State",
        "Mute, Mute",
        "lambda n: frozenset([n, 8]), lambda n: frozenset([8, n])",
    ],
)
def test_states_are_told_apart_by_equality(makers):
    code = f"{LINE}problem = Line({makers})"
    graph = answer("search/world", code, kind="own")["result"]["drawing"]
    run = answer("search/run", code, kind="own")["result"]
    assert len(set(graph["nodes"])) == 4
    assert {end for edge in graph["edges"] for end in edge[:2]} == set(graph["nodes"])
    assert [state["place"] for state in run["states"]] == graph["nodes"]
    assert " at 0x" not in json.dumps([graph, run["states"], run["nodes"]])


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1", "no `def h(state)` or `problem = ...`"),
        (LINE, "add the line `problem = Line(...)`"),
        (LINE + "h = lambda state: 0", "h is tried on the page's problem"),
        ("def h(state):\n    return int(input())", "no keyboard for input()"),
        ("import sys\nh = sys.stdin.read()", "no keyboard for input()"),
    ],
)
def test_code_that_the_page_cannot_use_is_told_what_to_write(code, said):
    messages = answer("search/run", code, heuristic="own")
    assert said in messages.get("error", messages.get("warning"))["cause"]


def test_a_main_block_that_defines_nothing_of_use_does_not_run():
    code = "h = lambda state: 0\nif __name__ == '__main__':\n    open('data.txt')"
    assert "result" in answer("search/run", code, heuristic="own")


def test_random_code_gives_every_reader_the_same_result():
    code = "from random import random\nscale = random()\nh = lambda state: scale * random()"
    runs = [answer("search/run", text, heuristic="own") for text in (code, code, code + "\n")]
    assert runs[0]["result"]["nodes"] == runs[1]["result"]["nodes"] == runs[2]["result"]["nodes"]


def test_a_problem_whose_numbers_outgrow_their_text_is_still_compared():
    code = """class problem:
    initial = 10**4299
    def is_goal(self, n): return n > 10**4301
    def successors(self, n): return [("grow", 10 * n, 1)]"""
    assert "result" in answer("search/compare", code, kind="own")


def test_errors_output_and_cancel_are_in_view_beside_the_editor(visit):
    page = visit("search/")
    main, editor = page.get_by_role("main"), region(page, "Your code")
    button(page, "Your code").click()
    run(page, "def h(state):\n    print('hello')\n    return 1 / 0")
    expect(editor).to_contain_text("Line 3: ZeroDivisionError")
    expect(editor).to_contain_text("hello")
    expect(editor.locator(".line-numbers")).to_have_attribute("data-numbers", "1\n2\n3")

    for code in "print('a', end='!')", "print('b')", "print('a', end='!')":
        run(page, f"{code}\nh = lambda state: 0")
        expect(field(page, "Printed")).to_have_text(code[7] + "!" * ("end" in code))
    tab(page, "Heuristic lab").click()
    expect(main).to_contain_text("It never overestimates")
    expect(field(page, "Printed")).to_have_text("a!")
    tab(page, "Watch").click()
    expect(page.get_by_role("group", name="Playback")).to_be_in_viewport(ratio=1)

    run(page, "def h(state):\n    while True: print(1)")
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
    run(sender, MISSIONARIES + "print('it ' + 'ran')")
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
        button(page, "Download").click()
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


def test_the_served_lab_shows_a_links_code_and_cannot_run_it(browser, lab, ask):
    page = browser.new_page()
    page.goto(f"{lab}search/#kind=own&code=problem%3D1")
    expect(page.get_by_role("main")).to_contain_text("only a published lab can run")
    expect(page.get_by_role("main")).to_contain_text("has no problem of yours")
    page.close()
    assert ask("search/world", code="problem = 1")["error"]["cause"].startswith("code")
