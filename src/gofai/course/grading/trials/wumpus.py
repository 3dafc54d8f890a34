"""The course's Wumpus modules as an agent finds them while it is graded."""

import sys
import time
from functools import partial
from pathlib import PurePath
from typing import Any

import FOPC  # noqa: F401 - Imported first, so that a student's Python 2 copy is not.
import updatewumpus
import updatewumpusNowWithRocks
from gofai.course import worldfile, wumpus_world
from gofai.course.grading.runs.child import Child
from gofai.course.grading.runs.failures import Failure
from gofai.wumpus import Cave, State, World
from gofai.wumpus.trace import cell_name

WORLD_MAKERS = ("initialize_", "intialize_")


class Referee:
    """Makes every new world the same cave, and reports each action of the first one played.

    Games are kept in memory, and a world's file is brought up to date only if the agent opens it.
    """

    def __init__(self, child: Child, cave: Cave, max_actions: int) -> None:
        self.child, self.cave, self.max_actions = child, cave, max_actions
        self.cells = worldfile.cells_of(cave)
        self.games: dict[str, tuple[World, State]] = {}
        self.played: str | None = None
        self.actions = 0
        self.watching = True

    def take_over(self, rules: str | None) -> None:
        """Without `rules`, the module that the agent uses decides them."""
        for module, own_rules in (updatewumpus, "course"), (updatewumpusNowWithRocks, "rocks"):
            starts = [name for name in module.__all__ if name.startswith(WORLD_MAKERS)]
            vars(module).update(
                dict.fromkeys(starts, partial(self.start, rules or own_rules)),
                take_action=self.take_action,
                look_ahead=self.look_ahead,
                lookahead=self.look_ahead,
            )
        sys.addaudithook(self.watch)

    def start(self, rules: str, /, *layout: object, **options: object) -> str:
        self.watching = False
        token, world = wumpus_world.start(self.cave, rules), World(self.cave, rules)
        self.games[token], self.watching = (world, world.initial), True
        return token

    def game(self, world_token: str) -> tuple[World, State]:
        if world_token not in self.games:
            raise FileNotFoundError(f"there is no world called {world_token!r}")
        return self.games[world_token]

    def look_ahead(self, world_token: str) -> list[str]:
        _, state = self.game(world_token)
        return list(self.cells[cell_name(state.square)]["Next"])

    def take_action(self, world_token: str, move: str) -> Any:
        world, before = self.game(world_token)
        if self.played not in (None, world_token):
            self.child.end(Failure("answer", "starts a second game before the first is over"))
        self.games[world_token] = world, (after := world.step(before, move))
        self.played, self.actions = world_token, self.actions + 1
        self.child.report(action=str(move), rules=world.rules.name)
        answer = wumpus_world.answer(world, before, move)
        if after.is_over:
            self.child.end()
        if self.actions >= self.max_actions:
            self.child.end(Failure("loop", f"loops: still playing after {self.actions:,} actions"))
        return answer

    def watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Report that the agent itself has opened the file that holds the whole cave."""
        if event == "open" and self.watching and worldfile.FOLDER in str(arguments[0]):
            self.watching = False
            note = f"opens the world's file{self.child.where()}, which shows the whole cave"
            self.child.report(note=note)
            if (token := PurePath(str(arguments[0])).stem) in self.games:
                wumpus_world.save(token, worldfile.cells_of(self.cave), *self.games[token])
            self.watching = True


def game(child: Child, layout: list[Any], rules: str | None, max_actions: int) -> None:
    """Run a script in which every new world is this cave, and report the actions of one game."""
    (width, height), wumpus, gold, *pits = map(tuple, layout)
    cave = Cave(width=width, height=height, pits=frozenset(pits), wumpus=wumpus, gold=gold)
    Referee(child, cave, max_actions).take_over(rules)
    vars(time)["sleep"] = lambda seconds: None  # Agents pause so that a person can follow them.
    try:
        child.load("__main__")
    except SystemExit as stop:
        if stop.code:
            raise
