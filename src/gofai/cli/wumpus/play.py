"""`gofai wumpus play`"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gofai.batch import run_batch, stable_name
from gofai.cli.batches import chosen_seed, save
from gofai.cli.options import (
    BatchOptions,
    Json,
    OptionalSeed,
    OptionalTimeLimit,
    figure_output,
    output,
)
from gofai.cli.terminal import is_batch, print_json, read_problems, tracked
from gofai.cli.wumpus.by_hand import play_by_hand
from gofai.cli.wumpus.narration import decision, ending, learned_facts, true_map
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
from gofai.deadline import Deadline
from gofai.drawing import save_figure
from gofai.errors import InputError
from gofai.wumpus import COURSE_CAVE, Cave, Episode, Status, World, parse_cave, random_cave
from gofai.wumpus.episode import game_svg
from gofai.wumpus.notation import FORMATS
from gofai.wumpus.trace import step_text, trace_text


def play(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="CAVE", help="A drawn grid or JSON; .jsonl for a batch."),
    ] = None,
    rules: Rules = "course",
    policy: Policy = "cautious",
    why: Annotated[bool, typer.Option("--why", help="Give each goal and its proof.")] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Do not print the trace.")] = False,
    trace: Annotated[Path | None, output("--trace", help="Save the trace to hand in.")] = None,
    figure: Annotated[Path | None, figure_output("the cave and the agent's path")] = None,
    knowledge: KnowledgeFile = None,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="Choose the actions yourself.")
    ] = False,
    format: Annotated[
        str | None, typer.Option(metavar="|".join(FORMATS), help="By default, what the cave shows.")
    ] = None,
    size: SizeText = None,
    seed: OptionalSeed = None,
    hide_walls: HideWalls = False,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Play a cave: a file's, a random one with --size or --seed, or else the course's."""
    check_agent(rules, policy)
    if by_hand and (as_json or is_batch(file) or "-" in (str(file), str(knowledge))):
        raise InputError("--by-hand needs the terminal: leave out --json, batches and -")
    if (trace or figure) and is_batch(file):
        option = "--trace" if trace else "-o"
        raise InputError(f"{option} holds one game: give one cave, not a batch")
    if size is not None:
        seed = chosen_seed(seed, batch.results)
    caves, text = chosen_caves(file, format, size, seed), read_knowledge(knowledge)
    begin = partial(Episode, rules=rules, policy=policy, walls_known=not hide_walls, knowledge=text)
    if by_hand:
        with blaming_rules(knowledge):
            episode = begin(caves[0])
        play_by_hand(episode, why=why, trace=trace)
        if figure:
            save_figure(episode, figure)
        return
    with blaming_rules(knowledge):
        brief = brief or is_batch(file)
        work = partial(game, begin=begin, time_limit=time_limit, why=why, brief=brief)
        games = run_batch(work, caves, **batch._asdict())
        for number, record in enumerate(tracked(games, "Playing", len(caves))):
            report = record.pop("report")
            if trace:
                world, actions = World(caves[number], rules), record["actions"]
                is_over = record["status"] != Status.LIVING or world.rules.leave in actions[-1:]
                save(trace, trace_text(world, actions), whole=is_over)
            if figure:
                save_figure(game_svg(World(caves[number], rules), record["actions"]), figure)
            if as_json:
                print_json(record)
            else:
                print(f"\n{report}" if number else report)


def chosen_caves(
    file: Path | None, format: str | None, size: str | None, seed: int | None
) -> list[Cave]:
    """Return the caves to play: a file's, a random one by size or seed, or else the course's."""
    if size is None and seed is None:
        read = partial(parse_cave, format=format)
        return [COURSE_CAVE] if file is None else read_problems(file, read)
    if file is not None:
        raise InputError("--size and --seed make a random cave: leave them out, or the file")
    return [random_cave(parse_size(size), seed=seed)]


@stable_name("game")
def game(
    cave: Cave,
    *,
    begin: Callable[[Cave], Episode],
    time_limit: float | None,
    why: bool,
    brief: bool,
) -> dict[str, object]:
    """Play one cave. Return its values for JSON, and a `report` for a person to read."""
    episode = begin(cave)
    lines, decisions = [true_map(episode)], []
    for is_new_plan in turns(episode, time_limit):
        if why and is_new_plan:
            decisions.append(decision_record(episode))
            lines += ["", *filter(None, [learned_facts(episode), decision(episode.agent)])]
        if not brief:
            action = episode.agent.decide().actions[0]
            lines.append(step_text(episode.world, episode.state, action).rstrip())
    record = episode.as_dict() | {"report": "\n".join([*lines, "", ending(episode)])}
    return record | {"decisions": decisions} if why else record


def turns(episode: Episode, time_limit: float | None) -> Iterator[bool]:
    """Play the episode. Before each action, yield whether it begins a new plan."""
    deadline, expected = Deadline(time_limit), None
    while not episode.is_over and not deadline.is_due():
        plan = episode.agent.decide()
        yield plan != expected
        expected = plan._replace(actions=plan.actions[1:])
        episode.step()


def decision_record(episode: Episode) -> dict[str, object]:
    """Return the agent's current plan and its proof as JSON values."""
    plan, proof = episode.agent.decide(), episode.agent.why()
    steps = None if proof is None else proof.steps()
    return {"step": len(episode.actions), **plan._asdict(), "proof": steps}
