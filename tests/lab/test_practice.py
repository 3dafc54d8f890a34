"""Practice, the game tree, Download, and the reader's own search function."""

import json
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from gofai.games.library import source
from gofai.lab.api.practice.pictures import PICTURES
from gofai.lab.browser import respond
from tests.course.solutions import SEARCH
from tests.lab.practising import right_picks, run
from tests.lab.views import button, field, link, region, saved, settled, tab

TIED = "start: S\ngoal: G\nS -> A 1\nS -> B 1\nA -> G 2\nB -> G 2"


def ids(element):
    _, _, attributes, *inside = element
    yield attributes.get("data-id")
    for child in inside:
        yield from () if isinstance(child, str) else ids(child)


@pytest.mark.parametrize("topic", PICTURES)
def test_each_step_of_the_key_is_on_the_picture_and_a_wrong_one_changes_nothing(topic):
    steps, before = [], run("practice/follow", topic=topic)
    picks = list(right_picks(topic))
    for index, pick in picks:
        assert set(before["targets"]) <= set(ids(before["picture"]))
        if before["targets"] and pick:
            assert set(pick.partition("=")[0].split("→")) <= set(before["targets"])
        wrong = {"yes": "no", "no": "yes"}.get(pick, "99")
        refused = run("practice/follow", topic=topic, steps=(steps := [*steps, [index, wrong]]))
        assert not refused["last"]["isRight"] and refused["parts"] == before["parts"]
        before = run("practice/follow", topic=topic, steps=(steps := [*steps, [index, pick]]))
        assert before["last"]["isRight"], before["last"]
    end = run("practice/follow", topic=topic, steps=steps, key=True)
    assert (end["kind"], end["mistakes"], before["key"]) == (None, len(picks), None)
    assert "Common mistake" in str(end["key"])


def attempt(topic, given, *parts):
    steps = [[index, pick] for index, picks in enumerate(parts) for pick in picks]
    return run("practice/follow", topic=topic, given=given, steps=steps, key=True)


def test_ones_own_problem_may_be_tied_unsolvable_inconsistent_or_too_large_to_draw():
    for order, path in ("SABG", "SAG"), ("SBAG", "SBG"):
        end = attempt("ucs", TIED, order, path, "3")
        assert (end["kind"], end["mistakes"]) == (None, 0)
    assert "a cheaper path to a state" not in str(end["key"])  # That slip changes nothing here.
    end = attempt("bfs", "start: S\ngoal: G\nS -> A 1\nG -> A 1", "SA")
    assert (end["kind"], [part["answer"] for part in end["parts"]]) == (
        None,
        ["S, A", "none", "none"],
    )

    reopening = "start: S\ngoal: G\nS -> A 1\nS -> B 3\nA -> B 1\nB -> G 5\n"
    reopening += "h(S) = 0\nh(A) = 5\nh(B) = 0\nh(G) = 0"
    assert "B waits with f = 2" in attempt("astar", reopening, "SBAG")["last"]["words"]
    assert attempt("astar", reopening, "SBABG", "SABG", "7")["kind"] is None
    assert "needs estimates" in attempt("astar", TIED)

    chain = "start: n0\ngoal: n50\n" + "".join(f"n{n} -> n{n + 1} 1\n" for n in range(50))
    begun = attempt("dfs", chain, ["n0", "n1"])
    assert "n49 -> n50" in begun["listing"] and "n50" in ids(begun["picture"])

    end = attempt("tree", "[5, [1, [8, 9]]]", ["C", ""], "5")
    assert (end["kind"], end["parts"][0]["answer"]) == (None, "L2, L3")


def test_a_question_says_which_nodes_do_not_count_and_an_emptied_box_asks_for_a_tree():
    graph = "start: S\ngoal: G\nS -> G 1\nX -> G 1\nh(S) = 1\nh(X) = 9\nh(G) = 0"
    assert attempt("heuristic", graph)["text"].endswith("does not reach: X.")
    assert "does not reach" not in attempt("heuristic", f"{graph}\nS -> X 1")["text"]
    assert "write nested lists" in attempt("tree", "\ufeff")


def test_a_verdict_keeps_the_case_of_h_and_warns_of_no_rule_that_never_fires():
    assert "so h = 5" in attempt("blocks", "", ["99"])["last"]["words"]
    lines, query = [], {"topic": "chaining", "steps": [[0, "Big(A)"]], "key": True}
    respond("practice/follow", json.dumps(query), "", lines.append)
    assert {kind for line in lines for kind in json.loads(line)} == {"progress", "result"}


def test_the_tree_of_a_game_begins_where_the_match_stands():
    marks = ["(mark 1 1) noop", "noop (mark 2 1)", "(mark 1 2) noop", "noop (mark 2 2)"]
    scene = run("games/tree", text=source("tictactoe"), steps=marks, depth=2)
    assert scene["outcome"].startswith("The value is 100") and "(mark 1 3)" in scene["outcome"]
    assert "lower Depth" in run("games/tree", text=source("tictactoe"), depth=3)


@pytest.mark.parametrize(
    ("operation", "query", "command"),
    [
        ("figures/search", {"kind": "graph", "heuristic": "given"}, "search solve graph"),
        ("figures/search", {"kind": "graph", "algorithm": "ucs", "draw": "tree", "step": 3},
         "search solve graph --algorithm ucs --step 3"),
        ("figures/wumpus", {"cave": "course", "draw": "cave", "step": 999},
         "wumpus play --rules aima"),
        ("figures/blocks", {"task": "sussman"}, "blocks solve [[C,A],[B]]->[[A,B,C]]"),
        ("games/tree/figure", {"text": "[[5,9],[4,8]]", "step": 7},
         "game tree [[5,9],[4,8]] --step 7"),
    ],
)  # fmt: skip
def test_download_gives_the_figure_of_the_command(gofai, tmp_path, operation, query, command):
    gofai(*command.split(), "-o", file := tmp_path / "figure.svg")
    assert b64decode(run(operation, **query)) == file.read_bytes()


def test_the_agents_map_shows_nothing_that_it_does_not_know():
    caves = ". . P\n. . G\n. . W", "W P .\n. . P\n. . G"
    assert len({run("figures/wumpus", text=cave) for cave in caves}) == 1
    assert len({run("figures/wumpus", text=cave, draw="cave") for cave in caves}) == 2


def yours(code, algorithm, **world):
    return run("search/yours", code, algorithm=algorithm, **{"kind": "graph", **world})


def test_right_searches_pass_on_any_world():
    for algorithm in "bfs", "dfs", "ucs", "astar":
        for kind, heuristic in ("graph", "given"), ("route", "manhattan"):
            seen = yours(SEARCH, algorithm, kind=kind, heuristic=heuristic)
            assert seen["verdict"]["valid"] and seen["plan"]["isRight"], (algorithm, kind)
            assert seen["steps"][-1]["text"] == seen["path"][-1]["text"]


def test_a_faulty_search_is_told_what_is_wrong():
    seen = yours(f"{SEARCH}\nucs = bfs", "ucs")
    assert "number of steps" in seen["verdict"]["slip"] and "costs 450" in seen["plan"]["words"]
    endless = "def dfs(p):\n while 1:\n  try: [*p.successors(p.initial)]\n  except Exception: 0"
    assert "stopped after 5,000" in yours(endless, "dfs")["plan"]["words"]
    unread = endless.replace("[*p.successors(p.initial)]", "p.successors(p.initial)")
    assert "stopped" in yours(unread, "dfs")["plan"]["words"]
    assert "not a list" in yours("def bfs(problem): return 'Sibiu'", "bfs")["plan"]["words"]
    assert "no state" in yours("def bfs(problem): [*problem.successors([1])]", "bfs")
    assert "`def greedy(problem, h)`" in yours("def greedy(p): pass", "greedy")


def target(page, name):
    return page.locator(f'.drawing [data-id="{name}"]').first


@pytest.mark.parametrize("has_touch", [True])
def test_an_instructors_graph_is_shared_answered_by_touch_and_reloaded(page):
    page.goto(link("search", view="practice", topic="ucs"))
    button(page, "Set your own graph").tap()
    field(page, "Your own problem as text").fill(TIED)
    button(page, "Copy link").tap()
    address = field(page, "Link").input_value()
    page.goto("/")
    page.goto(address)
    for node in "SG":
        target(page, node).tap()
    expect(region(page, "Question")).to_contain_text("Step 2 takes G, which is not on the frontier")
    target(page, "B").tap()
    page.reload()
    expect(region(page, "Question")).to_contain_text("S, B")
    button(page, "Next question").tap()
    expect(target(page, "F")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(region(page, "Question")).to_contain_text("S, B")


def test_blocks_are_moved_by_the_keyboard_alone(page):
    def tab_to(control):
        for _ in range(60):
            if control.evaluate("one => one === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError("Tab does not reach it")

    (_, estimate), (_, move), *_ = right_picks("blocks")
    page.goto(link("blocks", mode="practice"))
    tab_to(field(page, "Your answer"))
    page.keyboard.type(f"{estimate}\n")
    expect(page.locator(".drawing :focus")).to_have_count(1)
    for name in move.split("→"):
        tab_to(target(page, name))
        page.keyboard.press("Enter")
    expect(page.locator(".asked b").last).to_have_text(move)
    expect(target(page, name)).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(target(page, name)).not_to_be_focused()
    page.keyboard.press("k")
    expect(region(page, "Key")).to_contain_text("Not in position")


def test_the_game_tree_steps_to_its_cut_and_downloads_it(page):
    page.goto(link("games", view="tree", tree="[[5, 9], [4, 8]]", visit=9))
    settled(page)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".now:visible")).to_contain_text("α ≥ β at C: prune L3")
    button(page, "Download the game tree").press("Enter")
    assert saved(page, lambda: button(page, "PDF").press("Enter")).startswith(b"%PDF")


def test_nothing_hidden_can_be_downloaded_or_copied_to_practice(page):
    page.goto(link("wumpus", text="P P P\n. . G\n. . W", hide="true"))
    expect(button(page, "Download the cave")).to_be_disabled()
    settled(page)
    tab(page, "Practice").click()
    button(page, "Set your own cave").click()
    expect(target(page, "4,4")).to_be_visible()  # The example, which is larger.
    page.goto(link("games", game="montyhall", view="play"))
    expect(button(page, "Download the state")).to_be_disabled()
