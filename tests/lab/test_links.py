"""A link keeps its meaning. It leaves out every default, so the defaults are part of the promise.

A page may gain a setting, whose default must do what the page did before. Nothing here may change.
"""

import json

import pytest
from playwright.sync_api import expect

# fmt: off
PROMISED = {
    "search/settings.js": {
        "view": "watch", "exercise": 0, "kind": "mission", "cave": "", "graph": "", "blocks": "",
        "maze": "", "size": 4, "seed": 0, "algorithm": "astar", "heuristic": "tour", "depth": 20,
        "weight": 2, "step": -1, "code": "",
    },
    "wumpus/settings.js": {
        "cave": "textbook", "size": 4, "seed": 1, "text": "", "rules": "aima", "policy": "cautious",
        "walls": True, "knowledge": "", "moves": "", "step": 1, "question": "", "hide": False,
    },
    "games/match.js": {
        "view": "walk", "game": "tictactoe", "text": "", "moves": "", "stage": 33, "fact": "",
        "role": "", "against": "mcts", "seconds": 1, "hints": False, "seed": 0, "step": -1,
        "players": "", "depth": 0, "prune": True,
    },
    "maze/settings.js": {
        "text": "1 5 5 1 2 4\n4 1 1 4 2 4\n4 4 1 3 3 5\n4 2 1 3 4 2\n1 4 2 1 4 3\n4 3 2 5 4 G",
        "view": "play", "seed": 0, "path": "", "layer": "distances", "solution": False,
        "objective": "length", "method": "annealing", "iterations": 20_000, "descents": 5,
        "probability": 0.005, "temperature": 2, "decay": 0.9999, "shown": "current",
        "chooser": "greedy", "epsilon": 0.2, "tau": 30, "pulls": 4000, "exploration": 0.1,
        "episodes": 3000, "frame": -1, "back": 0, "code": "",
    },
    "blocks/settings.js": {
        "task": "deadlocks", "size": 10, "seed": 1, "text": "", "mode": "watch", "step": 0,
        "moves": "", "back": 0,
    },
}
# fmt: on


def test_every_setting_keeps_its_name_and_its_default(page):
    page.goto("/")
    for module, promised in PROMISED.items():
        defaults = page.evaluate("async (file) => (await import(file)).DEFAULTS", f"/{module}")
        assert defaults == promised, module


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("/search/#kind=graph&graph=start:+S%0Agoal:+G%0Afrom,to,cost%0AS,G,5", "cost of 5"),
        ("/wumpus/#moves=TurnLeft.Forward&step=2", "Moving to Cell 12"),
        ("/games/#view=replay&moves=(mark+1+1)+noop%3Bnoop+(mark+2+2)", "black does (mark 2 2)"),
        ("/maze/#text=1+1%0A1+G&path=R+D", "Solved in 2 jumps"),
        ("/blocks/#task=sussman&mode=hand&moves=(C,0)(B,C)(A,B)", "Solved in 3 moves"),
    ],
)
def test_a_link_opens_on_its_world_and_its_moves(page, link, shown):
    page.goto(link)
    expect(page.get_by_role("main")).to_contain_text(shown)


@pytest.mark.parametrize("operation", ["search/world", "wumpus/texts", "blocks/plan"])
def test_a_blank_text_means_the_usual_one(ask, operation):
    assert ask(operation, text=" \n") == ask(operation)


def test_a_search_keeps_its_defaults(client):
    def frames(**query):
        query |= {"text": "1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 G", "iterations": 200}
        lines = client.post("api/maze/search", json=query).iter_lines()
        return [frame for line in lines for frame in json.loads(line).get("partial", [])]

    assert frames()[0]["temperature"] == pytest.approx(2, rel=0.01)
    assert frames(method="restarts")[-1]["descents"] == 5


def test_a_seed_keeps_its_world(ask):
    cave = {"size": 4, "pits": [[1, 4], [2, 1], [4, 1]], "wumpus": [3, 2], "gold": [2, 3]}
    assert ask("search/world", size=4, seed=2)["drawing"] == cave
    assert ask("wumpus/play", cave="random", size=4, seed=2)["cave"].items() >= cave.items()
    task = ask("blocks/plan", task="random", size=5, seed=2)["text"]
    assert task == "[[1, 5], [4], [2, 3]]\n-> [[5, 1, 3, 4], [2]]"


def test_a_link_is_followed_though_the_page_notes_something_in_the_same_moment(page):
    page.goto("/")
    followed = page.evaluate("""async () => {
        const { Setup } = await import("./shared/setup.js");
        const changed = Promise.withResolvers();
        const setup = new Setup({ seed: 0, step: 0 }, changed.resolve);
        location.hash = "seed=7";
        setup.note({ step: 3 });
        await changed.promise;
        return [setup.values, location.hash];
    }""")
    assert followed == [{"seed": 7, "step": 0}, "#seed=7"]
