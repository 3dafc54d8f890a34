"""The circuit against the interpreter on random recursive games.

For a long run: python -m tests.games.test_circuit_recursion FIRST_SEED LAST_SEED
"""

import random
import sys
from contextlib import contextmanager

import pytest

from gofai.games import Description, Interpreter
from gofai.games.circuit.building import diagrams, inlining, narrowing, splitting
from gofai.games.circuit.building.apart import Output
from gofai.games.circuit.building.cache import unpack
from gofai.games.circuit.engine import Circuit
from gofai.games.languages.reading import read
from tests.games.random_rules import recursive_game
from tests.games.test_circuit import in_this_process, view

pytestmark = pytest.mark.slow


@contextmanager
def lowered_thresholds(size=2):
    """Make the grounder rewrite small relations as it does large ones."""
    with pytest.MonkeyPatch.context() as patch:
        for module in narrowing, diagrams, inlining:
            patch.setattr(module, "MIN_SIZE", size)
        patch.setattr(splitting, "MIN_INVARIANT", 1)
        yield


def compare(seed):
    """Ask both engines everything about a few states along a game, and a few with random facts."""
    rng = random.Random(seed)
    description = Description(read(recursive_game(seed)).rules)
    with lowered_thresholds(rng.choice([2, 2, 20, 10**9])):
        fast = Circuit(description, unpack(in_this_process(description, Output.BLUEPRINT)))
    plain, facts = Interpreter(description), fast.facts(fast.initial)
    assert facts == plain.facts(plain.initial)
    for step in range(4):
        here, there = fast.state(facts), plain.state(facts)
        assert view(fast, here) == view(plain, there)
        assert fast.playouts([here], max_steps=0) == plain.playouts([there], max_steps=0)
        move = [rng.choice(plain.legal(there, "a"))]
        assert fast.sees(here, move, "a") == plain.sees(there, move, "a")
        facts = plain.facts(plain.next(there, move))
        assert fast.facts(fast.next(here, move)) == facts
        if step >= 1:
            facts = [fact for fact in fast.blueprint.facts if rng.random() < step / 4]


# The last two have a loop of gates that is only partly needed, which is rare.
@pytest.mark.parametrize("seed", [*range(23), 95, 298])
def test_the_engines_agree_on_random_recursive_games(seed):
    compare(seed)


if __name__ == "__main__":
    seeds, failed = range(int(sys.argv[1]), int(sys.argv[2]) + 1), []
    for seed in seeds:
        try:
            compare(seed)
        except AssertionError:
            failed.append(seed)
            print("differs:", seed, flush=True)
    print(f"{len(failed)} of {len(seeds)} games differ")
    sys.exit(bool(failed))
