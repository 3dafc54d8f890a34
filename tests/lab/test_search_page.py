"""The Search page, and the frame around it, in a real browser."""

import random
import re
from itertools import pairwise
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from gofai.lab.api.search.exercises import EXERCISES
from gofai.search import solve
from gofai.wumpus import MissionProblem

SMALL_MAZE = "2 1 1\n1 2 2\n1 1 G"
COUNTERS = {
    "Expanded": "expanded",
    "Generated": "generated",
    "Rejected": "rejected",
    "Skipped": "skipped",
    "Reached": "reached",
    "Frontier": "frontier",
    "Peak": "peak_frontier",
    "d": "depth",
    "Cost": "cost",
}


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def counter(page, name):
    return page.locator(f'[data-stat="{name}"] dd')


def square(page, x, y):
    """In a cave of four rows."""
    return page.locator(f'[data-cell="{4 - y},{x - 1}"]')


def choose(page, label, value):
    page.get_by_label(label, exact=True).filter(visible=True).select_option(value)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_home_page_leads_to_a_search_that_fits_a_projector_in_either_theme(page):
    page.goto("/")
    page.get_by_role("link", name="Watch a search tree grow").click()
    expect(region(page, "Now")).to_contain_text("Solved in 11 actions")
    for name in "World", "Search tree", "Now", "Pseudocode", "Counters", "Frontier":
        expect(region(page, name)).to_be_in_viewport(ratio=0.99)
    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.evaluate("localStorage.clear()")


def test_the_counters_and_the_heat_map_agree_with_the_library(page):
    problem = MissionProblem()
    page.goto("/search/")
    for algorithm in "astar", "bfs", "idastar":
        choose(page, "Algorithm", algorithm)
        result = solve(problem, algorithm, heuristic=problem.tour)
        figures = [f"{getattr(result, name):,}" for name in COUNTERS.values()]
        expect(page.locator(".counters dd")).to_have_text([*figures, f"{result.branching:.3f}"])
        heat = page.locator("[data-count]").all_text_contents()
        assert sum(map(int, heat)) == result.expanded


def test_stepping_playing_and_a_link_to_a_step(page):
    page.goto("/search/#step=0")
    now, line = region(page, "Now"), page.locator(".code .lit")
    expect(now).to_contain_text("[1,1] E (f = 7) starts the frontier")
    for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    page.reload()
    expect(now).to_contain_text("Forward gives [2,1] E")
    expect(line).to_contain_text("if child is new")
    expect(region(page, "Frontier").locator("tbody tr:visible")).to_have_text(["[2,1] E167"])
    choose(page, "Speed", "3000")
    press(page, "Play")
    expect(now).to_contain_text("Solved")
    page.get_by_role("slider").fill("1")
    expect(counter(page, "Expanded")).to_have_text("1")


def test_the_panels_share_one_selection(page):
    page.goto("/search/#step=5")
    details, rows = region(page, "Details"), region(page, "Frontier").locator("tbody tr")
    square(page, 1, 1).hover()
    expect(details).to_contain_text("4 nodes at 1,1, 1 expanded")
    expect(page.locator("tr.selected")).to_have_count(3)

    rows.filter(has_text="no arrow").click()
    expect(details.get_by_role("listitem")).to_have_text(["Shoot"])
    expect(page.locator(".code .selected")).to_contain_text("if child is new")

    page.keyboard.press("Escape")
    page.locator("canvas").focus()
    for key in "ArrowDown", "ArrowDown", "ArrowRight":
        page.keyboard.press(key)
    expect(details.get_by_role("listitem")).to_have_text(["TurnLeft"])
    expect(page.locator("tr.selected")).to_contain_text("[1,1] N")


def test_the_tree_answers_the_pointer_and_pans_and_zooms(page):
    chain = "start: a\ngoal: k\n" + "".join(f"{chr(n)} -> {chr(n + 1)}\n" for n in range(97, 107))
    page.goto(f"/search/#{urlencode({'kind': 'graph', 'graph': chain})}")
    expect(counter(page, "d")).to_have_text("10")
    canvas, tip = page.locator("canvas"), page.locator(".tip")
    canvas.click()
    expect(tip).to_have_text("f")
    expect(region(page, "Details").get_by_role("listitem")).to_have_text(list("bcdef"))

    for _ in range(2):  # Levels are then as far apart as they get: 80 pixels.
        press(page, "Zoom in")
    box = canvas.bounding_box()
    canvas.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 160)
    page.mouse.up()
    canvas.hover()
    expect(tip).to_have_text("d")


def test_editing_a_cave_by_clicks_keys_and_text(page):
    page.goto("/search/#kind=route")
    expect(counter(page, "Cost")).to_have_text("3")
    square(page, 2, 2).click()
    expect(region(page, "Now")).to_contain_text("there is no solution")
    press(page, "Gold")
    page.get_by_role("application", name="The cave").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.reload()
    expect(counter(page, "Cost")).to_have_text("1")

    press(page, "Edit as text")
    page.get_by_role("textbox").fill(". G\n. <hr>")
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("Line 2: .*'<hr>' is not a square")
    )
    page.get_by_role("textbox").fill(". . G\n. W .")
    expect(counter(page, "Cost")).to_have_text("3")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_other_worlds_the_comparison_and_a_students_heuristic(page):
    page.goto("/search/#kind=graph&view=compare")
    page.get_by_role("row", name="Breadth-first").click()
    expect(region(page, "Details")).to_contain_text("SibiuFagarasBucharest")
    expect(page.get_by_role("row", name="Breadth-first")).to_contain_text("costs 32 more")

    press(page, "Heuristic lab")
    for kind, states in ("blocks", "501"), ("maze", re.compile(r"^\d\d$")):
        choose(page, "Problem", kind)
        expect(counter(page, "States")).to_have_text(states)
        expect(region(page, "Admissible?")).to_contain_text("Yes")
    choose(page, "Heuristic", "own")
    expect(page.get_by_role("alert")).to_contain_text("student.py, line")
    choose(page, "Problem", "mission")
    expect(region(page, "Consistent?")).to_contain_text("It drops too far")
    region(page, "Consistent?").locator("tbody tr").first.click()
    expect(region(page, "Details")).to_contain_text("but h drops by more")


def test_a_maze_is_one_stop_for_tab_and_the_arrows_walk_it(page):
    page.goto(f"/search/#{urlencode({'kind': 'maze', 'maze': SMALL_MAZE})}")
    expect(region(page, "Now")).to_contain_text("Solved")
    region(page, "World").get_by_role("button", name="Download").focus()
    for key in "Tab", "ArrowDown", "ArrowRight":
        page.keyboard.press(key)
    expect(region(page, "Details")).to_contain_text("at 1,1")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Selection")).to_be_focused()


def test_an_exercise_is_one_click_away_and_a_large_run_is_cut(page):
    page.goto("/search/#view=exercises")
    page.get_by_role("link", name=EXERCISES[0].title).click()
    expect(counter(page, "Cost")).to_have_text("19")
    press(page, "Uniform-cost")
    expect(counter(page, "Cost")).to_have_text("10")
    press(page, "Hint")
    expect(page.get_by_text(EXERCISES[0].hint)).to_be_visible()
    page.goto("/search/#algorithm=ids")
    expect(region(page, "Search tree")).to_contain_text("cut at 20,000 nodes")


def test_long_work_shows_progress_and_can_be_cancelled(page):
    page.route("**/api/search/compare", lambda route: None)  # It is never answered.
    with page.expect_request("**/api/search/compare"):
        page.goto("/search/#kind=graph&view=compare")
    expect(region(page, "Comparison").get_by_role("progressbar")).to_be_visible()
    with page.expect_event("requestfailed"):
        region(page, "Comparison").get_by_role("button", name="Cancel").click()
    expect(region(page, "Comparison")).to_contain_text("Cancelled.")


def test_scrubbing_shows_what_a_link_to_the_same_step_does(page):
    """Panels are altered from step to step rather than redrawn, and nothing may linger."""

    def panels():
        names = "Details", "Counters", "Frontier"
        paths = page.locator(".world path").evaluate_all("all => all.map(one => one.outerHTML)")
        return sorted(paths), [region(page, name).aria_snapshot() for name in names]

    page.goto("/search/")
    expect(region(page, "Now")).to_contain_text("Solved")
    for step in "3", "120", "40":
        page.get_by_role("slider").fill(step)
    scrubbed = panels()
    page.reload()
    expect(page.locator("output:visible")).to_contain_text("40 /")
    assert panels() == scrubbed


LAY_OUT = """async (parents) => {
    const { layOut } = await import("/search/tree/layout.js");
    const nodes = parents.map((_, id) => ({ id, children: [] }));
    for (const node of nodes) (node.parent = nodes[parents[node.id]])?.children.push(node);
    return [...layOut(nodes)];
}"""


def test_a_random_forest_is_laid_out_tidily(page):
    rng, parents, paths = random.Random(1), [], []
    for node in range(600):
        parent = rng.randrange(max(node - 12, node - node % 200), node) if node % 200 else -1
        parents.append(parent)
        paths.append((*(paths[parent] if parent >= 0 else ()), node))
    page.goto("/")
    x = page.evaluate(LAY_OUT, parents)
    reading_order = sorted(paths, key=lambda path: (len(path), path))
    assert all(x[b[-1]] - x[a[-1]] > 0.999 for a, b in pairwise(reading_order) if len(a) == len(b))
    for parent in set(parents) - {-1}:
        under = [x[node] for node in range(600) if parents[node] == parent]
        assert x[parent] == pytest.approx((under[0] + under[-1]) / 2)


def test_a_square_marks_its_lines_and_its_rows_however_far_down(page):
    cave = '{"size": 12, "pits": [], "wumpus": [1, 12], "gold": [12, 12]}'
    page.goto(f"/search/#{urlencode({'cave': cave, 'algorithm': 'bfs', 'step': 1200})}")
    frontier = page.locator(".frontier")
    expect(counter(page, "Frontier")).to_have_text(re.compile(r"^([4-9]\d|\d{3})$"))
    frontier.evaluate("list => { list.scrollTop = 1e6; }")
    expect(frontier.locator("tbody tr").last).to_be_in_viewport()
    last = frontier.locator("tbody tr").last
    expect(last).not_to_have_text(frontier.locator("tbody tr").first.text_content())
    x, y = map(int, re.findall(r"\d+", last.text_content())[:2])
    frontier.evaluate("list => { list.scrollTop = 0; }")
    page.locator(f'[data-cell="{12 - y},{x - 1}"]').hover()
    expect(frontier.locator("tr.selected").first).to_be_in_viewport()
    expect(page.locator(".code .selected").first).to_be_visible()


def test_a_long_plan_opens_and_a_graph_shows_its_estimates(page):
    chain = "start: n0\ngoal: n70\n" + "".join(f"n{n} -> n{n + 1}\n" for n in range(70))
    page.goto(f"/search/#{urlencode({'kind': 'graph', 'graph': chain})}")
    press(page, "10 more…")
    expect(region(page, "Details").get_by_role("listitem")).to_have_count(70)
    page.goto("/search/#kind=graph")
    expect(region(page, "World")).to_contain_text("Arad 366")


@pytest.mark.parametrize(
    "edges", ["S -> G 2\nG -> G 7", "S -- G 2\nG -- G 7", "S -> S 7\nS -> G 2"]
)
def test_an_edge_from_a_node_to_itself_is_a_loop_with_its_cost(page, edges):
    text = f"start: S\ngoal: G\n{edges}"
    page.goto(f"/search/#{urlencode({'kind': 'graph', 'graph': text})}")
    graph = page.get_by_role("group", name="The graph")
    expect(graph.locator(".cost")).to_have_text(["2", "7"])
    expect(graph.locator(".loop")).to_be_visible()
    for part in graph.locator(".loop"), graph.get_by_text("7"):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_plot_of_a_second_audit_fits_its_frame(page):
    page.goto("/search/#view=audit&kind=route")
    for heuristic in "zero", "manhattan":
        with page.expect_response("**/api/search/audit"):
            choose(page, "Heuristic", heuristic)
        expect(page.locator("[data-stale]")).to_have_count(0)
        expect(page.get_by_text("h*, the true cost")).to_be_in_viewport(ratio=0.8)
