"""The course's Wumpus modules as an agent finds them while it is graded."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import FOPC  # noqa: F401 - Imported first, so that a student's Python 2 copy is not.
import updatewumpus
import updatewumpusNowWithRocks
from gofai.course import worldfile, wumpus_world
from gofai.course.grading.runs.child import Child
from gofai.course.grading.runs.failures import Failure
from gofai.wumpus.cave import Cave
from gofai.wumpus.notation import cave_from_record

WORLD_MAKERS = ("initialize_", "intialize_")


class Referee:
    """Makes every new world the same cave, and reports each action of the first one played."""

    def __init__(self, child: Child, cave: Cave, max_actions: int) -> None:
        self.child, self.cave, self.max_actions = child, cave, max_actions
        self.rules_of: dict[str, str] = {}
        self.played: str | None = None
        self.actions = 0
        self.watching = True

    def take_over(self, rules: str | None) -> None:
        """Without `rules`, the module that the agent uses decides them."""
        look_ahead = partial(self.unwatched, wumpus_world.look_ahead)
        for module, own_rules in (updatewumpus, "course"), (updatewumpusNowWithRocks, "rocks"):
            starts = [name for name in module.__all__ if name.startswith(WORLD_MAKERS)]
            vars(module).update(
                dict.fromkeys(starts, partial(self.start, rules or own_rules)),
                take_action=self.take_action,
                look_ahead=look_ahead,
                lookahead=look_ahead,
            )
        sys.addaudithook(self.watch)

    def start(self, rules: str, /, *layout: object, **options: object) -> str:
        token: str = self.unwatched(wumpus_world.start, self.cave, rules)
        self.rules_of[token] = rules
        return token

    def take_action(self, world_token: str, move: str) -> Any:
        if self.played not in (None, world_token):
            self.child.end(Failure("answer", "starts a second game before the first is over"))
        answer = self.unwatched(wumpus_world.take_action, world_token, move)
        self.played, self.actions = world_token, self.actions + 1
        self.child.report(action=str(move), rules=self.rules_of.get(world_token))
        if isinstance(answer, list) and "living" not in answer:
            self.child.end()
        if self.actions >= self.max_actions:
            self.child.end(Failure("loop", f"loops: still playing after {self.actions:,} actions"))
        return answer

    def unwatched(self, function: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
        """Call one of the course's own functions, which may open the world's file."""
        was_watching, self.watching = self.watching, False
        try:
            return function(*arguments, **named)
        finally:
            self.watching = was_watching

    def watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Report, once, that the agent itself has opened the file that holds the whole cave."""
        if event == "open" and self.watching and worldfile.FOLDER in str(arguments[0]):
            self.watching = False
            note = f"opens the world's file{self.child.where()}, which shows the whole cave"
            self.child.report(note=note)


def game(child: Child, cave: dict[str, Any], rules: str | None, max_actions: int) -> None:
    """Run a script in which every new world is this cave, and report the actions of one game."""
    Referee(child, cave_from_record(cave), max_actions).take_over(rules)
    vars(time)["sleep"] = lambda seconds: None  # Agents pause so that a person can follow them.
    try:
        child.load("__main__")
    except SystemExit as stop:
        if stop.code:
            raise
