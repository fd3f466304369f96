"""A quick, small map: always add the edge that joins the most pieces (Angluin et al. 2010)."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from framekit.core.bits import pack
from framekit.maps.connectivity import Demands, Edge
from framekit.maps.swaps import Graph
from framekit.maps.work import Work


def greedy_map(demands: Demands, strength: np.ndarray, start: Sequence[Edge] = ()) -> list[Edge]:
    """Complete a map, then prune and swap its edges."""
    everyone = np.ones((1, len(demands.needs)), dtype=bool)
    return greedy_maps(demands, everyone, strength[None], Work(), start)[0].improved(strength.tolist())


def greedy_maps(
    demands: Demands, drawn: np.ndarray, strengths: np.ndarray, work: Work, start: Sequence[Edge] = ()
) -> list[Graph]:
    """Complete a map for each row of ``drawn``, which says what needs count. All maps grow in step."""
    each, size = np.arange(len(drawn)), demands.size
    # By map, need and frame: the piece that the frame is in (or -1), and whether that has a frame of the lexeme.
    labels = np.where(drawn[:, :, None] & demands.within, np.arange(size, dtype=np.int16), np.int16(-1))
    live = demands.own & drawn[:, :, None]
    gain = (counts := live.astype(np.float32)).swapaxes(1, 2) @ counts
    allowed = gain > 0
    # A pair's score is the number of pieces that it joins, plus a fraction so coarse that sums stay exact.
    grain = 2.0 ** (23 - int(demands.within.sum(axis=0).max(initial=0)).bit_length())
    liking = (strengths.astype(np.float32) * (grain / 2)).round() / grain
    score, change = np.where(allowed & ~np.tri(size, dtype=bool), gain + liking, -np.inf), gain
    steps = []
    for forced in chain(start, repeat(None)) if size else ():
        ones, others = (
            np.tile(forced, (len(each), 1)).T if forced else divmod(score.reshape(-1, size**2).argmax(1), size)
        )
        if not (growing := (score[each, ones, others] >= 1) | bool(forced)).any():
            break
        steps.append(np.where(growing, ones * size + others, -1))
        left, right = labels[each, :, ones], labels[each, :, others]
        joins = (left != right) & ((left | right) >= 0) & growing[:, None]
        if not len((some := joins.nonzero())[0]):
            continue
        before, was, kept = labels[some], live[some], left[some][:, None]
        one, other = before == kept, before == right[some][:, None]
        merged = one | other
        one &= was
        other &= was
        woken = (merged & ~was) & (joined := one | other).any(axis=1, keepdims=True)
        labels[some], live[some] = np.where(merged, kept, before), was | woken
        # Two live pieces no longer gain by a pair. A piece that wakes gains by pairs with all the other live ones.
        waking = woken.any(axis=1, keepdims=True)
        places = joins.cumsum(axis=1)[some] - 1
        factors = np.zeros((len(each), 2, places.max() + 1, size), np.float32)
        factors[some[0], 0, places] = (one & ~waking).view(np.int8) - woken
        factors[some[0], 1, places] = other & ~waking | was & ~joined & waking
        first, second = (own.reshape(len(each), -1, size) for own in (factors, factors[:, ::-1]))
        score -= np.matmul(first.swapaxes(1, 2), second, out=change)
        work.spend(150 + score.size / 400 + before.size / 50 + factors.size / 200 + joins.size / 30)
    maps = np.reshape(steps, (len(steps), len(each))).T.tolist()
    return [
        Graph(demands, [divmod(edge, size) for edge in edges if edge >= 0], work, drawn=needs, allowed=pairs)
        for edges, needs, pairs in zip(maps, pack(drawn), allowed, strict=True)
    ]
