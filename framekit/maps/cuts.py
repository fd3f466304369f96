"""Finding what a map made of fractions of edges lacks: k parts of a lexeme need k - 1 edges between them."""

from collections.abc import Iterator

import numpy as np

from framekit.maps.connectivity import Demands

_SLACK = 0.02  # a smaller lack is not worth a constraint
#: Some frames, and the part that each is in.
Partition = tuple[np.ndarray, np.ndarray]


def lone_frames(demands: Demands, weights: np.ndarray) -> Iterator[Partition]:
    """For each frame, part it from the lexeme to whose other frames it is most thinly joined, if that is too thin."""
    degrees = np.where(demands.own, (demands.within @ weights).round(6), 1)
    for frame, need in enumerate(degrees.argmin(axis=0)):
        if degrees[need, frame] < 1 - _SLACK:
            frames = np.flatnonzero(demands.within[need])
            yield frames, frames == frame


def thin_partitions(demands: Demands, needs: np.ndarray, weights: np.ndarray) -> Iterator[Partition]:
    """Yield partitions, each part with a frame of the lexeme's own, that have too little weight between parts.

    Its unknown frames first join their closest parts, which costs nothing; then the closest parts merge in turn.
    """
    each, sizes = np.arange(len(needs)), demands.within[needs].sum(axis=1)
    width = sizes.max()
    frames = np.argsort(~demands.within[needs], axis=1, kind="stable")[:, :width]
    real = np.arange(width) < sizes[:, None]
    loose = real & ~demands.own[needs[:, None], frames]
    pairs = real[:, :, None] & real[:, None, :] & ~np.eye(width, dtype=bool)
    between = weights[frames[:, :, None], frames[:, None, :]] * pairs
    total = between.sum(axis=(1, 2)) / 2
    between[~pairs] = -np.inf
    closest = between.max(axis=2)
    labels = np.tile(np.arange(width), (len(needs), 1))
    worst, lack = labels.copy(), np.full(len(needs), _SLACK)
    for merged in range(width - 1):
        parts, settled = sizes - merged, ~loose.any(axis=1)
        short = np.where(settled & (parts > 1), parts - 1 - total, 0)
        worse = short > lack + 1e-6
        worst[worse], lack[worse] = labels[worse], short[worse]
        for at in np.flatnonzero((parts == 2) & (short > _SLACK) & ~worse):
            yield frames[at, : sizes[at]], labels[at, : sizes[at]].copy()
        one = (closest + 1e6 * loose).argmax(axis=1)
        other = (own := between[each, one]).argmax(axis=1)
        total -= np.maximum(own[each, other], 0)
        between[each, other] = between[each, :, other] = joined = own + between[each, other]
        np.maximum(closest, joined, out=closest)
        closest[each, other] = joined.max(axis=1)
        between[each, one] = between[each, :, one] = closest[each, one] = -np.inf
        labels = np.where(labels == one[:, None], other[:, None], labels)
        loose[each, one] = False
    for at in np.flatnonzero(lack > _SLACK):
        yield frames[at, : sizes[at]], worst[at, : sizes[at]]
