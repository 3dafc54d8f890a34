"""The Search page's menu, and running, comparing and auditing a search."""

from collections import Counter
from itertools import count
from typing import Any

from gofai.lab.api.search.exercises import EXERCISES
from gofai.lab.api.search.queries import Search, World, heuristic_choices
from gofai.lab.api.search.recording import Recording, TreeFull
from gofai.lab.api.search.scenes import Scene, action_name
from gofai.lab.work import Job, Query, operation
from gofai.search import ALGORITHMS, Event, Kind, audit
from gofai.search.comparison import DEFAULT_LIMIT
from gofai.search.family import Settings, algorithm_named
from gofai.search.problem import Heuristic

SECONDS_EACH = 4  # For each algorithm of a comparison.
MAX_AUDITED = 40_000
MAX_COUNTEREXAMPLES = 50


@operation("search/menu")
def menu(query: Query, job: Job) -> dict[str, object]:
    """List the algorithms, the words for their steps, and the exercises."""
    algorithms = {
        name: {
            "title": algorithm.title,
            "guarantee": algorithm.guarantee,
            "lines": algorithm.lines,
            "frontier": algorithm.frontier,
            "informed": algorithm.informed,
            "remembers": algorithm.remembers,
        }
        for name, algorithm in ALGORITHMS.items()
    }
    meanings = {kind: kind.meaning for kind in Kind}
    return {
        "algorithms": algorithms,
        "meanings": meanings,
        "exercises": EXERCISES,
        "limit": DEFAULT_LIMIT,
    }


@operation("search/world")
def world(query: World, job: Job) -> dict[str, object]:
    """Return a world as a drawing and as text, with the heuristics that it offers."""
    scene = query.scene(job.options)
    heuristics = heuristic_choices(scene.source, job.options)
    return {"text": scene.text, "drawing": scene.drawing, "heuristics": list(heuristics.items())}


@operation("search/run")
def run(query: Search, job: Job) -> dict[str, object]:
    """Record every step of one search. If the tree had to be cut, there is no outcome."""
    algorithm, recording = algorithm_named(query.algorithm), Recording()

    def watch(event: Event) -> None:
        """Record one event of the search, and report progress."""
        job.progress("Searching")
        recording.watch(event)

    scene, h = query.scene_and_heuristic(job.options)
    try:
        outcome = query.solve(scene, h, watch=watch)
    except TreeFull:
        outcome = None
    estimates = scene.estimates(h) if algorithm.informed else {}
    steps = recording.as_dict(scene, algorithm, Settings(h, depth=query.depth, weight=query.weight))
    return {**steps, "outcome": outcome and outcome.as_dict(), "estimates": estimates}


@operation("search/compare")
def compare(query: Search, job: Job) -> dict[str, object]:
    """Send each algorithm's result as soon as it is known, and return the budget that each had."""
    budget: dict[str, Any] = {"limit": DEFAULT_LIMIT, "time_limit": SECONDS_EACH}
    scene, h = query.scene_and_heuristic(job.options)
    for done, (name, algorithm) in enumerate(ALGORITHMS.items()):
        if not algorithm.suits(scene.problem):
            continue
        job.progress(algorithm.title, done, len(ALGORITHMS))
        result = comparison_row(query, scene, h, algorithm=name, **budget)
        job.partial(result | {"estimates": scene.estimates(h) if algorithm.informed else {}})
    return budget


def comparison_row(
    query: Search, scene: Scene, h: Heuristic[Any], **more: Any
) -> dict[str, object]:
    """Run one search, and return its result, its path, and a count of expansions at each place."""
    expansions: Counter[object] = Counter()

    def watch(event: Event) -> None:
        """Count the expansions of each state."""
        if event.kind is Kind.EXPAND:
            expansions[event.node.state] += 1

    result = query.solve(scene, h, watch=watch, **more)
    heat: Counter[str] = Counter()
    for state, times in expansions.items():
        heat[scene.locate(state)[0]] += times
    path, actions = map(scene.shown, result.states or ()), map(action_name, result.plan or ())
    return result.as_dict() | {"heat": heat, "path": list(path), "actions": list(actions)}


@operation("search/audit")
def audit_heuristic(query: Search, job: Job) -> dict[str, object]:
    """Find h and h* of every state, and the worst counterexamples as indices of states."""
    states_seen = count(1)
    scene, h = query.scene_and_heuristic(job.options)

    def reporting(state: object) -> float:
        """Return h(state), and report progress."""
        job.progress("Checking states", next(states_seen))
        return h(state)

    found = audit(scene.problem, reporting, max_states=MAX_AUDITED)
    estimates = scene.estimates(h)
    number = {estimate.state: i for i, estimate in enumerate(found.estimates)}
    return {
        "verdict": found.as_dict(),
        "estimates": estimates,
        "states": [
            {**scene.shown(state), "h": estimate, "hStar": true_cost}
            for state, estimate, true_cost in found.estimates
        ],
        "overestimates": [number[estimate.state] for estimate in found.overestimates],
        "inconsistent": sorted({number[drop.state] for drop in found.inconsistencies}),
        "drops": [
            (number[drop.state], action_name(drop.action), drop.cost, number[drop.successor])
            for drop in found.inconsistencies[:MAX_COUNTEREXAMPLES]
        ],
    }
