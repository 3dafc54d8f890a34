"""An attempt at a question, judged step by step. Each request holds all the steps so far."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Annotated, Any

from pydantic import Field

from gofai.drawing.documents import Together, as_html
from gofai.errors import InputError, excerpt
from gofai.lab.api.cache import Cache
from gofai.lab.api.drawings import Download, as_lists
from gofai.lab.api.practice.pictures import PICTURES, Picture
from gofai.lab.work import Job, Name, Query, Seed, Text, check_size, operation
from gofai.quiz import Question, make_question
from gofai.quiz.question import Part
from gofai.quiz.sheets import worked_answer
from gofai.quiz.topics import LOGIC_METHODS
from gofai.search import Verdict, game_tree, parse_graph
from gofai.search.runs import METHODS

MAX_STEPS = 2000
MAX_NODES, MAX_SIDE = 100, 12
DONE = ""  # The pick that says that a set or a table is complete.
BLANK: dict[str, Any] = {"order": [], "set": [], "table": {}, "number": None}

Step = tuple[int, Annotated[str, Field(max_length=1000)]]  # A part's index, and what was picked.


class Choice(Query):
    """A request for a question: by its number, or about a `given` graph, tree or cave."""

    topic: Name
    number: Seed = 1
    given: Text = ""

    def picture(self) -> Picture:
        """Make the requested quiz question, wrapped in the `Picture` for its topic."""
        if self.topic not in PICTURES:
            raise InputError(f"there is no topic {excerpt(self.topic)}")
        return PICTURES[self.topic](self.own_question() if self.given else self.numbered())

    def numbered(self) -> Question:
        """Generate the topic's question of this number."""
        if self.topic in METHODS:
            return make_question("search", self.number, algorithm=self.topic)
        if self.topic in LOGIC_METHODS:
            return make_question("logic", self.number, algorithm=self.topic)
        return make_question(self.topic, self.number)

    def own_question(self) -> Question:
        """Make a question about the graph, tree or cave that the user gave."""
        from gofai.quiz import heuristic, search, tree

        if self.topic == "tree":
            return tree.TreeQuestion(game_tree(self.given))
        if self.topic == "wumpus":
            from gofai.quiz.wumpus import WumpusQuestion
            from gofai.wumpus import parse_cave

            check_size(max((cave := parse_cave(self.given)).size), MAX_SIDE, "squares a side")
            return WumpusQuestion.explored(cave, Random(self.number))
        if self.topic not in (*METHODS, "heuristic"):
            raise InputError("this topic takes no problem of your own")
        graph = parse_graph(self.given)
        check_size(len(graph.edges), MAX_NODES, "nodes")
        if self.topic in ("bfs", "dfs", "ucs"):
            return search.SearchQuestion(replace(graph, estimates={}), self.topic)
        if not graph.estimates:
            raise InputError("this topic needs estimates: add lines such as h(A) = 3")
        if self.topic == "heuristic":
            return heuristic.HeuristicQuestion(graph)
        return search.SearchQuestion(graph, self.topic)


class Attempt:
    """The answers so far. A wrong step is explained and counted, and leaves them as they were."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.question: Question = picture.question
        self.steps: list[Step] = []
        self.answers: dict[str, Any] = {}
        self.finished = 0  # The number of parts that are answered in full.
        self.mistakes = 0
        self.last: dict[str, object] | None = None  # The last pick, and the verdict on it.

    def take(self, step: Step) -> None:
        """Judge a click or typed answer, and keep it if right. Ignore one for another part."""
        self.steps.append(step)
        index, pick = step
        if index != self.finished or index == len(self.question.parts):
            return
        part = self.question.parts[index]
        is_whole = pick == DONE or part.kind in ("number", "yes or no")
        try:
            answers = self.answers | {part.name: self.answer_after(part, pick)}
            verdict = self.question.judge_part(part.name, answers, complete=is_whole)
        except InputError as error:
            verdict = Verdict(1, error.cause)
        self.last = {"pick": pick, "isRight": verdict.valid, "words": str(verdict)}
        if not verdict.valid:
            self.mistakes += 1
            return
        if part.kind == "set" and not is_whole:
            why = self.question.explain(part.name, answers[part.name][-1])
            self.last["words"] = f"Right: {why}."
        self.answers = answers
        self.finished += is_whole
        while self.finished < len(self.question.parts) and self.needs_no_more():
            self.finished += 1

    def answer_after(self, part: Part, pick: str) -> Any:
        """Return the answer to a part of the question, with one more click or typed value added."""
        given: Any = self.answers.get(part.name, BLANK.get(part.kind))
        if part.kind == "yes or no":
            return pick == "yes"
        if part.kind == "number":
            return number_in(pick)
        if pick == DONE:
            return given
        if part.kind == "table":
            target, _, value = pick.partition("=")
            return given | {target: round(number_in(value))}
        if part.name != self.picture.paired and pick not in self.picture.targets(part):
            raise InputError(f"the picture has no {excerpt(pick)} to pick")
        items = self.picture.items(part, given, pick)
        return [*(item for item in given if part.kind == "order" or item not in items), *items]

    def needs_no_more(self) -> bool:
        """Tell whether the current part is done: a complete order, or a cost with no path."""
        part = self.question.parts[self.finished]
        if part.kind not in ("order", "number"):
            return False
        answers = {part.name: BLANK[part.kind]} | self.answers
        return self.question.mistake(part, answers, complete=True).valid

    def written(self, part: Part) -> str:
        """Write the answer so far to a part of the question, or "" if it is a table."""
        is_finished = part in self.question.parts[: self.finished]
        given = self.answers.get(part.name)
        is_shown = part.kind != "table" and (given or is_finished)
        return self.question.written(part, given) if is_shown else ""


def number_in(text: str) -> float:
    """Parse a finite number, or raise `InputError`."""
    with suppress(ValueError):
        if abs(value := float(text)) < 1e300:
            return value
    raise InputError(f"{excerpt(text)} is not a number")


ATTEMPTS: Cache[Attempt] = Cache(keep_interrupted=False)


class Steps(Choice):
    """A request with the user's steps so far. `key` asks for the worked answer too."""

    steps: list[Step] = Field([], max_length=MAX_STEPS)
    key: bool = False


@operation("practice/follow")
def follow(query: Steps, job: Job) -> dict[str, object]:
    """Judge the student's steps. Return the question's state, and on request its worked answer."""
    job.progress("Setting the question")
    with ATTEMPTS.borrow(
        (query.topic, query.number, query.given),
        lambda: Attempt(query.picture()),
        lambda attempt: attempt.steps == query.steps[: len(attempt.steps)],
    ) as attempt:
        for step in query.steps[len(attempt.steps) :]:
            job.progress("Judging the steps", len(attempt.steps), len(query.steps))
            attempt.take(step)
        question, picture, answers = attempt.question, attempt.picture, attempt.answers
        *_, part = parts = question.parts[: attempt.finished + 1]
        is_solved = attempt.finished == len(question.parts)
        is_picked = not is_solved and part.kind in ("order", "set", "table")
        return {
            "text": question.text,
            "listing": None if question.figure() else question.listing,
            "picture": as_lists(picture.svg(answers)),
            "targets": list(picture.targets(part)) if is_picked else [],
            "marks": list(picture.marks(answers, part).items()),
            "parts": [{"prompt": each.prompt, "answer": attempt.written(each)} for each in parts],
            "kind": None if is_solved else part.kind,
            "isPaired": part.name == picture.paired,
            "advice": picture.advice.get(part.name, "Pick them on the picture." * is_picked),
            "last": attempt.last,
            "mistakes": attempt.mistakes,
            "key": as_lists(as_html(Together([*worked_answer(question)]))) if query.key else None,
        }


class QuestionFigure(Choice, Download):
    pass


@operation("practice/figure", exclusive=True)
def figure(query: QuestionFigure, job: Job) -> str:
    """Return the question's figure, as on a worksheet."""
    picture = query.picture()
    return query.file(picture.question.figure() or picture.svg({}))
