"""A link keeps its meaning. It leaves out every default, so the defaults are part of the promise.

A page may gain a setting, whose default must do what the page did before. To change a default,
raise the links' version.
"""

import re

import pytest
from playwright.sync_api import expect

from gofai.maze.methods import BANDIT, DEFAULTS, SARSA
from tests.lab.views import field, region

# fmt: off
VERSION_1 = {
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
CHANGED_IN_2 = {
    "wumpus/settings.js": {"seed": 7},
    "games/match.js": {"against": "auto"},
    "maze/settings.js": {"descents": 10, "probability": 0.01, "temperature": 1},
}
CHANGED_IN_3 = {"maze/settings.js": {"pulls": 20_000, "episodes": 6000}}


def test_every_setting_keeps_its_name_and_its_default(page):
    page.goto("/")
    for module, promised in VERSION_1.items():
        now, second, first = page.evaluate(
            "file => import(file).then(all => [all.DEFAULTS, all.VERSION_2, all.VERSION_1])",
            f"/{module}",
        )
        in_2 = promised | CHANGED_IN_2.get(module, {})
        assert now.items() >= (in_2 | CHANGED_IN_3.get(module, {})).items(), module
        assert (now | (second or {})).items() >= in_2.items(), module
        assert (now | (second or {}) | (first or {})).items() >= promised.items(), module


def test_a_link_means_the_defaults_of_its_version(page):
    for hash, player, address in [
        ("view=play", "mcts", "#v=3&view=play&against=mcts"),
        ("v=2&view=play", "auto", "#v=3&view=play"),
    ]:
        page.goto(f"/games/#{hash}")
        expect(field(page, "Against")).to_have_value(player)
        assert page.url.endswith(address)
    page.goto("/wumpus/#v=4")
    expect(region(page, "Warnings")).to_contain_text("newer version")
    field(page, "Cave").select_option("random")
    expect(region(page, "Play")).to_contain_text(re.compile(r"0 / \d\d"))  # It makes a long game.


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


def test_the_maze_page_has_the_defaults_of_the_command():
    page = VERSION_1["maze/settings.js"] | CHANGED_IN_2["maze/settings.js"]
    page |= CHANGED_IN_3["maze/settings.js"]
    assert (page | {"uphill": page["probability"]}).items() >= DEFAULTS.items()
    assert page.items() >= BANDIT.items()
    assert (page["exploration"], page["episodes"]) == (SARSA["epsilon"], SARSA["episodes"])


@pytest.mark.parametrize(
    ("hash", "kept"),
    [
        ("seed=0", "&descents=5&probability=0.005&temperature=2&pulls=4000&episodes=3000"),
        ("v=2", "&pulls=4000&episodes=3000"),
        ("v=3", ""),
    ],
)
def test_an_older_link_keeps_every_default_that_has_changed_since(page, hash, kept):
    page.goto(f"/maze/#{hash}")
    expect(page).to_have_url(re.compile(f"#v=3{kept}$"))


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
    assert followed == [{"seed": 7, "step": 0}, "#v=3&seed=7"]
