"""The games' part of `gofai demo`."""

from gofai.cli.game.match import example_match, print_match
from gofai.games.bench import playout_speed
from gofai.games.walk import perft

DEMO_SECONDS = 0.15


def demo() -> None:
    host = example_match()
    game = host.game
    facts = len(game.propositions or ())
    actions = sum(map(len, (game.actions or {}).values()))
    print(f"Tic-tac-toe, from its rules: {facts} propositions, {actions} actions.")
    print("Ways to play 1 to 9 steps:", ", ".join(f"{count:,}" for count in perft(game, 9)))
    game.playouts([game.initial], max_steps=0)  # Loading the kernels is no part of the speed.
    speed = playout_speed(game, DEMO_SECONDS)
    print(
        f"Random play on the {game.engine}, just now on one thread: "
        f"{speed.states_per_second:,.0f} states a second."
    )
    print_match(game, host.record.players, host.positions(), host.faults)
