"""Questions to be done by hand, each with a worked key and a judge of answers.

question  the frame that all topics share: start here
topics    the topics by name, and the search for good questions
sheets    worksheets and their keys

One module a topic: search, heuristic, tree, chaining and resolution (logic), wumpus, game, maze
and blocks.
"""

from gofai.quiz.question import Question
from gofai.quiz.topics import TOPICS, make_question

__all__ = ["TOPICS", "Question", "make_question"]
