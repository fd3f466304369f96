"""The second half of a build: shards to the counts of neighbours and of predicates' nouns."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from framekit.model import store
from framekit.model.corpus import Corpus
from framekit.model.ingest import shard_path
from framekit.model.workers import Workers
from framekit.space.counting import unfold

# Few enough for a task's counts to fit 32 bits.
_PAIRS_PER_TASK = 120_000_000


def save_counts(corpus: Corpus, relations: Sequence[str], folder: Path, pool: Workers, *, commonest: int) -> None:
    """Save the matrix ``counts``, and one for each relation. ``commonest`` is the highest frequency of a word."""
    window = corpus.settings.window
    tasks = _tasks(corpus, pool.count, _PAIRS_PER_TASK // window)
    results = pool.map(partial(_count_shards, corpus=corpus, relations=relations), tasks, "Counting")
    totals = next(results)
    # No cell can exceed this; 32 bits halve the memory of all but the largest corpora.
    if 2 * window * commonest >= 2**31:
        totals[0] = totals[0].astype(np.int64)
    for result in results:
        totals = [total + part for total, part in zip(totals, result, strict=True)]
    store.save_sparse(folder, "counts", unfold(totals[0]))
    for relation, pairs in zip(relations, totals[1:], strict=True):
        store.save_sparse(folder, relation, [pairs])


def _tasks(corpus: Corpus, workers: int, tokens_per_task: int) -> list[range]:
    """Cut the shards into runs of about equal length, as many for each worker."""
    ends = np.cumsum([len(store.load_array(shard_path(corpus.folder, shard))) for shard in range(corpus.shards)])
    tasks = workers * (1 + ends[-1] // (tokens_per_task * workers))
    middles = ends - np.diff(ends, prepend=0) // 2
    starts = np.unique(middles * tasks // ends[-1], return_index=True)[1].tolist()
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], corpus.shards], strict=True)]


def _count_shards(shards: range, corpus: Corpus, relations: Sequence[str]) -> list[csr_array]:
    return [corpus.count_neighbours(shards), *corpus.count_pairs(shards, relations)]
