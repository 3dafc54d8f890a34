"""Check a game for its author: first read the rules, then play them at random."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gofai.deadline import Deadline
from gofai.errors import InputWarning, listening
from gofai.games.description import Description
from gofai.games.engines import run_soonest
from gofai.games.game import MAX_STEPS, Game, State
from gofai.games.languages.epilog.translation import PRIVATE_PART
from gofai.games.languages.reading import Reading, read
from gofai.games.lint import likely_mistakes
from gofai.games.terms import score
from gofai.games.tools.static_analysis import Possibilities, lone_variables, never_true
from gofai.games.validation import find_faults, keyword_breaches, meaning_faults
from gofai.games.walk import JointMove, Position, deadlock, random_moves, reachable_states, walk
from gofai.logic.slips import Finding
from gofai.logic.terms import Term
from gofai.text import clean

WIN = "100"
MAX_EXPLORED = 3000  # Joint moves, in the search for a win that random play has not found.


@dataclass(frozen=True)
class Report:
    """The findings, and how many random games and states were examined."""

    findings: Sequence[Finding]
    games: int = 0
    states: int = 0
    interrupted: bool = False
    game: Game | None = field(default=None, repr=False)  # If the rules can run.

    @property
    def sound(self) -> bool:
        """Whether the check found nothing worse than warnings."""
        return all(finding.warning for finding in self.findings)


def check(
    text: str,
    *,
    games: int = 200,
    seed: int = 0,
    time_limit: float = 10.0,
    max_steps: int = MAX_STEPS,
    engine: str = "auto",
    build: Callable[..., Game] = Game.of,
) -> Report:
    """Check the text of a game. Only a text that cannot be read raises InputError."""
    text, warnings = clean(text), list[InputWarning]()
    with listening(warnings.append):
        reading = read(text)
    mistakes: list[InputWarning | Finding] = [*warnings, *likely_mistakes(reading)]
    findings = [Finding("slip", each.cause, each.line) for each in mistakes]
    explained = {finding.line for finding in findings}
    faults = rule_faults(reading, explained)
    if any(fault.fatal for fault in faults):
        return Report([*faults, *findings])
    description = Description(reading.rules, text, reading.spellings, reading.epilog)
    possible = Possibilities(description)
    findings += [each for each in never_true(description, possible) if each.line not in explained]
    findings += [*lone_variables(description), *faults]
    findings.sort(key=lambda finding: finding.line or 0)
    cannot_win = [role for role in description.seated_roles if ("goal", role, WIN) not in possible]

    def play(game: Game, seconds: float) -> Report:
        """Test the game by random play for at most some seconds, and return the report."""
        return Tester(game, max_steps, cannot_win).run(games, seed, Deadline(seconds))

    def is_finished(report: Report) -> bool:
        """Tell whether all the test games were played, or the user interrupted them."""
        return report.games == games or report.interrupted

    game, report = run_soonest(description, engine, play, is_finished, time_limit, build=build)
    return replace(report, findings=[*findings, *report.findings], game=game)


def rule_faults(reading: Reading, explained: set[int | None]) -> list[Finding]:
    """List the faults of the rules, without warnings on the lines that are already explained."""
    rules = reading.rules
    if reading.epilog:  # GDL's conventions do not apply to it.
        fatal = (fault for fault in meaning_faults(rules) if fault.fatal)
        return [replace(fault, cause=PRIVATE_PART.sub("", fault.cause)) for fault in fatal]
    breaches = {fault for fault in keyword_breaches(rules) if fault.line}
    faults = (replace(x, warning=False) if x in breaches else x for x in find_faults(rules))
    return [fault for fault in faults if not fault.warning or fault.line not in explained]


class Tester:
    """A random player that records the shortest line of play to each kind of fault."""

    def __init__(self, game: Game, max_steps: int, cannot_win: Sequence[Term]) -> None:
        self.game, self.max_steps, self.cannot_win = game, max_steps, cannot_win
        self.base = {atom[1] for atom in game.static_atoms("base", 1)}
        self.inputs = {atom[1:] for atom in game.static_atoms("input", 2)}
        self.found: dict[str, Finding] = {}
        self.winless = dict.fromkeys(game.description.seated_roles)
        self.states = 0

    def run(self, games: int, seed: int, deadline: Deadline) -> Report:
        """Play some random games, look for roles that cannot win, and report."""
        rng, played, losers, interrupted = random.Random(seed), 0, self.cannot_win, False
        try:
            with deadline:
                while played < games:
                    self.play(rng)
                    played += 1
                losers = self.never_winning() or losers
        except KeyboardInterrupt:
            interrupted = True
        findings = []
        for role in losers:
            cause = f"{role} can never win: no game can end with the goal {WIN} for it"
            findings.append(Finding("no win", cause))
        findings += self.found.values()
        if not played:
            steps = max(0, self.states - 1)
            cause = f"no game ended in the time: the first was stopped after {steps:,} steps"
            findings.append(Finding("unfinished", cause))
        return Report(findings, played, self.states, interrupted)

    def never_winning(self) -> list[Term]:
        """List the roles that win nowhere, if the game is small enough to search whole."""
        for explored, state in enumerate(reachable_states(self.game, self.game.initial)):
            if explored > MAX_EXPLORED:
                return []
            if self.game.is_terminal(state):
                self.note_wins(self.game.goals(state))
            if self.winless.keys() <= set(self.cannot_win):
                break
        return list(self.winless)

    def note_wins(self, goals: Sequence[int | None]) -> None:
        """Remove each role that won this game from those that have never won."""
        for role, goal in zip(self.game.roles, goals, strict=True):
            if (goal or 0) >= int(WIN):
                self.winless.pop(role, None)

    def play(self, rng: random.Random) -> None:
        """Play one random game, and record its faults."""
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
                cause = f"the game has not ended after {len(history):,} steps"
                self.note("endless", cause, history)
            elif position.terminal:
                self.note_wins(position.goals)

    def note(self, kind: str, cause: str, history: list[JointMove]) -> None:
        """Record a fault, unless a line of play as short already shows one of its kind."""
        if kind not in self.found or len(history) < len(self.found[kind].moves or ()):
            self.found[kind] = Finding(kind, cause, moves=tuple(history), warning=False)

    def faults(self, position: Position) -> Iterator[tuple[str, str]]:
        """Yield the kind and the cause of each fault in a position."""
        if cause := deadlock(self.game, position):
            yield "no move", cause
        for fact in self.game.facts(position.state) if self.base else ():
            if fact not in self.base:
                yield "base", f"{fact} is true, but is not in the base"
        for role, moves in zip(self.game.roles, position.legal, strict=True):
            if position.terminal:
                yield from self.goal_faults(role, self.game.goal_values(position.state, role))
            for move in moves if self.inputs else ():
                if (role, move) not in self.inputs:
                    yield "input", f"{move} is legal for {role}, but is not an input"

    def goal_faults(self, role: Term, values: Sequence[Term]) -> Iterator[tuple[str, str]]:
        """Yield the kind and the cause of each fault in a role's final goal values."""
        if not values and role != self.game.description.chance:
            yield "no goal", f"the game is over, but {role} has no goal"
        if len(values) > 1:
            yield "many goals", f"{role} ends with several goals: {', '.join(map(str, values))}"
        for value in values:
            if score(value) not in range(101):
                yield "bad goal", f"{role} ends with the goal {value}, not a number from 0 to 100"
