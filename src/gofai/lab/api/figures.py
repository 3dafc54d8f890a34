"""The Download buttons: what a page shows, as the figure that a command draws with -o."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from gofai.blocks.picture import plan_svg, task_svg
from gofai.drawing import svg_of
from gofai.errors import InputError
from gofai.games.pictures import state_svg
from gofai.lab.api import blocks, wumpus
from gofai.lab.api.drawings import Download
from gofai.lab.api.games.operations import Match, borrow_match
from gofai.lab.api.search.operations import MAX_AUDITED
from gofai.lab.api.search.queries import Search
from gofai.lab.work import Job, Query, Text, operation
from gofai.logic.pictures import steps_svg
from gofai.search import SearchTree, audit
from gofai.search.comparison import DEFAULT_LIMIT
from gofai.search.family import algorithm_named
from gofai.search.pictures import audit_svg, result_svg
from gofai.search.pictures.graph import with_estimates
from gofai.wumpus.episode import game_svg
from gofai.wumpus.pictures import known_svg

PERCEPTS = {"Breeze": "Breeze", "Nasty": "Stench"}  # By the agent's predicate.


class SearchFigure(Search, Download):
    draw: Literal["plan", "tree", "audit"] = "plan"
    step: NonNegativeInt | None = None  # Draw the tree after so many expansions, or at the end.


@operation("figures/search", exclusive=True)
def search(query: SearchFigure, job: Job) -> str:
    """Draw a search's tree, its result or its heuristic's audit, as a file to download."""
    scene, h = query.scene_and_heuristic(job.options)
    if query.draw == "audit":
        return query.file(audit_svg(audit(scene.problem, h, max_states=MAX_AUDITED)))
    name = query.algorithm
    tree = SearchTree(name, step=query.step, describe=lambda s: str(scene.shown(s)["text"]))
    found = query.solve(scene, h, watch=tree.watch, limit=DEFAULT_LIMIT)
    if query.draw == "tree":
        return query.file(str(svg_of(tree)))
    used = query.heuristic if algorithm_named(name).informed else None
    return query.file(result_svg(found.about(with_estimates(scene.source, used, h))))


class CaveFigure(wumpus.Game, Download):
    draw: Literal["cave", "known"] = "known"
    step: int = Field(0, ge=0, le=10**6)


@operation("figures/wumpus", exclusive=True)
def cave(query: CaveFigure, job: Job) -> str:
    """Draw the true cave, or what the agent knows of it, as a file to download."""
    with query.after(query.step, job) as played:
        if query.draw == "cave":
            return query.file(game_svg(played.episode.world, played.episode.actions))
        sketch = played.episode.agent.survey()
    visited = {at: known.facts for at, known in sketch.squares.items() if "Visited" in known.facts}
    percepts = {at: [PERCEPTS[p] for p in PERCEPTS if p in facts] for at, facts in visited.items()}
    marks = {at: known.label for at, known in sketch.squares.items() if at not in visited}
    return query.file(known_svg(sketch.size, percepts, marks=marks))


class StateFigure(Match, Download):
    pass


@operation("figures/state", exclusive=True)
def state(query: StateFigure, job: Job) -> str:
    """Draw a game's state, as a file to download."""
    with borrow_match(query.text, job, query.steps) as match:
        return query.file(state_svg(match.game, match.position.state))


class ProofStep(Query):
    text: Text
    reason: Text
    holds: bool
    premises: list[NonNegativeInt]


class ProofFigure(Download):
    steps: list[ProofStep] = Field(min_length=1)


@operation("figures/proof", exclusive=True)
def proof(query: ProofFigure, job: Job) -> str:
    """Draw a proof tree, as a file to download."""
    if any(number >= len(query.steps) for step in query.steps for number in step.premises):
        raise InputError("a premise is not a step of the proof")
    return query.file(steps_svg([step.model_dump() for step in query.steps]))


class BlocksFigure(blocks.Attempt, Download):
    draw: Literal["task", "plan", "moves"] = "plan"


@operation("figures/blocks", exclusive=True)
def stacks(query: BlocksFigure, job: Job) -> str:
    """Draw a blocks task, the user's moves or a shortest plan, as a file to download."""
    task = query.chosen()
    if query.draw == "moves":
        moves = query.legal_moves(task)[0]
        return query.file(plan_svg(task, moves[: max(0, len(moves) - query.back)]))
    figure = task_svg(task) if query.draw == "task" else svg_of(blocks.shortest(task, job))
    return query.file(str(figure))
