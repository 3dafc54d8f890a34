"""`gofai maze learn`: when to restart hill climbing."""

import json
from collections import deque
from collections.abc import Iterable
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from gofai.cli.batches import UntilStopped
from gofai.cli.maze.options import announce_kernels
from gofai.cli.options import Json, OptionalTimeLimit, Seed, output
from gofai.cli.terminal import notice, print_json, print_table, tracked
from gofai.learn import Tally, epsilon_greedy, softmax
from gofai.maze.methods import BANDIT, SARSA
from gofai.maze.restarting import (
    BEST_FIXED,
    DEPTHS,
    MOST_GOS,
    STRETCH,
    TARGET,
    RestartPolicy,
    Stage,
    cost_of,
    restart_bandit,
    restart_sarsa,
)

T = TypeVar("T")

app = typer.Typer(no_args_is_help=True, help="Learn when to restart hill climbing on 5x5 mazes.")
Epsilon = Annotated[
    float, typer.Option("--epsilon", metavar="E", help="The chance of a random choice.")
]


class Strategy(StrEnum):
    epsilon_greedy = "epsilon-greedy"
    softmax = "softmax"


@app.command()
def bandit(
    strategy: Annotated[
        Strategy, typer.Option(help="How to choose an arm.")
    ] = Strategy.epsilon_greedy,
    epsilon: Epsilon = BANDIT["epsilon"],
    tau: Annotated[float, typer.Option(metavar="T", help="Softmax's temperature.")] = BANDIT["tau"],
    pulls: Annotated[int, typer.Option(metavar="N", min=1, help="How many descents.")] = BANDIT[
        "pulls"
    ],
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    as_json: Json = False,
) -> None:
    """Learn which length of descent gives the most utility, 2^depth / iterations."""
    announce_kernels()
    choose = softmax(tau) if strategy is Strategy.softmax else epsilon_greedy(epsilon)
    tallies = restart_bandit(choose, pulls=pulls, seed=seed)
    with UntilStopped(tracked(tallies, "Pulling arms", pulls), time_limit) as finished:
        if tally := last_of(finished):
            show_arms(tally, strategy, as_json)


def last_of(items: Iterable[T]) -> T | None:
    """Return the last item, or say that there was none and return None."""
    if not (last := deque(items, maxlen=1)):
        notice("Stopped before anything was learned.")
    return last.pop() if last else None


def show_arms(tally: Tally[int], strategy: Strategy, as_json: bool) -> None:
    """Print each bandit arm's mean utility and number of pulls, and name the best arm."""
    arms = list(zip(tally.arms, tally.means, tally.counts, strict=True))
    if as_json:
        listed = [{"iterations": arm, "mean": mean, "count": count} for arm, mean, count in arms]
        print_json({"arms": listed, "best": tally.best, "pulls": tally.pulls})
        return
    print_table(
        ["Iterations", "Mean utility", "Count"],
        [[str(arm), f"{mean:.1f}", count] for arm, mean, count in arms],
        left=0,
    )
    print(
        f"\nAfter {tally.pulls:,} pulls by {strategy}, {tally.best} iterations a descent is best."
    )


@app.command()
def sarsa(
    episodes: Annotated[int, typer.Option(metavar="N", min=1, help="Mazes to learn from.")] = SARSA[
        "episodes"
    ],
    epsilon: Epsilon = SARSA["epsilon"],
    alpha: Annotated[
        float | None,
        typer.Option(metavar="A", help="A fixed step size, in place of one that shrinks."),
    ] = None,
    gamma: Annotated[float, typer.Option(metavar="G", help="The discount.")] = SARSA["gamma"],
    trials: Annotated[
        int, typer.Option(metavar="N", min=2, max=10**7, help="Fresh runs to test the policy on.")
    ] = 3000,
    output: Annotated[
        Path | None, output("--output", "-o", help="Save the policy, for generate --policy.")
    ] = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    as_json: Json = False,
) -> None:
    """Learn when to GO on and when to RESTART, to reach depth 18 in the fewest iterations."""
    announce_kernels()
    learning = restart_sarsa(
        episodes=episodes, epsilon=epsilon, alpha=alpha, gamma=gamma, seed=seed
    )
    half_time = time_limit and time_limit / 2
    with UntilStopped(tracked(learning, "Learning", episodes), half_time) as learnt:
        if not (last := last_of(learnt)):
            return
        policy = RestartPolicy.learned(last)
        if output:
            learnt.save(output, json.dumps(policy.to_json()) + "\n")
        pairs = zip(policy.runs(seed=seed + 1), BEST_FIXED.runs(seed=seed + 1), strict=True)
        tests = islice(pairs, 0 if learnt.interrupted else trials)
        with UntilStopped(tracked(tests, "Testing", trials), half_time) as tested:
            spent = [(learned, fixed) for (_, learned), (_, fixed) in tested]
            columns = zip(("learned", "fixed"), zip(*spent, strict=True), strict=False)
            costs = {name: cost_of(runs) for name, runs in columns if len(runs) >= 2}
            if as_json:
                untested = {"episodes": last.number, "learned": None, "fixed": None}
                print_json(policy.to_json() | untested | costs)
            else:
                show_policy(policy, last.number)
                show_costs(costs)


def show_policy(policy: RestartPolicy, episodes: int) -> None:
    """Print whether the policy continues (GO) or restarts, by time spent and by depth."""
    print(f"The policy after {episodes:,} episodes. A GO is {STRETCH} iterations of descent;")
    print("- marks a stage that the policy never leads to.\n")
    rows = [
        [gos, *(choice(policy, Stage(gos, depth)) for depth in DEPTHS)]
        for gos in range(MOST_GOS + 1)
    ]
    print_table(["GOs so far", f"Depth <={DEPTHS[0]}", *map(str, DEPTHS[1:])], rows, left=0)


def show_costs(costs: dict[str, dict[str, float]]) -> None:
    """Print how many iterations the learned and the fixed policy need to reach the target depth."""
    if not costs:
        print("\nIt was stopped before it could be tested.")
        return
    print(f"\nIterations for a maze of depth {TARGET}, on fresh runs:\n")
    names = {"learned": "Learned", "fixed": f"Best fixed period, {MOST_GOS} GOs"}
    print_table(
        ["Policy", "Mean", "Std. error", "Runs"],
        [[names[name], *map(round, found.values())] for name, found in costs.items()],
    )


def choice(policy: RestartPolicy, stage: Stage) -> str | None:
    """Return the policy's action at a stage, or None if the policy never gets there."""
    return policy.action(stage) if policy.meets(stage) else None
