"""The canonical basis of implications (Guigues and Duquenne 1986), found for many sets of frames at a time.

A set is a row of 64-bit words, the highest first, and an array holds many sets.
"""

from collections.abc import Iterator

import numpy as np

_SETS, _RULES = 1 << 13, 1 << 10  # that are tried against each other at once
_LARGER_WORDS = 1 << 19  # in the larger sets that are made at once


def canonical_basis(yes: np.ndarray, max_steps: int) -> tuple[np.ndarray, np.ndarray, bool]:
    """Return the premises and their closures, as rows like those of ``yes``, and whether these are all.

    Sets of frames are visited from small to large. One that obeys all implications so far, and is not closed, is a new
    premise. Each set that is met is a step, or one for every 64 frames.
    """
    size = yes.shape[1]
    rows, singles = _packed(yes), _packed(np.eye(size, dtype=bool))
    everything = np.bitwise_or.reduce(singles)
    premises = closures = singles[:0]
    waiting = [_keys(np.zeros((int(count == 0), rows.shape[1]), np.uint64)) for count in range(size + 1)]
    room = max_steps // (1 + size // 64) - 1
    for count in range(size + 1):
        known = len(premises)  # a premise cannot lie within another set of its own size
        for sets in _batches(_sets(waiting[count], rows.shape[1]), _SETS):
            if room < 0:
                break
            closed = everything & ~_gathered(sets, rows, everything & ~rows, everything & ~sets)
            implied = _gathered(~sets, ~premises[:known], closures[:known], closed, start=sets)
            obeying = (implied == sets).all(axis=1)
            grown = np.where(obeying[:, None], closed, implied)
            visited, room = _extend(waiting, sets, grown, singles, room)
            new = np.flatnonzero((obeying & (closed != sets).any(axis=1))[:visited])
            premises, closures = np.concatenate([premises, sets[new]]), np.concatenate([closures, closed[new]])
    return _unpacked(premises, size), _unpacked(closures, size), room >= 0


def _extend(
    waiting: list[np.ndarray], sets: np.ndarray, grown: np.ndarray, singles: np.ndarray, room: int
) -> tuple[int, int]:
    """Queue, by size, what each set has grown to or, if it is closed, each set with one frame more.

    Return how many sets were visited before there was no more ``room``, and the room that is left.
    """
    for places in _batches(np.arange(len(sets)), 1 + _LARGER_WORDS // max(singles.size, 1)):
        closed = (sets[places] == grown[places]).all(axis=1)
        parents, count = sets[places[closed]], int(np.bitwise_count(sets[0]).sum())
        lacking = ~_unpacked(parents, len(singles)).T
        wider = _keys(singles[:, None] | parents)[lacking]
        others, sizes = _keys(grown[places[~closed]]), np.bitwise_count(grown[places[~closed]]).sum(axis=1)
        queued = {size: others[sizes == size] for size in set(sizes.tolist())}
        if len(wider):
            queued[count + 1] = np.concatenate([wider, queued.get(count + 1, others[:0])])
        fresh = {size: _absent(keys, waiting[size]) for size, keys in queued.items()}
        if (added := sum(map(len, fresh.values()))) > room:
            sources = np.concatenate([np.broadcast_to(places[closed], lacking.shape)[lacking], places[~closed]])
            new = np.sort(np.concatenate(list(fresh.values())))
            met = np.concatenate([wider, others])
            at = np.minimum(new.searchsorted(met), len(new) - 1)
            first = np.full(len(new), len(sets))
            np.minimum.at(first, at, np.where(new[at] == met, sources, len(sets)))
            return int(np.sort(first)[room]) + 1, -1
        room -= added
        for size, keys in fresh.items():
            waiting[size] = np.insert(waiting[size], waiting[size].searchsorted(keys), keys)
    return len(sets), room


def _absent(keys: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Return, sorted and once each, the keys that are not among the sorted ``known``."""
    keys = np.sort(keys, kind="stable" if keys.dtype.kind == "S" else None)
    keys = keys[np.concatenate([[True], keys[1:] != keys[:-1]])]
    return keys[known.take(known.searchsorted(keys), mode="clip") != keys] if len(known) else keys


def _gathered(
    sets: np.ndarray, holders: np.ndarray, gifts: np.ndarray, most: np.ndarray, *, start: np.ndarray | None = None
) -> np.ndarray:
    """Return for each set the union of the gifts of the holders that it lies within, which cannot exceed ``most``."""
    union = np.zeros_like(sets) if start is None else start.copy()
    for holding, giving in zip(_batches(holders, _RULES), _batches(gifts, _RULES), strict=True):
        if not len(places := np.flatnonzero((union != most).any(axis=1))):
            break
        lacking = ~np.unpackbits(holding.view(np.uint8), axis=1, bitorder="little").astype(bool)
        barring = _unions(_words(lacking.T))
        barred = _words(np.arange(len(holding) + -len(holding) % 64)[None] >= len(holding)).repeat(len(places), axis=0)
        for table, byte in zip(barring, sets[places].view(np.uint8).T, strict=True):
            barred |= table.take(byte, axis=0)
        held = (~barred).view(np.uint8)
        owners, bytes_ = np.divmod(hits := np.flatnonzero(held != 0), held.shape[1])
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        given = _unions(giving)[bytes_, held.ravel()[hits]]
        union[places[owners[firsts]]] |= np.bitwise_or.reduceat(given, firsts, axis=0)
    return union


def _unions(rows: np.ndarray) -> np.ndarray:
    """Return, for each eight rows and each byte, the union of the rows that the byte's bits pick."""
    eights = np.concatenate([rows, np.zeros((-len(rows) % 8, rows.shape[1]), np.uint64)]).reshape(-1, 8, rows.shape[1])
    unions = np.zeros((len(eights), 256, rows.shape[1]), np.uint64)
    for bit in range(8):
        unions[:, 1 << bit : 2 << bit] = unions[:, : 1 << bit] | eights[:, bit, None]
    return unions


def _words(matrix: np.ndarray) -> np.ndarray:
    padded = np.zeros((len(matrix), max(matrix.shape[1] + -matrix.shape[1] % 64, 64)), dtype=bool)
    padded[:, : matrix.shape[1]] = matrix
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def _packed(matrix: np.ndarray) -> np.ndarray:
    return _words(matrix)[:, ::-1].copy()


def _unpacked(sets: np.ndarray, size: int) -> np.ndarray:
    return np.unpackbits(sets[:, ::-1].copy().view(np.uint8), axis=1, count=size, bitorder="little").view(bool)


def _keys(sets: np.ndarray) -> np.ndarray:
    """Return each set as one value, which sorts as the set's number does."""
    return (sets if sets.shape[-1] == 1 else sets.astype(">u8").view(f"S{8 * sets.shape[-1]}"))[..., 0]


def _sets(keys: np.ndarray, width: int) -> np.ndarray:
    return keys[:, None] if width == 1 else keys.view(">u8").reshape(-1, width).astype(np.uint64)


def _batches(rows: np.ndarray, size: int) -> Iterator[np.ndarray]:
    return (rows[start : start + size] for start in range(0, len(rows), size))
