"""A result is shown only with the settings that made it."""

import json
import re

import pytest
from playwright.sync_api import expect

from gofai.maze import parse_maze
from tests.lab.views import button, field, link, region, settled

# A link, something of its result, a change to the link, and the operation that then fails.
CHANGES = {
    "search": [
        ("kind=graph", "Solved in 4 actions", "algorithm=bfs", "run"),
        ("kind=graph", "pop the lowest f", "algorithm=dfs", "run"),
        ("kind=graph&view=audit", "never overestimates", "heuristic=zero", "audit"),
        ("kind=graph&view=compare", "costs 32 more", "weight=3", "compare"),
        ("view=exercises", "Forward", "seed=2", "world"),
    ],
    "wumpus": [
        ("step=1", "56%", "cave=course", "play"),
        ("question=Safe(Cell+12)", "Step 1: Proven", "step=0", "ask"),
    ],
    "games": [
        ("view=walk", "white 100, black 0", "game=nim", "rules"),
        ("view=walk", "white 100, black 0", "moves=(mark+2+2)+noop", "follow"),
        ("view=play", "Your move", "moves=(mark+2+2)+noop%3Bnoop+(mark+1+1)", "follow"),
        ("view=replay", "The game is over", "seed=1", "follow"),
    ],
    "maze": [
        ("view=play", "jump 1 cell", "text=1+1%0A1+G", "open"),
        ("view=play", "jump 1 cell", "path=R", "play"),
        ("view=analyse", "A player can get stuck", "text=1+1%0A1+G", "open"),
        ("view=search&iterations=10", "A step changes", "seed=1", "search"),
        ("view=bandit&pulls=8&frame=7", "best so far", "seed=1", "bandit"),
        ("view=sarsa&episodes=1", "after 1 GO", "seed=1", "sarsa"),
    ],
    "blocks": [
        ("mode=watch", "10 moves, proven", "task=ring", "plan"),
        ("mode=hand", "Your turn", "moves=(A,0)", "try"),
    ],
}


def readable(page, text):
    """Where the page shows a text outside of any veil."""
    unveiled = page.locator("main :not([data-stale], [data-stale] *, option)")
    return page.get_by_text(text).and_(unveiled).filter(visible=True)


@pytest.mark.parametrize("name", CHANGES)
def test_an_old_result_is_veiled_until_the_new_one_comes(page, name):
    for settings, old, change, operation in CHANGES[name]:
        page.goto(f"/{name}/#{settings}")
        expect(readable(page, old).first).to_be_visible()
        settled(page)
        held = []
        page.route(f"**/api/{name}/{operation}", lambda route, _, held=held: held.append(route))
        page.goto(f"/{name}/#{settings}&{change}")
        button(page, "Cancel").wait_for()
        expect(readable(page, old)).to_have_count(0)
        button(page, "Cancel").click()
        expect(readable(page, old)).to_have_count(0)

        button(page, "Try again").click()
        button(page, "Cancel").wait_for()
        held[-1].fulfill(body=json.dumps({"error": {"cause": "the lab is out of order"}}))
        expect(page.get_by_role("alert").filter(has_text="out of order")).to_be_visible()
        expect(readable(page, old)).to_have_count(0)

        page.unroute_all()
        button(page, "Try again").click()
        expect(page.locator("[data-stale]:visible, [inert]:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "remedy", "after"),
    [
        ("/games/#view=play&moves=(mark+4+4)+noop", "Forget the moves", "Your move"),
        ("/maze/#path=U", "Forget the jumps", "jump 1 cell"),
        ("/maze/#text=1+%3F", "Edit the text", "Click a cell for its next number"),
    ],
)
def test_a_link_that_is_refused_has_a_way_out(page, address, remedy, after):
    page.goto(address)
    button(page, remedy).click()
    expect(readable(page, after)).to_be_visible()


def test_download_gives_the_maze_that_a_search_shows(page):
    page.goto("/maze/#view=search&iterations=10&frame=99")
    expect(page.locator('[data-stat="Iteration"] dd')).to_have_text("10")
    shown = page.locator(".maze .face text").all_text_contents()
    page.route("**/api/maze/picture", lambda route: None)
    button(page, "Download the maze").click()
    with page.expect_request("**/api/maze/picture") as request:
        button(page, "PDF").click()
    maze = parse_maze(request.value.post_data_json["text"])
    assert [str(jump or "G") for row in maze.grid for jump in row] == shown


def test_each_player_is_credited_with_its_own_moves(page):
    page.goto(link("games", view="play", against="legal"))
    steps = region(page, "Match").get_by_role("listitem")
    for count, player in (2, "random"), (4, "flat"):
        expect(readable(page, "Your move")).to_be_visible()
        settled(page)
        region(page, "Board").locator(f'[data-cell="2,{count // 2}"]').click()
        expect(steps).to_have_count(count)
        expect(readable(page, "Your move")).to_be_visible()
        field(page, "Against").select_option(player)
    with page.expect_download() as saved:
        button(page, "Save").click()
    players = json.loads(saved.value.path().read_text())["players"]
    assert players == ["person", "legal, then random from step 3"]


# A link, a change to it, and an operation whose answer is then one that the page cannot draw.
CRASHES = {
    "search": ("kind=graph", "seed=2", "world", "Solved in 4 actions"),
    "wumpus": ("step=1", "walls=false", "play", "nearest safe square"),
    "games": ("view=walk", "seed=1&game=nim", "rules", "The game is over"),
    "maze": ("view=play", "path=R", "play", "You stand on"),
    "blocks": ("mode=watch", "task=ring", "plan", "proven shortest"),
}


@pytest.mark.parametrize("name", CRASHES)
def test_an_exception_while_drawing_shows_over_blurred_panels(page, name):
    settings, change, operation, result = CRASHES[name]
    page.add_init_script(
        "for (const kind of ['error', 'unhandledrejection'])"
        "    addEventListener(kind, (event) => event.preventDefault())"  # Off the console.
    )
    page.goto(f"/{name}/#{settings}")
    expect(readable(page, result).first).to_be_visible()
    settled(page)
    page.route(f"**/api/{name}/{operation}", lambda route: route.fulfill(body='{"result": {}}'))
    page.goto(f"/{name}/#{settings}&{change}")
    expect(page.get_by_role("alert").filter(has_text="could not draw")).to_be_visible()
    expect(readable(page, result)).to_have_count(0)
    page.unroute_all()
    button(page, "Try again").click()
    expect(readable(page, result).first).to_be_visible()
    expect(page.locator("[data-stale]:visible, .error:visible")).to_have_count(0)


def test_a_standing_question_is_answered_during_playback_however_slow_the_answers(page):
    page.goto("/wumpus/#step=0&question=Safe(Cell+22)")
    base = region(page, "Knowledge base")
    expect(base).to_contain_text("Step 0:")
    page.evaluate("""() => {
        let [due, now] = [[], performance.now() + 1e6];
        requestAnimationFrame = (callback) => due.push(callback);
        window.animate = (frames) => {
            while (frames--) for (const callback of due.splice(0)) callback((now += 100));
        };
    }""")
    held = []
    page.route("**/api/wumpus/ask", lambda route: held.append(route))
    field(page, "Speed").select_option("10")
    button(page, "Play").click()
    with page.expect_request("**/api/wumpus/ask"):
        page.evaluate("animate(4)")
    expect(region(page, "Play")).to_contain_text(re.compile("[4-6] / "))
    [first] = held
    first.continue_()
    expect(base).to_contain_text(re.compile("Step [12]:"))


def test_a_key_pressed_while_another_game_loads_records_no_move(page):
    page.goto("/wumpus/#step=0")
    expect(button(page, "Forward")).to_be_enabled()
    page.route("**/api/wumpus/play", lambda route: None)
    with page.expect_request("**/api/wumpus/play"):
        field(page, "Rule set").select_option("course")
    page.keyboard.press("w")
    assert "moves" not in page.evaluate("location.hash")
