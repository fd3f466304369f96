"""A table of clauses shrunk for a starter. Every count of a verb with one noun stays exact."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from framekit.model import store
from framekit.model.clause_table import ClauseTable, Rows, are_alone

# A verb keeps this many distinct clauses of several nouns. The others are parted into their nouns.
_CLAUSES = 1000


def pack_clauses(table: ClauseTable, kept: NDArray[np.intp]) -> dict[str, NDArray]:
    """Return the arrays of the table of the words ``kept``."""
    new = np.full(table.vocabulary_size, -1)
    new[kept] = np.arange(len(kept))
    rows = table.rows(kept)
    rows = rows._replace(verb=new[rows.verb], noun=new[rows.noun]).where(new[rows.noun] >= 0)
    rows = rows.where(np.argsort((rows.clause * len(table.slots) + rows.slot) * len(kept) + rows.noun, kind="stable"))
    size = (len(kept), len(table.slots), len(kept))
    cells, cell_of, seen = np.unique(np.ravel_multi_index(rows[:3], size), return_inverse=True, return_counts=True)
    shared = _commonest_clauses(rows, cell_of, seen)
    rest = seen - np.bincount(cell_of[shared.number], shared.times, len(cells)).astype(np.int64)
    alone = (*np.unravel_index(cells[rest > 0], size), rest[rest > 0] > 0, rest[rest > 0])
    together = (*shared[:3], np.diff(shared.clause, prepend=-1) != 0, shared.times)
    order = np.argsort(np.append(alone[0], shared.verb), kind="stable")
    verb, slot, noun, opens, times = (np.append(*parts)[order] for parts in zip(alone, together, strict=True))
    noun[are_alone(opens)] = np.diff(noun[are_alone(opens)], prepend=0)
    several = np.bincount(rows.verb[np.bincount(rows.clause)[rows.clause] > 1], minlength=len(kept))
    totals = replace(table.totals, data=table.totals.data * 4 + table.shapes).matrix[:, kept].sorted_indices()
    shapes, totals.data = totals.data % 4, totals.data // 4
    verbs, slots, nouns = table.numbers
    numbers = np.array([new[verbs], slots, new[nouns]])
    return store.packed_parts("totals", totals) | {
        "totals.shapes": shapes.astype(np.uint8),
        "slots": table.arrays["slots"],
        "forms": store.pack_words([table.forms[word] for word in kept]),
        "numbers": store.narrowed(numbers[:, numbers.min(axis=0) >= 0]),
        "genders": table.genders[kept],
        "clauses.starts": np.searchsorted(verb, np.arange(len(kept) + 1)).astype(np.int32),
        "clauses.slot": store.narrowed(slot),
        "clauses.noun": np.ascontiguousarray(noun.astype("<u2").view(np.uint8).reshape(-1, 2).T),
        "clauses.opens": opens,
        "clauses.times": store.narrowed(times),
        "clauses.parted": np.bincount(shared.verb, shared.times, len(kept)) < several,
    }


def _commonest_clauses(rows: Rows, cell_of: NDArray[np.intp], seen: NDArray[np.intp]) -> Rows:
    """Return each verb's commonest clauses of several nouns, once each; of equals, those whose nouns are usual."""
    starts = np.flatnonzero(np.diff(rows.clause, prepend=-1))
    sizes = np.diff(starts, append=len(cell_of))
    place = np.arange(len(cell_of)) - np.repeat(starts, sizes)
    # Clauses with the same cells come to have the same number.
    kind = np.zeros(len(starts), np.int64)
    for step in range(sizes.max(initial=0)):
        longer = np.flatnonzero(sizes > step)
        joint = kind[longer] * len(seen) + cell_of[place == step]
        kind[longer] = kind.max() + 1 + np.unique(joint, return_inverse=True)[1]
    several = np.flatnonzero(sizes > 1)
    _, first, times = np.unique(kind[several], return_index=True, return_counts=True)
    clauses = several[first]
    verbs, usual = rows.verb[starts[clauses]], np.minimum.reduceat(seen[cell_of], starts)[clauses]
    order = np.lexsort((-usual, -times, verbs))
    chosen = np.sort(order[np.arange(len(order)) - np.searchsorted(verbs[order], verbs[order]) < _CLAUSES])
    own = sizes[clauses[chosen]]
    at = np.repeat(starts[clauses[chosen]] - np.cumsum(own) + own, own) + np.arange(own.sum())
    return rows.where(at)._replace(times=np.repeat(times[chosen], own), number=at)
