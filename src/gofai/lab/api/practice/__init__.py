"""The Practice view of every page: a question of `gofai.quiz`, answered on its picture.

pictures    for each topic, what is drawn and what a pick on it means
operations  an attempt at a question, judged step by step
"""

from gofai.lab.api.practice import operations

__all__ = ["operations"]
