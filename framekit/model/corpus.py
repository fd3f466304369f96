"""A model's own copy of its corpus, as shards of ids, and the counts and searches that run on it."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import pairwise
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.corpus.languages import Grammar
from framekit.corpus.participants import ROLES
from framekit.corpus.relations import RELATIONS, Pairs, Text, find_all_pairs, find_pairs
from framekit.corpus.tags import BREAK, Tag, tag_set
from framekit.memory import Memory
from framekit.model.clause_table import ClauseTable
from framekit.model.readings import Readings
from framekit.model.settings import Settings
from framekit.model.store import load_array, load_columns, shard_path, works_path
from framekit.model.works import Places, load_places, work_at
from framekit.space.counting import tally

if TYPE_CHECKING:
    from scipy.sparse import csr_array

READINGS = "readings.arrow"
_TOKENS_IN_CACHE = 1 << 17
# In place of a rank, for tokens that take no slot, or several.
_PASSED_OVER, _DOCUMENT_END = -1, -2
# An open shard holds a file open, so only the corpus that was searched last keeps any.
_MOST_OPEN = 48
_open_shards: WeakKeyDictionary[Corpus, dict[int, Shard]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Shard(Text):
    works_file: Path

    @cached_property
    def _works(self) -> Places:
        return load_places(self.works_file)

    def work_at(self, token: int) -> str:
        """Return the author and title of the text that a token is in, if the corpus gave them."""
        return work_at(self._works, token)


class Occurrences(NamedTuple):
    """Phrases in one shard: where their two words stand, and which words they are."""

    text: Shard
    predicate_at: NDArray[np.intp]
    noun_at: NDArray[np.intp]
    predicate: NDArray[np.int32]
    noun: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Each token is a row of ``readings``."""

    folder: Path
    shards: int
    language: Grammar
    settings: Settings
    vocabulary_size: int
    #: The rows and columns of the co-occurrence counts.
    shape: tuple[int, int]
    clauses: ClauseTable | None = None
    #: Keeps, by shard, the words that it has been scanned for and their positions.
    memory: Memory = field(default_factory=Memory, repr=False)

    @cached_property
    def _columns(self) -> dict[str, Any]:
        return load_columns(self.folder / READINGS)

    @cached_property
    def readings(self) -> Readings:
        return Readings(**{name: column for name, column in self._columns.items() if name != "word"})

    @property
    def word_of_reading(self) -> NDArray[np.int32]:
        """The rank of each reading's lemma, or -1."""
        return self._columns["word"]

    def text(self, shard: int) -> Shard:
        arcs = shard_path(self.folder, shard, "arcs")
        return Shard(
            load_array(shard_path(self.folder, shard)),
            load_array(arcs) if arcs.exists() else None,
            self.readings.tag,
            self.readings.features,
            self.language,
            works_path(self.folder, shard),
        )

    def opened(self, shard: int) -> Shard:
        """Return the same, and keep it open for the next search."""
        if self not in _open_shards:
            _open_shards.clear()
        kept = _open_shards.setdefault(self, {})
        text = kept.get(shard) or self.text(shard)
        return kept.setdefault(shard, text) if len(kept) < _MOST_OPEN else text

    def count_works(self) -> int:
        """Return how many texts have an author or a title."""
        paths = (works_path(self.folder, shard) for shard in range(self.shards))
        return len({work for path in paths for _, work in load_places(path) if work})

    def participants(self, shard: int) -> NDArray[np.void]:
        return load_array(shard_path(self.folder, shard, "participants"))

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """How many tokens stand before each shard, and in all."""
        return np.cumsum([0, *(len(load_array(shard_path(self.folder, shard))) for shard in range(self.shards))])

    def find(self, words: Sequence[int]) -> Iterator[tuple[Shard, NDArray[np.intp]]]:
        """Yield each shard with the positions of these words in it."""
        wanted = np.zeros(self.vocabulary_size + 1, bool)
        wanted[list(words)] = True
        readings = cache(lambda: wanted.take(self.word_of_reading))
        for shard in range(self.shards):
            text, (known, packed) = self.opened(shard), self.memory.get(f"shard {shard}", ([], ""))
            at = np.frombuffer(b64decode(packed), "<u4").astype(np.intp)
            own = wanted[self.word_of_reading[text.tokens[at]]]
            if new := set(map(int, words)).difference(known):
                found = _marked(readings(), text.tokens)
                every = np.sort(np.append(at[~own], found)).astype("<u4")
                self.memory[f"shard {shard}"] = [*known, *new], b64encode(every.data).decode()
            yield text, found if new else at[own]

    def occurrences(self, predicates: Sequence[int], relation: str) -> Iterator[Occurrences]:
        """Yield, shard by shard, the phrases in which these words stand in ``relation`` to a noun."""
        if relation not in ROLES or not self.clauses:
            yield from (self._phrases(text, find_pairs(text, relation, at)) for text, at in self.find(predicates))
            return
        rows = self.clauses.rows(sorted(set(predicates)))
        own = rows.number[self.clauses.matching(relation)[rows.slot]]
        own = own[np.argsort(self.clauses.columns["place"][own], kind="stable")]
        places, reaches = (self.clauses.columns[name][own].astype(np.intp) for name in ("place", "reach"))
        for shard, (first, last) in enumerate(pairwise(places.searchsorted(self.starts))):
            verbs = places[first:last] - self.starts[shard]
            yield self._phrases(self.opened(shard), (verbs, verbs + reaches[first:last]))

    def _phrases(self, text: Shard, places: Pairs) -> Occurrences:
        predicate, noun = (self.word_of_reading.take(text.tokens.take(at)) for at in places)
        kept = (predicate >= 0) & (noun >= 0)
        return Occurrences(text, places[0][kept], places[1][kept], predicate[kept], noun[kept])

    def count_pairs(self, shards: range, relations: Sequence[str]) -> list[csr_array]:
        """Count, for each relation, every predicate with every noun."""
        size = self.vocabulary_size
        keys: dict[str, list[NDArray[np.int64]]] = {relation: [] for relation in relations}
        predicates = reduce(or_, (RELATIONS[relation] for relation in relations), tag_set()).take(self.readings.tag)
        for text in map(self.text, shards if relations else ()):
            at = _marked(predicates, text.tokens)
            for relation, pairs in find_all_pairs(text, relations, at).items():
                found = self._phrases(text, pairs)
                keys[relation].append(found.predicate * np.int64(size) + found.noun)
        return [tally(np.concatenate(keys[relation]), (size, size)) for relation in relations]

    def slots(self, shard: int) -> tuple[Iterator[NDArray[np.int32]], NDArray[np.int32]]:
        """Return the places that the window sees in a shard, stretch by stretch, and the last ones before it."""
        window, before = self.settings.window, np.empty(0, np.int32)
        earlier = (own for last in reversed(range(shard)) for own in reversed(_stretches(self.text(last).tokens)))
        while len(before) < window and (tokens := next(earlier, None)) is not None:
            before = np.append(self._slots(tokens)[-window:], before)
        return map(self._slots, _stretches(self.text(shard).tokens)), before

    def count_around(self, phrases: Sequence[tuple[int, int]], relation: str) -> csr_array:
        """Count the contexts of (predicate, noun) phrases, each taken as one word. Rows follow ``phrases``."""
        window, columns = self.settings.window, self.shape[1]
        wanted, rows = np.unique([p * self.vocabulary_size + n for p, n in phrases], return_inverse=True)
        total = scipy.sparse.csr_array((len(wanted), columns), dtype=np.int64)
        for found in self.occurrences([predicate for predicate, _ in phrases], relation):
            key = found.predicate * np.int64(self.vocabulary_size) + found.noun
            kept = np.isin(key, wanted)
            if kept.any():
                slots = np.pad(self._slots(found.text.tokens), window, constant_values=self.shape[0])
                place = np.cumsum(self._widths.take(found.text.tokens), dtype=np.int32) - 1 + window
                left, right = place[np.sort([found.predicate_at[kept], found.noun_at[kept]], axis=0)]
                steps = np.arange(1, window + 1)
                context = slots[np.hstack([left[:, None] - steps, right[:, None] + steps])]
                cells = np.searchsorted(wanted, key[kept])[:, None] * columns + context
                total += tally(cells[context < columns], total.shape)
        return total[rows]

    def _slots(self, tokens: NDArray[np.int32]) -> NDArray[np.int32]:
        """Return the places that the window sees. A document's end takes a whole window, so that no pair spans it."""
        slots = self._ranks.take(tokens)
        if (least := slots.min(initial=0)) < 0:
            slots = slots.compress(slots != _PASSED_OVER)
        if least == _DOCUMENT_END:
            slots[ends := np.flatnonzero(slots < 0)] = self.shape[0]
            return np.insert(slots, ends.repeat(self.settings.window - 1), self.shape[0])
        return slots

    @cached_property
    def _widths(self) -> NDArray[np.uint8]:
        tags = self.readings.tag
        widths = ~BREAK.take(tags) if self.settings.all_tokens else self.word_of_reading >= 0
        return np.where(tags == Tag.DOCUMENT, np.uint8(self.settings.window), widths)

    @cached_property
    def _ranks(self) -> NDArray[np.int32]:
        ranks = np.where(self.word_of_reading < 0, self.shape[0], np.minimum(self.word_of_reading, self.shape[0]))
        ranks[self._widths == 0], ranks[self._widths > 1] = _PASSED_OVER, _DOCUMENT_END
        return ranks


def _stretches(tokens: NDArray[np.int32]) -> list[NDArray[np.int32]]:
    return [tokens[start : start + _TOKENS_IN_CACHE] for start in range(0, len(tokens), _TOKENS_IN_CACHE)]


def _marked(readings: NDArray[np.bool_], tokens: NDArray[np.int32]) -> NDArray[np.intp]:
    """Return the positions of the tokens whose readings are marked."""
    marks = (readings.take(own, mode="clip") for own in _stretches(tokens))
    return np.flatnonzero(np.concatenate([readings[:0], *marks]))
