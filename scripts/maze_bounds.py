"""Print the bounds for the maze rubric's `local_search`, from runs of gofai's own methods.

The depths of many single runs give their distribution. Convolving it gives that of the sum over a
setting's runs, and the bounds leave out TAIL of it at each end.
"""

import sys

import numpy as np

from gofai.course.grading.rubrics.local_search import MAZES, SEARCHES
from gofai.maze import generate, solve

SAMPLES, TAIL = 10_000, 1e-5

for search in SEARCHES:
    for setting in search.settings:
        method = search.method(*setting.parameters)
        mazes = (generate(MAZES.board, method=method, seed=seed) for seed in range(SAMPLES))
        depths = [solve(maze).moves or 0 for maze in mazes]
        total = np.ones(1)
        for _ in range(setting.runs):
            total = np.convolve(total, np.bincount(depths) / SAMPLES)
        low, high = np.searchsorted(total.cumsum(), [TAIL, 1 - TAIL]) / setting.runs
        bounds = f"{np.floor(10 * low) / 10} to {np.ceil(10 * high) / 10}"
        figures = f"mean {np.mean(depths):.2f}, bounds {bounds}"
        sys.stdout.write(f"{search.function}{setting.parameters}: {figures}\n")
