"""The operations of the Wumpus page: lay out a cave, play a game in it, and question the agent."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from pydantic import Field

from gofai import wumpus
from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.lab.api.cache import Cache
from gofai.lab.work import Job, Name, Query, Seed, Text, check_size, operation
from gofai.logic import Not, show
from gofai.logic.printing import show_term
from gofai.wumpus import Cave, Episode, State, World
from gofai.wumpus.agent import default_knowledge
from gofai.wumpus.agent.questions import reply
from gofai.wumpus.agent.survey import Sketch
from gofai.wumpus.cave import Square
from gofai.wumpus.notation import cave_record
from gofai.wumpus.pictures import draw_cave
from gofai.wumpus.rules import RuleSet
from gofai.wumpus.trace import narrate, perception_line, sensations, square_named

MAX_SIDE = 12
MAX_MOVES = 5000
MAX_QUESTION = 1000
MAX_ANSWERS = 50
MAX_SECONDS = 30
CAVES = {"textbook": wumpus.TEXTBOOK_CAVE, "course": wumpus.COURSE_CAVE}
HAZARDS = "Pit", "Wumpus"
HAZARD = re.compile(r"(Pit|Wumpus)\((Cell [\d_]+)\)")
BY_CASES = ("Pit", "Wumpus", "WumpusFree")  # Told only when every possible cave agrees.


class Layout(Query):
    """A request for a cave. A text, if there is one, takes the place of the named cave."""

    cave: Literal["textbook", "course", "random", "guarded"] = "textbook"
    size: int = Field(4, ge=2, le=MAX_SIDE)
    seed: Seed = 1
    text: Text = ""

    def make_cave(self) -> Cave:
        """Parse the request's cave, or else look it up by name, or else make a random one."""
        if self.text.strip():
            cave = wumpus.parse_cave(self.text)
            check_size(max(cave.size), MAX_SIDE, "squares a side")
            return cave
        if self.cave in CAVES:
            return CAVES[self.cave]
        is_guarded = self.cave == "guarded"
        return wumpus.random_cave(self.size, seed=self.seed, solvable=True, needs_kill=is_guarded)


class Game(Layout):
    """A request for a game. The agent chooses wherever `moves` is empty or has ended."""

    rules: Name = "aima"
    policy: Name = "cautious"
    walls_known: bool = True
    knowledge: Text = ""
    moves: list[Name] = Field([], max_length=MAX_MOVES)

    def new_episode(self) -> Episode:
        return Episode(
            self.make_cave(),
            rules=self.rules,
            policy=self.policy,
            walls_known=self.walls_known,
            knowledge=self.knowledge or None,
        )

    def move(self, step: int) -> str | None:
        """Return the action made by hand after so many steps, or None if the agent chooses."""
        return self.moves[step] or None if step < len(self.moves) else None

    @contextmanager
    def after(self, steps: int, job: Job) -> Iterator[Playing]:
        """Yield the game after so many steps, continuing a cached one if its moves agree."""

        def fits(playing: Playing) -> bool:
            """Tell whether a cached game's moves are a prefix of the requested ones."""
            made = len(playing.moves)
            return made <= steps and playing.moves == list(map(self.move, range(made)))

        key = self.model_dump_json(include=Game.model_fields.keys() - {"moves"})
        with (
            reasoning_limit(),
            GAMES.borrow(key, lambda: Playing(self.new_episode()), fits) as playing,
        ):
            while len(playing.moves) < steps and not playing.episode.is_over:
                job.progress("Following the moves", len(playing.moves), steps)
                playing.step(self)
            yield playing


@dataclass
class Playing:
    """A game in progress, its moves by hand so far, and the state before the last step."""

    episode: Episode
    moves: list[str | None] = field(default_factory=list)
    before: State | None = None

    def step(self, game: Game) -> None:
        """Make the next action: the user's if the request has one, or else the agent's."""
        self.before = self.episode.state
        self.moves.append(game.move(len(self.moves)))
        self.episode.step(self.moves[-1])


GAMES: Cache[Playing] = Cache(keep_interrupted=False)


class Frames(Game):
    """A request for some steps of a game. With no `last`, they run to its end."""

    first: int = Field(0, ge=0, le=10**6)
    last: int | None = Field(None, ge=0, le=10**6)


class Question(Game):
    """An ASK, put to the agent as it stands after the moves."""

    question: str = Field(max_length=MAX_QUESTION)


@operation("wumpus/texts")
def texts(query: Layout, job: Job) -> dict[str, object]:
    """Return the texts that the page can edit: the cave, and the agent's usual rules."""
    cave = query.make_cave()
    return {
        "cave": draw_cave(cave),
        "size": max(cave.size),
        "knowledge": default_knowledge(),
    }


@operation("wumpus/play")
def play(query: Frames, job: Job) -> dict[str, object]:
    """Play a game. Return a snapshot after each action, with the maps of what the agent knows."""
    frames: list[dict[str, object]] = []
    maps: list[dict[str, object]] = []
    with query.after(query.first, job) as playing:
        episode = playing.episode
        while len(playing.moves) >= query.first:
            job.progress("Playing actions", len(playing.moves))
            known = known_map(episode.agent.survey())
            if known not in maps[-1:]:
                maps.append(known)
            frames.append(frame(episode, playing.before) | {"map": len(maps) - 1})
            if episode.is_over or len(playing.moves) == query.last:
                break
            playing.step(query)
        actions, trace = list(episode.actions), episode.trace()
    return {
        "cave": cave_record(episode.world.cave),
        "air": [square_percepts(episode.world, square) for square in episode.world.cave.squares()],
        "frames": frames,
        "maps": maps,
        "actions": actions,
        "choices": episode.world.rules.actions,
        "has_rocks": bool(episode.world.rules.rocks),
        "pay": describe_rewards(episode.world.rules),
        "trace": trace,
    }


@operation("wumpus/ask")
def ask(query: Question, job: Job) -> dict[str, object]:
    """Query the agent's knowledge base. Return the answers and proofs, or what is missing.

    There is a `verdict` if entailment settled the question. An answer is `assumed` if it rests on
    negation as failure.
    """
    with query.after(len(query.moves), job) as playing:
        job.progress("Asking")
        found = reply(playing.episode.agent, query.question)
    answers, proofs = found.answers, found.proofs
    worlds = () if found.entailment is None else found.entailment.worlds
    steps = (step for proof in proofs if proof for step in proof.walk())
    return {
        "verdict": found.verdict,
        "caves": list(map(model_cave, worlds)),
        "assumed": any(isinstance(step.literal, Not) for step in steps),
        "count": len(answers),
        "answers": [{x: show_term(v) for x, v in row.items()} for row in answers[:MAX_ANSWERS]],
        "proofs": [proof.steps() for proof in proofs],
    }


def model_cave(world: Mapping[str, bool]) -> dict[str, object]:
    """Turn the truth values of atoms such as `Pit(Cell 22)` into a cave to draw."""
    hazards = [
        (found[1], square_named(found[2]), is_there)
        for atom, is_there in world.items()
        if (found := HAZARD.fullmatch(atom))
    ]
    pits, wumpuses = ([at for k, at, there in hazards if there and k == kind] for kind in HAZARDS)
    size = max(at for _, at, _ in hazards)
    return {"size": size, "pits": pits, "wumpus": wumpuses[0] if wumpuses else None}


@contextmanager
def reasoning_limit() -> Iterator[None]:
    """Bound the time of inference, since typed rules and questions can ask for any amount."""
    with Deadline(MAX_SECONDS) as deadline:
        yield
    if deadline.interrupted:
        raise InputError(f"reasoning stopped at the limit of {MAX_SECONDS} seconds")


def describe_rewards(rules: RuleSet) -> str:
    """Say in a sentence what a rule set pays."""
    amounts = {
        "grabbing the gold": rules.grab_reward,
        "leaving with the gold": rules.escape_reward,
        "killing the wumpus": rules.kill_reward,
        "an action": -rules.action_cost,
        "the arrow": -rules.arrow_cost,
        "dying": -rules.death_cost,
    }
    paid = ", ".join(f"{amount:+,} for {event}" for event, amount in amounts.items() if amount)
    leaving = " Nobody may leave with no points." if rules.leave_needs_points else ""
    return f"The {rules.name} rules pay {paid}.{leaving}"


def frame(episode: Episode, before: State | None) -> dict[str, object]:
    """Describe the present step: what happened, what the agent learned, and what it plans."""
    world, state = episode.world, episode.state
    story = narrate(world, before, episode.actions[-1]) if before else []
    events = dict.fromkeys([*story, *sensations(world, state)])
    return {
        "state": state._asdict(),
        "percept": episode.percept._asdict(),
        "events": [line for line in events if line != perception_line(world, state)],
        "learned": new_facts(episode),
        "plan": None if episode.is_over else describe_plan(episode),
    }


def new_facts(episode: Episode) -> dict[str, list[str]]:
    """Group the facts that the last percept added by their source. Adjacency is left out."""
    told = set(episode.agent.base.told)
    sources: dict[str, list[str]] = {"Perceived": [], "By cases": [], "By rules": []}
    for fact in episode.learned:
        if fact not in told:
            sources["By rules"].append(show(fact))
        elif fact[0] != "Adjacent":
            sources["By cases" if fact[0] in BY_CASES else "Perceived"].append(show(fact))
    return {source: facts for source, facts in sources.items() if facts}


def describe_plan(episode: Episode) -> dict[str, object]:
    """Describe the agent's plan, the squares on its route, and the proof behind it."""
    plan, proof = episode.agent.decide(), episode.agent.why()
    states = accumulate(plan.actions, episode.world.step, initial=episode.state)
    return plan._asdict() | {
        "route": list(dict.fromkeys(state.square for state in states)),
        "proof": None if proof is None else proof.steps(),
    }


def square_percepts(world: World, square: Square) -> dict[str, object]:
    """Tell whether a square has a breeze and a stench."""
    there = world.initial._replace(square=square)
    now, later = world.percept(there), world.percept(there._replace(wumpus_alive=False))
    return {
        "square": square,
        "breeze": now.breeze,
        "stench": now.stench,
        "stench_after_kill": later.stench,
    }


def known_map(sketch: Sketch) -> dict[str, object]:
    """Describe what the agent knows of each square, with its chances."""
    squares = [
        {"square": square, "risk": known.risk, **known._asdict()}
        for square, known in sketch.squares.items()
    ]
    return {"size": sketch.size, "walls_known": sketch.walls_known, "squares": squares}
