"""The assignment's methods by name, with the defaults that the command and the lab share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gofai.errors import InputError, excerpt, warn
from gofai.optimize import Method, annealing, descent, restarts, uphill_steps

DEFAULTS: dict[str, Any] = {
    "iterations": 20_000,
    "descents": 10,
    "uphill": 0.01,
    "temperature": 1,
    "decay": 0.9999,
}
# The defaults of the two learners in `restarting`.
BANDIT: dict[str, Any] = {"epsilon": 0.2, "tau": 30, "pulls": 20_000}
SARSA: dict[str, Any] = {"epsilon": 0.1, "gamma": 1.0, "episodes": 6000}

# How to make each method, and the settings that it takes. `generating` chooses the best itself.
METHODS: dict[str, tuple[Callable[..., Method | None], list[str]]] = {
    "best": (lambda: None, []),
    "random": (partial(descent, 0), []),
    "descent": (descent, ["iterations"]),
    "restarts": (restarts, ["iterations", "descents"]),
    "uphill": (uphill_steps, ["iterations", "uphill"]),
    "anneal": (annealing, ["iterations", "temperature", "decay"]),
}


def method_named(name: str | None = None, **settings: float | None) -> Method | None:
    """Make a method with the settings that are not None. With no name, pick one that takes them.

    >>> method_named(descents=3) == method_named("restarts", descents=3) == restarts(20_000, 3)
    True
    """
    given = without_none(settings)
    fitting = (each for each, (_, takes) in METHODS.items() if given.keys() <= set(takes))
    name = name or next(fitting, "anneal")
    make, takes = maker_of(name)
    for setting in sorted(given.keys() - takes):
        warn(f"{setting} has no effect on the method {name}")
    return make(*((DEFAULTS | given)[setting] for setting in takes))


def on_budget(name: str, iterations: int, **settings: float | None) -> Method:
    """Make a method that spends so many iterations in all. Other methods' settings are ignored."""
    (make, takes), values = maker_of(name), DEFAULTS | without_none(settings)
    descents = max(1, min(values["descents"], iterations)) if "descents" in takes else 1
    values |= {"iterations": iterations // descents, "descents": descents}
    if (method := make(*(values[setting] for setting in takes))) is None:
        raise InputError(f"the method {name} takes no budget of iterations")
    return method


def maker_of(name: str) -> tuple[Callable[..., Method | None], list[str]]:
    """Look up the function that makes a local search method, and the options that it takes."""
    if name not in METHODS:
        raise InputError(f"no method is called {excerpt(name)}: use {', '.join(METHODS)}")
    return METHODS[name]


def without_none(settings: dict[str, float | None]) -> dict[str, float]:
    return {name: value for name, value in settings.items() if value is not None}
