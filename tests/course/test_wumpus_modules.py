import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import FOPC
import updatewumpus as part1
import updatewumpusNowWithRocks as part2
from gofai.wumpus import World, random_cave
from gofai.wumpus.rules import ROCKS
from gofai.wumpus.trace import perception, trace_text


@pytest.fixture(autouse=True)
def empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_the_handouts_step(capsys):
    name = part1.intialize_world()
    part1.take_action(name, "Up")
    capsys.readouterr()
    percept = part1.take_action(name, "Step")
    assert percept == ["nasty", "calm", "bare", "no_bump", "quiet", "Cell 12", "Up", "living", 0]
    assert capsys.readouterr().out == (
        f"\n{'*' * 33}\n\nTaking a step\nMoving to Cell 12\nThere is a nasty smell in here\n"
        "Perception = (nasty, calm, bare, no_bump, quiet, Cell 12, Up, living, 0)\n"
    )
    assert part1.lookahead(name) == ["Cell 13", "Cell 11", "Cell 22"]


@pytest.mark.slow
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 999), actions=st.lists(st.sampled_from(ROCKS.actions), min_size=25))
def test_a_game_through_the_file_is_the_simulators_game(capsys, seed, actions):
    name = part2.intialize_world(seed=seed, size=(3, 2))
    world = World(random_cave((3, 2), seed=seed, solvable=True), "rocks")
    state = world.initial
    capsys.readouterr()
    for action in actions:
        answer, state = part2.take_action(name, action), world.step(state, action)
        sound = {True: "Clink", False: "Quiet", None: None}[state.clink]
        tossed = action == "Toss" and not state.is_over
        assert answer == (sound if tossed else perception(world, state))
    assert capsys.readouterr().out == trace_text(world, actions)


def test_the_file_has_the_courses_layout():
    world = part1.get_world(part1.initialize_world())
    assert world["Cell 31"] == {
        "Up": "Cell 32",
        "Down": "Void",
        "Left": "Cell 21",
        "Right": "Cell 41",
        "Next": ["Cell 32", "Cell 41", "Cell 21"],
        "Wumpus": False,
        "Pit": True,
        "Gold": False,
    }
    agent = {"location": "Cell 11", "orientation": "Right", "status": "living"}
    assert world == part1.build_simple_world() | agent | {"points": 0, "arrows": 1}
    assert part2.get_world(part2.intialize_world()) == world | {"rocks": 5}


def test_an_edited_world_is_played_as_edited():
    name = part1.intialize_world()
    world = part1.get_world(name)
    world["Cell 21"]["Pit"] = True
    assert part1.store_world(name, world) is None
    assert part1.take_action(name, "Step")[7] == "dead"


def test_names_never_collide_and_one_number_is_drawn():
    names, later = set(), set()
    for _ in range(3):
        random.seed(1)
        names.add(part1.intialize_world())
        later.add(random.random())
    assert (len(names), len(later)) == (3, 1)
    assert {path.stem for path in Path("WumpusWorldDataFolder").iterdir()} == names


def test_the_helpers(capsys):
    world = part2.get_world(part2.intialize_my_world("Cell 22", "Cell 14", iter(["Cell 21"])))
    assert "Cell 14" not in capsys.readouterr().out
    assert part2.build_world("Cell 22", "Cell 14", ["Cell 21"]).items() <= world.items()
    senses = part2.got_gold, part2.got_breeze, part2.got_smell
    assert [sense(world, "Cell 22") for sense in senses] == [True, True, False]
    assert [sense(world, "Cell 13") for sense in senses] == [False, False, True]
    assert part2.where_is_the_Wumpus(world, "Cell 11", "Up") == "Cell 14"
    assert not part2.wumpus_in_sight(world, "Cell 11", "Right")
    with pytest.raises(KeyError):
        part2.where_is_the_Wumpus(world, "Cell 11", "Right")
    assert part2.update_location(world, "Cell 21", "Up")[5:] == ["Cell 21", "Up", "dead", "0"]
    assert capsys.readouterr().out == "You have fallen into a pit\n"


def test_cells_keep_distinct_names_in_a_large_world():
    world = part2.get_world(part2.intialize_my_world("Cell 1_11", "Cell 11_1", [], size=11))
    assert sum(key.startswith("Cell") for key in world) == 121
    assert part2.where_is_the_Wumpus(world, "Cell 11", "Right") == "Cell 11_1"


def test_mistakes_raise_the_documented_errors():
    name = part1.intialize_world()
    with pytest.raises(ValueError, match="Step, PickUp, Shoot, Exit"):
        part1.take_action(name, "Toss")
    with pytest.raises(IOError, match="Nowhere"):
        part1.take_action("Nowhere", "Up")
    with pytest.raises(KeyError, match="Cell 55"):
        part2.intialize_my_world("Cell 55", "Cell 22", [])
    with pytest.raises(ValueError, match="where the agent starts"):
        part2.intialize_my_world("Cell 33", "Cell 22", ["Cell 11"])


def test_match_fills_the_callers_dictionary_only_on_success():
    bindings = {}
    assert FOPC.match(("Near", 1, 1), ["?p", "?x", "?x"], bindings) is bindings
    assert FOPC.match(("Near", 2, 3), ("Near", "?y", "?x"), bindings) is False
    assert FOPC.match(("Near", 1), ("Near", "?x", "?z"), bindings) is False
    assert bindings == {"?p": "Near", "?x": 1}


def test_chains_of_variables_are_followed_by_match_but_not_by_instantiate():
    assert FOPC.element_match("a", "?x", {"?x": "?y"}) == {"?x": "?y", "?y": "a"}
    assert FOPC.element_match("a", "?x", {"?x": "?y", "?y": "?x"}) is False
    assert FOPC.instantiate(("P", "?x", "?z"), {"?x": "?y", "?y": "a"}) == ["P", "?y", "?z"]
    assert [FOPC.is_variable(x) for x in ("?x", "x", "", 3)] == [True, False, False, False]
