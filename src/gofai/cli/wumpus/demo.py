"""The Wumpus part of `gofai demo`."""

from gofai.cli.wumpus.narration import decision, ending
from gofai.wumpus import Episode, Goal, draw_cave
from gofai.wumpus.pictures import KEY


def demo() -> None:
    episode = Episode()
    print(draw_cave(episode.world.cave, episode.state), f"{KEY}. The agent sees none.", sep="\n")
    for goal in Goal.KILL, Goal.EXPLORE:
        while episode.agent.decide().goal is not goal:
            episode.step()
        print(f"\n{decision(episode.agent)}")
    print(f"\n{ending(episode.finish())}")
