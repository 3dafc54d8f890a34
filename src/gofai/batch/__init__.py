"""Batches of independent work: evaluations, generated mazes, gradings, tournaments.

running   `run_batch`, which gives results in order whoever computes them, and `seeds`
workers   who computes them: this process, local processes or a Dask cluster
journal   the results file, from which an interrupted batch resumes
identity  whether a results file is this batch's
"""

from gofai.batch.identity import stable_name
from gofai.batch.running import run_batch, seeds

__all__ = ["run_batch", "seeds", "stable_name"]
