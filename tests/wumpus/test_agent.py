"""How the agent plays."""

from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.wumpus import Caves, expectation, wide_cave
from gofai import InputError
from gofai.wumpus import Agent, Episode, Percept, Status, parse_cave, random_cave
from gofai.wumpus.agent import default_knowledge
from gofai.wumpus.agent.belief import Belief
from gofai.wumpus.agent.lookahead import WALK, Kind, Stakes, appraise
from gofai.wumpus.agent.planner import Goal
from gofai.wumpus.agent.regions import only, rectangle
from gofai.wumpus.agent.walls import Walls, sides
from gofai.wumpus.cave import HOME

pytestmark = pytest.mark.slow

RULES = "course", "rocks", "aima"
OWN_RULES = [line for line in default_knowledge().split("\n") if "=>" in line]
RASH_RULES = [
    "Adjacent(?x, ?y) => Safe(?y)",
    "Adjacent(?x, ?y) & ~Pit(?y) => Solid(?y)",
    "Adjacent(?x, ?y) & ~Visited(?y) & ~Breeze(?x) => Safe(?y)",
    "Adjacent(?x, ?y) => Gold(?y)",
    "Adjacent(?x, ?y) & Nasty(?x) => Wumpus(?y)",
    "Adjacent(?x, ?y) & Breeze(?x) => Pit(?y)",
    "Visited(?x) => Wumpus(?x)",
    "Gold(Nowhere)",
    "Gold(Cell 11, Cell 12)",
    "Wumpus(Cell 900_900)",
    "Holding(Gold)",
    "Dead(Wumpus)",
]


def played(cave, **options):
    """The finished game and the goals pursued in it. It fails where `finish` would hang."""
    episode, goals = Episode(cave, **options), set()
    while not episode.is_over:
        assert len(episode.actions) < 40 * cave.width * cave.height
        goals.add(episode.agent.decide().goal)
        episode.step()
    return episode, goals


@pytest.mark.parametrize(("rules", "walls_known"), list(product(RULES, [True, False])))
def test_it_wins_in_the_courses_cave(rules, walls_known):
    state = Episode(rules=rules, walls_known=walls_known).finish().state
    assert state.status is Status.WON
    assert state.score > 950 if rules == "aima" else state.score == 1100


@pytest.mark.parametrize(("rules", "walls_known"), list(product(RULES, [True, False])))
def test_cautious_never_dies_and_leaves_no_safe_square_unsearched(rules, walls_known):
    for seed in range(25):
        cave = random_cave((1 + seed % 6, 2 + seed % 5), seed=seed, pit_chance=0.15)
        episode, goals = played(cave, rules=rules, walls_known=walls_known)
        assert episode.state.status is not Status.DEAD
        assert episode.state.square == HOME
        assert Goal.GAMBLE not in goals
        unexplored = episode.agent.base.ask("Safe(?x) & ~Visited(?x) & ~Wall(?x)")
        assert episode.state.has_gold or not unexplored


@pytest.mark.parametrize("rules", RULES)
def test_it_kills_a_wumpus_that_bars_the_way(rules):
    episode, _ = played(parse_cave(". . W . G"), rules=rules)
    assert episode.state.has_gold
    assert not episode.state.wumpus_alive


def test_a_shot_that_misses_proves_a_square_safe():
    episode, _ = played(parse_cave("W .\n. G"), rules="aima")
    assert episode.actions[:2] == ["Shoot", "Forward"]
    assert episode.state.wumpus_alive
    assert episode.state.has_gold


def test_the_textbooks_arrow_is_kept_when_a_kill_gains_nothing():
    assert Episode(rules="aima").finish().state.arrows == 1


def test_rocks_open_a_way_past_a_breeze():
    cave = parse_cave(". . W\nP . .\n. . G")
    assert played(cave, rules="course")[0].gave_up
    episode, goals = played(cave, rules="rocks")
    assert Goal.TOSS in goals
    assert episode.state.score == 1100


def test_bold_takes_a_risk_that_pays_and_no_other():
    cave = parse_cave("G . . .\nP . P .\n. . . .\n. . W .")
    episode, goals = played(cave, rules="aima", policy="bold")
    assert Goal.GAMBLE in goals
    assert episode.state.has_gold
    assert not played(cave, rules="aima", policy="cautious")[0].state.has_gold
    assert played(parse_cave("P W\n. G"), rules="aima", policy="bold")[0].actions == ["Climb"]


def test_bold_does_not_stake_the_gold_for_the_kill():
    _, goals = played(parse_cave("...W\nP...\n....\n.GP."), rules="course", policy="bold")
    assert Goal.GOLD in goals
    assert Goal.GAMBLE not in goals


def test_bold_beats_cautious_in_exact_expectation():
    assert Caves.all(3).chance() == pytest.approx(1)
    cautious, _, cautious_deaths = expectation("cautious", side=3)
    bold, _, bold_deaths = expectation("bold", side=3)
    assert cautious_deaths == 0 < bold_deaths
    assert bold > cautious


def test_the_look_ahead_counts_what_a_shot_opens_up():
    """In a 2x2 cave with no pits, a shot either way frees all but the wumpus's square."""
    cave = rectangle(2, 2)
    belief = Belief(cave, arrows=1, rocks=0, solid=cave)
    belief = belief.entered(only(HOME), breeze=False, stench=True)
    found = appraise(belief, Stakes(gold=900, kill=0, death=None))
    assert [venture.kind for venture, _ in found] == [Kind.SHOT, Kind.SHOT]
    assert [worth for _, worth in found] == pytest.approx([(900 + 600) / 2] * 2)


def test_sizes_are_weighed_as_a_count_of_all_caves_would(monkeypatch):
    """After a step east from a calm start, a breeze and a stench that a wall might not explain."""
    monkeypatch.setattr("gofai.wumpus.agent.walls.USUAL_SIDE", 2)
    walls, belief = Walls(None, 2, (2, 1)), Belief(rectangle(5, 2), arrows=1, rocks=0)
    belief = belief.entered(only(HOME), breeze=False, stench=False)
    belief = belief.entered(only((2, 1)), breeze=True, stench=True)
    weights = []
    for prior, width in sides(None, 2):
        others = list(product(range(1, width + 1), (1, 2)))[1:]
        suspects = {(2, 2), (3, 1)}.intersection(others)
        pits = sum(
            prod(0.2 if pit else 0.8 for pit in layout)
            for layout in product((False, True), repeat=len(suspects))
            if any(layout)
        )
        weights.append(prior * pits * len(suspects) * (len(others) - 1) / len(others) ** 2)
    chances = [chance for chance, _ in walls.caves(belief, gold_seen=False)]
    assert chances == pytest.approx([weight / sum(weights) for weight in weights])


def test_the_look_ahead_charges_for_the_arrow_and_for_walking():
    cave = rectangle(3, 1)
    belief = Belief(cave, arrows=1, rocks=0, solid=cave)
    belief = belief.entered(only(HOME), breeze=False, stench=True)
    [(_, worth)] = appraise(belief, Stakes(gold=1000, kill=0, death=None, action=1, arrow=10))
    assert worth == pytest.approx(1000 - 10 - WALK - WALK / 2)


def test_it_explores_a_wide_cave_with_the_walls_hidden():
    episode, _ = played(wide_cave(20), rules="aima", walls_known=False)
    assert episode.state.status is Status.LEFT
    assert len(episode.agent.base.facts("Visited")) > 370
    assert episode.agent.survey().size == (20, 20)


@pytest.mark.parametrize("rules", RULES)
def test_act_alone_and_copies_give_the_same_actions(rules):
    for seed in range(8):
        episode = Episode(random_cave(5, seed=seed), rules=rules, policy="bold").finish()
        world, agent = episode.world, Agent(rules=rules, size=5, policy="bold")
        state = world.initial
        for action in episode.actions:
            twin = agent.copy()
            assert agent.act(world.percept(state)) is twin.act(world.percept(state)) is action
            state, agent = world.step(state, action), twin


def test_each_proof_holds_when_the_agent_acts_on_it():
    for seed in range(10):
        episode = Episode(random_cave(4, seed=seed), rules="rocks")
        while not episode.is_over:
            plan, proof = episode.agent.decide(), episode.agent.why()
            assert proof or (plan.goal is not Goal.EXPLORE and proof is None)
            episode.step()


def test_it_follows_a_person_and_then_takes_over():
    episode = Episode(rules="rocks", walls_known=False)
    for action in "Down", "Step", "Toss", "PickUp", "Exit", "Right", "Step", "Toss":
        episode.step(action)
    assert episode.learned == [("Quiet", "Cell 31"), ("Pit", "Cell 31")]
    assert episode.agent.survey().squares[3, 1].pit == 1
    assert episode.finish().state.score == 1100


def test_it_will_not_plan_from_a_place_that_it_may_have_left():
    agent = Agent()
    agent.perceive(Percept())
    agent.do("Up")
    for too_soon in agent.decide, lambda: agent.do("Step"):
        with pytest.raises(InputError, match="not yet perceived"):
            too_soon()


def without(fragment):
    return "\n".join(rule for rule in OWN_RULES if fragment not in rule)


def test_the_planner_acts_on_what_the_rules_conclude():
    assert "Step" not in Episode(knowledge=without("Calm")).finish().actions
    assert "PickUp" not in Episode(knowledge=without("Glitter")).finish().actions
    assert Episode(knowledge=RASH_RULES[0]).finish().state.status is Status.DEAD


def test_the_planner_believes_the_rules_even_against_its_percepts():
    plan = Episode(knowledge="Wumpus(Cell 12)").agent.decide()
    assert (plan.goal, plan.actions) == (Goal.KILL, ("Up", "Shoot"))
    fearful = f"{default_knowledge()}Breeze(?x) & Adjacent(?x, ?y) => Pit(?y)"
    cave = parse_cave(". . W\nP . .\n. . G")
    assert Goal.TOSS not in played(cave, rules="rocks", knowledge=fearful)[1]


@settings(max_examples=60)
@given(
    st.sets(st.sampled_from(OWN_RULES), max_size=2),
    st.lists(st.sampled_from(RASH_RULES), max_size=3),
    st.sampled_from(RULES),
    st.sampled_from(["cautious", "bold"]),
    st.integers(0, 1000),
)
def test_no_rules_can_make_it_loop(dropped, added, rules, policy, seed):
    knowledge = "\n".join([*(rule for rule in OWN_RULES if rule not in dropped), *added])
    options = {"rules": rules, "policy": policy, "walls_known": seed % 2, "knowledge": knowledge}
    assert played(random_cave(4, seed=seed, pit_chance=0.1), **options)[0].is_over


@pytest.mark.parametrize(
    ("size", "percepts", "cause"),
    [
        ((2, 1), [Percept(), Percept(breeze=True)], "no cave fits"),
        ((2, 1), [Percept(), Percept(stench=True)], "no cave fits"),
        ((3, 3), [Percept(breeze=True), Percept()], "whether the rock clinked"),
    ],
)
def test_percepts_that_no_cave_gives_are_refused(size, percepts, cause):
    agent = Agent(rules="rocks", size=size)
    agent.act(percepts[0])
    with pytest.raises(InputError, match=cause):
        agent.act(percepts[1])


@pytest.mark.parametrize(
    "options", [{"policy": "rash"}, {"rules": "chess"}, {"size": 0}, {"knowledge": "A(?x) =>"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        Agent(**options)
