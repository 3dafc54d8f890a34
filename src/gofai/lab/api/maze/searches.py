"""Local search for mazes, and the two restart learners. Long runs are sent as frames."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, Literal

from pydantic import Field

from gofai.errors import warn
from gofai.lab.api.maze.scenes import numbers, read
from gofai.lab.work import Job, Query, Seed, operation
from gofai.learn import epsilon_greedy, softmax
from gofai.maze import Board, Maze, maze_to_text, solve
from gofai.maze.engines import landscape
from gofai.maze.generator import check_size
from gofai.maze.landscape import MazeLandscape
from gofai.maze.methods import BANDIT, DEFAULTS, SARSA, on_budget
from gofai.maze.objectives import objective_named
from gofai.maze.obstacles import with_obstacles
from gofai.maze.progression import casual_order
from gofai.maze.restarting import CHOICES, GO, RESTART, RestartPolicy, restart_bandit, restart_sarsa
from gofai.optimize import watch

FRAMES = 200
BATCH_SECONDS = 0.05  # Between two batches of frames.
BROWSER_SECONDS = 60  # With no kernels, the learners would take many minutes.
PREPARING = "Getting ready, which is slow only once"


def send_frames(frames: Iterable[object], job: Job) -> int:
    """Send frames as they come, a batch at a time, and return their number."""
    batch, sent, count = [], -BATCH_SECONDS, 0
    for frame in frames:
        batch.append(frame)
        count += 1
        if job.deadline.elapsed - sent > BATCH_SECONDS:
            job.partial(batch)
            batch, sent = [], job.deadline.elapsed
        if job.options.in_browser and job.deadline.elapsed > BROWSER_SECONDS:
            warn(f"in a browser this stops after {BROWSER_SECONDS} s: the installed lab goes on")
            break
    job.partial(batch)
    return count


class Variant(Query):
    """A request for a new maze with this board and these rules."""

    rows: int = Field(5, ge=2, le=20)
    columns: int = Field(5, ge=2, le=20)
    tiling: Literal["square", "hex", "triangle"] = "square"
    torus: bool = False
    queen: bool = False
    no_u_turn: bool = False
    walls: int = Field(0, ge=0, le=200)
    blocked: int = Field(0, ge=0, le=200)
    seed: Seed = 0

    def board(self) -> Board:
        """Build the requested board, with its walls and blocked tiles placed at random."""
        empty = Board(**self.model_dump(exclude={"walls", "blocked", "seed"}))
        return with_obstacles(empty, walls=self.walls, blocked=self.blocked, seed=self.seed)


@operation("maze/new")
def new(query: Variant, job: Job) -> str:
    """Design a puzzle that is good to solve by hand, and return its text."""
    order = casual_order(query.board())
    job.progress(PREPARING)
    for now in order.search(query.seed):
        job.progress(f"Designing a maze: attempt {now.descents}")
    return maze_to_text(now.best)


class Search(Query):
    """A request to generate a maze by local search."""

    text: str = Field(max_length=50_000)  # A maze, whose board, start and goal are used.
    objective: Literal["length", "design", "own"] = "length"
    method: Literal["descent", "restarts", "uphill", "annealing"] = "annealing"
    iterations: int = Field(DEFAULTS["iterations"], ge=10, le=5_000_000)  # Over all descents.
    descents: int = Field(DEFAULTS["descents"], ge=1, le=100)
    uphill: float = Field(DEFAULTS["uphill"], ge=0, le=1, alias="probability")
    temperature: float = Field(DEFAULTS["temperature"], ge=0, le=1e6)
    decay: float = Field(DEFAULTS["decay"], gt=0, le=1)
    seed: Seed = 0


@dataclass
class WithEnds:
    """A landscape whose random mazes take their start and goal from a given maze."""

    mazes: MazeLandscape
    given: Maze

    def random_state(self, rng: Random) -> Maze:
        """Make a random maze that keeps the given maze's start and goal."""
        return self.mazes.random_state(rng).with_goal(self.given.goal).with_start(self.given.start)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.mazes, name)


@operation("maze/search")
def search(query: Search, job: Job) -> int:
    """Run a local search. Send animation frames with the current maze, and the best if new."""
    maze, every = read(query.text), max(1, query.iterations // FRAMES)
    check_size(maze.board)
    name = job.options.own("objective") if query.objective == "own" else query.objective
    objective = objective_named(name)
    settings = query.model_dump(include={"descents", "uphill", "temperature", "decay"})
    method = on_budget(query.method.removesuffix("ing"), query.iterations, **settings)

    def with_route(maze: Maze) -> dict[str, object]:
        """Describe a maze for the page, with the cells of a shortest solution if it has one."""
        path = solve(maze).path
        return numbers(maze) | {"route": [at.cell for at in maze.follow(path)] if path else None}

    def frames() -> Iterator[object]:
        best = None
        mazes: Any = WithEnds(landscape(maze.board, objective), maze)
        for now in watch(mazes, method, seed=query.seed, every=every):
            job.progress("Searching", now.iterations, query.iterations)
            new_best = with_route(now.best) if now.best != best else None
            yield vars(now) | {"state": with_route(now.state), "best": new_best}
            best = now.best

    job.progress(PREPARING)
    return send_frames(frames(), job)


class Bandit(Query):
    """A request to run the bandit that chooses how long a descent should be."""

    chooser: Literal["greedy", "softmax"] = "greedy"
    epsilon: float = Field(BANDIT["epsilon"], ge=0, le=1)
    tau: float = Field(BANDIT["tau"], gt=0, le=10_000)
    pulls: int = Field(BANDIT["pulls"], ge=6, le=100_000)
    seed: Seed = 0


@operation("maze/bandit")
def bandit(query: Bandit, job: Job) -> int:
    """Run the bandit over lengths of descent. Send frames with the arms' pulls and mean rewards."""
    choose = softmax(query.tau) if query.chooser == "softmax" else epsilon_greedy(query.epsilon)

    def frames() -> Iterator[object]:
        for tally in restart_bandit(choose, pulls=query.pulls, seed=query.seed):
            job.progress("Pulling arms", tally.pulls, query.pulls)
            if tally.pulls <= len(tally.arms) or is_shown(tally.pulls, query.pulls):
                yield vars(tally) | {"pulls": tally.pulls, "best": tally.best}

    job.progress(PREPARING)
    return send_frames(frames(), job)


class Sarsa(Query):
    """A request to learn a restart policy by SARSA."""

    epsilon: float = Field(SARSA["epsilon"], ge=0, le=1)
    episodes: int = Field(SARSA["episodes"], ge=1, le=100_000)
    seed: Seed = 0


@operation("maze/sarsa")
def sarsa(query: Sarsa, job: Job) -> int:
    """Run SARSA. Send animation frames with the Q-values and the mean of the latest rewards."""

    def frames() -> Iterator[object]:
        rewards = []
        for episode in restart_sarsa(**query.model_dump()):
            job.progress("Learning", episode.number, query.episodes)
            rewards.append(episode.reward)
            if is_shown(episode.number, query.episodes):
                policy, q = RestartPolicy.learned(episode), episode.values
                stages = [
                    stage._asdict()
                    | {"go": q.get((stage, GO)), "restart": q.get((stage, RESTART))}
                    | {"action": policy.action(stage)}
                    for stage in CHOICES
                ]
                recent = rewards[-max(1, query.episodes // 10) :]
                yield {
                    "episode": episode.number,
                    "reward": episode.reward,
                    "mean": fmean(recent),
                    "window": len(recent),
                    "stages": stages,
                }

    job.progress(PREPARING)
    return send_frames(frames(), job)


def is_shown(number: int, last: int) -> bool:
    """Tell whether a pull or an episode gets a frame: they are spread evenly over the run."""
    return number in (1, last) or number % max(1, last // FRAMES) == 0
