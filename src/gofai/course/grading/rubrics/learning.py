"""Marking epsilon-greedy and softmax by their frequencies, and the bandit and SARSA by replay.

A count may differ from its mean by up to five standard deviations. A correct program exceeds that
about once in a million times. A replay is exact, and needs no such tolerance.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, isclose, sqrt
from statistics import fmean
from typing import Any

from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Run
from gofai.errors import excerpt

DRAWS = 2000
DEVIATIONS = 5
CHOICES: dict[str, list[tuple[list[float], float]]] = {
    "epsilon_greedy": [([28, 64, 156, 124], 0.3), ([-3, -1], 0.0), ([-2, -9], 0.8)],
    "softmax": [([28, 64, 156, 124], 60), ([9000, 9002, 8999], 2)],
}
ARMS, PULLS = [100, 200, 400, 800, 1600, 3200], 60
SARSA = EPISODES, ALPHA, GAMMA, EPSILON = 200, 0.2, 0.99, 0.3


def chances(name: str, values: Sequence[float], parameter: float) -> list[float]:
    """Return each index's probability under epsilon-greedy or softmax selection, by `name`."""
    top = max(values)
    if name == "epsilon_greedy":
        return [parameter / len(values) + (1 - parameter) * (value == top) for value in values]
    weights = [exp((value - top) / parameter) for value in values]
    return [weight / sum(weights) for weight in weights]


def is_likely(count: int, draws: int, chance: float) -> bool:
    """Tell whether a count is within `DEVIATIONS` standard deviations of its binomial mean."""
    return abs(count - draws * chance) <= DEVIATIONS * sqrt(draws * chance * (1 - chance))


def judge_chooser(name: str, asked: Run) -> str:
    """Require that the student's epsilon-greedy or softmax picks each index as often as is due."""
    for case, (values, parameter) in enumerate(CHOICES[name]):
        chosen = asked.answer("answers")[case * DRAWS : (case + 1) * DRAWS]
        call = f"{name}({values}, {parameter})"
        if wrong := [index for index in chosen if index not in range(len(values))]:
            raise WrongAnswer(f"{call} gives {excerpt(wrong[0])}, not an index")
        for index, chance in enumerate(chances(name, values, parameter)):
            if not is_likely(count := chosen.count(index), DRAWS, chance):
                share = f"{count / DRAWS:.0%} of the time, not {chance:.0%}"
                raise WrongAnswer(f"{call} chooses {index} {share}")
    return "right"


def judge_bandit(played: Run) -> str:
    """Replay the pulls: each follows the chooser, which must be shown the true mean rewards."""
    rewards: list[list[float]] = [[] for _ in ARMS]

    def check_means(means: Any, doing: str) -> None:
        right = [fmean(some or [0]) for some in rewards]
        is_list = isinstance(means, list) and len(means) == len(ARMS)
        if not (is_list and all(map(is_near, means, right))):
            rounded = [round(mean, 1) for mean in right]
            raise WrongAnswer(f"{doing} {excerpt(means)}, where the means are {rounded}")

    chosen, pulls = None, 0
    for kind, given, result in played.answer("log"):
        if kind == "choose":
            check_means(given, f"after {pulls} pulls it gives choose()")
            chosen = ARMS[result]
        elif given not in ARMS or (all(rewards) and given != chosen):
            pull = f"pull {pulls + 1} is of {excerpt(given)}"
            raise WrongAnswer(f"{pull}, not of the arm that choose() gave")
        else:
            rewards[ARMS.index(given)].append(result)
            chosen, pulls = None, pulls + 1
    if pulls != PULLS:
        raise WrongAnswer(f"pulls {pulls} times, not {PULLS}")
    check_means(played.last("means"), "returns")
    return "right"


def is_near(given: object, right: float) -> bool:
    """Tell whether the student's value is a number that equals the right one but for rounding."""
    return isinstance(given, int | float) and isclose(given, right, abs_tol=1e-6)


def judge_sarsa(played: Run) -> str:
    """Replay the student's steps through SARSA's update, and require the same values of Q."""
    episodes, values = played.answer("episodes"), played.last("values")
    q: dict[str, float] = {}
    if len(episodes) != EPISODES:
        raise WrongAnswer(f"plays {len(episodes)} episodes, not {EPISODES}")
    choices = explorations = 0
    for steps in episodes:
        pairs = [*(str([state, action]) for state, action, _ in steps), "the end"]
        for (state, action, reward), (pair, after) in zip(steps, pairwise(pairs), strict=True):
            other = str([state, "GO" if action == "RESTART" else "RESTART"])
            # Just after a restart, the state's own Q may have changed since the choice.
            if state[0] > 0 and pair in q and other in q:
                choices, explorations = choices + 1, explorations + (q[pair] < q[other])
            target = reward + GAMMA * q.get(after, 0.0)
            q[pair] = q.get(pair, 0.0) + ALPHA * (target - q.get(pair, 0.0))
    try:
        given = {str(pair): value for pair, value in values}
    except (TypeError, ValueError):
        cause = f"returns {excerpt(values)}, not a dictionary of Q by (state, action)"
        raise WrongAnswer(cause) from None
    for pair, value in q.items():
        if not is_near(theirs := given.get(pair), value):
            raise WrongAnswer(f"Q{pair} is {excerpt(theirs)}, but the same steps give {value:.4f}")
    if choices < EPISODES or not is_likely(explorations, choices, EPSILON / 2):
        share = f"{explorations} times in {choices}"
        raise WrongAnswer(f"with epsilon {EPSILON} it takes the action of lower value {share}")
    return "right"
