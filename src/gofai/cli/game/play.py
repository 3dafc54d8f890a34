"""`gofai game play`: a person against the computer, in the terminal."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import typer

from gofai.cli.game.shared import (
    DEFAULT_GAME,
    Effort,
    Engine,
    EngineName,
    GameFile,
    PlayClock,
    chosen_clocks,
    chosen_moves,
    ending,
    open_game,
    print_state,
    print_terms,
)
from gofai.cli.options import OptionalSeed
from gofai.cli.terminal import print_table, progress, prompt
from gofai.errors import InputError, excerpt
from gofai.games import Game
from gofai.games.game import MAX_STEPS
from gofai.games.matches import Clocks
from gofai.games.matches.contestant import Contestant, News
from gofai.games.matches.seats import local_player
from gofai.games.players import PLAYERS, Budget, Player
from gofai.games.walk import Position, look
from gofai.logic.terms import Term
from gofai.plugins import blaming_plugins

HELP = "Type a move, or enough of its end to tell it apart; or hint, undo or quit."


def play(
    file: GameFile = DEFAULT_GAME,
    role: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your role; by default, the first.")
    ] = None,
    against: Annotated[str, typer.Option(metavar="PLAYER", help="Who plays the others.")] = "mcts",
    play_clock: PlayClock = None,
    effort: Effort = None,
    seed: OptionalSeed = None,
    engine: Engine = EngineName.AUTO,
) -> None:
    """Play a game against the computer."""
    game = open_game(file, engine)
    roles = game.description.seated_roles
    mine = [r for r in roles if role is None or str(r).lower() == role.lower()]
    if not mine:
        choices = ", ".join(map(str, roles))
        raise InputError(f"{excerpt(role)} is no role of this game: choose from {choices}")
    with blaming_plugins(against):
        Table(game, mine[0], against, chosen_clocks(play_clock, effort), seed).play()


class Table:
    """A game in progress. The person's own contestant gives the hints."""

    def __init__(
        self, game: Game, role: Term, against: str, clocks: Clocks, seed: int | None
    ) -> None:
        self.game, self.role, self.rng = game, role, random.Random(seed)
        self.kind, effort = local_player(against)
        self.budget = Budget(seconds=clocks.play, effort=effort or clocks.effort)
        self.hidden = game.description.hides_information
        self.index = game.roles.index(role)
        self.rewind([])

    def rewind(self, history: list[Position]) -> None:
        """Start again, and repeat these steps."""
        self.history: list[Position] = []
        self.position = look(self.game, self.game.initial)
        self.contestants = {
            role: Contestant(self.game, role, self.kind_for(role), self.rng.getrandbits(32))
            for role in self.game.description.seated_roles
        }
        for position in history:
            self.advance(position.moves or ())

    def kind_for(self, role: Term) -> type[Player]:
        return PLAYERS["mcts"] if role == self.role else self.kind

    def advance(self, moves: Sequence[Term]) -> None:
        state = self.position.state
        for role, contestant in self.contestants.items():
            contestant.hear(News.of(self.game, state, moves, role))
        self.history.append(replace(self.position, moves=tuple(moves)))
        self.position = look(self.game, self.game.next(state, moves))

    def play(self) -> None:
        print(f"You are {self.role}. {HELP}")
        while self.position.playable and len(self.history) < MAX_STEPS:
            legal = self.position.legal[self.index]
            if len(legal) == 1:
                self.step(legal[0])
            elif not self.take_turn(legal):
                return
        print()
        print_state(self.game, self.position.state)
        print(ending(self.game, self.position))

    def take_turn(self, legal: Sequence[Term]) -> bool:
        """Ask until something changes. False if the person leaves."""
        print()
        if not self.hidden:
            print_state(self.game, self.position.state)
        print_terms("legal", legal)
        while (line := prompt(f"{self.role}> ")) is not None and line.lower() != "quit":
            if len(found := matching(line, legal)) == 1:
                self.step(found[0])
                return True
            if line.lower() == "undo":
                turns = [
                    n for n, past in enumerate(self.history) if len(past.legal[self.index]) > 1
                ]
                self.rewind(self.history[: max(turns, default=0)])
                return True
            if line.lower() == "hint":
                self.hint()
            elif found:
                print_terms("which one?", found)
            else:
                print(f"That is not a legal move. {HELP}")
        return False

    def step(self, mine: Term) -> None:
        pairs = zip(self.game.roles, self.position.legal, strict=True)
        with progress("Thinking"):
            moves = [mine if role == self.role else self.move(role, legal) for role, legal in pairs]
        if not self.hidden:
            print(chosen_moves(self.game, replace(self.position, moves=tuple(moves))))
        elif percepts := self.game.sees(self.position.state, moves, self.role):
            print_terms("you see", percepts)
        self.advance(moves)

    def move(self, role: Term, legal: Sequence[Term]) -> Term:
        contestant = self.contestants.get(role)
        move = contestant.decide(self.budget).move if contestant and contestant.legal() else None
        return move if move and move in legal else self.rng.choice(legal)

    def hint(self) -> None:
        with progress("Thinking"):
            values = self.contestants[self.role].decide(self.budget).values
        rows = [
            (move, f"{worth.value:.1f}", worth.visits, "proven" if worth.proven else "")
            for move, worth in sorted(values.items(), key=lambda pair: -pair[1].value)
        ]
        print_table(["move", "value", "visits", ""], rows)


def matching(line: str, moves: Sequence[Term]) -> list[Term]:
    """The moves that a person may mean: `(mark 1 2)`, `mark(1,2)` and `1 2` are all one."""

    def words(text: object) -> list[str]:
        return re.findall(r"[^\s(),]+", str(text).lower())

    typed = words(line)
    exact = [move for move in moves if words(move) == typed]
    return exact or [move for move in moves if typed and words(move)[-len(typed) :] == typed]
