"""The four methods differ only in when they keep a step uphill, and how often they start anew."""

from dataclasses import KW_ONLY, dataclass
from math import exp, inf

from gofai.errors import InputError


@dataclass(frozen=True)
class Method:
    """The settings of a local search. A step that does not raise the energy is always kept."""

    iterations: int  # In each descent.
    _: KW_ONLY
    descents: int = 1  # Each begins at a fresh random state.
    uphill: float = 0.0  # The chance of keeping a step uphill, whatever its size.
    temperature: float = 0.0  # At the start of each descent.
    decay: float = 1.0  # Multiplies the temperature after each iteration.
    enough: float = -inf  # The search ends as soon as the energy is this low.

    def __post_init__(self) -> None:
        demands = {
            "the iterations cannot be negative": self.iterations >= 0,
            "there must be at least one descent": self.descents >= 1,
            "the chance of an uphill step must be from 0 to 1": 0 <= self.uphill <= 1,
            "the temperature must be a number, at least 0": 0 <= self.temperature < inf,
            "the decay must be above 0 and at most 1": 0 < self.decay <= 1,
        }
        for demand, is_met in demands.items():
            if not is_met:
                raise InputError(demand)


def chance(rise: float, uphill: float, temperature: float) -> float:
    """Return the probability of accepting a rise in energy: max(uphill, exp(-rise / temperature)).

    The temperature may be 0.
    """
    is_frozen = rise >= 40 * temperature  # exp(-40) is less than any random number but 0.
    return uphill if is_frozen else max(uphill, exp(-rise / temperature))


def descent(iterations: int) -> Method:
    """Make first-choice hill climbing with sideways moves. Lower is better, so it descends."""
    return Method(iterations)


def restarts(iterations: int, descents: int) -> Method:
    """Make random-restart hill climbing: the best of several descents."""
    return Method(iterations, descents=descents)


def uphill_steps(iterations: int, probability: float) -> Method:
    """Make a search that goes uphill with a probability: 0 is hill climbing, 1 a random walk."""
    return Method(iterations, uphill=probability)


def annealing(iterations: int, temperature: float, decay: float) -> Method:
    """Make simulated annealing: keep a rise with probability exp(-rise / T), while T cools."""
    return Method(iterations, temperature=temperature, decay=decay)
