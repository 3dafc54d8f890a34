"""A page shows every warning that the library gives, and claims no more than is true."""

import re
from dataclasses import replace
from functools import wraps

import pytest
from playwright.sync_api import expect

from gofai.errors import warn
from gofai.games import Game, Interpreter
from gofai.games.library import source
from gofai.lab.api import PAGES, answer, operation_named
from gofai.lab.work import OPERATIONS, Job
from gofai.wumpus.agent import default_knowledge
from tests.lab.views import VIEWS, button, field, link, region, settled, tab


@pytest.fixture
def warned(monkeypatch):
    """Make every operation give a warning. The list has those that have been given."""
    given = []

    def warning(name, work):
        @wraps(work)
        def doubting(query, job):
            given.append(f"Doubt about {name}")
            warn(given[-1])
            return work(query, job)

        return doubting

    for name in "search/run", "wumpus/play", "games/rules", "maze/open", "blocks/plan":
        operation_named(name)
    for name, operation in OPERATIONS.items():
        if not name.endswith("/menu"):
            monkeypatch.setitem(
                OPERATIONS, name, replace(operation, work=warning(name, operation.work))
            )
    return given


@pytest.mark.parametrize("name", PAGES)
def test_every_view_shows_the_warnings_of_all_that_it_asks(page, warned, name):
    address, tabs = VIEWS[name]
    page.goto(address)
    seen = set()
    for title in tabs:
        tab(page, title).click()
        settled(page)
        for warning in set(warned) - seen:
            expect(region(page, "Warnings")).to_contain_text(warning)
            seen.add(warning)
    assert len(seen) >= 2


@pytest.mark.parametrize(
    ("name", "label", "sound", "right", "wrong"),
    [
        ("wumpus", "The agent's rules", default_knowledge(), "\nCalm(?x) &", "\nClam(?x) &"),
        ("games", "Rules in KIF", source("tictactoe"), "(<= open (true", "(<= open (ture"),
    ],
    ids=["wumpus", "games"],
)
def test_a_slip_is_shown_with_its_line_until_it_is_mended(page, name, label, sound, right, wrong):
    text, word = sound.replace(right, wrong), wrong.strip("\n (?x)&")[-4:]
    page.goto(link(name, knowledge=text, game="own", text=text if name == "games" else ""))
    warning = region(page, "Warnings").get_by_role("paragraph").filter(has_text=word).first
    warning.get_by_role("button", name="Show").click()
    editor = page.get_by_label(label)
    assert word in editor.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    editor.fill(sound)
    expect(region(page, "Warnings")).to_be_hidden()


def test_edited_rules_are_marked_and_an_emptied_box_is_no_rules(page):
    page.goto("/wumpus/")
    expect(region(page, "Goal")).to_contain_text("Cell 12 is the nearest safe square")
    expect(button(page, "Edited rules")).to_be_hidden()
    tab(page, "Rules").click()
    field(page, "The agent's rules").fill("")
    expect(button(page, "Edited rules")).to_be_visible()
    page.reload()
    button(page, "Edited rules").click()
    settled(page)
    expect(field(page, "The agent's rules")).to_have_value("")
    expect(region(page, "Goal")).not_to_contain_text("nearest safe square")


def test_no_message_speaks_of_a_command_line(page):
    for address, said in [
        (link("search", kind="graph", graph="S A 1\nA G 2"), "the start"),
        (link("wumpus", knowledge="Safe(?x) <=> Visited(?x)"), "Line 1"),
    ]:
        page.goto(address)
        message = page.locator(".warnings, .error").filter(has_text=said).first
        expect(message).to_be_visible()
        assert not re.search("--[a-z]|gofai ", message.inner_text())


def test_a_figure_that_a_limit_cut_short_says_so(page, monkeypatch):
    monkeypatch.setattr(Game, "of", Interpreter)  # It has no kernels to compile.
    page.goto(link("games", view="play", against="minimax", prune="false", seconds=2, role="black"))
    expect(region(page, "Move values")).to_contain_text("Its time ran out")
    monkeypatch.setattr("gofai.lab.api.games.operations.MAX_AHEAD", 3)
    page.goto(link("games", view="replay"))
    expect(region(page, "Warnings")).to_contain_text("cut at the limit of 3 steps")
    monkeypatch.setattr("gofai.lab.api.search.operations.SECONDS_EACH", 0)
    page.goto(link("search", view="compare"))
    expect(page.get_by_role("row", name="Breadth-first")).to_contain_text("time limit reached")


def test_a_missing_heuristic_of_ones_own_is_not_replaced():
    lines = []
    answer("search/audit", '{"heuristic": "own"}', Job(lines.append))
    assert "gofai lab --heuristic" in lines[-1]


def test_the_search_page_promises_no_more_than_it_has_found(page, monkeypatch):
    monkeypatch.setattr("gofai.lab.api.search.queries.heuristic_for", lambda *_: lambda _: -1)
    page.goto("/search/#kind=graph&view=audit")
    expect(region(page, "Warnings")).to_contain_text("negative at a goal")
    expect(region(page, "Admissible?")).to_contain_text("may still miss the cheapest plan")

    monkeypatch.undo()
    monkeypatch.setattr("gofai.lab.api.search.recording.MAX_NODES", 5)
    # Watch now cuts this run. Compare does not, and the path that it draws is a whole plan.
    page.goto("/search/#kind=route&view=compare&algorithm=ids")
    expect(region(page, "Details")).to_contain_text("Iterative deepening: 3 actions")
    page.goto("/search/#kind=route&view=compare&algorithm=dls&depth=2")
    expect(region(page, "Details")).to_contain_text("Depth-limited: cut off")
    expect(region(page, "World").locator(".trail")).to_have_attribute("points", "")


def test_a_secret_stays_out_of_the_address_and_of_the_other_views(page):
    page.goto("/games/#game=montyhall&view=play&against=random")
    page.get_by_role("group", name="Your moves").get_by_role("button").first.click()
    expect(region(page, "Match").get_by_role("listitem")).to_have_count(2)
    assert "moves=" in page.url and "hide" not in page.url
    region(page, "Match").get_by_role("button", name="pick").click()
    expect(region(page, "Board")).to_contain_text("hidden from you until the game ends")
    assert "car" not in page.locator(".replaying").inner_text()
    tab(page, "Walk the rules").click()
    expect(page.get_by_text("This is another")).to_be_visible()

    tab(page, "Play").click()
    expect(region(page, "Board")).to_contain_text("Your move")
    with page.expect_download() as saved:
        button(page, "Save").click()
    page.goto("/games/#view=replay&against=random")
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(region(page, "Board")).to_contain_text("hidden from you until the game ends")
    assert "car" not in page.locator(".replaying").inner_text()
    tab(page, "Play").click()
    page.reload()
    page.get_by_role("group", name="Your moves").get_by_role("button").first.click()
    expect(region(page, "Board")).to_contain_text("The game is over")
    assert "hide" in page.url


def test_an_answer_says_what_it_rests_on(page):
    base = region(page, "Knowledge base")
    for step, question, said in [
        (1, "~Pit(Cell 31)", "Step 1: Unknown"),
        (6, "Pit(Cell 22)", "Step 6: False"),
        (6, "Safe(Cell 13)", "Step 6: False"),
        (1, "Pit(Cell 31) | Pit(Cell 22)", "Step 1: Entailed"),
        (6, "~Pit(Cell 31)", "Step 6: False"),
        (1, "~Visited(Cell 31)", "Assumedby negation as failure"),
        (1, "Safe(2,2)", "write Safe(Cell 22)"),
    ]:
        page.goto(link("wumpus", step=step, question=question))
        expect(base).to_contain_text(said)
    page.goto(link("wumpus", step=1, question="Pit(Cell 22) & ~Pit(Cell 31)"))
    caves = base.get_by_role("img")
    expect(caves.first).to_have_accessible_name(re.compile(r"True here. Pits: (?!.*31).*Cell 22"))
    expect(caves.last).to_have_accessible_name(re.compile(r"False here. Pits: .*Cell 31"))
    page.goto(link("wumpus", moves="Forward.Climb", step=2))
    expect(region(page, "Play")).to_contain_text("The exit is in Cell 11")
    page.goto(link("wumpus", question="Stench(?x)"))
    expect(region(page, "Warnings")).to_contain_text("Nasty")
