"""What a student's own code may define. test_export.py runs such code in a browser."""

import json

import pytest
from playwright.sync_api import expect

from gofai.lab.browser import respond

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


def test_the_served_lab_shows_a_links_code_and_cannot_run_it(browser, lab, ask):
    page = browser.new_page()
    page.goto(f"{lab}search/#kind=own&code=problem%3D1")
    expect(page.get_by_role("main")).to_contain_text("only a published lab can run")
    expect(page.get_by_role("main")).to_contain_text("has no problem of yours")
    page.close()
    assert ask("search/world", code="problem = 1")["error"]["cause"].startswith("code")
