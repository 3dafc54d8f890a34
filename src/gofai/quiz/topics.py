"""The topics by name, and the search for a good question on one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from random import Random

from gofai.errors import InputError, excerpt
from gofai.optimize import Method, minimize
from gofai.quiz.question import Question

TOPICS = "search", "heuristic", "tree", "logic", "wumpus", "game", "maze", "blocks"
LOGIC_METHODS = "chaining", "resolution"
UNTIL_FLAWLESS = Method(iterations=100, descents=10**6, enough=0)


@dataclass(frozen=True)
class Candidates:
    """A topic's questions as a landscape for local search, whose energy is a question's flaws."""

    draw: Callable[[Random], Question]

    def random_state(self, rng: Random) -> Question:
        """Draw a random question, as a state for local search to start from."""
        return self.draw(rng)

    def step(self, question: Question, rng: Random) -> Question:
        """Return a random variation of a question, as a neighbour for local search."""
        return question.variation(rng)

    def energy(self, question: Question) -> float:
        """Return the score that local search minimises: how unsuitable the question is."""
        return question.unsuitability()


def make_question(topic: str, seed: object = 0, *, algorithm: str | None = None) -> Question:
    """Search for a question that exposes every common mistake. The seed is a number or text.

    `algorithm` is one that `search.verify` knows, or for logic chaining or resolution.

    >>> question = make_question("tree", 1)
    >>> question.judge(question.answer).valid
    True
    """
    if topic not in TOPICS:
        raise InputError(f"there is no topic {excerpt(topic)}: use {', '.join(TOPICS)}")
    if topic == "logic" and (topic := algorithm or "chaining") not in LOGIC_METHODS:
        raise InputError(f"logic is by {' or '.join(LOGIC_METHODS)}, not by {excerpt(algorithm)}")
    # Each topic brings its own world with it, so it is imported only when it is asked for.
    kind = getattr(import_module(f"gofai.quiz.{topic}"), f"{topic.title()}Question")
    options = {"algorithm": algorithm} if topic == "search" and algorithm else {}
    draw = partial(kind.random, **options)
    first_seed = Random(f"{topic} {seed}").getrandbits(32)
    return minimize(Candidates(draw), UNTIL_FLAWLESS, seed=first_seed).best
