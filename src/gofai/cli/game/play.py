"""`gofai game play`: a person against the computer, in the terminal."""

from collections.abc import Sequence
from typing import Annotated

import typer

from gofai.cli.game import shared
from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Effort,
    Engine,
    EngineName,
    GameFile,
    PlayClock,
    PlayerThreads,
)
from gofai.cli.options import OptionalSeed
from gofai.cli.terminal import print_table, progress, prompt
from gofai.errors import InputError, excerpt
from gofai.games.matches import Clocks, Match
from gofai.games.matches.seats import local_player
from gofai.games.walk import matching
from gofai.logic.terms import Term
from gofai.plugins import blaming_plugins

ADVISER = "auto"
USUAL_CLOCK = 1.0  # With a seed, a fixed effort takes its place, so that the game repeats.
HELP = "Type a move, or enough of its end to tell it apart; or hint, undo or quit."


def play(
    file: GameFile = DEFAULT_GAME,
    role: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your role; by default, the first.")
    ] = None,
    against: Annotated[str, typer.Option(metavar="PLAYER", help="Who plays the others.")] = "auto",
    play_clock: PlayClock = None,
    effort: Effort = None,
    threads: PlayerThreads = 1,
    seed: OptionalSeed = None,
    engine: Engine = EngineName.AUTO,
) -> None:
    """Play a game against the computer."""
    game = shared.open_game(file, engine)
    roles = game.description.seated_roles
    mine = [r for r in roles if role is None or str(r).lower() == role.lower()]
    if not mine:
        choices = ", ".join(map(str, roles))
        raise InputError(f"{excerpt(role)} is no role of this game: choose from {choices}")
    local_player(against)  # A remote player could not undo.
    players = [ADVISER if each == mine[0] else against for each in roles]
    with blaming_plugins(against):
        is_free = play_clock is None and effort is None and seed is None
        clocks = Clocks.chosen(None, USUAL_CLOCK if is_free else play_clock, effort)
        match = Match(game, players, clocks=clocks, seed=seed, threads=threads)
        Console(match, mine[0]).play()


class Console:
    """A person's side of a match. The player in the person's seat only gives hints."""

    def __init__(self, match: Match, role: Term) -> None:
        self.match, self.game, self.role = match, match.game, role
        self.hidden = self.game.description.hides_information
        self.spelled = self.game.description.spelled
        self.index = self.game.roles.index(role)

    def play(self) -> None:
        """Play the match to its end or until the person quits, making their forced moves."""
        print(f"You are {self.role}. {HELP}")
        match = self.match
        with progress("Getting ready"):
            match.start()
        while match.position.playable and len(match.history) < match.max_steps:
            legal = match.position.legal[self.index]
            if len(legal) == 1:
                self.step(legal[0])
            elif not self.take_turn(legal):
                return
        print()
        shared.print_state(self.game, match.position.state)
        print(shared.ending(self.game, match.position))

    def take_turn(self, legal: Sequence[Term]) -> bool:
        """Prompt until the person moves or undoes a move. Return False if they quit."""
        print()
        if not self.hidden:
            shared.print_state(self.game, self.match.position.state)
        shared.print_terms("legal", self.spelled(legal))
        while (line := prompt(f"{self.role}> ")) is not None and line.lower() != "quit":
            if len(found := matching(line, legal)) == 1:
                self.step(found[0])
                return True
            if line.lower() == "undo":
                self.undo()
                return True
            if line.lower() == "hint":
                self.hint()
            elif found:
                shared.print_terms("which one?", self.spelled(found))
            else:
                print(f"That is not a legal move. {HELP}")
        return False

    def step(self, mine: Term) -> None:
        """Play one step with this move as the person's, and print what they may see of it."""
        with progress("Thinking"):
            self.match.step(given={self.role: mine})
        if not self.hidden:
            print(shared.chosen_moves(self.game, self.match.history[-1]))
        elif percepts := self.match.news[self.role].percepts:
            shared.print_terms("you see", percepts)

    def undo(self) -> None:
        """Go back to the person's last choice."""
        past = enumerate(reversed(self.match.history), 1)
        self.match.undo(next((n for n, then in past if len(then.legal[self.index]) > 1), 0))

    def hint(self) -> None:
        """Print the computer's value for each of the person's moves, the best first."""
        with progress("Thinking"):
            decision = self.match.hint(self.role)
        values = decision.values if decision else {}
        rows = [
            (
                self.game.description.spell(move),
                f"{worth.value:.1f}",
                worth.visits,
                "proven" if worth.proven else "",
            )
            for move, worth in sorted(values.items(), key=lambda pair: -pair[1].value)
        ]
        print_table(["move", "value", "visits", ""], rows)
