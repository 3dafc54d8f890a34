"""`gofai wumpus knowledge`"""

from gofai.wumpus import default_knowledge


def knowledge() -> None:
    """Print the agent's rules, to read, or to edit for --knowledge."""
    print(default_knowledge(), end="")
