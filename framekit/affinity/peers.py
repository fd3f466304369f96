"""The control for frequency. Rare words have poor vectors, so a concept is compared with translations as rare."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.affinity.common_space import CommonSpace
from framekit.affinity.fitting import nearest_rotation
from framekit.affinity.semaff import semantic_affinity
from framekit.affinity.statistics import Floats

#: How many peers a concept is compared with, and the fewest and the most to choose them from.
MATCHES, _FEWEST, _MOST = 60, 200, 6000
_SHARE, _FOLDS = 0.66, 5


class Excess(NamedTuple):
    """The peers' mean SemAff, and how far a score lies above it: from ``low`` to ``high`` for 95% of the peers."""

    matched: float
    excess: float
    low: float
    high: float

    @classmethod
    def over(cls, semaff: float, peers: Floats) -> "Excess":
        peers = peers[np.isfinite(peers)]
        if not len(peers):
            return cls(np.nan, np.nan, np.nan, np.nan)
        return cls(
            float(peers.mean()), *(semaff - np.array([peers.mean(), *np.percentile(peers, [97.5, 2.5])])).tolist()
        )


class Peers(NamedTuple):
    """Pivot words with their first translations in most of some languages, from a space's own dictionary.

    Like a studied word, each is mapped by a fit that has not seen it.
    """

    #: By language, NaN where a peer has no translation; see :func:`log_ranks`.
    ranks: Floats
    scores: Floats

    @classmethod
    def of(cls, space: CommonSpace, languages: Sequence[str]) -> "Peers":
        """SemAff depends on the number of ``languages``, so name only those that some studied item has."""
        pivot = space.members[space.pivot].vectors
        pairs = {code: _pairs(space, code) for code in languages if code != space.pivot}
        heads, counts = np.unique(np.concatenate([np.unique(own[1]) for own in pairs.values()]), return_counts=True)
        counts += space.pivot in languages
        heads = heads[counts >= max(2, min([_SHARE * len(languages), *np.sort(counts)[-_FEWEST:]]))]
        heads = heads[:: 1 + len(heads) // _MOST]
        vectors = np.zeros((len(heads), len(languages), pivot.matrix.shape[1]), np.float32)
        ranks = np.full(vectors.shape[:2], np.nan)
        for at, code in enumerate(languages):
            own, meant = pairs.get(code, (heads, heads))
            x = space.project(code, space.members[code].vectors.take(own))
            _, rows, first = np.intersect1d(heads, meant, return_indices=True)
            ranks[rows, at] = _log_rank(own[first])
            if code == space.pivot:
                vectors[rows, at] = x[first]
            else:
                vectors[rows, at] = _unseen(x, space.project(space.pivot, pivot.take(meant)), meant % _FOLDS, first)
        return cls(ranks, semantic_affinity(vectors, adjust=space.settings.preset != "paper", shuffles=0)[0])

    def like(self, ranks: Floats) -> Floats:
        """Return for each row of ranks, NaN where it has no word, the SemAff of the peers that are nearest in those.

        No match is exact. Each score is corrected for that, by the slope of all the peers' scores.
        """
        if len(self.scores) < 2:
            return np.zeros((len(ranks), 0))
        # Many contexts share their predicate, and some their noun.
        _, first, places = np.unique(np.nan_to_num(ranks, nan=-1), axis=0, return_index=True, return_inverse=True)
        batches = np.array_split(ranks[first], 1 + len(first) // 50)
        rows = np.vstack(list(map(self._nearest, batches)))[places.ravel()]
        rarity = _mean(self.ranks - _mean(self.ranks.T))
        return self.scores[rows] + np.polyfit(rarity, self.scores, 1)[0] * _mean(ranks[:, None] - self.ranks[rows])

    def _nearest(self, ranks: Floats) -> NDArray[np.intp]:
        """Go by the mean square of the differences in the languages that both have."""
        x, y, in_x, in_y = (
            np.nan_to_num(ranks),
            np.nan_to_num(self.ranks),
            1.0 - np.isnan(ranks),
            1.0 - np.isnan(self.ranks),
        )
        shared = in_x @ in_y.T
        squares = np.hstack([x**2, -2 * x, in_x]) @ np.hstack([in_y, y, y**2]).T
        away = np.divide(squares, shared, out=np.full(shared.shape, np.inf), where=shared > 0)
        few = np.argpartition(away, min(MATCHES, len(y)) - 1)[:, :MATCHES]
        return np.take_along_axis(few, np.lexsort((few, np.take_along_axis(away, few, axis=1))), axis=1)


def log_ranks(space: CommonSpace, language: str, words: Sequence[str]) -> Floats:
    """Return how rare the words are. One with no vector comes after all that have one."""
    vectors = space.members[language].vectors
    places = vectors.find(words, borrowed=True)
    return _log_rank(np.where(places < 0, len(vectors.own), places))


def _pairs(space: CommonSpace, code: str) -> NDArray[np.intp]:
    """Return the places of the words, and of their translations, of the pairs that could be scored."""
    member, pivot = space.members[code], space.members[space.pivot]
    pairs = member.trainable(pivot)
    sides = [
        (one.vectors, one.vectors.find([pair[at] for pair in pairs], exact=False))
        for at, one in enumerate((member, pivot))
    ]
    usable = np.all([(places >= 0) & ~vectors.too_rare(places) for vectors, places in sides], axis=0)
    return np.array([places[usable] for _, places in sides])


def _unseen(x: Floats, y: Floats, folds: NDArray[np.intp], wanted: NDArray[np.intp]) -> Floats:
    """Turn the ``wanted`` rows of ``x`` towards ``y``, each as the other folds would."""
    products, turned = [x[folds == fold].T @ y[folds == fold] for fold in range(_FOLDS)], x[wanted]
    for fold in range(_FOLDS):
        own = folds[wanted] == fold
        turned[own] = turned[own] @ nearest_rotation(np.sum(products[:fold] + products[fold + 1 :], axis=0))
    return turned


def _mean(values: Floats) -> Floats:
    return np.ma.masked_invalid(values).mean(axis=-1).filled(0)


def _log_rank(places: NDArray[np.intp]) -> Floats:
    return np.log(places + 10)
