"""The maze kit's written questions, answered by running its experiments on 5x5 mazes."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean, stdev

from gofai import learn, optimize
from gofai.batch import seeds
from gofai.maze import Design, features, generate, solve
from gofai.maze.landscape import MazeLandscape
from gofai.maze.restarting import (
    BOARD,
    DEPTHS,
    GO,
    MOST_GOS,
    RESTART,
    RestartPolicy,
    RestartWorld,
    Stage,
    restart_bandit,
    restart_sarsa,
)

BUDGET = 10_000  # Iterations in all, where methods are compared.


@dataclass(frozen=True)
class Mean:
    """The mean depth of some runs, with its standard error."""

    value: float
    error: float

    @classmethod
    def of(cls, depths: Sequence[int]) -> "Mean":
        return cls(fmean(depths), stdev(depths) / len(depths) ** 0.5)

    def __str__(self) -> str:
        return f"{self.value:.2f} ± {self.error:.2f}"


class FreeRestarts(RestartWorld):
    """The kit's `Restarting` environment, in which RESTART is allowed even on a fresh maze."""

    def actions(self, stage: Stage) -> Sequence[str]:
        return (GO, RESTART) if super().actions(stage) == (GO,) else super().actions(stage)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


@dataclass(frozen=True)
class Experiments:
    """The handout's experiments. Each method that returns text is a question's Markdown answer."""

    seed: int
    runs: int = 100

    def depth(self, method: optimize.Method) -> Mean:
        """Measure the mean length of the solution in the mazes that a method generates."""
        return mean_depth(method, self.seed, self.runs)

    def descent(self) -> str:
        """Write the model answer on how hill descent improves with more iterations."""
        means = {n: self.depth(optimize.descent(n)) for n in (10, 100, 300, 1000, BUDGET)}
        strict = Mean.of([strict_descent(300, Random(s)) for s in seeds(self.seed, self.runs)])
        return (
            f"{table(['Iterations', 'Mean depth'], means.items())}\n\n"
            "The energy, which is minus the depth, falls fast and then levels off at a local"
            f" minimum. If ties are refused, 300 iterations reach only {strict}. Most steps leave"
            " the shortest path as it is, and only by keeping them can the search cross a plateau."
        )

    def restarts(self) -> str:
        """Write the model answer on how many random restarts are best."""
        means = self.restart_means()
        best = max(means, key=lambda descents: means[descents].value)
        return (
            f"{table(['Descents', 'Mean depth'], means.items())}\n\n"
            f"About {best} descents of {BUDGET // best:,} iterations do best. One long descent"
            " wastes most of its time stuck, and very short ones stop before they reach a minimum."
        )

    def restart_means(self) -> dict[int, Mean]:
        return {n: self.depth(optimize.restarts(BUDGET // n, n)) for n in (1, 5, 10, 20, 100)}

    def uphill(self) -> str:
        """Write the model answer on the best probability of an uphill step."""
        means = {p: self.depth(optimize.uphill_steps(BUDGET, p)) for p in (0, 0.001, 0.01, 0.1, 1)}
        best = max(means, key=lambda p: means[p].value)
        return (
            f"{table(['p', 'Mean depth'], means.items())}\n\n"
            f"Here p = {best} does best. With p = 0 the method is hill descent, and with p = 1"
            " it is a random walk. A small p lets it leave a local minimum, and a large one undoes"
            " its progress faster than it is made."
        )

    def annealing(self) -> str:
        """Write the model answer on the temperature and decay of simulated annealing."""
        settings = [(t, decay) for t in (0.5, 1, 10) for decay in (0.999, 0.9999)]
        means = {pair: self.depth(optimize.annealing(BUDGET, *pair)) for pair in settings}
        (temperature, decay), best = max(means.items(), key=lambda pair: pair[1].value)
        other = max(self.restart_means().values(), key=lambda mean: mean.value)
        gain, noise = best.value - other.value, 2 * (best.error**2 + other.error**2) ** 0.5
        verdict = "beats" if gain > noise else "loses to" if gain < -noise else "is level with"
        return (
            f"{table(['T', 'Decay', 'Mean depth'], ((*k, mean) for k, mean in means.items()))}\n\n"
            f"With T = {temperature} and a decay of {decay}, annealing reaches {best}. That"
            f" {verdict} the best restarts, at {other}. It does well where T stays long near the"
            " size of a small rise: a hot search is a random walk, and a cold one is hill descent."
        )

    def design(self) -> str:
        """Write the model answer that compares mazes made for length and for good design."""
        rows, method = [], optimize.descent(2000)
        for name, objective in ("energy", "length"), ("design_energy", Design()):
            made = (
                generate(BOARD, objective=objective, method=method, seed=each)
                for each in seeds(self.seed, self.runs)
            )
            found = [features(maze) for maze in made]
            figures = [
                (f.moves or 0, f.is_unique, *map(len, (f.black_holes, f.white_holes)))
                for f in found
            ]
            rows.append([name, *(f"{fmean(column):.2f}" for column in zip(*figures, strict=True))])
        header = ["Objective", "Depth", "Share with one solution", "Black holes", "White holes"]
        return (
            f"{table(header, rows)}\n\n"
            "These are the means after 2,000 iterations of hill descent, where `design_energy` is"
            " gofai's own design objective. A good answer trades depth for fewer flaws, and"
            " shows it by such figures."
        )

    def bandit(self) -> str:
        """Write the model answer that compares epsilon-greedy and softmax on the restart bandit."""
        choosers = {f"epsilon = {e}": learn.epsilon_greedy(e) for e in (0, 0.1, 1)}
        choosers |= {f"tau = {tau}": learn.softmax(tau) for tau in (30, 300)}
        pulls = 40 * self.runs
        tallies = {
            name: deque(restart_bandit(choose, pulls=pulls, seed=self.seed), maxlen=1).pop()
            for name, choose in choosers.items()
        }
        rows = [
            [name, f"{fmean(t.means, t.counts):.0f}", f"{max(t.counts) / pulls:.0%}"]
            for name, t in tallies.items()
        ]
        even = tallies["epsilon = 1"]
        arms = ((arm, f"{mean:.0f}") for arm, mean in zip(even.arms, even.means, strict=True))
        return (
            f"{table(['Arm', 'Mean reward'], arms)}\n\n"
            f"The arm of {even.best} iterations pays best in {pulls:,} pulls at random. Rewards are"
            " heavy-tailed, so a short run may rank its neighbours first.\n\n"
            f"{table(['Chooser', 'Mean reward', 'Pulls of its favourite arm'], rows)}\n\n"
            "A large epsilon or tau spends many pulls on poor arms. With a very small one, the"
            " result depends on which arm was lucky at first."
        )

    def sarsa(self) -> str:
        """Write the model answer on the restart policy that SARSA learns."""
        learned = deque(restart_sarsa(episodes=25 * self.runs, seed=self.seed), maxlen=1).pop()
        policy = RestartPolicy.learned(learned)
        rows = [
            [gos, *(policy.action(s) if policy.meets(s := Stage(gos, d)) else "" for d in DEPTHS)]
            for gos in range(1, MOST_GOS)
        ]
        episodes = learn.sarsa(
            FreeRestarts(self.seed),
            learn.epsilon_greedy(0.1),
            episodes=10,
            gamma=0.9,
            max_steps=1000,
        )
        q, fresh = deque(episodes, maxlen=1).pop().values, Stage(0, DEPTHS[0])
        return (
            f"{table(['GOs so far', *(f'Depth {depth}' for depth in DEPTHS)], rows)}\n\n"
            f"This policy was learned in {learned.number:,} episodes, and never meets the blank"
            " states. It restarts where the depth is low for the GOs spent. With the handout's 500"
            " episodes, expect that trend and much noise.\n\n"
            f"With gamma = 0.9, a fresh maze gets Q = {q[fresh, RESTART]:.2f} for RESTART and"
            f" {q[fresh, GO]:.2f} for GO. Restarting is free, and discounting shrinks every cost"
            " that is put off. So the learner restarts for ever, and takes GO only to explore."
        )


@cache
def mean_depth(method: optimize.Method, seed: int, runs: int) -> Mean:
    mazes = (generate(BOARD, method=method, seed=each) for each in seeds(seed, runs))
    return Mean.of([solve(maze).moves or 0 for maze in mazes])


def strict_descent(iterations: int, rng: Random) -> int:
    """Run a hill descent that refuses ties, and return the depth that it reaches."""
    mazes = MazeLandscape(BOARD)
    energy = mazes.energy(maze := mazes.random_state(rng))
    for _ in range(iterations):
        if (new := mazes.energy(neighbour := mazes.step(maze, rng))) < energy:
            maze, energy = neighbour, new
    return solve(maze).moves or 0


def worked_questions(seed: int, runs: int = 100) -> dict[str, str]:
    """Answer each question of the handout, by its title."""
    experiments = Experiments(seed, runs)
    return {
        "3.1 Hill descent": experiments.descent(),
        "3.2 Restarts": experiments.restarts(),
        "3.3 Uphill steps": experiments.uphill(),
        "3.4 Annealing": experiments.annealing(),
        "4 Design": experiments.design(),
        "5 The bandit": experiments.bandit(),
        "6 SARSA": experiments.sarsa(),
    }
