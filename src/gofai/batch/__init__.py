"""Batches of independent work: evaluations, generated mazes, gradings, tournaments.

running   `run_batch`, which gives results in order whoever computes them
series    items that are made as they are wanted, and their `seeds`
workers   who computes them: this process, local processes or a Dask cluster
journal   the results file, from which an interrupted batch resumes
identity  whether a results file is this batch's
"""

from gofai.batch.identity import stable_name
from gofai.batch.running import run_batch
from gofai.batch.series import Series, seed_at, seeds

__all__ = ["Series", "run_batch", "seed_at", "seeds", "stable_name"]
