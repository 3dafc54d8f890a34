import random
from itertools import count

import pytest

from gofai.deadline import Deadline
from gofai.games import Description
from gofai.games.interpreter import Interpreter
from gofai.logic import KnowledgeBase
from gofai.logic.limits import TICKS
from tests.games.random_rules import random_game
from tests.logic.reference import RELATIONS, model, random_fact, random_program


def stopped_at(place):
    """A block that is stopped at this checkpoint, or else at this tick of a join."""
    while not next(TICKS):
        pass
    for _ in range(63 - place):
        next(TICKS)
    polls = count()
    return Deadline(stop=lambda: next(polls) >= place % 12 * (place % 2))


@pytest.mark.parametrize("premises", [5, 25])
@pytest.mark.parametrize("head", ["Found", "Found(?x0, ?x1, ?x2, ?x3, ?x4)"])
def test_each_form_of_join_can_be_stopped(premises, head):
    names = [f"?x{n}" for n in range(premises)]
    body = " & ".join(f"N({name})" for name in names)
    kb = KnowledgeBase("".join(f"N({n})\n" for n in range(300)))
    with Deadline(0.05):
        kb.tell(f"{body} & f({', '.join(names)}) = none => {head}")
    assert (kb.rules, len(kb.facts())) == ([], 300)


@pytest.mark.parametrize("seed", range(30))
def test_a_knowledge_base_that_is_stopped_anywhere_stays_right(seed):
    rng, kb = random.Random(seed), KnowledgeBase()
    for sentence in random_program(rng, 6) + [random_fact(rng, RELATIONS) for _ in range(12)]:
        with stopped_at(rng.randrange(24)):
            kb.tell(sentence)
            kb.facts()
            if kb.told and rng.random() < 0.3:
                kb.retract(rng.choice(kb.told))
        assert set(kb.facts()) == model(kb.rules, kb.told)


@pytest.mark.parametrize("seed", range(8))
def test_an_interpreter_that_is_stopped_anywhere_plays_the_same_game(seed):
    def trace(game):
        end, _ = game.playout(game.initial, random.Random(0), max_steps=3)
        return end, game.goals(end), [game.legal(end, role) for role in game.roles]

    description = Description.parse(random_game(seed))
    game = Interpreter(description)
    for checkpoints in range(60):
        with stopped_at(checkpoints):
            trace(game)
    assert trace(game) == trace(Interpreter(description))
