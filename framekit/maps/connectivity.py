"""The connectivity hypothesis on bit sets, and a quick way to satisfy it."""

import random
from collections.abc import Iterable, Iterator, Sequence
from time import thread_time
from typing import NamedTuple

import numpy as np

from framekit.core.bits import Bits, members

Edge = tuple[int, int]
#: Deadlines count processor time, so that a busy machine finds the same map as an idle one.
clock = thread_time


class Need(NamedTuple):
    """A lexeme's ``frames`` must be joined by paths that stay ``within`` them and its unknown frames."""

    frames: int
    within: int


def lexeme_needs(bits: Bits, *, closed: int = 0) -> list[Need]:
    """Return each lexeme's need. No path leads through an unknown cell in the frames ``closed``."""
    return [Need(yes, yes | unknown & ~closed) for yes, unknown in zip(bits.yes, bits.unknown, strict=True)]


def seldom_asked(undecided: Iterable[int], lexemes: int) -> int:
    """Return the frames that are unknown for most lexemes, given the set of those for each frame.

    Such a frame contradicts no path, so the fewest edges would all run through it.
    """
    return sum(1 << at for at, unknown in enumerate(undecided) if 2 * unknown.bit_count() > lexemes)


def distinct(needs: Iterable[Need]) -> list[Need]:
    """Return, once each, the needs that have two frames or more."""
    return list(dict.fromkeys(need for need in needs if need.frames.bit_count() > 1))


def colexified(needs: Iterable[Need], size: int) -> np.ndarray:
    """Return which pairs of frames share a lexeme. Only these may be joined: else a frame that nobody was asked about
    would become a hub."""
    pairs = np.zeros((size, size), dtype=bool)
    for need in needs:
        frames = np.fromiter(members(need.frames), dtype=int)
        pairs[frames[:, None], frames] = True
    return pairs


def adjacency(edges: Iterable[Edge], size: int) -> list[int]:
    neighbours = [0] * size
    for edge in edges:
        toggle(neighbours, edge)
    return neighbours


def toggle(neighbours: list[int], edge: Edge) -> None:
    neighbours[edge[0]] ^= 1 << edge[1]
    neighbours[edge[1]] ^= 1 << edge[0]


def pieces(need: Need, neighbours: Sequence[int]) -> list[int]:
    """Return the connected parts that hold the lexeme's frames. One part satisfies the need."""
    found, left = [], need.frames
    while left:
        piece = waiting = left & -left
        while waiting:
            lowest = waiting & -waiting
            fresh = neighbours[lowest.bit_length() - 1] & need.within & ~piece
            piece |= fresh
            waiting ^= lowest | fresh
        found.append(piece)
        left &= ~piece
    return found


def replacements(edge: Edge, needs: Sequence[Need], neighbours: list[int], allowed: np.ndarray) -> list[Edge] | None:
    """Return the edges that could each stand in for one edge of a valid map, or ``None`` if it is not needed."""
    both = 1 << edge[0] | 1 << edge[1]
    toggle(neighbours, edge)
    splits = [parts for need in needs if need.within & both == both and len(parts := pieces(need, neighbours)) > 1]
    toggle(neighbours, edge)
    if not splits:
        return None
    found = []
    for one in members(splits[0][0]):
        others = -1
        for left, right in splits:
            others &= right if left >> one & 1 else left if right >> one & 1 else 0
        found += [(min(one, other), max(one, other)) for other in members(others)]
    return [other for other in found if other != edge and allowed[other]]


def wander(
    edges: Iterable[Edge], needs: Sequence[Need], allowed: np.ndarray, steps: int, deadline: float
) -> Iterator[list[Edge]]:
    """Walk among valid maps by random swaps, dropping each edge that falls spare. Yield the map after each change."""
    edges, chance = list(edges), random.Random(0)
    neighbours = adjacency(edges, len(allowed))
    for _ in range(steps * len(edges)):
        if clock() > deadline:
            return
        at = chance.randrange(len(edges))
        options = replacements(edges[at], needs, neighbours, allowed)
        if options != []:
            instead = [chance.choice(options)] if options else []
            for edge in (edges[at], *instead):
                toggle(neighbours, edge)
            edges[at : at + 1] = instead
            yield edges.copy()


def greedy_map(needs: Sequence[Need], strength: np.ndarray, start: Iterable[Edge] = ()) -> list[Edge]:
    """Complete a map by the edge that joins the most pieces (Angluin et al. 2010), then prune and swap its edges."""
    size = len(strength)
    edges, allowed = set(start), colexified(needs, size)
    neighbours = adjacency(edges, size)
    # labels[need, frame] numbers the piece that a frame is in, or is 0.
    labels = np.zeros((len(needs), size), dtype=np.int32)
    gain = np.zeros((size, size))

    def apart(rows: np.ndarray) -> np.ndarray:
        left, right = rows[:, :, None], rows[:, None, :]
        return ((left < right) & (left > 0)).sum(axis=0)

    def relabel(at: int) -> None:
        parts = pieces(needs[at], neighbours)
        labels[at] = 0
        for number, piece in enumerate(parts if parts[1:] else [], 1):
            labels[at, list(members(piece))] = number

    def recount(changed: list[int]) -> None:
        for start in range(0, len(changed), 64):
            some = changed[start : start + 64]
            before = apart(labels[some])
            for at in some:
                relabel(at)
            change = apart(labels[some]) - before
            gain[:] += change + change.T

    recount(list(range(len(needs))))
    while gain.any():
        one, other = sorted(divmod(int(((gain + strength / 2) * allowed).argmax()), size))
        edges.add((one, other))
        toggle(neighbours, (one, other))
        both = 1 << one | 1 << other
        parted = np.flatnonzero(labels[:, one] != labels[:, other]).tolist()
        recount([at for at in parted if needs[at].within & both == both])
    return _improved(edges, needs, neighbours, strength, allowed)


def greedy_work(needs: Sequence[Need], size: int) -> int:
    """Estimate the steps that :func:`greedy_map` takes."""
    return 1000 + sum(need.within.bit_count() ** 2 + need.frames.bit_count() * size**2 // 200 for need in needs)


def _improved(
    edges: set[Edge], needs: Sequence[Need], neighbours: list[int], strength: np.ndarray, allowed: np.ndarray
) -> list[Edge]:
    changed = True
    while changed:
        changed = False
        for edge in sorted(edges, key=lambda edge: (strength[edge], edge)):
            options = replacements(edge, needs, neighbours, allowed)
            best = max(options or [edge], key=strength.__getitem__)
            if options is None or strength[best] > strength[edge]:
                for swapped in {edge, best}:
                    edges ^= {swapped}
                    toggle(neighbours, swapped)
                changed = True
    return sorted(edges)
