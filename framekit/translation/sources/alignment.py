"""Word alignment by IBM Model 1 (Brown et al. 1993), trained in both directions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from framekit.corpus.tokens import ranges
from framekit.translation.sources.bitext import Side

#: A pair with more content words on one side is a paragraph, which says little about single words.
LONGEST = 100
_ROUNDS = 5
_LINKS_PER_BLOCK = 200_000
# What a word with no counterpart gives to "nothing".
_UNALIGNED = 1e-3


class _Block(NamedTuple):
    """All the links of some source lemmas. No other block has their pairs, so the table is never held twice."""

    #: For each source token, the first token of its sentence's translation, and how many that has.
    starts: NDArray[np.int32]
    widths: NDArray[np.int32]
    #: For each link, its pair; and for each pair, its two lemmas and its expected counts in each direction.
    pair: NDArray[np.int32]
    source: NDArray[np.int32]
    target: NDArray[np.int32]
    forward: NDArray[np.float64]
    backward: NDArray[np.float64]


def align(source: Side, target: Side) -> csr_array:
    """Return how often each source lemma is linked to each target lemma: the links that both directions expect."""
    shape = (len(source.words), len(target.words))
    sentences = 1 + max(side.sentence.max(initial=0) for side in (source, target))
    own, lengths = (np.bincount(side.sentence, minlength=sentences) for side in (source, target))
    if not (blocks := list(_blocks(source, target, lengths, np.maximum(own, lengths) <= LONGEST))):
        return csr_array(shape)
    # What is claimed of each target token by all source tokens, and what each target lemma has in all.
    claims = own[target.sentence] + _UNALIGNED
    totals = np.ones(shape[1])
    for rounds_left in reversed(range(_ROUNDS)):
        next_claims, next_totals = np.full(len(claims), _UNALIGNED), np.zeros(shape[1])
        for starts, widths, narrow, words, translations, forward, backward in blocks:
            pair, tokens = narrow.astype(np.intp), ranges(starts, widths)
            one, other = forward[pair] / claims[tokens], (backward / totals[translations])[pair]
            other /= np.repeat(np.add.reduceat(other, np.cumsum(widths) - widths) + _UNALIGNED, widths)
            if not rounds_left:
                forward[:] = np.bincount(pair, np.sqrt(one * other))
                continue
            forward[:], backward[:] = np.bincount(pair, one), np.bincount(pair, other)
            forward /= np.bincount(words - words[0], forward)[words - words[0]]
            np.add.at(next_claims, tokens, forward[pair])
            np.add.at(next_totals, translations, backward)
        claims, totals = next_claims, next_totals
    parts = [(block.forward, block.source, block.target) for block in blocks]
    del blocks
    counts, rows, columns = map(np.concatenate, zip(*parts, strict=True))
    starts = np.searchsorted(rows, np.arange(shape[0] + 1, dtype=np.int32)).astype(np.int32)
    return csr_array((counts, columns, starts), shape)


def _blocks(source: Side, target: Side, lengths: NDArray[np.intp], short: NDArray[np.bool_]) -> Iterator[_Block]:
    """Link each source token with each token of its sentence's translation, in the ``short`` sentences."""
    starts = (np.cumsum(lengths) - lengths).astype(np.int32)
    widths = (lengths * short).astype(np.int32)
    usable = np.flatnonzero(widths[source.sentence])
    usable = usable[np.argsort(source.word[usable], kind="stable")]
    words, sentences = source.word[usable], source.sentence[usable]
    block_of = np.cumsum(np.bincount(words, widths[sentences])) // _LINKS_PER_BLOCK
    cuts = np.searchsorted(words, np.flatnonzero(np.diff(block_of)) + 1)
    for lemmas, among in zip(np.split(words, cuts), np.split(sentences, cuts), strict=True):
        if len(lemmas):
            keys = np.repeat(lemmas * np.int64(len(target.words)), widths[among])
            keys, places = np.unique(keys + target.word[ranges(starts[among], widths[among])], return_inverse=True)
            pair, rows, columns = (one.astype(np.int32) for one in (places, *np.divmod(keys, len(target.words))))
            yield _Block(starts[among], widths[among], pair, rows, columns, np.ones(len(keys)), np.ones(len(keys)))
