"""The topological types of things (Talmy 1983), and how far a field's words divide things by them."""

from collections.abc import Collection
from functools import cache

import numpy as np

from framekit.model.noun_labels import NounLabels, columns
from framekit.space.space import Vectors

#: The lexicon's shapes as rods, plates, strips, containers, lumps, tips and masses.
TYPES = (
    ("long", "cord", "cylinder"),
    ("flat", "sheet", "layer", "surface", "strip", "disc", "expanse"),
    ("strip", "line"),
    ("hole", "tube", "hollow", "room", "ring"),
    ("round", "block", "heap", "bump", "cone"),
    ("point", "toothed", "cone", "bump", "tuft"),
    ("mass", "grains"),
)
#: Fewer things than this show nothing, and the types never outweigh all else that is known of a noun.
_LEAST_THINGS, _MOST = 20, 0.5
_RIDGE = 3


@cache
def of_labels() -> Vectors:
    """Return the matrix that takes a row of labels to its types."""
    return np.array([[label in {f"shape={one}" for one in own} for own in TYPES] for label in columns()], np.float32)


def telling(labels: NounLabels, predicates: Collection[str]) -> float:
    """Return how much of the choice among the words a thing's type explains: R², with each thing left out in turn.

    Where one language has a word for rods and another for strips, other languages are likely to divide by shape too.
    """
    model = labels.words.model
    words = sorted({row for row in map(labels.words.row, predicates) if row is not None})
    if not (model and model.has_tags and words[1:]):
        return 0.0
    counts = model.pairs("modifier")[words].toarray().T.astype(float)
    nouns = [row for row in np.flatnonzero(counts.sum(axis=1) >= 2) if labels.senses(model.words[row])]
    types = labels.rows([model.words[row] for row in nouns]) @ of_labels()
    counts, types = counts[nouns][types.any(axis=1)], types[types.any(axis=1)]
    if len(types) < _LEAST_THINGS:
        return 0.0
    # A rare word's nouns count for more, or the commonest word would be the choice of them all.
    counts /= np.sqrt(np.maximum(counts.sum(axis=0), 1))
    shares = counts / counts.sum(axis=1, keepdims=True)
    shares, types = shares - shares.mean(axis=0), types - types.mean(axis=0)
    fit = np.linalg.solve(types.T @ types + _RIDGE * np.eye(len(TYPES)), types.T)
    errors = (shares - types @ (fit @ shares)) / (1 - (types * fit.T).sum(axis=1, keepdims=True))
    spread = (shares**2).sum()
    return float(np.clip(1 - (errors**2).sum() / spread, 0, _MOST)) if spread > 1e-9 else 0.0
