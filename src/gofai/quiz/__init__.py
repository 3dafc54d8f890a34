"""Questions to be solved by hand, each with a worked answer and a checker of answers.

question  the base class of all topics: start here
topics    the topics by name, and the search for good questions
graphs    small graphs, and the base class of the questions that give one
sheets    worksheets and their keys

One module a topic: search, heuristic, tree, chaining and resolution (logic), wumpus, game, maze
and blocks.
"""

from gofai.quiz.question import Question
from gofai.quiz.topics import TOPICS, make_question

__all__ = ["TOPICS", "Question", "make_question"]
