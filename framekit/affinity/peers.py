"""The control for frequency. Rare words have poor vectors, so a concept is compared with translations as rare."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.affinity.common_space import CommonSpace
from framekit.affinity.fitting import procrustes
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


class Peers:
    """Pivot words with their first translations in most of the ``languages``, from the space's own dictionary.

    Like a studied word, each is mapped by a fit that has not seen it.
    """

    def __init__(self, space: CommonSpace, languages: Sequence[str], present: NDArray[np.bool_]) -> None:
        # SemAff depends on the number of languages, so one that no studied item has must not count for the peers.
        self._columns = np.flatnonzero(present.any(axis=0)).tolist()
        self._present, languages = present[:, self._columns], [languages[at] for at in self._columns]
        self._members = [space.members[code] for code in languages]
        pivot = space.members[space.pivot].vectors
        pairs = {code: _pairs(space, code) for code in languages if code != space.pivot}
        heads, counts = np.unique(np.concatenate([np.unique(own[1]) for own in pairs.values()]), return_counts=True)
        counts += space.pivot in languages
        heads = heads[counts >= max(2, min([_SHARE * len(languages), *np.sort(counts)[-_FEWEST:]]))]
        heads = heads[:: 1 + len(heads) // _MOST]
        vectors = np.zeros((len(heads), len(languages), pivot.matrix.shape[1]), np.float32)
        self._ranks = np.full(vectors.shape[:2], np.nan)
        for at, member in enumerate(self._members):
            own, meant = pairs.get(member.code, (heads, heads))
            x = space.project(member.code, member.vectors.take(own))
            if member.code != space.pivot:
                x = _unseen(x, space.project(space.pivot, pivot.take(meant)), meant % _FOLDS)
            _, rows, first = np.intersect1d(heads, meant, return_indices=True)
            vectors[rows, at], self._ranks[rows, at] = x[first], _log_rank(own[first])
        self._scores = semantic_affinity(vectors, adjust=space.settings.preset != "paper", shuffles=0)[0]

    def like(self, words: Sequence[Sequence[str]]) -> Floats:
        """Return for each row of words, one a language, the SemAff of the peers that are nearest in frequency.

        No match is exact. Each score is corrected for that, by the slope of all the peers' scores.
        """
        from sklearn.metrics.pairwise import nan_euclidean_distances

        if len(self._scores) < 2:
            return np.zeros((len(words), 0))
        ranks = np.empty(self._present.shape)
        for at, member in enumerate(self._members):
            places = member.vectors.find([row[self._columns[at]] for row in words], borrowed=True)
            ranks[:, at] = _log_rank(np.where(places < 0, len(member.vectors.lexicon), places))
        ranks[~self._present] = np.nan
        blocks = np.array_split(ranks, 1 + len(ranks) // 500)
        rows = np.vstack([np.argsort(nan_euclidean_distances(one, self._ranks))[:, :MATCHES].copy() for one in blocks])
        rarity = _mean(self._ranks - _mean(self._ranks.T))
        return self._scores[rows] + np.polyfit(rarity, self._scores, 1)[0] * _mean(ranks[:, None] - self._ranks[rows])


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


def _unseen(x: Floats, y: Floats, folds: NDArray[np.intp]) -> Floats:
    """Turn each fold of ``x`` towards ``y`` as the other folds would."""
    turned = x.copy()
    for fold in (folds == number for number in range(_FOLDS)):
        turned[fold] = x[fold] @ procrustes(x[~fold], y[~fold])
    return turned


def _mean(values: Floats) -> Floats:
    return np.ma.masked_invalid(values).mean(axis=-1).filled(0)


def _log_rank(places: NDArray[np.intp]) -> Floats:
    return np.log(places + 10)
