"""The Mazes page: its operations against the library, and its main flows in a browser."""

import json
from base64 import b64decode
from itertools import product

import pytest
from playwright.sync_api import expect

from gofai.maze import EXAMPLE, Board, Maze, features, generate, maze_to_text, parse_maze, solve
from gofai.maze.obstacles import with_obstacles
from gofai.optimize import annealing, descent
from tests.lab.views import button, link

SMALL = "2 1 1\n1 2 2\n1 1 G"
TRAP = "1 1 2\n2 2 1\n2 1 G"


@pytest.fixture
def film(client):
    def film(operation, **query):
        lines = client.post(f"api/maze/{operation}", json=query).content.splitlines()
        return [frame for line in lines for frame in json.loads(line).get("partial", [])]

    return film


@pytest.mark.parametrize(
    ("tiling", "odd"), list(product(["square", "hex", "triangle"], [False, True]))
)
def test_any_variant_survives_its_text_and_is_solved_by_following_hints(ask, tiling, odd):
    board = Board(4, 6, tiling=tiling, torus=odd, queen=odd, no_u_turn=odd)
    maze = generate(with_obstacles(board, walls=2 * odd, blocked=odd), method=descent(200))
    text, path = maze_to_text(maze), []
    assert parse_maze(text) == maze
    while onward := ask("maze/play", text=text, path=path)["onward"]:
        path.append(onward[0]["direction"])
    assert (len(path), maze.follow(path)[-1].cell) == (solve(maze).moves, maze.goal)


@pytest.mark.parametrize("rows", [[[1, 0]], [[1], [0]], [[2, 2], [0, 0]], [[12, 0, 3]] * 3])
def test_odd_mazes_survive_their_text(rows):
    assert parse_maze(maze_to_text(Maze.of(rows))) == Maze.of(rows)


def test_a_jump_around_a_torus_says_so(ask):
    text = ask("maze/rules", text=SMALL, torus=True)
    options = ask("maze/play", text=text)["options"]
    assert {hop["direction"] for hop in options if len(hop["legs"]) > 1} == {"U", "L"}


def test_a_jump_over_the_edge_is_drawn_in_its_direction(page, ask):
    text = ask("maze/rules", text="2 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 G", torus=True)
    page.goto(link("maze", text=text, path="R L L L"))
    expect(page.locator(".arc")).to_have_count(4)
    heads = page.locator(".arc polygon").evaluate_all("all => all.map(one => one.getCTM().a > 0)")
    assert heads == [True, False, False, False]


def test_a_search_keeps_the_start_and_the_goal(film):
    text = maze_to_text(Maze.of([[1, 1, 1], [1, 0, 1], [1, 1, 1]], start=(2, 0), goal=(1, 1)))
    frames = film("search", text=text, method="restarts", iterations=100)
    assert {(*one["state"]["start"], *one["state"]["goal"]) for one in frames} == {(2, 0, 1, 1)}


def test_a_stopped_run_ends_its_axis_where_it_stopped(page):
    frames = [{"arms": [5], "counts": [n], "means": [1], "pulls": n, "best": 5} for n in (1, 20)]
    answer = "\n".join(map(json.dumps, [{"partial": frames}, {"result": 2}]))
    page.route("**/api/maze/bandit", lambda route: route.fulfill(body=answer))
    page.goto("/maze/#view=bandit&pulls=100000&frame=1")
    chart = page.get_by_role("region", name="Mean reward")
    expect(chart).to_contain_text("20")
    expect(chart).not_to_contain_text("100,000")


def test_either_way_round_a_torus_makes_the_same_jump(ask):
    text = ask("maze/rules", text="2 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 G", torus=True)
    attempt = ask("maze/play", text=text)
    assert (len(attempt["options"]), sorted(attempt["directions"])) == (2, ["D", "L", "R", "U"])


def test_a_black_hole_has_no_way_on(ask):
    assert ask("maze/open", text=TRAP)["features"]["black_holes"] == [[1, 1]]
    assert ask("maze/play", text=TRAP, path=["R", "D"])["onward"] is None


def test_each_tool_edits(ask):
    def edited(text=SMALL, **change):
        return parse_maze(ask("maze/edit", text=text, **change))

    assert edited(tool="number", cell=[0, 0])[0, 0] == 1
    assert edited(tool="number", cell=[0, 0], jump=7)[0, 0] == 7
    assert edited(tool="start", cell=[1, 1]).start == (1, 1)
    assert edited(tool="goal", cell=[1, 1]).goal == (1, 1)
    assert edited(tool="wall", cell=[0, 1], other=[0, 0]).board.walls == {((0, 0), (0, 1))}
    blocked = edited(tool="block", cell=[0, 1])
    assert blocked.board.blocked == {(0, 1)}
    assert edited(maze_to_text(blocked), tool="block", cell=[0, 1]) == parse_maze(SMALL)


@pytest.mark.parametrize(
    ("operation", "query", "cause"),
    [
        ("edit", {"text": SMALL, "tool": "number", "cell": [9, 9]}, "off the board"),
        ("edit", {"text": SMALL, "tool": "block", "cell": [0, 0]}, "cannot be blocked"),
        ("edit", {"text": SMALL, "tool": "wall", "cell": [2, 2]}, "share no side"),
        ("play", {"text": SMALL, "path": ["U"]}, "no room"),
        ("open", {"text": "\n".join(["1 " * 31] * 31)}, "at most 30"),
        ("new", {"walls": 200}, "has room for"),
    ],
)
def test_what_cannot_be_done_is_explained(ask, operation, query, cause):
    assert cause in ask(f"maze/{operation}", **query)["error"]["cause"]


def test_another_board_keeps_the_numbers_and_the_obstacles(ask):
    walled = parse_maze(ask("maze/rules", text=SMALL, walls=3, blocked=1))
    assert (len(walled.board.walls), len(walled.board.blocked)) == (3, 1)
    wider = parse_maze(ask("maze/rules", text=maze_to_text(walled), columns=5, walls=3, queen=True))
    assert [row[:3] for row in wider.grid] == list(walled.grid)
    assert (wider.board.walls, wider.goal) == (walled.board.walls, walled.goal)
    assert parse_maze(ask("maze/rules", text=SMALL, rows=2)).grid == ((2, 1, 1), (1, 2, 0))


def test_a_new_maze_is_a_fair_puzzle_on_the_board_asked_for(ask):
    maze = parse_maze(ask("maze/new", tiling="hex", walls=3))
    assert (maze.board.tiling, len(maze.board.walls)) == ("hex", 3)
    assert features(maze).is_sound


def test_a_search_ends_where_the_library_does(film):
    frames = film(
        "search", text=maze_to_text(EXAMPLE), iterations=2000, temperature=2, decay=0.999, seed=4
    )
    best = [frame["best"] for frame in frames if frame["best"]][-1]
    assert parse_maze(best["text"]) == generate(
        Board(5, 5), method=annealing(2000, 2, 0.999), seed=4
    )
    assert frames[-1]["best_energy"] == 1 - len(best["route"])


def test_a_picture_is_a_file(ask):
    assert b64decode(ask("maze/picture", text=SMALL)).startswith(b"%PDF")


def test_playing_editing_and_printing(page):
    page.goto("/maze/")
    status = page.get_by_role("region", name="Your move").get_by_role("status")
    expect(status).to_contain_text("jump 1 cell")
    page.keyboard.press("h")
    expect(status).to_contain_text("11 jumps away")

    page.get_by_role("button", name="Analyse").click()
    page.get_by_role("textbox").fill(SMALL)
    shortest = page.get_by_role("region", name="Evaluation").locator('[data-stat="Shortest"] dd')
    expect(shortest).to_have_text("3")
    page.locator('[data-cell="2,0"]').click()
    expect(shortest).to_have_text("2was 3")

    page.get_by_role("button", name="Play", exact=True).click()
    page.reload()
    expect(status).to_contain_text("jump 2 cells")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("Solved in 2 jumps")
    for name, is_solved in ("maze.svg", False), ("maze-solution.svg", True):
        page.get_by_label("with solution").set_checked(is_solved)
        button(page, "Download the maze").click()
        with page.expect_download() as saved:
            button(page, "SVG").click()
        assert saved.value.suggested_filename == name
        assert "<svg" in saved.value.path().read_text()


def test_the_cursor_keeps_to_the_board_and_takes_a_number(page):
    page.goto(link("maze", view="analyse", text=SMALL))
    page.get_by_role("application", name="The maze").focus()
    for key in "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "1":
        page.keyboard.press(key)
    expect(page.locator(".maze .face text")).to_have_text(list("21111211G"))
    expect(page.locator(".maze .cursor")).to_have_count(1)


def test_watching_the_search_and_the_learners(page):
    now = page.get_by_role("region", name="Now")
    page.goto("/maze/#view=search&iterations=10&pulls=8&episodes=3")
    expect(page.locator('[data-stat="Iteration"] dd')).to_have_text("10")
    page.get_by_role("button", name="Bandit").click()
    expect(now).to_contain_text("After 8 pulls")
    page.get_by_role("button", name="SARSA").click()
    expect(now).to_contain_text("Episode 3.")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(now).to_contain_text("Episode 2.")


def test_a_ragged_maze_is_won_at_any_exit(page):
    board = Board(3, 3, outside={(2, 2)}, exits={(0, 2), (2, 0)})
    text = maze_to_text(Maze.of([[2, 1, 0], [1, 1, 1], [0, 1, 0]], board=board))
    page.goto(link("maze", text=text))
    expect(page.locator(".maze .face text")).to_have_text(list("21E111E1"))
    page.locator('[data-cell="2,0"]').click()
    expect(page.get_by_role("region", name="Your move")).to_contain_text("Solved in 1 jump")
