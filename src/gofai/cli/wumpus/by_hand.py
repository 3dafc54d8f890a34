"""`gofai wumpus play --by-hand`: a person chooses the actions, and the agent follows along."""

from pathlib import Path

from gofai.cli.batches import save
from gofai.cli.terminal import Notes, prompt
from gofai.cli.wumpus.narration import decision, ending, known_map, learned_facts, true_map
from gofai.errors import InputError, excerpt, listening
from gofai.logic import show
from gofai.wumpus import Episode
from gofai.wumpus.agent.questions import Reply, reply
from gofai.wumpus.trace import narrate, perception_line, sensations

HELP = """\
Actions: {actions}. Any case will do, and so will a word's beginning.
  hint        what the agent would do, and why
  auto        let the agent take one action
  ask QUERY   ask what it knows, as in: ask Safe(?x) & ~Visited(?x), or: ask ~Pit(Cell 22)
  why QUERY   see a proof or what it lacks, as in: why Safe(Cell 12)
  help, quit"""
COMMANDS = "hint", "auto", "ask", "why", "help", "quit"


def play_by_hand(episode: Episode, *, why: bool, trace: Path | None) -> None:
    """Play at the prompt. After Ctrl-C the trace is saved too, but not over an earlier one."""
    world, state = episode.world, episode.state
    print(instructions(episode), end="\n\n")
    print(situation(episode, [*sensations(world, state), perception_line(world, state)], why=why))
    is_whole = False
    try:
        converse(episode, why=why)
        is_whole = True
    finally:
        if trace and episode.actions:
            save(trace, episode.trace(), whole=is_whole)
    print(f"\n{true_map(episode)}\n{ending(episode)}")


def converse(episode: Episode, *, why: bool) -> None:
    """Prompt for commands until the game is over or the user quits."""
    while not episode.is_over and (line := prompt("> ")) is not None:
        word, _, rest = line.partition(" ")
        try:
            command = complete_word(word or "help", (*episode.world.rules.actions, *COMMANDS))
            if command == "quit":
                return
            with listening(Notes()):  # So that asking again repeats a question's notes.
                print(run_command(episode, command, rest, why=why))
        except InputError as error:
            print(error.cause)


def instructions(episode: Episode) -> str:
    """Return the help text for playing by hand, with the actions that these rules allow."""
    return HELP.format(actions=", ".join(episode.world.rules.actions))


def complete_word(word: str, choices: tuple[str, ...]) -> str:
    """Return the one choice that begins with the word."""
    fitting = [choice for choice in choices if choice.lower().startswith(word.lower())]
    if len(fitting) != 1:
        problem = "could be" if fitting else "is none of"
        raise InputError(f"{excerpt(word)} {problem} {', '.join(fitting or choices)}")
    return fitting[0]


def run_command(episode: Episode, command: str, query: str, *, why: bool) -> str:
    """Carry out a command or an action, and return the text to print."""
    agent = episode.agent
    match command:
        case "help":
            return instructions(episode)
        case "hint":
            return decision(agent)
        case "why" if not query:
            return decision(agent)
        case "ask" | "why":
            return answer_text(reply(agent, query), why=command == "why")
    before = episode.state
    episode.step(None if command == "auto" else command)
    return situation(episode, narrate(episode.world, before, episode.actions[-1]), why=why)


def answer_text(found: Reply, *, why: bool) -> str:
    """Write the reply to a query: its verdict or bindings or, with `why`, its proof."""
    if found.entailment is not None:
        return found.entailment.explanation(why=why)
    if why:
        return str(found.proofs[0])
    rows = [", ".join(f"{x} = {show(term)}" for x, term in row.items()) for row in found.answers]
    return "\n".join(row or "Yes" for row in rows) or "That does not follow"


def situation(episode: Episode, events: list[str], *, why: bool) -> str:
    """Describe what has just happened, and draw the map as far as it is known."""
    if episode.is_over:
        return "\n".join(events)
    parts = [*events, learned_facts(episode) if why else "", known_map(episode.agent)]
    return "\n".join(filter(None, parts))
