"""Batches of independent work: evaluations, generated mazes, gradings, tournaments.

running   `run_batch`, which yields the results in order, wherever they are computed
workers   computing them in this process, in local processes or on a Dask cluster
journal   the results file, from which an interrupted batch resumes
identity  a `Series` of items, and the fingerprint that ties a results file to its batch
"""

from gofai.batch.identity import Series, stable_name
from gofai.batch.running import run_batch
from gofai.seeding import seed_at, seeds

__all__ = ["Series", "run_batch", "seed_at", "seeds", "stable_name"]
