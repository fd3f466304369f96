"""The second half of a build: shards to the counts of neighbours and of predicates' nouns.

NumPy does this work without holding the interpreter, so threads share it, and no result has to be sent anywhere.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

import numpy as np

from framekit.corpus.participants import ROLES
from framekit.files import remove
from framekit.model import store
from framekit.model.clause_counts import save_clauses
from framekit.model.corpus import Corpus
from framekit.progress import track
from framekit.space.counting import WindowCounter


@contextmanager
def counting(
    corpus: Corpus, relations: Sequence[str], folder: Path, threads: int, *, clauses: bool, commonest: int
) -> Iterator[None]:
    """Save the matrix ``counts``. Then, while the block runs, save a matrix for each relation, and the ``clauses``.

    The clauses give the subjects and objects. ``commonest`` is the highest frequency of a word.
    """
    relations = [relation for relation in relations if not (clauses and relation in ROLES)]
    tasks = [partial(save_clauses, corpus, folder)] * clauses + [partial(_save_pairs, corpus, relations, folder)]
    window, aside = corpus.settings.window, folder.with_name("pairs.npy")
    # No cell can exceed this; 32 bits halve the memory of all but the largest corpora.
    dtype = np.int32 if 2 * window * commonest < 2**31 else np.int64
    with store.appending(aside) as put_aside, _mapper(threads, inline=threads == 1) as each:
        counter = WindowCounter(corpus.shape, window, dtype, put_aside)
        added = each(lambda shard: counter.add(*corpus.slots(shard)), range(corpus.shards))
        list(track(added, "Counting", total=corpus.shards))
    # What follows cannot keep every core busy, and the tasks take up the slack.
    with _mapper(threads - 1, inline=threads == 1) as each:
        done = each(call, tasks)
        store.save_sparse(folder, "counts", counter.counts(store.load_array(aside)))
        remove(aside)
        yield
        list(done)


@contextmanager
def _mapper(threads: int, *, inline: bool) -> Iterator[Callable[..., Iterable[Any]]]:
    """Yield a ``map`` that sets threads to work at once, or the plain one, which works as its results are read."""
    pool = ThreadPoolExecutor(max(1, threads))
    try:
        yield map if inline else pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def _save_pairs(corpus: Corpus, relations: Sequence[str], folder: Path) -> None:
    for relation, pairs in zip(relations, corpus.count_pairs(range(corpus.shards), relations), strict=True):
        store.save_sparse(folder, relation, [pairs])
