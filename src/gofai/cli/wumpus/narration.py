"""Describing a game in words and maps."""

from textwrap import fill, indent

from gofai.logic import show
from gofai.text import counted
from gofai.wumpus import Agent, Episode, Status
from gofai.wumpus.agent.survey import KEY as SKETCH_KEY
from gofai.wumpus.pictures import KEY, draw_cave

WIDTH = 100
UNBROKEN = str.maketrans(" ", "\u00a0")


def decision(agent: Agent) -> str:
    """Describe the agent's goal, its plan, and the proof that it rests on."""
    plan, proof = agent.decide(), agent.why()
    lines = [f"Goal {plan.goal}: {plan.reason}", listing("Plan", list(plan.actions))]
    return "\n".join(lines if proof is None else [*lines, indent(str(proof), "  ")])


def learned_facts(episode: Episode) -> str:
    """List the facts that the last percept added to the knowledge base, except `Adjacent`."""
    facts = [show(fact) for fact in episode.learned if fact[0] != "Adjacent"]
    return listing("Learned", facts) if facts else ""


def listing(title: str, items: list[str]) -> str:
    """Write a list that wraps only between its items."""
    text = ", ".join(item.translate(UNBROKEN) for item in items)
    return fill(f"{title}: {text}", WIDTH, subsequent_indent="  ").replace("\u00a0", " ")


def known_map(agent: Agent) -> str:
    """Draw the map as the agent knows it."""
    survey = agent.survey()
    walls = zip(("east", "north"), survey.walls_known, strict=True)
    guessed = " and ".join(side for side, is_known in walls if not is_known)
    return f"{survey}\n{SKETCH_KEY}" + (f"\nWalls not found yet: {guessed}" if guessed else "")


def true_map(episode: Episode) -> str:
    """Draw the true cave, as it is now."""
    key = KEY if episode.state.wumpus_alive else f"{KEY}, x dead wumpus"
    return f"{draw_cave(episode.world.cave, episode.state)}\n{key}"


def ending(episode: Episode) -> str:
    """Summarise a game in one line: how it ended, what was achieved, and the score."""
    state = episode.state
    verdicts = {
        Status.WON: "Won",
        Status.LEFT: "Left",
        Status.DEAD: "Died",
        Status.LIVING: "Gave up, unable to exit with no points," if episode.gave_up else "Stopped",
    }
    gold = "gold taken" if state.has_gold else "no gold"
    wumpus = "wumpus alive" if state.wumpus_alive else "wumpus killed"
    actions = counted(len(episode.actions), "action")
    return f"{verdicts[state.status]} after {actions}: {gold}, {wumpus}, score {state.score:,}"
