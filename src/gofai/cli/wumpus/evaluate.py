"""`gofai wumpus evaluate`"""

from itertools import starmap
from typing import Annotated

import typer

from gofai.cli.batches import in_time
from gofai.cli.options import Csv, Jobs, Json, OptionalTimeLimit, Results, Scheduler, Seed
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
from gofai.files import check_writable, csv_text, write_file
from gofai.wumpus import Evaluation, Experiment
from gofai.wumpus.evaluation import MAX_GAMES, Record

CSV_HEADER = ["agent", "games", "mean score", "95% from", "95% to", "gold", "deaths"]


def evaluate(
    rules: Rules = "aima",
    policy: Policy = "cautious",
    size: SizeText = None,
    games: Annotated[
        int, typer.Option("--games", metavar="N", min=1, max=MAX_GAMES, help="Play this many.")
    ] = 1000,
    hide_walls: HideWalls = False,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="Caves of 4x4 to 7x7, with the walls hidden.")
    ] = False,
    knowledge: KnowledgeFile = None,
    csv: Csv = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    as_json: Json = False,
) -> None:
    """Score the agent over seeded caves, beside the best that seeing them would allow."""
    check_agent(rules, policy)
    check_writable(csv)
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
    with blaming_rules(knowledge):
        played = experiment.games(games, seed=seed, jobs=jobs, scheduler=scheduler, results=results)
        found = Evaluation.of(in_time(time_limit, tracked(played, "Playing", games)))
    if found.agent.games < games:
        notice(f"The time limit came after {found.agent.games:,} of {games:,} games.")
    records = {policy: found.agent, "clairvoyant": found.clairvoyant}
    if csv:
        write_file(csv, csv_text(CSV_HEADER, starmap(figures, records.items())))
    if as_json:
        setting = {"rules": rules, "policy": policy, "size": experiment.size, "seed": seed}
        print_json({**setting, "walls_known": walls_known, **found.as_dict()})
        return
    caves = "4x4 to 7x7" if tournament else "{}x{}".format(*parse_size(size))
    walls = "known" if walls_known else "hidden"
    print(f"Caves: {found.agent.games:,} of {caves}, walls {walls}, seed {seed}. Rules: {rules}.\n")
    rows = list(starmap(row, records.items()))
    print_table(["agent", "mean score", "95% interval", "gold", "deaths"], rows)


def figures(name: str, record: Record) -> list[object]:
    interval = record.interval or (None, None)
    return [name, record.games, record.mean, *interval, record.gold_rate, record.death_rate]


def row(name: str, record: Record) -> list[str | None]:
    interval = record.interval and "{:,.1f} to {:,.1f}".format(*record.interval)
    rates = f"{record.gold_rate:.1%}", f"{record.death_rate:.1%}"
    return [name, f"{record.mean:,.1f}", interval, *rates]
