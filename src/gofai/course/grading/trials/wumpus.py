"""Running an agent's script against the course's modules, and testing its knowledge base."""

import builtins
import sys
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any, NoReturn

import FOPC  # noqa: F401 - Imported first, so that a student's Python 2 copy is not.
import updatewumpus
import updatewumpusNowWithRocks
from gofai.course import worldfile, wumpus_world
from gofai.course.grading.runs.child import Child
from gofai.course.grading.runs.failures import Failure, WrongAnswer, explain
from gofai.errors import excerpt
from gofai.wumpus import Cave, State, World
from gofai.wumpus.trace import cell_name

WORLD_MAKERS = ("initialize_", "intialize_")
BUILD_CLASS = builtins.__build_class__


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
        self.is_over = False
        self.watching = True

    def take_over(self, rules: str | None) -> None:
        """Put the referee in the course's Wumpus modules. Without `rules`, each keeps its own."""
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
        """Start a game in the referee's cave, whatever layout is asked for. Return its token."""
        self.watching = False
        token, world = wumpus_world.start(self.cave, rules), World(self.cave, rules)
        self.games[token], self.watching = (world, world.initial), True
        return token

    def game(self, world_token: str) -> tuple[World, State]:
        """Return the world and the current state of the game with this token."""
        if world_token not in self.games:
            raise FileNotFoundError(f"there is no world called {world_token!r}")
        return self.games[world_token]

    def look_ahead(self, world_token: str) -> list[str]:
        """List the squares next to the agent's."""
        _, state = self.game(world_token)
        return list(self.cells[cell_name(state.square)]["Next"])

    def take_action(self, world_token: str, move: str) -> Any:
        """Take and report an action, and return its percept. End the trial if the game is over."""
        if self.is_over:  # The agent has caught the exception that stopped it.
            self.child.end()
        world, before = self.game(world_token)
        if self.played not in (None, world_token):
            self.child.end(Failure("answer", "starts a second game before the first is over"))
        self.games[world_token] = world, (after := world.step(before, move))
        self.played, self.actions = world_token, self.actions + 1
        self.child.report(action=str(move), rules=world.rules.name)
        answer = wumpus_world.answer(world, before, move)
        if after.is_over:
            self.is_over = True
            self.child.end_trial()
        if self.actions >= self.max_actions:
            self.child.end(Failure("loop", f"loops: still playing after {self.actions:,} actions"))
        return answer

    def watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Report it if the agent opens the world's file, which shows the cave (an audit hook)."""
        if event == "open" and self.watching and worldfile.FOLDER in str(arguments[0]):
            self.watching = False
            note = f"opens the world's file{self.child.where()}, which shows the whole cave"
            self.child.report(note=note)
            if (token := PurePath(str(arguments[0])).stem) in self.games:
                wumpus_world.save(token, worldfile.cells_of(self.cave), *self.games[token])
            self.watching = True


class Interception:
    """Replaces `tell` and `ask` in each class defined from now on that has the kit's methods.

    The replacement calls `on_use` with the class, and returns an empty list.
    """

    def __init__(self, on_use: Callable[[type], object]) -> None:
        self.on_use, self.is_on = on_use, True
        builtins.__build_class__ = self.build_class

    def build_class(self, /, *arguments: Any, **options: Any) -> Any:
        """Build a class as Python does, and intercept its attributes if it is a knowledge base."""
        kind = BUILD_CLASS(*arguments, **options)
        if all(hasattr(kind, name) for name in ("tell", "tell_rule", "ask")):
            kind.__getattribute__ = lambda kb, name: self.attribute(kb, name)
        return kind

    def attribute(self, kb: object, name: str) -> Any:
        """Get a knowledge base's attribute. While on, swap `tell` and `ask` for reporting stubs."""
        found = object.__getattribute__(kb, name)

        def replacement(*arguments: object, **options: object) -> list[object]:
            self.on_use(type(kb))
            return []

        return replacement if self.is_on and name in ("tell", "ask") else found


def game(
    child: Child, layout: list[Any], rules: str | None, max_actions: int, forgets: bool = False
) -> None:
    """Run a script in which every new world is this cave, and report the actions of one game.

    If it `forgets`, its knowledge base ignores what it is told and answers nothing.
    """
    if forgets:
        Interception(lambda kind: child.report(consulted=True))
    play(child, layout, rules, max_actions)


def answers(child: Child, told: list[list[Any]], asked: list[list[str]], **game: Any) -> None:
    """Play until the agent first uses its knowledge base, and then test a new one of that class."""

    def examine(kind: type) -> NoReturn:
        """Test a new instance of the student's knowledge base class, and end the trial."""
        interception.is_on = False
        try:
            tell_and_ask(child, kind(), told, asked)
        except Exception as error:  # The agent must not get to catch it.
            child.end(explain(error, child.home))
        child.end_trial()

    interception = Interception(examine)
    play(child, **game)


def play(child: Child, layout: list[Any], rules: str | None, max_actions: int) -> None:
    """Run the agent's script under a referee."""
    (width, height), wumpus, gold, *pits = map(tuple, layout)
    cave = Cave(width=width, height=height, pits=frozenset(pits), wumpus=wumpus, gold=gold)
    referee = Referee(child, cave, max_actions)
    referee.take_over(rules)
    vars(time)["sleep"] = lambda seconds: None  # Agents pause so that a person can follow them.
    try:
        child.load("__main__")
    except SystemExit as ending:
        if ending.code:
            raise
    finally:
        referee.watching = False  # An audit hook cannot be removed.


def tell_and_ask(child: Child, kb: Any, told: list[list[Any]], asked: list[list[str]]) -> None:
    """Tell a knowledge base some facts and rules in order, and report what it answers."""
    for *premises, conclusion in told:
        if premises:
            kb.tell_rule(list(map(tuple, premises)), tuple(conclusion))
        else:
            kb.tell(tuple(conclusion))
    for pattern in asked:
        answer = kb.ask(tuple(pattern))
        found = list(answer or []) if hasattr(answer or [], "__iter__") else [answer]
        if not all(isinstance(bindings, Mapping) for bindings in found):
            raise WrongAnswer(f"ask() gave {excerpt(answer)}, not a list of bindings")
        variables = [word for word in pattern if word.startswith("?")]
        child.report(answer=[[str(bindings.get(v, v)) for v in variables] for bindings in found])
