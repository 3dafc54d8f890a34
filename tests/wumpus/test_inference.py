"""The agent's knowledge, against the list of all caves that would have felt the same."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import pytest

from gofai import InputWarning
from gofai.errors import InputError, listening
from gofai.wumpus import Agent, Cave, Episode, Percept, World, random_cave
from gofai.wumpus.agent.counting import weight
from gofai.wumpus.agent.questions import reply
from gofai.wumpus.agent.regions import beside, beside_several, line, only, rectangle, squares_in
from gofai.wumpus.cave import HOME, MAX_SIDE, Facing, around, in_line
from gofai.wumpus.trace import cell_name

pytestmark = pytest.mark.slow

RULES = "course", "rocks", "aima"


def subsets(items):
    return [frozenset(some) for n in range(len(items) + 1) for some in combinations(items, n)]


@cache
def all_caves(width, height):
    squares = list(product(range(1, width + 1), range(1, height + 1)))[1:]
    return [
        Cave(width=width, height=height, pits=pits, wumpus=wumpus, gold=HOME)
        for pits in subsets(squares)
        for wumpus in squares
    ]


def wander(cave, rules, size, candidates, rng):
    """Act at random without dying, and yield the agent with the games that agree so far."""
    world, agent = World(cave, rules), Agent(rules=rules, size=size)
    state, games = world.initial, [(World(other, rules), world.initial) for other in candidates]
    choices = [a for a in world.rules.actions if a is not world.rules.leave]
    odds = [
        len(choices) if a is world.rules.forward else 0.3 if a == "Shoot" else 1 for a in choices
    ]
    for _ in range(40):
        percept = world.percept(state)
        agent.perceive(percept)
        games = [(w, s) for w, s in games if not s.is_over and w.percept(s) == percept]
        yield agent, games
        while world.step(state, action := rng.choices(choices, odds)[0]).is_over:
            pass
        agent.do(action)
        state, games = world.step(state, action), [(w, w.step(s, action)) for w, s in games]


def is_safe(square, games):
    return not any(w.cave.is_deadly(square, wumpus_alive=s.wumpus_alive) for w, s in games)


@pytest.mark.parametrize("seed", range(45))
def test_the_agent_knows_exactly_what_the_percepts_entail(seed):
    rng = random.Random(seed)
    rules, size = RULES[seed % 3], rng.choice([(3, 3), (3, 3), (4, 2), (2, 4), (1, 5)])
    caves, count = all_caves(*size), size[0] * size[1] - 1
    cave = rng.choice([c for c in caves if len(c.pits) <= 2 and not c.is_breezy(HOME)])
    checked = None
    for agent, games in wander(cave, rules, size, caves, rng):
        if checked == (checked := (len(games), len(agent.base.facts()))):
            continue
        prior = [0.2 ** len(w.cave.pits) * 0.8 ** (count - len(w.cave.pits)) for w, _ in games]
        for square, known in agent.survey().squares.items():
            pits = [square in w.cave.pits for w, _ in games]
            lairs = [s.wumpus_alive and square == w.cave.wumpus for w, s in games]
            assert ("Safe" in known.facts) == is_safe(square, games)
            assert ("Pit" in known.facts) == all(pits)
            if games[0][1].wumpus_alive:
                assert ("Wumpus" in known.facts) == all(lairs)
            for chance, truths in (known.pit, pits), (known.wumpus, lairs):
                share = sum(p for p, true in zip(prior, truths, strict=True) if true) / sum(prior)
                assert chance == pytest.approx(share)


@pytest.mark.parametrize("seed", range(9))
def test_safety_is_sound_and_complete_when_the_walls_are_hidden(seed):
    """The candidates reach one square past the true cave, which is as far as a percept tells."""
    rng = random.Random(seed)
    sizes = [size for size in product(range(1, 4), repeat=2) if size != (1, 1)]
    candidates = [cave for size in sizes for cave in all_caves(*size)]
    cave = rng.choice([cave for cave in all_caves(2, 2) if len(cave.pits) <= 1])
    for agent, games in wander(cave, RULES[seed % 3], None, candidates, rng):
        for square, known in agent.survey().squares.items():
            if max(square) <= 3:
                assert ("Safe" in known.facts) == is_safe(square, games)


@pytest.mark.parametrize("seed", range(18))
def test_entailment_agrees_with_the_caves_that_fit(seed):
    rng, rules, is_hidden = random.Random(seed), RULES[seed % 3], seed >= 12
    caves = all_caves(3, 2)
    cave = rng.choice([c for c in caves if len(c.pits) <= 1 and not c.is_breezy(HOME)])
    size, checked = None if is_hidden else cave.size, None
    for agent, games in wander(cave, rules, size, caves, rng):
        if checked == (checked := len(games)):
            continue
        for square in cave.squares():
            deadly = agent.counterexample(square)
            assert (deadly is None) == bool(agent.why_safe(square))
            if is_hidden:
                continue
            assert deadly is None or replace(deadly, gold=HOME) in [w.cave for w, _ in games]
            for name, values in [
                ("Pit", {square in w.cave.pits for w, _ in games}),
                ("Wumpus", {square == w.cave.wumpus for w, _ in games}),
            ]:
                wanted = "unknown" if len(values) > 1 else "no" if True in values else "yes"
                assert reply(agent, f"~{name}({cell_name(square)})").verdict == wanted


def test_a_negated_hazard_with_a_variable_lists_only_what_is_proven():
    episode = Episode()
    episode.step("Step")
    near = reply(episode.agent, "Adjacent(Cell 21, ?x) & ~Pit(?x)")
    assert (near.answers, bool(near.proofs[0])) == ([{"?x": "Cell 11"}], True)
    assert reply(episode.agent, "~Pit(?x) & ~Visited(?x)").answers == [{"?x": "Cell 12"}]


def test_a_question_in_other_words_is_offered_the_agents():
    agent, heard = Episode().agent, []
    with listening(heard.append):
        assert not reply(agent, "Stench(?x)").answers
        assert not reply(agent, "Clink(?x)").answers
    assert "is Nasty" in str(heard[0])
    assert "Clink" not in str(heard)
    with pytest.raises(InputError, match=r"write Safe\(Cell 22\)"):
        reply(agent, "Safe(2,2)")


def test_two_stenches_clear_a_square_that_no_rule_can():
    world = World(Cave(width=4, height=4, pits=(), wumpus=(2, 2), gold=(4, 4)), "aima")
    agent, state = Agent(rules="aima", size=4), world.initial
    agent.perceive(world.percept(state))
    for action in "Forward TurnLeft TurnLeft Forward TurnRight Forward".split():  # noqa: SIM905
        state = world.step(state, action)
        agent.do(action)
        learned = agent.perceive(world.percept(state))
    assert {("Wumpus", "Cell 22"), ("Safe", "Cell 31"), ("Safe", "Cell 13")} <= set(learned)
    assert "only Cell 22 can fit the stench in Cell 21 and Cell 12" in str(agent.why_safe((3, 1)))
    assert not agent.why_safe((2, 2))


@pytest.mark.parametrize("seed", range(20))
def test_model_counting_agrees_with_a_truth_table(seed):
    rng = random.Random(seed)
    clauses = frozenset(rng.getrandbits(9) & rng.getrandbits(9) | 1 << i for i in range(0, 9, 2))
    models = [pits for pits in range(2**9) if all(pits & clause for clause in clauses)]
    expected = sum(0.2 ** pits.bit_count() * 0.8 ** (9 - pits.bit_count()) for pits in models)
    assert weight(clauses) == pytest.approx(expected)


@pytest.mark.parametrize("size", [(5, 4), (MAX_SIDE, 2), (2, MAX_SIDE)])
def test_regions_keep_the_geometry_of_squares(size):
    cave, inside = random_cave(size, seed=1, pit_chance=0.4), rectangle(*size)
    assert set(squares_in(inside)) == set(cave.squares())
    pits = sum(map(only, cave.pits))
    for near, least in (beside(pits), 1), (beside_several(pits), 2):
        expected = {s for s in cave.squares() if len(cave.pits.intersection(around(s))) >= least}
        assert set(squares_in(near & inside)) == expected
    for square, facing in product([HOME, size, (2, 2)], Facing):
        crossed = {s for s in cave.squares() if in_line(square, facing, s)} - {square}
        assert set(squares_in(line(square, facing) & inside)) == crossed


def test_entailment_knows_where_the_gold_was_and_where_the_cave_ends():
    agent = Episode().finish().agent
    assert agent.entails("Gold(Cell 32) & ~Gold(Cell 11) & ~Pit(Cell 32)")
    assert agent.entails("Adjacent(Cell 44, Cell 34) & ~Adjacent(Cell 11, Cell 22)")
    assert agent.why_safe("Cell 32")
    assert agent.counterexample("Cell 32") is None
    with pytest.warns(InputWarning, match="Cell 55 is outside"):
        assert agent.entails("~Pit(Cell 55)")


def test_a_proof_shows_the_question_as_it_was_asked():
    agent = Agent(rules="aima", size=4)
    agent.perceive(Percept())
    proof = agent.entails("Visited(Cell 11) | Visited(Cell 22)").proof()
    assert (proof.text, proof.holds) == ("Visited(Cell 11) | Visited(Cell 22)", True)
    assert "True" not in str(proof)
