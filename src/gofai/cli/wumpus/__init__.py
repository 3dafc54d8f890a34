"""`gofai wumpus`: watch the agent or play by hand, evaluate it, make caves, read its rules."""

import typer

from gofai.cli.wumpus.evaluate import evaluate
from gofai.cli.wumpus.narration import decision, ending
from gofai.cli.wumpus.new import new
from gofai.cli.wumpus.play import play
from gofai.wumpus import Episode
from gofai.wumpus.agent import default_knowledge
from gofai.wumpus.agent.planner import Goal
from gofai.wumpus.pictures import KEY, draw_cave

app = typer.Typer(no_args_is_help=True)
for command in play, evaluate, new:
    app.command()(command)


@app.command()
def knowledge() -> None:
    """Print the agent's rules, to read, or to edit for --knowledge."""
    print(default_knowledge(), end="")


def demo() -> None:
    """Play the built-in cave and explain two of the agent's decisions, for `gofai demo`."""
    episode = Episode()
    print(draw_cave(episode.world.cave, episode.state), f"{KEY}. The agent sees none.", sep="\n")
    for goal in Goal.KILL, Goal.EXPLORE:
        while episode.agent.decide().goal is not goal:
            episode.step()
        print(f"\n{decision(episode.agent)}")
    print(f"\n{ending(episode.finish())}")
