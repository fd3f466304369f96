"""The connectivity hypothesis on bit sets."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from framekit.core.bits import members, pack

Edge = tuple[int, int]


class Need(NamedTuple):
    """A lexeme's ``frames`` must be joined by paths that stay ``within`` them and its unknown frames."""

    frames: int
    within: int


def lexeme_needs(yes: Sequence[int], unknown: Sequence[int], *, closed: int = 0) -> list[Need]:
    """Return each lexeme's need. No path leads through an unknown cell in the frames ``closed``."""
    return [Need(own, own | open_ & ~closed) for own, open_ in zip(yes, unknown, strict=True)]


def seldom_asked(undecided: Iterable[int], lexemes: int) -> int:
    """Return the frames that are unknown for most lexemes, given the set of those for each frame.

    Such a frame contradicts no path, so the fewest edges would all run through it.
    """
    return sum(1 << at for at, unknown in enumerate(undecided) if 2 * unknown.bit_count() > lexemes)


def distinct(needs: Iterable[Need]) -> list[Need]:
    """Return, once each and the widest first, the needs that have two frames or more."""
    return sorted({need for need in needs if need.frames.bit_count() > 1}, key=lambda n: (-n.within.bit_count(), n))


def adjacency(edges: Iterable[Edge], size: int) -> list[int]:
    neighbours = [0] * size
    for edge in edges:
        toggle(neighbours, edge)
    return neighbours


def toggle(neighbours: list[int], edge: Edge) -> None:
    neighbours[edge[0]] ^= 1 << edge[1]
    neighbours[edge[1]] ^= 1 << edge[0]


def reached(start: int, within: int, neighbours: Sequence[int]) -> int:
    """Return the frames ``start``, and those that paths from them reach ``within`` some frames."""
    waiting, left = start, within & ~start
    while waiting and left:
        fresh = neighbours[frame := waiting.bit_length() - 1] & left
        waiting, left = waiting ^ 1 << frame | fresh, left ^ fresh
    return start | within & ~left


def pieces(need: Need, neighbours: Sequence[int]) -> list[int]:
    """Return the connected parts that hold the lexeme's frames. One part satisfies the need."""
    found, left = [], need.frames
    while left:
        found.append(piece := reached(left & -left, need.within, neighbours))
        left &= ~piece
    return found


class Demands:
    """Needs as matrices with a row each, and as a set of needs for each frame."""

    def __init__(self, needs: Iterable[Need], size: int) -> None:
        self.needs, self.size = distinct(needs), size
        self.own = unpacked([need.frames for need in self.needs], size)
        self.within = unpacked([need.within for need in self.needs], size)
        self.passers = pack(self.within.T)
        #: Each frame as a set, which is quicker to look up than to make.
        self.alone = [1 << frame for frame in range(size)]
        #: Only frames that share a lexeme may be joined: else one that nobody was asked about would become a hub.
        self.allowed = (counts := self.own.astype(np.float32)).T @ counts > 0
        #: The edges of lexemes that have two frames and no way round.
        self.forced = {tuple(members(need.within)) for need in self.needs if need.within.bit_count() == 2}

    def fewest(self) -> int:
        """Return a plain bound on the size of a map: frames that lexemes chain together need at least a tree."""
        return max(self._forest, len(self.forced))

    def fewest_with_cycle(self) -> int:
        """Return one more than the edges of those trees, if trees are shown not to do; else 0.

        In a tree, any three frames have a middle: a frame that parts each from the others. But no frame parts those
        that lexemes chain together without it. Each frame is tried with the one that is hardest to part from it.
        """
        parts = np.tile(np.arange(self.size), (self.size, 1))
        for middle, row in enumerate(parts):
            for chain in _chained(own for own, within in self.needs if not within >> middle & 1):
                row[list(members(chain))] = -chain.bit_length()
        for one in range(self.size):
            parted = parts != parts[:, [one]]
            other = np.argsort(parted.sum(axis=0), kind="stable")[1:2]  # the first is the frame itself
            middles = parted & parted[:, other] & (parts != parts[:, other])
            if middles.any(axis=0).sum() < self.size - 2:
                return self._forest + 1
        return 0

    @cached_property
    def _forest(self) -> int:
        return sum(chain.bit_count() - 1 for chain in _chained(own for own, _ in self.needs))


def _chained(sets: Iterable[int]) -> list[int]:
    """Merge the sets that overlap."""
    chains: list[int] = []
    for own in sets:
        touched = sum([chain for chain in chains if chain & own])
        chains = [chain for chain in chains if not chain & own] + [touched | own]
    return chains


def unpacked(sets: Sequence[int], size: int) -> np.ndarray:
    """Return sets of frames as the rows of a boolean matrix."""
    width = size // 8 + 1
    packed = np.frombuffer(b"".join(one.to_bytes(width, "little") for one in sets), np.uint8).reshape(-1, width)
    return np.unpackbits(packed, axis=1, count=size, bitorder="little").astype(bool)
