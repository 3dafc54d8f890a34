"""Checking a game for its author: first by reading the rules, then by playing them at random."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from gofai.games.description import Description
from gofai.games.game import MAX_STEPS, Game, State
from gofai.games.languages.reading import read
from gofai.games.terms import score
from gofai.games.validation import Fault, find_faults, keyword_faults, premises
from gofai.games.walk import JointMove, Position, random_moves, walk
from gofai.logic.rules import Rule
from gofai.logic.terms import Term, signature
from gofai.text import clean


@dataclass(frozen=True)
class Finding:
    """A fault, with the line of the rule at fault or the moves that lead to it."""

    kind: str
    cause: str
    line: int | None = None
    moves: tuple[JointMove, ...] | None = None
    warning: bool = False


@dataclass(frozen=True)
class Report:
    """What was found, and how many random games and states were examined."""

    findings: Sequence[Finding]
    games: int = 0
    states: int = 0

    @property
    def sound(self) -> bool:
        return all(finding.warning for finding in self.findings)


def check(
    text: str,
    *,
    games: int = 200,
    seed: int = 0,
    time_limit: float = 10.0,
    max_steps: int = MAX_STEPS,
    build: Callable[[Description], Game] = Game.of,
) -> Report:
    """Check the text of a game. Only a text that cannot be parsed raises InputError."""

    def play(description: Description) -> Report:
        game = build(description)
        return check_play(game, games=games, seed=seed, time_limit=time_limit, max_steps=max_steps)

    return check_rules(text, then=play)


def check_rules(text: str, *, then: Callable[[Description], Report]) -> Report:
    """The faults in the rules and, if they can be run at all, those that `then` finds."""
    rules = read(clean(text)).rules
    faults, breaches = find_faults(rules), keyword_breaches(rules)
    findings = [
        Finding("rule", fault.cause, fault.line, warning=not (fault.fatal or fault in breaches))
        for fault in faults
    ]
    if any(fault.fatal for fault in faults):
        return Report(findings)
    report = then(Description.parse(text))
    return replace(report, findings=[*findings, *report.findings])


def keyword_breaches(rules: Sequence[Rule]) -> set[Fault]:
    """These run here, but other hosts refuse them. Published games do use `next` as a premise."""
    excused = {rule.line for rule in rules if ("next", 1) in map(signature, premises(rule))}
    return {fault for fault in keyword_faults(rules) if fault.line and fault.line not in excused}


def check_play(game: Game, *, games: int, seed: int, time_limit: float, max_steps: int) -> Report:
    """The faults that random games bring out."""
    tester = Tester(game, max_steps)
    rng, deadline, played = random.Random(seed), time.monotonic() + time_limit, 0
    while played < games and tester.play(rng, deadline):
        played += 1
    findings = list(tester.found.values())
    if not played:
        cause = (
            f"no game ended in the time: the first was stopped after {tester.states - 1:,} steps"
        )
        findings.append(Finding("unfinished", cause, warning=True))
    return Report(findings, played, tester.states)


class Tester:
    """Plays at random, and keeps the shortest way to each kind of fault."""

    def __init__(self, game: Game, max_steps: int) -> None:
        self.game, self.max_steps = game, max_steps
        self.base = {atom[1] for atom in game.static_atoms("base", 1)}
        self.inputs = {atom[1:] for atom in game.static_atoms("input", 2)}
        self.found: dict[str, Finding] = {}
        self.states = 0

    def play(self, rng: random.Random, deadline: float) -> bool:
        """Examine one game, and say whether there was time for all of it."""
        history: list[JointMove] = []
        visited: dict[State, int] = {}
        for position in walk(self.game, random_moves(rng), max_steps=self.max_steps):
            self.states += 1
            for kind, cause in self.faults(position):
                self.note(kind, cause, history)
            if (earlier := visited.setdefault(position.state, len(history))) < len(history):
                when = f"the state after step {earlier}" if earlier else "the initial state"
                self.note("endless", f"the game need not end: {when} comes back", history)
                break
            if position.moves:
                history.append(position.moves)
            elif position.playable:
                self.note(
                    "endless", f"the game has not ended after {len(history):,} steps", history
                )
            if time.monotonic() > deadline:
                return False
        return True

    def note(self, kind: str, cause: str, history: list[JointMove]) -> None:
        if kind not in self.found or len(history) < len(self.found[kind].moves or ()):
            self.found[kind] = Finding(kind, cause, moves=tuple(history))

    def faults(self, position: Position) -> Iterator[tuple[str, str]]:
        for fact in self.game.facts(position.state) if self.base else ():
            if fact not in self.base:
                yield "base", f"{fact} is true, but is not in the base"
        for role, moves in zip(self.game.roles, position.legal, strict=True):
            if position.terminal:
                yield from self.goal_faults(role, self.game.goal_values(position.state, role))
            elif not moves:
                yield "no move", f"{role} has no legal move, but the game is not over"
            for move in moves if self.inputs else ():
                if (role, move) not in self.inputs:
                    yield "input", f"{move} is legal for {role}, but is not an input"

    def goal_faults(self, role: Term, values: Sequence[Term]) -> Iterator[tuple[str, str]]:
        if not values and role != self.game.description.chance:
            yield "no goal", f"the game is over, but {role} has no goal"
        if len(values) > 1:
            yield "many goals", f"{role} ends with several goals: {', '.join(map(str, values))}"
        for value in values:
            if score(value) not in range(101):
                yield "bad goal", f"{role} ends with the goal {value}, not a number from 0 to 100"
