import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.wumpus import COURSE_CAVE, TEXTBOOK_CAVE, Cave, Facing, Percept, World, random_cave
from gofai.wumpus.rules import RULE_SETS, turned
from gofai.wumpus.trace import trace_text


def play(world, actions):
    state = world.initial
    for action in actions.split():
        state = world.step(state, action)
    return state


def textbook_game(cave, actions):
    """The textbook's rules once more, on complex numbers: each percept and score in turn."""
    pits = {complex(*pit) for pit in cave.pits}
    wumpus, gold = complex(*cave.wumpus), complex(*cave.gold)
    here, facing, score, rich, arrow, alive, over = 1 + 1j, 1, 0, False, True, True, False
    for action in actions:
        score, bump, scream = score - 1, False, False
        facing *= {"TurnLeft": 1j, "TurnRight": -1j}.get(action, 1)
        rich |= action == "Grab" and here == gold
        if action == "Forward":
            to = here + facing
            bump = not (0 < to.real <= cave.width and 0 < to.imag <= cave.height)
            here = here if bump else to
            over = here in pits or (alive and here == wumpus)
            score -= 1000 * over
        if action == "Shoot" and arrow:
            scream = any(here + k * facing == wumpus for k in range(9))
            arrow, alive, score = False, not scream, score - 10
        if action == "Climb" and here == 1 + 1j:
            score, over = score + 1000 * rich, True
        breeze = any(abs(here - pit) == 1 for pit in pits)
        senses = abs(here - wumpus) <= 1, breeze, here == gold and not rich, bump, scream
        yield Percept(*senses), score, over
        if over:
            return


@given(st.integers(0, 999), st.lists(st.sampled_from(RULE_SETS["aima"].actions), min_size=20))
def test_the_textbook_rules_agree_with_a_second_simulator(seed, actions):
    world = World(random_cave((3, 2), seed=seed), "aima")
    state = world.initial
    for action, expected in zip(actions, textbook_game(world.cave, actions), strict=False):
        state = world.step(state, action)
        assert (world.percept(state), state.score, state.is_over) == expected


def test_the_textbook_pays_for_gold_that_is_carried_out():
    there = "Forward TurnLeft Forward Forward Grab"
    back = "TurnLeft TurnLeft Forward Forward TurnRight Forward Climb"
    state = play(World(TEXTBOOK_CAVE, "aima"), f"{there} {back}")
    assert (state.status, state.score) == ("won", 988)


@pytest.mark.parametrize(
    ("actions", "status", "score"),
    [
        ("Exit", "living", 0),
        ("Up Shoot Exit", "won", 100),
        ("Up Shoot Step Exit", "living", 100),
        ("Up Shoot Right Step Step", "dead", 100),
        ("Up Step Step Shoot", "dead", 0),
        ("Up Shoot Step Right Step Step PickUp PickUp Left Step Step Down Step Exit", "won", 1100),
    ],
)
def test_the_course_scores_the_gold_and_the_kill(actions, status, score):
    state = play(World(COURSE_CAVE, "course"), actions)
    assert (state.status, state.score) == (status, score)


def test_a_rock_is_quiet_only_in_a_pit_and_there_are_five():
    world = World(COURSE_CAVE, "rocks")
    games = ["Toss", "Step Toss", "Down Toss", "Up Step Toss", "Toss " * 6, "Toss Up"]
    heard = [world.percept(play(world, game)).clink for game in games]
    assert heard == [True, False, True, True, None, None]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_turning_reaches_every_facing(rules):
    for start in Facing:
        for wanted in Facing:
            facing = start
            for action in rules.turning(start, wanted):
                facing = turned(facing, rules.action(action))
            assert facing == wanted


def test_each_rule_set_knows_only_its_own_words():
    with pytest.raises(InputError, match="unknown action 'Step': use TurnLeft"):
        play(World(rules="aima"), "Step")
    with pytest.raises(InputError, match="use course, rocks, aima"):
        World(rules="house")


def test_a_refused_exit_comes_after_the_sensations():
    last = trace_text(World(), ["Step", "Exit"]).split("*" * 33)[-1]
    assert last.strip().split("\n")[1:] == [
        "There is a breeze in here",
        "The exit is in Cell 11",
        "Perception = (clean, breeze, bare, no_bump, quiet, Cell 21, Right, living, 0)",
    ]


def test_the_wumpus_is_blamed_for_a_death_in_its_pit():
    cave = Cave(width=2, height=1, pits={(2, 1)}, wumpus=(2, 1), gold=(2, 1))
    assert "eaten" in trace_text(World(cave), ["Step"])
    assert "fallen" in trace_text(World(cave), ["Shoot", "Step"])
