"""`gofai wumpus evaluate`"""

from itertools import chain, islice, starmap
from typing import Annotated

import typer

from gofai.cli.batches import UntilStopped
from gofai.cli.options import BatchOptions, Csv, Json, OptionalTimeLimit, Seed
from gofai.cli.terminal import notice, print_json, print_table, tracked
from gofai.cli.wumpus.options import (
    HideWalls,
    KnowledgeFile,
    Policy,
    Rules,
    SizeText,
    blaming_rules,
    check_agent,
    parse_size,
    read_knowledge,
)
from gofai.errors import InputError
from gofai.files import csv_text
from gofai.wumpus import Evaluation, Experiment
from gofai.wumpus.evaluation import MAX_GAMES, Record

NO_GAMES = {"games": 0} | dict.fromkeys(
    ["mean", "interval", "gold_rate", "death_rate", "clairvoyant"]
)
HEADER = ["agent", "mean score", "95% interval", "gold", "deaths"]
CSV_HEADER = ["agent", "games", "mean score", "95% from", "95% to", "gold", "deaths"]


def evaluate(
    rules: Rules = "aima",
    policy: Policy = "cautious",
    size: SizeText = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="Play this many.")
    ] = 1000,
    hide_walls: HideWalls = False,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="Caves of 4x4 to 7x7, with the walls hidden.")
    ] = False,
    knowledge: KnowledgeFile = None,
    csv: Csv = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Score the agent in seeded caves, beside the best score of an agent that sees the cave."""
    check_agent(rules, policy)
    if tournament and size is not None:
        raise InputError("--tournament has sizes of its own: leave out --size")
    walls_known = not (hide_walls or tournament)
    experiment = Experiment(
        rules=rules,
        policy=policy,
        size="tournament" if tournament else parse_size(size),
        walls_known=walls_known,
        knowledge=read_knowledge(knowledge),
    )
    setting = {"rules": rules, "policy": policy, "size": experiment.size, "seed": seed}
    with blaming_rules(knowledge):
        played = experiment.games(games, seed=seed, **batch._asdict())
        with UntilStopped(tracked(played, "Playing", games), time_limit) as finished:
            outcomes = iter(finished)
            first = list(islice(outcomes, 1))
            found = Evaluation.of(chain(first, outcomes)) if first else None
            count = found.agent.games if found else 0
            if count < games:
                notice(f"Stopped after {count:,} of {games:,} games.")
            records = {policy: found.agent, "clairvoyant": found.clairvoyant} if found else {}
            if csv and found:
                finished.save(csv, csv_text(CSV_HEADER, starmap(csv_row, records.items())))
            if as_json:
                figured = found.as_dict() if found else NO_GAMES
                print_json({**setting, "walls_known": walls_known, **figured})
            elif found:
                caves = "4x4 to 7x7" if tournament else "{}x{}".format(*parse_size(size))
                walls = "known" if walls_known else "hidden"
                print(f"Caves: {count:,} of {caves}, walls {walls}, seed {seed}. Rules: {rules}.\n")
                print_table(HEADER, list(starmap(row, records.items())))


def csv_row(name: str, record: Record) -> list[object]:
    interval = record.interval or (None, None)
    return [name, record.games, record.mean, *interval, record.gold_rate, record.death_rate]


def row(name: str, record: Record) -> list[str | None]:
    """Format an agent's results as a row of the printed table."""
    interval = record.interval and "{:,.1f} to {:,.1f}".format(*record.interval)
    rates = f"{record.gold_rate:.1%}", f"{record.death_rate:.1%}"
    return [name, f"{record.mean:,.1f}", interval, *rates]
