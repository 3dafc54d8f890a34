"""The Games page's operations. Each request holds the rules and the steps of the match so far.

A match is followed on the interpreter, which starts at once. Only the computer's search needs
speed, so a game is grounded when the computer first has to choose a move.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from random import Random
from typing import Annotated, Literal, cast

from pydantic import Field

from gofai.deadline import Deadline
from gofai.errors import InputError, blaming, excerpt, warn
from gofai.games import Description, Game, Interpreter
from gofai.games.languages.epilog.translation import Translation
from gofai.games.library import NAMES, source, summary
from gofai.games.players import Budget, Decision, built_in_player
from gofai.games.walk import JointMove, Playthrough, first_moves, random_moves, warn_of_deadlock
from gofai.lab.api.cache import Cache
from gofai.lab.api.games import scenes
from gofai.lab.work import Job, Name, Query, Seed, Text, operation
from gofai.logic.terms import Term
from gofai.sexpr import parse_expressions

MAX_STEPS = 1000
MAX_AHEAD = 200
PLANNING_SECONDS = 10

Kif = Annotated[str, Field(max_length=10_000)]

MATCHES: Cache[Playthrough] = Cache(keep_interrupted=True)
ENGINES: Cache[Game] = Cache(keep_interrupted=True)


@contextmanager
def borrow_match(text: str, job: Job, steps: Sequence[str] | None = None) -> Iterator[Playthrough]:
    """Yield a cached match of these rules, after the steps. A step is each role's move, in KIF."""
    job.progress("Reading the rules")
    with MATCHES.borrow(text, lambda: Playthrough(Interpreter(Description.parse(text)))) as match:
        if steps is not None:
            job.progress("Following the moves")
            match.follow(map(parse_expressions, steps))
        yield match


@contextmanager
def borrow_fastest(description: Description, job: Job) -> Iterator[Game]:
    """Yield the cached game as a circuit, or on the interpreter if it is too large to ground."""
    job.progress("Grounding the rules")
    with ENGINES.borrow(description.text, lambda: Game.of(description)) as game:
        yield game


class Match(Query):
    """A request about a match: the game's rules, and the steps played so far."""

    text: Text
    steps: list[Kif] = Field([], max_length=MAX_STEPS)


@operation("games/menu")
def menu(query: Query, job: Job) -> list[dict[str, str]]:
    """List the built-in games with their rules."""
    return [{"name": name, "summary": summary(name), "text": source(name)} for name in NAMES]


@operation("games/rules")
def rules(query: Match, job: Job) -> dict[str, object]:
    """Read the rules, and describe the roles and the board."""
    with borrow_match(query.text, job) as match:
        job.progress("Looking for a board")
        return scenes.rules_scene(match.game)


class Following(Match):
    """A request for a match's positions. It may play on, with first or random moves."""

    onward: Literal["stop", "first", "random"] = "stop"
    seed: Seed = 0


@operation("games/follow")
def follow(query: Following, job: Job) -> int:
    """Send a match's positions, play on by first or random legal moves if asked, and count them."""
    policy = first_moves if query.onward == "first" else random_moves(Random(query.seed))
    last = min(MAX_STEPS, len(query.steps) + (0 if query.onward == "stop" else MAX_AHEAD))
    with borrow_match(query.text, job, query.steps) as match:
        job.partial([scenes.position_scene(match.game, position) for position in match.history])
        for position in match.walk(policy, max_steps=last):
            job.partial([scenes.position_scene(match.game, position)])
        warn_of_deadlock(match.game, match.position)
        if query.onward != "stop" and match.position.playable:
            warn(f"the match is cut at the limit of {last:,} steps, before its end")
        return len(match.history) + 1


@operation("games/vocabulary")
def vocabulary(query: Match, job: Job) -> dict[str, object]:
    """List the propositions and the actions, and say for each kind where the list comes from."""
    with borrow_match(query.text, job) as match:
        game = match.game
        facts, moves = game.propositions, game.actions
    declared = {"propositions": bool(facts), "actions": bool(moves)}
    notice, epilog = None, game.description.epilog
    if not (facts and moves):
        with borrow_fastest(game.description, job) as fastest:
            facts, moves, notice = fastest.propositions, fastest.actions, fastest.notice
    if notice and epilog:  # It is not grounded. Epilog's own lists are the next best thing.
        facts, actions = (declared_in(epilog, hint) for hint in ("base", "action"))
        moves = dict.fromkeys(game.roles, actions) if actions else None
    propositions = [scenes.fact_scene(game, fact) for fact in facts or ()]
    return {
        "declared": declared,
        "ungrounded": notice,
        "propositions": [scenes.listing("base", propositions)] if propositions else [],
        "actions": [
            scenes.listing(role, [scenes.move_scene(game, move) for move in own])
            for role, own in (moves or {}).items()
        ],
    }


def declared_in(epilog: Translation, hint: str) -> list[Term]:
    """List the terms that `base` or `action` declares. Play never uses these, so they may fail."""
    try:
        return epilog.declared(hint)
    except InputError as error:
        warn(f"{hint} cannot be listed: {error.cause}", line=error.line)
        return []


class Claim(Match):
    """A request to prove an atom in a match's last position."""

    atom: Kif  # Its last argument may be a variable, as in `(legal white ?x)`.
    moving: bool = False  # Whether the last step is being made, as `next` and `sees` need.


@operation("games/why")
def why(query: Claim, job: Job) -> object:
    """Prove an atom in the last position of the match, or show what its proof lacks."""
    with borrow_match(query.text, job, query.steps) as match:
        here = match.history[-1] if query.moving and query.steps else match.position
        job.progress("Finding the proof")
        game = cast(Interpreter, match.game)
        ground, asked = re.subn(r" \?\w+\)$", ")", query.atom)
        atom = (*game.term(ground), "?x") if asked else game.term(ground)
        return game.why(here.state, atom, here.moves).steps()


class Turn(Match):
    """A request for the computer's move, for some roles."""

    roles: list[Kif] = Field(max_length=100)
    player: Name = "auto"  # As in a command, such as `minimax:depth=3`.
    seconds: float = Field(1, gt=0, le=30)
    seed: Seed = 0


@operation("games/decide")
def decide(query: Turn, job: Job) -> dict[str, object]:
    """Choose the computer's move for each of some roles. Chance and forced moves need no search."""
    with borrow_match(query.text, job, query.steps) as match:
        *past, here = *match.history, match.position
    if not here.playable:
        raise InputError("the game cannot go on from here")
    description, steps = match.game.description, [position.moves or () for position in past]
    built_in_player(query.player)  # An unknown player is refused even where it has no choice.
    rng, decisions, notice = Random(f"{query.seed} {len(steps)}"), [], None
    if unknown := set(query.roles).difference(map(str, description.roles)):
        raise InputError(f"{excerpt(min(unknown))} is not a role of this game")
    for role, legal in zip(description.roles, here.legal, strict=True):
        if str(role) not in query.roles:
            continue
        decision, seconds, seed = None, 0.0, rng.getrandbits(32)
        if len(legal) > 1 and role != description.chance:
            with borrow_fastest(description, job) as game:
                decision, seconds = think(game, steps, role, seed, query, job)
                notice = game.notice
        if decision is None or decision.move not in legal:
            decision = Decision(rng.choice(legal))
        out_of_time = decision.cut_short or seconds >= query.seconds
        about = {"player": query.player, "out_of_time": out_of_time}
        decisions.append(scenes.decision_scene(role, decision) | about)
    return {"decisions": decisions, "notice": notice}


def think(
    game: Game, steps: Sequence[JointMove], role: Term, seed: int, query: Turn, job: Job
) -> tuple[Decision | None, float]:
    """Return a role's decision and its seconds. The decision is None if it knows no legal move."""
    from gofai.games.matches.contestant import Contestant, News

    contestant, state = Contestant(game, role, built_in_player(query.player)[0], seed), game.initial
    for number, moves in enumerate(steps):
        job.progress("Following the moves", number, len(steps))
        contestant.hear(News.of(game, state, moves, role))
        state = game.next(state, moves)
    job.progress("Compiling the player, which is slow only once")
    contestant.player.warm_up()
    clock = Deadline()

    def stop() -> bool:
        """Report progress and return False: the job's deadline stops the player by raising."""
        job.progress("Thinking", clock.elapsed, query.seconds)
        return False

    budget = Budget(seconds=query.seconds, stop=stop)
    return contestant.decide(budget) if contestant.legal() else None, clock.elapsed


@operation("games/plan")
def plan(query: Match, job: Job) -> dict[str, object]:
    """Search for the best plan in a game of one role, and say what is proven of it."""
    from gofai.games.solver import Status, solve

    with borrow_match(query.text, job, query.steps) as match:
        description, facts = match.game.description, match.game.facts(match.position.state)
    if len(description.roles) != 1:
        raise InputError("only a game for one role has a plan")
    with borrow_fastest(description, job) as game:
        job.progress(f"Planning for up to {PLANNING_SECONDS} s, after compiling the first time")
        start = game.state(facts)
        found = solve(game, start, time_limit=PLANNING_SECONDS)
        end = reduce(lambda state, move: game.next(state, [move]), found.plan or (), start)
        score = game.goal(end, game.roles[0]) or 0
    moves = [scenes.term_scene(game, move) for move in found.plan or ()]
    return {
        "moves": None if found.plan is None else moves,
        "score": score,
        "best": found.status is Status.SOLVED,
        "shortest": found.shortest,
        "states": found.states,
    }


class Played(Match):
    """A request to save a match, with the names of its players."""

    players: list[Name] = Field(max_length=100)
    seed: Seed = 0


@operation("games/save")
def save(query: Played, job: Job) -> str:
    """Write the match as a record's JSON."""
    from gofai.games.matches.record import Record

    with borrow_match(query.text, job, query.steps) as match:
        *past, end = *match.history, match.position
    roles = scenes.texts(match.game.roles)
    steps = [scenes.texts(position.moves or ()) for position in past]
    if len(query.players) != len(roles):
        raise InputError(f"each of the {len(roles)} roles needs one player")
    goals = end.goals if end.terminal else None
    return str(Record(roles, query.players, query.seed, steps, [], goals, query.text))


class Saved(Query):
    """A request to load a saved match from its JSON."""

    text: Text


@operation("games/load")
def load(query: Saved, job: Job) -> dict[str, object]:
    """Read a saved match, and check its moves and goals against its rules."""
    from gofai.games.matches.record import Record

    with blaming("The match"):
        record = Record.parse(query.text)
        if len(record.steps) > MAX_STEPS:
            raise InputError(f"has more than the {MAX_STEPS:,} steps that the lab replays")
    with blaming("The match's rules"), borrow_match(record.rules, job) as match:
        job.progress("Checking the match")
        with blaming("The match"):
            positions = record.replay(match.game)
    return {
        "text": record.rules,
        "steps": [scenes.step_text(position.moves) for position in positions if position.moves],
        "players": record.players,
        "roles": scenes.texts(match.game.roles),
        "has_secrets": match.game.description.hides_information and positions[-1].playable,
        "faults": [f"Step {fault.step}: {fault}" for fault in record.faults],
    }
