"""`gofai maze learn`: when to restart a hill descent."""

import json
from collections import deque
from enum import StrEnum
from itertools import islice
from pathlib import Path
from statistics import fmean, stdev
from typing import Annotated

import typer

from gofai.cli.batches import in_time
from gofai.cli.maze.options import use_kernels
from gofai.cli.options import Json, OptionalTimeLimit, Seed
from gofai.cli.terminal import print_json, print_table, tracked
from gofai.files import check_writable, write_file
from gofai.learn import epsilon_greedy, softmax
from gofai.maze import RestartPolicy, restart_bandit, restart_sarsa
from gofai.maze.restarting import DEPTHS, MOST_GOS, STRETCH, TARGET, Stage

app = typer.Typer(no_args_is_help=True, help="Learn when to restart a hill descent on 5x5 mazes.")
Epsilon = Annotated[
    float, typer.Option("--epsilon", metavar="E", help="The chance of a random choice.")
]


class Strategy(StrEnum):
    epsilon_greedy = "epsilon-greedy"
    softmax = "softmax"


@app.command()
def bandit(
    strategy: Annotated[
        Strategy, typer.Option("--strategy", help="How to choose an arm.")
    ] = Strategy.epsilon_greedy,
    epsilon: Epsilon = 0.2,
    tau: Annotated[float, typer.Option("--tau", metavar="T", help="Softmax's temperature.")] = 30,
    pulls: Annotated[
        int, typer.Option("--pulls", metavar="N", min=1, help="How many descents.")
    ] = 20_000,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    as_json: Json = False,
) -> None:
    """Learn which length of descent gives the most utility, 2^depth / iterations."""
    use_kernels()
    choose = softmax(tau) if strategy is Strategy.softmax else epsilon_greedy(epsilon)
    tallies = in_time(time_limit, restart_bandit(choose, pulls=pulls, seed=seed))
    tally = deque(tracked(tallies, "Pulling arms", pulls), maxlen=1).pop()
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
    episodes: Annotated[
        int, typer.Option("--episodes", metavar="N", min=1, help="Mazes to learn from.")
    ] = 6000,
    epsilon: Epsilon = 0.1,
    alpha: Annotated[
        float | None,
        typer.Option(
            "--alpha", metavar="A", help="A fixed step size, in place of one that shrinks."
        ),
    ] = None,
    gamma: Annotated[float, typer.Option("--gamma", metavar="G", help="The discount.")] = 1.0,
    trials: Annotated[
        int,
        typer.Option(
            "--trials", metavar="N", min=2, max=10**7, help="Fresh runs to test the policy on."
        ),
    ] = 3000,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Save the policy, for generate --policy."
        ),
    ] = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    as_json: Json = False,
) -> None:
    """Learn when to GO on and when to RESTART, to reach depth 18 in the fewest iterations."""
    check_writable(output)
    use_kernels()
    learning = restart_sarsa(
        episodes=episodes, epsilon=epsilon, alpha=alpha, gamma=gamma, seed=seed
    )
    last = deque(
        tracked(in_time(time_limit and time_limit / 2, learning), "Learning", episodes), maxlen=1
    ).pop()
    policy = RestartPolicy.learned(last)
    if output:
        write_file(output, json.dumps(policy.to_json()) + "\n")
    rivals = {"learned": policy, "fixed": RestartPolicy.fixed(MOST_GOS)}
    costs = {
        name: cost(rival, trials, seed + 1, time_limit and time_limit / 4)
        for name, rival in rivals.items()
    }
    if as_json:
        print_json(policy.to_json() | {"episodes": last.number} | costs)
        return
    print(f"The policy after {last.number:,} episodes. A GO is {STRETCH} iterations of descent;")
    print("- marks a stage that the policy never leads to.\n")
    rows = [
        [gos, *(choice(policy, Stage(gos, depth)) for depth in DEPTHS)]
        for gos in range(MOST_GOS + 1)
    ]
    print_table(["GOs so far", f"Depth <={DEPTHS[0]}", *map(str, DEPTHS[1:])], rows, left=0)
    print(f"\nIterations for a maze of depth {TARGET}, on fresh runs:\n")
    names = {"learned": "Learned", "fixed": f"Best fixed period, {MOST_GOS} GOs"}
    print_table(
        ["Policy", "Mean", "Std. error", "Runs"],
        [[names[name], *map(round, found.values())] for name, found in costs.items()],
    )


def choice(policy: RestartPolicy, stage: Stage) -> str | None:
    return policy.action(stage) if policy.meets(stage) else None


def cost(policy: RestartPolicy, trials: int, seed: int, seconds: float | None) -> dict[str, float]:
    runs = in_time(seconds, islice(policy.runs(seed=seed), trials), least=2)
    spent = [iterations for _, iterations in tracked(runs, "Testing", trials)]
    return {
        "iterations": fmean(spent),
        "error": stdev(spent) / len(spent) ** 0.5,
        "runs": len(spent),
    }
